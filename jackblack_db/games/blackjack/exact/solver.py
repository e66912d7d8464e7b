"""The exact return of a way to play, for one bet.

Every final hand of the player's is listed once, with what it wins against each of the dealer's
ends.

The chance of a player's hand together with a dealer's depends only on how many of each value the
two hold, and not on their order or on any card drawn between them. So every final hand of the
dealer's is listed once too, with the number of orders that reach it, and the pairs of hands are
summed as matrices.

Here `hand` is a sum of points, as in the loop. `cards` is a multiset of card values packed into
one number, with a bit field for the copies of each value, so that adding two gives their union.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.games.blackjack.charts.chart import StrategyChart, cells_of
from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    DEALER_STANDS,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    TENTHS_PER_BET,
    TableRules,
    cell_for_hand,
    dealer_hits,
    hard_total,
    move_in,
    offers_surrender,
    opening_moves,
    points_of,
    tenths_won,
    total_of,
)
from jackblack_db.games.blackjack.rules import DECK, TARGET, Rules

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

KNOWN_RULES = {
    *("table", "decks", "soft_17", "payout", "natural_pays", "double", "das", "split_hands"),
    *(
        "surrender",
        "resplit_aces",
        "hit_split_aces",
        "hole_card",
        "count_restarts",
        "misplays_pairs",
    ),
    # These cannot change the return of one bet from a full shoe.
    *("rounds", "reshuffle", "penetration", "max_bet", "credit", "below_bets", "rounds_per_hour"),
}
"""The rules that the solver allows for. List a new rule here only once it does."""

Policy = Callable[[int, int, int], int]
"""Given `cards`, the `hand` that they make and the legal moves, it returns a move."""
Starts = Sequence[tuple[int, int]]
"""The points of the first card and the second, for some hands."""
Payoffs = defaultdict[int, Any]
"""For each set of `cards`, its net against each of `DEALER_ENDS`, summed over its orders."""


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


class ExactReturn(NamedTuple):
    """`net` is per initial bet. The lists have an item for each upcard, from 2 to the ace."""

    net: float
    net_by_upcard: list[float]
    dealer_ends: list[list[float]]


def exact_return(chart: StrategyChart, rules: Rules) -> ExactReturn:
    """Solve a chart, or raise `UnknownRuleError` if the table has a rule that would be ignored."""
    return _solve(solvable_table(rules), tuple(cells_of(chart, rules)), rules.decks)


def solvable_table(rules: Rules) -> TableRules:
    """Return the rules for a solver, or raise `UnknownRuleError` if it would ignore one."""
    rules.require_known(KNOWN_RULES)
    return TableRules.of(rules)


# A sweep asks for the same chart at many points.
@lru_cache(maxsize=64)
def _solve(table: TableRules, cells: tuple[int, ...], decks: int) -> ExactReturn:
    shoe, nets, ends = full_shoe(decks), [], []
    for upcard in POINTS:
        dealer = DealerHands(table, upcard, shoe)
        nets.append(PlayerHands(table, upcard, chart_policy(cells, upcard)).net(dealer))
        ends.append(dealer.chances_with([NO_CARDS])[0].tolist())
    upcard_chances = [shoe[upcard] / shoe.total() for upcard in POINTS]
    return ExactReturn(float(np.dot(upcard_chances, nets)), nets, ends)


def insurance_return(shoe: Composition) -> float:
    """Return what one unit staked on insurance wins, once an ace of this shoe is the upcard."""
    chance_of_ten = shoe[10] / (sum(shoe.values()) - 1)
    return 2 * chance_of_ten - (1 - chance_of_ten)


def chart_policy(cells: Sequence[int], upcard: int) -> Policy:
    return lambda _cards, hand, legal: move_in(cells[cell_for_hand(hand, legal, upcard)], legal)


def nets_against_each_end(table: TableRules, move: int, total: int, is_natural: bool) -> Floats:
    """Return the bets that a hand wins against each of `DEALER_ENDS`. `move` is its last.

    No hand is played if the dealer peeks and finds a natural, so then that end has 0.
    """
    tenths = [
        tenths_won(table, move, total, is_natural, dealer, end == NATURAL)
        for end, dealer in enumerate(DEALER_TOTALS)
    ]
    if table.peeks:
        tenths[NATURAL] = 0
    return np.asarray(np.array(tenths) / TENTHS_PER_BET)


class PlayerHands:
    """Every way that a policy can finish against one upcard."""

    def __init__(self, table: TableRules, upcard: int, policy: Policy) -> None:
        self._table, self._upcard, self._policy = table, upcard, policy
        self._nets = cache(partial(nets_against_each_end, table))

    def net(self, dealer: DealerHands) -> float:
        """Return what a round wins on average."""
        payoffs: Payoffs = defaultdict(float)
        unsplit = []
        for first, second in product(POINTS, repeat=2):
            move = self._opening_move(first, second, hands=1)
            if move == SPLIT:
                self._add_split(payoffs, first, self._table.most_hands)
            else:
                unsplit.append((first, second))
            if self._table.peeks and total_of(first + second) < TARGET:
                payoffs[ONE_CARD[first] + ONE_CARD[second]] += self._loss_at_peek(move)
        self._add_hands(payoffs, unsplit, 1, {NO_CARDS: 1})
        return _weighted_sum(payoffs, dealer)

    def net_of_split(self, dealer: DealerHands, pair: int, most_hands: int) -> float:
        """Return what splitting a pair wins, times the chance of being dealt that pair.

        Each hand that pairs again is split again only if that is worth more than to play it.
        """
        limit = most_hands if self._may_resplit(pair) else 2
        # Each other hand holds up to two of the pair's cards.
        beside = [ONE_CARD[pair] * copies for copies in range(2 * limit - 1)]
        others = [(pair, second) for second in POINTS if second != pair]
        unpaired = self._nets_beside(dealer, others, beside)
        paired = self._nets_beside(dealer, [(pair, pair)], beside)
        return _best_resplitting(unpaired, paired, limit)

    def _may_resplit(self, pair: int) -> bool:
        return pair != ACE_POINTS or self._table.resplits_aces

    def _nets_beside(self, dealer: DealerHands, starts: Starts, beside: list[int]) -> list[float]:
        """Return what these split hands win, times their chance, with each set of cards beside."""
        payoffs: Payoffs = defaultdict(float)
        self._add_hands(payoffs, starts, self._table.most_hands, {NO_CARDS: 1})
        drawn, places = np.unique(np.add.outer(beside, list(payoffs)), return_inverse=True)
        chances = dealer.chances_with(drawn.tolist())[places.reshape(len(beside), -1)]
        return list((chances * np.array(list(payoffs.values()))).sum((1, 2)).tolist())

    def _loss_at_peek(self, planned: int) -> Floats:
        """A natural takes the first bet alone, or half of it after an early surrender."""
        move = planned if planned == SURRENDER else STAND
        nets = np.zeros(len(DEALER_ENDS))
        nets[NATURAL] = tenths_won(self._table, move, 0, False, TARGET, True) / TENTHS_PER_BET
        return nets

    def _add_split(self, payoffs: Payoffs, pair: int, most_hands: int) -> None:
        """Add a split as a chart plays it, which splits again whenever it may."""
        unpaired, at_limit = _split_weights(most_hands if self._may_resplit(pair) else 2)
        either = Counter(at_limit)
        either.update(unpaired)
        others = [second for second in POINTS if second != pair]
        for seconds, weights in (others, either), ([pair], at_limit):
            beside = {ONE_CARD[pair] * n: weight for n, weight in weights.items() if weight}
            starts = [(pair, second) for second in seconds]
            self._add_hands(payoffs, starts, self._table.most_hands, beside)

    def _add_hands(
        self, payoffs: Payoffs, starts: Starts, hands: int, beside: dict[int, int]
    ) -> None:
        """Add the hands' payoffs, once for each weighted set of cards drawn `beside` them."""
        for cards, nets in self._endings(starts, hands):
            for other_cards, weight in beside.items():
                payoffs[cards + other_cards] += weight * nets

    def _endings(self, starts: Starts, hands: int) -> Iterator[tuple[int, Floats]]:
        """Yield the sets of cards that these two-card hands can become, each with its nets."""
        drawing = {HIT: Draws(), DOUBLE: Draws()}
        for first, second in starts:
            cards, hand = ONE_CARD[first] + ONE_CARD[second], first + second
            move, total = self._opening_move(first, second, hands), total_of(hand)
            if move in drawing:
                # Charging for a bust now, and refunding each way to stand, saves listing the busts.
                drawing[move][cards, hand] += 1
                total = BUST_TOTAL
            yield cards, self._nets(move, total, hands == 1 and total == TARGET)
        for move, dealt in drawing.items():
            bust = self._nets(move, BUST_TOTAL, False)
            for (cards, hand), orders in self._standing(dealt, is_doubled=move == DOUBLE).items():
                yield cards, orders * (self._nets(move, total_of(hand), False) - bust)

    def _standing(self, growing: Draws, *, is_doubled: bool) -> Draws:
        """Return every way to take one card or more, as the policy says, and not bust."""
        standing = Draws()
        while growing:
            longer = Draws()
            for (cards, hand), orders in growing.items():
                for points in POINTS:
                    if hard_total(hand + points) <= TARGET:
                        longer[cards + ONE_CARD[points], hand + points] += orders
            growing = Draws()
            for held, orders in longer.items():
                hits_again = not is_doubled and self._move(*held, HIT | STAND) == HIT
                (growing if hits_again else standing)[held] += orders
        return standing

    def _opening_move(self, first: int, second: int, hands: int) -> int:
        has_surrender = offers_surrender(self._table, self._upcard)
        legal = opening_moves(self._table, first, second, hands, True, has_surrender)
        return self._move(ONE_CARD[first] + ONE_CARD[second], first + second, legal)

    def _move(self, cards: int, hand: int, legal: int) -> int:
        return self._policy(cards, hand, legal) if legal and total_of(hand) < TARGET else STAND


