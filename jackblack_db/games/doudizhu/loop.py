"""Dou Dizhu for sweeps: the game of `rules`, with only its built-in policies. Numba compiles it.

A play is its index among all plays, which are in the order of their packed cards.
"""

from typing import NamedTuple

from jackblack_db.core.intrinsics import highest_bit, unsigned
from jackblack_db.core.shuffle import Words, next_below, shuffle, trial_words
from jackblack_db.engine.loops import Ints
from jackblack_db.games.doudizhu.cards import GUARDS, RANKS
from jackblack_db.games.doudizhu.rules import CARDS_EACH, SEATS

RANK_COUNT = len(RANKS)
NO_PLAY = -1
PLAYS_MADE = 2 * SEATS


class Plays(NamedTuple):
    """Every play. One beats another of its `kind` by a higher `low`, and any by a higher `tier`.

    For a hand that is short of rank r, `onward[RANK_COUNT * play + r]` is the next worth trying.
    """

    packed: Ints
    kind: Ints
    tier: Ints
    low: Ints
    size: Ints
    onward: Ints


class Scratch(NamedTuple):
    """Working space. A seat's `possible` plays start at seat × the number of all plays."""

    pool: Ints
    order: Ints
    hands: Ints
    possible: Ints
    possible_counts: Ints
    legal: Ints


def count_games(
    plays: Plays,
    cards: Ints,
    is_random: Ints,
    scratch: Scratch,
    words: Words,
    seed: int,
    first_trial: int,
    end_trial: int,
    counts: Ints,
) -> None:
    """Add to `counts` each landlord's games lost and won, and after them the plays made."""
    for trial in range(first_trial, end_trial):
        words = trial_words(words, seed, trial + 1)
        landlord = trial % SEATS
        deal(cards, scratch, words, landlord)
        for seat in range(SEATS):
            find_plays(plays, scratch, seat)
        seat = last_seat = landlord
        to_beat = NO_PLAY
        while scratch.hands[last_seat]:
            to_beat = NO_PLAY if seat == last_seat else to_beat
            choices = list_legal(plays, scratch, seat, to_beat)
            if is_random[seat]:
                pick = next_below(words, choices + (to_beat != NO_PLAY))
                play = scratch.legal[pick] if pick < choices else NO_PLAY
            elif to_beat == NO_PLAY:
                play = longest_with_lowest(plays, scratch.legal, choices)
            else:
                is_partners = seat != landlord and last_seat != landlord
                play = NO_PLAY if is_partners else cheapest(plays, scratch.legal, choices)
            if play != NO_PLAY:
                make_play(plays, scratch, seat, play)
                counts[PLAYS_MADE] += 1
                to_beat, last_seat = play, seat
            seat = (seat + 1) % SEATS
        counts[2 * landlord + (last_seat == landlord)] += 1


def deal(cards: Ints, scratch: Scratch, words: Words, landlord: int) -> None:
    for place in range(len(cards)):
        scratch.pool[place] = cards[place]
    shuffle(scratch.pool, scratch.order, words)
    for seat in range(SEATS):
        scratch.hands[seat] = 0
    for place in range(len(cards)):
        seat = place % SEATS if place < SEATS * CARDS_EACH else landlord
        scratch.hands[seat] += scratch.order[place]


def find_plays(plays: Plays, scratch: Scratch, seat: int) -> None:
    guarded, first = scratch.hands[seat] | GUARDS, seat * len(plays.packed)
    play, found = 0, 0
    while play < len(plays.packed):
        short = guarded - plays.packed[unsigned(play)] & GUARDS ^ GUARDS
        if short:
            play = plays.onward[unsigned(RANK_COUNT * play + highest_bit(short) // 4)]
        else:
            scratch.possible[unsigned(first + found)] = play
            play, found = play + 1, found + 1
    scratch.possible_counts[seat] = found


def list_legal(plays: Plays, scratch: Scratch, seat: int, to_beat: int) -> int:
    """Put them in `legal`, and return their number."""
    first, found = seat * len(plays.packed), 0
    kind, tier, low = plays.kind[to_beat], plays.tier[to_beat], plays.low[to_beat]
    for place in range(first, first + scratch.possible_counts[seat]):
        play = unsigned(scratch.possible[unsigned(place)])
        outranks = (plays.kind[play] == kind) & (plays.low[play] > low)
        scratch.legal[unsigned(found)] = play
        found += (to_beat == NO_PLAY) | outranks | (plays.tier[play] > tier)
    return found


def make_play(plays: Plays, scratch: Scratch, seat: int, made: int) -> None:
    scratch.hands[seat] -= plays.packed[made]
    guarded, first, kept = scratch.hands[seat] | GUARDS, seat * len(plays.packed), 0
    for place in range(first, first + scratch.possible_counts[seat]):
        play = scratch.possible[unsigned(first + kept)] = scratch.possible[unsigned(place)]
        kept += guarded - plays.packed[unsigned(play)] & GUARDS == GUARDS
    scratch.possible_counts[seat] = kept


def longest_with_lowest(plays: Plays, legal: Ints, choices: int) -> int:
    # The first play is the single of the lowest card.
    best, any_of_lowest = legal[0], 7 * plays.packed[legal[0]]
    for place in range(1, choices):
        play = legal[place]
        if plays.packed[play] & any_of_lowest and plays.size[play] > plays.size[best]:
            best = play
    return best


def cheapest(plays: Plays, legal: Ints, choices: int) -> int:
    best, least = NO_PLAY, 2 * RANK_COUNT
    for place in range(choices):
        play = legal[place]
        cost = RANK_COUNT * (plays.tier[play] > 0) + plays.low[play]
        if cost < least:
            best, least = play, cost
    return best
