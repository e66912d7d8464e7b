"""Compiled loops work out NumPy's random words for themselves, and must get the same ones."""

from array import array

from numpy.random import PCG64, SeedSequence

from jackblack_db.core.limits import MAX_SEED
from jackblack_db.core.shuffle import long_stream, next_below, skip, trial_words
from jackblack_db.engine.loops import run_loop, words_for_loop


def word_after(words, seed, trial_no, skipped, found):
    words = trial_words(words, seed, trial_no)
    skip(words, skipped)
    found[0] = next_below(words, 2**62)


def test_a_trials_words_are_numpys_however_many_are_skipped():
    cases = [(0, 1, 0), (2**32 - 1, 2**32, 512), (2**32, 9, 513), (MAX_SEED, 2**40, 1500)]
    for seed, trial_no, skipped in cases:
        expected = int(PCG64(SeedSequence([seed, trial_no])).random_raw(skipped + 1)[-1]) % 2**62
        for compiled in (False, True):
            words, found = words_for_loop(long_stream(0), compiled=compiled), array("q", [0])
            run_loop(word_after, words, seed, trial_no, skipped, found, compiled=compiled)
            assert found[0] == expected
