"""Which draws bring a hand nearer to ready, and which discard leaves the most of them."""

import re
from collections.abc import Sequence
from typing import TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted, quoted
from jackblack_db.games.mahjong.notation import compact, with_bracketed_melds
from jackblack_db.games.mahjong.rules import FLOWERS, HAND_SIZES
from jackblack_db.games.mahjong.shanten import shanten
from jackblack_db.games.mahjong.tiles import (
    CODES,
    GROUPS,
    NAMES,
    copies_of,
    count_tiles,
    parse_tiles,
)

_MELD_SIZE = 3
_BRACKETED = re.compile(r"[(\[{【][^()\[\]{}【】]+[)\]}】]")


class ImprovingTile(TypedDict):
    tile: str
    left: int


class Outlook(TypedDict):
    """A hand's shanten, and the tiles that lower it. Players call these its acceptance."""

    shanten: int
    tiles_left: int
    improving: list[ImprovingTile]


class Discard(Outlook):
    discard: str


class HandAnalysis(Outlook):
    """A hand's shanten and the tiles that lower it, which number `tiles_left` in all.

    A hand that must discard has `discards`, best first, and the improving tiles of the best.
    """

    hand: str
    discards: list[Discard]


def analyse_hand(tiles: str | Sequence[int], *, seen: str | Sequence[int] = ()) -> HandAnalysis:
    """Analyse a Mahjong hand, given as text or as codes. Flowers are set aside.

    `seen` has tiles that are visible elsewhere, such as discards, and so are not left to draw.

    >>> analyse_hand("23m 55z")["improving"]
    [{'tile': '1m', 'left': 4}, {'tile': '4m', 'left': 4}]
    """
    held = _codes_of(tiles)
    gone = [*held, *(_codes_of(seen) if seen else ())]
    count_tiles(gone)
    melds = _called_melds(tiles) if isinstance(tiles, str) else []
    called = [code for meld in melds for code in meld]
    hand = _without(sorted(code for code in held if code not in FLOWERS), *called)
    _check_size(len(hand), len(melds))
    # A hand that has just drawn is as long as some melds and a pair.
    must_discard = len(hand) % _MELD_SIZE == 2
    discards = _ranked_discards(hand, called, gone) if must_discard else []
    best = discards[0] if discards else _outlook(hand, called, gone)
    return {
        "shanten": shanten(hand, called),
        "hand": compact(NAMES[code] for code in hand),
        "tiles_left": best["tiles_left"],
        "improving": best["improving"],
        "discards": discards,
    }


def _codes_of(tiles: str | Sequence[int]) -> list[int]:
    return parse_tiles(tiles) if isinstance(tiles, str) else list(tiles)


def _called_melds(text: str) -> list[list[int]]:
    """Return the melds in brackets or after #. Brackets round anything else are ignored."""
    text = with_bracketed_melds(text)
    groups = (sorted(parse_tiles(group)) for group in _BRACKETED.findall(text))
    melds = list(filter(_is_meld, groups))
    # After the melds may come a + and the tile that was just drawn.
    after_hash = _BRACKETED.sub(" ", text).partition("#")[2].partition("+")[0]
    for word in re.findall(r"[^\s,#]+", after_hash):
        if not _is_meld(codes := sorted(parse_tiles(word))):
            raise InputError(
                f"{quoted(word)} is no meld. After #, put a space between melds, as in 666z 234p."
            )
        melds.append(codes)
    return melds


def _is_meld(codes: list[int]) -> bool:
    low = codes[0]
    is_run = low < GROUPS["wind"][0] and codes == [low, low + 1, low + 2]
    is_pung_or_kong = codes in ([low] * 3, [low] * 4)
    return is_run or is_pung_or_kong


def _check_size(concealed: int, melds: int) -> None:
    size = concealed + _MELD_SIZE * melds
    if size > max(HAND_SIZES) or size % _MELD_SIZE == 0:
        besides = f" and {counted(melds, 'meld')}" if melds else ""
        raise InputError(
            f"This hand has {counted(concealed, 'tile')}{besides}, not counting flowers.\n"
            "A hand has 13 or 14, less 3 for each meld that has been called."
        )


def _without(hand: Sequence[int], *codes: int) -> list[int]:
    rest = list(hand)
    for code in codes:
        rest.remove(code)
    return rest


def _outlook(hand: list[int], called: list[int], seen: list[int]) -> Outlook:
    """Find the tiles that improve the hand. Those `seen` are no longer left to be drawn."""
    now = shanten(hand, called)
    left = {code: copies_of(code) - seen.count(code) for code in CODES if code not in FLOWERS}
    improving = [
        ImprovingTile(tile=NAMES[code], left=count)
        for code, count in left.items()
        if count and shanten([*hand, code], called) < now
    ]
    total = sum(tile["left"] for tile in improving)
    return {"shanten": now, "tiles_left": total, "improving": improving}


def _ranked_discards(hand: list[int], called: list[int], seen: list[int]) -> list[Discard]:
    discards: list[Discard] = [
        {"discard": NAMES[code], **_outlook(_without(hand, code), called, seen)}
        for code in dict.fromkeys(hand)
    ]
    return sorted(discards, key=lambda discard: (discard["shanten"], -discard["tiles_left"]))
