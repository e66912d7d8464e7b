"""The one description of a comparison of runs: its answer, tables and charts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypedDict

from jackblack_db.core.pages import MOST_SERIES, FigureCell, InText, Page, Plot, Section, series_of
from jackblack_db.core.runs import Player, Run, setting
from jackblack_db.core.text import capitalised
from jackblack_db.engine.inputs import run_inputs, shared_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import SOURCE_SETTINGS, changed_modules
from jackblack_db.stats.measures import NO_FIGURE, Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE
from jackblack_db.studies.compare.wording import (
    BRACKETS,
    DIFFERENCE_COLUMNS,
    VERDICT_SENTENCES,
    difference_cells,
    inputs_section,
)

_EVERYONE = "(all)"


class ComparisonRow(TypedDict):
    """One figure of one run, and how it differs from that of `against` in the first run.

    `player` is None for a figure of the whole table.
    """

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


@dataclass(frozen=True, repr=False)
class ComparedRuns:
    """The data of a `Comparison`, which describes these fields."""

    runs: list[Run]
    inputs: dict[str, list[str]]
    measures: list[ComparisonRow]
    notes: list[str]
    between: list[ComparisonRow] = field(default_factory=list)
    tests: int = 0


class _FigurePair(NamedTuple):
    """One figure's rows in two runs. A player who is in only one of the runs has only one."""

    measure: str
    is_of_table: bool
    before: ComparisonRow | None
    after: ComparisonRow | None


def describe_comparison(comparison: ComparedRuns) -> Page:
    runs, notes = comparison.runs, _notes(comparison)
    inputs = shared_inputs(list(map(run_inputs, runs)))
    closing = [*notes, "", *inputs.sentences]
    title = f"{', '.join(map(_run_name, runs))} compared"
    if len(runs) == 1:
        title = f"the players of {_run_name(runs[0])} compared"
    elif len(runs) > MOST_SERIES:
        title = f"{len(runs)} runs compared"
        notes = [*notes, f"The charts show the first {MOST_SERIES} runs."]
    return Page(
        f"{game_of(runs[0]).shown_name}: {title}",
        inputs.facts,
        answer=_answer(comparison),
        sections=list(_sections(comparison)),
        notes=notes,
        charts=_interval_charts(comparison),
        closing=closing,
    )


def _answer(comparison: ComparedRuns) -> str:
    """Say who is ahead on the first figure, by how much, and whether chance could explain it."""
    rows = [row for row in comparison.measures if row["value"] is not None]
    if not rows:
        return "There is nothing to compare: no round that was played gives such a figure."
    measure = game_of(comparison.runs[0]).report.measures[comparison.measures[0]["measure"]]
    if not any(row["measure"] == measure.name for row in rows):
        return f"These cannot be ranked by {measure.label}, since none has one. A report says why."
    rows = [row for row in rows if row["measure"] == measure.name]
    if len(comparison.runs) == 1:
        return _describe_players(measure, rows, comparison.between)
    return _describe_runs(measure, rows, comparison.runs)


def _run_name(run: Run) -> str:
    return f"run {run.id}" if run.label is None else f"run {run.id} ({run.label})"


def _describe_players(
    measure: Measure, rows: Sequence[ComparisonRow], between: Sequence[ComparisonRow]
) -> str:
    best, *rest = _best_first(measure, rows)
    if not rest:
        return _describe_figure(measure, best)
    pairs = [row for row in between if row["measure"] == measure.name]
    names = {best["player"], rest[0]["player"]}
    test = next(row for row in pairs if {row["player"], row["against"]} == names)
    ahead, behind = ((str(row["player"]), row) for row in (best, rest[0]))
    sentence = _describe_lead(measure, measure.label, ahead, behind, test)
    if len(pairs) == 1 or test["verdict"] is None:
        return sentence
    real = [row["verdict"] for row in pairs].count(BEYOND_CHANCE)
    return f"{sentence} Pairs of players who differ beyond chance: {real:,} of {len(pairs):,}."


