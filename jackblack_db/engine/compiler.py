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
from llvmlite import ir
from numba.core.caching import FunctionCache
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload, register_jitable

from jackblack_db.core import shuffle
from jackblack_db.engine import loops

# A loop allocates nothing and never divides by zero, so it needs neither guard.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_MULTIPLIER_HIGH, _MULTIPLIER_LOW = map(np.uint64, (0x2360ED051FC65DA4, 0x4385DF649FCCF645))
_ONE_AT_A_TIME = threading.Lock()


def machine_code(loop: Callable[..., Any], arguments: Sequence[Any]) -> Callable[..., Any]:
    """The loop compiled for such arguments, with every other function of its module inlined."""
    with _ONE_AT_A_TIME:
        entry: Any = _dispatcher(loop)
        entry.compile(tuple(map(numba.typeof, arguments)))
    return entry  # type: ignore[no-any-return]


@cache
def _dispatcher(loop: Callable[..., Any]) -> Any:
    for helper in vars(sys.modules[loop.__module__]).values():
        if inspect.isfunction(helper) and helper.__module__ == loop.__module__:
            _inlined(helper)
    entry = numba.njit(nogil=True, **_OPTIONS)(loop)
    # This fails if no folder can hold the cache.
    with suppress(RuntimeError):
        entry._cache = _Cache(loop)
    return entry


@cache
def _inlined(helper: Callable[..., Any]) -> Any:
    return register_jitable(forceinline=True, **_OPTIONS)(helper)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own notices an edit to one file only, and fails for good on a damaged one."""

    def _index_key(self, *signature: Any) -> Any:
        game_folder = Path(inspect.getfile(self._py_func)).parent
        shared = map(Path, (__file__, loops.__file__, shuffle.__file__))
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


@intrinsic  # type: ignore[untyped-decorator]
def _multiply_add(_context: Any, a: Any, b: Any, c: Any, d: Any, e: Any, f: Any) -> Any:
    """ab × cd + ef in 128 bits, with each number as its high and its low half."""

    def generate(context: Any, builder: Any, signature: Any, halves: Any) -> Any:
        wide = ir.IntType(128)
        parts = [builder.zext(half, wide) for half in halves]
        x, y, z = (builder.or_(builder.shl(parts[n], wide(64)), parts[n + 1]) for n in (0, 2, 4))
        result = builder.add(builder.mul(x, y), z)
        split = [builder.trunc(n, ir.IntType(64)) for n in (builder.lshr(result, wide(64)), result)]
        return context.make_tuple(builder, signature.return_type, split)

    return numba.types.UniTuple(numba.uint64, 2)(*[numba.uint64] * 6), generate


@_standing_for(shuffle.next_below)
def _next_below(words: Any, bound: int) -> Any:
    high, low = _multiply_add(
        words[0], words[1], _MULTIPLIER_HIGH, _MULTIPLIER_LOW, words[2], words[3]
    )
    words[0], words[1] = high, low
    mixed, turn = high ^ low, high >> np.uint64(58)
    # Numba would take uint64 % int64 through a float, and lose the word's low bits.
    return (mixed >> turn | mixed << (-turn & np.uint64(63))) % np.uint64(bound)


_standing_for(shuffle.unsigned)(lambda index: np.uint64(index))
_standing_for(loops.highest_bit)(lambda mask: 63 - leading_zeros(np.int64(mask)))
_inlined(shuffle.shuffle)
