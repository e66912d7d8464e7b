"""The loop in machine code. Importing this costs about half a second, or a few the first time."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, register_jitable
from numba.np.random.generator_core import next_uint64

from jackblack_db.games.jackblack import loop

# The loop allocates nothing and never divides by zero, so it needs neither guard.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}

_HELPERS = (
    loop.shuffle,
    loop.repeat_from_top,
    loop.play_deck,
    loop.play_round,
    loop.add_card,
    loop.log_hand,
    loop.log_values,
)
_EQUIVALENTS: dict[Callable[..., int], Callable[..., Any]] = {
    loop.highest_sum: lambda sums: 63 - leading_zeros(np.int64(sums)),
    # Numba would take uint64 % int64 through a float, and lose the word's low bits.
    loop.next_below: lambda words, bound: next_uint64(words) % np.uint64(bound),
    loop.unsigned: lambda index: np.uint64(index),
}


def _substitute(plain: Callable[..., int], equivalent: Callable[..., Any]) -> None:
    overload(plain, jit_options=_OPTIONS, strict=False)(lambda *_types: equivalent)


for helper in _HELPERS:
    register_jitable(forceinline=True, **_OPTIONS)(helper)
for pair in _EQUIVALENTS.items():
    _substitute(*pair)

play_trials: Callable[..., None]
try:
    play_trials = numba.njit(cache=True, nogil=True, **_OPTIONS)(loop.play_trials)
except RuntimeError:
    # No folder can hold Numba's cache.
    play_trials = numba.njit(nogil=True, **_OPTIONS)(loop.play_trials)
