"""The 42 kinds of tile, with their codes, indices and names."""

from collections import Counter
from collections.abc import Iterable

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.text import quoted
from jackblack_db.games.mahjong.notation import EXAMPLE, read_tiles

GROUPS = {
    "character": range(0x01, 0x0A),
    "dot": range(0x11, 0x1A),
    "bamboo": range(0x21, 0x2A),
    "wind": range(0x31, 0x35),
    "dragon": range(0x41, 0x44),
    "flower": range(0x51, 0x59),
}
CODES = tuple(code for codes in GROUPS.values() for code in codes)
_KINDS_PER_LETTER = {"m": 9, "p": 9, "s": 9, "z": 7, "f": 8}
_NOTATIONS = (
    f"{n}{letter}" for letter, count in _KINDS_PER_LETTER.items() for n in range(1, count + 1)
)
NAMES = dict(zip(CODES, _NOTATIONS, strict=True))
_CODE_OF_NAME = {name: code for code, name in NAMES.items()}


def copies_of(code: int) -> int:
    return 1 if code in GROUPS["flower"] else 4


def tile_index(code: int) -> int:
    """A Mahjong tile's index, from 0 to 41, given its code.

    >>> tile_index(0x11)
    9
    """
    if type(code) is not int or code not in NAMES:
        shown = f"0x{code:02X}" if type(code) is int and code >= 0 else repr(code)
        raise InputError(f"No tile has the code {shown}.")
    return CODES.index(code)


def tile_code(index: int) -> int:
    """A Mahjong tile's code, given its index from 0 to 41."""
    return CODES[check_range("A tile's index", index, 0, len(CODES) - 1)]


def count_tiles(codes: Iterable[int]) -> list[int]:
    """How many tiles there are of each of the 42 kinds, by index."""
    counts = Counter(map(tile_index, codes))
    for index, count in counts.items():
        code = CODES[index]
        if count > copies_of(code):
            raise InputError(
                f"There are {count} of the tile {NAMES[code]} (0x{code:02X}), "
                f"but a set has only {copies_of(code)}."
            )
    return [counts[index] for index in range(len(CODES))]


def parse_tiles(text: str) -> list[int]:
    """The codes of tiles written as codes in hex, or in any of the usual notations.

    >>> parse_tiles("0x16, 16 10m東") == [0x16, 0x16, 0x01, 0x05, 0x31]
    True
    """
    codes = [tile if isinstance(tile, int) else _code_named(tile) for tile in read_tiles(text)]
    if not codes:
        raise InputError(f"No tiles were given. {EXAMPLE}")
    count_tiles(codes)
    return codes


def _code_named(name: str) -> int:
    if name not in _CODE_OF_NAME:
        raise InputError(f"Unknown tile {quoted(name)}. There are 1-9 m, p and s, 1-7 z, 1-8 f.")
    return _CODE_OF_NAME[name]
