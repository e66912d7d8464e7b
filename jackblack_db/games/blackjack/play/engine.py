"""Running the loop: to store or count rounds, to ask people and code, or for a learning agent."""

import math
import reprlib
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from jackblack_db.core.batch import Batch
from jackblack_db.core.cards import Card
from jackblack_db.core.checks import seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import stop_if_unwanted
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.runs import Player, Setup, has_own_strategy, setting
from jackblack_db.core.shuffle import trial_stream
from jackblack_db.engine.learning import (
    Encoding,
    Feature,
    Learning,
    RoundListener,
    TrialPlayer,
    ignore_round,
)
from jackblack_db.engine.loops import is_worth_compiling, loop_for, words_for_loop, zeros
from jackblack_db.engine.strategies import (
    Past,
    checked_strategy,
    code_of,
    consult,
    failure,
    own_random,
)
from jackblack_db.games.blackjack.play import loop
from jackblack_db.games.blackjack.play.log import RowLog, new_log, take_tables
from jackblack_db.games.blackjack.play.loop import Host
from jackblack_db.games.blackjack.play.seats import COUNTS_PER_SEAT, Seats, is_dealt_in, new_seats
from jackblack_db.games.blackjack.play.shoe import (
    COUNT,
    LEFT,
    ON_TABLE,
    NoCardLeftError,
    Shoe,
    new_shoe,
    true_count,
)
from jackblack_db.games.blackjack.play.table import (
    EVERY_MOVE,
    MOVE_NAMES,
    MOVES_BY_NAME,
    NO_MOVE,
    TENTHS_PER_BET,
    TableRules,
    is_soft,
    total_of,
)
from jackblack_db.games.blackjack.players import (
    INSURING,
    STAKING,
    PlayerSettings,
    draws_per_trial,
    is_asked,
    stores_shoes,
)
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET, Rules, parse_money

MOVE_LETTERS = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}
"""A person's decisions are typed and stored as these letters."""
YES, NO = "y", "n"
"""Their answers about insurance and early surrender are stored among them as these."""
_NAMES_OF_LEGAL_MOVES = [
    tuple(name for move, name in MOVE_NAMES.items() if move & legal)
    for legal in range(EVERY_MOVE + 1)
]

_HANDS_PER_BATCH = 24_000
# Python notices a Ctrl-C only between calls of the compiled loop.
_HANDS_COUNTED_PER_CALL = 3_000_000
# A card here takes plain Python this many times as long as one of JackBlack's.
_COST_OF_A_DRAW = 4

# The first two have the numbers that Gymnasium's own Blackjack gives them.
_ACTIONS = ("stand", "hit", "double", "split", "surrender")
# Only the last card or two of a shoe could give a true count beyond this.
_FURTHEST_TRUE_COUNT = 52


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

    def insures(self, seat: int, hand: int, planned: bool) -> bool:
        ask = self._strategies[seat].insures
        return ask is not None and ask(self._view(seat * MOST_HANDS, hand, self.seats.bets[seat]))

    def surrenders_early(self, seat: int, hand: int, legal: int, planned: int) -> bool:
        view = self._view(seat * MOST_HANDS, hand, self.seats.bets[seat], legal, planned)
        return self._strategies[seat].surrenders_early(view)

    def decide(self, slot: int, hand: int, legal: int, planned: int) -> int:
        seat = slot // MOST_HANDS
        view = self._view(slot, hand, self.seats.bets[seat], legal, planned)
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

    A hand that they sat out was played by their plan or the basic chart, and has no decisions.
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


