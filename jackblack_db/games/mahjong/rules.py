"""The wall, and the sizes of the hands."""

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
