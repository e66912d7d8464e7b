"""Compiling a game's loop with Numba.

Importing this costs about half a second, and a loop's first use a few seconds more.
"""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, register_jitable
from numba.np import linalg

from jackblack_db.core import intrinsics, shuffle
from jackblack_db.engine import pcg, row_logs

# A loop allocates nothing and never divides by zero, so it needs neither guard.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_ONE_AT_A_TIME = threading.Lock()
_PACKAGE = __name__.partition(".")[0]
_EQUIVALENTS: dict[Callable[..., Any], Callable[..., Any]] = {}


def machine_code(loop: Callable[..., Any], arguments: Sequence[Any]) -> Callable[..., Any]:
    """The loop compiled for such arguments, with every function that it calls inlined."""
    with _ONE_AT_A_TIME:
        entry: Any = _dispatcher(loop)
        entry.compile(tuple(map(numba.typeof, arguments)))
    return entry  # type: ignore[no-any-return]


@cache
def _dispatcher(loop: Callable[..., Any]) -> Any:
    _inline_from(loop.__module__)
    entry = numba.njit(nogil=True, **_OPTIONS)(loop)
    # This fails if no folder can hold the cache.
    with suppress(RuntimeError):
        entry._cache = _Cache(loop)
    return entry


@cache
def _inline_from(module: str) -> None:
    """Let compiled code call the module's functions, and those that it imports from its game."""
    game = module.split(".")[:3]
    for helper in filter(inspect.isfunction, vars(sys.modules[module]).values()):
        if helper.__module__.split(".")[:3] == game:
            _inlined(helper)
            if helper.__module__ != module:
                _inline_from(helper.__module__)


@cache
def _inlined(helper: Callable[..., Any]) -> Any:
    return register_jitable(forceinline=True, **_OPTIONS)(helper)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Machine code in files that are named after everything that it was compiled from.

    Numba's own cache notices an edit to one file only, and fails for good on a damaged one. It
    also reuses file names and writes its index first, so a failed save can revive old code.
    """

    def __init__(self, loop: Callable[..., Any]) -> None:
        super().__init__(loop)
        self._loop_name = f"{loop.__module__.rpartition('.')[2]}.{loop.__qualname__}"
        self._code_hash = _short_hash(_ingredients((loop, *_OPTIONS.items()), set()))

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            self._choose_files(signature, context.codegen())
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            self._choose_files(signature, compiled.codegen)
            super().save_overload(signature, compiled)
            for path in Path(self.cache_path).glob(f"{self._loop_name}-*.nb[ic]"):
                if self._code_hash not in path.name:
                    path.unlink()

    def _choose_files(self, signature: Any, codegen: Any) -> None:
        target = signature, codegen.magic_tuple(), numba.__version__, *_field_names(signature)
        name = f"{self._loop_name}-{self._code_hash}.{_short_hash(target)}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, self._code_hash)


def _ingredients(value: Any, seen: set[object]) -> Iterator[object]:
    """Yield all that machine code takes from a value: for a function, what it calls and reads.

    They come from memory and not from files, so an edit elsewhere changes nothing, and neither
    does an upgrade while this process runs.
    """
    if isinstance(value, tuple | list):
        yield type(value).__name__, getattr(value, "_fields", len(value))
        for item in value:
            yield from _ingredients(item, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype.str, value.shape, value.tobytes()
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames
        yield from _ingredients(value.co_consts, seen)
    elif isinstance(value, type):
        details = ("_fields", "_field_defaults", "__members__")
        yield value.__qualname__, [getattr(value, name, None) for name in details]
    elif not callable(value):
        yield sorted(value) if isinstance(value, frozenset) else value
    elif not (getattr(value, "__module__", None) or "").startswith(_PACKAGE):
        yield value.__name__
    elif value in seen:
        yield value.__qualname__
    else:
        seen.add(value)
        function = inspect.unwrap(_EQUIVALENTS.get(value, value))
        parts = function.__code__, function.__defaults__, _globals_read_by(function)
        yield from _ingredients(parts, seen)


def _globals_read_by(function: Any) -> list[object]:
    """One of our modules stands for those of its names that the function uses."""
    codes = [function.__code__]
    for code in codes:
        codes += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    names = [name for code in codes for name in code.co_names]
    found, scopes = [], [function.__globals__]
    for scope in scopes:
        for value in (scope[name] for name in names if name in scope):
            if not inspect.ismodule(value):
                found.append(value)
            elif value.__name__.startswith(_PACKAGE) and scope is function.__globals__:
                scopes.append(vars(value))
    return found


def _field_names(numba_types: Any) -> Iterator[object]:
    """A signature does not show the order of a named tuple's fields, but machine code needs it."""
    for each in numba_types:
        if isinstance(each, numba.types.BaseTuple):
            yield getattr(each, "fields", None)
            yield from _field_names(each.types)


def _short_hash(values: Iterable[object]) -> str:
    return hashlib.sha256(repr([sys.version, *values]).encode()).hexdigest()[:16]


def _replace_when_compiled(plain: Callable[..., Any], equivalent: Callable[..., Any]) -> None:
    """Have compiled code use `equivalent` wherever a loop calls `plain`."""
    _EQUIVALENTS[plain] = equivalent
    options = _OPTIONS | {"forceinline": True}
    overload(plain, jit_options=options, strict=False)(lambda *_types: equivalent)


def _load_array_maths_without_scipy() -> None:
    """Numba takes a fifth of a second to import SciPy's BLAS, only to learn that it is installed.

    It is told so instead. Code that does use BLAS still imports it.
    """
    if find_spec("scipy") is not None:
        ensure_blas, linalg.ensure_blas = linalg.ensure_blas, lambda: None
        try:
            import_module("numba.np.arraymath")
        finally:
            linalg.ensure_blas = ensure_blas


_load_array_maths_without_scipy()
_replace_when_compiled(shuffle.next_below, pcg.next_below)
_replace_when_compiled(shuffle.trial_words, pcg.trial_words)
_replace_when_compiled(shuffle.skip, pcg.skip)
_replace_when_compiled(intrinsics.unsigned, lambda index: np.uint64(index))
_replace_when_compiled(intrinsics.highest_bit, lambda mask: 63 - leading_zeros(np.int64(mask)))
_inlined(shuffle.shuffle)
_inlined(row_logs.append_row)
