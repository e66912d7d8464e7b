"""Compiling a game's loop with Numba.

Importing this costs about half a second, and a loop's first use a few seconds more.

`next_below`, `trial_words` and `skip` replace the functions of those names in `core/shuffle.py`,
and must give the very same words, so the constants are NumPy's. Their `words` is an array of four
numbers: the high and low halves of the generator's state, then those of its increment.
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
from llvmlite import ir
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import intrinsic, overload, register_jitable
from numba.np import linalg

from jackblack_db.core import intrinsics, shuffle
from jackblack_db.engine import row_logs

_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_MULTIPLIER_HIGH, _MULTIPLIER_LOW = map(np.uint64, divmod(_MULTIPLIER, 2**64))
_ZERO, _ONE, _HALF, _LAST_BIT = map(np.uint64, (0, 1, 32, 63))
_LOW_HALF = np.uint64(2**32 - 1)
_POOL_SIZE = 4
_POOL_START, _POOL_STEP = np.uint64(0x43B0D7E5), np.uint64(0x931E8875)
_STATE_START, _STATE_STEP = np.uint64(0x8B51F9DD), np.uint64(0x58F38DED)
_MIX_LEFT, _MIX_RIGHT = np.uint64(0xCA01F9DD), np.uint64(0x4973F715)
_LONGEST_JUMP = 512
_LARGEST_RECIPROCAL = np.uint64(512)
_RECIPROCALS = np.array(
    [(2**64 - 1) // max(n, 1) for n in range(_LARGEST_RECIPROCAL + 1)], np.uint64
)

_helper = register_jitable(_nrt=False)

# A loop allocates nothing and never divides by zero, so it needs neither guard.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_ONE_AT_A_TIME = threading.Lock()
_PACKAGE = __name__.partition(".")[0]
_EQUIVALENTS: dict[Callable[..., Any], Callable[..., Any]] = {}


def _jumps() -> Any:
    """The table that lets `skip` take many steps at once.

    n steps take a state s with increment i to a·s + b·i. Row n has the halves of a and of b.
    """
    a, b, rows = 1, 0, []
    for _ in range(_LONGEST_JUMP + 1):
        rows.append((*divmod(a, 2**64), *divmod(b, 2**64)))
        a, b = a * _MULTIPLIER % 2**128, (b * _MULTIPLIER + 1) % 2**128
    return np.array(rows, np.uint64)


_JUMPS = _jumps()


@intrinsic  # type: ignore[untyped-decorator]
def _multiply_add(_context: Any, a: Any, b: Any, c: Any, d: Any, e: Any, f: Any) -> Any:
    """Work out x × y + z in 128 bits. Each of those is given as its high half, then its low."""

    def generate(context: Any, builder: Any, signature: Any, halves: Any) -> Any:
        wide = ir.IntType(128)
        parts = [builder.zext(half, wide) for half in halves]
        x, y, z = (builder.or_(builder.shl(parts[n], wide(64)), parts[n + 1]) for n in (0, 2, 4))
        result = builder.add(builder.mul(x, y), z)
        split = [builder.trunc(n, ir.IntType(64)) for n in (builder.lshr(result, wide(64)), result)]
        return context.make_tuple(builder, signature.return_type, split)

    return numba.types.UniTuple(numba.uint64, 2)(*[numba.uint64] * 6), generate


def next_below(words: Any, bound: int) -> Any:
    """Step the generator. Its word is the XOR of the state's halves, rotated by the top 6 bits."""
    high, low = _multiply_add(
        words[0], words[1], _MULTIPLIER_HIGH, _MULTIPLIER_LOW, words[2], words[3]
    )
    words[0], words[1] = high, low
    mixed, rotation = high ^ low, high >> np.uint64(58)
    # Numba would take uint64 % int64 through a float, and lose the word's low bits.
    word, divisor = mixed >> rotation | mixed << (-rotation & _LAST_BIT), np.uint64(bound)
    if divisor > _LARGEST_RECIPROCAL:
        return word % divisor
    # Many processors divide slowly. This quotient is right or 1 too low (Barrett's reduction).
    quotient, _ = _multiply_add(_ZERO, word, _ZERO, _RECIPROCALS[divisor], _ZERO, _ZERO)
    remainder = word - quotient * divisor
    # If the remainder is right already, subtracting wraps round to a greater number.
    return min(remainder, remainder - divisor)


