"""How far a hand is from ready, and which kinds of tile bring it nearer.

A hand here is its count of each playing kind, and a set of kinds is a number with a bit for each.

The `xiangting` library is hundreds of times as fast as the search here. But it knows nothing of
called melds, and is not built for every machine. The search answers where it cannot.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from jackblack_db.games.mahjong.rules import COPIES, MELD_SIZE, PLAYING_KINDS

log = logging.getLogger(__name__)

NONE_CALLED = bytes(PLAYING_KINDS)
COMPLETE = -1

_MOST_MELDS, _WHOLE_HAND, _PAIRS = 4, 13, 7
_SUITS, _HONOURS = (slice(0, 9), slice(9, 18), slice(18, 27)), slice(27, PLAYING_KINDS)
_ORPHANS = (0, 8, 9, 17, 18, 26, *range(27, PLAYING_KINDS))
_STATES_KEPT = 100_000

Lack = tuple[int, int]
"""The fewest tiles that a hand lacks, and the kinds that it lacks in any such nearest hand."""

Shortfalls = dict[tuple[int, int], Lack]
"""What is lacking, for each number of melds and of pairs that can be made."""


class _Library(NamedTuple):
    shanten: Callable[[bytes], int]
    lack: Callable[[bytes], Lack]


def prospects(counts: bytes, called: bytes = NONE_CALLED) -> tuple[int, int]:
    """Return the shanten of a hand that is to draw, and the kinds that would lower it.

    No hand may need a fifth copy of a tile, counting those in its `called` melds.
    """
    if library := _library():
        lacking, kinds = lack = library.lack(counts)
        if not _may_need_a_fifth(library, counts, called, lack):
            return lacking - 1, kinds
    lacking, kinds = searched_lack(counts, called)
    return lacking - 1, kinds


def _may_need_a_fifth(library: _Library, counts: bytes, called: bytes, lack: Lack) -> bool:
    """Whether one of the library's nearest hands might use a tile that lies in a called meld."""
    lacking, kinds = lack
    for kind in _kinds_in(called):
        draws_to_a_fifth = COPIES + 1 - called[kind] - counts[kind]
        if not (kinds >> kind & 1 and draws_to_a_fifth <= lacking):
            continue
        # A hand that lacks two or more of this kind still lacks it after drawing one.
        if draws_to_a_fifth == 1 or library.lack(changed(counts, [kind], 1))[1] >> kind & 1:
            return True
    return False


@lru_cache(64)
def _kinds_in(counts: bytes) -> list[int]:
    return [kind for kind, count in enumerate(counts) if count]


def changed(counts: bytes, kinds: Iterable[int], change: int) -> bytes:
    """Return the counts with one tile more, or one fewer, for each of these kinds."""
    copy = bytearray(counts)
    for kind in kinds:
        copy[kind] += change
    return bytes(copy)


def is_complete(counts: bytes) -> bool:
    """Called melds do not matter here, since a complete hand holds every tile that it needs."""
    library = _library()
    return (library.lack(counts) if library else searched_lack(counts))[0] == 0


def shanten_of_deals() -> Callable[[bytes], int]:
    """Return the fastest function from the counts of a hand with no melds to its shanten."""
    warn_if_slow()
    library = _library()
    return library.shanten if library else lambda counts: searched_lack(counts)[0] - 1


@cache
def _library() -> _Library | None:
    try:
        from xiangting import PlayerCount, calculate_necessary_tiles, calculate_replacement_number
    except ImportError:
        return None
    four = PlayerCount.FOUR
    # The library asks for a list but takes any sequence, and it is four times as fast on bytes.
    return _Library(
        lambda counts: calculate_replacement_number(counts, four) - 1,  # type: ignore[arg-type]
        lambda counts: calculate_necessary_tiles(counts, four),  # type: ignore[arg-type]
    )


@cache
def warn_if_slow() -> None:
    """Being cached, this warns only once."""
    if _library() is None:
        log.warning(
            "Without the xiangting library, Mahjong gives the same results far more slowly.\n"
            "To build it on this machine, install Rust and run: pip install xiangting"
        )


def searched_lack(counts: bytes, called: bytes = NONE_CALLED) -> Lack:
    """Search the hands that can be made, from how many of each kind are concealed and called."""
    size = sum(counts)
    melds = size // MELD_SIZE
    best = _shortfalls(counts[_HONOURS], called[_HONOURS], False, 0, 0)
    for suit in reversed(_SUITS):
        rest, best = best, {}
        for made, lack in _shortfalls(counts[suit], called[suit], True, 0, 0).items():
            _add_choices(best, made, lack, rest, suit.stop - suit.start, melds)
    forms = [best[melds, 1], *(_whole_forms(counts) if size >= _WHOLE_HAND else ())]
    fewest, kinds = min(forms)
    for lacking, more_kinds in forms:
        kinds |= more_kinds if lacking == fewest else 0
    return fewest, kinds


def _whole_forms(counts: bytes) -> Iterator[Lack]:
    """Yield what is lacking for seven pairs, and for thirteen orphans."""
    best_seven = sorted(counts)[-_PAIRS:]
    kinds = (kind for kind, count in enumerate(counts) if best_seven[0] <= count < 2)
    yield sum(max(2 - count, 0) for count in best_seven), _as_bits(kinds)
    has_pair = any(counts[kind] >= 2 for kind in _ORPHANS)
    missing = [kind for kind in _ORPHANS if not counts[kind]]
    yield len(missing) + (not has_pair), _as_bits(missing if has_pair else _ORPHANS)


def _as_bits(kinds: Iterable[int]) -> int:
    return sum(1 << kind for kind in kinds)


@lru_cache(_STATES_KEPT)
def _shortfalls(
    counts: bytes, called: bytes, has_runs: bool, runs_ending: int, runs_halfway: int
) -> Shortfalls:
    """Try every use of the first kind, beside the runs that earlier kinds began, and go on."""
    if not counts:
        return {(0, 0): (0, 0)}
    # Three like runs are the same tiles as three pungs, so two are enough.
    most_runs = 2 if has_runs and len(counts) >= MELD_SIZE else 0
    best: Shortfalls = {}
    for runs, pungs, pairs in product(range(most_runs + 1), (0, 1), (0, 1)):
        needed = runs_ending + runs_halfway + runs + MELD_SIZE * pungs + 2 * pairs
        if needed + called[0] <= COPIES:
            rest = _shortfalls(counts[1:], called[1:], has_runs, runs_halfway, runs)
            lacking = max(needed - counts[0], 0)
            _add_choices(best, (runs + pungs, pairs), (lacking, lacking > 0), rest, 1, _MOST_MELDS)
    return best


def _add_choices(
    best: Shortfalls, made: tuple[int, int], lack: Lack, rest: Shortfalls, width: int, most: int
) -> None:
    """Add one choice for the first `width` kinds to each choice for the `rest`, and keep the best.

    A hand has room for `most` melds, and for one pair.
    """
    (melds, pairs), (lacking, kinds) = made, lack
    for (more_melds, more_pairs), (more_lacking, more_kinds) in rest.items():
        if melds + more_melds <= most and pairs + more_pairs <= 1:
            both, total = (melds + more_melds, pairs + more_pairs), lacking + more_lacking
            known = best.get(both)
            if known is None or total < known[0]:
                best[both] = total, kinds | more_kinds << width
            elif total == known[0]:
                best[both] = total, known[1] | kinds | more_kinds << width
