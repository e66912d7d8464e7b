"""Asking users' strategies for bets and moves, and repeating the answers that people gave."""

import math
import reprlib
from collections.abc import Callable, Collection, Hashable, Sequence
from decimal import Decimal
from functools import partial
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.runs import Player, Setup, has_own_strategy, setting
from jackblack_db.engine.learning import RoundListener
from jackblack_db.engine.strategies import (
    Past,
    checked_strategy,
    code_of,
    consult,
    failure,
    own_random,
)
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.play.seats import Seats, is_dealt_in
from jackblack_db.games.blackjack.play.shoe import COUNT, LEFT, ON_TABLE, Shoe, true_count
from jackblack_db.games.blackjack.play.table import (
    EVERY_MOVE,
    MOVE_NAMES,
    MOVES_BY_NAME,
    NO_MOVE,
    TENTHS_PER_BET,
    is_soft,
    total_of,
)
from jackblack_db.games.blackjack.players import INSURING, STAKING, is_asked
from jackblack_db.games.blackjack.rules import MOST_HANDS

MOVE_LETTERS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
"""A person's decisions are typed and stored as these letters."""
YES, NO = "y", "n"
"""Their answers about insurance and early surrender are stored among them as these."""
_NAMES_OF_LEGAL_MOVES = [
    tuple(name for move, name in MOVE_NAMES.items() if move & legal)
    for legal in range(EVERY_MOVE + 1)
]


