"""The exact value of each move, for any hand against one upcard from one shoe.

After its move a hand gets the best play for the very cards that it then holds. A hand that was
split is played as those same cards would be without a split, and is split again only if that pays.

The sums here are values times the chance of drawing the cards in one order. Adding those of a
hand's ten successors then gives that of hitting it, with no chance of a card to multiply by.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.games.blackjack.exact.dealer_hands import (
    BUST_TOTAL,
    NATURAL,
    NO_CARDS,
    ONE_CARD,
    POINTS,
    Composition,
    DealerHands,
    Floats,
)
from jackblack_db.games.blackjack.exact.solver import PlayerHands, nets_against_each_end
from jackblack_db.games.blackjack.play.table import (
    DOUBLE,
    HIT,
    MOVE_NAMES,
    SPLIT,
    STAND,
    SURRENDER,
    TableRules,
    hard_total,
    is_surrender_before_peek,
    total_of,
)
from jackblack_db.games.blackjack.rules import TARGET

_BUSTED = -1


class _EveryHand(NamedTuple):
    """Every set of cards that has not bust."""

    rows: dict[int, int]
    """The row of each set of `cards` in the arrays."""
    totals: NDArray[np.int64]
    hard_totals: NDArray[np.int64]
    successors: NDArray[np.int64]
    """The row that each of the `POINTS` leads to, or `_BUSTED`."""


@cache
def _every_hand() -> _EveryHand:
    hands = {NO_CARDS: 0}
    for points in POINTS:
        for cards, hand in list(hands.items()):
            for copies in range(1, (TARGET - hard_total(hand)) // hard_total(points) + 1):
                hands[cards + copies * ONE_CARD[points]] = hand + copies * points
    rows = {cards: row for row, cards in enumerate(hands)}
    return _EveryHand(
        rows,
        np.array(list(map(total_of, hands.values()))),
        np.array(list(map(hard_total, hands.values()))),
        np.array(
            [[rows.get(cards + one, _BUSTED) for one in ONE_CARD.values()] for cards in hands]
        ),
    )


class HandValues:
    """The values of hands, in first bets. The `shoe` still holds the upcard and the hand."""

    def __init__(self, table: TableRules, upcard: int, shoe: Composition) -> None:
        self._table, self._upcard, self._hands = table, upcard, _every_hand()
        self._dealer = DealerHands(table, upcard, shoe)
        self._chances = self._dealer.chances_with(list(self._hands.rows))
        self._sums = {move: self._ending_with(move) for move in (STAND, SURRENDER)}
        self._sums[HIT] = self._hitting()
        self._sums[DOUBLE] = self._doubling()
        self._split = cache(self._splitting)

    def of(self, points: Sequence[int], legal: int, hands: int = 1) -> dict[int, float]:
        """Return the value of each legal move for these cards, at a seat with this many `hands`.

        If the dealer has peeked, it is known that there is no natural. While an early surrender
        is on offer that is not known yet, so every value allows for one.
        """
        row = self._row(points)
        natural, chance = self._chances[row, NATURAL], self.chance_of(points, legal)
        sums = {
            move: self._split(points[0], hands) if move == SPLIT else self._sums[move][row]
            for move in _moves_in(legal)
        }
        if hands == 1 and len(points) == 2 and total_of(sum(points)) == TARGET:
            sums[STAND] = self._chances[row] @ nets_against_each_end(
                self._table, STAND, TARGET, True
            )
        if self._is_before_peek(legal):
            sums = {m: sums[m] - natural * (0.5 if m == SURRENDER else 1) for m in sums}
        return {move: float(found / chance) for move, found in sums.items()}

    def chance_of(self, points: Sequence[int], legal: int) -> float:
        """Return the chance of drawing these cards in this order, and of having this choice."""
        chances = self._chances[self._row(points)]
        has_peeked = self._table.peeks and not self._is_before_peek(legal)
        return float(chances.sum() - (chances[NATURAL] if has_peeked else 0))

    def _is_before_peek(self, legal: int) -> bool:
        return bool(legal & SURRENDER) and is_surrender_before_peek(self._table, self._upcard)

    def best_move(self, cards: int, hand: int, legal: int) -> int:
        """The `Policy` of a hand that was split."""
        row = self._hands.rows[cards]
        return max(_moves_in(legal), key=lambda move: self._sums[move][row])

    def _row(self, points: Sequence[int]) -> int:
        return self._hands.rows[sum(ONE_CARD[card] for card in points)]

    def _ending_with(self, move: int) -> Floats:
        """Return the sum for each hand, if it is final."""
        nets = [nets_against_each_end(self._table, move, n, False) for n in range(TARGET + 1)]
        return np.asarray((self._chances * np.array(nets)[self._hands.totals]).sum(1))

    def _busting(self, move: int) -> Floats:
        return self._chances @ nets_against_each_end(self._table, move, BUST_TOTAL, False)

    def _hitting(self) -> Floats:
        """Work down from the highest totals. As in the solver, a bust is charged and refunded."""
        hands, bust, stand = self._hands, self._busting(HIT), self._sums[STAND]
        hit = bust.copy()
        # The extra item is the one that `_BUSTED` indexes, and it stays 0.
        refunds = np.zeros(len(bust) + 1)
        for hard in range(TARGET, 0, -1):
            rows = np.flatnonzero(hands.hard_totals == hard)
            hit[rows] += refunds[hands.successors[rows]].sum(1)
            best = np.maximum(hit[rows], stand[rows])
            refunds[rows] = np.where(hands.totals[rows] < TARGET, best, stand[rows]) - bust[rows]
        return hit

    def _doubling(self) -> Floats:
        bust = self._busting(DOUBLE)
        refunds = np.append(self._ending_with(DOUBLE) - bust, 0)
        return np.asarray(bust + refunds[self._hands.successors].sum(1))

    def _splitting(self, pair: int, hands: int) -> float:
        player = PlayerHands(self._table, self._upcard, self.best_move)
        return player.net_of_split(self._dealer, pair, self._table.most_hands - hands + 1)


def _moves_in(legal: int) -> Iterator[int]:
    return (move for move in MOVE_NAMES if move & legal)
