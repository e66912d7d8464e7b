"""Which of a sweep's points, or of its players, does best, by paired differences."""

from collections.abc import Iterable, Iterator, Mapping
from math import comb
from typing import NamedTuple

from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Estimate
from jackblack_db.studies.sweeps.objective import SweepObjective
from jackblack_db.studies.sweeps.sums import Cell, products_of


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


def rankings(
    objective: SweepObjective, blocks: int | None, *, is_finished: bool
) -> Iterator[Ranking]:
    """Rank the values of the focus, once for each setting of the other axes.

    With no axis, the players are ranked. An untrusted cell has no interval, so it is left out,
    and none of its rivals is clearly the best.
    """
    sums, measure = objective.sums, objective.measure
    threshold = threshold_for(map(len, objective.groups), is_contest=objective.is_contest)
    for group in objective.groups:
        if not (cells := [cell for cell in group if cell not in objective.untrusted]):
            continue
        is_whole, leader = len(cells) == len(group), cells[0]
        if objective.is_contest:
            leader = max(cells, key=lambda cell: measure.merit(sums[cell].ratio))
        if blocks is None or (len(cells) == 1 and not is_whole):
            yield Ranking(leader, {}, None)
            continue
        counted, differences = dict(objective.blocks(cells)), {}
        for cell in (cell for cell in cells if cell != leader):
            products = products_of(counted[leader], counted[cell])
            differences[cell] = intervals.paired_difference(
                sums[leader], sums[cell], products, blocks, is_rate=measure.kind == "rate"
            )
        close = [cell for cell, gap in differences.items() if (gap.p_value or 0) >= threshold]
        verdicts = {cell: gap.verdict(threshold) for cell, gap in differences.items()}
        yield Ranking(leader, differences, close if is_finished else None, verdicts, is_whole)


def threshold_for(group_sizes: Iterable[int], *, is_contest: bool) -> float:
    """The p-value below which a difference from its group's leader is beyond chance.

    In a contest the data choose the leader, so any pair might have been the one that is tested.
    """
    tests = sum(comb(size, 2) if is_contest else size - 1 for size in group_sizes)
    return intervals.SIGNIFICANCE / max(tests, 1)
