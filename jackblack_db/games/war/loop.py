"""The rules of War, for storing and for counting. Numba compiles this for large jobs.

`play_game` plays every game: with a log if it is to be stored, and without one in a sweep.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jackblack_db.core.batch import Batch
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import Words, long_stream, next_below, shuffle, trial_words
from jackblack_db.engine.loops import (
    PADDING,
    Ints,
    is_worth_compiling,
    run_loop,
    words_for_loop,
    zeros,
)
from jackblack_db.games.war.rules import CARDS_PER_WAR
from jackblack_db.games.war.table import (
    CYCLE,
    LOG_FULL,
    NO_RANK,
    NOBODY,
    SEAT_ROOM,
    TURN_LIMIT,
    WON,
    Piles,
    WarLog,
    WarTable,
    add_laid_card,
    are_same_piles,
    copy_piles,
    drop_turns_after,
    is_full,
    log_game,
    log_hands,
    log_turn,
    log_war,
    new_log,
    new_table,
    put_under,
    take_tables,
    take_top,
)

_CARDS_PER_BATCH = 30_000
# In plain Python, a card here takes several times as long as one of JackBlack's.
_COST_OF_A_CARD = 3


class SeatCounts(NamedTuple):
    """A sweep's counters for the players. Each is an array with an item for every seat."""

    wins: Ints
    ties: Ints
    losses: Ints


class TableCounts(NamedTuple):
    """A sweep's counters for the table. `turns`, `longest` and `wars` cover finished games only."""

    games: int
    finished: int
    turns: int
    longest: int
    wars: int
    cycles: int
    cut_short: int


def count_games(
    table: WarTable, words: Words, first_trial: int, last_trial: int, seat_counts: SeatCounts
) -> TableCounts:
    """Play these trials, add each seat's outcomes to `seat_counts`, and return the table's."""
    finished = all_turns = longest = all_wars = cycles = cut_short = 0
    for trial_no in range(first_trial, last_trial + 1):
        ending, turns, wars, _ = play_game(table, words, trial_no, None)
        for seat in range(table.seats):
            if not table.piles.sizes[seat]:
                seat_counts.losses[seat] += 1
            elif ending == WON:
                seat_counts.wins[seat] += 1
            else:
                seat_counts.ties[seat] += 1
        if ending == WON:
            finished += 1
            all_turns += turns
            all_wars += wars
            longest = max(longest, turns)
        elif ending == CYCLE:
            cycles += 1
        elif ending == TURN_LIMIT:
            cut_short += 1
    games = last_trial - first_trial + 1
    return TableCounts(games, finished, all_turns, longest, all_wars, cycles, cut_short)


def log_games(table: WarTable, words: Words, first_trial: int, last_trial: int, log: WarLog) -> int:
    """Log as many of these trials as fit whole in the log, and return the number of the next."""
    for trial_no in range(first_trial, last_trial + 1):
        turns_before = log.round_no[0]
        ending, turns, _, first_comparable = play_game(table, words, trial_no, log)
        if ending == LOG_FULL:
            drop_turns_after(log, turns_before)
            return trial_no
        if ending == CYCLE:
            turns = _turn_of_first_repeat(table, words, trial_no, first_comparable)
            drop_turns_after(log, turns_before + turns)
        log_game(log, trial_no, turns, ending)
    return last_trial + 1


# A game


def play_game(
    table: WarTable, words: Words, trial_no: int, log: WarLog | None
) -> tuple[int, int, int, int]:
    """Return the ending, the turns, the wars, and the first turn whose position could recur.

    Cycles are found by Brent's method, which compares the piles with one earlier position and
    replaces that position at every power of two. It may play on past the first repeat.
    """
    words = deal(table, words, trial_no)
    piles, earlier, seats = table.piles, table.earlier_piles, table.seats
    cards_dealt = piles.sizes[0] * seats
    # A position that comes back after a shuffle is chance, and no cycle.
    first_comparable = 1 if table.shuffles_pots else 0
    all_wars = 0
    copy_piles(piles, earlier, seats)
    for turn in range(1, table.max_turns + 1):
        if log is not None:
            if is_full(log):
                return LOG_FULL, turn - 1, all_wars, first_comparable
            log_turn(log, trial_no)
        winner, wars = play_turn(table, piles, words, log)
        all_wars += wars
        if winner != NOBODY and piles.sizes[unsigned(winner)] == cards_dealt:
            return WON, turn, all_wars, first_comparable
        if winner != NOBODY and table.shuffles_pots:
            first_comparable = turn + 1
        elif turn > first_comparable and are_same_piles(piles, earlier, seats):
            return CYCLE, turn, all_wars, first_comparable
        elif _is_zero_or_power_of_two(turn - first_comparable):
            copy_piles(piles, earlier, seats)
    is_cycle = _ended_on_a_repeat(table, words, trial_no, first_comparable)
    ending = CYCLE if is_cycle else table.last_ending
    return ending, table.max_turns, all_wars, first_comparable


