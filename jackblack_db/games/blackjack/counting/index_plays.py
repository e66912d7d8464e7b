"""Index plays: the cells of a chart that change with the count."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from jackblack_db.games.blackjack.charts.chart import (
    ACE_VALUE,
    CHART_ROWS,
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
from jackblack_db.games.blackjack.play.table import SPLIT, SURRENDER
from jackblack_db.games.blackjack.rules import Rules

COLUMNS = ("hand", "dealer", "index", "from_index", "below_index")
INSURANCE = ChartRow("insurance", 0)
LARGEST_INDEX = 99


class IndexPlay(NamedTuple):
    """A row of an index table. It plays one code from its `threshold` up, and another below it.

    A row with the code `R` says whether to surrender. Its other code, if any, is how the hand is
    played on, unless the cell has a further row. Insurance has `Y` and `N`.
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
    by_cell = plays_by_cell(play for play in plays if play.hand != INSURANCE)
    for (hand, dealer, is_surrender), (first, *_) in list(by_cell.items()):
        if is_surrender and (other := (first.from_index + first.below_index).replace("R", "")):
            always = first._replace(from_index=other, below_index=other)
            by_cell.setdefault((hand, dealer, False), [always])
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


def plays_by_cell(plays: Iterable[IndexPlay]) -> dict[_Cell, list[IndexPlay]]:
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
    return moves | SURRENDER if surrender == "R" else moves & ~SURRENDER


def index_csv(plays: Iterable[IndexPlay]) -> str:
    return table_csv(play.record() for play in plays)


def table_csv(rows: Iterable[Mapping[str, object]]) -> str:
    lines = [COLUMNS, *([row[column] for column in COLUMNS] for row in rows)]
    return "".join(",".join(map(str, cells)) + "\n" for cells in lines)
