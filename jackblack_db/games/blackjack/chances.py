"""The exact return of a chart from a full shoe.

The chance of a player's cards and the dealer's together depends only on how many of each value
they are, and not on their order or on any card drawn between them. So every final hand of each is
listed once, with the number of orders that reach it, and the pairs are summed as matrices.

Hands are lists of cards packed into one number, with a field for the copies of each value.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.games.blackjack.chart import Chart, cells_of
from jackblack_db.games.blackjack.rules import DECK, TARGET, Rules
from jackblack_db.games.blackjack.table import (
    ACE,
    DEALER_STANDS,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Table,
    cell_of,
    dealer_hits,
    move_in,
    net_win,
    opening_moves,
    points_of,
    total_of,
)

KNOWN_RULES = {
    *("table", "decks", "soft_17", "payout", "natural_pays"),
    *("double", "das", "split_hands", "surrender", "as_in"),
    # These four cannot change the return of one bet from a full shoe.
    *("rounds", "reshuffle", "penetration", "max_bet"),
}
"""The rules that the solver allows for. List a new rule here only once it does."""

POINTS = (*range(2, 11), ACE)
DEALER_ENDS = (*map(str, range(DEALER_STANDS, TARGET + 1)), "natural", "bust")
_NATURAL, _BUST = len(DEALER_ENDS) - 2, len(DEALER_ENDS) - 1
_FIELD = 5
_ONE = {points: 1 << _FIELD * place for place, points in enumerate(POINTS)}
_PER_DECK = Counter(map(points_of, DECK.cards))
# Every payout on it is a whole number.
_STAKE = 10
# The logarithm of no chance at all. Infinity would turn a product with 0 into NaN.
_NEVER = -1e4
_HANDS_AT_ONCE = 256

Floats = NDArray[np.float64]
Payoffs = defaultdict[int, Any]
"""By the player's cards: what they win against each of `DEALER_ENDS`, summed over their orders."""


class Exact(NamedTuple):
    """`net` is per initial bet. The rest is by upcard, in the order of `POINTS`."""

    net: float
    net_by_upcard: list[float]
    dealer_ends: list[list[float]]


def exact_return(chart: Chart, rules: Rules) -> Exact:
    """Solve a chart, or raise `UnknownRuleError` if the table has a rule that would be ignored."""
    rules.require_known(KNOWN_RULES)
    return _exact_return(Table.of(rules), tuple(cells_of(chart, rules)), rules.decks)


# A sweep asks for the same chart at many points.
@lru_cache(maxsize=64)
def _exact_return(table: Table, cells: tuple[int, ...], decks: int) -> Exact:
    nets, ends = [], []
    for upcard in POINTS:
        dealer = _Dealer(table, upcard, decks)
        payoffs = _Player(table, cells, upcard).payoffs()
        found = dealer.chances_with(list(payoffs)) * np.array(list(payoffs.values()))
        nets.append(float(found.sum()))
        ends.append(dealer.chances_with([0])[0].tolist())
    shares = [_PER_DECK[upcard] / len(DECK) for upcard in POINTS]
    return Exact(float(np.dot(shares, nets)), nets, ends)


