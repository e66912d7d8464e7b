"""What differs between sweeps, point by point, and whether it could be chance."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError
from jackblack_db.core.notebooks import data_frame, notebook_html
from jackblack_db.core.text import counted
from jackblack_db.engine.inputs import differing_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Estimate, Sums
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries.samples import WHOLE_TABLE
from jackblack_db.studies.compare.differences import match_seats
from jackblack_db.studies.compare.runs import chosen_by_name
from jackblack_db.studies.sweeps.figures import Figure, figures_of
from jackblack_db.studies.sweeps.grid import Sweep, Value, blocks_of, point_inputs
from jackblack_db.studies.sweeps.objective import SweepObjective, focus_of
from jackblack_db.studies.sweeps.storage import figure_reader
from jackblack_db.studies.sweeps.sums import Blocks, Cell, products_of

_MOST_VALUES_NAMED = 3


class SweepDifference(TypedDict):
    """One figure of a later sweep, and its `difference` from the first sweep's, which is `base`.

    `player` is None for a figure of the whole table, and `against` is the first sweep's player.
    """

    sweep_id: int
    settings: dict[str, Value]
    player: str | None
    against: str | None
    measure: str
    base: float | None
    value: float | None
    difference: float | None
    difference_low: float | None
    difference_high: float | None
    paired: bool
    p_value: float | None
    verdict: str | None


@dataclass(frozen=True)
class SweepComparison:
    """Sweeps set against the first of them, at the points that they share.

    `inputs` maps each input that differs to its value in each sweep. The verdicts of the `rows`
    are corrected for their number, and `notes` says how each sweep was treated.
    """

    sweeps: list[Sweep]
    inputs: dict[str, list[str]]
    rows: list[SweepDifference]
    notes: list[str]

    def to_pandas(self) -> Any:
        return data_frame(self.rows)

    def __repr__(self) -> str:
        return f"<SweepComparison: {counted(len(self.sweeps), 'sweep')}>"

    def _repr_html_(self) -> str | None:
        return notebook_html(self)


class _MeasuredSweep:
    """One sweep's figures, its objective among them."""

    def __init__(self, connection: Connection, sweep: Sweep) -> None:
        self.sweep, self.reader = sweep, figure_reader(connection, sweep)
        self.objective = SweepObjective(sweep, self.reader)
        self.sums_of = cache(self._sums_of)
        self.why_no_interval = intervals.why_no_interval(sweep.trials, sweep.seed)
        self.blocks = None if self.why_no_interval else len(blocks_of(sweep.trials))
        self.untrusted = self.objective.untrusted_returns

    @property
    def figures(self) -> list[Figure]:
        ratios = (f for f in self.reader.figures if f.scope != "seat" and f.measure.denominator)
        return [self.objective.figure, *ratios]

    def _sums_of(self, figure: Figure) -> Mapping[Cell, Sums]:
        return self.objective.sums if figure == self.objective.figure else self.reader.sums(figure)

    def blocks_of(self, figure: Figure, cell: Cell) -> Blocks:
        if figure == self.objective.figure:
            return next(self.objective.blocks([cell]))[1]
        return next(self.reader.blocks(figure, [cell]))[1]

    def names_at(self, point_no: int) -> dict[int, str]:
        """The players who have figures, by seat. A dealer has none."""
        players = self.sweep.grid.at[point_no].players
        seats = len(players) - game_of(self.sweep).house_seats
        return {seat: player.name for seat, player in enumerate(players[:seats], 1)}


