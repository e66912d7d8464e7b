"""The exact return of a strategy chart, for one bet from a full shoe.

The chance of a player's cards and the dealer's together depends only on how many of each value
they are, and not on their order or on any card drawn between them. So every final hand of each is
listed once, with the number of orders that reach it, and the pairs are summed as matrices.

Here `hand` is a sum of points, as in the loop. `cards` is a multiset of card values packed into
one number, with a bit field for the copies of each value, so that adding two gives their union.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.games.blackjack.chart import StrategyChart, cells_of
from jackblack_db.games.blackjack.rules import DECK, TARGET, Rules
from jackblack_db.games.blackjack.table import (
    ACE_POINTS,
    DEALER_STANDS,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    TableRules,
    cell_for_hand,
    dealer_hits,
    move_in,
    net_win,
    opening_moves,
    points_of,
    stake_after,
    total_of,
)

KNOWN_RULES = {
    *("table", "decks", "soft_17", "payout", "natural_pays"),
    *("double", "das", "split_hands", "surrender", "as_in"),
    # These four cannot change the return of one bet from a full shoe.
    *("rounds", "reshuffle", "penetration", "max_bet"),
}
"""The rules that the solver allows for. List a new rule here only once it does."""

DEALER_ENDS = (*map(str, range(DEALER_STANDS, TARGET + 1)), "natural", "bust")
_NATURAL, _BUST = DEALER_ENDS.index("natural"), DEALER_ENDS.index("bust")
_BUST_TOTAL = TARGET + 1

_POINTS = (*range(2, 11), ACE_POINTS)
_COPIES_PER_DECK = Counter(map(points_of, DECK.cards))
_BITS_PER_VALUE = 5
_NO_CARDS = 0
_ONE_CARD = {points: 1 << (_BITS_PER_VALUE * field) for field, points in enumerate(_POINTS)}
# A player's hand and the dealer's together, with the cards of a split, are never more than this.
_MOST_CARDS = 2 * TARGET + 8

# Every payout on this stake is a whole number, so nothing is rounded.
_STAKE = 10
# This stands for the logarithm of 0. Infinity would turn a product with 0 into NaN.
_LOG_OF_ZERO = -1e4
# The exponential of anything less underflows, which is slow.
_LEAST_EXPONENT = -700
_HANDS_AT_ONCE = 256

Floats = NDArray[np.float64]
Payoffs = defaultdict[int, Any]
"""For each set of `cards`, its net against each of `DEALER_ENDS`, summed over its orders."""
Draws = Counter[tuple[int, int]]
"""For the `cards` drawn and the `hand` that they make, the number of orders that reach them."""


class ExactReturn(NamedTuple):
    """`net` is per initial bet. The lists have an item for each upcard, from 2 to the ace."""

    net: float
    net_by_upcard: list[float]
    dealer_ends: list[list[float]]


def exact_return(chart: StrategyChart, rules: Rules) -> ExactReturn:
    """Solve a chart, or raise `UnknownRuleError` if the table has a rule that would be ignored."""
    rules.require_known(KNOWN_RULES)
    return _solve(TableRules.of(rules), tuple(cells_of(chart, rules)), rules.decks)


# A sweep asks for the same chart at many points.
@lru_cache(maxsize=64)
def _solve(table: TableRules, cells: tuple[int, ...], decks: int) -> ExactReturn:
    nets, ends = [], []
    for upcard in _POINTS:
        dealer = _DealerHands(table, upcard, decks)
        payoffs = _PlayerHands(table, cells, upcard).payoffs()
        weighted = dealer.chances_with(list(payoffs)) * np.array(list(payoffs.values()))
        nets.append(float(weighted.sum()))
        ends.append(dealer.chances_with([_NO_CARDS])[0].tolist())
    upcard_chances = [_COPIES_PER_DECK[upcard] / len(DECK) for upcard in _POINTS]
    return ExactReturn(float(np.dot(upcard_chances, nets)), nets, ends)


class _DealerHands:
    """Every way that the dealer can finish from one upcard."""

    def __init__(self, table: TableRules, upcard: int, decks: int) -> None:
        finished = _dealer_draws(table, upcard)
        self._copies = _copies_of_each_value([cards for cards, _ in finished])
        self._orders_by_end = np.zeros((len(finished), len(DEALER_ENDS)))
        for row, ((cards, hand), orders) in enumerate(finished.items()):
            self._orders_by_end[row, _dealer_end(cards, hand)] = orders
        left = {points: _COPIES_PER_DECK[points] * decks for points in _POINTS}
        left[upcard] -= 1
        # The chance of some cards in one order is the product of the ways to draw the copies of
        # each value, divided by the ways to draw that many cards from the whole shoe.
        whole_shoe = _log_ways_to_draw(sum(left.values()))
        self._log_ways = [*map(_log_ways_to_draw, left.values()), -whole_shoe]

    def chances_with(self, player_cards: list[int]) -> Floats:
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


def _dealer_draws(table: TableRules, upcard: int) -> Draws:
    """Return every way to draw to the upcard until the dealer stands or busts."""
    finished, growing = Draws(), Draws({(_NO_CARDS, upcard): 1})
    while growing:
        longer = Draws()
        for (cards, hand), orders in growing.items():
            for points in _POINTS:
                group = longer if dealer_hits(table, hand + points) else finished
                group[cards + _ONE_CARD[points], hand + points] += orders
        growing = longer
    return finished


def _dealer_end(drawn: int, hand: int) -> int:
    """Return the index in `DEALER_ENDS` of a hand, given the cards `drawn` to its upcard."""
    total = total_of(hand)
    if total == TARGET and drawn in _ONE_CARD.values():
        return _NATURAL
    return _BUST if total > TARGET else total - DEALER_STANDS


class _PlayerHands:
    """Every way that a chart can finish against one upcard."""

    def __init__(self, table: TableRules, cells: tuple[int, ...], upcard: int) -> None:
        self._table, self._cells, self._upcard = table, cells, upcard
        self._nets = cache(self._net_against_each_end)

    def payoffs(self) -> Payoffs:
        payoffs: Payoffs = defaultdict(float)
        loss_to_natural = np.zeros(len(DEALER_ENDS))
        loss_to_natural[_NATURAL] = 1
        for first in _POINTS:
            for second in _POINTS:
                if self._opening_move(first, second, hands=1) == SPLIT:
                    self._add_split(payoffs, first)
                else:
                    self._add_hand(payoffs, first, second, 1, {_NO_CARDS: 1})
                if self._table.is_casino and total_of(first + second) < TARGET:
                    # The dealer peeks, so a natural takes the first bet alone.
                    payoffs[_ONE_CARD[first] + _ONE_CARD[second]] -= loss_to_natural
        return payoffs

    def _add_split(self, payoffs: Payoffs, pair: int) -> None:
        most_hands = 2 if pair == ACE_POINTS else self._table.most_hands
        unpaired, at_limit = _split_weights(most_hands)
        for second in _POINTS:
            weights = Counter(at_limit)
            if second != pair:
                weights.update(unpaired)
            beside = {_ONE_CARD[pair] * n: weight for n, weight in weights.items() if weight}
            self._add_hand(payoffs, pair, second, self._table.most_hands, beside)

    def _add_hand(
        self, payoffs: Payoffs, first: int, second: int, hands: int, beside: dict[int, int]
    ) -> None:
        """Add a hand's payoffs, once for each weighted set of cards that is drawn `beside` it."""
        for cards, nets in self._endings(first, second, hands):
            for other_cards, weight in beside.items():
                payoffs[cards + other_cards] += weight * nets

    def _endings(self, first: int, second: int, hands: int) -> Iterator[tuple[int, Floats]]:
        """Yield the sets of cards that a two-card hand can become, each with its nets."""
        cards, hand = _ONE_CARD[first] + _ONE_CARD[second], first + second
        move, bust = self._opening_move(first, second, hands), self._nets(_BUST_TOTAL, False)
        if move == SURRENDER:
            yield cards, bust / 2
        elif move not in (HIT, DOUBLE):
            is_natural = hands == 1 and total_of(hand) == TARGET
            yield cards, self._nets(total_of(hand), is_natural)
        else:
            # Charging for a bust at once, and refunding each way to stand, saves listing the busts.
            stake = stake_after(move, 1)
            yield cards, stake * bust
            for (drawn, final), orders in self._standing(hand, is_doubled=move == DOUBLE).items():
                yield cards + drawn, stake * orders * (self._nets(total_of(final), False) - bust)

    def _standing(self, hand: int, *, is_doubled: bool) -> Draws:
        """Return every way to take one card or more, as the chart says, and not bust."""
        standing, growing = Draws(), Draws({(_NO_CARDS, hand): 1})
        while growing:
            longer = Draws()
            for (cards, before), orders in growing.items():
                for points in _POINTS:
                    if total_of(after := before + points) <= TARGET:
                        hits_again = not is_doubled and self._move(after, HIT | STAND) == HIT
                        group = longer if hits_again else standing
                        group[cards + _ONE_CARD[points], after] += orders
            growing = longer
        return standing

    def _opening_move(self, first: int, second: int, hands: int) -> int:
        legal = opening_moves(self._table, first, second, hands, can_pay=True)
        return self._move(first + second, legal)

    def _move(self, hand: int, legal: int) -> int:
        if not legal or total_of(hand) == TARGET:
            return STAND
        return move_in(self._cells[cell_for_hand(hand, legal, self._upcard)], legal)

    def _net_against_each_end(self, total: int, is_natural: bool) -> Floats:
        dealer_totals = (*range(DEALER_STANDS, TARGET + 1), TARGET, _BUST_TOTAL)
        nets = [
            net_win(self._table, _STAKE, total, is_natural, dealer_total, end == _NATURAL)
            for end, dealer_total in enumerate(dealer_totals)
        ]
        if self._table.is_casino:
            # No hand is played against a natural. `payoffs` charges the first bet for it.
            nets[_NATURAL] = 0
        return np.array([net / _STAKE for net in nets])


