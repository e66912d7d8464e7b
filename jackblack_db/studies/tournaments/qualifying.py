"""Trying each entrant alone before the tables are drawn, and putting out any that fails."""

import io
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from jackblack_db.core.limits import MAX_SECONDS_PER_STEP
from jackblack_db.core.runs import GameDefinition, Player, Record, modules_of, setting
from jackblack_db.core.text import normalised, printable
from jackblack_db.engine.registry import game_of
from jackblack_db.execution.entrant_process import FAILED_TO_LOAD
from jackblack_db.execution.entrants import Breakdown, BreakdownError, EntrantCode, Terms
from jackblack_db.studies.sweeps.repeatability import play_twice
from jackblack_db.studies.sweeps.setup_loaders import LoadingCounter, SetupLoader
from jackblack_db.studies.sweeps.workers import Workers
from jackblack_db.studies.tournaments.entrants import Entry
from jackblack_db.studies.tournaments.tournament import Contest, Entrant, Fault, LineUp

log = logging.getLogger(__name__)

_TRIALS_ALONE = 10
# A game that is stuck is stopped sooner than this, so no entrant is blamed for it.
_SECONDS_BEFORE_CALLED_SLOW = MAX_SECONDS_PER_STEP + 10
# An error's message or a line of code can be of any length.
_LONGEST_TEXT = 500


Result = TypeVar("Result")


def qualified(entries: Sequence[Entry], contest: Contest, workers: Workers) -> list[Entrant]:
    """Return the entrants, with all that can be learnt of each at a table of its own copies."""
    futures = [workers.executor.submit(_tried_aloud, entry, contest, workers) for entry in entries]
    running = set(futures)
    while running:
        running -= workers.next_done(running)
    return [future.result() for future in futures]


def put_out(
    entrant: Entrant, breakdown: Breakdown, table: LineUp, seed: int, game: GameDefinition | None
) -> Entrant:
    place = _own_line(entrant.player, breakdown, game)
    fault = Fault(breakdown.status, _shortened(breakdown.reason), breakdown.trial_no, *place)
    if breakdown.trial_no:
        fault = fault._replace(table=table, seed=seed)
    return replace(entrant, fault=fault)


def _tried_aloud(entry: Entry, contest: Contest, workers: Workers) -> Entrant:
    """One that is slow, but within the limit, would otherwise keep everybody waiting unnamed."""
    warning = (
        f"Warning: {entry.entrant.name} is so slow that the tournament may take hours. "
        "Leave it out, or lower --time-limit."
    )
    timer = threading.Timer(_SECONDS_BEFORE_CALLED_SLOW, log.warning, ("%s", warning))
    timer.daemon = True
    timer.start()
    try:
        return _tried(entry, contest, workers)
    finally:
        timer.cancel()


def _tried(entry: Entry, contest: Contest, workers: Workers) -> Entrant:
    entrant, line_up = entry.entrant, (entry.entrant.name,) * contest.seats
    if entrant.fault:
        return entrant
    setup = replace(contest, entrants=[entrant]).setup_of(line_up)
    is_the_games = setting(entrant.player, "strategy") in contest.game.strategies
    if not (workers.terms and (entrant.player.code or is_the_games)):
        return replace(entrant, behind_best=contest.game.counting.behind_best(setup))
    from jackblack_db.studies.sweeps.guarded_tables import guarded_loader

    try:
        # Each copy must answer for itself, to show whether the copies agree.
        load_setup = guarded_loader(setup, workers.terms._replace(answers_last=False))
    except Exception as error:
        reason = f"It cannot be sent to another process: {error}"
        return replace(entrant, fault=Fault(FAILED_TO_LOAD, _shortened(reason)))
    try:
        entrant = _with_the_files_it_uses(entry, workers)
        _guarded(workers, LoadingCounter(load_setup), [range(min(contest.trials, _TRIALS_ALONE))])
    except BreakdownError as error:
        return put_out(entrant, error.breakdown, line_up, contest.seed, contest.game.definition)
    # These two ask what no table might ask, so a failure in them puts nobody out.
    with suppress(BreakdownError):
        if _guarded(workers, play_twice, load_setup):
            return replace(entrant, is_repeatable=False)
        return replace(entrant, behind_best=_guarded(workers, _behind_best, load_setup))
    return entrant


def _with_the_files_it_uses(entry: Entry, workers: Workers) -> Entrant:
    """Only loading a file shows all the modules and data that it takes from beside it."""
    player = entry.entrant.player
    if entry.belongings is None:
        return entry.entrant
    assert player.code
    report = _guarded(workers, _report_on_loading, player.code.decide, workers.terms)
    for warning in _texts_in(report, "warnings"):
        log.warning("%s", _shortened(warning))
    return Entrant(entry.belongings.with_files(_texts_in(report, "files")).given_to(player))


def _texts_in(report: Record, key: str) -> list[str]:
    """The entrant's own process wrote the report, so it may hold anything."""
    return list(map(str, report[key])) if isinstance(report.get(key), list) else []


def _guarded(workers: Workers, task: Callable[..., Result], *arguments: object) -> Result:
    assert workers.strategy_executor
    bound = partial(task, *arguments)
    return workers.strategy_executor.submit(_run_guarded, bound).result()


def _run_guarded(task: Callable[[], Result]) -> Result:
    from jackblack_db.execution.guard import guarding

    with guarding():
        return task()


def _report_on_loading(code: EntrantCode, terms: Terms) -> Record:
    from jackblack_db.execution.guard import GuardedSeat

    return GuardedSeat(1, code, terms).sit_down()


def _behind_best(load_setup: SetupLoader) -> float | None:
    setup = load_setup()
    return game_of(setup).counting.behind_best(setup)


def _own_line(
    player: Player, breakdown: Breakdown, game: GameDefinition | None
) -> tuple[str | None, int | None, str | None]:
    """Return the innermost call that is in the entrant's own files: its file, number and text."""
    file, source = setting(player, "strategy"), setting(player, "source")
    modules = modules_of(player)
    if source is None and game:
        file, source, modules = game.file, game.source, game.modules
    path = Path(file or "")
    texts = {str(path.parent / name): text for name, text in modules.items()} | {str(path): source}
    for file, line_no in breakdown.frames:
        if (shown := printable(normalised(file))) in texts:
            lines = list(io.StringIO(texts[shown]))[line_no - 1 : line_no]
            return shown, line_no, _shortened("".join(lines))
    return None, None, None


def _shortened(text: str) -> str:
    line = " ".join(text.strip().splitlines())
    return printable(line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}...")
