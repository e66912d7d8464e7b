"""Running War's loop, for rows to store or for a sweep's counts."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.batch import Batch
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import long_stream
from jackblack_db.engine.loops import PADDING, is_worth_compiling, run_loop, words_for_loop, zeros
from jackblack_db.games.war import loop
from jackblack_db.games.war.log import new_log, take_tables
from jackblack_db.games.war.table import new_table

_CARDS_PER_BATCH = 30_000
# In plain Python, a card here takes several times as long as one of JackBlack's.
_COST_OF_A_CARD = 3


def play(setup: Setup) -> Iterator[Batch]:
    """Yield the rows of every game.

    A game may last two turns or thousands, depending on the players and the rules. So the games
    played so far decide whether the rest are worth compiling for.
    """
    table, log = new_table(setup), new_log(_CARDS_PER_BATCH)
    trial_no, cards_laid, compiled = 1, 0, False
    while trial_no <= setup.trials:
        cards_per_game = len(setup.deck) + cards_laid // trial_no
        cards_left = cards_per_game * (setup.trials - trial_no + 1)
        compiled = compiled or is_worth_compiling(cards_left * _COST_OF_A_CARD)
        words = words_for_loop(long_stream(0), compiled=compiled)
        arguments = table, words, trial_no, setup.trials, log
        next_trial = run_loop(loop.log_games, *arguments, compiled=compiled)
        if next_trial == trial_no:
            # This one game is too long for the log.
            log = new_log(2 * log.card_limit, turns_before=log.round_no[0])
            continue
        trial_no, tables = next_trial, take_tables(log)
        cards_laid += len(tables["draws"]["card_no"])
        yield Batch(tables, (trial_no - 1) / setup.trials)


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    """Yield the counts of each range of trials: every seat's, and then the table's."""
    table = new_table(setup)
    # The loop seeds these words afresh for each trial.
    words = words_for_loop(long_stream(0), compiled=compiled)
    for piece in pieces:
        seat_counts = loop.SeatCounts._make(
            zeros(table.seats + PADDING, "q") for _ in loop.SeatCounts._fields
        )
        arguments = table, words, piece.start + 1, piece.stop, seat_counts
        table_counts = run_loop(loop.count_games, *arguments, compiled=compiled)
        by_seat = [counter[seat] for seat in range(table.seats) for counter in seat_counts]
        yield [*by_seat, *table_counts]
