"""Which of a sweep's points, or of its players, does best, by paired differences."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
    """Each rival's difference from the `leader`: the best, or where there is no contest the first.

    `as_good` has those whose shortfall could be chance, or is None for lack of trials.
    """

    leader: Cell
    differences: dict[Cell, Estimate]
    as_good: list[Cell] | None


def focus_of(grid: Grid, counting: Counting) -> Focus:
    """The first axis that changes a player, or else the first axis and the first player."""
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
) -> Iterator[Ranking]:
    """One along the focus for each setting of the other axes; with no axis, one of the players."""
    figure = main_figure(counting)
    for cells in _rivals(sweep, focus_of(sweep.grid, counting), sums):
        leader = max(cells, key=lambda c: sums[c].ratio or 0) if counting.is_contest else cells[0]
        rest = [cell for cell in cells if cell != leader]
        if blocks is None:
            yield Ranking(leader, {}, None)
            continue
        counted = dict(stored.blocks(figure, cells))
        differences = {}
        for cell in rest:
            products = products_of(counted[leader], counted[cell])
            differences[cell] = intervals.paired_difference(
                sums[leader], sums[cell], products, blocks, is_rate=counting.main.kind == "rate"
            )
        p_values = intervals.holm([difference.p_value or 0 for difference in differences.values()])
        close = [c for c, p in zip(rest, p_values, strict=True) if p >= intervals.SIGNIFICANCE]
        yield Ranking(leader, differences, close)


def _rivals(sweep: Sweep, focus: Focus, sums: Mapping[Cell, Sums]) -> Sequence[list[Cell]]:
    groups = defaultdict(list)
    for (point_no, seat), found in sorted(sums.items()):
        if found.y and (focus.axis is None or seat == focus.seat):
            others = focus.others(sweep.grid.at[point_no].settings)
            groups[tuple(others.values())].append((point_no, seat))
    return list(groups.values())
