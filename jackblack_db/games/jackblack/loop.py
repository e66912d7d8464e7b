"""JackBlack's rules, played over arrays. Storing, counting and replaying all go through here.

This runs as ordinary Python for small jobs, and Numba compiles the same code for large ones.

A hand is kept as a bit mask, `sums`, in which bit n is set if some choice of low and high values
adds up to n. The hand 3, 7/17 has bits 10 and 20 set. Sums above the target are cleared, so a
mask of 0 is a bust, and a card costs the same to add however many symbols the hand holds. Every
value or sum above the target busts alike, so `over`, the target plus 1, stands for all of them.

A *place* is an index into the order in which the cards are drawn. Seats, cards and places count
from 0 here, but the log counts from 1, as the database does.
"""

from typing import NamedTuple, Protocol

from jackblack_db.core.intrinsics import highest_bit, unsigned
from jackblack_db.core.shuffle import Words, shuffle
from jackblack_db.engine.loops import Ints

# The items of `StrategyArrays.kinds`.
PLAYS_MAX_HIT, PLAYS_CHASE, PLAYS_BEST, PLAYS_CHART, PLAYS_OWN = range(5)

# A 33-bit key times this fits in 63 bits, so Python and machine code get the same product.
_HASH_FACTOR = 0x278DDE6D
_LOW_33_BITS = (1 << 33) - 1

# With no cards, the only sum is 0.
EMPTY_HAND = 1 << 0
# A hand's score is its total, unless it is bust. Then it is this, which loses to any total.
BUST_SCORE = 0

# What a sweep counts for each seat. A hand's outcome is coded as the index of its counter.
COUNTERS = ("wins", "ties", "losses", "busts")
COUNTERS_PER_SEAT = len(COUNTERS)
WIN = COUNTERS.index("wins")
TIE = COUNTERS.index("ties")
LOSS = COUNTERS.index("losses")
BUST = COUNTERS.index("busts")

# How a trial ends.
EXHAUSTED, RESET, DROPPED = range(3)
# The items of `PlayLog.row_counts`.
DRAWS, HANDS = range(2)


class Host(Protocol):
    """Asks users' own strategies, and is told how each round ends."""

    def hits(
        self, round_no: int, seat: int, start: int, drawn: int, sums: int, to_beat: int
    ) -> bool: ...

    def end_round(self, winning_score: int | None, is_dropped: bool) -> None: ...


class StrategyArrays(NamedTuple):
    """The strategies of a table at which some seat has more than a max hit.

    `kinds` and `policy_starts` have an item for each of `LoopSetup.max_hits`. A seat that plays
    `best` or a chart has a stretch of `policies`.

    For `best`, `hand_keys` is a hash table of every possible hand, and the stretch is as long as
    that table. There, at a hand's slot, bit n is set if the seat hits when n is the total to beat.
    For a chart, the stretch has a mask for each cell, of the lowest totals that hit.
    """

    kinds: Ints
    policy_starts: Ints
    hand_keys: Ints
    policies: Ints


def chart_hits(strategies: StrategyArrays, player: int, sums: int, to_beat: int, over: int) -> bool:
    """Look up whether this player's chart hits. Each of its rows has `over` cells."""
    cell = strategies.policy_starts[player] + highest_bit(sums) * over + to_beat
    return sums & strategies.policies[unsigned(cell)] != 0


def hand_key(sums: int, all_high: int, over: int) -> int:
    """Return the solver's state for a hand, which marks a uniform hand whose high sum is over."""
    return sums | (1 << over) if all_high == over else sums


def best_hits(strategies: StrategyArrays, player: int, key: int, to_beat: int) -> bool:
    """Look up whether this player's solved policy hits on the hand with this key."""
    index = strategies.policy_starts[player] + slot_of(strategies.hand_keys, key)
    return (strategies.policies[unsigned(index)] >> to_beat) & 1 == 1


def slot_of(keys: Ints, key: int) -> int:
    """Return the key's slot in a hash table, or else the empty slot where it would go.

    The table uses linear probing, and 0 marks an empty slot. Its length is a power of two, so
    `& last` wraps an index round.
    """
    last = len(keys) - 1
    hashed = (((key ^ (key >> 17) ^ (key >> 33)) & _LOW_33_BITS) * _HASH_FACTOR) >> 18
    slot = hashed & last
    while keys[unsigned(slot)] != key and keys[unsigned(slot)] != 0:
        slot = (slot + 1) & last
    return slot


class LoopSetup(NamedTuple):
    """The deck, the players and the rules, in a form that Numba can take.

    The capped values are at most `over`, because a compiled shift by 64 or more wraps round.
    When nothing is logged, `max_hits` may hold several line-ups of `seats` players, one after
    another. Each line-up then plays every shuffle.
    """

    lows: Ints
    highs: Ints
    capped_lows: Ints
    capped_highs: Ints
    seats: int
    max_hits: Ints
    target: int
    uniform: bool
    drop_last_round: bool


