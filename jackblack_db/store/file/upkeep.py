"""Describing, upgrading and compacting the database file."""

import logging
from pathlib import Path

from sqlalchemy import Connection, func, select

from jackblack_db.core.paths import side_file, size_of
from jackblack_db.core.runs import Record
from jackblack_db.store.file.checkpoints import checkpoint, has_wal_reset_bug
from jackblack_db.store.file.connection import driver_of, execute_when_free, explained_errors
from jackblack_db.store.file.database import APPLICATION_ID, Database
from jackblack_db.store.schema.families import FAMILIES, HEAD, stored_revision, table_named

log = logging.getLogger(__name__)

_ROOM_TO_COMPACT = (
    "Compacting needs free disk space of the result's size beside the file, and as much again in "
    "the temporary folder. Set SQLITE_TMPDIR to use another."
)


def info(database: Database) -> Record:
    """Describe the file as it is. Unlike other functions, this does not upgrade it."""
    with database.snapshot() as connection:
        page_size, pages, free_pages, journal_mode = (
            connection.exec_driver_sql(f"PRAGMA {name}").scalar_one()
            for name in ("page_size", "page_count", "freelist_count", "journal_mode")
        )
        return {
            "path": str(database.path),
            "bytes": pages * page_size,
            "free_bytes": free_pages * page_size,
            **{kind.parent.name: _row_count(connection, kind.parent.name) for kind in FAMILIES},
            "decks": _row_count(connection, "decks"),
            "revision": stored_revision(connection, database.path),
            "newest_revision": HEAD,
            "journal_mode": journal_mode,
            "sqlite_version": connection.execute(select(func.sqlite_version())).scalar_one(),
            "sqlite_has_wal_reset_bug": has_wal_reset_bug(),
        }


def _row_count(connection: Connection, table: str) -> int:
    """Count a table's rows. A file at an old revision may not have the table, which gives 0."""
    names = connection.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if table not in names:
        return 0
    return connection.execute(select(func.count()).select_from(table_named(table))).scalar_one()


def upgrade(database: Database) -> tuple[str | None, str]:
    """Bring the file to the newest revision. Returns the revisions before and after."""
    before = info(database)["revision"]
    if before != HEAD:
        # Opening a transaction for writing applies the missing migrations.
        with database.writing():
            pass
    return before, HEAD


def compact(database: Database) -> int:
    """Give the space of deleted runs back to the disk. Returns the bytes saved."""
    before = info(database)["bytes"]
    with database.connected() as connection, explained_errors(database.path, _ROOM_TO_COMPACT):
        execute_when_free(connection, "VACUUM", database.path)
        checkpoint(driver_of(connection), database.path)
        # The next write after a checkpoint starts the -wal again, and cuts it to this limit.
        connection.exec_driver_sql("PRAGMA journal_size_limit = 0").close()
        database.lock(connection)
        connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.commit()
    after = info(database)["bytes"]
    if (size_of(side_file(database.path, "-wal")) or 0) > after:
        log.warning("%s is in use, and shrinks when its last user closes it.", database.path)
    return int(before - after)


def is_in_use(path: Path) -> bool:
    """Whether side files exist, which SQLite would apply to any file put in this one's place."""
    return any(size_of(side_file(path, ending)) is not None for ending in ("-wal", "-journal"))
