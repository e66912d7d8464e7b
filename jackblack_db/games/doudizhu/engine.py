"""Running the loop: to store deals, to ask a user's strategy, or for a learning agent."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.core.shuffle import long_stream
from jackblack_db.engine.learning import Encoding, Feature, Learning, RoundListener, TrialPlayer
from jackblack_db.engine.loops import (
    PADDING,
    can_compile,
    is_worth_compiling,
    run_loop,
    words_for_loop,
    zeros,
)
from jackblack_db.engine.strategies import checked_strategy, own_random
from jackblack_db.games.doudizhu import loop
from jackblack_db.games.doudizhu.cards import (
    DECK,
    RANKS,
    RANKS_IN_DECK,
    counts_of,
    text_of,
    text_of_play,
)
from jackblack_db.games.doudizhu.loop import (
    NO_PLAY,
    PLAY_COUNT,
    DealLog,
    DealState,
    PlayTable,
    complete_table,
    new_log,
    take_tables,
)
from jackblack_db.games.doudizhu.plays import PASS, Play, classify
from jackblack_db.games.doudizhu.rules import SEATS, strategy_text

_play_of = cache(classify)

_DEALS_PER_BATCH = 1_000
# A card here takes plain Python several times as long as one of JackBlack's.
_COST_OF_A_DRAW = 3

# Seats are told from the agent's own, so that one policy can play in any of them.
_PLAYERS = ("self", "next", "previous")
_SUITS = 4


class Turn(NamedTuple):
    seat: int
    action: str


class DouDizhuView(NamedTuple):
    """What a Dou Dizhu strategy is told. Seats count from 1, and cards are in rank order.

    `plays` are those that it may make now, and `last_play` is the one to beat, which `last_seat`
    made. `to_beat` is its cards, or None when leading. `history` has every turn
    so far, and `cards_left` a count for each seat.
    """

    seat: int
    landlord: int
    packed_hand: int
    plays: Sequence[Play]
    last_play: Play | None
    last_seat: int
    history: tuple[Turn, ...]
    cards_left: tuple[int, ...]
    trial_no: int
    random: Random
    round_no: int = 1

    @property
    def run_round_no(self) -> int:
        """The round's number in the tables. A trial is one deal, so this is the trial's."""
        return self.trial_no

    @property
    def hand(self) -> str:
        return text_of(self.packed_hand)

    @property
    def is_landlord(self) -> bool:
        return self.seat == self.landlord

    @property
    def to_beat(self) -> str | None:
        return None if self.last_play is None else self.last_play.cards

    @property
    def legal(self) -> tuple[str, ...]:
        plays = tuple([text_of_play(play.packed) for play in self.plays])
        return plays if self.last_play is None else (*plays, PASS)


class StrategyHost:
    """The loop's `Host` for users' strategies. It turns numbers into views, and answers back."""

    def __init__(self, setup: Setup, state: DealState, play_table: PlayTable) -> None:
        self._seed, self._state, self._play_table = setup.seed, state, play_table
        self._strategies = {
            seat: checked_strategy(player)
            for seat, player in enumerate(setup.players)
            if has_own_strategy(player)
        }

    def start_deal(self, trial_no: int, landlord: int) -> None:
        self._trial_no, self._landlord = trial_no, landlord
        self._history: list[Turn] = []
        self._randoms = {
            seat: own_random(self._seed, trial_no, seat + 1) for seat in self._strategies
        }

    def see_turn(self, seat: int, play: int) -> None:
        action = PASS if play == NO_PLAY else self._play_table.plays[play].cards
        self._history.append(Turn(seat + 1, action))

    def decide(self, seat: int, legal: memoryview, to_beat: int, last_seat: int) -> int:
        if not legal:
            # About half of all turns are forced passes, and need no view.
            return NO_PLAY
        plays = self._play_table.plays
        view = DouDizhuView(
            seat=seat + 1,
            landlord=self._landlord + 1,
            packed_hand=self._state.hands[seat],
            plays=tuple([plays[number] for number in legal]),
            last_play=None if to_beat == NO_PLAY else plays[to_beat],
            last_seat=last_seat + 1,
            history=tuple(self._history),
            cards_left=tuple(self._state.cards_left[:SEATS]),
            trial_no=self._trial_no,
            random=self._randoms[seat],
        )
        action = self._strategies[seat](view)
        return NO_PLAY if action == PASS else self._play_table.number_of(_play_of(action))


class DealRunner:
    """Plays a setup's deals. A user's strategy keeps the loop from being compiled."""

    def __init__(self, setup: Setup, *, compiled: bool) -> None:
        policies = [_policy_of(player, setup) for player in setup.players]
        needs_host = loop.ASK_HOST in policies
        self._compiled = compiled and can_compile() and not needs_host
        self.play_table = complete_table() if self._compiled else PlayTable()
        self._state = _new_state(policies)
        self._host = StrategyHost(setup, self._state, self.play_table) if needs_host else None
        self._seed = seed_of(setup)
        # This only makes room for the words: the loop seeds them afresh for each trial.
        self._words = words_for_loop(long_stream(0), compiled=self._compiled)

    def play(self, trials: range, log: DealLog | None = None) -> loop.SeatTotals:
        """Play these trials, which are counted from 0."""
        totals = loop.SeatTotals._make(zeros(SEATS + PADDING, "q") for _ in loop.SeatTotals._fields)
        run_loop(
            loop.play_deals,
            self.play_table.arrays,
            None if self._compiled else self.play_table,
            self._state,
            totals,
            self._words,
            self._host,
            log,
            self._seed,
            trials.start + 1,
            trials.stop,
            compiled=self._compiled,
        )
        return totals


def _policy_of(player: Player, setup: Setup) -> int:
    if has_own_strategy(player):
        return loop.ASK_HOST
    return loop.RANDOM if strategy_text(player, setup.rules) == "random" else loop.GREEDY


def _new_state(policies: list[int]) -> loop.DealState:
    return loop.DealState(
        ranks=array("q", RANKS_IN_DECK),
        unshuffled=zeros(len(DECK), "q"),
        shuffled=zeros(len(DECK), "q"),
        policies=array("q", policies),
        hands=zeros(SEATS + PADDING, "q"),
        cards_left=zeros(SEATS + PADDING, "q"),
        possible=tuple(_room_for_plays() for _ in range(SEATS)),
        possible_counts=zeros(SEATS + PADDING, "q"),
        beating=_room_for_plays(),
    )


def _room_for_plays() -> memoryview:
    """Compiled code can slice a memoryview, but not an array."""
    return memoryview(array("H", [0]) * PLAY_COUNT)


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Yield the rows of every deal. Unless told, the loop is compiled only if the job repays it."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * len(DECK) * _COST_OF_A_DRAW)
    runner = DealRunner(setup, compiled=compiled)
    log = new_log(min(setup.trials, _DEALS_PER_BATCH))
    for start in range(0, setup.trials, _DEALS_PER_BATCH):
        stop = min(start + _DEALS_PER_BATCH, setup.trials)
        runner.play(range(start, stop), log)
        tables = take_tables(log, range(start + 1, stop + 1), runner.play_table.plays)
        yield Batch(tables, stop / setup.trials)


def _encoding(_setup: Setup) -> Encoding:
    plays = [text_of_play(play.packed) for play in complete_table().plays[NO_PLAY + 1 :]]
    sets_of_cards = ["hand", "to_beat", *(f"played_by_{player}" for player in _PLAYERS)]
    features = []
    for cards in sets_of_cards:
        features += [Feature(f"{cards}_{rank}", 0, _SUITS) for rank in RANKS]
    for name, most in (("cards_left", len(DECK)), ("landlord_is", 1), ("last_play_by", 1)):
        features += [Feature(f"{name}_{player}", 0, most) for player in _PLAYERS]
    return Encoding([PASS, *plays], features, _observe)


def _observe(view: DouDizhuView) -> list[float]:
    seats = [(view.seat - 1 + step) % SEATS + 1 for step in range(SEATS)]
    played = dict.fromkeys(seats, "")
    for turn in view.history:
        if turn.action != PASS:
            played[turn.seat] += turn.action
    observed: list[float] = list(counts_of(view.packed_hand))
    for cards in (view.to_beat or "", *played.values()):
        observed += [cards.count(rank) for rank in RANKS]
    observed += [view.cards_left[seat - 1] for seat in seats]
    observed += [seat == view.landlord for seat in seats]
    observed += [seat == view.last_seat for seat in seats]
    return observed


def _trial_player(setup: Setup, listener: RoundListener) -> TrialPlayer:
    runner = DealRunner(setup, compiled=False)

    def play(trial_no: int) -> None:
        totals = runner.play(range(trial_no - 1, trial_no))
        listener([totals.wins_as_landlord[n] + totals.wins_as_peasant[n] for n in range(SEATS)])

    return play


LEARNING = Learning(_encoding, _trial_player)