def compare_stored_sweeps(
    connection: Connection, sweeps: Sequence[Sweep], measures: Sequence[str]
) -> SweepComparison:
    every = [_MeasuredSweep(connection, sweep) for sweep in sweeps]
    # A counter's sweep is set against a flat bettor's by the counter's objective.
    if any(measured.objective.is_derived for measured in every):
        for measured in every:
            measured.objective.use_derived()
    first, *others = every
    figures = _chosen_figures(first, others, measures)
    found = [pair for other in others for pair in _differences(first, other, figures)]
    tested = [(row, e.p_value) for row, e in found if e.p_value is not None and not row["verdict"]]
    for (row, _), p_value in zip(tested, intervals.holm([p for _, p in tested]), strict=True):
        is_real = p_value < intervals.SIGNIFICANCE
        row["p_value"] = p_value
        row["verdict"] = intervals.BEYOND_CHANCE if is_real else intervals.COULD_BE_CHANCE
    notes = [note for measured in (first, *others) for note in _notes_on_sweep(measured)]
    notes += [note for other in others for note in _notes_on_pair(first.sweep, other.sweep)]
    inputs = _differing_inputs(sweeps)
    return SweepComparison(
        list(sweeps), inputs, [row for row, _ in found], list(dict.fromkeys(notes))
    )


def measures_by_name(sweep: Sweep) -> dict[str, Measure]:
    counting = game_of(sweep).counting
    measures = [figure.measure for figure in figures_of(counting, rotates_seats=False)]
    measures += [counting.derived_objective.measure] if counting.derived_objective else []
    return {measure.name: measure for measure in measures}


def _differing_inputs(sweeps: Sequence[Sweep]) -> dict[str, list[str]]:
    """Map each input that differs between matched points to its values there, in each sweep."""
    first, *others = sweeps
    found: dict[str, list[dict[str, None]]] = {}
    for column, other in enumerate(others, 1):
        for ours, theirs in _matched_points(first, other):
            pair = (
                point_inputs(first, ours, with_unused=True),
                point_inputs(other, theirs, with_unused=True),
            )
            for name, (before, after) in differing_inputs(pair).items():
                values = found.setdefault(name, [{} for _ in sweeps])
                values[0][before] = values[column][after] = None
    return {name: list(map(_either, values)) for name, values in found.items()}


def _either(values: Collection[str]) -> str:
    return "varied" if len(values) > _MOST_VALUES_NAMED else " or ".join(values) or "as the first"


def _chosen_figures(
    first: _MeasuredSweep, others: Sequence[_MeasuredSweep], names: Sequence[str]
) -> list[Figure]:
    """Return the named figures, or else the objective. Every sweep must have them."""
    known = {f.measure.name: f for f in first.figures if all(f in o.figures for o in others)}
    return chosen_by_name(known, names or list(known)[:1])


def _matched_points(first: Sweep, other: Sweep) -> list[tuple[int, int]]:
    """Pair the points that have the same settings. A sweep's only point pairs with every one."""
    if 1 in (len(first.grid.at), len(other.grid.at)):
        return [(ours, theirs) for ours in first.finished for theirs in other.finished]
    by_settings = {frozenset(_settings(first, n).items()): n for n in first.finished}
    keys = {n: frozenset(_settings(other, n).items()) for n in other.finished}
    return [(by_settings[key], n) for n, key in keys.items() if key in by_settings]


def _matched_seats(
    first: _MeasuredSweep, other: _MeasuredSweep, points: tuple[int, int]
) -> list[tuple[int, int]]:
    """Pair the players by name, or else by seat. Where a grid varies a player, only that one."""
    ours, theirs = first.names_at(points[0]), other.names_at(points[1])
    pairs = sorted((before, after) for after, before in match_seats(ours, theirs).items())
    for side, sweep in enumerate((first.sweep, other.sweep)):
        if len(sweep.grid.at) > 1 and sweep.grid.varied_seats:
            seat = focus_of(sweep.grid, game_of(sweep).counting).seat
            return [pair for pair in pairs if pair[side] == seat] or pairs
    return pairs