def skip(words: Any, count: int) -> None:
    while count > 0:
        row = _JUMPS[min(count, _LONGEST_JUMP)]
        high, low = _multiply_add(words[2], words[3], row[2], row[3], _ZERO, _ZERO)
        words[0], words[1] = _multiply_add(words[0], words[1], row[0], row[1], high, low)
        count -= _LONGEST_JUMP


def trial_words(words: Any, seed: int, trial_no: int) -> Any:
    """Overwrite `words` with the generator `PCG64(SeedSequence([seed, trial_no]))`."""
    _fill_pool(words, np.uint64(seed), np.uint64(trial_no))
    pool, factor = (words[0], words[1], words[2], words[3]), _STATE_START
    for place in range(_POOL_SIZE):
        low, factor = _hashed(pool[2 * place % _POOL_SIZE], factor, _STATE_STEP)
        high, factor = _hashed(pool[(2 * place + 1) % _POOL_SIZE], factor, _STATE_STEP)
        words[place] = high << _HALF | low
    # PCG64 makes its increment odd, adds that to the state, and takes one step.
    words[2], words[3] = words[2] << _ONE | words[3] >> _LAST_BIT, words[3] << _ONE | _ONE
    high, low = _multiply_add(words[0], words[1], _ZERO, _ONE, words[2], words[3])
    words[0], words[1] = _multiply_add(
        high, low, _MULTIPLIER_HIGH, _MULTIPLIER_LOW, words[2], words[3]
    )
    return words


@_helper  # type: ignore[untyped-decorator]
def _fill_pool(pool: Any, seed: Any, trial_no: Any) -> None:
    """Mix the numbers into SeedSequence's pool. Each takes one 32-bit place, or two if need be."""
    pool[0], pool[1], pool[3] = seed & _LOW_HALF, seed >> _HALF, _ZERO
    after_seed = 2 if seed >> _HALF else 1
    pool[after_seed], pool[after_seed + 1] = trial_no & _LOW_HALF, trial_no >> _HALF
    factor = _POOL_START
    for place in range(_POOL_SIZE):
        pool[place], factor = _hashed(pool[place], factor, _POOL_STEP)
    for source in range(_POOL_SIZE):
        for place in range(_POOL_SIZE):
            if place != source:
                hashed, factor = _hashed(pool[source], factor, _POOL_STEP)
                mixed = (_MIX_LEFT * pool[place] - _MIX_RIGHT * hashed) & _LOW_HALF
                pool[place] = mixed ^ mixed >> np.uint64(16)


@_helper  # type: ignore[untyped-decorator]
def _hashed(value: Any, factor: Any, step: Any) -> tuple[Any, Any]:
    """The hash, and the factor for the next one."""
    next_factor = factor * step & _LOW_HALF
    value = (value ^ factor) * next_factor & _LOW_HALF
    return value ^ value >> np.uint64(16), next_factor


def machine_code(loop: Callable[..., Any], arguments: Sequence[Any]) -> Callable[..., Any]:
    """The loop compiled for such arguments, with every function that it calls inlined."""
    with _ONE_AT_A_TIME:
        return _dispatcher(loop).compile(tuple(map(numba.typeof, arguments)))  # type: ignore[no-any-return]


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
_replace_when_compiled(shuffle.next_below, next_below)
_replace_when_compiled(shuffle.trial_words, trial_words)
_replace_when_compiled(shuffle.skip, skip)
_replace_when_compiled(intrinsics.unsigned, lambda index: np.uint64(index))
_replace_when_compiled(intrinsics.highest_bit, lambda mask: 63 - leading_zeros(np.int64(mask)))
_inlined(shuffle.shuffle)
_inlined(row_logs.append_row)