def _describe_runs(measure: Measure, rows: Sequence[ComparisonRow], runs: Sequence[Run]) -> str:
    """Set the first run against the best of the others, for the player who was changed."""
    tests = [row for row in rows if row["difference"] is not None]
    if not tests:
        return f"Only some of these runs have a {measure.label}, so there is no difference to give."
    player = _changed_player(tests, runs)
    base = next(row for row in rows if (row["run_id"], row["player"]) == (runs[0].id, player))
    own = [row for row in tests if row["against"] == player]
    test = _best_first(measure, own)[0]
    names = {run.id: _run_name(run) for run in runs}
    ahead, behind = ((names[row["run_id"]], row) for row in _best_first(measure, [base, test]))
    whose = f"{player}'s {measure.label}" if player else measure.label
    if test["player"] != player:
        whose = f"the {measure.label} of {player} / {test['player']}"
    among = f"Of {len(runs)} runs, " if len(runs) > 2 else ""
    sentence = among + _describe_lead(measure, whose, ahead, behind, test)
    return capitalised(sentence)


def _changed_player(tests: Sequence[ComparisonRow], runs: Sequence[Run]) -> str | None:
    """Return the first player whose strategy changed, or else whose anything did."""
    by_id = {run.id: run for run in runs}
    otherwise_changed = []
    for test in tests:
        if test["player"] is None:
            continue
        first, other = runs[0], by_id[test["run_id"]]
        before = next(player for player in first.players if player.name == test["against"])
        after = next(player for player in other.players if player.name == test["player"])
        is_edited = bool(changed_modules(before, after))
        if is_edited or _strategy_of(first, before) != _strategy_of(other, after):
            return before.name
        if _other_settings(before) != _other_settings(after):
            otherwise_changed.append(before.name)
    return next(iter(otherwise_changed), tests[0]["against"])


def _strategy_of(run: Run, player: Player) -> object:
    """Return a key that is equal however a strategy was given, and whatever its file is called."""
    strategy = setting(player, "source") or game_of(run).strategy_of(player, run.rules)
    return player.max_hit, strategy


def _other_settings(player: Player) -> dict[str, object]:
    settings = player.settings or {}
    return {name: settings[name] for name in settings.keys() - {"strategy", *SOURCE_SETTINGS}}


def _best_first(measure: Measure, rows: Sequence[ComparisonRow]) -> list[ComparisonRow]:
    """Sort the rows. Where neither end of the measure is better, the highest comes first."""
    return sorted(rows, key=lambda row: measure.merit(row["value"]), reverse=True)


def _describe_figure(measure: Measure, row: ComparisonRow) -> str:
    whose = f"{row['player']}'s" if row["player"] else "The"
    figure = measure.with_interval(row["value"], row["low"], row["high"])
    return f"{whose} {measure.label} is {figure}."


def _describe_lead(
    measure: Measure,
    what: str,
    ahead: tuple[str, ComparisonRow],
    behind: tuple[str, ComparisonRow],
    test: ComparisonRow,
) -> str:
    """`ahead` and `behind` are each a name with its row, and `test` compares the two."""
    (leader, leader_row), (rival, rival_row) = ahead, behind
    first, second = (measure.with_interval(row["value"]) for row in (leader_row, rival_row))
    if not test["difference"]:
        return f"{leader} is level with {rival} on {what}, at {first}."
    gap = measure.with_interval(abs(test["difference"])).replace("%", " points").lstrip("+")
    return (
        f"{leader} is {'ahead' if measure.direction else 'higher'} on {what}, by {gap}: "
        f"{first} against {second} for {rival}. {VERDICT_SENTENCES[test['verdict']]}"
    )


def _notes(comparison: ComparedRuns) -> list[str]:
    """Return the comparison's notes, and one on how to read its intervals if it has any."""
    if not any(row["low"] is not None for row in comparison.measures):
        return comparison.notes
    method = BRACKETS
    if comparison.tests > 1:
        method += (
            f" Verdicts are corrected for {comparison.tests:,} tests, so an interval can exclude 0 "
            "and still be put down to chance. --measure names the figures to test."
        )
    return [*comparison.notes, method]


def _sections(comparison: ComparedRuns) -> Iterator[Section]:
    first, *others = comparison.runs
    if not others:
        yield from _one_run_sections(comparison)
        return
    yield inputs_section(list(map(_run_name, comparison.runs)), comparison.inputs)
    for other in others:
        yield _two_run_section(comparison, first, other)