class Scratch(NamedTuple):
    """Working space, which the caller makes so that the loop allocates nothing.

    `order` holds the card at each place. For each seat in the current round, `scores` holds its
    score and `hits_end` the place after its last hit.
    """

    unshuffled: Ints
    order: Ints
    scores: Ints
    hits_end: Ints
    later_sums: Ints


class PlayLog(NamedTuple):
    """The columns of the rows to store. `row_counts` says how many draws and hands they hold."""

    row_counts: Ints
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
    setup: LoopSetup,
    strategies: StrategyArrays | None,
    host: Host | None,
    scratch: Scratch,
    words: Words | None,
    first_trial: int,
    end_trial: int,
    counts: Ints,
    log: PlayLog | None,
    first_round: int,
) -> None:
    """Play a pass through the deck for each trial, and add each seat's outcomes to `counts`.

    If there are random `words`, the deck is shuffled with them before each pass. Numba leaves
    out the code for any argument that is None, so what a job does not use costs it nothing.
    """
    round_no = first_round
    for trial in range(first_trial, end_trial):
        if words is not None:
            for card in range(len(scratch.unshuffled)):
                scratch.unshuffled[card] = card
            shuffle(scratch.unshuffled, scratch.order, words)
        repeat_from_top(scratch.order, len(setup.lows))
        for first_seat in range(0, len(setup.max_hits), setup.seats):
            rounds, ending = play_deck(
                setup, strategies, host, scratch, first_seat, counts, log, round_no
            )
            round_no += rounds
            if log is not None:
                log.trial_rounds[trial] = rounds
                log.trial_ending[trial] = ending


def count_pieces(
    setup: LoopSetup,
    strategies: StrategyArrays | None,
    scratch: Scratch,
    words: Words | None,
    lengths: Ints,
    counts: Ints,
    results: Ints,
) -> None:
    """Play as many trials as each of `lengths` says, and put their counts in a row of `results`.

    A call into machine code costs as much as a hundred trials, so a sweep's blocks share one.
    """
    width = len(setup.max_hits) * COUNTERS_PER_SEAT
    for piece in range(len(lengths)):
        play_trials(setup, strategies, None, scratch, words, 0, lengths[piece], counts, None, 1)
        for counter in range(width):
            results[piece * width + counter] = counts[counter]
            counts[counter] = 0


def repeat_from_top(order: Ints, deck_size: int) -> None:
    """Fill the places past the deck's end with its first cards again, for a last round to draw."""
    for place in range(len(order) - deck_size):
        order[unsigned(deck_size + place)] = order[place]


def play_deck(
    setup: LoopSetup,
    strategies: StrategyArrays | None,
    host: Host | None,
    scratch: Scratch,
    first_seat: int,
    counts: Ints,
    log: PlayLog | None,
    first_round: int,
) -> tuple[int, int]:
    """Play one line-up through the deck. Return the number of rounds, and how the trial ended."""
    deck_size = len(setup.lows)
    drawn = rounds = 0
    while drawn < deck_size:
        start = drawn
        drawn, best, leaders = play_round(
            setup, strategies, host, scratch, first_seat, start, rounds + 1
        )
        is_dropped = drawn > deck_size and setup.drop_last_round
        win_or_tie = WIN if leaders == 1 else TIE
        leaders_outcome = LOSS if best == BUST_SCORE else win_or_tie
        if host is not None:
            host.end_round(best if leaders_outcome == WIN else None, is_dropped)
        if is_dropped:
            return rounds, DROPPED
        for seat in range(setup.seats):
            score = scratch.scores[unsigned(seat)]
            outcome = leaders_outcome if score == best else LOSS
            first_counter = (first_seat + seat) * COUNTERS_PER_SEAT
            counts[unsigned(first_counter + outcome)] += 1
            counts[unsigned(first_counter + BUST)] += 1 if score == BUST_SCORE else 0
            if log is not None:
                log_hand(setup, scratch, log, first_round + rounds, seat, start, outcome)
        rounds += 1
    return rounds, EXHAUSTED if drawn == deck_size else RESET


