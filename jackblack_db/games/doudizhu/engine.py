"""Running the loop: to store deals, to count them, and to ask a user's strategy."""

from array import array
from collections.abc import Iterator
from functools import cache

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Player, Setup, has_own_strategy
from jackblack_db.core.shuffle import long_stream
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
from jackblack_db.games.doudizhu.cards import DECK, ONE, RANKS_IN_DECK, text_of
from jackblack_db.games.doudizhu.log import DealLog, new_log, take_tables
from jackblack_db.games.doudizhu.loop import DealState, Totals
from jackblack_db.games.doudizhu.play_table import NO_PLAY, PLAY_COUNT, PlayTable, complete_table
from jackblack_db.games.doudizhu.plays import PASS, classify
from jackblack_db.games.doudizhu.policies import ASK_HOST, GREEDY, RANDOM
from jackblack_db.games.doudizhu.rules import LANDLORDS_EXTRA_CARDS, SEATS, Rules, strategy_text
from jackblack_db.games.doudizhu.views import BIDS, BidView, DouDizhuView, Turn

_play_of = cache(classify)

_DEALS_PER_BATCH = 1_000
# A card here takes plain Python several times as long as one of JackBlack's.
_COST_OF_A_DRAW = 3


class StrategyHost:
    """The loop's `Host` for users' strategies. It turns numbers into views, and answers back."""

    def __init__(self, setup: Setup, state: DealState, play_table: PlayTable) -> None:
        self._seed, self._state, self._play_table = setup.seed, state, play_table
        own = {seat: p for seat, p in enumerate(setup.players) if has_own_strategy(p)}
        self._strategies = {seat: checked_strategy(player) for seat, player in own.items()}
        self._bidders = {seat: checked_strategy(player, BidView) for seat, player in own.items()}

    def start_deal(self, trial_no: int) -> None:
        self._trial_no = trial_no
        self._bids: tuple[Turn, ...] = ()
        self._history: list[Turn] = []
        self._randoms = {
            seat: own_random(self._seed, trial_no, seat + 1) for seat in self._strategies
        }

    def bid(self, seat: int, highest: int) -> int:
        hand, random = self._state.hands[seat], self._randoms[seat]
        view = BidView(seat + 1, hand, highest, self._bids, self._trial_no, random)
        return BIDS.index(self._bidders[seat](view))

    def see_bid(self, seat: int, bid: int) -> None:
        self._bids += (Turn(seat + 1, BIDS[bid]),)

    def start_play(self, landlord: int, bid: int) -> None:
        self._landlord, self._bid = landlord, bid
        # Without an auction, the landlord takes these cards unseen.
        shown = self._state.shuffled[-LANDLORDS_EXTRA_CARDS:] if bid else ()
        self._kitty = text_of(sum(ONE[RANKS_IN_DECK[card]] for card in shown))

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
            bid=self._bid,
            bids=self._bids,
            kitty=self._kitty,
        )
        action = self._strategies[seat](view)
        return NO_PLAY if action == PASS else self._play_table.number_of(_play_of(action))


class DealRunner:
    """Plays a setup's deals. A user's strategy keeps the loop from being compiled."""

    def __init__(self, setup: Setup, *, compiled: bool) -> None:
        policies = [_policy_of(player, setup) for player in setup.players]
        needs_host = ASK_HOST in policies
        self._compiled = compiled and can_compile() and not needs_host
        self.play_table = complete_table() if self._compiled else PlayTable()
        self._state = _new_state(policies)
        self._host = StrategyHost(setup, self._state, self.play_table) if needs_host else None
        self._seed, self._has_bidding = seed_of(setup), Rules.read(setup.rules).bidding == "yes"
        # This only makes room for the words: the loop seeds them afresh for each trial.
        self._words = words_for_loop(long_stream(0), compiled=self._compiled)

    def play(self, trials: range, log: DealLog | None = None) -> Totals:
        """Play these trials, which are counted from 0."""
        totals = Totals._make(zeros(SEATS + PADDING, "q") for _ in Totals._fields)
        run_loop(
            loop.play_deals,
            self.play_table.arrays,
            None if self._compiled else self.play_table,
            self._state,
            totals,
            self._words,
            self._host,
            log,
            self._has_bidding,
            self._seed,
            trials.start + 1,
            trials.stop,
            compiled=self._compiled,
        )
        return totals


def _policy_of(player: Player, setup: Setup) -> int:
    if has_own_strategy(player):
        return ASK_HOST
    return RANDOM if strategy_text(player, setup.rules) == "random" else GREEDY


def _new_state(policies: list[int]) -> DealState:
    return DealState(
        ranks=array("q", RANKS_IN_DECK),
        unshuffled=zeros(len(DECK), "q"),
        shuffled=zeros(len(DECK), "q"),
        policies=array("q", policies),
        hands=zeros(SEATS + PADDING, "q"),
        cards_left=zeros(SEATS + PADDING, "q"),
        plays_made=zeros(SEATS + PADDING, "q"),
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
