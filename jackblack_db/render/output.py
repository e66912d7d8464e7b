"""Writing files without losing what was there."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from jackblack_db.core.errors import InputError

_PIECES_A_WRITE = 500
_SQLITE_MAGIC = b"SQLite format 3\0"
_SQLITE_SIDE_FILES = ("-wal", "-shm", "-journal")


def joined(pieces: Iterable[str]) -> Iterator[str]:
    """The same text in fewer, larger pieces, which are quicker to write."""
    remaining = iter(pieces)
    while chunk := list(islice(remaining, _PIECES_A_WRITE)):
        yield "".join(chunk)


def write_text_file(path: Path, pieces: Iterable[str]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        file.writelines(joined(pieces))


def refuse_existing(path: Path) -> None:
    if path.is_file():
        raise InputError(f"{path} already exists. Choose another name, or add --force.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` only if the block succeeds."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, must be written to and never replaced.
        yield path
        return
    target = path.resolve()
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    partial = target.with_name(f".{target.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def refuse_database(path: Path) -> None:
    """Call this before opening any database: closing a file drops this process's locks on it."""
    names = {path.name.removesuffix(suffix) for suffix in _SQLITE_SIDE_FILES} | {path.name}
    if any(_is_database(path.parent / name) for name in names):
        raise InputError(f"{path} belongs to a SQLite database. Write to another file.")


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_MAGIC)) == _SQLITE_MAGIC
