"""Running the loop over a setup's sessions, either to store their rows or to count them."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import trial_stream
from jackblack_db.engine.learning import RoundListener, TrialPlayer, ignore_round
from jackblack_db.engine.loops import is_worth_compiling, run_loop, words_for_loop, zeros
from jackblack_db.games.blackjack.exact.choices import Host
from jackblack_db.games.blackjack.play import loop
from jackblack_db.games.blackjack.play.log import RowLog, new_log, take_tables
from jackblack_db.games.blackjack.play.questions import StrategyHost
from jackblack_db.games.blackjack.play.seats import COUNTS_PER_SEAT, new_seats
from jackblack_db.games.blackjack.play.shoe import NoCardLeftError, new_shoe
from jackblack_db.games.blackjack.play.table import TableRules
from jackblack_db.games.blackjack.players import stores_shoes
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.setup import draws_per_trial

_HANDS_PER_BATCH = 24_000
# Python notices a Ctrl-C only between calls of the compiled loop.
_HANDS_COUNTED_PER_CALL = 3_000_000
# A card here takes plain Python this many times as long as one of JackBlack's.
_COST_OF_A_DRAW = 4


class SessionRunner:
    """Holds the loop's arrays for one setup, and calls the loop on them.

    The loop is never compiled if a seat must be asked for its moves.
    """

    def __init__(
        self, setup: Setup, *, compiled: bool, listener: RoundListener | None = ignore_round
    ) -> None:
        players = setup.players[:-1]
        self.rules = Rules.read(setup.rules)
        self.table = TableRules.of(self.rules)
        self.seats, systems = new_seats(players, self.rules)
        self.shoe = new_shoe(setup.deck, self.table, systems)
        self.host: Host | None = None
        if any(self.seats.are_asked):
            self.host = StrategyHost(setup, self.seats, self.shoe, listener)
        self._seed = seed_of(setup)
        self._compiled = compiled and self.host is None
        self._stores_shoes = stores_shoes(self.rules, players)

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
        try:
            return bool(run_loop(loop.play_sessions, *state, *spans, compiled=self._compiled))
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


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    """For each range of trials, yield every seat's counts in one list."""
    runner = SessionRunner(setup, compiled=compiled, listener=None)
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
