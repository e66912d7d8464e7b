"""The data files that a user's code reads from beside it: seeing them opened, and storing them."""

import base64
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jackblack_db.core.errors import InputError

LARGEST_STORED_BYTES = 2**16
_HASHED, _ENCODED = "sha256:", "base64:"

_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)


def stored_form(file: Path) -> str:
    """A small file's own text, or else its bytes in Base64. A large file's hash.

    A hidden file, such as `.env`, often holds a secret, so it too is kept only as its hash.
    """
    try:
        status = file.stat()
        if status.st_size > LARGEST_STORED_BYTES or file.name.startswith("."):
            return _hashed(file, status.st_size, status.st_ctime_ns)
        content = file.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    with suppress(UnicodeDecodeError):
        text = content.decode()
        if "\0" not in text and not text.startswith((_HASHED, _ENCODED)):
            return text
    return _ENCODED + base64.b64encode(content).decode()


def content_of(stored: str) -> bytes | None:
    """The bytes of a file from its `stored_form`, unless that is only a hash."""
    if stored.startswith(_ENCODED):
        return base64.b64decode(stored.removeprefix(_ENCODED))
    return None if stored.startswith(_HASHED) else stored.encode()


@lru_cache(maxsize=256)
def _hashed(file: Path, _size: int, _changed_at: int) -> str:
    with file.open("rb") as content:
        return _HASHED + hashlib.file_digest(content, "sha256").hexdigest()


@contextmanager
def noting_reads(files: list[Path]) -> Iterator[None]:
    """Add to the list each file that this thread opens in the block, only to read it."""
    _listen_for_opens()
    token = _opened.set(files)
    try:
        yield
    finally:
        _opened.reset(token)


@cache
def _listen_for_opens() -> None:
    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and (files := _opened.get()) is not None:
            file, _, flags = arguments
            if not isinstance(file, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                files.append(Path(os.fsdecode(file)).absolute())

    sys.addaudithook(note)
