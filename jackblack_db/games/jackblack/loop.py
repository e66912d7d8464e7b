"""The JackBlack loop, written once. It runs as it stands, and Numba compiles it for large jobs.

A hand is a mask of the sums that it can reach: bit n is set if some choice of low and high
values makes n. Sums above 31 fall off the end, so a card costs the same however many symbols
the hand holds, and an empty mask is a bust.

Seats and cards count from 0 here, and from 1 in the log.
"""

from collections.abc import Callable
from typing import NamedTuple

from jackblack_db.core.intrinsics import highest_bit, unsigned
from jackblack_db.core.shuffle import Words, shuffle
from jackblack_db.engine.loops import Ints
from jackblack_db.games.jackblack.rules import TARGET

OVER = TARGET + 1
WITHIN_TARGET = (1 << OVER) - 1
# A score is the total of a hand that stands, or this.
BUST_SCORE = 0
MOST_CARDS_IN_HAND = TARGET

WIN, TIE, LOSS, BUST = range(4)
COUNTS_PER_SEAT = 4
EXHAUSTED, RESET, DROPPED = range(3)
DRAWS, HANDS = range(2)
BY_MAX_HIT, CHASES, ASKS, LOOKS_UP = range(4)
# It spreads 33-bit keys without leaving 63 bits, so Python and machine code agree.
_HASH_FACTOR = 0x278DDE6D

Ask = Callable[[int, int, int, int, int, int], bool]
"""Whether to hit, given the round, seat, the round's first place, the next, sums and best score."""


class Inputs(NamedTuple):
    """The deck, the players and the rules.

    The shifts are the cards' values held at `OVER`, because compiled shifts wrap at 64. Unless
    there is a log, `max_hits` may hold several line-ups of `seats`; each plays every shuffle.
    """

    lows: Ints
    highs: Ints
    low_shifts: Ints
    high_shifts: Ints
    seats: int
    max_hits: Ints
    uniform: bool
    drop_last_round: bool


class Plans(NamedTuple):
    """What seats do beyond standing above a max hit. `ways` matches `max_hits`.

    A way of `LOOKS_UP` or more is that much past the seat's start in `hits`. There, at a hand's
    slot in the hash table `keys`, bit n says whether to hit with n to beat.
    """

    ways: Ints
    keys: Ints
    hits: Ints


class Scratch(NamedTuple):
    """Working space, made by the caller so that the loop allocates nothing."""

    pool: Ints
    order: Ints
    scores: Ints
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
    inputs: Inputs,
    plans: Plans | None,
    ask: Ask | None,
    scratch: Scratch,
    words: Words | None,
    first_trial: int,
    end_trial: int,
    counts: Ints,
    log: Log | None,
    first_round: int,
) -> None:
    """Play a pass through the deck for each trial, adding each seat's outcomes to `counts`.

    Each pass is shuffled with the next of the `words`, if there are any.
    """
    round_no = first_round
    for trial in range(first_trial, end_trial):
        if words is not None:
            for card in range(len(scratch.pool)):
                scratch.pool[card] = card
            shuffle(scratch.pool, scratch.order, words)
        repeat_from_top(scratch.order, len(inputs.lows))
        for first_seat in range(0, len(inputs.max_hits), inputs.seats):
            rounds, ending = play_deck(
                inputs, plans, ask, scratch, first_seat, counts, log, round_no
            )
            round_no += rounds
            if log is not None:
                log.trial_rounds[trial] = rounds
                log.trial_ending[trial] = ending


def count_pieces(
    inputs: Inputs,
    plans: Plans | None,
    scratch: Scratch,
    words: Words | None,
    lengths: Ints,
    counts: Ints,
    results: Ints,
) -> None:
    """Play each length of trials in turn, and move its counts to the next row of `results`.

    A call into machine code costs as much as a hundred trials, so a sweep's blocks share one.
    """
    width = len(inputs.max_hits) * COUNTS_PER_SEAT
    for piece in range(len(lengths)):
        play_trials(inputs, plans, None, scratch, words, 0, lengths[piece], counts, None, 1)
        for place in range(width):
            results[piece * width + place], counts[place] = counts[place], 0


def play_deck(
    inputs: Inputs,
    plans: Plans | None,
    ask: Ask | None,
    scratch: Scratch,
    first_seat: int,
    counts: Ints,
    log: Log | None,
    round_no: int,
) -> tuple[int, int]:
    """One line-up's pass through the deck. Returns its number of rounds and its ending."""
    size = len(inputs.lows)
    drawn = rounds = 0
    while drawn < size:
        start = drawn
        drawn, best, leaders = play_round(
            inputs, plans, ask, scratch, first_seat, start, rounds + 1
        )
        if drawn > size and inputs.drop_last_round:
            return rounds, DROPPED
        leading = LOSS if best == BUST_SCORE else WIN if leaders == 1 else TIE
        for seat in range(inputs.seats):
            score = scratch.scores[unsigned(seat)]
            outcome = leading if score == best else LOSS
            own_counts = (first_seat + seat) * COUNTS_PER_SEAT
            counts[unsigned(own_counts + outcome)] += 1
            counts[unsigned(own_counts + BUST)] += score == BUST_SCORE
            if log is not None:
                log_hand(inputs, scratch, log, round_no + rounds, seat, start, outcome)
        rounds += 1
    return rounds, EXHAUSTED if drawn == size else RESET


