"""Connections to a SQLite file: opening one, waiting for its locks, explaining its errors."""

import logging
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, cast
from weakref import WeakSet

from sqlalchemy import Connection, Engine, Executable, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from jackblack_db.core.errors import StorageError

log = logging.getLogger(__name__)

# Python cannot act on Ctrl-C while SQLite works or waits, so both are cut into short steps.
_LOCK_STEP_SECONDS = 0.1
_INSTRUCTIONS_BETWEEN_SIGNAL_CHECKS = 200_000

_ADVICE = {
    sqlite3.SQLITE_FULL: "Free some disk space: a run needs twice its size while it is written.",
    sqlite3.SQLITE_IOERR: "The disk may be full or failing.",
    sqlite3.SQLITE_READONLY: "Check that you may write to the file and its folder.",
    sqlite3.SQLITE_CANTOPEN: "Check your rights to the file and its folder.",
    sqlite3.SQLITE_CORRUPT: "The file is damaged; restore it from a backup.",
}


class _Driver(sqlite3.Connection):
    """Closes its cursors too. One left half read would keep the file locked after `close`."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def cursor(self, *arguments: Any, **options: Any) -> Any:
        cursor = super().cursor(*arguments, **options)
        self._cursors.add(cursor)
        return cursor

    def close(self) -> None:
        while self._cursors:
            self._cursors.pop().close()
        super().close()


def connect_driver(path: Path, options: str) -> sqlite3.Connection:
    """Open `path` with SQLite's URI `options`. The caller begins each transaction itself."""
    uri = f"{path.resolve().as_uri()}?{options}"
    driver = sqlite3.connect(
        uri, uri=True, timeout=_LOCK_STEP_SECONDS, isolation_level=None, factory=_Driver
    )
    # Entering any Python function is enough to run the pending signal handlers.
    driver.set_progress_handler(lambda: None, _INSTRUCTIONS_BETWEEN_SIGNAL_CHECKS)
    return driver


def connect(path: Path, options: str) -> Connection:
    return _engine(path.resolve(), options).connect()


@lru_cache(maxsize=8)
def _engine(path: Path, options: str) -> Engine:
    """Kept for its compiled statements alone: it pools no connections."""
    creator = partial(connect_driver, path, options)
    return create_engine("sqlite://", creator=creator, poolclass=NullPool)


def driver_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def stream(connection: Connection, query: Executable) -> Iterator[Any]:
    """A query's rows as the driver's bare tuples, which cost far less than SQLAlchemy's rows."""
    return cast(Iterator[Any], connection.execute(query).cursor)


def result_code(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 if the error did not come from SQLite itself."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return int(getattr(cause, "sqlite_errorcode", 0)) & 0xFF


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
        if not announced:
            log.warning("Waiting for another process to finish with %s...", path)
            announced = True
        # A switch of journal mode ignores the busy timeout and fails at once.
        time.sleep(_LOCK_STEP_SECONDS / 10)


@contextmanager
def explained_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into ones that name the file and the mend."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        code = result_code(error)
        if code == sqlite3.SQLITE_INTERRUPT:
            # The driver swallowed the KeyboardInterrupt that the progress handler met.
            raise KeyboardInterrupt from None
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise StorageError(f"{path}: {cause}. {_ADVICE.get(code, '')}".strip()) from error
