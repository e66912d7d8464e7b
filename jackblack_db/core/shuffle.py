"""The shuffle. A stored seed must give the same cards for ever, so nothing here may change.

It rests only on PCG64's raw words, the one stream that NumPy promises to keep stable. NumPy is
imported late because an unshuffled run has no use for it.
"""

import secrets
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from typing import TYPE_CHECKING, TypeVar

from jackblack_db.core.limits import MAX_SEED, check_range

if TYPE_CHECKING:
    from numpy.random import PCG64

Item = TypeVar("Item")

_WORDS_A_FETCH = 256
# A chosen seed is short enough to retype, and exact in programs that read JSON numbers as doubles.
_CHOSEN_SEEDS = 10**12


def seed_or_new(seed: int | None) -> int:
    if seed is None:
        return secrets.randbelow(_CHOSEN_SEEDS)
    return check_range("The seed", seed, 0, MAX_SEED)


def words_from(seed: int, start: int = 0) -> "PCG64":
    """The seed's one long stream, with its first `start` words skipped."""
    from numpy.random import PCG64

    return PCG64(seed).advance(start)


def shuffled(items: Iterable[Item], words: Iterator[int]) -> list[Item]:
    """The items in a new order, top first, using one word for each.

    >>> shuffled("abc", iter([4, 0, 9]))
    ['b', 'a', 'c']
    """
    pool = list(items)
    order = []
    for left, word in zip(range(len(pool), 0, -1), words, strict=False):
        pick = word % left
        order.append(pool[pick])
        pool[pick] = pool[left - 1]
    return order


class Stream:
    """One trial's own words, for games that cannot tell beforehand how many they will use."""

    def __init__(self, seed: int, trial_no: int) -> None:
        from numpy.random import PCG64, SeedSequence

        fetch = PCG64(SeedSequence([seed, trial_no])).random_raw
        self._words: Iterator[int] = chain.from_iterable(
            fetch(count).tolist() for count in repeat(_WORDS_A_FETCH)
        )

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return shuffled(items, self._words)

    def below(self, bound: int) -> int:
        return next(self._words) % bound