def _one_run_sections(comparison: ComparedRuns) -> Iterator[Section]:
    [run] = comparison.runs
    measures = game_of(run).report.measures

    def with_measures(rows: Sequence[ComparisonRow]) -> list[tuple[Measure, ComparisonRow]]:
        return [(measures[row["measure"]], row) for row in rows]

    if comparison.between:
        yield Section(
            "Players against each other",
            ["player", "against", "figure", *DIFFERENCE_COLUMNS],
            [
                [row["player"], row["against"], _label(measure), *difference_cells(measure, row)]
                for measure, row in with_measures(comparison.between)
            ],
        )
    yield Section(
        f"Figures of {_run_name(run)}",
        ["player", "figure", "value"],
        [
            [row["player"] or _EVERYONE, _label(measure), _value(measure, row)]
            for measure, row in with_measures(comparison.measures)
        ],
    )


def _two_run_section(comparison: ComparedRuns, first: Run, other: Run) -> Section:
    measures = game_of(first).report.measures
    lines = []
    for name, _, before, after in _figure_pairs(comparison.measures, first, other):
        measure = measures[name]
        names = dict.fromkeys(side["player"] or _EVERYONE for side in (before, after) if side)
        values = _value(measure, before), _value(measure, after)
        difference, verdict = difference_cells(measure, after)
        lines.append([" / ".join(names), _label(measure), *values, difference, verdict])
    columns = ["player", "figure", _run_name(first), _run_name(other), *DIFFERENCE_COLUMNS]
    title = f"Run {other.id} against run {first.id}"
    # Three intervals do not fit on a line of text.
    player, figure, *figures = range(len(columns))
    parts = {
        title: [player, figure, *figures[2:]],
        "The figures behind it": [player, figure, *figures[:2]],
    }
    return Section(title, columns, lines, InText(parts=parts))


def _figure_pairs(rows: Sequence[ComparisonRow], first: Run, other: Run) -> list[_FigurePair]:
    """Pair up the rows of two runs. The figures of the whole table come last."""
    unmatched = {(row["player"], row["measure"]): row for row in rows if row["run_id"] == first.id}
    pairs = []
    for after in (row for row in rows if row["run_id"] == other.id):
        before = unmatched.pop((after["against"], after["measure"]), None)
        pairs.append(_FigurePair(after["measure"], after["player"] is None, before, after))
    for (player, measure), before in unmatched.items():
        pairs.append(_FigurePair(measure, player is None, before, None))
    return sorted(pairs, key=lambda pair: pair.is_of_table)


def _label(measure: Measure) -> str:
    return measure.label.removeprefix("average ")


def _value(measure: Measure, row: ComparisonRow | None) -> FigureCell:
    return measure.cell(row["value"], row["low"], row["high"]) if row else FigureCell(NO_FIGURE)


def _interval_charts(comparison: ComparedRuns) -> Iterator[Plot]:
    """Yield a chart for each of the players' measures, with a series for each run."""
    of_players = [row for row in comparison.measures if row["player"] is not None]
    for name in dict.fromkeys(row["measure"] for row in of_players):
        measure = game_of(comparison.runs[0]).report.measures[name]
        rows = [row for row in of_players if row["measure"] == name]
        leaders = _clear_leaders(comparison, rows, measure)
        series = []
        for run in comparison.runs[:MOST_SERIES]:
            of_run = [row for row in rows if row["run_id"] == run.id]
            best = [row["player"] for row in leaders if row["run_id"] == run.id]
            points = series_of(_run_name(run), of_run, "player", "value", "low", "high")
            series.append(replace(points, best=best))
        title = measure.label.capitalize()
        if any(row["low"] is not None for row in rows):
            title += ", with 95% intervals"
        yield Plot("intervals", title, measure.label, "player", series, measure.is_percentage)


def _clear_leaders(
    comparison: ComparedRuns, rows: Sequence[ComparisonRow], measure: Measure
) -> list[ComparisonRow]:
    """Find each player's best run, or a lone run's best player, where no lead could be chance.

    Later runs are tested only against the first, so of three or more only the first can lead.
    """
    first_id = comparison.runs[0].id
    contests, wins = Counter[object](), Counter[object]()
    for test in comparison.between or rows:
        if test["measure"] == measure.name and test["against"] is not None:
            one, other = (test["run_id"], test["player"]), (first_id, test["against"])
            contests.update([one, other])
            gain = measure.direction * (test["difference"] or 0)
            if test["verdict"] == BEYOND_CHANCE and gain:
                wins[one if gain > 0 else other] += 1
    contests_needed = max(len(comparison.runs) - 1, 1)

    def is_leader(row: ComparisonRow) -> bool:
        entrant = row["run_id"], row["player"]
        return contests[entrant] >= contests_needed and wins[entrant] == contests[entrant]

    return list(filter(is_leader, rows))
