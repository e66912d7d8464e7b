"""What bidding adds to the report of Dou Dizhu: the auctions, the stakes and the points."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import ColumnElement, Connection, func, select

from jackblack_db.core.pages import Plot
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import (
    Breakdown,
    Summary,
    add_intervals,
    analysis_text,
    as_texts,
    shares_text,
    tally_text,
)
from jackblack_db.games.doudizhu import report
from jackblack_db.games.doudizhu.plays import BOMB, ROCKET
from jackblack_db.games.doudizhu.rules import CARDS_EACH, HIGHEST_BID, NO_BID
from jackblack_db.games.doudizhu.views import BIDS
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries import rounds
from jackblack_db.store.queries.aggregates import (
    count_where,
    counts_series,
    records,
)
from jackblack_db.store.queries.samples import Source
from jackblack_db.store.schema.game_models import DouDizhuBidRow, DouDizhuScoreRow

_Score = DouDizhuScoreRow
_IS_LANDLORD = _Score.is_landlord == 1
_IS_PEASANT = ~_IS_LANDLORD & (_Score.bid != NO_BID)
_SIDES = {"landlord": _IS_LANDLORD, "peasant": _IS_PEASANT}
_BID_NAMES = ("none", *BIDS[1:])

_TALLY = "{name}. POINTS: {points:+}. A DEAL: {figure}."
_BY_SIDE = (
    "{name}. AS LANDLORD: {points_as_landlord:+} in {games_as_landlord}. "
    "AS PEASANT: {points_as_peasant:+} in {games_as_peasant}."
)

AVERAGE_POINTS = Measure("average_points", "mean", "points", "played", better="higher")


def _points_where(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.coalesce(func.sum(_Score.points).filter(condition), 0)


def _side_measures(side: str) -> list[Measure]:
    points = f"points_as_{side}"
    return [
        Measure(points, "count", points, title=f"total points as {side}"),
        Measure(f"average_{points}", "mean", points, f"games_as_{side}"),
    ]


_BY_SIDE_COUNTERS = {
    **{f"games_as_{side}": count_where(is_on_it) for side, is_on_it in _SIDES.items()},
    **{f"points_as_{side}": _points_where(is_on_it) for side, is_on_it in _SIDES.items()},
}
POINTS = Source(
    lambda run: select(_Score.round_no, _Score.seat).where(_Score.run_id == run.id),
    {"played": func.count(), "points": func.sum(_Score.points), **_BY_SIDE_COUNTERS},
    [
        AVERAGE_POINTS,
        Measure("points", "count", "points", title="total points"),
        *_side_measures("landlord"),
        *_side_measures("peasant"),
    ],
)
AUCTIONS = Source(
    lambda run: select(_Score.round_no).where(_Score.run_id == run.id),
    {
        "deals": count_where(_Score.seat == 1),
        "void_deals": count_where((_Score.seat == 1) & (_Score.bid == NO_BID)),
        "games": count_where(_IS_LANDLORD),
        "bids": func.coalesce(func.sum(_Score.bid).filter(_IS_LANDLORD), 0),
        "springs": count_where(_IS_LANDLORD & (_Score.is_spring == 1)),
        "landlord_points": _points_where(_IS_LANDLORD),
    },
    [
        Measure("void_rate", "rate", "void_deals", "deals", "Deals in which nobody bid"),
        Measure("average_bid", "mean", "bids", "games", "Average winning bid"),
        Measure("spring_rate", "rate", "springs", "games", "Games that were springs"),
        Measure(
            "average_landlord_points",
            "mean",
            "landlord_points",
            "games",
            "Average points of the landlord per game",
        ),
    ],
)
SOURCES = (POINTS, *report.SOURCES, AUCTIONS)


def add_details(connection: Connection, run: Run, summary: Summary) -> None:
    """Add the interval of each player's points, their points by bid, and the winning bids."""
    add_intervals(connection, run, summary, POINTS._replace(measures=[AVERAGE_POINTS]))
    counters = (counter.label(name) for name, counter in _BY_SIDE_COUNTERS.items())
    query = select(_Score.seat, _Score.bid, func.count().label("deals"), *counters)
    query = query.where(_Score.run_id == run.id).group_by(_Score.seat, _Score.bid)
    found = {(row["seat"], row["bid"]): row for row in records(connection, query)}
    for player in summary.tally:
        player["points_by_bid"] = []
        for bid in range(1, HIGHEST_BID + 1):
            row = found.get((player["seat"], bid), {})
            by_side = {name: row.get(name, 0) for name in _BY_SIDE_COUNTERS}
            points = sum(by_side[f"points_as_{side}"] for side in _SIDES)
            player["points_by_bid"].append({"bid": bid, "points": points, **by_side})
    summary.analysis["winning_bids"] = {
        name: found.get((1, bid), {}).get("deals", 0) for bid, name in enumerate(_BID_NAMES)
    }
    report.add_patterns(connection, run, summary)
    # The leader is by points, so the answer says nothing of who won most often.
    summary.answer = report.by_side_text(run, summary)


