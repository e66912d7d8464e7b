"""The figures of a report on Mahjong deals."""

from sqlalchemy import Connection, case, func, select

from jackblack_db.core.charts import Chart
from jackblack_db.core.runs import Run
from jackblack_db.games.mahjong.rules import HAND_SIZES
from jackblack_db.games.mahjong.tiles import NAMES
from jackblack_db.games.protocol import Summary
from jackblack_db.store.aggregates import (
    card_of_draw,
    for_every_seat,
    pairs,
    record,
    records,
)
from jackblack_db.store.models import CardRow, DrawRow, HandRow
from jackblack_db.store.samples import Sample, hands_by_trial
from jackblack_db.store.series import counts_series

# Each flower was replaced, so it made the hand one tile longer than it was dealt.
_FLOWERS = HandRow.card_count - case((HandRow.seat == 1, HAND_SIZES[0]), else_=HAND_SIZES[1])


def summarise(connection: Connection, run: Run) -> Summary:
    of_run = HandRow.run_id == run.id
    by_seat = select(
        HandRow.seat,
        func.count().label("hands"),
        func.avg(HandRow.total).label("average_shanten"),
        func.avg(_FLOWERS).label("average_flowers"),
    ).where(of_run)
    overall = select(func.avg(_FLOWERS).label("average_flowers_per_hand")).where(of_run)
    shanten = select(func.printf("%d", HandRow.total), func.count()).group_by(HandRow.total)
    kinds = (
        select(CardRow.face, func.count())
        .select_from(DrawRow)
        .outerjoin(CardRow, card_of_draw(run))
    )
    dealt = pairs(connection, kinds.where(DrawRow.run_id == run.id).group_by(CardRow.face))
    analysis = {
        **record(connection, overall),
        "shanten_of_14_tiles": pairs(connection, shanten.where(of_run, HandRow.seat == 1)),
        "shanten_of_13_tiles": pairs(connection, shanten.where(of_run, HandRow.seat > 1)),
        "tiles_dealt": dict.fromkeys(NAMES.values(), 0) | dealt,
    }
    return Summary(
        records(connection, for_every_seat(run.id, by_seat.group_by(HandRow.seat))), analysis
    )


def charts(_connection: Connection, _run: Run, summary: Summary) -> list[Chart]:
    by_size = {size: summary.analysis[f"shanten_of_{size}_tiles"] for size in HAND_SIZES}
    seen = [int(shanten) for counts in by_size.values() for shanten in counts]
    blank = dict.fromkeys(map(str, range(min(seen), max(seen) + 1)), 0)
    series = [counts_series(f"{size} tiles", blank | counts) for size, counts in by_size.items()]
    dealt = [counts_series("", summary.analysis["tiles_dealt"])]
    return [
        Chart("histograms", "Shanten", "tiles from ready", "hands", series),
        Chart("histograms", "Tiles dealt", "tile", "times dealt", dealt),
    ]


def samples(run: Run) -> list[Sample]:
    counts = func.sum(HandRow.total).label("shanten"), func.sum(_FLOWERS).label("flowers")
    ratios = {"average_shanten": ("shanten", "hands"), "average_flowers": ("flowers", "hands")}
    return [Sample(hands_by_trial(run.id, *counts, by_seat=True), ratios)]
