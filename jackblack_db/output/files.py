"""Writing files without losing what was there."""

import io
import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import cleaning_up, stop_if_interrupted
from jackblack_db.core.paths import claim_output, is_sqlite_file, refuse_side_file

_PIECES_PER_WRITE, _CHARACTERS_PER_WRITE = 500, 2**16
_STDOUT_AND_STDERR = (1, 2)
_DESCRIPTOR_FOLDERS = ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")


def joined(pieces: Iterable[str]) -> Iterator[str]:
    """Yield the same text in fewer, larger pieces, which are quicker to write."""
    chunk, size = [], 0
    for piece in pieces:
        chunk.append(piece)
        size += len(piece)
        if len(chunk) == _PIECES_PER_WRITE or size >= _CHARACTERS_PER_WRITE:
            yield "".join(chunk)
            chunk, size = [], 0
    if chunk:
        yield "".join(chunk)


def write_text(file: BinaryIO, pieces: Iterable[str]) -> None:
    file.writelines(piece.encode(errors="backslashreplace") for piece in pieces)


def check_output(path: Path, *, may_be_database: bool = False) -> None:
    """Refuse a place that must not be written. Call this before opening any database."""
    claim_output(path)
    refuse_side_file(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if not may_be_database and is_sqlite_file(path):
        raise InputError(f"{path} is a SQLite database. Write to another file.")


def check_folder_of(path: Path) -> None:
    if not path.exists() and not path.resolve().parent.is_dir():
        raise InputError(f"Cannot write {path}: the folder {path.parent} does not exist.")


def refuse_existing(path: Path) -> None:
    if path.is_file() and not is_stream(path):
        raise InputError(f"{path} already exists. Choose another name, or add --force.")


def is_stream(path: Path) -> bool:
    """Tell whether the path is a device, a pipe or an open file, none of which may be replaced."""
    return _descriptor_of(path) is not None or (path.exists() and not path.is_file())


@contextmanager
def output_file(path: Path) -> Iterator[BinaryIO]:
    """Open a stream as it is. Open an ordinary file so that it changes only on success."""
    if (descriptor := _descriptor_of(path)) is not None:
        # Opening it by name would start a second position in the file, or empty it.
        with io.BufferedWriter(io.FileIO(descriptor, "w", closefd=False)) as stream:
            yield stream
    elif is_stream(path):
        with path.open("wb") as file:
            yield file
    else:
        with replacing(path) as unfinished, unfinished.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Provide an empty file that takes the place, owner and mode of `path` on success."""
    check_folder_of(path)
    target = path.resolve()
    old = target.stat() if target.exists() else None
    unfinished = target.with_name(f".{secrets.token_hex(6)}.partial")
    with cleaning_up(partial(unfinished.unlink, missing_ok=True)):
        try:
            unfinished.touch(0o600 if old else 0o666, exist_ok=False)
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(path)) from None
        yield unfinished
        if old:
            # Only root may give a file away, and Windows has no owners of this kind.
            for owner in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(OSError, AttributeError):
                    os.chown(unfinished, *owner)
            unfinished.chmod(stat.S_IMODE(old.st_mode))
        stop_if_interrupted()
        unfinished.replace(target)


def _descriptor_of(path: Path) -> int | None:
    """Return the open descriptor that the path stands for, as /dev/stdout stands for 1."""
    folders = {os.path.realpath(folder) for folder in _DESCRIPTOR_FOLDERS}
    # Follow links one at a time: resolving them all would lead past /dev/fd/N to the file itself.
    step = path
    while not (step.name.isdecimal() and os.path.realpath(step.parent) in folders):
        if not step.is_symlink():
            return next(
                (number for number in _STDOUT_AND_STDERR if _is_open_as(path, number)), None
            )
        step = step.parent / step.readlink()
    return int(step.name)


def _is_open_as(path: Path, descriptor: int) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(descriptor))
    except OSError:
        return False
