"""A run of Mahjong that is only dealt: its figures in SQL, its text and its charts."""

from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, select

from jackblack_db.core.pages import Plot, Series
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import (
    Breakdown,
    Reporting,
    Summary,
    Terms,
    analysis_text,
    as_texts,
    shares_text,
    sorted_hand,
    tally_text,
)
from jackblack_db.games.mahjong import rules
from jackblack_db.games.mahjong.faces import SUIT_NAMES, face, tile_name
from jackblack_db.games.mahjong.rules import HAND_SIZES
from jackblack_db.games.mahjong.tiles import NAMES, compact
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries.aggregates import card_of_draw, pairs
from jackblack_db.store.queries.rounds import round_records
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

_TALLY = (
    "{name}. HANDS: {hands}. AVERAGE SHANTEN: {average_shanten:.2f}. "
    "AVERAGE FLOWERS: {average_flowers:.2f}."
)

_BREAKDOWNS = {
    **{f"shanten_of_{size}_tiles": Breakdown("shanten", "hands") for size in rules.HAND_SIZES},
    "tiles_dealt": Breakdown("tile", "times dealt", tile_name),
}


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
    tiles_dealt = _tiles_chart(summary.analysis["tiles_dealt"])
    return [_shanten_chart(summary.analysis), tiles_dealt] if run.trials > 1 else [tiles_dealt]


def _shanten_chart(analysis: Record) -> Plot:
    by_size = {size: analysis[f"shanten_of_{size}_tiles"] for size in HAND_SIZES}
    seen = [int(shanten) for counts in by_size.values() for shanten in counts]
    bars = [str(shanten) for shanten in range(min(seen), max(seen) + 1)]
    series = []
    for size, counts in by_size.items():
        shares = [counts.get(bar, 0) / sum(counts.values()) for bar in bars]
        series.append(Series(f"{size} tiles", bars, shares))
    return Plot(
        "histograms", "Shanten", "tiles from ready", "share of hands", series, are_rates=True
    )


def _tiles_chart(times_dealt: dict[str, int]) -> Plot:
    numbers = range(1, 10)
    series = []
    for letter, kind in SUIT_NAMES.items():
        times = [times_dealt.get(f"{number}{letter}") for number in numbers]
        series.append(Series(f"{kind} ({letter})", numbers, times))
    return Plot("histograms", "Tiles dealt", "number", "times dealt", series)


def _answer(run: Run, summary: Summary) -> str:
    first, *others = (row["average_shanten"] for row in summary.tally)
    return (
        f"Over {counted(run.trials, 'deal')}, the first seat's 14 tiles were on average "
        f"{first:.2f} tiles from ready (its shanten), and the other seats' 13 were "
        f"{sum(others) / len(others):.2f}."
    )


def opening_text(run: Run) -> str:
    return f"Mahjong: {counted(run.trials, 'deal')}.\n\n"


def round_text(deal: Record) -> str:
    lines = [f"DEAL {deal['round_no']}"]
    for hand in deal["hands"]:
        tiles = sorted(hand["cards"], key=lambda tile: tile["min_value"])
        written = compact(tile["face"] for tile in tiles)
        lines.append(f"{hand['name']}: {written}. SHANTEN: {hand['total']}.")
    return "\n".join(lines) + "\n\n"


def closing_text(_run: Run, summary: Summary) -> str:
    figures = summary.analysis
    return (
        tally_text(summary.tally, _TALLY)
        + analysis_text(figures, SOURCES)
        + shares_text("SHANTEN OF 14 TILES", figures["shanten_of_14_tiles"])
        + shares_text("SHANTEN OF 13 TILES", figures["shanten_of_13_tiles"])
        + _tiles_dealt_text(figures["tiles_dealt"])
    )


def _tiles_dealt_text(times_dealt: dict[str, int]) -> str:
    """Give each suit a line. A tile's name ends in the letter of its suit."""
    text = "\nTILES DEALT\n"
    for _, names in groupby(times_dealt, lambda name: name[-1]):
        text += ", ".join(f"{name} {times_dealt[name]}" for name in names) + ".\n"
    return text


REPORTING = Reporting(
    sources=SOURCES,
    add_details=add_breakdowns,
    terms=Terms(
        round="Deal", total="shanten", piles=sorted_hand, face=face, breakdowns=_BREAKDOWNS
    ),
    charts=charts,
    round_texts=as_texts(round_records, round_text),
    opening_text=opening_text,
    closing_text=closing_text,
)
