"""Trying each entrant alone before the tables are drawn, and putting out any that fails."""

import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from jackblack_db.contests.contest import Contest, Entrant, Fault, LineUp
from jackblack_db.contests.entrants import Entry
from jackblack_db.core.runs import Player, modules_of, setting
from jackblack_db.core.text import normalised, printable
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import strategy_sources, with_unloaded_strategy
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.experiments.guard import BreakdownError, run_guarded
from jackblack_db.experiments.guarded_process import (
    FAILED_TO_LOAD,
    Breakdown,
    watched,
    while_loading,
)
from jackblack_db.experiments.repeatability import play_twice
from jackblack_db.experiments.setup_loaders import LoadingCounter, SetupLoader, portable_loader
from jackblack_db.experiments.workers import Workers

_TRIALS_ALONE = 10
# An error's message or a line of code can be of any length.
_LONGEST_TEXT = 500


def qualified(entries: Sequence[Entry], contest: Contest, workers: Workers) -> list[Entrant]:
    """Return the entrants, with all that can be learnt of each at a table of its own copies."""
    futures = [workers.executor.submit(_tried, entry, contest) for entry in entries]
    running = set(futures)
    while running:
        running -= workers.next_done(running)
    return [future.result() for future in futures]


def put_out(entrant: Entrant, breakdown: Breakdown, table: LineUp | None, seed: int) -> Entrant:
    _, status, reason, trial_no, _ = breakdown
    fault = Fault(status, _shortened(reason), trial_no, *_own_line(entrant.player, breakdown))
    return replace(entrant, fault=fault._replace(table=table, seed=seed) if trial_no else fault)


def _tried(entry: Entry, contest: Contest) -> Entrant:
    entrant, line_up = entry.entrant, (entry.entrant.name,) * contest.seats
    if entrant.fault:
        return entrant
    try:
        if entry.sources:
            entrant = _loaded(entrant, entry.sources.path, contest.time_limit)
        setup = replace(contest, entrants=[entrant]).setup_of(line_up)
        if entrant.player.code is None:
            return replace(entrant, behind_best=contest.game.counting.behind_best(setup))
        try:
            load_watched, load_plain = portable_loader(watched(setup)), portable_loader(setup)
        except Exception as error:
            reason = f"It cannot be sent to another process: {error}"
            return replace(entrant, fault=Fault(FAILED_TO_LOAD, _shortened(reason)))
        first_trials = [range(min(contest.trials, _TRIALS_ALONE))]
        run_guarded(partial(LoadingCounter(load_watched), first_trials), contest.time_limit)
    except BreakdownError as error:
        return put_out(entrant, error.breakdown, line_up, contest.seed)
    # These two ask what no table might ask, so a failure in them puts nobody out.
    with suppress(BreakdownError):
        if run_guarded(partial(play_twice, load_watched), contest.time_limit):
            return replace(entrant, is_repeatable=False)
        # It is timed as a whole, as loading is, since its questions belong to no trial.
        question = partial(while_loading, 1, partial(_behind_best, load_plain))
        return replace(entrant, behind_best=run_guarded(question, contest.time_limit))
    return entrant


def _loaded(entrant: Entrant, path: Path, time_limit: float) -> Entrant:
    load = partial(while_loading, 1, partial(strategy_sources, path))
    sources: UserSources = run_guarded(load, time_limit)
    return Entrant(with_unloaded_strategy(Player(entrant.name), sources))


def _behind_best(load_setup: SetupLoader) -> float | None:
    setup = load_setup()
    return game_of(setup).counting.behind_best(setup)


def _own_line(player: Player, breakdown: Breakdown) -> tuple[str | None, int | None, str | None]:
    """Return the innermost call that is in the entrant's own files: its file, number and text."""
    path = Path(setting(player, "strategy"))
    texts = {str(path.parent / file): text for file, text in modules_of(player).items()}
    texts[str(path)] = setting(player, "source")
    for file, line_no in breakdown.frames:
        if (shown := printable(normalised(file))) in texts:
            lines = list(io.StringIO(texts[shown]))[line_no - 1 : line_no]
            return shown, line_no, _shortened("".join(lines))
    return None, None, None


def _shortened(text: str) -> str:
    line = " ".join(text.strip().splitlines())
    return printable(line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}...")
