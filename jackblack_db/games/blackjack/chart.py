"""Strategy charts: the built-in ones, and any chart as the loop's array or as CSV."""

import re
from collections.abc import Mapping

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack import table
from jackblack_db.games.blackjack.rules import TARGET, Rules
from jackblack_db.games.blackjack.table import DOUBLE, HIT, SPLIT, STAND, SURRENDER

Row = tuple[str, int]
"""`hard` or `soft` and a total, or `pair` and a card's value. An ace is 11."""
Chart = Mapping[tuple[Row, int], str]
"""The code for each row and each card that the dealer shows."""

ACE = 11
UPCARDS = range(2, ACE + 1)
ROWS: list[Row] = [
    *(("hard", total) for total in range(4, TARGET)),
    *(("soft", total) for total in range(12, TARGET)),
    *(("pair", value) for value in UPCARDS),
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
_MOVES = {"H": HIT, "S": STAND, "P": SPLIT, "D": DOUBLE, "R": SURRENDER}

# The standard charts, as the cells that differ from standing on 17 and never
# splitting. Each entry is a row, a code, and the dealer's cards.
_FOUR_DECKS_OR_MORE = """
    hard 9 Dh 3456, hard 10 Dh 23456789, hard 11 Dh 23456789T, hard 12 S 456, hard 13 S 23456,
    hard 14 S 23456, hard 15 S 23456, hard 15 Rh T, hard 16 S 23456, hard 16 Rh 9TA,
    soft 13 Dh 56, soft 14 Dh 56, soft 15 Dh 456, soft 16 Dh 456, soft 17 H 2789TA,
    soft 17 Dh 3456, soft 18 Ds 3456, soft 18 H 9TA,
    pair 2 Ph 23, pair 2 P 4567, pair 3 Ph 23, pair 3 P 4567, pair 4 Ph 56, pair 5 Dh 23456789,
    pair 6 Ph 2, pair 6 P 3456, pair 7 P 234567, pair 8 P 23456789TA, pair 9 P 2345689,
    pair 11 P 23456789TA"""
_TWO_DECKS = """
    hard 9 Dh 2, hard 11 Dh A, hard 16 H 9, pair 6 P 2, pair 6 Ph 7, pair 7 Ph 8"""
_ONE_DECK = """
    hard 8 Dh 56, hard 15 H T, soft 13 Dh 4, soft 14 Dh 4, soft 17 Dh 2, soft 18 S A, soft 19 Ds 6,
    pair 2 P 3, pair 3 Ph 8, pair 4 Ph 4, pair 4 Pd 56, pair 7 Rs T"""
_HITTING_SOFT_17 = """
    hard 11 Dh A, hard 15 Rh A, hard 17 Rs A, soft 18 H A, soft 19 Ds 6"""
_HITTING_SOFT_17_BY_DECKS = {
    1: "pair 7 Rh A, pair 9 Ps A",
    2: "soft 14 Dh 4, soft 18 Ds 2, pair 8 Rp A",
    3: "soft 18 Ds 2, pair 8 Rp A",
}


def card_name(value: int) -> str:
    return "A" if value == ACE else str(value)


def row_name(row: Row) -> str:
    kind, number = row
    return f"{kind} {card_name(number) if kind == 'pair' else number}"


def built_in_chart(name: str, rules: Rules) -> Chart:
    if name == "basic":
        return _basic(rules)
    found = re.fullmatch("stand-on-([0-9]{1,2})", name)
    if not found or not 1 <= int(found[1]) <= TARGET:
        raise InputError(
            f"A strategy is basic, stand-on-N with N from 1 to {TARGET}, a .csv chart or a .py "
            f"file; not {quoted(name)}."
        )
    return _standing_on(int(found[1]))


def chart_rows(chart: Chart) -> dict[str, list[str]]:
    return {row_name(row): [chart[row, upcard] for upcard in UPCARDS] for row in ROWS}


def chart_text(chart: Chart) -> str:
    lines = {"hand": list(map(card_name, UPCARDS))} | chart_rows(chart)
    return "".join(",".join([name, *cells]) + "\n" for name, cells in lines.items())


def cells_of(chart: Chart, rules: Rules) -> list[int]:
    """The chart as `table.cell_of` indexes it."""
    starts = {"hard": 0, "soft": table.SOFT_ROWS, "pair": table.PAIR_ROWS}
    cells = [0] * table.ROWS * table.COLUMNS
    may_double = rules.das == "yes" if rules.as_in == "0.2.0" else rules.doubles_after_split
    for ((kind, number), upcard), code in chart.items():
        if code[0] == "P" and code[1:]:
            code = "P" if may_double else code[1].upper().replace("D", "Dh")
        row = starts[kind] + (_low(number) if kind == "pair" else number)
        first, next_best = _MOVES[code[0]], _MOVES[code[-1].upper()]
        cells[row * table.COLUMNS + _low(upcard)] = first | next_best << table.NEXT_BEST
    return cells


def _low(value: int) -> int:
    return 1 if value == ACE else value


def _standing_on(stands: int) -> dict[tuple[Row, int], str]:
    def total(kind: str, number: int) -> int:
        return number + _low(number) if kind == "pair" else number

    return {(row, up): "H" if total(*row) < stands else "S" for row in ROWS for up in UPCARDS}


def _basic(rules: Rules) -> Chart:
    decks = min(rules.decks, 3)
    changes = [_FOUR_DECKS_OR_MORE, _TWO_DECKS, _ONE_DECK][: 4 - decks]
    if rules.soft_17 == "hit":
        changes += [_HITTING_SOFT_17, _HITTING_SOFT_17_BY_DECKS[decks]]
    if decks == 2 and rules.doubles_after_split and rules.as_in != "0.2.0":
        # The chance to double each eight makes the split worth more than half the bet.
        changes.append("pair 8 P A")
    chart = _standing_on(17)
    for kind, number, code, upcards in map(str.split, ",".join(changes).split(",")):
        for upcard in upcards:
            chart[(kind, int(number)), "23456789TA".index(upcard) + 2] = code
    return chart
