"""What differs between runs, or between one run's players, and whether it could be chance."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypedDict

from sqlalchemy import Connection

from jackblack_db.analysis.differences import (
    Difference,
    MeasuredRun,
    are_paired,
    between_players,
    between_runs,
    partners_of,
    share_shuffles,
)
from jackblack_db.core import intervals
from jackblack_db.core.descriptions import describe_run
from jackblack_db.core.measures import NO_FIGURE, Measure
from jackblack_db.core.runs import Run, has_source, modules_of, setting
from jackblack_db.core.text import check_choice, counted
from jackblack_db.engine.registry import game_of, has_same_source

REAL, CHANCE, SAME = "beyond chance", "could be chance", "no difference"


class Compared(TypedDict):
    """One figure of one run, and how it differs from that of `against` in the first run."""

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
    against: str | None


@dataclass(frozen=True)
class Comparison:
    """Runs set against the first of them.

    `inputs` maps each input that differs to its value in each run. `measures` has a row for
    each run, player and figure. `notes` says how each run was treated, and why. `between` sets
    a lone run's players against each other. The verdicts are corrected for `tests` tests.
    """

    runs: list[Run]
    inputs: dict[str, list[str]]
    measures: list[Compared]
    notes: list[str]
    between: list[Compared] = field(default_factory=list)
    tests: int = 0


def compare_runs(
    connection: Connection, runs: Sequence[Run], measures: Sequence[str] = ()
) -> Comparison:
    chosen = _chosen_measures(runs, measures)
    first, *others = (MeasuredRun(connection, run, chosen) for run in runs)
    if others:
        found = [d for other in others for d in between_runs(connection, first, other)]
    else:
        found = list(between_players(connection, first))
    own = [_row(Difference(first, figure), first) for figure in first.sums]
    rows = [_row(difference, first) for difference in found]
    tests = _add_verdicts(rows, found)
    notes = [note for side in (first, *others) for note in _sampling_notes(side)]
    notes += [note for other in others for note in _notes_on_pair(first, other)]
    if others:
        return Comparison(list(runs), _differing_inputs(runs), own + rows, notes, tests=tests)
    return Comparison(list(runs), {}, own, notes, rows, tests)


def _chosen_measures(runs: Sequence[Run], names: Sequence[str]) -> list[Measure]:
    """Only those that all the runs have, since a user's game may have been edited between them."""
    first, *others = (
        [measure for source in game_of(run).report.sources for measure in source.compared]
        for run in runs
    )
    known = {m.name: m for m in first if all(m in other for other in others)}
    wanted = ["_".join(name.lower().replace("-", " ").split()) for name in names]
    for name in wanted:
        check_choice("--measure", name, known)
    return [known[name] for name in dict.fromkeys(wanted or known)]


def _row(found: Difference, first: MeasuredRun) -> Compared:
    subject, measure = found.figure
    estimate = found.side.estimate(found.figure)
    low, high = measure.interval(estimate)
    difference_low, difference_high = found.estimate.interval()
    return {
        "run_id": found.side.run.id,
        "player": found.side.run.names.get(subject),
        "measure": measure.name,
        "value": estimate.value,
        "low": low,
        "high": high,
        "difference": found.estimate.value,
        "difference_low": difference_low,
        "difference_high": difference_high,
        "paired": found.paired,
        "p_value": found.estimate.p_value,
        "verdict": None,
        "against": None if found.against is None else first.run.names.get(found.against),
    }


def _add_verdicts(rows: Sequence[Compared], differences: Sequence[Difference]) -> int:
    """Correct the p-values together, and return the number of distinct tests."""
    tests: dict[Hashable, list[Compared]] = {}
    for row, found in zip(rows, differences, strict=True):
        if found.estimate.value == found.estimate.error == 0:
            row["verdict"] = SAME
        elif row["p_value"] is not None:
            tests.setdefault(_identity(found), []).append(row)
    corrected = intervals.holm([same[0]["p_value"] or 0 for same in tests.values()])
    for same, p_value in zip(tests.values(), corrected, strict=True):
        for row in same:
            row["p_value"] = p_value
            row["verdict"] = REAL if p_value < intervals.SIGNIFICANCE else CHANCE
    return len(tests)


