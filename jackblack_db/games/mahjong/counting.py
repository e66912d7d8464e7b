"""Mahjong in a sweep."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import Counting, Exact, one_by_one
from jackblack_db.games.mahjong import rules
from jackblack_db.games.mahjong.engine import deal_of
from jackblack_db.games.mahjong.game import GAME

_COUNTERS = ("hands", "shanten", "flowers")


def _count(setup: Setup, _compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    for piece in pieces:
        seats = [[len(piece), 0, 0] for _ in rules.HAND_SIZES]
        for trial in piece:
            deal = deal_of(setup, trial + 1)
            for counts, tiles, size in zip(seats, deal, rules.HAND_SIZES, strict=True):
                counts[1] += rules.shanten([rules.CODE_OF[tile] for tile in tiles])
                counts[2] += len(tiles) - size
        yield [
            *(count for counts in seats for count in counts),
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


COUNTING = Counting(
    counter=one_by_one(_count),
    counters=_COUNTERS,
    measures=[GAME.measures[name] for name in ("hands", "average_shanten", "average_flowers")],
    table_counters=_COUNTERS,
    table_measures=[GAME.measures["average_flowers_per_hand"]],
    main=GAME.measures["average_shanten"],
    beside_main=[GAME.measures["average_flowers"]],
    exact=_exact,
)
