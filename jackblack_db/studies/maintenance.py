"""Checking, mending and backing up the database."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from dataclasses import replace as changed
from functools import partial
from itertools import chain

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.paths import FilePath, as_path, claim_database, keeping_outputs_off_inputs
from jackblack_db.core.runs import has_own_strategy
from jackblack_db.core.text import counted, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import (
    Stored,
    has_same_source,
    is_unknown,
    own_game,
    playable_game_of,
)
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT, Confinement, checked_confinement
from jackblack_db.output.files import check_output, is_stream, refuse_existing, replacing
from jackblack_db.store.file.connection import explained_errors
from jackblack_db.store.file.database import Database, copy_database
from jackblack_db.store.file.upkeep import is_in_use
from jackblack_db.store.queries.filtering import matching_ids
from jackblack_db.store.queries.history import games_of
from jackblack_db.store.queries.lookup import RunRef, find_run, find_run_id
from jackblack_db.store.rows.naming import all_ids, find_id
from jackblack_db.store.schema.families import RUNS, SWEEPS, TOURNAMENTS, Family
from jackblack_db.studies.repairs import Repairs, repair_file
from jackblack_db.studies.runs.replay import (
    Decks,
    MismatchError,
    unplayable_as_mismatch,
    verified_decks,
    verify_file,
    verify_run,
)
from jackblack_db.studies.sweeps.replay import SweepReplay
from jackblack_db.studies.sweeps.storage import find_sweep
from jackblack_db.studies.tournaments.replay import TournamentReplay
from jackblack_db.studies.tournaments.storage import find_tournament

log = logging.getLogger(__name__)

_NOT_ASKED = "It was replayed from its stored decisions; no strategy was asked again."


@dataclass(frozen=True)
class Finding:
    """One thing checked. `problem` is its first difference, and None if it is sound.

    One that `is_partial` could not be replayed in full, and its `note` says why.
    """

    subject: str
    problem: str | None = None
    rows: int | None = None
    note: str | None = None
    is_partial: bool = False


Check = Callable[[Progress], Finding]


def verify(
    database: Database,
    run: RunRef | None = None,
    *,
    sweep: int | str | None = None,
    tournament: int | str | None = None,
    strategies: Sequence[FilePath] = (),
    games: Sequence[Game | FilePath] = (),
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    progress: Progress = ignore_progress,
) -> list[Finding]:
    """Replay a run, a sweep, a tournament, or else everything in the file, and compare every row.

    Stored code is never run, so give any `games` of your own again, as themselves or their files.
    Only a run keeps decisions, so to replay your own `strategies` elsewhere, name their files.
    `memory_limit` and `allow` are for a tournament's entrants, as when it was played.
    """
    if strategies and (sweep is None) == (tournament is None):
        raise InputError(
            "--strategy is for one sweep or tournament. Say which with --sweep or --tournament."
        )
    own, confinement = list(map(own_game, games)), checked_confinement(allow, memory_limit)
    with database.reading() as connection:
        everything = run is None and sweep is None and tournament is None
        if everything:
            runs, sweeps = matching_ids(connection, EVERY_RUN), all_ids(connection, SWEEPS)
            tournaments = all_ids(connection, TOURNAMENTS)
        else:
            runs = [] if run is None else [find_run_id(connection, run)]
            sweeps = [] if sweep is None else [find_id(connection, SWEEPS, sweep)]
            tournaments = (
                [] if tournament is None else [find_id(connection, TOURNAMENTS, tournament)]
            )
        _warn_of_unused_games(
            connection, own, {RUNS: runs, SWEEPS: sweeps, TOURNAMENTS: tournaments}
        )
        decks = verified_decks(connection)
        checks: Iterable[tuple[str, Check]] = chain(
            ((f"Run {n}", partial(_check_run, connection, n, own, decks)) for n in runs),
            ((f"Sweep {n}", partial(_check_sweep, connection, n, strategies, own)) for n in sweeps),
            (
                (
                    f"Tournament {n}",
                    partial(_check_tournament, connection, n, strategies, own, confinement),
                )
                for n in tournaments
            ),
            [("The file", partial(_check_file, connection))] if everything else [],
        )
        count = len(runs) + len(sweeps) + len(tournaments) + everything
        return list(_findings(checks, count, progress))


def _findings(
    checks: Iterable[tuple[str, Check]], count: int, progress: Progress
) -> Iterator[Finding]:
    def report_share(done: int, share: float) -> None:
        progress((done + share) / count)

    for done, (subject, check) in enumerate(checks):
        try:
            yield changed(check(partial(report_share, done)), subject=subject)
        except MismatchError as mismatch:
            yield Finding(subject, str(mismatch))


def _check_run(
    connection: Connection, run_id: int, games: Sequence[Game], decks: Decks, progress: Progress
) -> Finding:
    with unplayable_as_mismatch():
        run = find_run(connection, run_id)
    with _noting_a_changed_game(run, games):
        rows = verify_run(connection, run_id, progress, games, decks)
    if playable_game_of(run, games) is None:
        return _not_replayed(run)
    return Finding(
        "", rows=rows, note=_NOT_ASKED if any(map(has_own_strategy, run.players)) else None
    )


def _check_sweep(
    connection: Connection,
    sweep_id: int,
    strategies: Sequence[FilePath],
    games: Sequence[Game],
    progress: Progress,
) -> Finding:
    with unplayable_as_mismatch():
        sweep = find_sweep(connection, sweep_id)
    if is_unknown(sweep):
        return _not_replayed(sweep)
    with _noting_a_changed_game(sweep, games):
        replay = SweepReplay(connection, sweep_id, strategies, games)
        rows = replay.compare(progress)
    if playable_game_of(sweep, games) is None:
        return _not_replayed(sweep)
    if not replay.skipped:
        so_far = counted(replay.unfinished_trials, "trial")
        note = f"It is unfinished. The replay included {so_far} of unfinished points."
        return Finding("", rows=rows, note=note if replay.unfinished_trials else None)
    note = (
        f"Stored code is never run, so {len(replay.skipped):,} of its "
        f"{counted(len(replay.begun), 'point')} went unplayed, for lack of "
        f"{', '.join(replay.lacking)}. Name each file with --sweep {sweep_id} --strategy FILE."
    )
    return Finding("", rows=rows, note=note, is_partial=True)


def _check_tournament(
    connection: Connection,
    tournament_id: int,
    strategies: Sequence[FilePath],
    games: Sequence[Game],
    confinement: Confinement,
    progress: Progress,
) -> Finding:
    with unplayable_as_mismatch():
        stored = find_tournament(connection, tournament_id)
    if is_unknown(stored):
        return _not_replayed(stored)
    with _noting_a_changed_game(stored, games):
        replay = TournamentReplay(connection, tournament_id, strategies, games, confinement)
        rows = replay.compare(progress)
    if playable_game_of(stored, games) is None:
        return _not_replayed(stored)
    if not replay.skipped:
        return Finding("", rows=rows)
    more = f" and {len(replay.lacking) - 1:,} more" if len(replay.lacking) > 1 else ""
    note = (
        f"Stored code is never run, so {len(replay.skipped):,} of its "
        f"{counted(len(stored.played), 'table')} went unplayed, for lack of {replay.lacking[0]}"
        f"{more}. Name their unchanged files with --tournament {tournament_id} --strategy FOLDER."
    )
    return Finding("", rows=rows, note=note, is_partial=True)


def _not_replayed(stored: Stored) -> Finding:
    if stored.definition is None:
        why = f"this release does not know the game {quoted(stored.game)}"
    elif stored.definition.file is None:
        why = f"the game {stored.game} is not installed"
    else:
        why = f"stored code is never run. Name its game with --game-file {stored.definition.file}"
    return Finding("", note=f"No card or result was replayed, because {why}.", is_partial=True)


@contextmanager
def _noting_a_changed_game(stored: Stored, games: Sequence[Game]) -> Iterator[None]:
    """A game that has been edited may still play alike, so it is tried. If not, that is why."""
    try:
        yield
    except MismatchError as mismatch:
        game = playable_game_of(stored, games)
        if game is None or has_same_source(game, stored):
            raise
        cause = "The likely cause is that the game's source has changed since it was played"
        raise MismatchError(f"{mismatch}.\n{cause}") from None


def _warn_of_unused_games(
    connection: Connection, games: Sequence[Game], checked: Mapping[Family, Sequence[int]]
) -> None:
    played = {game for f, ids in checked.items() for game in games_of(connection, ids, f)}
    for game in games:
        if game.name not in played:
            log.warning("Warning: nothing that is verified here is of the game %s.", game.name)


def _check_file(connection: Connection, _progress: Progress) -> Finding:
    verify_file(connection)
    return Finding("")


def repair(
    database: Database, *, dry_run: bool = False, progress: Progress = ignore_progress
) -> Repairs:
    """Remove the rows that another program's deletions left, and recount stale tallies."""
    with database.reading() if dry_run else database.writing(deleting=True) as connection:
        return repair_file(connection, progress, dry_run=dry_run)


def backup(database: Database, target: FilePath, *, replace: bool = False) -> None:
    """Copy the database as it stands at one moment, even while it is being written."""
    path = as_path(target)
    with keeping_outputs_off_inputs():
        claim_database(database.path)
        check_output(path, may_be_database=True)
    if is_stream(path):
        raise InputError(f"{path} is no ordinary file. Back up to a file.")
    if not replace:
        refuse_existing(path)
    with database.snapshot() as connection:
        if is_in_use(path):
            raise InputError(f"{path} is a database in use. Back up to another file.")
        with replacing(path) as unfinished, explained_errors(path):
            copy_database(connection, unfinished)
