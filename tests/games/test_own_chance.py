"""The quick ways to a user's game's chance give the numbers that NumPy's and Python's own do."""

import copy
import pickle
from random import Random

import pytest
from numpy.random import PCG64, SeedSequence

from jackblack_db.core.limits import MAX_SEED
from jackblack_db.engine.plain.streams import TrialStreams
from jackblack_db.engine.strategies import own_numbers, own_random


@pytest.mark.parametrize("seed", [0, 1, 2**32 - 1, 2**32, 123_456_789_012_345, MAX_SEED])
def test_a_trials_stream_is_numpys(seed):
    streams = TrialStreams(seed)
    for trial_no in (1, 2, 1023, 1024, 5, 10**9, 2**32 - 1, 2**32):
        expected = PCG64(SeedSequence([seed, trial_no])).random_raw(4)
        assert list(streams.of(trial_no).random_raw(4)) == list(expected)


@pytest.mark.parametrize(
    "moved", [lambda r: r, copy.deepcopy, lambda r: pickle.loads(pickle.dumps(r))]
)
def test_a_seats_numbers_are_pythons(moved):
    expected = Random("7 3 2").random()
    assert own_numbers(7, 3, 2)() == moved(own_random(7, 3, 2)).random() == expected
    assert own_random(7, 3, 2).sample(range(99), 5) == Random("7 3 2").sample(range(99), 5)