def charts(connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    bids = [counts_series("", summary.analysis["winning_bids"])]
    return [
        Plot("bars", "Winning bids", "deals", "bid", bids),
        *report.charts(connection, run, summary),
    ]


def round_records(connection: Connection, run: Run, span: range) -> Iterator[Record]:
    """Each deal also has its `bids`, its `kitty` and its stake, and each hand its `points`."""
    names = run.names
    bids = rounds.own_rows(connection, DouDizhuBidRow, run, span)
    scores = rounds.own_rows(connection, DouDizhuScoreRow, run, span)
    for deal in report.round_records(connection, run, span):
        kitty = ""
        for hand, score in rounds.paired(run, deal["hands"], next(scores)):
            hand["points"] = score["points"]
            kitty += report.ranks_text(hand["cards"][CARDS_EACH:])
        yield deal | {
            "bids": [bid | {"name": names.get(bid["seat"])} for bid in next(bids)],
            "kitty": kitty,
            "bid": score["bid"],
            "bombs": sum(play["pattern"] in (BOMB, ROCKET) for play in deal["plays"]),
            "spring": bool(score["is_spring"]),
            "stake": score["stake"],
        }


def _auction(deal: Record) -> list[str]:
    lines = []
    for bid in deal["bids"]:
        lines.append(
            f"{bid['name']} bids {bid['bid']}." if bid["bid"] else f"{bid['name']} passes."
        )
    for hand in deal["hands"]:
        if hand["side"] == "landlord":
            return [*lines, f"{hand['name']} is the landlord, and takes {deal['kitty']}."]
    return [*lines, "Nobody bid, so the deal is void."]


def round_text(deal: Record) -> str:
    if not deal["bid"]:
        return report.round_text(deal, _auction(deal))
    doublings = [counted(deal["bombs"], "bomb")] if deal["bombs"] else []
    doublings += ["a spring"] if deal["spring"] else []
    doubled = f", doubled for {' and '.join(doublings)}" if doublings else ""
    stake = f"STAKE: {deal['stake']} (the bid of {deal['bid']}{doubled})."
    points = ", ".join(f"{hand['name']} {hand['points']:+}" for hand in deal["hands"])
    return report.round_text(deal, _auction(deal), [stake, f"POINTS: {points}."])


def closing_text(_run: Run, summary: Summary) -> str:
    tally = [row | {"figure": AVERAGE_POINTS.cell_in(row)} for row in summary.tally]
    by_bid = "".join(map(_points_by_bid_text, tally))
    return (
        tally_text(tally, _TALLY)
        + tally_text(tally, _BY_SIDE, "POINTS BY SIDE, AND THE DEALS PLAYED ON IT")
        + f"POINTS BY WINNING BID (AS LANDLORD, AS PEASANT)\n{by_bid}\n"
        + tally_text(tally, report.WINS_BY_SIDE, "WINS BY SIDE")
        + analysis_text(summary.analysis, SOURCES)
        + "".join(f"{note}\n" for note in summary.notes)
        + shares_text("WINNING BIDS", summary.analysis["winning_bids"])
        + shares_text("PATTERNS PLAYED", summary.analysis["patterns"])
    )


def _points_by_bid_text(player: Record) -> str:
    cell = "BID {bid}: {points_as_landlord:+}, {points_as_peasant:+}."
    return " ".join([f"{player['name']}.", *map(cell.format_map, player["points_by_bid"])]) + "\n"


REPORTING = replace(
    report.REPORTING,
    sources=SOURCES,
    add_details=add_details,
    terms=report.REPORTING.terms._replace(
        tie="void",
        ties="void",
        remark=lambda deal: " ".join(_auction(deal)),
        breakdowns={**report.REPORTING.terms.breakdowns, "winning_bids": Breakdown("bid", "deals")},
    ),
    charts=charts,
    round_records=round_records,
    round_texts=as_texts(round_records, round_text),
    closing_text=closing_text,
)
