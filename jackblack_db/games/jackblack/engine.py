"""Running the loop: buffers in, batches of columns out."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, repeat
from operator import attrgetter

from jackblack_db.core.batch import Batch, Columns
from jackblack_db.core.checks import seed_of
from jackblack_db.core.runs import Setup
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
from jackblack_db.games.jackblack.loop import Inputs, Log, Scratch
from jackblack_db.games.jackblack.rules import HIGHEST_SYMBOL_VALUE, Rules
from jackblack_db.games.jackblack.setup import draws_per_trial

_OUTCOMES = ("win", "tie", "loss")
_ENDINGS = ("exhausted", "reset", "dropped")
_SHIFTS = [min(value, loop.OVER) for value in range(HIGHEST_SYMBOL_VALUE + 1)]
_DRAWS_PER_BATCH = 100_000


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Play every trial. Unless told, the loop is compiled only if the job repays it."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * draws_per_trial(setup))
    inputs = _inputs_of([setup])
    words = (
        None if setup.seed is None else words_for_loop(long_stream(setup.seed), compiled=compiled)
    )
    scratch = _new_scratch(inputs)
    trials_per_batch = min(setup.trials, max(1, _DRAWS_PER_BATCH // _most_draws(inputs)))
    log = _new_log(inputs, trials_per_batch)
    counts = _new_counts(inputs)
    next_round = 1
    for done in range(0, setup.trials, trials_per_batch):
        trials = min(trials_per_batch, setup.trials - done)
        log.used[loop.DRAWS] = log.used[loop.HANDS] = 0
        arguments = inputs, scratch, words, trials, counts, log, next_round
        run_loop(loop.play_trials, *arguments, compiled=compiled)
        for tables, share in _pieces(log, range(done + 1, done + trials + 1), next_round):
            yield Batch(tables, (done + share * trials) / setup.trials)
        next_round += sum(log.trial_rounds[:trials])


def counter(
    setups: Sequence[Setup], compiled: bool
) -> Callable[[Sequence[range]], list[list[int]]]:
    return partial(_count, _inputs_of(setups), seed_of(setups[0]), compiled)


def _count(inputs: Inputs, seed: int, compiled: bool, pieces: Sequence[range]) -> list[list[int]]:
    scratch = _new_scratch(inputs)
    stream = long_stream(seed, pieces[0].start * len(inputs.lows))
    words = words_for_loop(stream, compiled=compiled)
    results = []
    for piece in pieces:
        counts = _new_counts(inputs)
        arguments = inputs, scratch, words, len(piece), counts, None, 1
        run_loop(loop.play_trials, *arguments, compiled=compiled)
        results.append(list(counts[:-PADDING]))
    return results


def _inputs_of(setups: Sequence[Setup]) -> Inputs:
    """For setups that differ only in their players."""
    cards, rules = setups[0].deck.cards, Rules.read(setups[0].rules)
    values = [array("h", map(attrgetter(name), cards)) for name in ("min_value", "max_value")]
    low_shifts, high_shifts = (array("B", map(_SHIFTS.__getitem__, column)) for column in values)
    return Inputs(
        lows=values[0],
        highs=values[1],
        low_shifts=low_shifts,
        high_shifts=high_shifts,
        seats=len(setups[0].players),
        max_hits=array("i", (player.max_hit or 0 for setup in setups for player in setup.players)),
        uniform=rules.symbols == "uniform",
        drop_last_round=rules.last_round == "drop",
    )


def _most_draws(inputs: Inputs) -> int:
    """A trial's last round can start on the deck's last card and fill every hand."""
    return len(inputs.lows) + inputs.seats * loop.MOST_CARDS_IN_HAND


def _new_counts(inputs: Inputs) -> Ints:
    return zeros(len(inputs.max_hits) * loop.COUNTS_PER_SEAT + PADDING, "q")


def _new_scratch(inputs: Inputs) -> Scratch:
    size, seats = len(inputs.lows), inputs.seats
    return Scratch(
        pool=zeros(size, "I"),
        order=array("I", range(_most_draws(inputs))),
        scores=zeros(seats + PADDING),
        hits_end=zeros(seats + PADDING),
        later_sums=zeros(loop.MOST_CARDS_IN_HAND, "q"),
    )


def _new_log(inputs: Inputs, trials: int) -> Log:
    draws = trials * _most_draws(inputs)
    hands = trials * (len(inputs.lows) + inputs.seats)
    # Narrow columns matter when one trial has millions of cards.
    return Log(
        used=zeros(2),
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


def _pieces(
    log: Log, trial_numbers: range, first_round: int
) -> Iterator[tuple[dict[str, Columns], float]]:
    """Copy the log out, with the share copied so far. One huge trial comes in many pieces."""
    round_counts = log.trial_rounds[: len(trial_numbers)]
    trial_of_round = list(chain.from_iterable(map(repeat, trial_numbers, round_counts)))
    first: dict[str, Columns] = {
        "trials": {
            "trial_no": trial_numbers,
            "first_round": list(accumulate(round_counts[:-1], initial=first_round)),
            "round_count": round_counts,
            "ending": [_ENDINGS[code] for code in log.trial_ending[: len(trial_numbers)]],
        },
        "rounds": {
            "round_no": range(first_round, first_round + len(trial_of_round)),
            "trial_no": trial_of_round,
        },
    }
    pieces = 1 + log.used[loop.DRAWS] // _DRAWS_PER_BATCH
    for piece in range(pieces):
        draws, hands = (
            slice(rows * piece // pieces, rows * (piece + 1) // pieces) for rows in log.used
        )
        tables = {"hands": _hand_columns(log, hands), "draws": _draw_columns(log, draws)}
        yield (first | tables if piece == 0 else tables), (piece + 1) / pieces


def _hand_columns(log: Log, rows: slice) -> Columns:
    return {
        "round_no": log.hand_round[rows],
        "seat": log.hand_seat[rows],
        "total": log.hand_total[rows],
        "card_count": log.hand_cards[rows],
        "busted": log.hand_busted[rows],
        "outcome": [_OUTCOMES[code] for code in log.hand_outcome[rows]],
    }


def _draw_columns(log: Log, rows: slice) -> Columns:
    return {
        "round_no": log.draw_round[rows],
        "seat": log.draw_seat[rows],
        "position": log.draw_position[rows],
        "card_no": log.draw_card[rows],
        "value": log.draw_value[rows],
    }
