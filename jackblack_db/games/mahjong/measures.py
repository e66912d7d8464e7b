"""The figures of a report on Mahjong deals."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, select

from jackblack_db.core.charts import Plot, Series
from jackblack_db.core.runs import Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.mahjong.faces import SUIT_NAMES
from jackblack_db.games.mahjong.rules import HAND_SIZES
from jackblack_db.games.mahjong.tiles import NAMES
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries.aggregates import card_of_draw, pairs
from jackblack_db.store.queries.samples import Source, hands, hands_by_seat
from jackblack_db.store.schema.models import CardRow, DrawRow, HandRow

# Each flower was replaced, so it made the hand one tile longer than it was dealt.
_FLOWERS = HandRow.card_count - case((HandRow.seat == 1, HAND_SIZES[0]), else_=HAND_SIZES[1])
_COUNTERS: dict[str, ColumnElement[Any]] = {
    "hands": func.count(),
    "shanten": func.sum(HandRow.total),
    "flowers": func.sum(_FLOWERS),
}

SOURCES = (
    Source(
        hands_by_seat,
        _COUNTERS,
        [
            Measure("hands", "count", "hands"),
            Measure("average_shanten", "mean", "shanten", "hands", better="lower"),
            Measure("average_flowers", "mean", "flowers", "hands"),
        ],
    ),
    Source(
        hands,
        _COUNTERS,
        [
            Measure(
                "average_flowers_per_hand",
                "mean",
                "flowers",
                "hands",
                "Average number of flowers per hand",
                is_compared=False,
            )
        ],
    ),
)


def add_breakdowns(connection: Connection, run: Run, summary: Summary) -> None:
    """Add how many hands had each shanten, and how often each kind of tile was dealt."""
    for row in summary.tally:
        # Nobody wins a deal.
        del row["wins"], row["ties"], row["losses"]
    of_run = HandRow.run_id == run.id
    shanten = select(func.printf("%d", HandRow.total), func.count()).group_by(HandRow.total)
    kinds = (
        select(CardRow.face, func.count())
        .select_from(DrawRow)
        .outerjoin(CardRow, card_of_draw(run))
    )
    dealt = pairs(connection, kinds.where(DrawRow.run_id == run.id).group_by(CardRow.face))
    summary.analysis |= {
        "shanten_of_14_tiles": pairs(connection, shanten.where(of_run, HandRow.seat == 1)),
        "shanten_of_13_tiles": pairs(connection, shanten.where(of_run, HandRow.seat > 1)),
        "tiles_dealt": dict.fromkeys(NAMES.values(), 0) | dealt,
    }
    summary.answer = _answer(run, summary)


def charts(_connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    by_size = {size: summary.analysis[f"shanten_of_{size}_tiles"] for size in HAND_SIZES}
    seen = [int(shanten) for counts in by_size.values() for shanten in counts]
    no_hands = dict.fromkeys(map(str, range(min(seen), max(seen) + 1)), 0)
    series = [
        Series(f"{size} tiles", list(no_hands), _shares(no_hands | counts))
        for size, counts in by_size.items()
    ]
    tiles, numbers = summary.analysis["tiles_dealt"], range(1, 10)
    dealt = [
        Series(f"{kind} ({letter})", numbers, [tiles.get(f"{n}{letter}") for n in numbers])
        for letter, kind in SUIT_NAMES.items()
    ]
    shanten = Plot(
        "histograms", "Shanten", "tiles from ready", "share of hands", series, are_rates=True
    )
    tiles_dealt = Plot("histograms", "Tiles dealt", "number", "times dealt", dealt)
    return [shanten, tiles_dealt] if run.trials > 1 else [tiles_dealt]


def _shares(counts: dict[str, int]) -> list[float]:
    return [count / sum(counts.values()) for count in counts.values()]


def _answer(run: Run, summary: Summary) -> str:
    first, *others = (row["average_shanten"] for row in summary.tally)
    return (
        f"Over {counted(run.trials, 'deal')}, the first seat's 14 tiles were on average "
        f"{first:.2f} tiles from ready (its shanten), and the other seats' 13 were "
        f"{sum(others) / len(others):.2f}."
    )
