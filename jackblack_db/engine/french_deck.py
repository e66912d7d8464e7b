"""The ordinary pack of 52 cards."""

from collections.abc import Mapping

from jackblack_db.core.cards import Card, Deck

SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


def french_deck(values: Mapping[str, tuple[int, int]], source: str) -> Deck:
    """Suit after suit, each from 2 to ace. `values` gives a rank's least and greatest value."""
    cards = [Card(suit, rank + pip, *values[rank]) for suit, pip in SUITS.items() for rank in RANKS]
    return Deck(cards, source)