def repeat_from_top(order: Ints, size: int) -> None:
    """Past its end the deck starts again, for as far as a last round can reach."""
    for place in range(len(order) - size):
        order[unsigned(size + place)] = order[place]


def play_round(
    inputs: Inputs,
    plans: Plans | None,
    ask: Ask | None,
    scratch: Scratch,
    first_seat: int,
    start: int,
    round_no: int,
) -> tuple[int, int, int]:
    """Play from the deck's place `start`. Returns the place after, the best score and its count."""
    drawn = start + inputs.seats
    best = leaders = 0
    for seat in range(inputs.seats):
        max_hit, way = inputs.max_hits[unsigned(first_seat + seat)], BY_MAX_HIT
        if plans is not None:
            way = plans.ways[unsigned(first_seat + seat)]
            max_hit = max(max_hit, min(best, TARGET - 1) * (way == CHASES))
        # A mask below this has no sum above the max hit.
        standing = 2 << max_hit
        card = scratch.order[unsigned(start + seat)]
        sums, all_low, all_high = 1, 0, 0
        while True:
            low, high = inputs.low_shifts[card], inputs.high_shifts[card]
            if inputs.uniform:
                all_low, all_high = min(all_low + low, OVER), min(all_high + high, OVER)
                sums = add_card(1, all_low, all_high)
            else:
                sums = add_card(sums, low, high)
            if not 0 < sums < standing:
                break
            if plans is not None and way >= LOOKS_UP:
                slot = slot_of(plans.keys, sums | (all_high == OVER) * (1 << OVER))
                if not plans.hits[unsigned(way - LOOKS_UP + slot)] >> best & 1:
                    break
            if (
                ask is not None
                and way == ASKS
                and not ask(round_no, seat, start, drawn, sums, best)
            ):
                break
            card = scratch.order[unsigned(drawn)]
            drawn += 1
        score = highest_bit(sums | 1 << BUST_SCORE)
        leaders = leaders * (score <= best) + (score >= best)
        best = max(best, score)
        scratch.scores[unsigned(seat)] = score
        scratch.hits_end[unsigned(seat)] = drawn
    return drawn, best, leaders


def slot_of(keys: Ints, key: int) -> int:
    """Where the key is, or else the empty slot where it would go."""
    last = len(keys) - 1
    slot = (key ^ key >> 17) * _HASH_FACTOR >> 18 & last
    while keys[unsigned(slot)] != key and keys[unsigned(slot)] != 0:
        slot = slot + 1 & last
    return slot


def add_card(sums: int, low_shift: int, high_shift: int) -> int:
    return (sums << low_shift | sums << high_shift) & WITHIN_TARGET


def log_hand(
    inputs: Inputs, scratch: Scratch, log: Log, round_no: int, seat: int, start: int, outcome: int
) -> None:
    first_hit = scratch.hits_end[seat - 1] if seat else start + inputs.seats
    card_count = 1 + scratch.hits_end[seat] - first_hit
    score = scratch.scores[seat]
    first_row = log.used[DRAWS]
    for index in range(card_count):
        place = first_hit + index - 1 if index else start + seat
        row = first_row + index
        log.draw_round[row] = round_no
        log.draw_seat[row] = seat + 1
        log.draw_position[row] = index + 1
        log.draw_card[row] = scratch.order[place] + 1
    total = log_values(inputs, scratch, log, first_row, card_count, score)
    log.used[DRAWS] += card_count

    row = log.used[HANDS]
    log.hand_round[row] = round_no
    log.hand_seat[row] = seat + 1
    log.hand_total[row] = total
    log.hand_cards[row] = card_count
    log.hand_busted[row] = score == BUST_SCORE
    log.hand_outcome[row] = outcome
    log.used[HANDS] += 1


def log_values(
    inputs: Inputs, scratch: Scratch, log: Log, first_row: int, card_count: int, score: int
) -> int:
    """Choose values that make `score`, with earlier cards high first. Returns their sum."""
    later_sums = scratch.later_sums
    sums, all_high = 1, 0
    for index in range(card_count - 1, -1, -1):
        card = log.draw_card[first_row + index] - 1
        later_sums[index] = sums
        sums = add_card(sums, inputs.low_shifts[card], inputs.high_shifts[card])
        all_high += inputs.highs[card]

    total = 0
    for index in range(card_count):
        card = log.draw_card[first_row + index] - 1
        left_if_high = score - total - inputs.highs[card]
        if inputs.uniform:
            counts_high = all_high == score
        else:
            counts_high = left_if_high >= 0 and later_sums[index] >> left_if_high & 1 == 1
        value = inputs.highs[card] if counts_high else inputs.lows[card]
        log.draw_value[first_row + index] = value
        total += value
    return total
