"""Checking, mending and backing up the database."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.paths import FilePath, as_path, claim_database, keeping_outputs_off_inputs
from jackblack_db.core.text import quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import Stored, has_same_source, own_game, playable_game_of
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT, checked_confinement
from jackblack_db.output.files import check_output, is_stream, refuse_existing, replacing
from jackblack_db.store.file.connection import explained_errors
from jackblack_db.store.file.database import Database, copy_database
from jackblack_db.store.file.upkeep import is_in_use
from jackblack_db.store.queries.history import games_of
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.integrity import broken_key, find_orphans
from jackblack_db.store.schema.families import SWEEPS, TOURNAMENTS
from jackblack_db.studies.kinds import Replaying, Unplayed, blaming_damage, kind_of, replay
from jackblack_db.studies.references import (
    Selection,
    StudyId,
    every_study,
    ids_by_family,
    require,
    select,
)
from jackblack_db.studies.row_checks import MismatchError, unplayable_as_mismatch, verify_file

log = logging.getLogger(__name__)

_MOST_FILES_NAMED = 3


@dataclass(frozen=True)
class Finding:
    """One thing checked. `problem` is its first difference, and None if it is sound.

    One that `is_partial` could not be replayed in full, and its `note` says why. A study has a
    `kind`, such as "sweep", and the file as a whole has none.
    """

    subject: str
    problem: str | None = None
    rows: int | None = None
    note: str | None = None
    is_partial: bool = False
    kind: str | None = None


def verify(
    database: Database,
    run: StudyRef | Selection | None = None,
    *,
    sweep: StudyRef | None = None,
    tournament: StudyRef | None = None,
    strategies: Sequence[FilePath] = (),
    games: Sequence[Game | FilePath] = (),
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    progress: Progress = ignore_progress,
) -> list[Finding]:
    """Replay one or more studies, or else everything in the file, and compare every row.

    Stored code is never run, so give any `games` of your own again, as themselves or their files.
    Only a run keeps decisions, so to replay your own `strategies` elsewhere, name their files.
    `memory_limit` and `allow` are for a tournament's entrants, as when it was played.
    """
    own, confinement = list(map(own_game, games)), checked_confinement(allow, memory_limit)
    with database.reading() as connection:
        named = [] if run is None else require(connection, run)
        for family, reference in {SWEEPS: sweep, TOURNAMENTS: tournament}.items():
            if reference is not None:
                named += select(connection, reference, family)
        named = list(dict.fromkeys(named))
        if strategies and sum(kind_of(study.family).takes_strategies for study in named) != 1:
            raise InputError(
                "--strategy is for one sweep or tournament. Say which, as in `verify sweep:3`."
            )
        studies = named or list(every_study(connection))
        _warn_of_unused_games(connection, own, studies)

        def report_share(done: int, share: float) -> None:
            progress((done + share) / len(studies))

        given, findings = Replaying(connection, strategies, own, confinement), []
        for done, study in enumerate(studies):
            findings.append(_check_study(study, given, partial(report_share, done)))
        return findings if named else [*findings, _check_file(connection)]


def _check_study(study: StudyId, given: Replaying, progress: Progress) -> Finding:
    kind = kind_of(study.family)
    finding = partial(Finding, str(study).capitalize(), kind=study.family.noun)
    try:
        with unplayable_as_mismatch():
            stored = kind.load(given.connection, study.id)
        with _noting_a_changed_game(stored, given.games):
            replayed = replay(kind, stored, given, progress)
    except MismatchError as mismatch:
        return finding(problem=str(mismatch))
    if playable_game_of(stored, given.games) is None:
        return finding(note=_why_not_replayed(stored), is_partial=True)
    if replayed.unplayed:
        note = _why_partly_replayed(study, replayed.unplayed)
        return finding(rows=replayed.rows, note=note, is_partial=True)
    return finding(rows=replayed.rows, note=replayed.note)


def _why_partly_replayed(study: StudyId, unplayed: Unplayed) -> str:
    lacking = ", ".join(unplayed.lacking[:_MOST_FILES_NAMED])
    if more := len(unplayed.lacking[_MOST_FILES_NAMED:]):
        lacking += f" and {more:,} more"
    return (
        f"Stored code is never run, so {unplayed.skipped:,} of its {unplayed.parts} went unplayed, "
        f"for lack of {lacking}. Name the unchanged files with "
        f"`verify {study.reference} --strategy PATH`."
    )


def _why_not_replayed(stored: Stored) -> str:
    if stored.definition is None:
        why = f"this release does not know the game {quoted(stored.game)}"
    elif stored.definition.file is None:
        why = f"the game {stored.game} is not installed"
    else:
        why = f"stored code is never run. Name its game with --game-file {stored.definition.file}"
    return f"No card or result was replayed, because {why}."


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
    connection: Connection, games: Sequence[Game], studies: Sequence[StudyId]
) -> None:
    played = []
    for family, ids in ids_by_family(studies).items():
        played += games_of(connection, ids, family)
    for game in games:
        if game.name not in played:
            log.warning("Warning: nothing that is verified here is of the game %s.", game.name)


def _check_file(connection: Connection) -> Finding:
    try:
        verify_file(connection)
    except MismatchError as mismatch:
        return Finding("The file", str(mismatch))
    return Finding("The file")


@dataclass
class Repairs:
    """What `repair` did, or would do. Each key names a study or a deck, such as "sweep 1".

    `orphans` maps what was deleted to the number of rows that it left behind. `stale` says what
    was recounted: a run's tallies, or the standings of another study. `damage` maps each study
    that has lost rows of its own, which no repair can bring back, to the sign of it.
    """

    orphans: dict[str, int] = field(default_factory=dict)
    stale: dict[str, str] = field(default_factory=dict)
    damage: dict[str, str] = field(default_factory=dict)


def repair(
    database: Database, *, dry_run: bool = False, progress: Progress = ignore_progress
) -> Repairs:
    """Remove the rows that another program's deletions left, and recount what is stale."""
    repairs = Repairs()
    with database.reading() if dry_run else database.writing(deleting=True) as connection:
        for orphans in list(find_orphans(connection)):
            repairs.orphans[str(orphans)] = orphans.row_count(connection)
            if not dry_run:
                writer.delete_whole(connection, *orphans)
        studies = list(every_study(connection))
        for done, study in enumerate(studies):
            progress(done / len(studies))
            try:
                if _recount_if_stale(connection, study, dry_run=dry_run):
                    repairs.stale[str(study)] = kind_of(study.family).sums
            except DamagedError as error:
                repairs.damage[str(study)] = error.cause
        if repairs.orphans and not dry_run:
            writer.drop_unused_decks(connection)
    return repairs


def _recount_if_stale(connection: Connection, study: StudyId, *, dry_run: bool) -> bool:
    """Raise `DamagedError` if the rows that would be counted are not whole."""
    kind = kind_of(study.family)
    stored = kind.intact(connection, study.id)
    if broken := broken_key(connection, *study, but=("tallies", study.family.standings.name)):
        raise DamagedError(str(study), broken)
    try:
        with blaming_damage(connection, study.family, [study.id]):
            kind.check_sums(connection, stored)
    except MismatchError:
        if not dry_run:
            kind.recount(connection, stored)
        return True
    return False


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
