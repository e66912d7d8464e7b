"""War for sweeps: the game of `rules`, with nothing kept but counts. Numba compiles it.

Seats and cards count from 0. A pile is a ring of `RING` places, and a seat's starts at seat × RING.
"""

from typing import NamedTuple

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, next_below, shuffle, trial_words
from jackblack_db.engine.loops import Ints
from jackblack_db.games.war.rules import CARDS_PER_WAR

RING = 64
WIN, TIE, LOSS = range(3)
COUNTS_PER_SEAT = 3
GAMES, FINISHED, TURNS, LONGEST, WARS, CYCLES, CUT_SHORT = range(7)
NOBODY = -1


class Inputs(NamedTuple):
    ranks: Ints
    seats: int
    shuffles_pots: bool
    max_turns: int
    seed: int


class Scratch(NamedTuple):
    """Working space. `marked` and `marked_sizes` hold a position to watch for."""

    piles: Ints
    tops: Ints
    sizes: Ints
    laid: Ints
    laid_sizes: Ints
    showing: Ints
    pot: Ints
    pool: Ints
    order: Ints
    marked: Ints
    marked_sizes: Ints


def count_games(
    inputs: Inputs, scratch: Scratch, words: Words, first_trial: int, end_trial: int, counts: Ints
) -> None:
    """Add each seat's outcomes to `counts`, and after them the table's."""
    table = inputs.seats * COUNTS_PER_SEAT
    for trial in range(first_trial, end_trial):
        ending, turns, wars, first_comparable = play_game(inputs, scratch, words, trial + 1)
        for seat in range(inputs.seats):
            outcome = LOSS if not scratch.sizes[seat] else WIN if ending == FINISHED else TIE
            counts[seat * COUNTS_PER_SEAT + outcome] += 1
        if ending == FINISHED:
            counts[table + TURNS] += turns
            counts[table + WARS] += wars
            counts[table + LONGEST] = max(counts[table + LONGEST], turns)
        elif ending == CUT_SHORT and was_seen(inputs, scratch, words, trial + 1, first_comparable):
            ending = CYCLES
        counts[table + GAMES] += 1
        counts[table + ending] += 1


def play_game(
    inputs: Inputs, scratch: Scratch, words: Words, trial_no: int
) -> tuple[int, int, int, int]:
    """Returns the ending, the turns, the wars, and the first turn whose position could recur.

    Brent's method finds a cycle with one marked position, which moves on at each power of two.
    """
    words = deal(inputs, scratch, words, trial_no)
    dealt = scratch.sizes[0] * inputs.seats
    wars, first_comparable = 0, int(inputs.shuffles_pots)
    mark(inputs, scratch)
    for turn in range(1, inputs.max_turns + 1):
        winner, fought = play_turn(inputs, scratch, words)
        wars += fought
        if winner != NOBODY and scratch.sizes[unsigned(winner)] == dealt:
            return FINISHED, turn, wars, first_comparable
        if winner != NOBODY and inputs.shuffles_pots:
            # A position that comes back after a shuffle is chance, and no cycle.
            first_comparable = turn + 1
            continue
        since = turn - first_comparable
        if since and is_marked(inputs, scratch):
            return CYCLES, turn, wars, first_comparable
        if since & since - 1 == 0:
            mark(inputs, scratch)
    return CUT_SHORT, inputs.max_turns, wars, first_comparable


def was_seen(
    inputs: Inputs, scratch: Scratch, words: Words, trial_no: int, first_comparable: int
) -> bool:
    """Whether the last position had come before. Brent's method may not have noticed yet."""
    if first_comparable >= inputs.max_turns:
        return False
    mark(inputs, scratch)
    words = deal(inputs, scratch, words, trial_no)
    for turn in range(inputs.max_turns):
        if turn >= first_comparable and is_marked(inputs, scratch):
            return True
        play_turn(inputs, scratch, words)
    return False


def deal(inputs: Inputs, scratch: Scratch, words: Words, trial_no: int) -> Words:
    words = trial_words(words, inputs.seed, trial_no)
    for card in range(len(scratch.pool)):
        scratch.pool[card] = card
    shuffle(scratch.pool, scratch.order, words)
    each = len(scratch.pool) // inputs.seats
    for seat in range(inputs.seats):
        scratch.tops[seat], scratch.sizes[seat] = 0, each
        for place in range(each):
            scratch.piles[seat * RING + place] = scratch.order[place * inputs.seats + seat]
    return words


