"""Trying each entrant alone before the tables are drawn, and putting out any that fails."""

import io
import logging
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path

from jackblack_db.contests.contest import Contest, Entrant, Fault, LineUp
from jackblack_db.contests.entrants import Entry
from jackblack_db.core.errors import TrackerError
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

log = logging.getLogger(__name__)

_TRIALS_ALONE = 10
_SECONDS_BEFORE_CALLED_SLOW = 20
# An error's message or a line of code can be of any length.
_LONGEST_TEXT = 500


def qualified(entries: Sequence[Entry], contest: Contest, workers: Workers) -> list[Entrant]:
    """Return the entrants, with all that can be learnt of each at a table of its own copies."""
    futures = [workers.executor.submit(_tried_aloud, entry, contest) for entry in entries]
    running = set(futures)
    while running:
        running -= workers.next_done(running)
    return [future.result() for future in futures]


def culprit_among(seated: Sequence[Entrant], breakdown: Breakdown) -> Entrant:
    """It is the one whose turn it was, unless only another's code was running, as in a thread."""
    at_turn = [seated[breakdown.seat - 1]] if breakdown.seat else []
    with_a_line = [e for e in (*at_turn, *seated) if any(_own_line(e.player, breakdown))]
    if not (suspects := with_a_line or at_turn):
        raise TrackerError(f"A worker failed while no strategy was running. {breakdown.reason}")
    return suspects[0]


def put_out(entrant: Entrant, breakdown: Breakdown, table: LineUp | None, seed: int) -> Entrant:
    _, status, reason, trial_no, _ = breakdown
    fault = Fault(status, _shortened(reason), trial_no, *_own_line(entrant.player, breakdown))
    return replace(entrant, fault=fault._replace(table=table, seed=seed) if trial_no else fault)


def _tried_aloud(entry: Entry, contest: Contest) -> Entrant:
    """One that is slow, but within the limit, would otherwise keep everybody waiting unnamed."""
    warning = (
        f"Warning: {entry.entrant.name} is so slow that the tournament may take hours. "
        "Leave it out, or lower --time-limit."
    )
    timer = threading.Timer(_SECONDS_BEFORE_CALLED_SLOW, log.warning, ("%s", warning))
    timer.start()
    try:
        return _tried(entry, contest)
    finally:
        timer.cancel()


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
        culprit = culprit_among([entrant] * contest.seats, error.breakdown)
        return put_out(culprit, error.breakdown, line_up, contest.seed)
    # These two ask what no table might ask, so a failure in them puts nobody out.
    with suppress(BreakdownError):
        if run_guarded(partial(play_twice, load_watched), contest.time_limit):
            return replace(entrant, is_repeatable=False)
        # It is timed as a whole, as loading is, since its questions belong to no trial.
        question = partial(while_loading, 1, partial(_behind_best, load_plain))
        return replace(entrant, behind_best=run_guarded(question, contest.time_limit))
    return entrant


def _loaded(entrant: Entrant, path: Path, time_limit: float) -> Entrant:
    sources, warnings = run_guarded(partial(_sources_and_warnings, path), time_limit)
    for warning in warnings:
        log.warning("%s", warning)
    return Entrant(with_unloaded_strategy(Player(entrant.name), sources))


def _sources_and_warnings(path: Path) -> tuple[UserSources, list[str]]:
    """This runs in the guarded process, where nobody would see a warning."""
    logger, kept = logging.getLogger("jackblack_db"), BufferingHandler(capacity=sys.maxsize)
    logger.addHandler(kept)
    sources = while_loading(1, partial(strategy_sources, path))
    logger.removeHandler(kept)
    return sources, [record.getMessage() for record in kept.buffer]


def _behind_best(load_setup: SetupLoader) -> float | None:
    setup = load_setup()
    return game_of(setup).counting.behind_best(setup)


def _own_line(player: Player, breakdown: Breakdown) -> tuple[str | None, int | None, str | None]:
    """Return the innermost call that is in the entrant's own files: its file, number and text."""
    path = Path(setting(player, "strategy") or "")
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
