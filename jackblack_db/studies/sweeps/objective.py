"""A stored sweep by its objective: the sums behind its figures, and each point's standing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from jackblack_db.core.runs import Record
from jackblack_db.engine.objective import CountsByCase, SeatTotals, Tangent
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import strategy_hash
from jackblack_db.stats import intervals
from jackblack_db.stats.blocks import estimate_of, mean_of
from jackblack_db.stats.intervals import Estimate, Products, Sums, why_no_interval
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.pooling import Counts, pairs_like, root_of
from jackblack_db.stats.ranking import Ranking, Rivals, rank
from jackblack_db.store.file.connection import stream
from jackblack_db.store.schema.models import Query
from jackblack_db.store.schema.sweep_models import (
    SweepCaseRow,
    SweepCountRow,
    SweepRotationRow,
    SweepSampleRow,
)
from jackblack_db.studies.sweeps.figures import Figure, main_figure
from jackblack_db.studies.sweeps.grid import Sweep, Value, blocks_of, focus_of
from jackblack_db.studies.sweeps.storage import stored_figures

Cell = tuple[int, int]
"""A point, and a seat or `WHOLE_TABLE`."""


class StoredFigures:
    """Reads a sweep's figures. Where the seats rotate, each rotation has equal weight."""

    def __init__(self, connection: Connection, sweep: Sweep, figures: Sequence[Figure]) -> None:
        self._connection = connection
        self._sweep_id = sweep.id
        self._is_by_rotation = sweep.grid.keeps_rotations_apart
        self._blocks = len(blocks_of(sweep.trials))
        self._estimates: dict[Figure, dict[Cell, Estimate]] = {}
        self.figures = figures
        self.why_no_interval = why_no_interval(sweep.trials, sweep.seed)
        self.has_intervals = self.why_no_interval is None

    def totals(self, figure: Figure) -> dict[Cell, int | None]:
        """The sum of each cell's numerators, which is the figure if it has no denominator."""
        point_no, seat, x, _ = self._rows(figure).subquery().c
        totals = select(point_no, seat, func.sum(x)).group_by(point_no, seat)
        return {(point_no, seat): x for point_no, seat, x in self._connection.execute(totals)}

    def estimates(self, figure: Figure) -> Mapping[Cell, Estimate]:
        """Estimate a ratio at every cell, with no residuals, which would fill the memory."""
        if figure not in self._estimates:
            self._estimates[figure] = dict(self._estimated(figure))
        return self._estimates[figure]

    def paired(self, figure: Figure, cells: Sequence[Cell]) -> dict[Cell, Estimate]:
        """Estimate a ratio with its residuals, at cells that share a point or a seat."""
        found = dict.fromkeys(cells, Estimate(None))
        for cell, counts in self.counts(figure, cells):
            found[cell] = estimate_of(counts, has_interval=self.has_intervals)
        return found

    def counts(
        self, figure: Figure, cells: Sequence[Cell] = ()
    ) -> Iterator[tuple[Cell, NDArray[np.float64]]]:
        """Yield the numerator and denominator by rotation and block, of these cells or of all."""
        rows = self._rotations(figure) if self._is_by_rotation else self._rows(figure)
        point_no, seat, *_ = rows.selected_columns
        if cells:
            points, seats = map(set, zip(*cells, strict=True))
            rows = rows.where(point_no.in_(points), seat.in_(seats))
        keys = ["rotation_no", "block_no"] if self._is_by_rotation else ["block_no"]
        in_order = stream(self._connection, rows.order_by(point_no, seat, *keys))
        for cell, own in groupby(in_order, itemgetter(0, 1)):
            yield cell, np.array([row[2:] for row in own], float).reshape(-1, self._blocks, 2)

    def by_case(self) -> dict[Cell, CountsByCase]:
        """Each cell's totals by case, if its game has any. A total that is not stored is 0."""
        row = SweepCaseRow
        key = row.point_no, row.seat, row.case_value
        rows = select(*key, row.counter, row.amount).filter_by(sweep_id=self._sweep_id)
        cells: dict[Cell, dict[int, Counter[str]]] = {}
        for point_no, seat, case, counter, amount in self._connection.execute(rows.order_by(*key)):
            cells.setdefault((point_no, seat), {}).setdefault(case, Counter())[counter] = amount
        return dict(cells)

    def _estimated(self, figure: Figure) -> Iterator[tuple[Cell, Estimate]]:
        if self._is_by_rotation:
            for cell, counts in self.counts(figure):
                found = estimate_of(counts, has_interval=self.has_intervals)
                yield cell, replace(found, residuals=None)
            return
        point_no, seat, x, y = self._rows(figure).subquery().c
        # total() sums as floats, where sum() would fail on overflow.
        totals = select(point_no, seat, *map(func.total, (x, y, x * x, x * y, y * y)))
        for row in self._connection.execute(totals.group_by(point_no, seat)):
            sum_x, sum_y, xx, xy, yy = row[2:]
            sums = Sums(sum_x, sum_y, Products(xx, xy, xy, yy))
            blocks = self._blocks if self.has_intervals else None
            yield (row[0], row[1]), intervals.estimate(sums, blocks)

    def _rows(self, figure: Figure) -> Query:
        row: Any = SweepCountRow if figure.is_outcome_rate else SweepSampleRow
        rows: Query = select(row.point_no, row.seat).where(row.sweep_id == self._sweep_id)
        if figure.is_outcome_rate:
            played = (row.wins + row.ties + row.losses).label("played")
            return rows.add_columns(getattr(row, figure.measure.numerator), played)
        rows = rows.where(row.measure_no == self.figures.index(figure) + 1)
        return rows.add_columns(row.numerator, row.denominator)

    def _rotations(self, figure: Figure) -> Query:
        row = SweepRotationRow
        rows = select(row.point_no, row.seat, row.numerator, row.denominator)
        return rows.filter_by(sweep_id=self._sweep_id, measure_no=self.figures.index(figure) + 1)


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

    def contenders(self) -> dict[Cell, float]:
        """The figures among which a list picks the best. One with no sound interval cannot lead."""
        cells = [cell for group in self.groups for cell in group]
        ranked = [cell for cell in cells if cell not in self.untrusted]
        chosen = ranked if len(cells) > 1 else cells
        return {cell: self.values[cell] for cell in chosen if cell in self.values}

    def leader(self) -> Cell | None:
        """Nobody leads who had rivals, and is the only one with a sound figure."""
        values = self.contenders() if self.is_contest else {}
        if len(values) == 1 < sum(map(len, self.groups)):
            return None
        return max(values, key=lambda cell: self.measure.merit(values[cell]), default=None)

    def counts(self, cell: Cell, measure: Measure) -> Counts:
        """Count a cell by block. The `measure` is the game's ratio or its derived figure."""
        is_ratio = measure == self.main.measure
        if is_ratio:
            estimate = self.stored.paired(self.main, [cell])[cell]
            weight, is_sound = estimate.out_of or 1, cell not in self.untrusted_returns
        else:
            self.use_derived()
            tangent = (self._tangents or {}).get(cell)
            estimate = root_of(self.paired([cell])[cell]) if tangent else Estimate(None)
            weight, is_sound = tangent.weight if tangent else 0, tangent is not None
        table = self.sweep.recipe_at(cell[0])
        shuffles = table.deck_fingerprint, table.seed, False
        is_sound &= self.stored.has_intervals
        return Counts(shuffles, table.trials, pairs_like(estimate, weight), is_sound, not is_ratio)

    def standing_rows(self) -> list[Record]:
        """Return the rows of `sweep_standings`."""
        standings, leader, rows = self.standings(self.rankings()), self.leader(), []
        leaders = [leader]
        if leader and self.focus.axis is None:
            teams = (team for team in game_of(self.sweep).partners if leader[1] in team)
            leaders += [(leader[0], seat) for team in teams for seat in team]
        for cell, estimate in sorted(self.stored.estimates(self.main).items()):
            low, high = None, None
            if self._tangents and cell in self._tangents:
                low, high = self._tangents[cell].low, self._tangents[cell].high
            elif cell not in self.untrusted:
                low, high = self.measure.interval(estimate)
            point_no, seat = cell
            players = self.sweep.grid.at[point_no].players
            rows.append(
                {
                    "point_no": point_no,
                    "seat": seat,
                    "objective": self.measure.name,
                    "value": self.values.get(cell),
                    "low": low,
                    "high": high,
                    "standing": standings.get(cell),
                    "better": self.measure.better_end,
                    "is_leader": cell in leaders,
                    "strategy_hash": strategy_hash(players[seat - 1]) if seat else None,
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
        # A team's first seat stands for it.
        partners = {seat for team in game_of(self.sweep).partners for seat in team[1:]}
        for point_no, seat in self.values:
            if seat not in partners if self.focus.axis is None else seat == self.focus.seat:
                others = self.focus.others(self.sweep.grid.at[point_no].settings)
                groups[tuple(others.values())].append((point_no, seat))
        return list(groups.values())

    def _untrusted_returns(self) -> Mapping[Cell, str]:
        untrusted_intervals, reasons = game_of(self.sweep).report.untrusted_intervals, {}
        for point_no in self.sweep.finished:
            for seat, reason in untrusted_intervals(self.sweep.recipe_at(point_no)).items():
                reasons[point_no, seat] = reason
        return reasons

    def _totals(self) -> dict[Cell, SeatTotals]:
        """Each cell's totals, or none at all if the sweep has no counts by case."""
        by_case, totals = self.stored.by_case(), {}
        numerators = self.stored.totals(self.main) if by_case else {}
        for (point_no, seat), counts in by_case.items():
            played = self.sweep.recipe_at(point_no)
            seats = len(played.players) - game_of(self.sweep).house_seats
            totals[point_no, seat] = SeatTotals(
                played,
                played.players[seat - 1],
                numerators[point_no, seat] or 0,
                counts,
                repeats=seats if self.sweep.grid.rotates_seats else 1,
            )
        return totals
