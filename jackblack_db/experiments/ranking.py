"""Which of a sweep's points, or of its players, does best, by paired differences."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import comb
from typing import NamedTuple

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Estimate, Sums
from jackblack_db.engine.counting import Counting
from jackblack_db.experiments.figures import main_figure
from jackblack_db.experiments.grid import Grid, Sweep, Value
from jackblack_db.experiments.sums import Cell, StoredFigures, products_of
from jackblack_db.store.queries.samples import WHOLE_TABLE


class Focus(NamedTuple):
    """What a sweep asks: how one `axis` changes the main figure of one `seat`, or the table's."""

    axis: str | None
    seat: int

    def others(self, settings: Mapping[str, Value]) -> dict[str, Value]:
        return {axis: value for axis, value in settings.items() if axis != self.axis}


class Ranking(NamedTuple):
    """Each rival's difference from the `leader`: the best, or with no contest the first.

    `as_good` has those whose shortfall could be chance. It is None where nothing can be said: in
    a sweep that is unfinished, or has no intervals. `is_whole` says that no rival is left out.
    """

    leader: Cell
    differences: dict[Cell, Estimate]
    as_good: list[Cell] | None
    verdicts: Mapping[Cell, str | None] = {}
    is_whole: bool = True

    @property
    def is_clear(self) -> bool:
        """Whether the leader is ahead of every rival by more than chance."""
        return self.is_whole and self.as_good == []


def focus_of(grid: Grid, counting: Counting) -> Focus:
    """Focus on the first axis that changes a player, or else on the first axis and player."""
    axis = next(filter(grid.seat_of, grid.varied), next(iter(grid.varied), None))
    if main_figure(counting).scope == "table":
        return Focus(axis, WHOLE_TABLE)
    return Focus(axis, (axis and grid.seat_of(axis)) or 1)


def rankings(
    stored: StoredFigures,
    sweep: Sweep,
    counting: Counting,
    sums: Mapping[Cell, Sums],
    blocks: int | None,
    untrusted: Collection[Cell],
) -> Iterator[Ranking]:
    """Rank the values of the focus, once for each setting of the other axes.

    With no axis, the players are ranked. An `untrusted` cell has no interval, so it is left out,
    and none of its rivals is clearly the best.
    """
    figure, is_rate = main_figure(counting), counting.main.kind == "rate"
    groups = rivals(sweep, focus_of(sweep.grid, counting), sums)
    threshold = threshold_for(map(len, groups), counting)
    for group in groups:
        if not (cells := [cell for cell in group if cell not in untrusted]):
            continue
        is_whole = len(cells) == len(group)
        leader = cells[0]
        if counting.is_contest:
            leader = max(cells, key=lambda cell: counting.main.merit(sums[cell].ratio))
        if blocks is None or (len(cells) == 1 and not is_whole):
            yield Ranking(leader, {}, None)
            continue
        counted, differences = dict(stored.blocks(figure, cells)), {}
        for cell in (cell for cell in cells if cell != leader):
            products = products_of(counted[leader], counted[cell])
            differences[cell] = intervals.paired_difference(
                sums[leader], sums[cell], products, blocks, is_rate=is_rate
            )
        close = [cell for cell, gap in differences.items() if (gap.p_value or 0) >= threshold]
        verdicts = {cell: gap.verdict(threshold) for cell, gap in differences.items()}
        yield Ranking(leader, differences, None if sweep.unfinished else close, verdicts, is_whole)


def threshold_for(group_sizes: Iterable[int], counting: Counting) -> float:
    """The p-value below which a difference from its group's leader is beyond chance.

    In a contest the data choose the leader, so any pair might have been the one that is tested.
    """
    tests = sum(comb(size, 2) if counting.is_contest else size - 1 for size in group_sizes)
    return intervals.SIGNIFICANCE / max(tests, 1)


def rivals(sweep: Sweep, focus: Focus, sums: Mapping[Cell, Sums]) -> Sequence[list[Cell]]:
    """The groups of cells that are ranked against each other."""
    groups = defaultdict(list)
    for (point_no, seat), found in sorted(sums.items()):
        if found.y and (focus.axis is None or seat == focus.seat):
            others = focus.others(sweep.grid.at[point_no].settings)
            groups[tuple(others.values())].append((point_no, seat))
    return list(groups.values())