class SessionRunner:
    """Holds the loop's arrays for one setup, and calls the loop on them.

    The loop is never compiled if a seat must be asked for its moves.
    """

    def __init__(
        self,
        setup: Setup,
        *,
        compiled: bool,
        listener: RoundListener | None = ignore_round,
        settings: Sequence[PlayerSettings] = (),
    ) -> None:
        players = setup.players[:-1]
        self.rules = Rules.read(setup.rules)
        self.table = TableRules.of(self.rules)
        self.seats, systems = new_seats(players, self.rules, settings)
        self.shoe = new_shoe(setup.deck, self.table, systems)
        self.host: Host | None = None
        if any(self.seats.are_asked):
            self.host = StrategyHost(setup, self.seats, self.shoe, listener)
        self._seed = seed_of(setup)
        self._entries: dict[bool, Callable[..., Any]] = {}
        self._compiled = compiled and self.host is None
        self._stores_shoes = stores_shoes(self.rules, () if settings else players)

    def new_log(self, rounds: int) -> RowLog:
        players, cards = len(self.seats.betting_systems), len(self.shoe.points)
        return new_log(rounds, players, self.rules, cards)

    def take_batch(self, log: RowLog, share_done: float) -> Batch:
        return Batch(take_tables(log, with_shoes=self._stores_shoes), share_done)

    def steps(self, trials: range, most_rounds: int, log: RowLog | None = None) -> Iterator[float]:
        """Play these trials, counted from 0, at most `most_rounds` rounds at a time.

        After each step, yield how many trials are done. That is a fraction in mid-session.
        """
        session_length = self.table.rounds
        sessions_per_step = max(1, most_rounds // session_length)
        for first in trials[::sessions_per_step]:
            sessions = range(first, min(first + sessions_per_step, trials.stop))
            for start in range(0, session_length, most_rounds):
                rounds = range(start, min(start + most_rounds, session_length))
                has_ended = self._call_loop(sessions, rounds, log)
                if has_ended:
                    yield sessions.stop
                    break
                yield first + rounds.stop / session_length

    def _call_loop(self, trials: range, rounds: range, log: RowLog | None) -> bool:
        if rounds.start == 0:
            stream = trial_stream(self._seed, trials.start + 1)
            self._words = words_for_loop(stream, compiled=self._compiled)
        state = self.table, self.seats, self.shoe, self._words, self.host, log, self._seed
        spans = (trials.start, trials.stop), (rounds.start, rounds.stop)
        stop_if_unwanted()
        if (entry := self._entries.get(log is None)) is None:
            entry = loop_for(loop.play_sessions, *state, *spans, compiled=self._compiled)
            self._entries[log is None] = entry
        try:
            return bool(entry(*state, *spans))
        except NoCardLeftError:
            raise InputError(
                "A round needed more cards than the shoe holds. Use more --decks or fewer players."
            ) from None


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Yield the rows of every session. Unless told, compile only if the job repays it."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * draws_per_trial(setup) * _COST_OF_A_DRAW)
    runner = SessionRunner(setup, compiled=compiled)
    rounds = min(_HANDS_PER_BATCH // len(setup.players), setup.trials * runner.table.rounds)
    log = runner.new_log(rounds)
    for done in runner.steps(range(setup.trials), rounds, log):
        yield runner.take_batch(log, done / setup.trials)


def trial_player(setup: Setup, listener: RoundListener) -> TrialPlayer:
    runner = SessionRunner(setup, compiled=False, listener=listener)
    return lambda trial_no: list(runner.steps(range(trial_no - 1, trial_no), runner.table.rounds))


def count(
    setup: Setup, compiled: bool, pieces: Sequence[range], settings: Sequence[PlayerSettings] = ()
) -> Iterator[list[int]]:
    """For each range of trials, yield every seat's counts in one list."""
    runner = SessionRunner(setup, compiled=compiled, listener=None, settings=settings)
    systems = runner.seats.betting_systems
    if len(systems) == 1:
        # A tuple's length is part of its type, so the compiler drops every loop over the seats.
        runner.seats = runner.seats._replace(betting_systems=tuple(systems))
    if len(scales := runner.shoe.count_scales) == 1:
        # Likewise for the loops over further systems of counting.
        runner.shoe = runner.shoe._replace(count_scales=tuple(scales))
    counts, used = runner.seats.counts, COUNTS_PER_SEAT * len(systems)
    for piece in pieces:
        for _ in runner.steps(piece, _HANDS_COUNTED_PER_CALL // len(setup.players)):
            pass
        yield list(counts[:used])
        counts[:used] = zeros(used, "q")


def _encoding(setup: Setup) -> Encoding:
    cards = len(setup.deck)
    features = [
        Feature("total", 0, TARGET),
        Feature("dealer_shows", 0, 11),
        Feature("soft", 0, 1),
        Feature("card_count", 0, TARGET),
        Feature("true_count", -_FURTHEST_TRUE_COUNT, _FURTHEST_TRUE_COUNT),
        Feature("running_count", -cards, cards),
        Feature("cards_left", 0, cards),
    ]
    return Encoding(_ACTIONS, features, _observe)


def _observe(view: BlackjackView) -> tuple[float, ...]:
    if abs(true_count := view.true_count) > _FURTHEST_TRUE_COUNT:
        true_count = _FURTHEST_TRUE_COUNT if true_count > 0 else -_FURTHEST_TRUE_COUNT
    hand = view.total, view.dealer_shows, int(view.soft), len(view.cards)
    return *hand, true_count, view.running_count, view.cards_left


def _illegal_reward(setup: Setup) -> float:
    """One bet less than the worst round, in which every hand is doubled and lost."""
    rules = Rules.read(setup.rules)
    return -1.0 - rules.split_hands * (1 if rules.double == "none" else 2)


LEARNING = Learning(_encoding, trial_player, _illegal_reward)
