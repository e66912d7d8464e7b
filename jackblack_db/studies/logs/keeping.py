"""Reading a log of sessions, judging its luck, and storing it just once."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import checked_naming, seed_of
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import counted, printable
from jackblack_db.engine.registry import checked_setup
from jackblack_db.engine.sessions import LogJudge, Session
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import all_ids
from jackblack_db.store.schema.families import LOGS
from jackblack_db.studies.editing import Changes
from jackblack_db.studies.logs.kind import KIND
from jackblack_db.studies.logs.report import LogResult
from jackblack_db.studies.logs.storage import is_part_of, save_log, save_reading
from jackblack_db.studies.references import StudyId

log = logging.getLogger(__name__)

_FEWEST_ROUNDS, _MOST_ROUNDS = 10_000, 10**11


def luck(
    database: Database,
    file: FilePath,
    setup: Setup,
    *,
    total_rounds: int = 100_000_000,
    label: str | None = None,
    tags: Iterable[str] = (),
    note: str | None = None,
    progress: Progress = ignore_progress,
) -> LogResult:
    """Set a log of Blackjack sessions against what the setup's player expects, and store it.

    That is found by playing about `total_rounds`. A stored log of this play and table, all of
    whose sessions are in the file, is brought up to date instead.
    """
    game, setup = checked_setup(setup, is_stored=False)
    if game.log_judge is None:
        raise InputError(f"Only Blackjack has logs of sessions, and not {game.shown_name}.")
    check_range("--total-rounds", total_rounds, _FEWEST_ROUNDS, _MOST_ROUNDS)
    naming, judge = checked_naming(label, tags, note), game.log_judge()
    sessions = judge.sessions_in(as_path(file), setup)
    database.check_writable(create=True)
    prospects = judge.prospects(setup, sessions, total_rounds, progress)
    name = printable(str(file))
    reading = {"file": name, "seed": seed_of(setup), "total_rounds": total_rounds}
    with database.writing(create=True) as connection:
        earlier = _earlier_version(connection, judge, setup, name, sessions)
        log_id = save_log(connection, setup, earlier)
        Changes(naming.label, naming.note, naming.tags, ()).apply(
            connection, [StudyId(LOGS, log_id)]
        )
        save_reading(connection, log_id, reading, sessions, prospects)
        KIND.store_standings(connection, stored := KIND.load(connection, log_id))
    return LogResult(stored)


def _earlier_version(
    connection: Connection, judge: LogJudge, setup: Setup, file: str, sessions: Sequence[Session]
) -> int | None:
    """Return the id of the longest stored log that these sessions go on from."""
    way, alike = judge.way_of_playing(setup.players[0], dict(setup.rules)), []
    unlike: dict[int, str] = {}
    for log_id in all_ids(connection, LOGS):
        with suppress(DamagedError, InputError):
            old = KIND.intact(connection, log_id)
            if not is_part_of(old, sessions, file):
                if old.file == file:
                    unlike[log_id] = f"has sessions that {file} no longer has"
            elif (judge.way_of_playing(old.player, old.rules), old.rules) != (way, setup.rules):
                unlike[log_id] = "has these sessions with another plan, bet or table"
            else:
                alike.append(old)
    if alike:
        old = max(alike, key=lambda old: old.trials)
        added = counted(len(sessions) - old.trials, "session")
        log.warning("Log %d had %d of these already, and gains %s.", old.id, old.trials, added)
        return old.id
    if unlike:
        log_id, reason = unlike.popitem()
        log.warning("Log %d %s.", log_id, reason)
        log.warning("So a new log is stored. If it replaces that one, run `delete log:%d`.", log_id)
    return None
