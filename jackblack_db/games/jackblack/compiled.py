"""The loop in machine code. Importing this costs about half a second, or a few the first time."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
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


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own notices an edit to one file only, and fails for good on a damaged one."""

    def _index_key(self, *signature: Any) -> Any:
        sources = sorted(Path(__file__).parent.glob("*.py"))
        digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources))
        return super()._index_key(*signature), digest.hexdigest()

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


play_trials = numba.njit(nogil=True, **_OPTIONS)(loop.play_trials)
# This fails if no folder can hold the cache.
with suppress(RuntimeError):
    play_trials._cache = _Cache(loop.play_trials)
