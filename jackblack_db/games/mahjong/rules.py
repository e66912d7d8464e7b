"""The wall, the sizes of the hands, and the setup of a deal."""

from collections.abc import Iterable

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.shuffle import Stream, seed_or_new
from jackblack_db.games.mahjong.tiles import CODES, GROUPS, NAMES, copies_of, count_tiles

HAND_SIZES = (14, 13, 13, 13)
SEATS = len(HAND_SIZES)
FLOWERS = GROUPS["flower"]
PLAYING_KINDS = len(CODES) - len(FLOWERS)
"""The kinds that a hand is made of. They come before the flowers in `CODES`."""

_GROUP_OF = {code: group for group, codes in GROUPS.items() for code in codes}
WALL = tuple(
    code for codes in GROUPS.values() for _ in range(copies_of(codes[0])) for code in codes
)
DECK = Deck([Card(_GROUP_OF[code], NAMES[code], code, code) for code in WALL], "144-tile wall")

_SEAT_NAMES = ("East", "South", "West", "North")


def mahjong_setup(*, trials: int = 1, seed: int | None = None) -> Setup:
    """A run of Mahjong, in which each trial is one deal."""
    return Setup(
        "mahjong", DECK.copy(), list(map(Player, _SEAT_NAMES)), {}, seed_or_new(seed), trials
    )


def shuffle_tiles(codes: Iterable[int] | None = None, seed: int | None = None) -> list[int]:
    """Shuffle tile codes, or else a fresh wall as a run with this seed does in its first trial."""
    tiles = list(WALL if codes is None else codes)
    count_tiles(tiles)
    return Stream(seed_or_new(seed), trial_no=1).shuffled(tiles)
