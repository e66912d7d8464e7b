"""Running the loop, either to store its deals or to count them."""

from array import array
from collections.abc import Iterator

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
from jackblack_db.games.doudizhu import loop
from jackblack_db.games.doudizhu.cards import DECK, RANKS_IN_DECK
from jackblack_db.games.doudizhu.log import DealLog, new_log, take_tables
from jackblack_db.games.doudizhu.play_table import PLAY_COUNT, PlayTable, complete_table
from jackblack_db.games.doudizhu.rules import SEATS
from jackblack_db.games.doudizhu.setup import strategy_text
from jackblack_db.games.doudizhu.view import StrategyHost

_DEALS_PER_BATCH = 1_000
# A card here takes plain Python several times as long as one of JackBlack's.
_COST_OF_A_DRAW = 3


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
