"""Dou Dizhu's cards. Suits never matter, so a set of cards is a count for each rank.

Those counts are packed into one integer, four bits a rank with the 3s lowest. Sets then add and
subtract as numbers, and one subtraction tells whether a hand holds a play.
"""

from collections.abc import Sequence
from functools import cache

from jackblack_db.core.cards import Card, Deck
from jackblack_db.engine.french_deck import SUITS

RANKS = "3456789TJQKA2BR"
ACE, BLACK_JOKER, RED_JOKER = map(RANKS.index, "ABR")
_VALUE_OF_A_THREE = 3

ONE = tuple(1 << 4 * rank for rank in range(len(RANKS)))
"""One card of each rank."""
BOTH_JOKERS = ONE[BLACK_JOKER] + ONE[RED_JOKER]
GUARDS = 8 * sum(ONE)
"""The top bit of every count. `(hand | GUARDS) - play` keeps them all if the hand has the play."""


def value_of(rank: int) -> int:
    return rank + _VALUE_OF_A_THREE


_CARDS = [(suit, rank) for rank in range(BLACK_JOKER) for suit in SUITS]
_CARDS += [("joker", BLACK_JOKER), ("joker", RED_JOKER)]
DECK = Deck([Card(kind, RANKS[r], value_of(r), value_of(r)) for kind, r in _CARDS], "54-card deck")
RANK_OF = {card_no: rank for card_no, (_, rank) in enumerate(_CARDS, 1)}


def counts_of(cards: int) -> list[int]:
    return [cards >> 4 * rank & 15 for rank in range(len(RANKS))]


@cache
def text_of(cards: int) -> str:
    return "".join(rank * count for rank, count in zip(RANKS, counts_of(cards), strict=True))


def packed_from(counts: Sequence[int]) -> int:
    return sum(count * one for count, one in zip(counts, ONE, strict=True))
