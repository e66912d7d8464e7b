"""Mahjong in a sweep."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import Counting, Exact
from jackblack_db.games.mahjong import rules
from jackblack_db.games.mahjong.engine import deal_of
from jackblack_db.games.mahjong.measures import SOURCES
from jackblack_db.store.queries.samples import measures_of

_COUNTERS = ("hands", "shanten", "flowers")


def count(setup: Setup, _compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    for piece in pieces:
        seats = [[len(piece), 0, 0] for _ in rules.HAND_SIZES]
        for trial in piece:
            deal = deal_of(setup, trial + 1)
            for counts, tiles, size in zip(seats, deal, rules.HAND_SIZES, strict=True):
                counts[1] += rules.shanten([rules.CODE_OF[tile] for tile in tiles])
                counts[2] += len(tiles) - size
        yield [
            *(number for counts in seats for number in counts),
            *map(sum, zip(*seats, strict=True)),
        ]


def _exact(setups: Sequence[Setup]) -> Exact:
    """The other tiles part the flowers into gaps, which on average hold equally many."""
    per_tile = len(rules.FLOWERS) / (len(rules.WALL) - len(rules.FLOWERS) + 1)
    per_hand = per_tile * sum(rules.HAND_SIZES) / len(rules.HAND_SIZES)
    seats = [
        {"average_flowers": per_tile * size, "average_flowers_per_hand": per_hand}
        for size in rules.HAND_SIZES
    ]
    return [seats] * len(setups), ""


_MEASURES = measures_of(SOURCES)

COUNTING = Counting(
    counters=_COUNTERS,
    measures=[_MEASURES[name] for name in ("hands", "average_shanten", "average_flowers")],
    table_counters=_COUNTERS,
    table_measures=[_MEASURES["average_flowers_per_hand"]],
    main=_MEASURES["average_shanten"],
    beside_main=[_MEASURES["average_flowers"]],
    exact=_exact,
)
