"""The one figure by which a stored sweep is ranked, at each of its cells."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from jackblack_db.core.runs import Recipe
from jackblack_db.engine.counting import Counting, SeatTotals, Tangent
from jackblack_db.engine.registry import game_of
from jackblack_db.stats.intervals import Sums
from jackblack_db.store.queries.samples import WHOLE_TABLE
from jackblack_db.studies.sweeps.figures import Figure, main_figure
from jackblack_db.studies.sweeps.grid import Grid, Sweep, Value, blocks_of
from jackblack_db.studies.sweeps.sums import Blocks, Cell, StoredFigures, sums_of


class Focus(NamedTuple):
    """What a sweep asks: how one `axis` changes the main figure of one `seat`, or the table's."""

    axis: str | None
    seat: int

    def others(self, settings: Mapping[str, Value]) -> dict[str, Value]:
        return {axis: value for axis, value in settings.items() if axis != self.axis}


def focus_of(grid: Grid, counting: Counting) -> Focus:
    """Focus on the first axis that changes a player, or else on the first axis and player."""
    axis = next(filter(grid.seat_of, grid.varied), next(iter(grid.varied), None))
    if main_figure(counting).scope == "table":
        return Focus(axis, WHOLE_TABLE)
    return Focus(axis, (axis and grid.seat_of(axis)) or 1)


class SweepObjective:
    """Whatever ranks a sweep, prices its axes or compares it with another reads this.

    `groups` are the cells that are ranked against each other. Those that are `untrusted` can have
    no interval, and may have no `sums` either. `untrusted_returns` says, by cell, why a return can
    have no interval, whether or not the return is the objective.
    """

    def __init__(self, sweep: Sweep, stored: StoredFigures) -> None:
        counting = game_of(sweep).counting
        self._sweep, self._stored, self.main = sweep, stored, main_figure(counting)
        self.measure, self.is_contest = counting.main, counting.is_contest
        self.sums: Mapping[Cell, Sums] = stored.sums(self.main)
        self.focus = focus_of(sweep.grid, counting)
        self.groups = _rivals(sweep, self.focus, self.sums)
        self.untrusted_returns = _untrusted_returns(sweep)
        self.untrusted = set(self.untrusted_returns)
        self._tangents: dict[Cell, Tangent] | None = None
        derived = counting.derived_objective
        self.totals = _totals_of(sweep, stored) if derived else {}
        rivals_totals = (self.totals.get(cell) for group in self.groups for cell in group)
        if derived and any(own and derived.applies(own.player) for own in rivals_totals):
            self.use_derived()

    @property
    def is_derived(self) -> bool:
        return self._tangents is not None

    def use_derived(self) -> None:
        """Go by the game's derived objective, if the sweep has the totals for it."""
        derived = game_of(self._sweep).counting.derived_objective
        if not (derived and self.totals):
            return
        found = {cell: derived.tangent(own) for cell, own in self.totals.items()}
        self._tangents = {cell: tangent for cell, tangent in found.items() if tangent}
        self.measure, self.untrusted = derived.measure, found.keys() - self._tangents.keys()
        self.sums = {cell: sums_of(next(self.blocks([cell]))[1]) for cell in self._tangents}

    @property
    def figure(self) -> Figure:
        return self.main._replace(measure=self.measure)

    def blocks(self, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Blocks]]:
        """Yield blocks whose ratio is each cell's figure, and has that figure's error."""
        if self._tangents is None:
            yield from self._stored.blocks(self.main, cells)
            return
        trials = np.array([len(block) for block in blocks_of(self._sweep.trials)], float)
        for cell, (numerators, _) in self._stored.unweighted_blocks(self.main, cells):
            value, slope = self._tangents[cell]
            residuals = numerators - numerators.sum() * trials / trials.sum()
            yield cell, np.array([value * trials + slope * trials.sum() * residuals, trials])


def _untrusted_returns(sweep: Sweep) -> dict[Cell, str]:
    """The finished cells whose return can have no interval, each with the reason."""
    untrusted_intervals, cells = game_of(sweep).report.untrusted_intervals, {}
    for point_no in sweep.finished:
        for seat, reason in untrusted_intervals(_recipe_at(sweep, point_no)).items():
            cells[point_no, seat] = reason
    return cells


def _rivals(sweep: Sweep, focus: Focus, sums: Mapping[Cell, Sums]) -> Sequence[list[Cell]]:
    """The groups of cells that are ranked against each other."""
    groups = defaultdict(list)
    for (point_no, seat), found in sorted(sums.items()):
        if found.y and (focus.axis is None or seat == focus.seat):
            others = focus.others(sweep.grid.at[point_no].settings)
            groups[tuple(others.values())].append((point_no, seat))
    return list(groups.values())


def _totals_of(sweep: Sweep, stored: StoredFigures) -> dict[Cell, SeatTotals]:
    """Each cell's totals, or none at all if the sweep has no counts by case."""
    by_case, totals = stored.by_case(), {}
    numerators = stored.totals(main_figure(game_of(sweep).counting)) if by_case else {}
    for (point_no, seat), counts in by_case.items():
        played = _recipe_at(sweep, point_no)
        seats = len(played.players) - game_of(sweep).house_seats
        totals[point_no, seat] = SeatTotals(
            played,
            played.players[seat - 1],
            numerators[point_no, seat] or 0,
            counts,
            repeats=seats if sweep.grid.rotates_seats else 1,
        )
    return totals


def _recipe_at(sweep: Sweep, point_no: int) -> Recipe:
    at = sweep.grid.at[point_no]
    return Recipe(at.deck_fingerprint, at.players, at.rules, sweep.seed, sweep.trials)