class _Dealer:
    """Every way that the dealer can finish from one upcard."""

    def __init__(self, table: Table, upcard: int, decks: int) -> None:
        finished, growing = Counter[tuple[int, int]](), Counter({(0, upcard): 1})
        while growing:
            longer = Counter[tuple[int, int]]()
            for (cards, hand), orders in growing.items():
                for points in POINTS:
                    after = longer if dealer_hits(table, hand + points) else finished
                    after[cards + _ONE[points], hand + points] += orders
            growing = longer
        self._copies = _copies([cards for cards, _ in finished])
        self._orders = np.zeros((len(finished), len(DEALER_ENDS)))
        for row, ((cards, hand), orders) in enumerate(finished.items()):
            is_natural = total_of(hand) == TARGET and cards in _ONE.values()
            end = _BUST if total_of(hand) > TARGET else total_of(hand) - DEALER_STANDS
            self._orders[row, _NATURAL if is_natural else end] = orders
        left = [_PER_DECK[points] * decks - (points == upcard) for points in POINTS]
        # The last column stands for the shoe as a whole, which divides where the others multiply.
        self._log_ways = [*map(_log_ways_to_draw, left), -_log_ways_to_draw(sum(left))]

    def chances_with(self, hands: list[int]) -> Floats:
        """For each hand, in one order: the chance of it together with each of `DEALER_ENDS`."""
        copies = _copies(hands)
        chosen, terms = [], []
        for column, log_ways in enumerate(self._log_ways):
            held = np.unique(copies[:, column])
            chosen.append(copies[:, [column]] == held)
            terms.append(log_ways[held[:, None] + self._copies[:, column]])
        picks, logs = np.hstack(chosen).astype(float), np.vstack(terms)
        parts = np.array_split(picks, 1 + len(hands) // _HANDS_AT_ONCE)
        return np.vstack([np.exp(np.maximum(part @ logs, -700)) @ self._orders for part in parts])


class _Player:
    """Every way that a chart can finish against one upcard."""

    def __init__(self, table: Table, cells: tuple[int, ...], upcard: int) -> None:
        self._table, self._cells, self._upcard = table, cells, upcard
        self._nets = cache(self._net_against_each_end)

    def payoffs(self) -> Payoffs:
        payoffs: Payoffs = defaultdict(float)
        for first in POINTS:
            for second in POINTS:
                cards = _ONE[first] + _ONE[second]
                if self._move(first, second, held=1) == SPLIT:
                    self._add_split(payoffs, first)
                else:
                    self._add_hand(payoffs, first, second, 1, {0: 1})
                if self._table.is_casino and total_of(first + second) < TARGET:
                    # The dealer peeks, so a natural takes the first bet alone.
                    payoffs[cards] -= np.eye(len(DEALER_ENDS))[_NATURAL]
        return payoffs

    def _add_split(self, payoffs: Payoffs, pair: int) -> None:
        most_hands = 2 if pair == ACE else self._table.most_hands
        unpaired, unlimited = _split_terms(most_hands)
        for second in POINTS:
            terms = Counter(unlimited)
            terms.update(unpaired if second != pair else {})
            others = {_ONE[pair] * copies: weight for copies, weight in terms.items() if weight}
            self._add_hand(payoffs, pair, second, self._table.most_hands, others)

    def _add_hand(
        self, payoffs: Payoffs, first: int, second: int, held: int, others: dict[int, int]
    ) -> None:
        """`others` gives a weight to each set of cards that is drawn beside the hand's own."""
        for cards, nets in self._endings(first, second, held):
            for beside, weight in others.items():
                payoffs[cards + beside] += weight * nets

    def _endings(self, first: int, second: int, held: int) -> Iterator[tuple[int, Floats]]:
        """The hand is charged for a bust at once, and each way to stand takes that back."""
        cards, hand = _ONE[first] + _ONE[second], first + second
        move, bust = self._move(first, second, held), self._nets(TARGET + 1, False)
        if move == SURRENDER:
            yield cards, bust / 2
        elif move not in (HIT, DOUBLE):
            yield cards, self._nets(total_of(hand), held == 1 and total_of(hand) == TARGET)
        else:
            stake = 2 if move == DOUBLE else 1
            yield cards, stake * bust
            for (drawn, final), orders in self._standing(hand, is_doubled=move == DOUBLE).items():
                yield cards + drawn, stake * orders * (self._nets(total_of(final), False) - bust)

    def _standing(self, hand: int, *, is_doubled: bool) -> Counter[tuple[int, int]]:
        """The cards drawn and the hand made, for each way to hit and not bust."""
        standing, growing = Counter[tuple[int, int]](), Counter({(0, hand): 1})
        while growing:
            longer = Counter[tuple[int, int]]()
            for (cards, before), orders in growing.items():
                for points in POINTS:
                    if total_of(after := before + points) <= TARGET:
                        goes_on = not is_doubled and self._choice(after, HIT | STAND) == HIT
                        (longer if goes_on else standing)[cards + _ONE[points], after] += orders
            growing = longer
        return standing

    def _move(self, first: int, second: int, held: int) -> int:
        return self._choice(first + second, opening_moves(self._table, first, second, held, True))

    def _choice(self, hand: int, legal: int) -> int:
        if not legal or total_of(hand) == TARGET:
            return STAND
        return move_in(self._cells[cell_of(hand, legal, self._upcard)], legal)

    def _net_against_each_end(self, total: int, is_natural: bool) -> Floats:
        totals = (*range(DEALER_STANDS, TARGET + 1), TARGET, TARGET + 1)
        nets = np.array(
            [
                net_win(self._table, _STAKE, total, is_natural, theirs, end == _NATURAL) / _STAKE
                for end, theirs in enumerate(totals)
            ]
        )
        nets[_NATURAL] *= not self._table.is_casino
        return nets


@cache
def _split_terms(most_hands: int) -> tuple[Counter[int], Counter[int]]:
    """A split's hands, as weights by the number of the pair's cards that lie beside each.

    The first count is for hands whose second card does not pair them, and the second for those
    that take any card because no more splits are allowed. Another hand's second card that is known
    not to pair is any card less a pairing one, and a card that may be anything changes no chance.
    """
    unpaired, unlimited = Counter[int](), Counter[int]()

    def add(terms: Counter[int], hands: int, paired: int, not_paired: int) -> None:
        for taken in range(not_paired + 1):
            terms[1 + paired + taken] += hands * (-1) ** taken * comb(not_paired, taken)

    def deal(paired: int, not_paired: int) -> None:
        held = 2 + paired
        if held < most_hands and not_paired < held:
            deal(paired + 1, not_paired)
            deal(paired, not_paired + 1)
        else:
            add(unpaired, not_paired, paired, not_paired - 1)
            add(unlimited, held - not_paired, paired, not_paired)

    deal(0, 0)
    return unpaired, unlimited


def _copies(hands: list[int]) -> NDArray[np.int64]:
    """A row a hand: its copies of each value, then its number of cards."""
    fields = np.array(hands)[:, None] >> _FIELD * np.arange(len(POINTS)) & (1 << _FIELD) - 1
    return np.column_stack([fields, fields.sum(axis=1)])


def _log_ways_to_draw(cards: int) -> Floats:
    """For each number, the logarithm of the ways to draw that many of these cards in order."""
    left = cards - np.arange(2 * TARGET + 8)
    logs = np.where(left > 0, np.log(np.maximum(left, 1)), _NEVER)
    return np.concatenate([[0], np.cumsum(logs)])
