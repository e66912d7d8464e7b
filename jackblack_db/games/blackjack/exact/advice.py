"""What to do with a hand, and what any other move costs. Values are in first bets.

After its move a hand gets the best play for the very cards that it then holds. A hand that was
split is played as those same cards would be without a split, and is split again only if that pays.

The sums here are values times the chance of drawing the cards in one order. Adding those of a
hand's ten successors then gives that of hitting it, with no chance of a card to multiply by.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import counted
from jackblack_db.games.blackjack.charts.chart import (
    ChartRow,
    built_in_chart,
    cards_text,
    cells_of,
    parse_cards,
    parse_cards_gone,
    value_of,
)
from jackblack_db.games.blackjack.exact.solver import (
    BUST_TOTAL,
    NATURAL,
    NO_CARDS,
    ONE_CARD,
    POINTS,
    Composition,
    DealerHands,
    Floats,
    PlayerHands,
    chart_policy,
    full_shoe,
    insurance_return,
    nets_against_each_end,
    solvable_table,
)
from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    DEALER_STANDS,
    DOUBLE,
    HIT,
    MOVE_NAMES,
    SPLIT,
    STAND,
    SURRENDER,
    TableRules,
    hard_total,
    is_soft,
    is_surrender_before_peek,
    offers_surrender,
    opening_moves,
    total_of,
)
from jackblack_db.games.blackjack.rules import TARGET, Rules, table_text

_BUSTED = -1
_MOST_STARTS_KEPT = 512

# A hand that draws a ten at its last chance has this many points.
_MOST_POINTS_IN_HAND, _MOST_POINTS_OF_DEALER = TARGET - 1 + 10, DEALER_STANDS - 1 + 10


class _EveryHand(NamedTuple):
    """Every set of cards that has not bust, and has those that are held."""

    rows: dict[int, int]
    """The row of each set of `cards` in the arrays."""
    totals: NDArray[np.int64]
    hard_totals: NDArray[np.int64]
    successors: NDArray[np.int64]
    """The row that each of the `POINTS` leads to, or `_BUSTED`."""


@lru_cache(maxsize=_MOST_STARTS_KEPT)
def _every_hand(held: tuple[int, ...]) -> _EveryHand:
    hands = {sum(ONE_CARD[points] for points in held): sum(held)}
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
    """The values of hands, in first bets. The `shoe` still holds the upcard and the hand.

    It is quicker if it is told some cards that are `held` in every hand that will be asked about.
    """

    def __init__(
        self, table: TableRules, upcard: int, shoe: Composition, held: Sequence[int] = ()
    ) -> None:
        self._table, self._upcard, self._hands = table, upcard, _every_hand(tuple(sorted(held)))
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
        nets = _nets_by_total(self._table, move)[self._hands.totals]
        return np.asarray((self._chances * nets).sum(1))

    def _busting(self, move: int) -> Floats:
        return np.asarray(self._chances @ _nets_by_total(self._table, move)[BUST_TOTAL])

    def _hitting(self) -> Floats:
        """Work down from the highest totals. As in the solver, a bust is charged and refunded."""
        hands, bust, stand = self._hands, self._busting(HIT), self._sums[STAND]
        hit = bust.copy()
        # The extra item is the one that `_BUSTED` indexes, and it stays 0.
        refunds = np.zeros(len(bust) + 1)
        for hard in range(TARGET, hands.hard_totals[0] - 1, -1):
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


@cache
def _nets_by_total(table: TableRules, move: int) -> Floats:
    return np.array([nets_against_each_end(table, move, n, False) for n in range(BUST_TOTAL + 1)])


def _moves_in(legal: int) -> Iterator[int]:
    return (move for move in MOVE_NAMES if move & legal)


class MoveValue(TypedDict):
    move: str
    value: float


class Choice(NamedTuple):
    """A decision to be made. Cards are points, and `hands` is how many the seat holds."""

    cards: tuple[int, ...]
    upcard: int
    legal: int
    hands: int = 1

    @property
    def row(self) -> ChartRow:
        if self.legal & SPLIT:
            return ChartRow("pair", value_of(self.cards[0]))
        return ChartRow("soft" if is_soft(sum(self.cards)) else "hard", total_of(sum(self.cards)))


def insurance_value(shoe: Counter[int], cards: Sequence[int]) -> float:
    """Return what insuring these cards wins, in first bets. Its stake is half of one."""
    return insurance_return({p: shoe[p] - cards.count(p) for p in POINTS}) / 2


def best_first(values: Mapping[int, float]) -> dict[int, float]:
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def blackjack_hand(setup: Setup, cards: str, against: str, *, gone: str = "") -> list[MoveValue]:
    """The exact `value` of each legal `move` at the setup's table, in first bets, the best first.

    Cards are written as people do, such as "10 6" or "K♠ 6h". Those `gone` are out of the shoe.
    """
    rules = Rules.read(setup.rules)
    choice, shoe = _read_question(rules, cards, against, gone)
    values = HandValues(solvable_table(rules), choice.upcard, shoe).of(choice.cards, choice.legal)
    return [MoveValue(move=MOVE_NAMES[m], value=value) for m, value in best_first(values).items()]


def _read_question(
    rules: Rules, cards: str, against: str, gone: str
) -> tuple[Choice, Counter[int]]:
    """Return the choice, and the shoe as it was before the hand and the upcard were dealt."""
    held, upcards = parse_cards("The hand", cards), parse_cards("--against", against)
    if len(held) < 2:
        raise InputError("A hand is two cards or more, such as 10 6 or A 7, and not a total.")
    if len(upcards) != 1:
        raise InputError("--against is one card: the one that the dealer shows.")
    if (total := sum(map(hard_total, held))) > TARGET:
        raise InputError(f"{cards_text(held)} has bust, with {total}, so it has no move.")
    table, [upcard], shoe = TableRules.of(rules), upcards, full_shoe(rules.decks)
    shoe.subtract(parse_cards_gone(gone))
    choice = Choice(tuple(held), upcard, _legal_moves(table, held, upcard))
    _check_enough_cards(rules, choice, shoe)
    return choice, shoe


def _legal_moves(table: TableRules, held: Sequence[int], upcard: int) -> int:
    if total_of(sum(held)) == TARGET:
        return STAND
    if len(held) > 2:
        return HIT | STAND
    return opening_moves(table, held[0], held[1], 1, True, offers_surrender(table, upcard))


def may_run_out(rules: Rules, choice: Choice, left: Mapping[int, int]) -> bool:
    hands = rules.split_hands if choice.legal & SPLIT else 1
    shown = sum(map(hard_total, (*choice.cards, choice.upcard)))
    needed = hands * _MOST_POINTS_IN_HAND + _MOST_POINTS_OF_DEALER - shown
    return sum(hard_total(points) * copies for points, copies in left.items()) < needed


def _check_enough_cards(rules: Rules, choice: Choice, shoe: Counter[int]) -> None:
    left, shown = shoe.copy(), (*choice.cards, choice.upcard)
    left.subtract(shown)
    for points, copies in left.items():
        if copies < 0:
            held = full_shoe(rules.decks)[points]
            raise InputError(
                f"That takes {held - copies} cards worth {cards_text([points])}, but the shoe of "
                f"{counted(rules.decks, 'deck')} has {held}."
            )
    if may_run_out(rules, choice, left):
        raise InputError("So many cards are --gone that the shoe could run out in this round.")
    if rules.peeks and all(total_of(card + choice.upcard) == TARGET for card in +left):
        raise InputError("With those cards --gone, the dealer must have a natural.")


def hand_page(setup: Setup, rows: Sequence[MoveValue], cards: str, against: str, gone: str) -> Page:
    rules = Rules.read(setup.rules)
    choice, shoe = _read_question(rules, cards, against, gone)
    best, *others = rows
    answer = (
        f"{best['move'].capitalize()} with {cards_text(choice.cards)} against "
        f"{cards_text([choice.upcard])}. It is worth {best['value']:+.4f} first bets"
    )
    if others:
        answer += (
            f", which is {best['value'] - others[0]['value']:.4f} more than to {others[0]['move']}"
        )
    cells = [
        (r["move"], f"{r['value']:+.6f}", "" if r is best else f"{best['value'] - r['value']:.6f}")
        for r in rows
    ]
    return Page(
        "Blackjack: the value of a hand",
        answer=f"{answer}.",
        sections=[Section("Each legal move, in first bets", ["move", "value", "cost"], cells)],
        notes=_notes(rules, choice, shoe, best["move"], parse_cards_gone(gone)),
    )


def _notes(
    rules: Rules, choice: Choice, shoe: Counter[int], best: str, gone: Sequence[int]
) -> list[str]:
    notes, table, hand = [], TableRules.of(rules), sum(choice.cards)
    if total_of(hand) < TARGET:
        policy = chart_policy(cells_of(built_in_chart("basic", rules), rules), choice.upcard)
        if (basic := MOVE_NAMES[policy(NO_CARDS, hand, choice.legal)]) != best:
            notes.append(f"The basic chart, which knows only the total, says to {basic}.")
    if choice.upcard == ACE_POINTS and rules.is_casino and len(choice.cards) == 2:
        insurance = insurance_value(shoe, choice.cards)
        advice = "take it" if insurance > 0 else "decline it"
        notes.append(f"Insurance is worth {insurance:+.4f} first bets, so {advice}.")
    if choice.legal & SURRENDER and is_surrender_before_peek(table, choice.upcard):
        notes.append("The dealer has not peeked yet, so each value allows for a natural.")
    elif rules.peeks and choice.upcard in (10, ACE_POINTS):
        notes.append("The dealer has peeked, and has no natural.")
    removed = f" Gone from the shoe: {cards_text(gone)}." if gone else ""
    return [*notes, table_text(rules, of_one_bet=True) + removed]
