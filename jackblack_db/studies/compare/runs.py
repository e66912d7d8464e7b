"""What differs between runs, or between one run's players, and whether it could be chance."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core.notebooks import data_frame
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import (
    SHORT_FINGERPRINT,
    Player,
    Record,
    Run,
    has_own_strategy,
    has_source,
    has_unknown_modules,
    modules_of,
    setting,
)
from jackblack_db.core.text import counted
from jackblack_db.engine.inputs import differing_inputs, run_inputs
from jackblack_db.engine.registry import game_of, has_same_source
from jackblack_db.engine.user_code import changed_modules
from jackblack_db.engine.user_sources import sources_hash
from jackblack_db.output.result import Result
from jackblack_db.stats import intervals
from jackblack_db.stats.measures import NO_FIGURE, Measure
from jackblack_db.stats.ranking import (
    BEYOND_CHANCE,
    COULD_BE_CHANCE,
    judged,
)
from jackblack_db.studies.compare.differences import (
    Difference,
    are_paired,
    between_players,
    between_runs,
    match_players,
    share_shuffles,
)
from jackblack_db.studies.compare.report import ComparedRuns, ComparisonRow, describe_comparison
from jackblack_db.studies.compare.wording import chosen_by_name, require_shared_figures
from jackblack_db.studies.runs.standings import MeasuredRun

_COLUMNS = (
    "kind", "run_id", "player", "measure", "setting", "value", "low", "high", "difference",
    "difference_low", "difference_high", "paired", "p_value", "verdict", "against",
)  # fmt: skip


class Comparison(ComparedRuns, Result):
    """Runs set against the first of them.

    `inputs` maps each input that differs to its value in each run. `measures` has a row for
    each run, player and figure. `notes` says how each run was treated, and why. `between` sets
    a lone run's players against each other. The verdicts are corrected for `tests` tests.
    """

    def records(self) -> list[Record]:
        """The inputs that differ, the `measures` and the rows `between`, all with the same keys."""
        blank, records = dict.fromkeys(_COLUMNS), []
        for name, settings in self.inputs.items():
            for run, value in zip(self.runs, settings, strict=True):
                own = {"run_id": run.id, "setting": None if value == NO_FIGURE else value}
                records.append(blank | {"kind": "input", "measure": name} | own)
        for kind, rows in (("measure", self.measures), ("between", self.between)):
            records += [blank | {"kind": kind} | dict(row) for row in rows]
        return records

    def page(self) -> Page:
        return describe_comparison(self)

    def csv_columns(self) -> Sequence[str]:
        return _COLUMNS

    def remarks(self) -> list[str]:
        return self.notes

    def to_pandas(self) -> Any:
        """The rows of `measures`, and then those of `between`."""
        return data_frame([*self.measures, *self.between])

    def __repr__(self) -> str:
        return f"<Comparison: {counted(len(self.runs), 'run')}, {counted(self.tests, 'test')}>"


def comparison_page(comparison: Comparison) -> str:
    """Return a comparison as one self-contained HTML page."""
    return comparison.as_html()


def compare_runs(
    connection: Connection, runs: Sequence[Run], measures: Sequence[str] = ()
) -> Comparison:
    chosen = _chosen_measures(runs, measures)
    first, *others = (MeasuredRun(connection, run, chosen) for run in runs)
    if others:
        found = [d for other in others for d in between_runs(connection, first, other)]
    else:
        _count_each_side_once(first)
        found = list(between_players(connection, first))
    baseline = [_row(Difference(first, figure), first) for figure in first.sums]
    rows = [_row(difference, first) for difference in found]
    tests = _add_verdicts(rows, found)
    notes = [note for measured in (first, *others) for note in _sampling_notes(measured)]
    notes += [note for other in others for note in _notes_on_pair(first, other)]
    if others:
        return Comparison(list(runs), _differing_inputs(runs), baseline + rows, notes, tests=tests)
    _name_the_sides(runs[0], [*baseline, *rows])
    return Comparison(list(runs), {}, baseline, notes, between=rows, tests=tests)


def _count_each_side_once(measured: MeasuredRun) -> None:
    """A team's first seat stands for it, in the figures that partners have in common."""
    game = game_of(measured.run)
    later = {seat for team in game.partners for seat in team[1:]}
    for seat, measure in list(measured.sums):
        if seat in later and game.is_shared(measure.numerator):
            del measured.sums[seat, measure]


def _name_the_sides(run: Run, rows: Sequence[ComparisonRow]) -> None:
    game, names = game_of(run), list(run.names.values())
    sides = {name: game.side_name(seat, names) for seat, name in run.names.items()}
    for row in rows if game.teams else ():
        if game.is_shared(game.report.measures[row["measure"]].numerator):
            row["player"] = row["player"] and sides[row["player"]]
            row["against"] = row["against"] and sides[row["against"]]


def _chosen_measures(runs: Sequence[Run], names: Sequence[str]) -> list[Measure]:
    """Return the named measures, or else all of them, with the objective first.

    Only those that every run has are on offer, since a user's game may be edited between runs.
    """
    first, *others = map(_compared_measures, runs)
    players = [player for run in runs for player in run.players]
    objective = game_of(runs[0]).objective
    known = {}
    for measure in (objective.measure_for(players), *first):
        is_derived = measure not in first
        if is_derived or all(measure in other for other in others):
            known[measure.name] = measure
    require_shared_figures(known, runs)
    return chosen_by_name(known, names)