def play_round(
    setup: LoopSetup,
    strategies: StrategyArrays | None,
    host: Host | None,
    scratch: Scratch,
    first_seat: int,
    start: int,
    round_no: int,
) -> tuple[int, int, int]:
    """Deal a card to each seat from the place `start`, then let each hit in turn.

    Return the place after the last card drawn, the best score, and how many seats have it.
    """
    order, lows, highs = scratch.order, setup.capped_lows, setup.capped_highs
    over, allowed = setup.target + 1, sums_within(setup.target)
    drawn = start + setup.seats
    best = leaders = 0
    for seat in range(setup.seats):
        player = unsigned(first_seat + seat)
        max_hit, kind = setup.max_hits[player], PLAYS_MAX_HIT
        if strategies is not None:
            kind = strategies.kinds[player]
            if kind == PLAYS_CHASE:
                max_hit = max(max_hit, min(best, setup.target - 1))
        # A mask is at least this large exactly when it has a sum above the max hit.
        above_max_hit = 1 << (max_hit + 1)
        card = order[unsigned(start + seat)]
        sums, all_low, all_high = EMPTY_HAND, 0, 0
        while True:
            if setup.uniform:
                # Such a hand is worth the same as one symbol with these two values.
                all_low = min(all_low + lows[card], over)
                all_high = min(all_high + highs[card], over)
                sums = add_card(EMPTY_HAND, all_low, all_high, allowed)
            else:
                sums = add_card(sums, lows[card], highs[card], allowed)
            # Stop on a bust, or on a total above the max hit.
            if not 0 < sums < above_max_hit:
                break
            if strategies is not None and (
                (kind == PLAYS_CHART and not chart_hits(strategies, player, sums, best, over))
                or (
                    kind == PLAYS_BEST
                    and not best_hits(strategies, player, hand_key(sums, all_high, over), best)
                )
            ):
                break
            if (
                host is not None
                and kind == PLAYS_OWN
                and not host.hits(round_no, seat, start, drawn, sums, best)
            ):
                break
            card = order[unsigned(drawn)]
            drawn += 1
        score = score_of(sums)
        best, leaders = lead_after(best, leaders, score)
        scratch.scores[unsigned(seat)] = score
        scratch.hits_end[unsigned(seat)] = drawn
    return drawn, best, leaders


def sums_within(target: int) -> int:
    """Return the mask of every sum that is not bust."""
    return (1 << (target + 1)) - 1


def add_card(sums: int, low: int, high: int, allowed: int) -> int:
    """Return a hand's sums after one more card. Shifting a mask left by n adds n to every sum.

    >>> allowed = sums_within(31)
    >>> three_and_symbol = add_card(add_card(EMPTY_HAND, 3, 3, allowed), 7, 17, allowed)
    >>> [total for total in range(32) if has_bit(three_and_symbol, total)]
    [10, 20]
    """
    return (sums << low | sums << high) & allowed


def score_of(sums: int) -> int:
    """Return the hand's highest sum, or `BUST_SCORE` if it has none left."""
    return highest_bit(sums | (1 << BUST_SCORE))


def has_bit(mask: int, bit: int) -> bool:
    return (mask >> bit) & 1 == 1


def lead_after(best: int, leaders: int, score: int) -> tuple[int, int]:
    """Return the best score and the number of seats that have it, once one more has `score`."""
    # This is arithmetic on booleans because the processor could not predict a branch here.
    still_leading, newly_leading = leaders * (score <= best), score >= best
    return score if score > best else best, still_leading + newly_leading


def log_hand(
    setup: LoopSetup,
    scratch: Scratch,
    log: PlayLog,
    round_no: int,
    seat: int,
    start: int,
    outcome: int,
) -> None:
    """Add a row for the seat's hand, and one for each of its cards."""
    first_hit = scratch.hits_end[seat - 1] if seat > 0 else start + setup.seats
    card_count = 1 + scratch.hits_end[seat] - first_hit
    score = scratch.scores[seat]
    first_row = log.row_counts[DRAWS]
    for index in range(card_count):
        place = first_hit + index - 1 if index > 0 else start + seat
        row = first_row + index
        log.draw_round[row] = round_no
        log.draw_seat[row] = seat + 1
        log.draw_position[row] = index + 1
        log.draw_card[row] = scratch.order[place] + 1
    total = log_values(setup, scratch, log, first_row, card_count, score)
    log.row_counts[DRAWS] += card_count

    row = log.row_counts[HANDS]
    log.hand_round[row] = round_no
    log.hand_seat[row] = seat + 1
    log.hand_total[row] = total
    log.hand_cards[row] = card_count
    log.hand_busted[row] = score == BUST_SCORE
    log.hand_outcome[row] = outcome
    log.row_counts[HANDS] += 1


def log_values(
    setup: LoopSetup, scratch: Scratch, log: PlayLog, first_row: int, card_count: int, score: int
) -> int:
    """Log the value that each card of a hand counts, and return their sum.

    A card counts high if the cards after it can then make up the rest of the score. So earlier
    cards are high first, and every card of a bust hand is low.
    """
    # Work backwards to find, for each card, the sums that the cards after it can make.
    later_sums, allowed = scratch.later_sums, sums_within(setup.target)
    sums, all_high = EMPTY_HAND, 0
    for index in range(card_count - 1, -1, -1):
        card = log.draw_card[first_row + index] - 1
        later_sums[index] = sums
        sums = add_card(sums, setup.capped_lows[card], setup.capped_highs[card], allowed)
        all_high += setup.highs[card]

    total = 0
    for index in range(card_count):
        card = log.draw_card[first_row + index] - 1
        high = setup.highs[card]
        if setup.uniform:
            counts_high = all_high == score
        else:
            rest = score - total - high
            counts_high = rest >= 0 and has_bit(later_sums[index], rest)
        value = high if counts_high else setup.lows[card]
        log.draw_value[first_row + index] = value
        total += value
    return total
