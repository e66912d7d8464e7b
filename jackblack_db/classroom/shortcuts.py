"""The wrong ways in which programs choose their symbols' values, each of which is often right."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.games.jackblack.rules import high_value, low_value

Order = Literal["first", "last", "widest", "narrowest"]
"""Which symbol is tried first: by its place in the hand, or by the gap between its values."""


class Shortcut(NamedTuple):
    """Settling symbols one at a time, where the rules want the best of every combination.

    `fixing` settles each as it is drawn. `lowering` starts with all high, and lowers them until
    the hand fits. `raising` starts with all low, and raises each one that still fits.
    """

    method: Literal["fixing", "lowering", "raising"]
    order: Order = "first"

    def values_of(self, cards: Sequence[Card], target: int) -> tuple[int, ...]:
        """Return what each card counts.

        >>> hand = [Card("symbol", "#", 1, 20), Card("symbol", "%", 9, 14)]
        >>> [Shortcut("lowering", order).values_of(hand, 31) for order in ("first", "last")]
        [(1, 14), (20, 9)]
        """
        values = list(map(high_value if self.method == "lowering" else low_value, cards))
        for index in self._turns(cards):
            low, high = low_value(cards[index]), high_value(cards[index])
            others = sum(values[:index]) if self.method == "fixing" else sum(values) - values[index]
            values[index] = high if others + high <= target else low
        return tuple(values)

    def _turns(self, cards: Sequence[Card]) -> Sequence[int]:
        places = range(len(cards))
        if self.order in ("first", "last"):
            return places if self.order == "first" else places[::-1]
        gaps = [high_value(card) - low_value(card) for card in cards]
        return sorted(places, key=gaps.__getitem__, reverse=self.order == "widest")


_ORDERS: tuple[Order, ...] = ("first", "last", "widest", "narrowest")
FIXING = Shortcut("fixing")
LOWERING = tuple(Shortcut("lowering", order) for order in _ORDERS)
RAISING = tuple(Shortcut("raising", order) for order in _ORDERS)
