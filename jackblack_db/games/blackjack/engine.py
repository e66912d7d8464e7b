"""Running the loop: sittings in, batches of columns out."""

from collections.abc import Iterator

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import trial_stream
from jackblack_db.engine.loops import is_worth_compiling, run_loop, words_for_loop
from jackblack_db.games.blackjack import loop
from jackblack_db.games.blackjack.log import Log, new_log, take_tables
from jackblack_db.games.blackjack.questions import Questioner
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.seats import keeps_shoes, new_seats
from jackblack_db.games.blackjack.setup import draws_per_trial
from jackblack_db.games.blackjack.shoe import NoCardLeftError, new_shoe
from jackblack_db.games.blackjack.table import Table

_HANDS_PER_BATCH = 24_000
# A card here takes plain Python several times as long as one of JackBlack's.
_COST_OF_A_DRAW = 4


class Dealer:
    """Deals a setup's sittings. A seat that must be asked keeps the loop from being compiled."""

    def __init__(self, setup: Setup, *, compiled: bool) -> None:
        self.rules, players = Rules.read(setup.rules), setup.players[:-1]
        self.table, self.seats = Table.of(self.rules), new_seats(players, self.rules)
        self.shoe = new_shoe(setup.deck, self.table)
        self.host: loop.Host | None = None
        if any(self.seats.are_asked):
            self.host = Questioner(setup, self.seats, self.shoe)
        self._seed, self._compiled = seed_of(setup), compiled and self.host is None
        self._keeps_shoes = keeps_shoes(self.rules, players)

    def new_log(self, rounds: int) -> Log:
        players, cards = len(self.seats.systems), len(self.shoe.points)
        return new_log(rounds, players, self.table.most_hands, cards)

    def batch_from(self, log: Log, share_done: float) -> Batch:
        return Batch(take_tables(log, with_shoes=self._keeps_shoes), share_done)

    def steps(self, trials: range, most_rounds: int, log: Log | None = None) -> Iterator[float]:
        """Play these trials, counted from 0, pausing with the number finished so far."""
        length = self.table.rounds
        at_once = max(1, most_rounds // length)
        for first in trials[::at_once]:
            some = range(first, min(first + at_once, trials.stop))
            for start in range(0, length, most_rounds):
                rounds = range(start, min(start + most_rounds, length))
                if self.play(some, rounds, log):
                    yield some.stop
                    break
                yield first + rounds.stop / length

    def play(self, trials: range, rounds: range, log: Log | None) -> bool:
        """Whole sittings, or the next rounds of one. Returns whether the last has ended."""
        if not rounds.start:
            stream = trial_stream(self._seed, trials.start + 1)
            self._words = words_for_loop(stream, compiled=self._compiled)
        fixed = self.table, self.seats, self.shoe, self._words, self.host, log, self._seed
        spans = (trials.start, trials.stop), (rounds.start, rounds.stop)
        try:
            return bool(run_loop(loop.play_sittings, *fixed, *spans, compiled=self._compiled))
        except NoCardLeftError:
            raise InputError(
                "A round needed more cards than the shoe holds. Use more --decks or fewer players."
            ) from None


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Play every sitting. Unless told, the loop is compiled only if the job repays it."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * draws_per_trial(setup) * _COST_OF_A_DRAW)
    dealer = Dealer(setup, compiled=compiled)
    rounds = min(_HANDS_PER_BATCH // len(setup.players), setup.trials * dealer.table.rounds)
    log = dealer.new_log(rounds)
    for done in dealer.steps(range(setup.trials), rounds, log):
        yield dealer.batch_from(log, done / setup.trials)
