"""What a sweep of Mahjong counts, and the exact figures beside it."""

from collections.abc import Sequence

from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import Counting, Exact
from jackblack_db.games.mahjong import rules
from jackblack_db.games.mahjong.engine import HandCounts
from jackblack_db.games.mahjong.measures import SOURCES
from jackblack_db.store.queries.samples import measures_of


def _exact(setups: Sequence[Setup]) -> Exact:
    """Return the mean numbers of flowers.

    The other tiles of a shuffled wall have a gap before each of them and one after the last. On
    average the gaps hold equally many flowers, and a hand takes one gap for each tile it keeps.
    """
    per_tile = len(rules.FLOWERS) / (len(rules.WALL) - len(rules.FLOWERS) + 1)
    per_hand = per_tile * sum(rules.HAND_SIZES) / len(rules.HAND_SIZES)
    seats = [
        {"average_flowers": per_tile * size, "average_flowers_per_hand": per_hand}
        for size in rules.HAND_SIZES
    ]
    return [seats] * len(setups), ""


_MEASURES = measures_of(SOURCES)

COUNTING = Counting(
    counters=HandCounts._fields,
    measures=[_MEASURES[name] for name in ("hands", "average_shanten", "average_flowers")],
    table_counters=HandCounts._fields,
    table_measures=[_MEASURES["average_flowers_per_hand"]],
    main=_MEASURES["average_shanten"],
    beside_main=[_MEASURES["average_flowers"]],
    exact=_exact,
)
