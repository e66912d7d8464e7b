"""Tiles as a page draws and names them."""

from jackblack_db.core.faces import Face, Ink
from jackblack_db.core.runs import Record

SUIT_NAMES = {"m": "characters", "p": "dots", "s": "bamboo", "z": "honours", "f": "flowers"}

_PICTURES = {
    "m": "🀇🀈🀉🀊🀋🀌🀍🀎🀏",
    "p": "🀙🀚🀛🀜🀝🀞🀟🀠🀡",
    "s": "🀐🀑🀒🀓🀔🀕🀖🀗🀘",
    "z": "🀀🀁🀂🀃🀆🀅🀄",
    "f": "🀦🀧🀨🀩🀢🀣🀤🀥",
}
# Without this, the red dragon becomes an emoji of another size.
_AS_TEXT = "\N{VARIATION SELECTOR-15}"
_HONOURS = {
    "1z": "east wind",
    "2z": "south wind",
    "3z": "west wind",
    "4z": "north wind",
    "5z": "white dragon",
    "6z": "green dragon",
    "7z": "red dragon",
}
_INKS: dict[str, Ink] = {"m": "red", "p": "blue", "s": "green", "6z": "green", "7z": "red"}


def face(tile: Record) -> Face:
    notation = tile["face"]
    number, letter = notation
    picture = Face(
        _PICTURES[letter][int(number) - 1] + _AS_TEXT,
        note=notation,
        ink=_INKS.get(notation) or _INKS.get(letter, "black"),
        shape="tile",
        meaning=_HONOURS.get(notation, SUIT_NAMES[letter]),
    )
    if letter == "f":
        return picture._replace(group="flowers", meaning="flowers are set aside and replaced")
    return picture


def tile_name(notation: str) -> str:
    """Return the notation, followed by the tile's name in words.

    >>> tile_name("3p"), tile_name("5z")
    ('3p, dots', '5z, white dragon')
    """
    return f"{notation}, {_HONOURS.get(notation, SUIT_NAMES.get(notation[-1], 'unknown'))}"
