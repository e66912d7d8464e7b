"""The ordinary pack of 52 cards."""

from collections.abc import Mapping, Sequence

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.text import check_choice

SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


def french_deck(values: Mapping[str, tuple[int, int]], source: str) -> Deck:
    """Suit after suit, each from 2 to ace. `values` gives a rank's least and greatest value."""
    cards = [Card(suit, rank + pip, *values[rank]) for suit, pip in SUITS.items() for rank in RANKS]
    return Deck(cards, source)


def playing_cards(values: Mapping[str, int], suits: Sequence[str] = tuple(SUITS)) -> list[Card]:
    """A card of each suit for every rank that has a value.

    >>> [(card.face, card.value) for card in playing_cards({"J": 1, "Q": 2}, ["spades"])]
    [('J♠', 1), ('Q♠', 2)]
    """
    for suit in suits:
        check_choice("A suit", suit, SUITS)
    return [
        Card(suit, rank + SUITS[suit], value, value)
        for suit in suits
        for rank, value in values.items()
    ]