@cache
def _split_weights(most_hands: int) -> tuple[Counter[int], Counter[int]]:
    """Describe a split's hands as weights, by how many of the pair's cards lie beside each.

    The first result is for hands whose second card does not pair them. The second is for those
    that take any card, because no more splits are allowed.

    Another hand's second card that is known not to pair equals any card, less a pairing card.
    A card that may be anything changes no chance, so inclusion and exclusion leave only the
    pair's own cards, with positive and negative weights.
    """
    unpaired, at_limit = Counter[int](), Counter[int]()

    def add(weights: Counter[int], hands: int, paired: int, not_paired: int) -> None:
        for taken in range(not_paired + 1):
            weights[1 + paired + taken] += hands * (-1) ** taken * comb(not_paired, taken)

    def deal_second_cards(paired: int, not_paired: int) -> None:
        hands = 2 + paired
        if hands < most_hands and not_paired < hands:
            deal_second_cards(paired + 1, not_paired)
            deal_second_cards(paired, not_paired + 1)
        else:
            add(unpaired, not_paired, paired, not_paired - 1)
            add(at_limit, hands - not_paired, paired, not_paired)

    deal_second_cards(0, 0)
    return unpaired, at_limit


def _copies_of_each_value(card_sets: list[int]) -> NDArray[np.int64]:
    """Unpack each set of cards into a row: its copies of each value, then its number of cards."""
    shifts = _BITS_PER_VALUE * np.arange(len(_POINTS))
    field_mask = (1 << _BITS_PER_VALUE) - 1
    copies = (np.array(card_sets)[:, None] >> shifts) & field_mask
    return np.column_stack([copies, copies.sum(axis=1)])


def _log_ways_to_draw(available: int) -> Floats:
    """Return, at each index n, the logarithm of the ways to draw n of these cards in order."""
    left = available - np.arange(_MOST_CARDS)
    logs = np.where(left > 0, np.log(np.maximum(left, 1)), _LOG_OF_ZERO)
    return np.concatenate([[0], np.cumsum(logs)])
