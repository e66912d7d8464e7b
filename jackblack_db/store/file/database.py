"""Opening the database, for one transaction at a time."""

import logging
import os
import shutil
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkdtemp

from sqlalchemy import Connection

from jackblack_db.core.errors import ForeignFileError, InputError, NotFoundError, StorageError
from jackblack_db.core.interrupts import scratch_folder, stop_if_interrupted
from jackblack_db.core.paths import (
    SIDE_FILE_ENDINGS,
    FilePath,
    as_path,
    claim_database,
    is_sqlite_file,
    refuse_side_file,
    side_file,
    size_of,
)
from jackblack_db.core.text import check_choice
from jackblack_db.store.file.checkpoints import checkpoint_if_due
from jackblack_db.store.file.connection import (
    connect,
    connect_driver,
    driver_of,
    execute_when_free,
    explained_errors,
    holding,
    result_code,
)
from jackblack_db.store.schema.families import HEAD, stored_revision, users_tables_refer_to_ours

log = logging.getLogger(__name__)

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


DEFAULT_PATH = Path("jackblack.db")
IN_MEMORY = ":memory:"
_PAGE_SIZE = 16_384
_PAGES_PER_BACKUP_STEP = 1_024


class Database:
    """A database file. It holds no connection or lock between transactions."""

    # A public function accepts these types in place of a database. See core/arguments.py.
    _made_from = (str, os.PathLike)

    def __init__(self, path: FilePath) -> None:
        self.is_throwaway = os.fspath(path) == IN_MEMORY
        self._as_given = self._new_throwaway() if self.is_throwaway else as_path(path)
        self._absolute_path = self._as_given.absolute()
        claim_database(self._absolute_path)
        if self.is_throwaway:
            with self.writing(create=True):
                pass

    @property
    def path(self) -> Path:
        """The path as it was given, or the absolute path if the current folder has changed."""
        with suppress(FileNotFoundError):
            if self._as_given.absolute() == self._absolute_path:
                return self._as_given
        return self._absolute_path

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *_error: object) -> None:
        """There is nothing to close: each call commits its own work."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Database) and self._absolute_path == other._absolute_path

    def __hash__(self) -> int:
        return hash(self._absolute_path)

    def __repr__(self) -> str:
        return f"Database(path={self.path!r})"

    def _new_throwaway(self) -> Path:
        """Choose a temporary file for `:memory:`, since SQLite's own serves only one connection."""
        if Path(IN_MEMORY).exists():
            log.warning("Warning: :memory: keeps nothing. For the file, write ./:memory:")
        folder = mkdtemp(prefix="jackblack-db-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder, "memory.db")

    @contextmanager
    def reading(self, *, leave_unchanged: bool = False) -> Iterator[Connection]:
        """Open a read-only transaction at the newest revision. This never creates the file.

        An older file is upgraded first. If it is read-only, or with `leave_unchanged`, a temporary
        copy is upgraded and read instead.
        """
        with ExitStack() as stack:
            upgraded = self
            with self.snapshot(leave_unchanged=leave_unchanged) as connection:
                if stored_revision(connection, self.path) == HEAD:
                    yield connection
                    return
                if leave_unchanged or not is_writable(self.path):
                    upgraded = Database(stack.enter_context(scratch_folder()) / "copy.db")
                    copy_database(connection, upgraded.path)
            with upgraded.writing(create=True):
                pass
            yield stack.enter_context(upgraded.snapshot())

    @contextmanager
    def snapshot(self, *, leave_unchanged: bool = False) -> Iterator[Connection]:
        """Open a read-only transaction on the file as it is, without upgrading it."""
        with explained_errors(self.path), ExitStack() as stack:
            check_usable(self.path, may_be_new=False)
            path = self.path
            if _wal_is_unreadable(path):
                path = _copy_with_wal(path, stack.enter_context(scratch_folder()))
            connection = stack.enter_context(connect(path, _read_options(path, leave_unchanged)))
            connection.exec_driver_sql("PRAGMA query_only = ON")
            _begin_reading(connection, self.path)
            stored_revision(connection, self.path)
            with holding(path, blocks_readers=False, blocks_writers=not _is_wal(connection)):
                yield connection

    @contextmanager
    def writing(self, *, create: bool = False, deleting: bool = False) -> Iterator[Connection]:
        """Open a transaction at the newest revision, which is stored whole or not at all.

        When `deleting`, the foreign keys of users' own tables are enforced.
        """
        with self.connected(create=create) as connection:
            self.lock(connection)
            if stored_revision(connection, self.path) != HEAD:
                from jackblack_db.store.schema.migration import upgrade

                upgrade(connection)
                connection.commit()
                self.lock(connection)
            if deleting and users_tables_refer_to_ours(connection):
                # The setting cannot change inside a transaction.
                connection.rollback()
                connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                self.lock(connection)
            with holding(self.path, blocks_readers=not _is_wal(connection), blocks_writers=True):
                yield connection
            stop_if_interrupted()
            connection.commit()
            checkpoint_if_due(driver_of(connection), self.path)

    @contextmanager
    def connected(self, *, create: bool = False) -> Iterator[Connection]:
        """Open a writable connection outside any transaction. Uncommitted work is undone."""
        journal = _chosen_journal_mode()
        self.check_writable(create=create)
        with (
            explained_errors(self.path),
            connect(self.path, "mode=rwc" if create else "mode=rw") as connection,
        ):
            # Enforcement would cut the bulk writer's speed to a third; `verify` checks keys.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("PRAGMA secure_delete = OFF")
            connection.exec_driver_sql(f"PRAGMA page_size = {_PAGE_SIZE}")
            self._prepare(connection, journal)
            yield connection

    def check_writable(self, *, create: bool) -> bool:
        """Refuse a path that cannot be written as our database. Return whether it exists yet."""
        with explained_errors(self.path):
            exists = check_usable(self.path, may_be_new=create)
        if not is_writable(self.path):
            raise StorageError(f"Cannot write to {self.path}: it or its folder is read-only.")
        return exists

    def lock(self, connection: Connection) -> None:
        """Begin a transaction that holds the write lock, waiting for the lock if need be."""
        # In WAL mode this is BEGIN IMMEDIATE. With a rollback journal it also waits for
        # readers now, rather than failing at the commit.
        execute_when_free(connection, "BEGIN EXCLUSIVE", self.path)

    def _prepare(self, connection: Connection, journal: str | None) -> None:
        """Mark a new file as ours, and set the journal mode."""
        _begin_reading(connection, self.path)
        is_new = stored_revision(connection, self.path) is None
        is_marked = connection.exec_driver_sql("PRAGMA application_id").scalar()
        connection.rollback()
        if not is_marked:
            # This comes before the switch to WAL, so that the main file alone shows it is ours.
            self.lock(connection)
            connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.commit()
        if journal or is_new:
            execute_when_free(connection, f"PRAGMA journal_mode = {journal or 'wal'}", self.path)


def open(path: FilePath | None = None) -> Database:
    """Return the database at `path`, else at `JACKBLACK_DB`, else `./jackblack.db`.

    Nothing is created until a run is stored, and there is nothing to close. `:memory:` is a new
    database that lasts as long as the object.
    """
    if path is None:
        path = os.environ.get("JACKBLACK_DB") or DEFAULT_PATH
    return Database(path)


def copy_database(connection: Connection, target: Path) -> None:
    """Copy what `connection` sees, even while other processes write."""
    with closing(connect_driver(target, "mode=rwc")) as copy:
        # A failed copy is thrown away, and its journal would be left behind.
        copy.execute("PRAGMA journal_mode = OFF")
        # The callback gives Python its chance to act on Ctrl-C.
        driver_of(connection).backup(copy, pages=_PAGES_PER_BACKUP_STEP, progress=lambda *_: None)


def _chosen_journal_mode() -> str | None:
    mode = os.environ.get("JACKBLACK_DB_JOURNAL", "").lower()
    if mode:
        check_choice("JACKBLACK_DB_JOURNAL", mode, ("wal", "delete"))
    return mode or None


def _is_wal(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal")


def _begin_reading(connection: Connection, path: Path) -> None:
    connection.exec_driver_sql("BEGIN")
    execute_when_free(connection, "SELECT 1 FROM sqlite_master", path)


def _read_options(path: Path, leave_unchanged: bool) -> str:
    """Choose the URI options with which to read the file."""
    if not is_writable(path):
        # immutable=1 needs no side files, but it cannot see what is still in the -wal.
        return "mode=ro" if has_pending_wal(path) else "mode=ro&immutable=1"
    # On closing, mode=rw folds the -wal into the file and removes the side files; mode=ro cannot.
    return "mode=ro" if leave_unchanged and has_pending_wal(path) else "mode=rw"


def _wal_is_unreadable(path: Path) -> bool:
    """Whether reading the -wal needs an index file that is absent and cannot be made."""
    has_index = size_of(side_file(path, "-shm")) is not None
    return has_pending_wal(path) and not has_index and not is_writable(path)


def _copy_with_wal(path: Path, folder: Path) -> Path:
    # With no -shm file, no process has the database open, so a plain copy is consistent.
    for suffix in ("", "-wal"):
        shutil.copyfile(f"{path.resolve()}{suffix}", folder / f"copy.db{suffix}")
    return folder / "copy.db"
