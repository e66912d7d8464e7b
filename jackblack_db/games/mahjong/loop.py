"""The Mahjong deal, for storing and for counting. Numba compiles this for large jobs.

A tile is its place in the unshuffled wall, counted from 0. Hands are numbered from 0 too, through
all the deals of one call.
"""

from typing import NamedTuple

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, shuffle, trial_words
from jackblack_db.engine.loops import Ints
from jackblack_db.games.mahjong.rules import FLOWERS, HAND_SIZES, PLAYING_KINDS, SEATS

HAND_ROOM = max(HAND_SIZES) + len(FLOWERS)
"""The most tiles that one hand can draw."""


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