def deal(table: WarTable, words: Words, trial_no: int) -> Words:
    """Deal equally, a card at a time, and return the rest of the trial's random words."""
    words = trial_words(words, table.seed, trial_no)
    for card in range(len(table.deck)):
        table.unshuffled[card] = card
    shuffle(table.unshuffled, table.deck, words)
    cards_each = len(table.deck) // table.seats
    for seat in range(table.seats):
        table.piles.tops[seat], table.piles.sizes[seat] = 0, cards_each
        for depth in range(cards_each):
            table.piles.cards[seat * SEAT_ROOM + depth] = table.deck[depth * table.seats + seat]
    return words


# A turn


def play_turn(table: WarTable, piles: Piles, words: Words, log: WarLog | None) -> tuple[int, int]:
    """Return the winner, who may be `NOBODY`, and the number of wars."""
    pot_size, best, tied, winner = _turn_up_cards(table, piles)
    # Most turns of a sweep have no war, and need not know who laid which card.
    if tied > 1 or log is not None:
        _note_opening_cards(table)
    wars = 0
    while tied > 1:
        wars += 1
        if log is not None:
            log_war(log, wars, best, tied)
        tied, winner = _choose_fighters(table, piles, best)
        if tied > 1:
            best, tied, winner = _lay_cards_for_war(table, piles, wars)
    if winner == NOBODY:
        _take_own_cards_back(table, piles)
    else:
        if wars:
            pot_size = _gather_pot(table)
        _take_pot(table, piles, words, winner, pot_size)
    if log is not None:
        log_hands(log, table, winner)
    return winner, wars


def _turn_up_cards(table: WarTable, piles: Piles) -> tuple[int, int, int, int]:
    """Everyone with cards turns one up. Return the pot's size, and then as `_new_lead` does."""
    pot_size = best = tied = leader = 0
    for seat in range(table.seats):
        index, rank = unsigned(seat), NO_RANK
        if piles.sizes[index]:
            card = take_top(piles, seat)
            table.pot[unsigned(pot_size)] = card
            pot_size += 1
            rank = table.ranks[card]
            best, tied, leader = _new_lead(best, tied, leader, rank, seat)
        table.showing[index] = rank
    return pot_size, best, tied, leader


def _new_lead(best: int, tied: int, leader: int, rank: int, seat: int) -> tuple[int, int, int]:
    """Return the best rank, how many show it and the first who does, once `seat` shows `rank`."""
    # A higher rank resets the count to 1, and an equal one adds 1. The processor cannot predict
    # which it will be, so arithmetic is faster than a branch.
    tied = tied * (rank <= best) + (rank >= best)
    return max(best, rank), tied, seat if rank > best else leader


def _note_opening_cards(table: WarTable) -> None:
    """Start each seat's laid cards with the one that it has put in the pot."""
    laid, showing, place = table.laid, table.showing, 0
    for seat in range(table.seats):
        laid.counts[seat] = 0
        if showing[seat] != NO_RANK:
            add_laid_card(laid, seat, table.pot[place], 0, True)
            place += 1


def _choose_fighters(table: WarTable, piles: Piles, best: int) -> tuple[int, int]:
    """Keep in the turn only the tied who have cards. Return their number, and the last of them."""
    fighters, last = 0, NOBODY
    for seat in range(table.seats):
        if table.showing[seat] == best and piles.sizes[seat]:
            fighters, last = fighters + 1, seat
        else:
            table.showing[seat] = NO_RANK
    return fighters, last