def _differences(
    first: _MeasuredSweep, other: _MeasuredSweep, figures: Sequence[Figure]
) -> Iterator[tuple[SweepDifference, Estimate]]:
    matched = _matched_points(first.sweep, other.sweep)
    if not matched:
        ours, theirs = (" ".join(m.sweep.grid.describe()) or "nothing" for m in (first, other))
        raise InputError(
            f"Sweeps {first.sweep.id} and {other.sweep.id} have no finished point in common: "
            f"one varies {ours}, and the other {theirs}. Give both the same --vary."
        )
    for figure in figures:
        for points in matched:
            seats = [(WHOLE_TABLE, WHOLE_TABLE)]
            if figure.scope == "player":
                seats = _matched_seats(first, other, points)
            for before, after in seats:
                yield _difference(first, other, figure, (points[0], before), (points[1], after))


def _difference(
    first: _MeasuredSweep, other: _MeasuredSweep, figure: Figure, ours: Cell, theirs: Cell
) -> tuple[SweepDifference, Estimate]:
    before = first.sums_of(figure).get(ours, Sums())
    after = other.sums_of(figure).get(theirs, Sums())
    paired, covariance = _are_paired(first.sweep, other.sweep), 0.0
    if paired and first.blocks and before.y and after.y:
        products = products_of(first.blocks_of(figure, ours), other.blocks_of(figure, theirs))
        covariance = intervals.covariance(before, after, products, first.blocks)
    estimate = intervals.difference(
        intervals.estimate(before, first.blocks),
        intervals.estimate(after, other.blocks),
        covariance,
        is_rate=figure.measure.kind == "rate",
    )
    is_identical = estimate.value == estimate.error == 0
    overlap = first.sweep.seed == other.sweep.seed and not paired
    is_untrusted = ours in first.untrusted or theirs in other.untrusted
    if not is_identical and (overlap or (is_untrusted and figure.measure.kind == "return")):
        estimate = Estimate(estimate.value)
    low, high = estimate.interval()
    row = SweepDifference(
        sweep_id=other.sweep.id,
        settings={**_settings(first.sweep, ours[0]), **_settings(other.sweep, theirs[0])},
        player=other.names_at(theirs[0]).get(theirs[1]),
        against=first.names_at(ours[0]).get(ours[1]),
        measure=figure.measure.name,
        base=before.ratio,
        value=after.ratio,
        difference=estimate.value,
        difference_low=low,
        difference_high=high,
        paired=paired,
        p_value=None,
        verdict=intervals.NO_DIFFERENCE if is_identical else None,
    )
    return row, estimate


def _settings(sweep: Sweep, point_no: int) -> dict[str, Value]:
    """An axis with only one value is among the sweep's inputs, and tells no points apart."""
    settings = sweep.grid.at[point_no].settings
    return {axis: value for axis, value in settings.items() if len(sweep.grid.varied[axis]) > 1}


def _are_paired(first: Sweep, other: Sweep) -> bool:
    return (first.seed, first.trials) == (other.seed, other.trials)


def _notes_on_sweep(measured: _MeasuredSweep) -> Iterator[str]:
    sweep = measured.sweep
    if measured.why_no_interval:
        yield f"Sweep {sweep.id} has no intervals: {measured.why_no_interval}."
    if sweep.unfinished:
        yield f"Sweep {sweep.id} is unfinished, so only its finished points are compared."
    for warning in dict.fromkeys(measured.untrusted.values()):
        yield f"Sweep {sweep.id}: {warning} So it gets no verdict."


def _notes_on_pair(first: Sweep, other: Sweep) -> Iterator[str]:
    both = f"Sweeps {first.id} and {other.id}"
    if _are_paired(first, other):
        yield f"{both} have the same seed and trials, so they are paired."
    elif first.seed == other.seed:
        yield (
            f"{both} share only some of their trials, so there is no verdict. "
            "Give them the same number of trials, or different seeds."
        )
    else:
        yield f"{both} are treated as independent samples; the same --seed would be sharper."
    matched = len(_matched_points(first, other))
    if matched < max(len(first.finished), len(other.finished)):
        yield f"{both} have only {counted(matched, 'point')} in common."
