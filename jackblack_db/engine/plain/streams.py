"""Each trial's generator, as `trial_stream` gives it, but seeded for many trials at once.

NumPy's `SeedSequence` takes longer to mix one seed than a small game takes to play. This does the
same arithmetic on arrays. NumPy promises not to change it, and a test holds the two together.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import PCG64
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray

from jackblack_db.core.shuffle import trial_stream

_TRIALS_AT_ONCE = 1_024
_WORD = 2**32
_POOL_SIZE = 4
_MIXING_IN, _DRAWING_OUT = (0x43B0D7E5, 0x931E8875), (0x8B51F9DD, 0x58F38DED)
_LEFT, _RIGHT = np.uint32(0xCA01F9DD), np.uint32(0x4973F715)

Words = NDArray[np.uint32]


class TrialStreams(ISeedSequence):
    """To a generator that it starts, it stands for that trial's `SeedSequence`."""

    def __init__(self, seed: int) -> None:
        self._seed, self._batch, self._place = seed, -1, 0
        self._states: NDArray[np.uint64] = np.empty(0, np.uint64)

    def of(self, trial_no: int) -> PCG64:
        batch, self._place = divmod(trial_no, _TRIALS_AT_ONCE)
        if batch != self._batch:
            if trial_no >= _WORD:
                return trial_stream(self._seed, trial_no)
            self._batch, self._states = batch, _states(self._seed, batch * _TRIALS_AT_ONCE)
        return PCG64(self)  # type: ignore[arg-type]

    def generate_state(self, n_words: int, dtype: Any = None) -> Any:
        return self._states[self._place]


def _states(seed: int, first_trial: int) -> NDArray[np.uint64]:
    trials = np.arange(first_trial, first_trial + _TRIALS_AT_ONCE, dtype=np.uint32)
    halves = [seed] if seed < _WORD else [seed % _WORD, seed // _WORD]
    entropy = [*(np.full_like(trials, half) for half in halves), trials]
    entropy += [np.zeros_like(trials)] * (_POOL_SIZE - len(entropy))
    hashed = _hasher(*_MIXING_IN)
    pool = list(map(hashed, entropy))
    for source in range(_POOL_SIZE):
        for target in range(_POOL_SIZE):
            if source != target:
                mixed = _LEFT * pool[target] - _RIGHT * hashed(pool[source])
                pool[target] = mixed ^ (mixed >> 16)
    words = np.stack(list(map(_hasher(*_DRAWING_OUT), pool * 2)), axis=1)
    return words.astype("<u4").view("<u8").astype(np.uint64)


def _hasher(constant: int, multiplier: int) -> Callable[[Words], Words]:
    def hashed(words: Words) -> Words:
        nonlocal constant
        words = words ^ np.uint32(constant)
        constant = constant * multiplier % _WORD
        words *= np.uint32(constant)
        words ^= words >> 16
        return words

    return hashed