def _weighted_sum(payoffs: Payoffs, dealer: DealerHands) -> float:
    return float((dealer.chances_with(list(payoffs)) * np.array(list(payoffs.values()))).sum())


def _best_resplitting(unpaired: Sequence[float], paired: Sequence[float], most_hands: int) -> float:
    """Deal the second cards of a split in turn, and choose at each new pair whether to split it.

    The lists have one hand's net times its chance, by how many of the pair's cards lie beside it.
    `unpaired` is for a hand whose second card does not pair it, and `paired` for one that is
    played although it does. `_split_weights` says how a card known not to pair is allowed for.
    """

    def net(of_hand: Sequence[float], pair_cards: int, other_cards: int) -> float:
        return sum(
            (1 if taken % 2 == 0 else -1) * comb(other_cards, taken) * of_hand[pair_cards + taken]
            for taken in range(other_cards + 1)
        )

    def best(hands: int, kept: int, not_paired: int) -> float:
        if kept + not_paired == hands:
            # Each other hand has one of the pair's cards, or two if it was kept as a pair.
            pair_cards = hands - 1 + kept
            of_unpaired = not_paired and not_paired * net(unpaired, pair_cards, not_paired - 1)
            return of_unpaired + (kept and kept * net(paired, pair_cards - 1, not_paired))
        if_paired = best(hands, kept + 1, not_paired)
        if hands < most_hands:
            if_paired = max(if_paired, best(hands + 1, kept, not_paired))
        return if_paired + best(hands, kept, not_paired + 1)

    return best(2, 0, 0)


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
