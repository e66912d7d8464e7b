"""The wall, the deal, and how far a hand is from ready."""

from collections import deque
from collections.abc import Iterable, Sequence

from mahjong.shanten import Shanten

from jackblack_db.core.cards import Card, Deck
from jackblack_db.games.mahjong.tiles import CODES, GROUPS, NAMES, copies_of

HAND_SIZES = (14, 13, 13, 13)
FLOWERS = GROUPS["flower"]
_KINDS_THAT_SCORE = len(CODES) - len(FLOWERS)

_WALL = [(kind, c) for kind, codes in GROUPS.items() for c in [*codes] * copies_of(codes[0])]
WALL = tuple(code for _, code in _WALL)
DECK = Deck([Card(kind, NAMES[code], code, code) for kind, code in _WALL], "144-tile wall")
CODE_OF = dict(enumerate(WALL, 1))


def deal(wall: Iterable[int]) -> list[list[int]]:
    """Each seat's `card_no`s as drawn: its own tiles, then replacements for any flowers."""
    remaining = deque(wall)
    hands = [[remaining.popleft() for _ in range(size)] for size in HAND_SIZES]
    for hand in hands:
        # The loop also meets each replacement, which may be a flower itself.
        for tile in hand:
            if CODE_OF[tile] in FLOWERS:
                hand.append(remaining.pop())
    return hands


def shanten(codes: Sequence[int]) -> int:
    """Tiles from ready, counting seven pairs and thirteen orphans; -1 is complete."""
    return Shanten.calculate_shanten([codes.count(code) for code in CODES[:_KINDS_THAT_SCORE]])
