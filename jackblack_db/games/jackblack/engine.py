"""Running the loop: setups are turned into its arrays, and its log into batches of rows."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, repeat
from operator import attrgetter
from random import Random
from typing import NamedTuple, Self

from jackblack_db.core.batch import Batch, CodedColumn, Columns
from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.core.shuffle import long_stream
from jackblack_db.engine.learning import (
    Encoding,
    Feature,
    Learning,
    RoundListener,
    TrialPlayer,
    ignore_round,
)
from jackblack_db.engine.loops import (
    PADDING,
    Ints,
    is_worth_compiling,
    run_loop,
    words_for_loop,
    zeros,
)
from jackblack_db.engine.strategies import Past, checked_strategy, own_random
from jackblack_db.games.jackblack import loop
from jackblack_db.games.jackblack.loop import (
    EMPTY_HAND,
    LoopSetup,
    PlayLog,
    Scratch,
    StrategyArrays,
    add_card,
    has_bit,
    slot_of,
    sums_within,
)
from jackblack_db.games.jackblack.rules import HIGHEST_SYMBOL_VALUE, Rules, high_value, low_value
from jackblack_db.games.jackblack.strategies import (
    HIT,
    STAND,
    JackBlackView,
    LineUp,
    UnstoredRound,
    line_up_of,
)

# A run makes millions of views, and this is quicker than the class's own constructor.
_new_view = partial(tuple.__new__, JackBlackView)

DRAWS_PER_BATCH = 100_000
_KIND_CODES = {
    "max-hit": loop.PLAYS_MAX_HIT,
    "chase": loop.PLAYS_CHASE,
    "best": loop.PLAYS_BEST,
    "chart": loop.PLAYS_CHART,
    "own": loop.PLAYS_OWN,
}
_OUTCOMES = {loop.WIN: "win", loop.TIE: "tie", loop.LOSS: "loss"}
_ENDINGS = {loop.EXHAUSTED: "exhausted", loop.RESET: "reset", loop.DROPPED: "dropped"}


class StrategyCaller:
    """The loop's `Host`. Call `start_trial` before each trial."""

    def __init__(self, setup: Setup, scratch: Scratch, listener: RoundListener | None) -> None:
        self._setup, self._scratch, self._listener = setup, scratch, listener
        self._rounds_done = 0
        self._seats, self._target = len(setup.players), Rules.read(setup.rules).target
        self._earlier_hands: tuple[tuple[Card, ...], ...] = ()
        self._strategies = {
            seat: checked_strategy(player)
            for seat, player in enumerate(setup.players)
            if has_own_strategy(player)
        }

    def start_trial(self, trial_no: int) -> None:
        self.round_no = self._seat = 0
        self._trial_no = trial_no
        self._randoms: dict[int, Random] = {
            seat: own_random(self._setup.seed, trial_no, seat + 1) for seat in self._strategies
        }
        self._order: list[Card] = []
        self._seen: list[Card] = []

    def hits(
        self, round_no: int, seat: int, start: int, drawn: int, sums: int, to_beat: int
    ) -> bool:
        """Return whether the seat hits. The round began at the place `start`; `drawn` is next."""
        if seat == self._seat and round_no == self.round_no:
            self._cards += (self._order[drawn - 1],)
        else:
            self._start_hand(round_no, seat, start)
        # The total is the mask's highest bit, and `sums & -sums` keeps only its lowest.
        total, lowest = sums.bit_length() - 1, (sums & -sums).bit_length() - 1
        view = _new_view((self._cards, total, lowest, to_beat, *self._rest_of_view))
        return self._decide(view) == HIT

    def end_round(self, winning_score: int | None, is_dropped: bool) -> None:
        if self._listener is None:
            return
        self._rounds_done += not is_dropped
        scores = self._scratch.scores[: self._seats]
        self._listener(None if is_dropped else [float(score == winning_score) for score in scores])

    def _start_hand(self, round_no: int, seat: int, start: int) -> None:
        """Work out the fields of the view that stay the same until the hand ends."""
        if round_no != self.round_no:
            self._start_round(round_no, start)
        while len(self._earlier_hands) < seat:
            self._earlier_hands += (self._finished_hand(len(self._earlier_hands), start),)
        self._seat, self._decide = seat, self._strategies[seat]
        self._cards: tuple[Card, ...] = (self._order[start + seat],)
        self._rest_of_view = (
            seat + 1,
            self._seats,
            self._earlier_hands,
            self._seen_before_round,
            self._trial_no,
            round_no,
            self._randoms[seat],
            (HIT, STAND),
            self._target,
            self._rounds_done + 1 if self._listener else None,
        )

    def _start_round(self, round_no: int, start: int) -> None:
        # The loop shuffles after `start_trial`, so the order cannot be read any sooner.
        if not self._order:
            self._order = list(map(self._setup.deck.cards.__getitem__, self._scratch.order))
        self.round_no = round_no
        self._seen += self._order[len(self._seen) : start]
        self._seen_before_round = Past(self._seen)
        self._earlier_hands = ()

    def _finished_hand(self, seat: int, start: int) -> tuple[Card, ...]:
        hits_end = self._scratch.hits_end
        first_hit = hits_end[seat - 1] if seat > 0 else start + self._seats
        return (self._order[start + seat], *self._order[first_hit : hits_end[seat]])


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Play every trial, and yield its rows. By default, only a large job is compiled."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * draws_per_trial(setup))
    job = _Job.of([setup], compiled)
    runner = _LoopRunner(job, 0, ignore_round)
    trials_per_batch = min(setup.trials, max(1, DRAWS_PER_BATCH // _most_draws(job.setup)))
    log, counts = _new_log(job.setup, trials_per_batch), _new_counts(job.setup)
    next_round = 1
    for done in range(0, setup.trials, trials_per_batch):
        trials = range(done, min(done + trials_per_batch, setup.trials))
        log.row_counts[loop.DRAWS] = log.row_counts[loop.HANDS] = 0
        runner.play(trials, counts, log, next_round)
        for tables, share in _logged_tables(log, range(done + 1, trials.stop + 1), next_round):
            yield Batch(tables, (done + share * len(trials)) / setup.trials)
        next_round += sum(log.trial_rounds[: len(trials)])


def counter(setups: Sequence[Setup], compiled: bool) -> Callable[[Sequence[range]], list[Ints]]:
    """Return the `TrialCounter` with which a sweep plays these setups."""
    return partial(_count, _Job.of(setups, compiled))


def trial_player(setup: Setup, listener: RoundListener) -> TrialPlayer:
    runner = _LoopRunner(_Job.of([setup], compiled=False), 0, listener)
    counts = zeros(len(setup.players) * loop.COUNTERS_PER_SEAT, "q")
    return lambda trial_no: runner.play(range(trial_no - 1, trial_no), counts)


def draws_per_trial(setup: Setup) -> int:
    """Estimate the cards drawn in a trial, whose last round may run past the deck's end."""
    return len(setup.deck) + 2 * len(setup.players)


class _Job(NamedTuple):
    """One setup, or several that differ only in built-in strategies, ready to send to a worker."""

    setup: LoopSetup
    strategies: StrategyArrays | None
    seed: int | None
    compiled: bool
    setup_with_own_strategy: Setup | None

    @classmethod
    def of(cls, setups: Sequence[Setup], compiled: bool) -> Self:
        first, line_ups = setups[0], [line_up_of(setup) for setup in setups]
        has_own = any(map(has_own_strategy, first.players))
        return cls(
            _loop_setup(first, line_ups),
            _strategy_arrays(first, line_ups),
            first.seed,
            compiled and not has_own,
            first if has_own else None,
        )


class _LoopRunner:
    """Plays a job's trials in order, from `first_trial`. Trials count from 0.

    Only a whole run has a `listener`, since a sweep plays its trials in pieces.
    """

    def __init__(self, job: _Job, first_trial: int, listener: RoundListener | None) -> None:
        self._job = job
        self._scratch = _new_scratch(job.setup)
        self._words = self._caller = None
        if job.seed is not None:
            stream = long_stream(job.seed, first_trial * len(job.setup.lows))
            self._words = words_for_loop(stream, compiled=job.compiled)
        if job.setup_with_own_strategy:
            self._caller = StrategyCaller(job.setup_with_own_strategy, self._scratch, listener)

    def play(
        self, trials: range, counts: Ints, log: PlayLog | None = None, first_round: int = 1
    ) -> None:
        job, caller = self._job, self._caller
        shared = job.setup, job.strategies, caller, self._scratch, self._words
        if caller is None:
            arguments = *shared, 0, len(trials), counts, log, first_round
            run_loop(loop.play_trials, *arguments, compiled=job.compiled)
            return
        # A user's strategy must be told when each trial starts, so they are played one by one.
        for index, trial in enumerate(trials):
            caller.start_trial(trial + 1)
            try:
                loop.play_trials(*shared, index, index + 1, counts, log, first_round)
            except UnstoredRound:
                assert log
                log.trial_rounds[index] = caller.round_no - 1
                log.trial_ending[index] = loop.DROPPED
            if log:
                first_round += log.trial_rounds[index]

    def count(self, pieces: Sequence[range]) -> list[Ints]:
        """Play adjoining ranges of trials, and return the counts of each."""
        job = self._job
        width = len(job.setup.max_hits) * loop.COUNTERS_PER_SEAT
        if self._caller:
            rows = [zeros(width, "q") for _ in pieces]
            for piece, counts in zip(pieces, rows, strict=True):
                self.play(piece, counts)
            return rows
        lengths, results = array("q", map(len, pieces)), zeros(len(pieces) * width, "q")
        shared = job.setup, job.strategies, self._scratch, self._words
        arguments = *shared, lengths, _new_counts(job.setup), results
        run_loop(loop.count_pieces, *arguments, compiled=job.compiled)
        return [results[start : start + width] for start in range(0, len(results), width)]


def _count(job: _Job, pieces: Sequence[range]) -> list[Ints]:
    return _LoopRunner(job, pieces[0].start, None).count(pieces)


def _loop_setup(setup: Setup, line_ups: Sequence[LineUp]) -> LoopSetup:
    rules = Rules.read(setup.rules)
    lows = array("h", map(attrgetter("min_value"), setup.deck.cards))
    highs = array("h", map(attrgetter("max_value"), setup.deck.cards))
    # For a deck of millions of cards, looking a value up here is much quicker than calling `min`.
    capped = [min(value, rules.target + 1) for value in range(HIGHEST_SYMBOL_VALUE + 1)]
    return LoopSetup(
        lows=lows,
        highs=highs,
        capped_lows=array("B", map(capped.__getitem__, lows)),
        capped_highs=array("B", map(capped.__getitem__, highs)),
        seats=len(setup.players),
        max_hits=array("i", (strategy.max_hit for strategy in chain(*line_ups))),
        target=rules.target,
        uniform=rules.symbols == "uniform",
        drop_last_round=rules.last_round == "drop",
    )


def _strategy_arrays(setup: Setup, line_ups: Sequence[LineUp]) -> StrategyArrays | None:
    """Return None if every seat has a plain max hit, which lets the loop skip the other kinds."""
    kinds = array("i", (_KIND_CODES[strategy.kind] for strategy in chain(*line_ups)))
    if set(kinds) == {loop.PLAYS_MAX_HIT}:
        return None
    arrays = StrategyArrays(kinds, zeros(len(kinds)), hand_keys=array("q"), policies=array("q"))
    if loop.PLAYS_BEST in kinds:
        _add_best_policies(arrays, setup, line_ups)
    for player, strategy in enumerate(chain(*line_ups)):
        if strategy.chart:
            arrays.policy_starts[player] = len(arrays.policies)
            arrays.policies.extend(map(loop.sums_within, chain(*strategy.chart)))
    return arrays


def _add_best_policies(arrays: StrategyArrays, setup: Setup, line_ups: Sequence[LineUp]) -> None:
    # The solver needs NumPy, which a small `simulate` must not pay for.
    from jackblack_db.games.jackblack.solver import solver_for

    solver = solver_for(setup)
    states = solver.hands.states.tolist()
    # The hash table's size must be a power of two. Lookups are quick while it is mostly empty.
    size = 4 * 2 ** len(states).bit_length()
    arrays.hand_keys.extend(zeros(size, "q"))
    slots = []
    for state in states:
        slot = slot_of(arrays.hand_keys, state)
        arrays.hand_keys[slot] = state
        slots.append(slot)
    for number, line_up in enumerate(line_ups):
        for seat, strategy in enumerate(line_up):
            if strategy.kind == "best":
                arrays.policy_starts[number * len(line_up) + seat] = len(arrays.policies)
                later = strategy.expects(line_up[seat + 1 :])
                arrays.policies.extend(solver.policy_masks(later, slots, size))


def _most_draws(setup: LoopSetup) -> int:
    """Bound a trial's draws: its last round can start on the last card and fill every hand.

    A card counts at least 1, and nobody hits on the target, so that is the most cards in a hand.
    """
    return len(setup.lows) + setup.seats * setup.target


def _new_counts(setup: LoopSetup) -> Ints:
    return zeros(len(setup.max_hits) * loop.COUNTERS_PER_SEAT + PADDING, "q")


def _new_scratch(setup: LoopSetup) -> Scratch:
    return Scratch(
        unshuffled=zeros(len(setup.lows), "I"),
        order=array("I", range(_most_draws(setup))),
        scores=zeros(setup.seats + PADDING),
        hits_end=zeros(setup.seats + PADDING),
        later_sums=zeros(setup.target, "q"),
    )


def _new_log(setup: LoopSetup, trials: int) -> PlayLog:
    draws = trials * _most_draws(setup)
    hands = trials * (len(setup.lows) + setup.seats)
    # Narrow columns matter when one trial has millions of cards.
    return PlayLog(
        row_counts=zeros(2),
        draw_round=zeros(draws),
        draw_seat=zeros(draws, "b"),
        draw_position=zeros(draws, "b"),
        draw_card=zeros(draws),
        draw_value=zeros(draws, "h"),
        hand_round=zeros(hands),
        hand_seat=zeros(hands, "b"),
        hand_total=zeros(hands, "h"),
        hand_cards=zeros(hands, "b"),
        hand_busted=zeros(hands, "b"),
        hand_outcome=zeros(hands, "b"),
        trial_rounds=zeros(trials),
        trial_ending=zeros(trials, "b"),
    )


def _logged_tables(
    log: PlayLog, trial_numbers: range, first_round: int
) -> Iterator[tuple[dict[str, Columns], float]]:
    """Yield the log's columns by table, with the share of the log that has been yielded so far.

    The hands and draws of one huge trial come in several pieces, so that no batch is too large.
    """
    round_counts = log.trial_rounds[: len(trial_numbers)]
    trial_of_round = array("q", chain.from_iterable(map(repeat, trial_numbers, round_counts)))
    tables: dict[str, Columns] = {
        "trials": {
            "trial_no": trial_numbers,
            "first_round": list(accumulate(round_counts[:-1], initial=first_round)),
            "round_count": round_counts,
            "ending": [_ENDINGS[code] for code in log.trial_ending[: len(trial_numbers)]],
        },
        "rounds": {
            "round_no": array("q", range(first_round, first_round + len(trial_of_round))),
            "trial_no": trial_of_round,
        },
    }
    pieces = 1 + log.row_counts[loop.DRAWS] // DRAWS_PER_BATCH
    for piece in range(pieces):
        draws, hands = (
            slice(rows * piece // pieces, rows * (piece + 1) // pieces) for rows in log.row_counts
        )
        tables |= {"hands": _hand_columns(log, hands), "draws": _draw_columns(log, draws)}
        yield tables, (piece + 1) / pieces
        tables = {}


def _hand_columns(log: PlayLog, rows: slice) -> Columns:
    return {
        "round_no": log.hand_round[rows],
        "seat": log.hand_seat[rows],
        "total": log.hand_total[rows],
        "card_count": log.hand_cards[rows],
        "busted": log.hand_busted[rows],
        "outcome": CodedColumn(log.hand_outcome[rows], _OUTCOMES),
    }


def _draw_columns(log: PlayLog, rows: slice) -> Columns:
    return {
        "round_no": log.draw_round[rows],
        "seat": log.draw_seat[rows],
        "position": log.draw_position[rows],
        "card_no": log.draw_card[rows],
        "value": log.draw_value[rows],
    }


def _encoding(setup: Setup) -> Encoding:
    rules = Rules.read(setup.rules)
    features = [
        *(Feature(name, 0, rules.target) for name in ("total", "lowest", "to_beat")),
        Feature("seat", 0, len(setup.players)),
        *(Feature(f"can_make_{total}", 0, 1) for total in range(1, rules.target)),
    ]
    return Encoding((STAND, HIT), features, partial(_observe, rules))


def _observe(rules: Rules, view: JackBlackView) -> list[float]:
    """These are all that `best` goes by, so an agent can learn to equal it."""
    sums = 1 << view.total | 1 << view.lowest
    if rules.symbols == "mixed":
        sums, allowed = EMPTY_HAND, sums_within(view.target)
        for card in view.cards:
            sums = add_card(sums, low_value(card), high_value(card), allowed)
    can_make = [has_bit(sums, total) for total in range(1, rules.target)]
    return [view.total, view.lowest, view.to_beat, view.seat, *can_make]


LEARNING = Learning(_encoding, trial_player)
