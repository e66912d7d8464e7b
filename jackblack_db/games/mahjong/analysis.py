"""Analysing a hand that a person has written down, with any melds that they have called."""

import re
from collections.abc import Iterable, Sequence

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted, quoted
from jackblack_db.games.mahjong.position import Outlook, Position
from jackblack_db.games.mahjong.rules import (
    COPIES,
    FLOWERS,
    HAND_SIZES,
    KIND_NAMES,
    MELD_SIZE,
    PLAYING_KINDS,
    kinds_in,
    written,
)
from jackblack_db.games.mahjong.shanten import COMPLETE
from jackblack_db.games.mahjong.tiles import (
    GROUPS,
    code_named,
    count_tiles,
    parse_tiles,
    with_bracketed_melds,
)

Tiles = str | Sequence[int | str]

_BRACKETED = re.compile(r"[(\[{【][^()\[\]{}【】]+[)\]}】]")


class Discard(Outlook):
    discard: str


class HandAnalysis(Outlook):
    """A hand's shanten and the tiles that lower it, which number `tiles_left` in all.

    A hand that must discard has `discards`, best first, and the improving tiles of the best.
    """

    hand: str
    discards: list[Discard]


def analyse_hand(tiles: Tiles, *, seen: Tiles = ()) -> HandAnalysis:
    """Analyse a Mahjong hand, given as text, or as codes or names. Flowers are set aside.

    `seen` has tiles that are visible elsewhere, such as discards, and so are not left to draw.

    >>> analyse_hand("23m 55z")["improving"]
    [{'tile': '1m', 'left': 4}, {'tile': '4m', 'left': 4}]
    """
    held = _codes_of(tiles)
    gone = _kind_counts([*held, *(_codes_of(seen) if seen else ())])
    melds = _called_melds(tiles) if isinstance(tiles, str) else []
    called = [code for meld in melds for code in meld]
    hand = [code for code in held if code not in FLOWERS]
    for code in called:
        hand.remove(code)
    _check_size(len(hand), len(melds))
    unseen = bytes(COPIES - count for count in gone)
    position = Position(_kind_counts(hand), _kind_counts(called), unseen)
    discards: list[Discard] = []
    for kind, prospect in position.ranked_discards() if position.must_discard else ():
        discards.append({"discard": KIND_NAMES[kind], **position.outlook(prospect)})
    best = discards[0] if discards else position.outlook(position.prospect())
    return {
        "shanten": COMPLETE if position.is_complete else best["shanten"],
        "hand": written(kinds_in(position.concealed)),
        "tiles_left": best["tiles_left"],
        "improving": best["improving"],
        "discards": discards,
    }


def _codes_of(tiles: Tiles) -> list[int]:
    if isinstance(tiles, str):
        return parse_tiles(tiles)
    return [code_named(tile) if isinstance(tile, str) else tile for tile in tiles]


def _kind_counts(codes: Iterable[int]) -> bytes:
    return bytes(count_tiles(codes)[:PLAYING_KINDS])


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
    size = concealed + MELD_SIZE * melds
    if size > max(HAND_SIZES) or size % MELD_SIZE == 0:
        besides = f" and {counted(melds, 'meld')}" if melds else ""
        raise InputError(
            f"This hand has {counted(concealed, 'tile')}{besides}, not counting flowers.\n"
            "A hand has 13 or 14, less 3 for each meld that has been called."
        )
