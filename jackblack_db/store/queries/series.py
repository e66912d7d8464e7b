"""Chart data that several games share. No series grows with the length of the run."""

from collections import defaultdict
from collections.abc import Mapping
from math import ceil
from typing import Any

from sqlalchemy import Connection, Subquery, case, func, select

from jackblack_db.core.charts import MOST_SERIES, Plot, Series
from jackblack_db.core.runs import Run
from jackblack_db.store.queries.aggregates import count_where
from jackblack_db.store.schema.models import HandRow, Query, TrialRow

_MOST_POINTS = 200


def series_by_seat(connection: Connection, run: Run, points: Query) -> list[Series]:
    """Make a series for each seat from rows of seat, x and y.

    If there are too many seats to draw, those with the most points are kept.
    """
    by_seat: dict[int, list[tuple[Any, Any]]] = defaultdict(list)
    for seat, x, y in connection.execute(points):
        by_seat[seat].append((x, y))
    kept = sorted(by_seat, key=lambda seat: (-len(by_seat[seat]), seat))[:MOST_SERIES]
    names = run.names
    return [Series(names[seat], *zip(*sorted(by_seat[seat]), strict=True)) for seat in sorted(kept)]


def win_rate_chart(
    connection: Connection, run: Run, unit: str, results: Subquery | None = None
) -> Plot:
    """Plot each player's win rate so far.

    It goes round by round through `hands`, unless `results` gives rows of `trial_no`, `seat` and
    `outcome` to go through trial by trial.
    """
    if results is None:
        hands = select(HandRow.round_no.label("number"), HandRow.seat, HandRow.outcome)
        rows = hands.where(HandRow.run_id == run.id, HandRow.outcome.is_not(None)).subquery().c
        number, step = rows.number, _bucket_size(run.rounds)
    else:
        rows = results.c
        number, step = rows.trial_no, _bucket_size(run.trials)
    last = func.max(number)
    wins, played = (
        func.total(count).over(partition_by=rows.seat, order_by=last)
        for count in (count_where(rows.outcome == "win"), func.count())
    )
    points = select(rows.seat, last, wins / played).group_by(rows.seat, (number - 1) // step)
    series = series_by_seat(connection, run, points)
    title = "Win rate as the run goes on"
    if results is not None and len(run.players) > MOST_SERIES:
        title += f" (first {MOST_SERIES} seats)"
    return Plot("lines", title, f"{unit} played", "win rate so far", series, are_rates=True)


def first_trial_series(connection: Connection, run: Run, model: Any, figure: Any) -> list[Series]:
    """Follow a figure that each player has after each round, through the first trial."""
    length = (
        connection.scalar(select(TrialRow.round_count).filter_by(run_id=run.id, trial_no=1)) or 0
    )
    # With max(), SQLite takes a group's other columns from the row that has the maximum.
    points = (
        select(model.seat, func.max(model.round_no), figure)
        .where(model.run_id == run.id, model.round_no <= length)
        .group_by(model.seat, (model.round_no - 1) // _bucket_size(length))
    )
    return series_by_seat(connection, run, points)


def final_totals(run: Run) -> Query:
    """Select the `seat` and `total` of each hand that has one."""
    totals = select(HandRow.seat, HandRow.total)
    return totals.where(HandRow.run_id == run.id, HandRow.total.is_not(None))


def totals_chart(connection: Connection, run: Run, target: int, hands: Subquery) -> Plot:
    """Plot rows like those of `final_totals`, with all those above `target` in one bar."""
    total = case((hands.c.total > target, target + 1), else_=hands.c.total)
    share = func.total(1) / func.total(func.count()).over(partition_by=hands.c.seat)
    query = select(hands.c.seat, total, share).group_by(hands.c.seat, total)
    shares = {(seat, total): share for seat, total, share in connection.execute(query)}
    totals = range(min((total for _, total in shares), default=target), target + 2)
    labels = [*map(str, totals[:-1]), "bust"]
    series = [
        Series(name, labels, [shares.get((seat, total), 0) for total in totals])
        for seat, name in run.names.items()
    ]
    return Plot("histograms", "Final totals", "total", "share of hands", series, are_rates=True)


def counts_series(label: str, counts: Mapping[str, int]) -> Series:
    return Series(label, list(counts), list(counts.values()))


def _bucket_size(count: int) -> int:
    return max(1, ceil(count / _MOST_POINTS))
