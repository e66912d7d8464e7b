"""Connections to a SQLite file: opening one, waiting for its locks, explaining its errors."""

import logging
import os
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple, cast
from urllib.parse import quote
from weakref import ref

from sqlalchemy import Connection, Engine, Executable, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from jackblack_db.core.errors import StorageError
from jackblack_db.core.interrupts import stop_if_interrupted

log = logging.getLogger(__name__)

# Python cannot act on Ctrl-C while SQLite works or waits, so both are cut into short steps.
_LOCK_STEP_SECONDS = 0.1
_INSTRUCTIONS_BETWEEN_SIGNAL_CHECKS = 200_000
_CURSORS_BETWEEN_CLEANINGS = 200

_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some disk space: a run needs twice its size while it is written.",
    sqlite3.SQLITE_CONSTRAINT: "Nothing was changed. A key or trigger of your own may forbid it.",
    sqlite3.SQLITE_IOERR: "The disk may be full or failing.",
    sqlite3.SQLITE_READONLY: "Check that you may write to the file and its folder.",
    sqlite3.SQLITE_CANTOPEN: "Check your rights to the file and its folder.",
    sqlite3.SQLITE_CORRUPT: "The file is damaged; restore it from a backup.",
}


class _HeldLock(NamedTuple):
    thread: int
    path: Path
    blocks_readers: bool
    blocks_writers: bool


_held_locks: list[_HeldLock] = []


class _CursorClosingConnection(sqlite3.Connection):
    """A connection that closes its cursors too, since a half-read one keeps the file locked."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        # A WeakSet would not do, because a Ctrl-C that lands in its callback is dropped.
        self._cursors: list[ref[sqlite3.Cursor]] = []

    def cursor(self, *arguments: Any, **options: Any) -> Any:
        cursor = super().cursor(*arguments, **options)
        if len(self._cursors) >= _CURSORS_BETWEEN_CLEANINGS:
            self._cursors = [alive for alive in self._cursors if alive()]
        self._cursors.append(ref(cursor))
        return cursor

    def close(self) -> None:
        while self._cursors:
            if cursor := self._cursors.pop()():
                cursor.close()
        super().close()


def file_uri(path: PurePath) -> str:
    r"""Return the path as a URI. `Path.as_uri` gives a Windows share a host, which SQLite refuses.

    >>> from pathlib import PureWindowsPath
    >>> file_uri(PureWindowsPath(r"\\server\share\a b.db")), file_uri(PureWindowsPath("C:/a.db"))
    ('file:////server/share/a%20b.db', 'file:///C:/a.db')
    """
    return "file:///" + quote(os.fsencode(path.as_posix().removeprefix("/")), safe="/:")


def connect_driver(path: Path, options: str) -> sqlite3.Connection:
    """Open `path` with SQLite's URI `options`. The caller begins each transaction itself."""
    uri = f"{file_uri(path.resolve())}?{options}"
    driver = sqlite3.connect(
        uri,
        uri=True,
        timeout=_LOCK_STEP_SECONDS,
        isolation_level=None,
        factory=_CursorClosingConnection,
    )
    # Entering any Python function is enough to run the pending signal handlers.
    driver.set_progress_handler(lambda: None, _INSTRUCTIONS_BETWEEN_SIGNAL_CHECKS)
    # On macOS a plain fsync leaves the data in the drive's cache.
    driver.execute("PRAGMA fullfsync = ON")
    # Automatic checkpoints can lose a commit, so checkpoints.py makes its own.
    driver.execute("PRAGMA wal_autocheckpoint = 0")
    return driver


def connect(path: Path, options: str) -> Connection:
    return _engine(path.resolve(), options).connect()


@lru_cache(maxsize=8)
def _engine(path: Path, options: str) -> Engine:
    """Return an engine that pools no connections. It is cached for its compiled statements."""
    creator = partial(connect_driver, path, options)
    logging.getLogger("sqlalchemy.pool.impl.NullPool.jackblack_db").addFilter(_is_not_about_ctrl_c)
    return create_engine(
        "sqlite://", creator=creator, poolclass=NullPool, pool_logging_name="jackblack_db"
    )


def _is_not_about_ctrl_c(_record: logging.LogRecord) -> bool:
    """The pool logs a traceback for a Ctrl-C that lands while it opens or closes a connection.

    It then raises the interrupt again, so nothing is lost by dropping the record.
    """
    return not isinstance(sys.exception(), KeyboardInterrupt)


def driver_of(connection: Connection) -> sqlite3.Connection:
    """Return the `sqlite3` connection underneath SQLAlchemy's."""
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def stream(connection: Connection, query: Executable) -> Iterator[Any]:
    """Return a query's rows as the driver's tuples, which cost far less than SQLAlchemy's rows."""
    return cast(Iterator[Any], connection.execute(query).cursor)


def result_code(error: BaseException | None) -> int:
    """Return SQLite's primary result code, or 0 if the error did not come from SQLite itself."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return int(getattr(cause, "sqlite_errorcode", 0)) & 0xFF


@contextmanager
def holding(path: Path, *, blocks_readers: bool, blocks_writers: bool) -> Iterator[None]:
    """Record that this thread holds a lock, so that it never waits for its own transaction."""
    lock = _HeldLock(threading.get_ident(), path.resolve(), blocks_readers, blocks_writers)
    _held_locks.append(lock)
    try:
        yield
    finally:
        _held_locks.remove(lock)


def _is_blocked_by_this_thread(statement: str, path: Path) -> bool:
    place = (threading.get_ident(), path.resolve())
    own = [lock for lock in _held_locks.copy() if (lock.thread, lock.path) == place]
    if "journal_mode" in statement:
        return bool(own)
    is_reading = statement.startswith("SELECT")
    return any(lock.blocks_readers if is_reading else lock.blocks_writers for lock in own)


def execute_when_free(connection: Connection, statement: str, path: Path) -> None:
    """Run a statement that takes a lock, waiting for as long as another process holds it."""
    announced = False
    while True:
        try:
            connection.exec_driver_sql(statement).close()
        except DBAPIError as error:
            if result_code(error) != sqlite3.SQLITE_BUSY:
                raise
        else:
            return
        stop_if_interrupted()
        if _is_blocked_by_this_thread(statement, path):
            raise StorageError(
                f"{path} is held by a query, report or change that this same thread has not "
                "finished, so it would wait for ever. Read the rows into a list first."
            )
        if not announced:
            log.warning("Waiting for another process to finish with %s...", path)
            announced = True
        # A switch of journal mode ignores the busy timeout and fails at once.
        time.sleep(_LOCK_STEP_SECONDS / 10)


@contextmanager
def explained_errors(path: Path, when_full: str = "") -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the fix.

    `when_full` replaces the usual advice if the disk is full.
    """
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        code = result_code(error)
        if code == sqlite3.SQLITE_INTERRUPT:
            # The driver swallowed the KeyboardInterrupt that the progress handler met.
            raise KeyboardInterrupt from None
        cause = error.orig if isinstance(error, DBAPIError) else error
        is_full = code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
        advice = when_full if when_full and is_full else _ADVICE.get(code, "")
        raise StorageError(f"{path}: {cause}. {advice}".strip()) from error
