"""Running the loop: buffers in, batches of columns out."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple, Self

from jackblack_db.core.batch import Batch
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.core.shuffle import long_stream
from jackblack_db.engine.loops import (
    PADDING,
    Ints,
    is_worth_compiling,
    run_loop,
    words_for_loop,
    zeros,
)
from jackblack_db.games.jackblack import loop
from jackblack_db.games.jackblack.log import DRAWS_PER_BATCH, most_draws, new_log, pieces_of
from jackblack_db.games.jackblack.loop import Inputs, Log, Plans, Scratch
from jackblack_db.games.jackblack.questions import Questioner, UnstoredRound
from jackblack_db.games.jackblack.rules import HIGHEST_SYMBOL_VALUE, Rules
from jackblack_db.games.jackblack.setup import draws_per_trial
from jackblack_db.games.jackblack.strategies import BEST, plan_of

_SHIFTS = [min(value, loop.OVER) for value in range(HIGHEST_SYMBOL_VALUE + 1)]
_WAYS = {"max-hit": loop.BY_MAX_HIT, "chase": loop.CHASES, "best": loop.LOOKS_UP, "own": loop.ASKS}


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Play every trial. Unless told, the loop is compiled only if the job repays it."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * draws_per_trial(setup))
    dealer = _Dealer(_Job.of([setup], compiled), first_trial=0)
    trials_per_batch = min(setup.trials, max(1, DRAWS_PER_BATCH // most_draws(dealer.inputs)))
    log, counts = new_log(dealer.inputs, trials_per_batch), _new_counts(dealer.inputs)
    next_round = 1
    for done in range(0, setup.trials, trials_per_batch):
        trials = range(done, min(done + trials_per_batch, setup.trials))
        log.used[loop.DRAWS] = log.used[loop.HANDS] = 0
        dealer.play(trials, counts, log, next_round)
        for tables, share in pieces_of(log, range(done + 1, trials.stop + 1), next_round):
            yield Batch(tables, (done + share * len(trials)) / setup.trials)
        next_round += sum(log.trial_rounds[: len(trials)])


def counter(setups: Sequence[Setup], compiled: bool) -> Callable[[Sequence[range]], list[Ints]]:
    return partial(_count, _Job.of(setups, compiled))


class _Job(NamedTuple):
    """One setup, or several that differ only in built-in strategies, as the loop takes them."""

    inputs: Inputs
    plans: Plans | None
    seed: int | None
    compiled: bool
    to_ask: Setup | None

    @classmethod
    def of(cls, setups: Sequence[Setup], compiled: bool) -> Self:
        to_ask = setups[0] if any(map(has_own_strategy, setups[0].players)) else None
        is_compiled = compiled and to_ask is None
        return cls(_inputs_of(setups), _plans_of(setups), setups[0].seed, is_compiled, to_ask)


class _Dealer:
    """Plays a job's trials, counted from 0, in order."""

    def __init__(self, job: _Job, first_trial: int) -> None:
        self.inputs, self._compiled = job.inputs, job.compiled
        scratch, words = _new_scratch(job.inputs), None
        if job.seed is not None:
            stream = long_stream(job.seed, first_trial * len(job.inputs.lows))
            words = words_for_loop(stream, compiled=job.compiled)
        self._ask = Questioner(job.to_ask, scratch) if job.to_ask else None
        self._fixed = job.inputs, job.plans, self._ask, scratch, words

    def play(
        self, trials: range, counts: Ints, log: Log | None = None, first_round: int = 1
    ) -> None:
        if self._ask is None:
            arguments = *self._fixed, 0, len(trials), counts, log, first_round
            run_loop(loop.play_trials, *arguments, compiled=self._compiled)
            return
        for index, trial in enumerate(trials):
            self._ask.start_trial(trial + 1)
            try:
                loop.play_trials(*self._fixed, index, index + 1, counts, log, first_round)
            except UnstoredRound:
                assert log
                log.trial_rounds[index] = self._ask.round_no - 1
                log.trial_ending[index] = loop.DROPPED
            first_round += log.trial_rounds[index] if log else 0

    def count(self, pieces: Sequence[range]) -> list[Ints]:
        if self._ask:
            rows = [_new_counts(self.inputs) for _ in pieces]
            for piece, counts in zip(pieces, rows, strict=True):
                self.play(piece, counts)
            return [counts[:-PADDING] for counts in rows]
        inputs, plans, _, scratch, words = self._fixed
        width = len(inputs.max_hits) * loop.COUNTS_PER_SEAT
        results = zeros(len(pieces) * width, "q")
        tallies = array("q", map(len, pieces)), _new_counts(inputs), results
        run_loop(
            loop.count_pieces, inputs, plans, scratch, words, *tallies, compiled=self._compiled
        )
        return [results[start : start + width] for start in range(0, len(results), width)]


def _count(job: _Job, pieces: Sequence[range]) -> list[Ints]:
    return _Dealer(job, pieces[0].start).count(pieces)


def _plans_of(setups: Sequence[Setup]) -> Plans | None:
    line_ups = [tuple(map(plan_of, setup.players)) for setup in setups]
    seats = [line_up[seat:] for line_up in line_ups for seat in range(len(line_up))]
    if all(plan.kind == "max-hit" for plan, *_ in seats):
        return None
    plans = Plans(array("i", (_WAYS[plan.kind] for plan, *_ in seats)), array("q"), array("I"))
    if loop.LOOKS_UP in plans.ways:
        from jackblack_db.games.jackblack.chances import solver_for

        solver = solver_for(setups[0])
        # A power of two, at most a quarter full.
        plans.keys.extend(zeros(4 << len(solver.hands.states).bit_length(), "q"))
        slots = []
        for state in solver.hands.states.tolist():
            slots.append(loop.slot_of(plans.keys, state))
            plans.keys[slots[-1]] = state
        for index, (plan, *later) in enumerate(seats):
            if plan == BEST:
                plans.ways[index] += len(plans.hits)
                plans.hits.extend(solver.hit_masks(tuple(later), slots, len(plans.keys)))
    return plans


def _inputs_of(setups: Sequence[Setup]) -> Inputs:
    cards, rules = setups[0].deck.cards, Rules.read(setups[0].rules)
    values = [array("h", map(attrgetter(name), cards)) for name in ("min_value", "max_value")]
    low_shifts, high_shifts = (array("B", map(_SHIFTS.__getitem__, column)) for column in values)
    return Inputs(
        lows=values[0],
        highs=values[1],
        low_shifts=low_shifts,
        high_shifts=high_shifts,
        seats=len(setups[0].players),
        max_hits=array("i", (plan_of(p).max_hit for setup in setups for p in setup.players)),
        uniform=rules.symbols == "uniform",
        drop_last_round=rules.last_round == "drop",
    )


def _new_counts(inputs: Inputs) -> Ints:
    return zeros(len(inputs.max_hits) * loop.COUNTS_PER_SEAT + PADDING, "q")


def _new_scratch(inputs: Inputs) -> Scratch:
    size, seats = len(inputs.lows), inputs.seats
    return Scratch(
        pool=zeros(size, "I"),
        order=array("I", range(most_draws(inputs))),
        scores=zeros(seats + PADDING),
        hits_end=zeros(seats + PADDING),
        later_sums=zeros(loop.MOST_CARDS_IN_HAND, "q"),
    )
