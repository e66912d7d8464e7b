"""The loop in machine code. Importing this costs about half a second, or a few the first time."""

from collections.abc import Callable

import numba
import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numba.extending import overload, register_jitable

from jackblack_db.games.jackblack import loop

for helper in (
    loop.shuffle,
    loop.play_round,
    loop.card_at,
    loop.add_card,
    loop.best_total,
    loop.log_hand,
    loop.log_values,
):
    register_jitable(forceinline=True, error_model="numpy")(helper)


def _highest_sum(sums):  # type: ignore[no-untyped-def]
    return lambda sums: 63 - leading_zeros(np.int64(sums))


def _remainder(word, divisor):  # type: ignore[no-untyped-def]
    # Numba would take uint64 % int64 through a float, and lose the word's low bits.
    return lambda word, divisor: np.int64(word % np.uint64(divisor))


# Numba compares each signature above with its lambda's, so they cannot carry annotations.
overload(loop.highest_sum)(_highest_sum)
overload(loop.remainder, jit_options={"error_model": "numpy"})(_remainder)


def _compile(*, cache: bool) -> Callable[..., None]:
    compiled: Callable[..., None] = numba.njit(cache=cache, nogil=True, error_model="numpy")(
        loop.play_trials
    )
    return compiled


try:
    play_trials = _compile(cache=True)
except RuntimeError:
    # No folder can hold Numba's cache.
    play_trials = _compile(cache=False)
