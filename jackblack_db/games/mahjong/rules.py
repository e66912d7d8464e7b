"""The wall, the sizes of the hands, and how far a hand is from ready."""

from collections.abc import Sequence

from xiangting import PlayerCount, calculate_replacement_number

from jackblack_db.core.cards import Card, Deck
from jackblack_db.games.mahjong.tiles import CODES, GROUPS, NAMES, copies_of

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
_FOUR_PLAYERS = PlayerCount.FOUR


def shanten(codes: Sequence[int]) -> int:
    """Return how many tiles a hand is from ready, or -1 if it is complete.

    Seven pairs and thirteen orphans count as complete hands, and flowers are ignored.
    """
    return shanten_of_counts(bytes(codes.count(code) for code in CODES[:PLAYING_KINDS]))


def shanten_of_counts(kind_counts: bytes) -> int:
    """Return the shanten of a hand, given how many it holds of each of the playing kinds."""
    # The library asks for a list but takes any sequence, and it is four times as fast on bytes.
    return calculate_replacement_number(kind_counts, _FOUR_PLAYERS) - 1  # type: ignore[arg-type]
