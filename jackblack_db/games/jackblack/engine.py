"""Running the loop: buffers in, batches of columns out."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, chain, repeat
from operator import attrgetter
from typing import cast

from jackblack_db.core.batch import Batch, Columns
from jackblack_db.core.cards import Card
from jackblack_db.core.interrupts import interrupts_deferred
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.shuffle import words_from
from jackblack_db.games.jackblack import loop
from jackblack_db.games.jackblack.loop import Ints, Log, Scratch, Table
from jackblack_db.games.jackblack.rules import HIGHEST_SYMBOL_VALUE
from jackblack_db.games.jackblack.setup import draws_a_trial

Loop = Callable[..., None]

_OUTCOMES = ("win", "tie", "loss")
_ENDINGS = ("exhausted", "reset", "dropped")
_SHIFTS = [min(value, loop.OVER) for value in range(HIGHEST_SYMBOL_VALUE + 1)]
# Unused items that keep the small arrays of two threads out of one cache line.
_PADDING = 160
_DRAWS_WORTH_COMPILING = 250_000
_DRAWS_A_BATCH = 100_000


def play(setup: Setup, *, compiled: bool | None = None) -> Iterator[Batch]:
    """Play every trial. Unless told, the loop is compiled only if the job repays it."""
    if compiled is None:
        compiled = is_worth_compiling(setup.trials * draws_a_trial(setup))
    table = table_of(setup)
    play_trials = load_loop(compiled=compiled, shuffled=setup.seed is not None, logged=True)
    words = None if setup.seed is None else words_from(setup.seed)
    scratch = _new_scratch(table)
    trials_a_batch = min(setup.trials, max(1, _DRAWS_A_BATCH // _most_draws(table)))
    log = _new_log(table, trials_a_batch)
    counts = _new_counts(table)
    next_round = 1
    for done in range(0, setup.trials, trials_a_batch):
        trials = min(trials_a_batch, setup.trials - done)
        log.used[loop.DRAWS] = log.used[loop.HANDS] = 0
        play_trials(table, scratch, words, trials, counts, log, next_round)
        for tables, share in _pieces(log, range(done + 1, done + trials + 1), next_round):
            yield Batch(tables, (done + share * trials) / setup.trials)
        next_round += sum(log.trial_rounds[:trials])


def count_outcomes(
    table: Table, seed: int, pieces: Sequence[range], compiled: bool
) -> list[list[int]]:
    """Every seat's wins, ties, losses and busts in each of some adjoining ranges of trials."""
    play_trials = load_loop(compiled=compiled, shuffled=True, logged=False)
    scratch = _new_scratch(table)
    words = words_from(seed, pieces[0].start * len(table.lows))
    results = []
    for piece in pieces:
        counts = _new_counts(table)
        play_trials(table, scratch, words, len(piece), counts, None, 1)
        results.append(list(counts[:-_PADDING]))
    return results


def is_worth_compiling(draws: int) -> bool:
    return draws >= _DRAWS_WORTH_COMPILING


def table_of(setup: Setup) -> Table:
    return _table(setup.deck.cards, setup.players, setup.rules)


def _table(cards: Sequence[Card], players: Sequence[Player], rules: Mapping[str, str]) -> Table:
    values = [array("h", map(attrgetter(name), cards)) for name in ("min_value", "max_value")]
    low_shifts, high_shifts = (array("B", map(_SHIFTS.__getitem__, column)) for column in values)
    return Table(
        lows=values[0],
        highs=values[1],
        low_shifts=low_shifts,
        high_shifts=high_shifts,
        seats=len(players),
        max_hits=array("i", map(attrgetter("max_hit"), players)),
        uniform=rules.get("symbols") == "uniform",
        drop_last_round=rules.get("last_round") == "drop",
    )


def load_loop(*, compiled: bool, shuffled: bool, logged: bool) -> Loop:
    if not compiled:
        return loop.play_trials
    # A Ctrl-C inside the compiler's callbacks would be lost, so compile now, on an empty table.
    with interrupts_deferred():
        from jackblack_db.games.jackblack.compiled import play_trials

        empty = _table(cards=(), players=(), rules={})
        log = _new_log(empty, 0) if logged else None
        words = words_from(0) if shuffled else None
        play_trials(empty, _new_scratch(empty), words, 0, _new_counts(empty), log, 1)
    return cast(Loop, play_trials)


def _most_draws(table: Table) -> int:
    """A trial's last round can start on the deck's last card and fill every hand."""
    return len(table.lows) + table.seats * loop.MOST_CARDS_IN_HAND


def _zeros(length: int, typecode: str = "i") -> Ints:
    return array(typecode, [0]) * length


def _new_counts(table: Table) -> Ints:
    return _zeros(len(table.max_hits) * loop.COUNTS_A_SEAT + _PADDING, "q")


def _new_scratch(table: Table) -> Scratch:
    size, seats = len(table.lows), table.seats
    return Scratch(
        pool=_zeros(size, "I"),
        order=array("I", range(_most_draws(table))),
        scores=_zeros(seats + _PADDING),
        hits_end=_zeros(seats + _PADDING),
        later_sums=_zeros(loop.MOST_CARDS_IN_HAND, "q"),
    )


def _new_log(table: Table, trials: int) -> Log:
    draws = trials * _most_draws(table)
    hands = trials * (len(table.lows) + table.seats)
    # Narrow columns matter when one trial has millions of cards.
    return Log(
        used=_zeros(2),
        draw_round=_zeros(draws),
        draw_seat=_zeros(draws, "b"),
        draw_position=_zeros(draws, "b"),
        draw_card=_zeros(draws),
        draw_value=_zeros(draws, "h"),
        hand_round=_zeros(hands),
        hand_seat=_zeros(hands, "b"),
        hand_total=_zeros(hands, "h"),
        hand_cards=_zeros(hands, "b"),
        hand_busted=_zeros(hands, "b"),
        hand_outcome=_zeros(hands, "b"),
        trial_rounds=_zeros(trials),
        trial_ending=_zeros(trials, "b"),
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
    pieces = 1 + log.used[loop.DRAWS] // _DRAWS_A_BATCH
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
