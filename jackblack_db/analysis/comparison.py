"""What differs between runs, and whether chance could explain it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict

from sqlalchemy import Connection

from jackblack_db.core import intervals
from jackblack_db.core.descriptions import describe_run
from jackblack_db.core.intervals import Estimate, Products, Sums
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Run, has_own_strategy, setting
from jackblack_db.engine.registry import game_named
from jackblack_db.store.queries.samples import WHOLE_TABLE, Figure, sum_products, sum_sample

NamedFigure = tuple[str | None, Measure]
"""A player's name, or None for the whole table, and one of their measures."""

REAL, CHANCE, SAME = "beyond chance", "could be chance", "no difference"


class Compared(TypedDict):
    """One figure of one run, and how it differs from the first run's."""

    run_id: int
    player: str | None
    measure: str
    value: float | None
    low: float | None
    high: float | None
    difference: float | None
    difference_low: float | None
    difference_high: float | None
    paired: bool | None
    p_value: float | None
    verdict: str | None


@dataclass(frozen=True)
class Comparison:
    """Runs set against the first of them.

    `inputs` maps each input that differs to its value in each run. `measures` has a row for
    each run, player and figure. `notes` says how each run was treated, and why.
    """

    runs: list[Run]
    inputs: dict[str, list[str]]
    measures: list[Compared]
    notes: list[str]


class _Measured:
    """One run's sums."""

    def __init__(self, connection: Connection, run: Run) -> None:
        self.run = run
        samples = (source.sample(run) for source in game_named(run.game).sources)
        self.samples = [sample for sample in samples if sample.measures]
        self.no_interval = intervals.why_no_interval(run.trials, run.seed)
        self.subjects = {name: seat for seat, name in run.names.items()} | {None: WHOLE_TABLE}
        found: dict[Figure, Sums] = {}
        for sample in self.samples:
            found |= sum_sample(connection, sample)
        self.sums: dict[NamedFigure, Sums] = {
            (name, measure): sums
            for name, subject in self.subjects.items()
            for (owner, measure), sums in found.items()
            if owner == subject
        }

    def estimate(self, figure: NamedFigure) -> Estimate:
        trials = None if self.no_interval else self.run.trials
        return intervals.estimate(self.sums.get(figure, Sums()), trials)


def compare_runs(connection: Connection, runs: Sequence[Run]) -> Comparison:
    first, *others = (_Measured(connection, run) for run in runs)
    measures = [_row(first, figure, Estimate(None), None) for figure in first.sums]
    for other in others:
        paired = _are_paired(first.run, other.run)
        for figure, difference in _differences(connection, first, other):
            measures.append(_row(other, figure, difference, paired))
    _add_verdicts(measures)
    notes = [
        f"Run {side.run.id} has no intervals: {side.no_interval}."
        for side in (first, *others)
        if side.no_interval
    ]
    notes += [_pairing_note(first, other) for other in others if not _lacks_intervals(first, other)]
    notes += [note for other in others for note in _source_notes(first.run, other.run)]
    return Comparison(list(runs), _differing_inputs(runs), measures, notes)


def _share_shuffles(first: Run, other: Run) -> bool:
    return first.seed is not None and (first.deck_id, first.seed) == (other.deck_id, other.seed)


def _are_paired(first: Run, other: Run) -> bool:
    return _share_shuffles(first, other) and first.trials == other.trials


def _lacks_intervals(first: _Measured, other: _Measured) -> bool:
    return bool(first.no_interval or other.no_interval)


def _differences(
    connection: Connection, first: _Measured, other: _Measured
) -> Iterator[tuple[NamedFigure, Estimate]]:
    paired = _are_paired(first.run, other.run) and not _lacks_intervals(first, other)
    products = _paired_products(connection, first, other) if paired else {}
    for figure, sums in other.sums.items():
        difference = intervals.difference(first.estimate(figure), other.estimate(figure))
        if paired and figure in first.sums:
            name, measure = figure
            shared = products.get((other.subjects[name], measure), Products())
            trials = other.run.trials
            difference = intervals.paired_difference(first.sums[figure], sums, shared, trials)
        elif _share_shuffles(first.run, other.run):
            difference = Estimate(difference.value)
        yield figure, difference


def _paired_products(
    connection: Connection, first: _Measured, other: _Measured
) -> dict[Figure, Products]:
    partners = {
        subject: first.subjects[name]
        for name, subject in other.subjects.items()
        if name in first.subjects
    }
    products: dict[Figure, Products] = {}
    for ours, theirs in zip(first.samples, other.samples, strict=True):
        products |= sum_products(connection, ours, theirs, partners)
    return products


def _row(
    side: _Measured, figure: NamedFigure, difference: Estimate, paired: bool | None
) -> Compared:
    player, measure = figure
    estimate = side.estimate(figure)
    low, high = measure.interval(estimate)
    difference_low, difference_high = difference.interval()
    return {
        "run_id": side.run.id,
        "player": player,
        "measure": measure.name,
        "value": estimate.value,
        "low": low,
        "high": high,
        "difference": difference.value,
        "difference_low": difference_low,
        "difference_high": difference_high,
        "paired": paired,
        "p_value": difference.p_value,
        "verdict": None,
    }


def _add_verdicts(measures: list[Compared]) -> None:
    tested = [row for row in measures if row["p_value"] is not None]
    for row, p_value in zip(
        tested, intervals.holm([r["p_value"] or 0 for r in tested]), strict=True
    ):
        row["p_value"] = p_value
        if row["difference_low"] == row["difference_high"] == 0:
            row["verdict"] = SAME
        else:
            row["verdict"] = REAL if p_value < intervals.SIGNIFICANCE else CHANCE


def _pairing_note(first: _Measured, other: _Measured) -> str:
    both = f"Runs {first.run.id} and {other.run.id}"
    if _are_paired(first.run, other.run):
        return f"{both} played the same shuffles, so they are paired trial by trial."
    if _share_shuffles(first.run, other.run):
        return (
            f"{both} share only some of their trials, so there is no verdict. "
            "Give them the same number of trials, or different seeds."
        )
    return f"{both} are treated as independent samples."


def _source_notes(first: Run, other: Run) -> Iterator[str]:
    hashes = {player.name: setting(player, "sha256") for player in first.players}
    for player in filter(has_own_strategy, other.players):
        if hashes.get(player.name) not in (None, setting(player, "sha256")):
            both = f"runs {first.id} and {other.id}"
            yield f"The source of {player.name}'s strategy differs in {both}."


def _differing_inputs(runs: Sequence[Run]) -> dict[str, list[str]]:
    described = [describe_run(run) for run in runs]
    names = dict.fromkeys(name for inputs in described for name in inputs)
    rows = {name: [inputs.get(name, "-") for inputs in described] for name in names}
    if len({run.deck_id for run in runs}) == 1:
        # The same cards are the same input, whatever their file was called.
        del rows["deck"]
    return {name: values for name, values in rows.items() if len(set(values)) > 1}
