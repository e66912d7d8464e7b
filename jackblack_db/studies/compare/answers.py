"""The sentence that opens a comparison or a leaderboard."""

from collections.abc import Sequence
from itertools import groupby

from jackblack_db.core.runs import Player, Run, setting
from jackblack_db.core.text import capitalised, counted
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import SOURCE_SETTINGS, changed_modules
from jackblack_db.output.tables import Row
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE, COULD_BE_CHANCE, NO_DIFFERENCE
from jackblack_db.studies.compare.leaderboard import Leaderboard, pooled_column
from jackblack_db.studies.compare.runs import (
    Comparison,
    ComparisonRow,
)

VERDICT_SENTENCES = {
    BEYOND_CHANCE: "That is beyond chance.",
    COULD_BE_CHANCE: "That could be chance.",
    NO_DIFFERENCE: "There is no difference.",
    None: "There is no telling whether that is chance: the notes say why.",
}


def comparison_answer(comparison: Comparison) -> str:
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


def leaderboard_answer(board: Leaderboard) -> str:
    scored = [row for row in board if row["value"] is not None]
    by_size = groupby(scored, lambda row: row["player_count"])
    sentences = [_describe_leaders(size, list(rows), board) for size, rows in by_size]
    if not sentences:
        return f"These runs give no {board.measure.label}, so there is nothing to rank."
    return f"{' '.join(sentences)} Pooled counts are not tested against chance."


def run_name(run: Run) -> str:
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
    names = {run.id: run_name(run) for run in runs}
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


def _describe_leaders(size: int, rows: Sequence[Row], board: Leaderboard) -> str:
    column, measure = pooled_column(rows[0]), board.measure
    noun = "" if column == "player" else column.removesuffix("_id").replace("_", " ") + " "
    whose = f", for {board.of}" if board.of else ""
    opening = f"At tables of {counted(size, 'player')}{whose}, {noun}{rows[0][column]}"
    figure = measure.shown(rows[0]["value"])
    if len(rows) == 1:
        return f"{opening} has the {measure.label} {figure}."
    rival, best = f"{noun}{rows[1][column]}", f"the {measure.best_end} {measure.label}"
    if rows[0]["value"] == rows[1]["value"]:
        return f"{opening} and {rival} share {best}, {figure}."
    return f"{opening} has {best}: {figure} against {measure.shown(rows[1]['value'])} for {rival}."