def _compared_measures(run: Run) -> list[Measure]:
    return [measure for source in game_of(run).report.sources for measure in source.compared]


def _row(found: Difference, first: MeasuredRun) -> ComparisonRow:
    subject, measure = found.figure
    estimate = found.measured.estimate(found.figure)
    low, high = found.measured.interval(found.figure)
    difference_low, difference_high = found.estimate.interval()
    return {
        "run_id": found.measured.run.id,
        "player": found.measured.run.names.get(subject),
        "measure": measure.name,
        "value": estimate.value,
        "low": low,
        "high": high,
        "difference": found.estimate.value,
        "difference_low": difference_low,
        "difference_high": difference_high,
        "paired": found.paired,
        "p_value": None,
        "verdict": None,
        "against": None if found.against is None else first.run.names.get(found.against),
    }


def _add_verdicts(rows: Sequence[ComparisonRow], differences: Sequence[Difference]) -> int:
    """Judge the differences together, and return the number of distinct tests."""
    keys = list(map(_test_key, differences))
    tests = {key: found.estimate for key, found in zip(keys, differences, strict=True)}
    judgements = judged(tests)
    for row, key in zip(rows, keys, strict=True):
        row["p_value"], row["verdict"] = judgements[key]
    return sum(j.verdict in (BEYOND_CHANCE, COULD_BE_CHANCE) for j in judgements.values())


def _test_key(found: Difference) -> Hashable:
    """Return a key that is equal for mirrored tests, such as wins and losses where nobody ties.

    At a table of two, one player's figure can mirror the other's. At a larger table two players'
    figures may agree by luck, so there the key includes the players.
    """
    players = (found.figure[0], found.against) if len(found.measured.names) > 2 else None
    errors = sorted([found.base.error or 0, found.measured.estimate(found.figure).error or 0])
    sizes = (abs(found.estimate.value or 0), found.estimate.error or 0, *errors)
    is_tested = found.estimate.error is not None
    return found.measured.run.id, players, is_tested, *(f"{size:.7g}" for size in sizes)


def _sampling_notes(measured: MeasuredRun) -> Iterator[str]:
    run = measured.run
    for fault in game_of(run).rules.faults_in(run.rules):
        yield f"Run {run.id}: {fault}"
    if measured.why_no_interval:
        yield f"Run {run.id} has no intervals: {measured.why_no_interval}."
        return
    for warning in measured.untrusted.values():
        yield f"Run {run.id}: {warning} So it gets no verdict."
    if measured.by_round:
        yield (
            f"Run {run.id} had a fresh deck each round, so its "
            f"{counted(measured.units, 'round')} count as independent samples. A player needs "
            f"{intervals.FEWEST_TRIALS} of them for an interval."
        )


def _notes_on_pair(first: MeasuredRun, other: MeasuredRun) -> Iterator[str]:
    if not first.why_no_interval and not other.why_no_interval:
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
    partners = match_players(first, other)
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
    for measured, matched, opposite in (
        (other, set(partners), first),
        (first, set(partners.values()), other),
    ):
        if unmatched := [name for seat, name in measured.names.items() if seat not in matched]:
            yield (
                f"Nobody in run {opposite.run.id} matches {', '.join(unmatched)} "
                f"of run {measured.run.id}, by name or by seat."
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
        if has_unknown_modules(before) or has_unknown_modules(player):
            if modules_of(before) or modules_of(player):
                older = first if has_unknown_modules(before) else other
                yield (
                    f"Run {older.id} was stored without the modules that {player.name}'s strategy "
                    "imports, so they cannot be compared."
                )
        elif changed := changed_modules(before, player):
            yield (
                f"The files that {player.name}'s strategy uses differ in {both}: "
                f"{', '.join(changed)}."
            )


def _differing_inputs(runs: Sequence[Run]) -> dict[str, list[str]]:
    """Map each input that differs to its value in each run."""

    def between(some: Sequence[Run]) -> dict[str, list[str]]:
        return differing_inputs([run_inputs(run, with_unused=True) for run in some])

    # Modules can be said to differ only between runs that stored them.
    bare = [replace(run, players=list(map(_without_modules, run.players))) for run in runs]
    with_modules = [run for run in runs if not any(map(has_unknown_modules, run.players))]
    differing = {*between(bare), *between(with_modules)}
    if len({run.deck_id for run in runs}) == 1:
        # The same cards are the same input, whatever their file was called.
        differing.discard("deck")
    found = {name: values for name, values in between(runs).items() if name in differing}
    return found | _edited_data(runs)


def _without_modules(player: Player) -> Player:
    settings = dict(player.settings or {})
    settings.pop("modules_sha256", None)
    return replace(player, settings=settings)


def _edited_data(runs: Sequence[Run]) -> dict[str, list[str]]:
    """A chart or a plan has no hash among its settings, so an edit to one is shown here."""
    edited = {}
    for seat, players in enumerate(zip(*(run.players for run in runs), strict=False), 1):
        names = {setting(player, "strategy") for player in players}
        if len(names) == 1 and all(has_source(p) and not has_own_strategy(p) for p in players):
            hashes = [sources_hash(setting(p, "source"), modules_of(p)) for p in players]
            if len(set(hashes)) > 1:
                edited[f"seat {seat}'s files"] = [each[:SHORT_FINGERPRINT] for each in hashes]
    return edited
