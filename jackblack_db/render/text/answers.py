"""The sentence that opens a comparison or a leaderboard."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from jackblack_db.analysis.comparison import CHANCE, REAL, SAME, Compared, Comparison
from jackblack_db.analysis.leaderboard import Leaderboard
from jackblack_db.core.measures import WIN_RATE, Measure
from jackblack_db.core.runs import Player, Record, Run, setting
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of

_VERDICTS = {
    REAL: "That is beyond chance.",
    CHANCE: "That could be chance.",
    SAME: "There is no difference.",
    None: "There is no telling whether that is chance: the notes say why.",
}


def comparison_answer(comparison: Comparison) -> str:
    """Who is ahead on the first figure, by how much, and whether chance could explain it."""
    rows = [row for row in comparison.measures if row["value"] is not None]
    if not rows:
        return "There is nothing to compare: no round that was played gives such a figure."
    measure = game_of(comparison.runs[0]).report.measures[rows[0]["measure"]]
    rows = [row for row in rows if row["measure"] == measure.name]
    if len(comparison.runs) == 1:
        return _about_players(measure, rows, comparison.between)
    return _about_runs(measure, rows, comparison.runs)


def leaderboard_answer(board: Leaderboard) -> str:
    scored = [row for row in board if row["win_rate"] is not None]
    by_size = groupby(scored, lambda row: row["player_count"])
    sentences = [_about_table(size, list(rows), board.of) for size, rows in by_size]
    if not sentences:
        return "Nobody won or lost in these runs, so there is nothing to rank."
    return f"{' '.join(sentences)} Pooled counts are not tested against chance."


def run_name(run: Run) -> str:
    return f"run {run.id}" if run.label is None else f"run {run.id} ({run.label})"


def _about_players(measure: Measure, rows: Sequence[Compared], between: Sequence[Compared]) -> str:
    best, *rest = _ranked(measure, rows)
    if not rest:
        return _alone(measure, best)
    pairs = [row for row in between if row["measure"] == measure.name]
    names = {best["player"], rest[0]["player"]}
    test = next(row for row in pairs if {row["player"], row["against"]} == names)
    ahead, behind = ((str(row["player"]), row) for row in (best, rest[0]))
    sentence = _lead(measure, measure.label, ahead, behind, test)
    if len(pairs) == 1 or test["verdict"] is None:
        return sentence
    real = sum(row["verdict"] == REAL for row in pairs)
    return f"{sentence} Pairs of players who differ beyond chance: {real:,} of {len(pairs):,}."


def _about_runs(measure: Measure, rows: Sequence[Compared], runs: Sequence[Run]) -> str:
    tests = [row for row in rows if row["difference"] is not None]
    if not tests:
        return f"Only some of these runs have a {measure.label}, so there is no difference to give."
    player = _in_question(tests, {run.id: run for run in runs}, runs[0])
    base = next(row for row in rows if (row["run_id"], row["player"]) == (runs[0].id, player))
    own = [row for row in tests if row["against"] == player]
    test = _ranked(measure, own)[0]
    names = {run.id: run_name(run) for run in runs}
    ahead, behind = ((names[row["run_id"]], row) for row in _ranked(measure, [base, test]))
    whose = f"{player}'s {measure.label}" if player else measure.label
    if test["player"] != player:
        whose = f"the {measure.label} of {player} / {test['player']}"
    among = f"Of {len(runs)} runs, " if len(runs) > 2 else ""
    sentence = among + _lead(measure, whose, ahead, behind, test)
    return sentence[0].upper() + sentence[1:]


def _in_question(tests: Sequence[Compared], runs: Mapping[int, Run], first: Run) -> str | None:
    """The first player whose way of playing was changed, or else the first player."""

    def play(run: Run, name: str | None) -> object:
        return [_way_of_playing(run, player) for player in run.players if player.name == name]

    changed = (
        r for r in tests if play(runs[r["run_id"]], r["player"]) != play(first, r["against"])
    )
    return next(changed, tests[0])["against"]


def _way_of_playing(run: Run, player: Player) -> object:
    """The same however the strategy was given, and whatever its file is called."""
    strategy = setting(player, "source") or game_of(run).strategy_of(player, run.rules)
    return player.max_hit, {**(player.settings or {}), "strategy": strategy}


def _ranked(measure: Measure, rows: Sequence[Compared]) -> list[Compared]:
    return sorted(rows, key=lambda row: -(measure.direction or 1) * (row["value"] or 0))


def _alone(measure: Measure, row: Compared) -> str:
    whose = f"{row['player']}'s" if row["player"] else "The"
    figure = measure.with_interval(row["value"], row["low"], row["high"])
    return f"{whose} {measure.label} is {figure}."


def _lead(
    measure: Measure,
    what: str,
    ahead: tuple[str, Compared],
    behind: tuple[str, Compared],
    test: Compared,
) -> str:
    first, second = (measure.with_interval(row["value"]) for _, row in (ahead, behind))
    if not test["difference"]:
        return f"{ahead[0]} is level with {behind[0]} on {what}, at {first}."
    gap = measure.with_interval(abs(test["difference"])).replace("%", " points")
    return (
        f"{ahead[0]} is {'ahead' if measure.direction else 'higher'} on {what}, by {gap}: "
        f"{first} against {second} for {behind[0]}. {_VERDICTS[test['verdict']]}"
    )


def _about_table(size: int, rows: Sequence[Record], of: str | None) -> str:
    _, by, *_ = rows[0]
    noun = "" if by == "player" else by.removesuffix("_id").replace("_", " ") + " "
    best, *rest = (f"{noun}{row[by]}" for row in rows[:2])
    rate, *next_rate = (WIN_RATE.shown(row["win_rate"]) for row in rows[:2])
    where = f"At tables of {counted(size, 'player')}{f', for {of}' if of else ''},"
    if not rest:
        return f"{where} {best} has a win rate of {rate}."
    if rows[0]["win_rate"] == rows[1]["win_rate"]:
        return f"{where} {best} and {rest[0]} share the highest win rate, {rate}."
    return f"{where} {best} has the highest win rate: {rate} against {next_rate[0]} for {rest[0]}."
