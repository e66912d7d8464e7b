"""How far a hand is from ready, and which tiles or discards bring it nearer.

The `xiangting` library is hundreds of times as fast as the search for shanten here. But it knows
nothing of called melds, and is not built for every machine.
"""

import logging
import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TypedDict

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted, quoted
from jackblack_db.games.mahjong.rules import FLOWERS, HAND_SIZES, PLAYING_KINDS
from jackblack_db.games.mahjong.tiles import (
    CODES,
    GROUPS,
    NAMES,
    compact,
    copies_of,
    count_tiles,
    parse_tiles,
    with_bracketed_melds,
)

log = logging.getLogger(__name__)

_COPIES, _MOST_MELDS, _MELD_SIZE, _WHOLE_HAND = 4, 4, 3, 13
_SUITS, _HONOURS = (slice(0, 9), slice(9, 18), slice(18, 27)), slice(27, PLAYING_KINDS)
_ORPHANS = (0, 8, 9, 17, 18, 26, *range(27, PLAYING_KINDS))
_NONE_CALLED = bytes(PLAYING_KINDS)
_STATES_KEPT = 100_000

Shortfalls = dict[tuple[int, int], int]
"""For each number of melds and of pairs that can be made, the fewest tiles that they lack."""

_BRACKETED = re.compile(r"[(\[{【][^()\[\]{}【】]+[)\]}】]")


def shanten(concealed: Sequence[int], called: Sequence[int] = ()) -> int:
    """Return how many tiles a hand is from ready, or -1 if it is complete.

    Seven pairs and thirteen orphans count as complete hands, and flowers are ignored. No hand may
    need a fifth copy of a tile, counting those in its `called` melds.

    >>> shanten([0x01], called=[0x02] * 3), shanten([0x01], called=[0x01] * 3)
    (0, 1)
    """
    counts = _kind_counts(concealed)
    if not called and (from_library := _from_library()):
        return from_library(counts)
    return searched_shanten(counts, _kind_counts(called))


def shanten_of_deals() -> Callable[[bytes], int]:
    """Return the fastest function from a hand's count of each playing kind to its shanten."""
    return _from_library() or _slow_search()


@cache
def _from_library() -> Callable[[bytes], int] | None:
    try:
        from xiangting import PlayerCount, calculate_replacement_number
    except ImportError:
        return None
    four_players = PlayerCount.FOUR
    # The library asks for a list but takes any sequence, and it is four times as fast on bytes.
    return lambda counts: calculate_replacement_number(counts, four_players) - 1  # type: ignore[arg-type]


@cache
def _slow_search() -> Callable[[bytes], int]:
    log.warning(
        "Mahjong deals are far slower without the xiangting library, but the same.\n"
        "To build it on this machine, install Rust and run: pip install xiangting"
    )
    return searched_shanten


def _kind_counts(codes: Sequence[int]) -> bytes:
    return bytes(codes.count(code) for code in CODES[:PLAYING_KINDS])


def searched_shanten(counts: bytes, called: bytes = _NONE_CALLED) -> int:
    """Find the shanten from how many of each playing kind are concealed, and how many called."""
    best = _shortfalls(counts[_HONOURS], called[_HONOURS], False, 0, 0)
    for suit in _SUITS:
        best = _together(best, _shortfalls(counts[suit], called[suit], True, 0, 0))
    lacking = best[sum(counts) // _MELD_SIZE, 1]
    if sum(counts) >= _WHOLE_HAND:
        seven_pairs = sum(max(2 - count, 0) for count in sorted(counts)[-7:])
        orphans = [counts[kind] for kind in _ORPHANS]
        lacking = min(lacking, seven_pairs, orphans.count(0) + (max(orphans) < 2))
    return lacking - 1


@lru_cache(_STATES_KEPT)
def _shortfalls(
    counts: bytes, called: bytes, has_runs: bool, runs_ending: int, runs_halfway: int
) -> Shortfalls:
    """Try every use of the first kind, beside the runs that earlier kinds began, and go on."""
    if not counts:
        return {(0, 0): 0}
    # Three like runs are the same tiles as three pungs, so two are enough.
    most_runs = 2 if has_runs and len(counts) >= _MELD_SIZE else 0
    best: Shortfalls = {}
    for runs, pungs, pairs in product(range(most_runs + 1), (0, 1), (0, 1)):
        needed = runs_ending + runs_halfway + runs + _MELD_SIZE * pungs + 2 * pairs
        if needed + called[0] <= _COPIES:
            rest = _shortfalls(counts[1:], called[1:], has_runs, runs_halfway, runs)
            _add_choices(best, runs + pungs, pairs, max(needed - counts[0], 0), rest)
    return best


def _together(first: Shortfalls, second: Shortfalls) -> Shortfalls:
    best: Shortfalls = {}
    for (melds, pairs), lacking in first.items():
        _add_choices(best, melds, pairs, lacking, second)
    return best


def _add_choices(best: Shortfalls, melds: int, pairs: int, lacking: int, rest: Shortfalls) -> None:
    """Add one choice to each choice of the `rest`, and keep any that beats the `best` so far."""
    for (more_melds, more_pairs), more_lacking in rest.items():
        if melds + more_melds <= _MOST_MELDS and pairs + more_pairs <= 1:
            made, total = (melds + more_melds, pairs + more_pairs), lacking + more_lacking
            if made not in best or total < best[made]:
                best[made] = total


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
