"""How a page draws a tile. It uses letters and digits, since few machines have a Mahjong font."""

from jackblack_db.core.cards import Face, Ink
from jackblack_db.core.runs import Record

SUIT_NAMES = {"m": "characters", "p": "dots", "s": "bamboo", "z": "honours", "f": "flowers"}

_SHORT_SUIT_NAMES = {"m": "char", "p": "dot", "s": "bam", "f": "flwr"}
_HONOURS = {
    "1z": "east wind",
    "2z": "south wind",
    "3z": "west wind",
    "4z": "north wind",
    "5z": "white dragon",
    "6z": "green dragon",
    "7z": "red dragon",
}
_HONOUR_LETTERS = dict(zip(_HONOURS, ("E", "S", "W", "N", "Wh", "Gr", "Rd"), strict=True))
_INKS: dict[str, Ink] = {"m": "red", "p": "blue", "s": "green", "6z": "green", "7z": "red"}


def face(tile: Record) -> Face:
    """A tile lies under the caption of its `group`, if it has one."""
    notation: str = tile["face"]
    letter = notation[-1]
    drawn = Face(
        _HONOUR_LETTERS.get(notation, notation),
        note=_SHORT_SUIT_NAMES.get(letter, notation),
        ink=_INKS.get(notation) or _INKS.get(letter, "black"),
        shape="tile",
        group=tile.get("group", ""),
        meaning=_HONOURS.get(notation, SUIT_NAMES[letter]),
    )
    if letter == "f":
        return drawn._replace(group="flowers", meaning="flowers are set aside and replaced")
    return drawn


def tile_name(notation: str) -> str:
    """Return the notation, followed by the tile's name in words.

    >>> tile_name("3p"), tile_name("5z")
    ('3p, dots', '5z, white dragon')
    """
    return f"{notation}, {_HONOURS.get(notation, SUIT_NAMES.get(notation[-1], 'unknown'))}"
