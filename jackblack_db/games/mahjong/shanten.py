"""How many tiles a hand is from ready: one less than the nearest complete hand lacks.

The `xiangting` library is hundreds of times as fast as the search here. But it knows nothing of
called melds, and is not built for every machine.
"""

import logging
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import product

from jackblack_db.games.mahjong.rules import PLAYING_KINDS
from jackblack_db.games.mahjong.tiles import CODES

log = logging.getLogger(__name__)

_COPIES, _MOST_MELDS, _MELD_SIZE, _WHOLE_HAND = 4, 4, 3, 13
_SUITS, _HONOURS = (slice(0, 9), slice(9, 18), slice(18, 27)), slice(27, PLAYING_KINDS)
_ORPHANS = (0, 8, 9, 17, 18, 26, *range(27, PLAYING_KINDS))
_NONE_CALLED = bytes(PLAYING_KINDS)
_STATES_KEPT = 100_000

Shortfalls = dict[tuple[int, int], int]
"""For each number of melds and of pairs that can be made, the fewest tiles that they lack."""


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
