"""Paths as users write them, and telling when two of them are one file."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from stat import S_ISREG

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import printable, quoted

FilePath = str | os.PathLike[str]

SIDE_FILE_ENDINGS = ("-wal", "-shm", "-journal")
_FOLDER = r"""[^/\\\s'"]+"""
_SQLITE_MAGIC = b"SQLite format 3\0"

# These are the current command's inputs, each with its role, and its outputs, by identity.
_claims: ContextVar[tuple[dict[object, str], dict[object, Path]]] = ContextVar("claims")


def as_path(written: FilePath) -> Path:
    """Expand `~` in a path, and refuse a name that no file could have."""
    # Unlike Path.expanduser, this leaves a name such as "~backup.db" alone.
    path = Path(os.path.expanduser(written))  # noqa: PTH111
    try:
        path.stat()
    except ValueError:
        raise InputError(f"{quoted(str(path))} cannot be the name of a file.") from None
    except OSError as error:
        if error.errno in (errno.ELOOP, errno.ENAMETOOLONG):
            raise InputError(f"Cannot use {printable(str(path))}: {error.strerror}.") from None
    return path


def without_folders(text: str, paths: Iterable[str] = ()) -> str:
    r"""Cut each absolute path in a text to its last part, for a page that others will get.

    A folder with a space in its name is known only if one of the `paths` is in it, or we are.

    >>> without_folders('File "/home/t/my class/ann.py", 4/12, see /opt/x', ["/home/t/my class/b"])
    'File "ann.py", 4/12, see x'
    """
    known = (Path.cwd() / "_", Path.home() / "_", *map(Path, paths))
    folders = {str(folder) for path in known if path.is_absolute() for folder in path.parents[:-1]}
    starts = "".join(f"{re.escape(folder)}|" for folder in sorted(folders, key=len, reverse=True))
    return re.sub(rf"(?<![\w./)\]-])(?:{starts}/{_FOLDER})(?:[/\\]{_FOLDER})*[/\\]", "", text)


def size_of(path: Path) -> int | None:
    """Return the file's size, or None if it does not exist or its name is too long."""
    try:
        return path.stat().st_size
    except OSError:
        return None


def side_file(database: Path, ending: str) -> Path:
    """Return the path of a file that SQLite keeps beside the database, such as its `-wal`."""
    return Path(f"{database.resolve()}{ending}")


def is_same_file(first: Path, second: Path) -> bool:
    """Whether they are one ordinary file, or would be once it is made."""
    with suppress(OSError):
        return first.samefile(second) and first.is_file()
    return os.path.normcase(first.resolve()) == os.path.normcase(second.resolve())


def is_sqlite_file(path: Path) -> bool:
    """Whether the file starts as a SQLite database does.

    Never call this on an open database: closing any handle drops the process's locks on the file.
    """
    if not size_of(path) or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC


def refuse_side_file(path: Path) -> None:
    """Refuse the name of a database's side file, which SQLite would overwrite or delete."""
    for spelling in (path, path.resolve()):
        owner, dash, ending = spelling.name.rpartition("-")
        if dash + ending.lower() in SIDE_FILE_ENDINGS and is_sqlite_file(spelling.parent / owner):
            raise InputError(f"{path} belongs to the SQLite database {owner}. Use another name.")


@contextmanager
def keeping_outputs_off_inputs() -> Iterator[None]:
    """Within the block, raise an error if one file is claimed as both an input and an output."""
    token = _claims.set(({}, {}))
    try:
        yield
    finally:
        _claims.reset(token)


def claim_input(path: Path, role: str = "an input of this command") -> None:
    """Note that the command reads this file. `role` describes it in the error message."""
    inputs, outputs = _claims.get(({}, {}))
    for identity in _identities(path):
        inputs[identity] = role
        if identity in outputs:
            raise InputError(f"{outputs[identity]} is {role}. Write to another file.")


def claim_database(path: Path) -> None:
    claim_input(path, "the database in use")
    for ending in SIDE_FILE_ENDINGS:
        claim_input(side_file(path, ending), "a side file of the database in use")


def claim_output(path: Path) -> None:
    """Note that the command writes this file, and refuse if it is one of the inputs."""
    inputs, outputs = _claims.get(({}, {}))
    for identity in _identities(path):
        outputs[identity] = path
        if identity in inputs:
            raise InputError(f"{path} is {inputs[identity]}. Write to another file.")


def _identities(path: Path) -> list[object]:
    """A file is known by its number, which links share, and by its name, before it exists."""
    name = os.path.normcase(os.path.realpath(path))
    try:
        status = path.stat()
    except OSError:
        return [name]
    return [name, (status.st_dev, status.st_ino or name)] if S_ISREG(status.st_mode) else []


def existing_path(given: FilePath) -> Path:
    if not (path := as_path(given)).exists() or not given:
        raise InputError(f"File does not exist: {printable(str(given))}.")
    return path