class BlackjackView(NamedTuple):
    """What a Blackjack strategy is told. The dealer's hole card is hidden.

    `dealer_shows` is from 2 to 11, and `seen` is every card that has been turned and not shuffled
    back. `bankroll` is as the round began, and `bet` is this round's. For `bet(view)` there are
    no cards yet, `dealer_shows` is 0, and `bet` is what the player's BET would stake.

    `basic` is the move that the basic chart makes here. For `bet` and `insure` it is empty.
    `run_round_no` is the round's number in the tables, or None in a sweep.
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
    basic: str = ""
    run_round_no: int | None = None


class _SeatStrategy(NamedTuple):
    """The functions that answer for one seat. `bet` returns cents."""

    decide: Callable[[BlackjackView], str]
    surrenders_early: Callable[[BlackjackView], bool]
    bet: Callable[[BlackjackView], int] | None
    insures: Callable[[BlackjackView], bool] | None


class StrategyHost:
    """The loop's `Host`. It makes a `BlackjackView` for each question, and asks the seat.

    Only a whole run has a `listener`, since a sweep plays its trials in pieces.
    """

    def __init__(
        self, setup: Setup, seats: Seats, shoe: Shoe, listener: RoundListener | None = None
    ) -> None:
        self._listener, self._rounds_done = listener, 0
        self.seats, self.shoe, self.cards = seats, shoe, setup.deck.cards
        self.dealer_slot = len(seats.betting_systems) * MOST_HANDS
        self._seed = setup.seed
        self._strategies = {
            seat: _users_strategy(player) if has_own_strategy(player) else _stored_answers(player)
            for seat, player in enumerate(setup.players)
            if is_asked(player)
        }
        self._seen: list[Card] = []

    def start_round(self, trial_no: int, round_no: int) -> None:
        self._trial_no, self._round_no = trial_no, round_no
        self._seen_before_round = len(self._seen)
        if round_no == 1:
            self._randoms = {
                seat: own_random(self._seed, trial_no, seat + 1) for seat in self._strategies
            }

    def end_round(self) -> None:
        if self._listener is None:
            return
        self._rounds_done += 1
        seats = self.seats
        self._listener(
            [
                seats.seat_tenths[seat] / TENTHS_PER_BET if is_dealt_in(seats, seat) else None
                for seat in range(len(seats.betting_systems))
            ]
        )

    def shuffled(self) -> None:
        # Earlier views still refer to the old list, so it is replaced rather than emptied.
        some_stay_out = self.shoe.state[ON_TABLE] and self.shoe.counts_cards_left_out
        self._seen = self._seen[self._seen_before_round :] if some_stay_out else []
        self._seen_before_round = 0

    def turned(self, place: int) -> None:
        self._seen.append(self.cards[self.shoe.dealt[place]])

    def bet(self, seat: int, usual: int) -> int:
        if (ask := self._strategies[seat].bet) is None:
            return usual
        return ask(self._view(seat * MOST_HANDS, hand=0, bet=usual))

    def insures(self, seat: int, hand: int) -> bool:
        ask = self._strategies[seat].insures
        return ask is not None and ask(self._view(seat * MOST_HANDS, hand, self.seats.bets[seat]))

    def surrenders_early(self, seat: int, hand: int, legal: int, basic: int) -> bool:
        view = self._view(seat * MOST_HANDS, hand, self.seats.bets[seat], legal, basic)
        return self._strategies[seat].surrenders_early(view)

    def decide(self, slot: int, hand: int, legal: int, basic: int) -> int:
        seat = slot // MOST_HANDS
        view = self._view(slot, hand, self.seats.bets[seat], legal, basic)
        return MOVES_BY_NAME[self._strategies[seat].decide(view)]

    def cards_in(self, slot: int) -> tuple[Card, ...]:
        dealt, holders = self.shoe.dealt, self.shoe.holders
        places = range(self.shoe.state[ON_TABLE])
        return tuple([self.cards[dealt[place]] for place in places if holders[place] == slot])

    def _view(
        self, slot: int, hand: int, bet: int, legal: int = NO_MOVE, basic: int = NO_MOVE
    ) -> BlackjackView:
        seat, state = slot // MOST_HANDS, self.shoe.state
        upcard_place = self.shoe.holders.index(self.dealer_slot) if state[ON_TABLE] else None
        upcard = None if upcard_place is None else self.cards[self.shoe.dealt[upcard_place]]
        fields = (
            self.cards_in(slot),
            total_of(hand),
            is_soft(hand),
            (upcard and upcard.max_value) or 0,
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
            _NAMES_OF_LEGAL_MOVES[legal],
            MOVE_NAMES.get(basic, ""),
            self._rounds_done + 1 if self._listener else None,
        )
        # A run makes millions of views, and this is quicker than the class's own constructor.
        return tuple.__new__(BlackjackView, fields)


def _users_strategy(player: Player) -> _SeatStrategy:
    """Wrap a user's functions so that their answers are checked.

    Before a peek, `decide` is asked as usual, and any answer but surrender waits to be asked again.
    """
    code, decide = code_of(player), checked_strategy(player)
    bet = code.bet if setting(player, STAKING) else None
    insure = code.insure if setting(player, INSURING) else None
    return _SeatStrategy(
        decide,
        lambda view: decide(view) == "surrender",
        partial(_checked_bet, player, bet) if bet else None,
        partial(_checked_insurance, player, insure) if insure else None,
    )


def _checked_bet(player: Player, bet: Callable[[Any], object], view: BlackjackView) -> int:
    amount = consult(player, bet, view)
    if isinstance(amount, Real | Decimal) and not isinstance(amount, bool):
        # Rounding first keeps 0.29 from becoming 28 cents.
        cents = round(float(min(amount, MAX_CENTS / 100)) * 100, 4)
        if cents >= 1 or amount == 0:
            return math.floor(cents)
    answered = (
        f"It bet {reprlib.repr(amount)}, but a bet is a number from 0.01 up, or 0 to sit out."
    )
    raise failure(player, view, answered)


def _checked_insurance(
    player: Player, insure: Callable[[Any], object], view: BlackjackView
) -> bool:
    answer = consult(player, insure, view)
    if isinstance(answer, Hashable) and answer in (True, False):
        return bool(answer)
    answered = f"Its insure(view) answered {reprlib.repr(answer)}, but must answer True or False."
    raise failure(player, view, answered)


def _stored_answers(player: Player) -> _SeatStrategy:
    """Repeat a person's stored `bets` and `decisions`, which have one entry for each round.

    A hand that they sat out was played by the basic chart, and has no decisions.
    """
    rounds = zip(setting(player, "bets"), setting(player, "decisions"), strict=False)
    letters = iter("")

    def bet(view: BlackjackView) -> int:
        nonlocal letters
        amount, decisions = next(rounds, ("none left", ""))
        letters = iter(str(decisions))
        if (cents := parse_money("A bet", amount, least=0)) / 100 > view.bankroll:
            raise InputError(f"A stored bet of {amount} is more than the bankroll.")
        return cents

    def next_letter(view: BlackjackView, allowed: Collection[str]) -> str:
        if (letter := next(letters, "")) not in allowed:
            raise InputError(f"A decision of round {view.round_no} is missing, or is not legal.")
        return letter

    def decide(view: BlackjackView) -> str:
        legal = [letter for letter, move in MOVE_LETTERS.items() if move in view.legal]
        return MOVE_LETTERS[next_letter(view, legal)] if view.bet else view.basic

    def agrees(view: BlackjackView) -> bool:
        return next_letter(view, (YES, NO)) == YES if view.bet else view.basic == "surrender"

    return _SeatStrategy(decide, agrees, bet, agrees if setting(player, INSURING) else None)
