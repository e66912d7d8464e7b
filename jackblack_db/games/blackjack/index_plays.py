"""Index plays: the cells of a chart that change with the count, and the tables that list them."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.chart import (
    ACE_VALUE,
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
    StrategyChart,
    card_name,
    cells_of,
    index_of,
    moves_of,
    row_name,
    row_of_total,
)
from jackblack_db.games.blackjack.chart_codes import Move, move_spelled
from jackblack_db.games.blackjack.chart_labels import label_in, rows_covered_by, upcard_named
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.table import SPLIT, SURRENDER

COLUMNS = ("hand", "dealer", "index", "from_index", "below_index")
INSURANCE = ChartRow("insurance", 0)
LARGEST_INDEX = 99

_SEPARATORS = ",;\t"
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0*)?")


class IndexPlay(NamedTuple):
    """A row of an index table. It plays one code from its `threshold` up, and another below it.

    A row whose codes are `R` and nothing says only whether to surrender. Insurance has `Y` and `N`.
    """

    hand: ChartRow
    dealer: int
    threshold: int
    from_index: str
    below_index: str

    @property
    def is_surrender(self) -> bool:
        return "R" in (self.from_index, self.below_index)

    def record(self) -> dict[str, str | int]:
        hand = "insurance" if self.hand == INSURANCE else row_name(self.hand)
        values = hand, card_name(self.dealer), self.threshold, self.from_index, self.below_index
        return dict(zip(COLUMNS, values, strict=True))


ILLUSTRIOUS = (
    IndexPlay(INSURANCE, ACE_VALUE, 3, "Y", "N"),
    *(
        IndexPlay(ChartRow("pair", 10), dealer, count, "P", "S")
        for dealer, count in ((5, 5), (6, 4))
    ),
    *(
        IndexPlay(ChartRow("hard", total), dealer, count, from_index, below_index)
        for (from_index, below_index), totals in {
            ("S", "H"): {
                12: {2: 3, 3: 2, 4: 0, 5: -2, 6: -1},
                13: {2: -1, 3: -2},
                15: {10: 4},
                16: {9: 5, 10: 0},
            },
            ("Dh", "H"): {9: {2: 1, 7: 3}, 10: {10: 4, ACE_VALUE: 4}, 11: {ACE_VALUE: 1}},
            ("R", ""): {14: {10: 3}, 15: {9: 2, 10: 0, ACE_VALUE: 1}},
        }.items()
        for total, counts in totals.items()
        for dealer, count in counts.items()
    ),
)
"""Don Schlesinger's Illustrious 18 and Fab 4: for Hi-Lo, and a shoe that stands on soft 17."""


def insurance_index(plays: Iterable[IndexPlay]) -> int | None:
    return next((play.threshold for play in plays if play.hand == INSURANCE), None)


def cells_by_count(
    chart: StrategyChart, plays: Iterable[IndexPlay], rules: Rules
) -> dict[int, list[int]]:
    """Return the loop's array for each count, from just below the lowest index to the highest."""
    by_cell = _by_cell(play for play in plays if play.hand != INSURANCE)
    indices = [play.threshold for own in by_cell.values() for play in own]
    usual = cells_of(chart, rules)
    if not indices:
        return {0: usual}
    hands = {hand for hand, _, _ in by_cell}
    rows = [row for row in CHART_ROWS if {row, row_of_total(row)} & hands]
    charts = {}
    for count in range(min(indices) - 1, max(indices) + 1):
        codes = {cell: _code_at(count, own) for cell, own in by_cell.items()}
        charts[count] = cells = usual.copy()
        for row in rows:
            for upcard in UPCARDS:
                place = index_of(row, upcard)
                cells[place] = _changed_cell(cells[place], row, upcard, codes, rules)
    return charts


_Cell = tuple[ChartRow, int, bool]
"""A hand, the dealer's card, and whether the plays are only about surrender."""


def _by_cell(plays: Iterable[IndexPlay]) -> dict[_Cell, list[IndexPlay]]:
    by_cell = defaultdict(list)
    for play in sorted(plays, key=attrgetter("threshold")):
        by_cell[play.hand, play.dealer, play.is_surrender].append(play)
    return by_cell


def _code_at(count: int, plays: Sequence[IndexPlay]) -> str:
    reached = [play.from_index for play in plays if count >= play.threshold]
    return reached[-1] if reached else plays[0].below_index


