"""Strategy charts: the built-in ones, and any chart as the loop's array or as CSV."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack import table
from jackblack_db.games.blackjack.rules import TARGET, Rules
from jackblack_db.games.blackjack.table import DOUBLE, HIT, SPLIT, STAND, SURRENDER


class ChartRow(NamedTuple):
    """A `hard` or `soft` hand and its total, or a `pair` and the value of each of its cards."""

    kind: str
    number: int


StrategyChart = Mapping[tuple[ChartRow, int], str]
"""One of the `CODES` for each row and each upcard."""

ACE_VALUE = 11
UPCARDS = range(2, ACE_VALUE + 1)
CHART_ROWS = [
    *(ChartRow("hard", total) for total in range(4, TARGET)),
    *(ChartRow("soft", total) for total in range(12, TARGET)),
    *(ChartRow("pair", value) for value in UPCARDS),
]
CODES = {
    "H": "hit",
    "S": "stand",
    "P": "split",
    "Dh": "double, or else hit",
    "Ds": "double, or else stand",
    "Ph": "split if doubling may follow, or else hit",
    "Pd": "split if doubling may follow, or else double",
    "Ps": "split if doubling may follow, or else stand",
    "Rh": "surrender, or else hit",
    "Rs": "surrender, or else stand",
    "Rp": "surrender, or else split",
}
_CODES_WITHOUT_DAS = {"Ph": "H", "Pd": "Dh", "Ps": "S"}
_MOVES_BY_LETTER = {"H": HIT, "S": STAND, "P": SPLIT, "D": DOUBLE, "R": SURRENDER}
_UPCARDS_BY_LETTER = dict(zip("23456789TA", UPCARDS, strict=True))

# The standard charts are built by changing cells of the chart that stands on 17 and never splits.
# Each change is a row, its new code, and the upcards it is for. The last change to a cell wins.
_FOUR_DECKS_OR_MORE = """
    hard 9 Dh 3456, hard 10 Dh 23456789, hard 11 Dh 23456789T, hard 12 S 456, hard 13 S 23456,
    hard 14 S 23456, hard 15 S 23456, hard 15 Rh T, hard 16 S 23456, hard 16 Rh 9TA,
    soft 13 Dh 56, soft 14 Dh 56, soft 15 Dh 456, soft 16 Dh 456, soft 17 H 2789TA,
    soft 17 Dh 3456, soft 18 Ds 3456, soft 18 H 9TA,
    pair 2 Ph 23, pair 2 P 4567, pair 3 Ph 23, pair 3 P 4567, pair 4 Ph 56, pair 5 Dh 23456789,
    pair 6 Ph 2, pair 6 P 3456, pair 7 P 234567, pair 8 P 23456789TA, pair 9 P 2345689,
    pair 11 P 23456789TA"""
_TWO_DECKS_OR_FEWER = """
    hard 9 Dh 2, hard 11 Dh A, hard 16 H 9, pair 6 P 2, pair 6 Ph 7, pair 7 Ph 8"""
_ONE_DECK = """
    hard 8 Dh 56, hard 15 H T, soft 13 Dh 4, soft 14 Dh 4, soft 17 Dh 2, soft 18 S A, soft 19 Ds 6,
    pair 2 P 3, pair 3 Ph 8, pair 4 Ph 4, pair 4 Pd 56, pair 7 Rs T"""
_HITTING_SOFT_17 = """
    hard 11 Dh A, hard 15 Rh A, hard 17 Rs A, soft 18 H A, soft 19 Ds 6"""
# Three stands for three or more.
_HITTING_SOFT_17_BY_DECKS = {
    1: "pair 7 Rh A, pair 9 Ps A",
    2: "soft 14 Dh 4, soft 18 Ds 2, pair 8 Rp A",
    3: "soft 18 Ds 2, pair 8 Rp A",
}


def card_name(value: int) -> str:
    return "A" if value == ACE_VALUE else str(value)


def row_name(row: ChartRow) -> str:
    return f"{row.kind} {card_name(row.number) if row.kind == 'pair' else row.number}"


def built_in_chart(name: str, rules: Rules) -> StrategyChart:
    """Return the chart named `basic` or `stand-on-N`."""
    if name == "basic":
        return _basic_chart(rules)
    found = re.fullmatch("stand-on-([0-9]{1,2})", name)
    if not found or not 1 <= int(found[1]) <= TARGET:
        raise InputError(
            f"A strategy is basic, stand-on-N with N from 1 to {TARGET}, a .csv chart or a .py "
            f"file; not {quoted(name)}."
        )
    return _chart_standing_on(int(found[1]))


def codes_by_row(chart: StrategyChart) -> dict[str, list[str]]:
    return {row_name(row): [chart[row, upcard] for upcard in UPCARDS] for row in CHART_ROWS}


def chart_csv(chart: StrategyChart) -> str:
    lines = {"hand": list(map(card_name, UPCARDS))} | codes_by_row(chart)
    return "".join(",".join([name, *cells]) + "\n" for name, cells in lines.items())


def cells_of(chart: StrategyChart, rules: Rules) -> list[int]:
    """Return the chart as the flat array that the loop and the solver read."""
    # Release 0.2.0 looked only at --das, even at a table that allows no doubling.
    has_das = rules.das == "yes" if rules.as_in == "0.2.0" else rules.doubles_after_split
    packed = {code: _packed_code(code, has_das=has_das) for code in CODES}
    rows = {row: _row_in_array(row) for row in CHART_ROWS}
    cells = [0] * table.CELLS_PER_CHART
    for (row, upcard), code in chart.items():
        cells[table.cell_index(rows[row], _with_ace_as_1(upcard))] = packed[code]
    return cells


def _packed_code(code: str, *, has_das: bool) -> int:
    """Pack a code, whose first letter is its move and whose last is its fallback."""
    if code in _CODES_WITHOUT_DAS:
        code = "P" if has_das else _CODES_WITHOUT_DAS[code]
    return table.packed_cell(_MOVES_BY_LETTER[code[0]], _MOVES_BY_LETTER[code[-1].upper()])


def _row_in_array(row: ChartRow) -> int:
    if row.kind == "pair":
        return table.PAIR_ROWS_START + _with_ace_as_1(row.number)
    return row.number + (table.SOFT_ROWS_START if row.kind == "soft" else table.HARD_ROWS_START)


def _with_ace_as_1(value: int) -> int:
    return 1 if value == ACE_VALUE else value


def _chart_standing_on(lowest_total: int) -> dict[tuple[ChartRow, int], str]:
    chart = {}
    for row in CHART_ROWS:
        total = row.number + _with_ace_as_1(row.number) if row.kind == "pair" else row.number
        for upcard in UPCARDS:
            chart[row, upcard] = "H" if total < lowest_total else "S"
    return chart


def _basic_chart(rules: Rules) -> StrategyChart:
    changes = [_FOUR_DECKS_OR_MORE]
    if rules.decks <= 2:
        changes.append(_TWO_DECKS_OR_FEWER)
    if rules.decks == 1:
        changes.append(_ONE_DECK)
    if rules.soft_17 == "hit":
        changes += [_HITTING_SOFT_17, _HITTING_SOFT_17_BY_DECKS[min(rules.decks, 3)]]
    if rules.decks == 2 and rules.doubles_after_split and rules.as_in != "0.2.0":
        # The chance to double each eight makes splitting better than surrendering half the bet.
        changes.append("pair 8 P A")
    chart = _chart_standing_on(17)
    for change in ",".join(changes).split(","):
        kind, number, code, upcards = change.split()
        for letter in upcards:
            chart[ChartRow(kind, int(number)), _UPCARDS_BY_LETTER[letter]] = code
    return chart
