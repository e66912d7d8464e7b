"""Checking that a path is our database, without changing a byte of it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from jackblack_db.core.errors import ForeignFileError, InputError, NotFoundError
from jackblack_db.core.paths import (
    SIDE_FILE_ENDINGS,
    is_sqlite_file,
    refuse_side_file,
    side_file,
    size_of,
)
from jackblack_db.store.file.connection import (
    connect,
    connect_driver,
    execute_when_free,
    result_code,
)
from jackblack_db.store.schema.families import stored_revision

APPLICATION_ID = int.from_bytes(b"JkBk")
_SMALLEST_DATABASE = 512
_LONGEST_NAME = 255


def has_pending_wal(path: Path) -> bool:
    """Whether a `-wal` file may hold runs that the main file lacks."""
    return bool(size_of(side_file(path, "-wal")))


def is_writable(path: Path) -> bool:
    may_change = os.access(path, os.W_OK) or not path.exists()
    return may_change and os.access(path.resolve().parent, os.W_OK)


def check_usable(path: Path, *, may_be_new: bool) -> bool:
    """Return True if the path is our database, or False if a new one may be made there.

    Anything else raises an error.
    """
    if _holds_our_database(path):
        _refuse_if_newer(path)
        return True
    if not may_be_new:
        raise NotFoundError(
            f"There is no database at {path}. Check --db, or store a first run with `simulate`."
        )
    if not path.resolve().parent.is_dir():
        raise NotFoundError(f"Cannot create {path}: the folder {path.parent} does not exist.")
    refuse_side_file(path)
    for ending in SIDE_FILE_ENDINGS:
        neighbour = side_file(path, ending)
        if len(os.fsencode(neighbour.name)) > _LONGEST_NAME:
            raise InputError(f"{path} leaves no room in its name for SQLite's {ending} file.")
        if size_of(neighbour) and not path.exists() and is_sqlite_file(neighbour):
            raise InputError(f"A database at {path} would destroy {neighbour}. Use another name.")
    return False


def _holds_our_database(path: Path) -> bool:
    if not path.exists():
        return False
    if not path.is_file():
        what = "a folder" if path.is_dir() else "no ordinary file"
        raise ForeignFileError(f"{path} is {what}. Give --db the name of a database file.")
    size = path.stat().st_size
    if size == 0:
        return False
    # Look for the -wal file before reading the header. Another process that is creating the
    # database writes the application id first, so a -wal file without one is not ours.
    pending = has_pending_wal(path)
    header = _read_header(path) if size >= _SMALLEST_DATABASE else None
    if header is None:
        raise ForeignFileError(f"{path} is not a SQLite database. Give --db another file.")
    application_id, *signs_of_use = header
    if application_id == APPLICATION_ID:
        return True
    if application_id or pending or any(signs_of_use):
        raise ForeignFileError(f"{path} is another program's database. Give --db another file.")
    return False


def _read_header(path: Path) -> list[int] | None:
    """Return the application id, schema version and user version, or None if it is no database."""
    # Even a look through a read-write connection can recover or checkpoint someone's file.
    with closing(connect_driver(path, "mode=ro&immutable=1")) as driver:
        # In mid-checkpoint the header counts more pages than the file has; this tolerates it.
        driver.execute("PRAGMA writable_schema = ON")
        try:
            return [
                driver.execute(f"PRAGMA {field}").fetchone()[0]
                for field in ("application_id", "schema_version", "user_version")
            ]
        except sqlite3.DatabaseError as error:
            if result_code(error) == sqlite3.SQLITE_NOTADB:
                return None
            raise


def _refuse_if_newer(path: Path) -> None:
    # Transactions check the revision too, but closing theirs would fold the -wal into the file.
    if has_pending_wal(path) and is_writable(path):
        with connect(path, "mode=ro") as connection:
            connection.exec_driver_sql("BEGIN")
            execute_when_free(connection, "SELECT 1 FROM sqlite_master", path)
            stored_revision(connection, path)
