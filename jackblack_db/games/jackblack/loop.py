"""The JackBlack loop, written once. It runs as it stands, and Numba compiles it for large jobs.

A hand is a mask of the sums that it can reach: bit n is set if some choice of low and high
values makes n. Sums above 31 fall off the end, so a card costs the same however many symbols
the hand holds, and an empty mask is a bust.

Seats and cards count from 0 here, and from 1 in the log.
"""

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from jackblack_db.games.jackblack.rules import TARGET

Ints = MutableSequence[int]

WITHIN_TARGET = (1 << (TARGET + 1)) - 1
MOST_CARDS_IN_HAND = TARGET

WIN, TIE, LOSS, BUST = range(4)
COUNTS_A_SEAT = 4
EXHAUSTED, RESET, DROPPED = range(3)
DRAWS, HANDS = range(2)


class Table(NamedTuple):
    lows: Ints
    highs: Ints
    max_hits: Ints
    uniform: bool
    drop_last_round: bool


class Scratch(NamedTuple):
    """Working space, made by the caller so that the loop allocates nothing."""

    pool: Ints
    order: Ints
    totals: Ints
    hits_end: Ints
    later_sums: Ints


class Log(NamedTuple):
    """Columns to fill. `used` holds how many draws and hands are in them."""

    used: Ints
    draw_round: Ints
    draw_seat: Ints
    draw_position: Ints
    draw_card: Ints
    draw_value: Ints
    hand_round: Ints
    hand_seat: Ints
    hand_total: Ints
    hand_cards: Ints
    hand_busted: Ints
    hand_outcome: Ints
    trial_rounds: Ints
    trial_ending: Ints


def play_trials(
    table: Table,
    scratch: Scratch,
    words: Sequence[int],
    trials: int,
    counts: Ints,
    log: Log | None,
    first_round: int,
) -> None:
    """Play `trials` passes through the deck, adding each seat's outcomes to `counts`.

    Each pass is shuffled with its share of `words`; with no words it keeps `scratch.order`.
    """
    size, seats = len(table.lows), len(table.max_hits)
    round_no = first_round
    for trial in range(trials):
        if len(words):
            shuffle(scratch, words, trial * size)
        drawn = rounds = 0
        while drawn < size:
            start = drawn
            drawn = play_round(table, scratch, start)
            if drawn > size and table.drop_last_round:
                break
            best, leaders = best_total(scratch.totals)
            for seat in range(seats):
                total = scratch.totals[seat]
                outcome = LOSS if total != best else WIN if leaders == 1 else TIE
                counts[seat * COUNTS_A_SEAT + outcome] += 1
                counts[seat * COUNTS_A_SEAT + BUST] += total > TARGET
                if log is not None:
                    log_hand(table, scratch, log, round_no, seat, start, outcome)
            round_no += 1
            rounds += 1
        if log is not None:
            log.trial_rounds[trial] = rounds
            overrun = DROPPED if table.drop_last_round else RESET
            log.trial_ending[trial] = EXHAUSTED if drawn == size else overrun


def shuffle(scratch: Scratch, words: Sequence[int], first_word: int) -> None:
    pool, order = scratch.pool, scratch.order
    size = len(order)
    for card in range(size):
        pool[card] = card
    for place in range(size):
        left = size - place
        pick = remainder(words[first_word + place], left)
        order[place] = pool[pick]
        pool[pick] = pool[left - 1]


def play_round(table: Table, scratch: Scratch, start: int) -> int:
    """Play a round from the deck's place `start`, and return the place after it."""
    drawn = start + len(table.max_hits)
    for seat in range(len(table.max_hits)):
        # A mask below this has no sum above the max hit.
        standing = 2 << table.max_hits[seat]
        card = card_at(scratch.order, start + seat)
        sums, all_low, all_high = 1, 0, 0
        while True:
            low, high = table.lows[card], table.highs[card]
            all_low += low
            all_high += high
            sums = add_card(1, all_low, all_high) if table.uniform else add_card(sums, low, high)
            if not 0 < sums < standing:
                break
            card = card_at(scratch.order, drawn)
            drawn += 1
        scratch.totals[seat] = highest_sum(sums) if sums else all_low
        scratch.hits_end[seat] = drawn
    return drawn


def card_at(order: Ints, place: int) -> int:
    """Past its end, the deck starts again from the top."""
    return order[place if place < len(order) else place % len(order)]


def add_card(sums: int, low: int, high: int) -> int:
    # Compiled shifts wrap at 64, so a value is clamped to the first that cannot fit.
    return (sums << min(low, TARGET + 1) | sums << min(high, TARGET + 1)) & WITHIN_TARGET


def best_total(totals: Ints) -> tuple[int, int]:
    """The highest total that is not bust, and how many hands have it."""
    best = leaders = 0
    for seat in range(len(totals)):
        best = max(best, totals[seat] if totals[seat] <= TARGET else 0)
    for seat in range(len(totals)):
        leaders += totals[seat] == best
    return best, leaders


def log_hand(
    table: Table, scratch: Scratch, log: Log, round_no: int, seat: int, start: int, outcome: int
) -> None:
    first_hit = scratch.hits_end[seat - 1] if seat else start + len(table.max_hits)
    card_count = 1 + scratch.hits_end[seat] - first_hit
    total = scratch.totals[seat]
    first_row = log.used[DRAWS]
    for index in range(card_count):
        place = first_hit + index - 1 if index else start + seat
        row = first_row + index
        log.draw_round[row] = round_no
        log.draw_seat[row] = seat + 1
        log.draw_position[row] = index + 1
        log.draw_card[row] = card_at(scratch.order, place) + 1
    log_values(table, scratch, log, first_row, card_count, total)
    log.used[DRAWS] += card_count

    row = log.used[HANDS]
    log.hand_round[row] = round_no
    log.hand_seat[row] = seat + 1
    log.hand_total[row] = total
    log.hand_cards[row] = card_count
    log.hand_busted[row] = total > TARGET
    log.hand_outcome[row] = outcome
    log.used[HANDS] += 1


def log_values(
    table: Table, scratch: Scratch, log: Log, first_row: int, card_count: int, total: int
) -> None:
    """Choose the values that make `total`, with earlier cards high where there is a choice."""
    later_sums = scratch.later_sums
    sums, all_high = 1, 0
    for index in range(card_count - 1, -1, -1):
        card = log.draw_card[first_row + index] - 1
        later_sums[index] = sums
        sums = add_card(sums, table.lows[card], table.highs[card])
        all_high += table.highs[card]

    left = total
    for index in range(card_count):
        card = log.draw_card[first_row + index] - 1
        high = table.highs[card]
        if table.uniform or total > TARGET:
            counts_high = all_high == total
        else:
            counts_high = high <= left and later_sums[index] >> (left - high) & 1 == 1
        value = high if counts_high else table.lows[card]
        log.draw_value[first_row + index] = value
        left -= value


# Numba cannot compile these two as they stand; compiled.py gives it their equivalents.


def highest_sum(sums: int) -> int:
    return sums.bit_length() - 1


def remainder(word: int, divisor: int) -> int:
    return word % divisor