def _identity(found: Difference) -> Hashable:
    """Equal for tests that mirror each other, as wins and losses do where nobody ties.

    At a table of two, one player's figure can mirror the other's. At a larger one, two players'
    figures may agree by luck.
    """
    players = (found.figure[0], found.against) if len(found.side.names) > 2 else None
    errors = sorted([found.base.error or 0, found.side.estimate(found.figure).error or 0])
    sizes = (abs(found.estimate.value or 0), found.estimate.error or 0, *errors)
    return found.side.run.id, players, *(f"{size:.7g}" for size in sizes)


def _sampling_notes(side: MeasuredRun) -> Iterator[str]:
    run = side.run
    if fault := game_of(run).correction(run.version, run.players, run.rules).warning:
        yield f"Run {run.id}: {fault}"
    for warning in () if side.no_interval else side.untrusted.values():
        yield f"Run {run.id}: {warning} So it gets no verdict."
    if side.no_interval:
        yield f"Run {side.run.id} has no intervals: {side.no_interval}."
    elif side.by_round:
        yield (
            f"Run {side.run.id} had a fresh deck each round, so its "
            f"{counted(side.units, 'round')} count as independent samples. A player needs "
            f"{intervals.FEWEST_TRIALS} of them for an interval."
        )


def _notes_on_pair(first: MeasuredRun, other: MeasuredRun) -> Iterator[str]:
    if not first.no_interval and not other.no_interval:
        yield _pairing_note(first, other)
    yield from _matching_notes(first, other)
    yield from _source_notes(first.run, other.run)


def _pairing_note(first: MeasuredRun, other: MeasuredRun) -> str:
    both, unit = f"Runs {first.run.id} and {other.run.id}", other.unit
    if are_paired(first, other):
        return f"{both} played the same shuffles, so they are paired {unit} by {unit}."
    if share_shuffles(first.run, other.run):
        return (
            f"{both} share only some of their {unit}s, so there is no verdict. "
            f"Give them the same number of {unit}s, or different seeds."
        )
    return f"{both} are treated as independent samples."


def _matching_notes(first: MeasuredRun, other: MeasuredRun) -> Iterator[str]:
    partners = partners_of(first, other)
    renamed = [
        f"{name} with {first.names[partners[seat]]}"
        for seat, name in other.names.items()
        if seat in partners and first.names[partners[seat]] != name
    ]
    if renamed:
        yield (
            f"Where run {other.run.id}'s names are not in run {first.run.id}, players are "
            f"matched by seat: {', '.join(renamed)}."
        )
    for side, matched, across in (
        (other, set(partners), first),
        (first, set(partners.values()), other),
    ):
        if alone := [name for seat, name in side.names.items() if seat not in matched]:
            yield (
                f"Nobody in run {across.run.id} matches {', '.join(alone)} of run {side.run.id}, "
                "by name or by seat."
            )


def _source_notes(first: Run, other: Run) -> Iterator[str]:
    earlier = {player.name: player for player in filter(has_source, first.players)}
    both = f"runs {first.id} and {other.id}"
    if not has_same_source(game_of(first), other):
        yield f"The source of the game differs in {both}."
    for player in filter(has_source, other.players):
        if (before := earlier.get(player.name)) is None:
            continue
        if setting(before, "source") != setting(player, "source"):
            yield f"The source of {player.name}'s strategy differs in {both}."
        old, new = modules_of(before), modules_of(player)
        if changed := sorted(path for path in {*old, *new} if old.get(path) != new.get(path)):
            yield (
                f"The modules that {player.name}'s strategy imports differ in {both}: "
                f"{', '.join(changed)}."
            )


def _differing_inputs(runs: Sequence[Run]) -> dict[str, list[str]]:
    described = [describe_run(run) for run in runs]
    names = dict.fromkeys(name for inputs in described for name in inputs)
    rows = {name: [inputs.get(name, NO_FIGURE) for inputs in described] for name in names}
    if len({run.deck_id for run in runs}) == 1:
        # The same cards are the same input, whatever their file was called.
        del rows["deck"]
    return {name: values for name, values in rows.items() if len(set(values)) > 1}
