"""NumPy's PCG64 and SeedSequence, written again so that compiled loops can inline them.

Each public function here replaces the one of the same name in `core/shuffle.py`, and must give
the very same words, so the constants are NumPy's. `words` is an array of four numbers: the high
and low halves of the generator's state, then those of its increment.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, register_jitable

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
