"""Dou Dizhu's cards. Suits never matter, so a set of cards is a count for each rank.

Those counts are packed into one integer, four bits a rank with the 3s lowest. Sets then add and
subtract as numbers, and one subtraction tells whether a hand holds a play.
"""

from collections.abc import Sequence
from functools import cache

from jackblack_db.core.cards import Card, Deck
from jackblack_db.engine.french_deck import SUITS

RANKS = "3456789TJQKA2BR"
RANK_COUNT = len(RANKS)
ACE, BLACK_JOKER, RED_JOKER = map(RANKS.index, "ABR")
_VALUE_OF_A_THREE = 3

BITS_PER_RANK = 4
COUNT_MASK = 0b1111
ONE = tuple(1 << BITS_PER_RANK * rank for rank in range(RANK_COUNT))
"""One card of each rank, packed."""
BOTH_JOKERS = ONE[BLACK_JOKER] + ONE[RED_JOKER]
GUARDS = 0b1000 * sum(ONE)
"""The top bit of every count, which is spare because no count reaches 8.

In `(hand | GUARDS) - play`, a rank loses its guard only if the hand has too few cards of it.
"""


def value_of(rank: int) -> int:
    return rank + _VALUE_OF_A_THREE


_CARDS = [(suit, rank) for rank in range(BLACK_JOKER) for suit in SUITS]
_CARDS += [("joker", BLACK_JOKER), ("joker", RED_JOKER)]
DECK = Deck([Card(kind, RANKS[r], value_of(r), value_of(r)) for kind, r in _CARDS], "54-card deck")
RANKS_IN_DECK = tuple(rank for _, rank in _CARDS)


def counts_of(cards: int) -> list[int]:
    return [(cards >> BITS_PER_RANK * rank) & COUNT_MASK for rank in range(RANK_COUNT)]


def packed_from(counts: Sequence[int]) -> int:
    return sum(count * one for count, one in zip(counts, ONE, strict=True))


def text_of(cards: int) -> str:
    return "".join(rank * count for rank, count in zip(RANKS, counts_of(cards), strict=True))


text_of_play = cache(text_of)
"""There are few enough plays to remember the text of each, but there are too many hands."""
