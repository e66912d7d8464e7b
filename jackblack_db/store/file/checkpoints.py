"""Moving the -wal file's pages into the database, never while anyone writes.

Most releases of SQLite can lose a commit that overlaps another connection's checkpoint: its
"WAL-reset bug". Its automatic checkpoints, and each of its explicit modes, may run beside a
writer. So ours run only while we hold the write lock. The one that SQLite makes as the last
connection closes holds the whole file, and is safe.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from jackblack_db.core.paths import side_file, size_of
from jackblack_db.store.file.connection import connect_driver

_BYTES_WORTH_A_CHECKPOINT = 4 * 2**20
_FIRST_FIXED_VERSION = (3, 51, 3)
_BACKPORTED_FIXES = ((3, 44, 6), (3, 50, 7))


def has_wal_reset_bug(version: tuple[int, ...] = sqlite3.sqlite_version_info) -> bool:
    is_backported = any(version[:2] == fix[:2] and version >= fix for fix in _BACKPORTED_FIXES)
    return version < _FIRST_FIXED_VERSION and not is_backported


def checkpoint_if_due(driver: sqlite3.Connection, path: Path) -> None:
    if (size_of(side_file(path, "-wal")) or 0) >= _BYTES_WORTH_A_CHECKPOINT:
        checkpoint(driver, path)


def checkpoint(driver: sqlite3.Connection, path: Path) -> None:
    """Move the -wal file's pages into the database, while a second connection blocks writers.

    If another process is writing or the disk is full, the data just stays in the -wal file.
    """
    with suppress(sqlite3.OperationalError), closing(connect_driver(path, "mode=rw")) as guard:
        guard.execute("BEGIN IMMEDIATE")
        driver.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
