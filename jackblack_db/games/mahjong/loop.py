"""The Mahjong deal, for storing and for counting. Numba compiles this for large jobs.

A tile is its place in the unshuffled wall, counted from 0. Hands are numbered from 0 too, through
all the deals of one call.
"""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jackblack_db.core.batch import Batch
from jackblack_db.core.checks import seed_of
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.runs import Setup
from jackblack_db.core.shuffle import Words, long_stream, shuffle, trial_words
from jackblack_db.engine.loops import Ints, is_worth_compiling, run_loop, words_for_loop, zeros
from jackblack_db.engine.recorder import Recorder
from jackblack_db.games.mahjong.rules import FLOWERS, HAND_SIZES, PLAYING_KINDS, SEATS, WALL
from jackblack_db.games.mahjong.shanten import shanten_of_deals
from jackblack_db.games.mahjong.tiles import tile_index

HAND_ROOM = max(HAND_SIZES) + len(FLOWERS)
"""The most tiles that one hand can draw."""

_DEALS_AT_ONCE = 4_000
KINDS = array("q", map(tile_index, WALL))
VALUES = [None if code in FLOWERS else code for code in WALL]


class Wall(NamedTuple):
    """`kinds` has the index of each tile's kind. The other two are working space."""

    kinds: Ints
    unshuffled: Ints
    tiles: Ints


class DealtHands(NamedTuple):
    """The hands of some deals, end to end."""

    tiles: Ints
    """Each hand has `HAND_ROOM` places, for its tiles in the order drawn, flowers included."""
    flowers: Ints
    """How many flowers each hand drew."""
    kind_counts: Ints
    """Each hand has `PLAYING_KINDS` places, for how many it holds of each. They start at 0."""


def deal_trials(
    wall: Wall, hands: DealtHands, words: Words, seed: int, first_trial: int, trials: int
) -> None:
    """Shuffle a fresh wall for each trial, and deal it into the next four hands."""
    for deal_index in range(trials):
        words = trial_words(words, seed, first_trial + deal_index)
        for tile in range(len(wall.tiles)):
            wall.unshuffled[tile] = tile
        shuffle(wall.unshuffled, wall.tiles, words)
        deal(wall, hands, deal_index * SEATS)


def deal(wall: Wall, hands: DealtHands, first_hand: int) -> None:
    """Each seat takes its tiles from the front of the wall, and replaces flowers from the back."""
    front, back = 0, len(wall.tiles) - 1
    for seat in range(SEATS):
        hand, size = first_hand + seat, HAND_SIZES[seat]
        drawn = flowers = 0
        while drawn < size + flowers:
            if drawn < size:
                tile, front = wall.tiles[unsigned(front)], front + 1
            else:
                tile, back = wall.tiles[back], back - 1
            hands.tiles[unsigned(hand * HAND_ROOM + drawn)] = tile
            drawn += 1
            kind = wall.kinds[tile]
            if kind < PLAYING_KINDS:
                hands.kind_counts[unsigned(hand * PLAYING_KINDS + kind)] += 1
            else:
                flowers += 1
        hands.flowers[hand] = flowers


class HandCounts(NamedTuple):
    """A sweep's counters, which are the same for a seat and for the whole table."""

    hands: int
    shanten: int
    flowers: int


def play(setup: Setup) -> Iterator[Batch]:
    """Yield the rows of every deal."""
    recorder = Recorder()
    compiled = is_worth_compiling(setup.trials * sum(HAND_SIZES))
    for trials, hands, shanten in _deals(setup, range(setup.trials), compiled):
        for deal_index, trial in enumerate(trials):
            recorder.start_round()
            for seat, size in enumerate(HAND_SIZES):
                hand = deal_index * SEATS + seat
                start = hand * HAND_ROOM
                tiles = hands.tiles[start : start + size + hands.flowers[hand]]
                card_nos, values = [tile + 1 for tile in tiles], [VALUES[tile] for tile in tiles]
                recorder.add_hand(seat + 1, card_nos, values, shanten[hand])
            recorder.end_trial("dealt")
            if recorder.is_full:
                yield recorder.take_batch((trial + 1) / setup.trials)
    yield recorder.take_batch(1)


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    """Yield the counts of each range of trials: every seat's, and then the table's."""
    for piece in pieces:
        shanten_sums, flower_sums = [0] * SEATS, [0] * SEATS
        for _, hands, shanten in _deals(setup, piece, compiled):
            for seat in range(SEATS):
                shanten_sums[seat] += sum(shanten[seat::SEATS])
                flower_sums[seat] += sum(hands.flowers[seat::SEATS])
        seats = [HandCounts(len(piece), shanten_sums[s], flower_sums[s]) for s in range(SEATS)]
        table = HandCounts(len(piece) * SEATS, sum(shanten_sums), sum(flower_sums))
        yield [number for counts in (*seats, table) for number in counts]


def _deals(
    setup: Setup, trials: range, compiled: bool
) -> Iterator[tuple[range, DealtHands, list[int]]]:
    """Deal these trials, counted from 0. Yield a range of them, its hands and their shanten."""
    wall = Wall(KINDS, zeros(len(WALL), "I"), zeros(len(WALL), "I"))
    # The loop seeds these words afresh for each trial.
    words = words_for_loop(long_stream(0), compiled=compiled)
    shanten_of_counts = shanten_of_deals()
    for first in trials[::_DEALS_AT_ONCE]:
        some = range(first, min(first + _DEALS_AT_ONCE, trials.stop))
        hands = new_hands(len(some) * SEATS)
        arguments = wall, hands, words, seed_of(setup), first + 1, len(some)
        run_loop(deal_trials, *arguments, compiled=compiled)
        counts = bytes(hands.kind_counts)
        starts = range(0, len(counts), PLAYING_KINDS)
        yield some, hands, [shanten_of_counts(counts[at : at + PLAYING_KINDS]) for at in starts]


def new_hands(hand_count: int) -> DealtHands:
    return DealtHands(
        tiles=zeros(hand_count * HAND_ROOM, "B"),
        flowers=zeros(hand_count, "B"),
        kind_counts=zeros(hand_count * PLAYING_KINDS, "B"),
    )
