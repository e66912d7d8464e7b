"""Putting the loop's questions to users' strategies, and to what people once answered."""

import math
import reprlib
from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Real
from random import Random
from typing import NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, Setup, has_own_strategy, setting
from jackblack_db.engine.strategies import (
    Past,
    checked_strategy,
    code_of,
    consult,
    failure,
    own_random,
)
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import MOST_HANDS
from jackblack_db.games.blackjack.seats import STAKING, Seats, is_person
from jackblack_db.games.blackjack.shoe import COUNT, LEFT, ON_TABLE, Shoe, true_count
from jackblack_db.games.blackjack.table import ACTIONS, MOVES, is_soft, total_of

LETTERS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
"""How a person's decisions are stored."""
_LEGAL = [
    tuple(a for move, a in ACTIONS.items() if move & mask) for mask in range(sum(ACTIONS) + 1)
]


class BlackjackView(NamedTuple):
    """What a Blackjack strategy is told. The dealer's hole card is hidden.

    `dealer_shows` is from 2 to 11, and `seen` is every card that has been turned and not shuffled
    back. `bankroll` is as the round began, and `bet` is this round's. For `bet(view)` there are
    no cards yet, `dealer_shows` is 0, and `bet` is what the player's BET would stake.
    """

    cards: tuple[Card, ...]
    total: int
    soft: bool
    dealer_shows: int
    seen: Sequence[Card]
    running_count: int
    true_count: int
    cards_left: int
    bankroll: float
    bet: float
    trial_no: int
    round_no: int
    seat: int
    random: Random
    legal: tuple[str, ...]


class Chooser(NamedTuple):
    """Whoever answers for a seat. A bet is in cents."""

    decide: Callable[[BlackjackView], str]
    bet: Callable[[BlackjackView], int] | None


class Questioner:
    """The loop's host."""

    def __init__(self, setup: Setup, seats: Seats, shoe: Shoe) -> None:
        self.seats, self.shoe, self._seed = seats, shoe, setup.seed
        self.cards = setup.deck.cards
        self.choosers = {
            seat: _own(player) if has_own_strategy(player) else _remembered(player)
            for seat, player in enumerate(setup.players)
            if has_own_strategy(player) or is_person(player)
        }
        self._seen: list[Card] = []

    def start_round(self, trial_no: int, round_no: int) -> None:
        self._trial_no, self._round_no = trial_no, round_no
        self._seen_before_round = len(self._seen)
        if round_no == 1:
            self._randoms = {s: own_random(self._seed, trial_no, s + 1) for s in self.choosers}

    def shuffled(self) -> None:
        some_stay_out = self.shoe.state[ON_TABLE] and self.shoe.counts_cards_left_out
        self._seen = self._seen[self._seen_before_round :] if some_stay_out else []
        self._seen_before_round = 0

    def turned(self, place: int) -> None:
        self._seen.append(self.cards[self.shoe.dealt[place]])

    def bet(self, seat: int, usual: int) -> int:
        ask = self.choosers[seat].bet
        return ask(self._view(seat * MOST_HANDS, 0, usual, 0)) if ask else usual

    def decide(self, slot: int, hand: int, legal: int) -> int:
        seat = slot // MOST_HANDS
        view = self._view(slot, hand, self.seats.bets[seat], legal)
        return MOVES[self.choosers[seat].decide(view)]

    def cards_in(self, slot: int) -> tuple[Card, ...]:
        dealt, holders = self.shoe.dealt, self.shoe.holders
        places = range(self.shoe.state[ON_TABLE])
        return tuple([self.cards[dealt[place]] for place in places if holders[place] == slot])

    def _view(self, slot: int, hand: int, bet: int, legal: int) -> BlackjackView:
        seat, state = slot // MOST_HANDS, self.shoe.state
        dealers = self.cards_in(len(self.seats.systems) * MOST_HANDS)
        return BlackjackView(
            self.cards_in(slot),
            total_of(hand),
            is_soft(hand),
            dealers[0].max_value or 0 if dealers else 0,
            Past(self._seen),
            state[COUNT],
            true_count(state[COUNT], state[LEFT]),
            state[LEFT],
            self.seats.bankrolls[seat] / 100,
            bet / 100,
            self._trial_no,
            self._round_no,
            seat + 1,
            self._randoms[seat],
            _LEGAL[legal],
        )


def _own(player: Player) -> Chooser:
    function = code_of(player).bet

    def bet(view: BlackjackView) -> int:
        assert function
        amount = consult(player, function, view)
        if isinstance(amount, Real | Decimal) and not isinstance(amount, bool):
            # Rounding first keeps 0.29 from becoming 28 cents.
            cents = round(float(min(amount, view.bankroll)) * 100, 4)
            if cents >= 1:
                return math.floor(cents)
        answered = f"It bet {reprlib.repr(amount)}, but a bet is a number from 0.01 up."
        raise failure(player, view, answered)

    return Chooser(checked_strategy(player), bet if function and setting(player, STAKING) else None)


def _remembered(player: Player) -> Chooser:
    """Repeats the `bets` and `decisions` that a person made, an entry of each a round."""
    rounds = zip(setting(player, "bets"), setting(player, "decisions"), strict=False)
    letters = iter("")

    def bet(view: BlackjackView) -> int:
        nonlocal letters
        amount, decisions = next(rounds, ("none left", ""))
        letters = iter(str(decisions))
        if (cents := parse_money("A bet", amount)) / 100 > view.bankroll:
            raise InputError(f"A stored bet of {amount} is more than the bankroll.")
        return cents

    def decide(view: BlackjackView) -> str:
        if (action := LETTERS.get(next(letters, ""), "")) not in view.legal:
            raise InputError(f"A decision of round {view.round_no} is missing, or is not legal.")
        return action

    return Chooser(decide, bet)
