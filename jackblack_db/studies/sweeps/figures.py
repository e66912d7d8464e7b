"""The figures that a sweep keeps, and how a point's counts become their rows."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.batch import Columns, columns_of
from jackblack_db.engine.counting import Counting
from jackblack_db.stats.measures import BUST_RATE, OUTCOME_RATES, Cases, Measure
from jackblack_db.store.queries.samples import WHOLE_TABLE
from jackblack_db.studies.sweeps.grid import Experiment

Counts = NDArray[np.int64]
"""The counts of a point, indexed by rotation, by block, and by place in the game's flat list."""

Scope = Literal["player", "table", "seat"]
OUTCOMES = ("wins", "ties", "losses", "busts")
ALL_BLOCKS = 0
_IN_SWEEP_COUNTS = {measure.name for measure in (*OUTCOME_RATES, BUST_RATE)}
_SAMPLE_COLUMNS = ("point_no", "measure_no", "seat", "block_no", "numerator", "denominator")
_CASE_COLUMNS = ("point_no", "seat", "case_value", "counter", "amount")
_ROTATION_COLUMNS = (*_SAMPLE_COLUMNS[:3], "rotation_no", *_SAMPLE_COLUMNS[3:])


class Figure(NamedTuple):
    """A measure of each player, of the whole table, or of each seat as the players rotate."""

    scope: Scope
    measure: Measure

    @property
    def is_outcome_rate(self) -> bool:
        """Whether it is kept in `sweep_counts`. All other figures are in `sweep_samples`."""
        return self.scope == "player" and self.measure.name in _IN_SWEEP_COUNTS

    @property
    def first_subject(self) -> int:
        return WHOLE_TABLE if self.scope == "table" else 1


def figures_of(counting: Counting, *, rotates_seats: bool) -> list[Figure]:
    return [
        *(Figure("player", measure) for measure in counting.measures),
        *(Figure("table", measure) for measure in counting.table_measures),
        *(Figure("seat", measure) for measure in counting.measures if rotates_seats),
    ]


def main_figure(counting: Counting) -> Figure:
    return Figure("player" if counting.main in counting.measures else "table", counting.main)


class PointCounts:
    """A point's counters by name. Each is an array by rotation, block and subject."""

    def __init__(self, counting: Counting, counts: Counts) -> None:
        self._maxima = counting.maxima
        rotations, blocks, width = counts.shape
        split = width - len(counting.table_counters)
        of_seats = counts[..., :split].reshape(rotations, blocks, -1, counting.counts_per_seat)
        # In rotation n, the player in seat s is the one who began in seat s + n.
        of_players = np.array([np.roll(of_seats[turn], turn, 1) for turn in range(rotations)])
        by_case = of_players[..., len(counting.counters) :].sum((0, 1))
        cases = counting.cases
        self.by_case = by_case.reshape(len(by_case), len(cases.values), len(cases.counters))
        """The totals by player, case and counter."""
        self.named: dict[Scope, dict[str, Counts]] = {
            "player": by_name(counting.counters, of_players),
            "seat": by_name(counting.counters, of_seats),
            "table": {
                name: counts[..., place, None]
                for place, name in enumerate(counting.table_counters, split)
            },
        }

    def ratio(self, figure: Figure) -> Counts:
        """The figure's numerator and denominator, indexed by subject, rotation and block."""
        named, measure = self.named[figure.scope], figure.measure
        pairs = np.stack([named[measure.numerator], named[measure.denominator]], axis=-1)
        return np.moveaxis(pairs, 2, 0)

    def totals(self, figure: Figure) -> list[int | None]:
        name = figure.measure.numerator
        counts = self.named[figure.scope][name]
        if name in self._maxima:
            return [greatest or None for greatest in counts.max((0, 1)).tolist()]
        return list(counts.sum((0, 1)).tolist())


def point_columns(
    experiment: Experiment, figures: Sequence[Figure], point_no: int, counts: Counts
) -> dict[str, Columns]:
    """A finished point's rows, for each table that gets any."""
    players = experiment.grid.at[point_no].players[: experiment.seats_at(point_no)]
    seats = [(point_no, seat, player.max_hit) for seat, player in enumerate(players, 1)]
    tables = {"sweep_points": columns_of(("point_no", "seat", "max_hit"), seats)}
    counted = PointCounts(experiment.counting, counts)
    if any(figure.is_outcome_rate for figure in figures):
        tables["sweep_counts"] = _outcome_columns(point_no, counted.named["player"])
    samples = [
        (point_no, measure_no, *row)
        for measure_no, figure in enumerate(figures, 1)
        if not figure.is_outcome_rate
        for row in _sample_rows(figure, counted)
    ]
    if samples:
        tables["sweep_samples"] = columns_of(_SAMPLE_COLUMNS, samples)
    if experiment.grid.keeps_rotations_apart:
        rotations = [
            (point_no, measure_no, *row)
            for measure_no, figure in enumerate(figures, 1)
            if figure.measure.denominator
            for row in _rotation_rows(figure, counted)
        ]
        tables["sweep_rotations"] = columns_of(_ROTATION_COLUMNS, rotations)
    if experiment.grid.keeps_cases and counted.by_case.any():
        rows = _case_rows(point_no, experiment.counting.cases, counted.by_case)
        tables["sweep_cases"] = columns_of(_CASE_COLUMNS, rows)
    return tables


def _case_rows(
    point_no: int, cases: Cases, by_case: Counts
) -> list[tuple[int, int, int, str, int]]:
    return sorted(
        (point_no, seat + 1, cases.values[case], cases.counters[n], int(by_case[seat, case, n]))
        for seat, case, n in np.argwhere(by_case).tolist()
    )


def by_name(counters: Sequence[str], counts: Counts) -> dict[str, Counts]:
    """Split counts along their last axis, which has a place for each of the `counters`."""
    named = {name: counts[..., place] for place, name in enumerate(counters)}
    if "wins" in named:
        named["played"] = named["wins"] + named["ties"] + named["losses"]
    return named


def _outcome_columns(point_no: int, by_rotation: dict[str, Counts]) -> Columns:
    named = {name: counts.sum(0) for name, counts in by_rotation.items()}
    zeros = np.zeros_like(named["wins"])
    seats, blocks = np.indices(zeros.T.shape) + 1
    columns = {"point_no": np.full_like(seats, point_no), "seat": seats, "block_no": blocks}
    columns |= {name: named.get(name, zeros).T for name in OUTCOMES}
    return {name: np.asarray(column).ravel().tolist() for name, column in columns.items()}


def _sample_rows(figure: Figure, counted: PointCounts) -> list[tuple[int | None, ...]]:
    if not figure.measure.denominator:
        totals = enumerate(counted.totals(figure), figure.first_subject)
        return [(seat, ALL_BLOCKS, total, None) for seat, total in totals]
    pairs = counted.ratio(figure).sum(1).tolist()
    return [
        (seat, block_no, x, y)
        for seat, blocks in enumerate(pairs, figure.first_subject)
        for block_no, (x, y) in enumerate(blocks, 1)
    ]


def _rotation_rows(figure: Figure, counted: PointCounts) -> list[tuple[int, ...]]:
    return [
        (seat, rotation_no, block_no, x, y)
        for seat, rotations in enumerate(counted.ratio(figure).tolist(), figure.first_subject)
        for rotation_no, blocks in enumerate(rotations, 1)
        for block_no, (x, y) in enumerate(blocks, 1)
    ]
