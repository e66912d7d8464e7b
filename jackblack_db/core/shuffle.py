"""The shuffle. A stored seed must give the same cards for ever, so nothing here may change.

It rests only on PCG64's raw words, the one stream that NumPy promises to keep stable. NumPy is
imported late because an unshuffled run has no use for it.
"""

import secrets
from collections.abc import Iterable, Iterator, MutableSequence
from itertools import chain, islice, repeat
from typing import TYPE_CHECKING, TypeVar

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.limits import MAX_SEED, check_range

if TYPE_CHECKING:
    from numpy.random import PCG64

Item = TypeVar("Item")
Words = Iterator[int]

_WORDS_PER_FETCH = 256
# A chosen seed is short enough to retype, and exact in programs that read JSON numbers as doubles.
_CHOSEN_SEEDS = 10**12


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(_CHOSEN_SEEDS)
    return check_range("The seed", seed, 0, MAX_SEED)


def words_of(generator: "PCG64") -> Words:
    """Yield the generator's raw 64-bit words without end."""
    return chain.from_iterable(generator.random_raw(n).tolist() for n in repeat(_WORDS_PER_FETCH))


def long_stream(seed: int, start: int = 0) -> "PCG64":
    """Return the generator that all of a run's trials share, with `start` words skipped."""
    from numpy.random import PCG64

    return PCG64(seed).advance(start)


def trial_stream(seed: int, trial_no: int) -> "PCG64":
    """Return a generator for one trial alone."""
    from numpy.random import PCG64, SeedSequence

    return PCG64(SeedSequence([seed, trial_no]))


def shuffle(pool: MutableSequence[Item], order: MutableSequence[Item], words: Words) -> None:
    """Deal the whole pool into `order`, using one word for each item. Numba compiles this too."""
    size = len(pool)
    for place in range(size):
        left = size - place
        pick = next_below(words, left)
        order[unsigned(place)] = pool[pick]
        pool[pick] = pool[unsigned(left - 1)]


def shuffled(items: Iterable[Item], words: Words) -> list[Item]:
    """Return the items in a shuffled order, top first.

    >>> shuffled("abc", iter([4, 0, 9]))
    ['b', 'a', 'c']
    """
    order = list(items)
    shuffle(order.copy(), order, words)
    return order


class Stream:
    """One trial's random words, for a game that cannot tell beforehand how many it will use."""

    def __init__(self, seed: int, trial_no: int) -> None:
        self._words = trial_words(None, seed, trial_no)

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return shuffled(items, self._words)

    def below(self, bound: int) -> int:
        return next_below(self._words, bound)


def trial_words(words: Words | None, seed: int, trial_no: int) -> Words:
    """Return one trial's random words.

    `words` is the previous trial's stream. Only the compiled version uses it, to reuse its memory.
    """
    return words_of(trial_stream(seed, trial_no))


def skip(words: Words, count: int) -> None:
    """Pass over some words. Compiled code jumps, at a cost that hardly grows with `count`."""
    next(islice(words, count, count), None)


def next_below(words: Words, bound: int) -> int:
    """Use one word to choose a number from 0 to `bound - 1`."""
    return next(words) % bound
