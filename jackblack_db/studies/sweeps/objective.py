"""A stored sweep by its objective: each cell's figure, who is best, and what each axis is worth."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

import numpy as np
from sqlalchemy import Connection

from jackblack_db.core.runs import Recipe, Record
from jackblack_db.engine.objective import SeatTotals, Tangent
from jackblack_db.engine.registry import game_of
from jackblack_db.stats.blocks import estimate_of, mean_of
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.ranking import Ranking, Rivals, rank
from jackblack_db.studies.sweeps.figures import Figure, main_figure
from jackblack_db.studies.sweeps.grid import Sweep, Value, blocks_of, focus_of
from jackblack_db.studies.sweeps.storage import stored_figures
from jackblack_db.studies.sweeps.sums import Cell, StoredFigures


class Worth(TypedDict):
    """How the objective of the player `name` changes when `axis` is `value` and not `against`.

    `difference` is the mean over every setting of the other axes, and `least` and `most` are its
    extremes among them. `against` is the best value, or the first where none is better.
    """

    axis: str
    value: Value
    against: Value
    name: str | None
    difference: float
    difference_low: float | None
    difference_high: float | None
    least: float
    most: float
    verdict: str | None


class MeasuredSweep:
    """Whatever ranks a sweep, prices its axes or compares it with another reads this.

    `values` has the objective of each cell that has one, and `groups` the cells that are ranked
    against each other. Those that are `untrusted` can have no interval. `untrusted_returns` says,
    by cell, why a return can have none, whether or not the return is the objective.
    """

    def __init__(self, connection: Connection, sweep: Sweep) -> None:
        game = game_of(sweep)
        self.sweep = sweep
        self.stored = StoredFigures(connection, sweep, stored_figures(connection, sweep))
        self.main = main_figure(game.counting)
        self.measure = self.main.measure
        self.is_contest = game.counting.is_contest
        self.focus = focus_of(sweep.grid, game.counting)
        self.values: dict[Cell, float] = {}
        for cell, estimate in sorted(self.stored.estimates(self.main).items()):
            if estimate.value is not None:
                self.values[cell] = estimate.value
        self.groups = self._groups_of_rivals()
        self.untrusted_returns = self._untrusted_returns()
        self.untrusted = set(self.untrusted_returns)
        self.totals = self._totals() if game.objective.derived else {}
        self._tangents: dict[Cell, Tangent] | None = None
        rivals = [cell for group in self.groups for cell in group if cell in self.totals]
        players = [self.totals[cell].player for cell in rivals]
        if game.objective.measure_for(players) != game.objective.ratio:
            self.use_derived()

    @property
    def figure(self) -> Figure:
        return self.main._replace(measure=self.measure)

    @property
    def is_derived(self) -> bool:
        return self._tangents is not None

    def use_derived(self) -> None:
        """Go by the game's derived figure, if the sweep has the totals for it."""
        derived = game_of(self.sweep).objective.derived
        if not (derived and self.totals):
            return
        self._tangents = {}
        for cell, totals in self.totals.items():
            if tangent := derived.in_sweep(totals):
                self._tangents[cell] = tangent
        self.measure = derived.measure
        self.untrusted = self.totals.keys() - self._tangents.keys()
        self.values = {cell: tangent.value for cell, tangent in self._tangents.items()}

    def paired(self, cells: Sequence[Cell]) -> dict[Cell, Estimate]:
        """Estimate the objective with its residuals. The cells must share a point or a seat."""
        if self._tangents is None:
            return self.stored.paired(self.main, cells)
        sizes = np.array([len(block) for block in blocks_of(self.sweep.trials)])
        found = dict.fromkeys(cells, Estimate(None))
        for cell, counts in self.stored.counts(self.main, cells):
            if tangent := self._tangents.get(cell):
                by_trial = np.stack([counts[..., 0].sum(0), sizes], axis=-1)[None]
                mean = estimate_of(by_trial, has_interval=self.stored.has_intervals)
                found[cell] = mean.along(tangent.value, tangent.slope * self.sweep.trials)
        return found

    def rankings(self) -> list[Ranking[Cell]]:
        """Rank the values of the focus, once for each setting of the other axes.

        With no axis, the players are ranked. An untrusted cell is left out, and then none of its
        rivals is clearly the best.
        """
        groups = []
        for group in self.groups:
            if cells := [cell for cell in group if cell not in self.untrusted]:
                groups.append(Rivals(self.paired(cells), left_out=len(group) - len(cells)))
        return rank(groups, self.measure, is_contest=self.is_contest)

    def standings(self, rankings: Sequence[Ranking[Cell]]) -> dict[Cell, str]:
        """A leader who is not clearly ahead is only "as good" as those close behind."""
        standings = {}
        for ranking in rankings:
            if self.is_contest and (as_good := self.as_good(ranking)) is not None:
                for cell in (ranking.leader, *as_good):
                    standings[cell] = "best" if ranking.is_clear else "as good"
        return standings

    def as_good(self, ranking: Ranking[Cell]) -> list[Cell] | None:
        """Nothing can be said of a sweep that is unfinished, or has no intervals."""
        return ranking.as_good if self.stored.has_intervals and not self.sweep.unfinished else None

    def standing_rows(self) -> list[Record]:
        """Return the rows of `sweep_standings`."""
        standings, rows = self.standings(self.rankings()), []
        for cell, estimate in sorted(self.stored.estimates(self.main).items()):
            low, high = None, None
            if self._tangents and cell in self._tangents:
                low, high = self._tangents[cell].low, self._tangents[cell].high
            elif cell not in self.untrusted:
                low, high = self.measure.interval(estimate)
            point_no, seat = cell
            rows.append(
                {
                    "point_no": point_no,
                    "seat": seat,
                    "objective": self.measure.name,
                    "value": self.values.get(cell),
                    "low": low,
                    "high": high,
                    "standing": standings.get(cell),
                }
            )
        return rows

    def worth_of_axes(self) -> Iterator[Worth]:
        """Price each axis of a whole grid of two or more. One that changes a player is theirs."""
        grid = self.sweep.grid
        axes = [axis for axis, values in grid.varied.items() if len(values) > 1]
        if len(axes) < 2:
            return
        seats = {axis: self.focus.seat and (grid.seat_of(axis) or self.focus.seat) for axis in axes}
        by_axis = {}
        for axis, seat in seats.items():
            if all((point_no, seat) in self.values for point_no in grid.at):
                by_axis[axis] = self._by_value(axis, seat)
        groups = []
        for by_value in by_axis.values():
            groups.append(Rivals({value: mean_of(own) for value, own in by_value.items()}))
        rankings = rank(groups, self.measure, is_contest=self.is_contest)
        for (axis, by_value), ranking in zip(by_axis.items(), rankings, strict=True):
            figures = {value: np.array([e.value for e in own]) for value, own in by_value.items()}
            for value, difference in ranking.differences.items():
                gaps = figures[value] - figures[ranking.leader]
                low, high = difference.interval()
                yield Worth(
                    axis=axis,
                    value=value,
                    against=ranking.leader,
                    name=grid.players[seats[axis] - 1].name if seats[axis] else None,
                    difference=difference.value or 0.0,
                    difference_low=low,
                    difference_high=high,
                    least=float(gaps.min()),
                    most=float(gaps.max()),
                    verdict=ranking.verdicts[value],
                )

    def _by_value(self, axis: str, seat: int) -> dict[Value, list[Estimate]]:
        """Points come in order, so every value meets the other axes' settings in the same order."""
        grid, by_value = self.sweep.grid, defaultdict(list)
        for cell, estimate in self.paired([(point_no, seat) for point_no in grid.at]).items():
            value = grid.at[cell[0]].settings[axis]
            by_value[value].append(Estimate(estimate.value) if cell in self.untrusted else estimate)
        return by_value

    def _groups_of_rivals(self) -> list[list[Cell]]:
        groups = defaultdict(list)
        for point_no, seat in self.values:
            if self.focus.axis is None or seat == self.focus.seat:
                others = self.focus.others(self.sweep.grid.at[point_no].settings)
                groups[tuple(others.values())].append((point_no, seat))
        return list(groups.values())

    def _untrusted_returns(self) -> Mapping[Cell, str]:
        untrusted_intervals, reasons = game_of(self.sweep).report.untrusted_intervals, {}
        for point_no in self.sweep.finished:
            for seat, reason in untrusted_intervals(self._recipe_at(point_no)).items():
                reasons[point_no, seat] = reason
        return reasons

    def _totals(self) -> dict[Cell, SeatTotals]:
        """Each cell's totals, or none at all if the sweep has no counts by case."""
        by_case, totals = self.stored.by_case(), {}
        numerators = self.stored.totals(self.main) if by_case else {}
        for (point_no, seat), counts in by_case.items():
            played = self._recipe_at(point_no)
            seats = len(played.players) - game_of(self.sweep).house_seats
            totals[point_no, seat] = SeatTotals(
                played,
                played.players[seat - 1],
                numerators[point_no, seat] or 0,
                counts,
                repeats=seats if self.sweep.grid.rotates_seats else 1,
            )
        return totals

    def _recipe_at(self, point_no: int) -> Recipe:
        sweep, at = self.sweep, self.sweep.grid.at[point_no]
        return Recipe(at.deck_fingerprint, at.players, at.rules, sweep.seed, sweep.trials)