def _changed_cell(
    moves: int, row: ChartRow, upcard: int, codes: dict[_Cell, str], rules: Rules
) -> int:
    """Apply the index plays to one cell: splitting comes first, then surrender, then the total."""
    total = row_of_total(row)
    code = codes.get((row, upcard, False))
    if code is None and not moves & SPLIT:
        code = codes.get((total, upcard, False))
    if code is not None:
        # A pair that its own row splits is not surrendered first, unless that row says so.
        moves = moves_of(code, rules) | (0 if code == "P" else moves & SURRENDER)
    surrender = codes.get((row, upcard, True))
    if surrender is None and moves != SPLIT:
        surrender = codes.get((total, upcard, True))
    if surrender is None:
        return moves
    return moves | SURRENDER if surrender else moves & ~SURRENDER


def index_csv(plays: Iterable[IndexPlay]) -> str:
    lines = [COLUMNS, *(play.record().values() for play in plays)]
    return "".join(",".join(map(str, cells)) + "\n" for cells in lines)


def parse_index_table(lines: Iterable[str], source: str) -> list[IndexPlay]:
    """Read an index table, or raise an `InputError` that names `source` and the faulty line."""
    plays: dict[int, IndexPlay] = {}
    for line_no, cells in _rows_under_header(list(lines), source):
        try:
            plays[line_no] = _play_in(*(cells.get(column, "") for column in COLUMNS))
            _refuse_contradiction(list(plays.values()))
        except InputError as error:
            raise InputError(f"{source}, line {line_no}: {error}") from None
    if not plays:
        raise InputError(f"{source} has a header, but no index plays under it.")
    return list(plays.values())


def _rows_under_header(lines: Sequence[str], source: str) -> list[tuple[int, dict[str, str]]]:
    """Return the number and the named cells of each line that is not empty."""
    for separator in _SEPARATORS:
        try:
            reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            rows = [(reader.line_num, [" ".join(c.lower().split()) for c in row]) for row in reader]
        except csv.Error as error:
            raise InputError(f"{source} is not CSV: {error}.") from None
        for start, (_, header) in enumerate(rows, 1):
            if set(COLUMNS) <= set(header):
                filled = ((line_no, row) for line_no, row in rows[start:] if any(row))
                return [(no, dict(zip(header, row, strict=False))) for no, row in filled]
    raise InputError(f"{source} has no header line with the columns {','.join(COLUMNS)}.")


def _play_in(hand: str, dealer: str, index: str, from_index: str, below_index: str) -> IndexPlay:
    row = _row_named(hand)
    if (upcard := upcard_named(dealer)) is None:
        raise InputError(f"the dealer's card is from 2 to 10, or A, not {quoted(dealer)}.")
    number = _WHOLE_NUMBER.fullmatch(index.replace("\N{MINUS SIGN}", "-"))
    if not number or abs(int(number[1])) > LARGEST_INDEX:
        raise InputError(
            f"an index is a whole number from -{LARGEST_INDEX} to {LARGEST_INDEX}, "
            f"not {quoted(index)}."
        )
    play = IndexPlay(row, upcard, int(number[1]), _code_in(from_index), _code_in(below_index))
    _check_codes(play)
    return play


def _row_named(hand: str) -> ChartRow:
    """Read a hand in any way that a chart may name one."""
    if hand == INSURANCE.kind:
        return INSURANCE
    if (label := label_in(hand, "hard", 0)) and len(rows := rows_covered_by(label)) == 1:
        return rows[0]
    raise InputError(f"{quoted(hand)} is no hand such as hard 16, soft 18, pair 10 or insurance.")


def _code_in(cell: str) -> str:
    if not cell:
        return ""
    if (move := move_spelled(cell)) is None:
        raise InputError(f"{quoted(cell)} is no move; use one of {', '.join(CODES)}, or R.")
    return "R" if move == Move("Rh", lacks_fallback=True) else move.code


def _check_codes(play: IndexPlay) -> None:
    codes = play.from_index, play.below_index
    if play.hand == INSURANCE:
        if (play.dealer, *codes) != (ACE_VALUE, "Y", "N"):
            raise InputError("insurance is against an A, with Y from its index and N below it.")
    elif play.is_surrender:
        if "" not in codes:
            raise InputError("leave the other move of an R row empty, or write Rh, Rs or Rp.")
    elif not set(codes) <= CODES.keys():
        raise InputError(f"from_index and below_index must each be one of {', '.join(CODES)}.")
    elif play.hand.kind != "pair" and "p" in "".join(codes).lower():
        raise InputError(f"{row_name(play.hand)} is no pair, so it cannot be split.")


def _refuse_contradiction(plays: Sequence[IndexPlay]) -> None:
    """A cell may change more than once, if each row takes up where the one below it left off."""
    newest = plays[-1]
    for lower, higher in pairwise(_by_cell(plays)[newest.hand, newest.dealer, newest.is_surrender]):
        if lower.threshold == higher.threshold or lower.from_index != higher.below_index:
            cell = "{hand} against {dealer}".format_map(newest.record())
            raise InputError(f"an earlier line gives {cell} another play at some counts.")
