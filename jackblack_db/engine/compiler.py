"""Numba's part. Importing this costs about half a second, and a loop's first use a few more."""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, register_jitable

from jackblack_db.core import shuffle
from jackblack_db.engine import loops, pcg

# A loop allocates nothing and never divides by zero, so it needs neither guard.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_ONE_AT_A_TIME = threading.Lock()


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
    """The module's functions, and those that it takes from the modules beside it."""
    package = module.rpartition(".")[0]
    for helper in filter(inspect.isfunction, vars(sys.modules[module]).values()):
        if helper.__module__.rpartition(".")[0] == package:
            _inlined(helper)
            if helper.__module__ != module:
                _inline_from(helper.__module__)


@cache
def _inlined(helper: Callable[..., Any]) -> Any:
    return register_jitable(forceinline=True, **_OPTIONS)(helper)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own notices an edit to one file only, and fails for good on a damaged one."""

    def _index_key(self, *signature: Any) -> Any:
        game_folder = Path(inspect.getfile(self._py_func)).parent
        shared = map(Path, (__file__, loops.__file__, pcg.__file__, shuffle.__file__))
        sources = b"".join(map(Path.read_bytes, (*shared, *sorted(game_folder.glob("*.py")))))
        return super()._index_key(*signature), hashlib.sha256(sources).hexdigest()

    def load_overload(self, *signature: Any) -> Any:
        try:
            return super().load_overload(*signature)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, *compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(*compiled)


def _standing_for(plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    def register(equivalent: Callable[..., Any]) -> None:
        options = _OPTIONS | {"forceinline": True}
        overload(plain, jit_options=options, strict=False)(lambda *_types: equivalent)

    return register


_standing_for(shuffle.next_below)(pcg.next_below)
_standing_for(shuffle.trial_words)(pcg.trial_words)
_standing_for(shuffle.skip)(pcg.skip)
_standing_for(shuffle.unsigned)(lambda index: np.uint64(index))
_standing_for(loops.highest_bit)(lambda mask: 63 - leading_zeros(np.int64(mask)))
_inlined(shuffle.shuffle)