def _lay_cards_for_war(table: WarTable, piles: Piles, war_no: int) -> tuple[int, int, int]:
    """Each fighter lays up to four cards, the last face up. Return as `_new_lead` does."""
    best = tied = leader = 0
    for seat in range(table.seats):
        if table.showing[seat] != NO_RANK:
            for _ in range(min(CARDS_PER_WAR, piles.sizes[seat]) - 1):
                add_laid_card(table.laid, seat, take_top(piles, seat), war_no, False)
            card = take_top(piles, seat)
            add_laid_card(table.laid, seat, card, war_no, True)
            table.showing[seat] = table.ranks[card]
            best, tied, leader = _new_lead(best, tied, leader, table.ranks[card], seat)
    return best, tied, leader


def _gather_pot(table: WarTable) -> int:
    """Fill the pot with everyone's first card, then their second, and so on. Return its size."""
    pot_size = most_laid = 0
    for seat in range(table.seats):
        most_laid = max(most_laid, table.laid.counts[seat])
    for position in range(most_laid):
        for seat in range(table.seats):
            if position < table.laid.counts[seat]:
                table.pot[pot_size] = table.laid.cards[seat * SEAT_ROOM + position]
                pot_size += 1
    return pot_size


def _take_pot(table: WarTable, piles: Piles, words: Words, winner: int, pot_size: int) -> None:
    """Put the pot under the winner's pile. It is shuffled as `shuffle` would do it, if at all."""
    pot = table.pot
    for taken in range(pot_size):
        if table.shuffles_pots:
            pick = next_below(words, pot_size - taken)
            put_under(piles, winner, pot[pick])
            pot[pick] = pot[unsigned(pot_size - taken - 1)]
        else:
            put_under(piles, winner, pot[unsigned(taken)])


def _take_own_cards_back(table: WarTable, piles: Piles) -> None:
    for seat in range(table.seats):
        for position in range(table.laid.counts[seat]):
            put_under(piles, seat, table.laid.cards[seat * SEAT_ROOM + position])


# Cycles


def _ended_on_a_repeat(table: WarTable, words: Words, trial_no: int, first_comparable: int) -> bool:
    """Whether the position at the turn limit had come before. The piles end as they began."""
    if first_comparable >= table.max_turns:
        return False
    copy_piles(table.piles, table.earlier_piles, table.seats)
    words = deal(table, words, trial_no)
    for turn in range(table.max_turns):
        if turn >= first_comparable and _is_at_earlier_position(table):
            return True
        play_turn(table, table.piles, words, None)
    return False


def _turn_of_first_repeat(
    table: WarTable, words: Words, trial_no: int, first_comparable: int
) -> int:
    """Return the turn that closed the cycle in which the piles now are.

    Two copies of the game are played, one a whole cycle ahead, until they are the same. They can
    share the words, because no pot is shuffled after `first_comparable`.
    """
    piles, earlier = table.piles, table.earlier_piles
    copy_piles(piles, earlier, table.seats)
    cycle_length = 0
    while cycle_length == 0 or not _is_at_earlier_position(table):
        play_turn(table, piles, words, None)
        cycle_length += 1

    words = deal(table, words, trial_no)
    for turn in range(first_comparable + cycle_length):
        if turn == first_comparable:
            copy_piles(piles, earlier, table.seats)
        play_turn(table, piles, words, None)
    turn = first_comparable + cycle_length
    while not _is_at_earlier_position(table):
        for copy in (piles, earlier):
            play_turn(table, copy, words, None)
        turn += 1
    return turn


def _is_at_earlier_position(table: WarTable) -> bool:
    return are_same_piles(table.piles, table.earlier_piles, table.seats)


def _is_zero_or_power_of_two(number: int) -> bool:
    return number & (number - 1) == 0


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
        next_trial = run_loop(log_games, *arguments, compiled=compiled)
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
        seat_counts = SeatCounts._make(
            zeros(table.seats + PADDING, "q") for _ in SeatCounts._fields
        )
        arguments = table, words, piece.start + 1, piece.stop, seat_counts
        table_counts = run_loop(count_games, *arguments, compiled=compiled)
        by_seat = [counter[seat] for seat in range(table.seats) for counter in seat_counts]
        yield [*by_seat, *table_counts]