def play_turn(inputs: Inputs, scratch: Scratch, words: Words) -> tuple[int, int]:
    """Returns the winner and the number of wars."""
    in_pot = best = tied = winner = wars = 0
    for seat in range(inputs.seats):
        rank = 0
        if scratch.sizes[unsigned(seat)]:
            card = scratch.pot[unsigned(in_pot)] = take(scratch, seat)
            rank = inputs.ranks[card]
            in_pot += 1
        scratch.showing[unsigned(seat)] = rank
        tied = tied * (rank <= best) + (rank >= best)
        winner = seat if rank > best else winner
        best = max(best, rank)
    if tied > 1:
        winner, wars = fight(inputs, scratch, best)
        in_pot = gather(inputs, scratch, winner)
    for place in range(in_pot):
        if inputs.shuffles_pots:
            pick = next_below(words, in_pot - place)
            put_under(scratch, winner, scratch.pot[pick])
            scratch.pot[pick] = scratch.pot[unsigned(in_pot - place - 1)]
        else:
            put_under(scratch, winner, scratch.pot[unsigned(place)])
    return winner, wars


def fight(inputs: Inputs, scratch: Scratch, best: int) -> tuple[int, int]:
    """Go to war until one player is left, or none has a card to fight with."""
    opened = wars = 0
    for seat in range(inputs.seats):
        scratch.laid_sizes[seat] = scratch.showing[seat] > 0
        scratch.laid[seat * RING] = scratch.pot[opened]
        opened += scratch.showing[seat] > 0
    while True:
        wars += 1
        able, winner = 0, NOBODY
        for seat in range(inputs.seats):
            if scratch.showing[seat] == best and scratch.sizes[seat]:
                able, winner = able + 1, seat
            else:
                scratch.showing[seat] = 0
        if able > 1:
            best, able, winner = lay_for_war(inputs, scratch)
        if able <= 1:
            return winner, wars


def lay_for_war(inputs: Inputs, scratch: Scratch) -> tuple[int, int, int]:
    """Returns the best rank turned up, how many show it, and the first who does."""
    best = tied = winner = 0
    for seat in range(inputs.seats):
        if scratch.showing[seat]:
            for _ in range(min(CARDS_PER_WAR, scratch.sizes[seat])):
                card = scratch.laid[seat * RING + scratch.laid_sizes[seat]] = take(scratch, seat)
                scratch.laid_sizes[seat] += 1
                scratch.showing[seat] = inputs.ranks[card]
            rank = scratch.showing[seat]
            tied = tied * (rank <= best) + (rank >= best)
            winner = seat if rank > best else winner
            best = max(best, rank)
    return best, tied, winner


def gather(inputs: Inputs, scratch: Scratch, winner: int) -> int:
    """Fill the pot with everyone's first card, then second. With no winner, give them back."""
    in_pot = most = 0
    for seat in range(inputs.seats):
        most = max(most, scratch.laid_sizes[seat])
    for place in range(most):
        for seat in range(inputs.seats):
            if place < scratch.laid_sizes[seat] and winner == NOBODY:
                put_under(scratch, seat, scratch.laid[seat * RING + place])
            elif place < scratch.laid_sizes[seat]:
                scratch.pot[in_pot] = scratch.laid[seat * RING + place]
                in_pot += 1
    return in_pot


def take(scratch: Scratch, seat: int) -> int:
    card = scratch.piles[in_pile(scratch, seat, 0)]
    scratch.tops[unsigned(seat)] = scratch.tops[unsigned(seat)] + 1 & RING - 1
    scratch.sizes[unsigned(seat)] -= 1
    return card


def put_under(scratch: Scratch, seat: int, card: int) -> None:
    scratch.piles[in_pile(scratch, seat, scratch.sizes[unsigned(seat)])] = card
    scratch.sizes[unsigned(seat)] += 1


def in_pile(scratch: Scratch, seat: int, depth: int) -> int:
    return unsigned(seat * RING + (scratch.tops[unsigned(seat)] + depth & RING - 1))


def mark(inputs: Inputs, scratch: Scratch) -> None:
    for seat in range(inputs.seats):
        scratch.marked_sizes[seat] = scratch.sizes[seat]
        for depth in range(scratch.sizes[seat]):
            scratch.marked[seat * RING + depth] = scratch.piles[in_pile(scratch, seat, depth)]


def is_marked(inputs: Inputs, scratch: Scratch) -> bool:
    for seat in range(inputs.seats):
        if scratch.marked_sizes[unsigned(seat)] != scratch.sizes[unsigned(seat)]:
            return False
        for depth in range(scratch.sizes[seat]):
            if scratch.marked[seat * RING + depth] != scratch.piles[in_pile(scratch, seat, depth)]:
                return False
    return True
