"""The data files that a user's code reads from beside it: finding them, and keeping them as text.

Those read while the code loads are seen being opened. One read only during play must be known
before play starts, so it is found by its name in the source.
"""

import ast
import base64
import hashlib
import os
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from jackblack_db.core.errors import InputError

LARGEST_STORED_BYTES = 2**16
_HASHED, _ENCODED = "sha256:", "base64:"
_LONGEST_NAME = 200
_WRITING_CALLS = ("write_", "save", "dump", "to_", "touch", "basicConfig", "FileHandler")
_READING_CALLS = ("read", "load", "open", "fromfile", "genfromtxt", "connect")

_opened: ContextVar[list[Path] | None] = ContextVar("opened", default=None)


def stored_form(file: Path) -> str:
    """A small file's own text, or else its bytes in Base64. A large file's hash."""
    try:
        status = file.stat()
        if status.st_size > LARGEST_STORED_BYTES:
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


class Names(NamedTuple):
    """The strings of a source that may name files, with `*` for a part that is worked out."""

    read: frozenset[str]
    written: frozenset[str]


@lru_cache(maxsize=1024)
def names_in(source: str) -> Names:
    """A name that is only ever written to, such as a log's, is not among those `read`."""
    try:
        nodes = list(ast.walk(tree := ast.parse(source)))
    except (MemoryError, RecursionError, SyntaxError, ValueError):
        return Names(frozenset(), frozenset())
    values = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                values[ast.unparse(target)].append(node.value)
    written: set[str] = set()
    read: set[str] = set()
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        function = getattr(call.func, "attr", getattr(call.func, "id", ""))
        if function.startswith(_WRITING_CALLS) or (function == "open" and _has_writing_mode(call)):
            written.update(_strings_behind(call, values))
        elif function.startswith(_READING_CALLS):
            read.update(_strings_behind(call, values))
    return Names(frozenset(set(_strings(tree)) - (written - read)), frozenset(written))


def paths_named(names: Iterable[str], folders: Iterable[Path]) -> Iterator[Path]:
    """Yield what those names stand for in these folders, or in a subfolder that is named too."""
    names = {name.removeprefix("/").rstrip("/") for name in names}
    names = {name for name in names if name.strip(".*/") and ".." not in name and name[0] != "/"}
    for folder in dict.fromkeys(folders):
        subfolders = [folder / name for name in names if os.path.isdir(folder / name)]  # noqa: PTH112
        yield from subfolders
        for place in (folder, *subfolders):
            for name in names:
                if "*" not in name:
                    if os.path.isfile(place / name):  # noqa: PTH113 (a name may be no valid path)
                        yield place / name
                # In the top folder, a bare ending would match the user's other files as well.
                elif Path(name).suffix[1:].isalnum() and (place != folder or name[:2] != "*."):
                    with suppress(OSError, ValueError):
                        yield from place.glob(name)


def _has_writing_mode(call: ast.Call) -> bool:
    arguments = (*call.args, *(keyword.value for keyword in call.keywords))
    texts = [str(each.value) for each in arguments if isinstance(each, ast.Constant)]
    return any(text.strip("bt+") in ("w", "a", "x") for text in texts)


def _strings_behind(call: ast.Call, values: dict[str, list[ast.expr]]) -> Iterator[str]:
    """Yield the strings in a call, and in whatever was assigned to the variables in it."""
    expressions: list[ast.expr] = [call]
    for expression in expressions:
        yield from _strings(expression)
        for node in ast.walk(expression):
            if isinstance(node, ast.Name | ast.Attribute):
                expressions += [
                    v for v in values.get(ast.unparse(node), ()) if v not in expressions
                ]


def _strings(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            text = "".join(
                str(p.value) if isinstance(p, ast.Constant) else "*" for p in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            text = node.value.replace("{}", "*").replace("%d", "*").replace("%s", "*")
        else:
            continue
        if len(text) <= _LONGEST_NAME:
            yield text
