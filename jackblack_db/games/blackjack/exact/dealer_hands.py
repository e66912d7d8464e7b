"""The exact chance of some cards of a player's together with each way that the dealer can end.

That chance depends only on how many of each value the two hold, and not on their order or on any
card drawn between them. So every final hand of the dealer's is listed once, with the number of
orders that reach it, and the pairs of hands are summed as matrices.

Here `hand` is a sum of points, as in the loop. `cards` is a multiset of card values packed into
one number, with a bit field for the copies of each value, so that adding two gives their union.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    DEALER_STANDS,
    TableRules,
    dealer_hits,
    points_of,
    total_of,
)
from jackblack_db.games.blackjack.rules import DECK, TARGET

DEALER_ENDS = (*map(str, range(DEALER_STANDS, TARGET + 1)), "natural", "bust")
NATURAL, _BUST = DEALER_ENDS.index("natural"), DEALER_ENDS.index("bust")
BUST_TOTAL = TARGET + 1
DEALER_TOTALS = (*range(DEALER_STANDS, TARGET + 1), TARGET, BUST_TOTAL)

POINTS = (*range(2, 11), ACE_POINTS)
_BITS_PER_VALUE = 5
NO_CARDS = 0
ONE_CARD = {points: 1 << (_BITS_PER_VALUE * field) for field, points in enumerate(POINTS)}
# A player's hand and the dealer's together, with the cards of a split, are never more than this.
_MOST_CARDS = 2 * TARGET + 8

# This stands for the logarithm of 0. Infinity would turn a product with 0 into NaN.
_LOG_OF_ZERO, _LOG_OF_ONE = -1e4, 0.0
# The exponential of anything less underflows, which is slow.
_LEAST_EXPONENT = -700
_HANDS_AT_ONCE = 256

Floats = NDArray[np.float64]
Composition = Mapping[int, float]
"""How many cards a shoe has of each of the `POINTS`. An average shoe may have fractions."""
Draws = Counter[tuple[int, int]]
"""For the `cards` drawn and the `hand` that they make, the number of orders that reach them."""


def full_shoe(decks: int) -> Counter[int]:
    return Counter(points_of(card) for card in DECK.cards for _ in range(decks))


class DealerHands:
    """Every way that the dealer can finish from one upcard, which is taken from the `shoe`."""

    def __init__(self, table: TableRules, upcard: int, shoe: Composition) -> None:
        self._copies, self._orders_by_end = _final_hands(table, upcard)
        left = [shoe[points] - (points == upcard) for points in POINTS]
        # The chance of some cards in one order is the product of the ways to draw the copies of
        # each value, divided by the ways to draw that many cards from the whole shoe.
        self._log_ways = [*map(_log_ways_to_draw, left), -_log_ways_to_draw(sum(left), _LOG_OF_ONE)]

    def chances_with(self, player_cards: Sequence[int]) -> Floats:
        """Return the chance of each set of cards, in one order, with each of `DEALER_ENDS`."""
        copies = _copies_of_each_value(player_cards)
        # Each column adds one term to the logarithm of a pair of hands' chance. The player's hands
        # have few different numbers in a column, so list the terms for each of those once, and
        # let a product with a matrix of 0s and 1s pick and add the right ones.
        choices, terms = [], []
        for column, log_ways in enumerate(self._log_ways):
            held = np.unique(copies[:, column])
            choices.append(copies[:, [column]] == held)
            terms.append(log_ways[held[:, None] + self._copies[:, column]])
        picks, logs = np.hstack(choices).astype(float), np.vstack(terms)
        parts = np.array_split(picks, 1 + len(player_cards) // _HANDS_AT_ONCE)
        chances = (np.exp(np.maximum(part @ logs, _LEAST_EXPONENT)) for part in parts)
        return np.vstack([by_hand @ self._orders_by_end for by_hand in chances])


@lru_cache(maxsize=len(POINTS))
def _final_hands(table: TableRules, upcard: int) -> tuple[NDArray[np.int64], Floats]:
    """Return each final hand's copies of each value, and its orders under the end that it is."""
    finished = _dealer_draws(table, upcard)
    orders_by_end = np.zeros((len(finished), len(DEALER_ENDS)))
    for row, ((cards, hand), orders) in enumerate(finished.items()):
        orders_by_end[row, _dealer_end(cards, hand)] = orders
    return _copies_of_each_value([cards for cards, _ in finished]), orders_by_end


def _dealer_draws(table: TableRules, upcard: int) -> Draws:
    """Return every way to draw to the upcard until the dealer stands or busts."""
    finished, growing = Draws(), Draws({(NO_CARDS, upcard): 1})
    while growing:
        longer = Draws()
        for (cards, hand), orders in growing.items():
            for points in POINTS:
                group = longer if dealer_hits(table, hand + points) else finished
                group[cards + ONE_CARD[points], hand + points] += orders
        growing = longer
    return finished


def _dealer_end(drawn: int, hand: int) -> int:
    """Return the index in `DEALER_ENDS` of a hand, given the cards `drawn` to its upcard."""
    total = total_of(hand)
    if total == TARGET and drawn in ONE_CARD.values():
        return NATURAL
    return _BUST if total > TARGET else total - DEALER_STANDS


def _copies_of_each_value(card_sets: Sequence[int]) -> NDArray[np.int64]:
    """Unpack each set of cards into a row: its copies of each value, then its number of cards."""
    shifts = _BITS_PER_VALUE * np.arange(len(POINTS))
    field_mask = (1 << _BITS_PER_VALUE) - 1
    copies = (np.array(card_sets)[:, None] >> shifts) & field_mask
    return np.column_stack([copies, copies.sum(axis=1)])


def _log_ways_to_draw(available: float, when_empty: float = _LOG_OF_ZERO) -> Floats:
    """Return, at each index n, the logarithm of the ways to draw n of these cards in order."""
    left = available - np.arange(_MOST_CARDS, dtype=float)
    logs = np.log(left, where=left > 0, out=np.full(_MOST_CARDS, when_empty))
    return np.concatenate([[0], np.cumsum(logs)])
