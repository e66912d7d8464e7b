"""SQL that several games' reports and charts share. No series grows with the length of a run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Join,
    Subquery,
    and_,
    case,
    func,
    outerjoin,
    select,
)

from jackblack_db.core.pages import MOST_SERIES, Plot, Series
from jackblack_db.core.runs import Record, Run
from jackblack_db.store.schema.models import CardRow, DrawRow, HandRow, PlayerRow, Query, TrialRow


def records(connection: Connection, query: Query) -> list[Record]:
    return [row._asdict() for row in connection.execute(query)]


def pairs(connection: Connection, query: Query) -> dict[Any, Any]:
    """Run a query of two columns, and return a mapping from the first to the second."""
    return {row[0]: row[1] for row in connection.execute(query)}


def count_where(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count().filter(condition)


def outcome_counts(outcome: Any = HandRow.outcome) -> dict[str, ColumnElement[int]]:
    names = {"wins": "win", "ties": "tie", "losses": "loss"}
    return {name: count_where(outcome == value).label(name) for name, value in names.items()}


def for_every_seat(run_id: int, counts: Query) -> Query:
    """Extend counts grouped by `seat` to a row for every player, with their name.

    A seat that has no counts gets zeros.
    """
    found = counts.subquery()
    figures = [func.coalesce(c, 0).label(c.name) for c in found.c if c.name != "seat"]
    return (
        select(PlayerRow.seat, PlayerRow.name, *figures)
        .outerjoin(found, found.c.seat == PlayerRow.seat)
        .where(PlayerRow.run_id == run_id)
        .order_by(PlayerRow.seat)
    )


def hand_tally(run: Run) -> Query:
    """Count each player's hands won, tied and lost."""
    counts = select(HandRow.seat, *outcome_counts().values()).where(HandRow.run_id == run.id)
    return for_every_seat(run.id, counts.group_by(HandRow.seat))


def card_of_draw(run: Run) -> ColumnElement[bool]:
    """Return the condition that joins `cards` to this run's `draws`."""
    return and_(CardRow.deck_id == run.deck_id, CardRow.card_no == DrawRow.card_no)


def hands_with_cards(run: Run) -> Join:
    """Join `hands`, `draws` and `cards`. Outer joins keep SQLite to that order, the quickest."""
    return outerjoin(HandRow, DrawRow).outerjoin(CardRow, card_of_draw(run))


def quantiles_by_subject(
    connection: Connection, rows: Subquery, percentages: Sequence[int]
) -> dict[int, Sequence[int | None]]:
    """Return each `subject`'s percentiles of `value`.

    A percentile is the least value that at least that percentage of the rows do not exceed.
    """
    subject, value = rows.c.subject, rows.c.value
    row_count = func.sum(func.count())
    so_far = row_count.over(partition_by=subject, order_by=value).label("so_far")
    total = row_count.over(partition_by=subject).label("total")
    cumulative = select(subject, value, so_far, total).group_by(subject, value).subquery().c
    percentiles = [
        func.min(cumulative.value).filter(100 * cumulative.so_far >= percentage * cumulative.total)
        for percentage in percentages
    ]
    query = select(cumulative.subject, *percentiles).group_by(cumulative.subject)
    return {subject_no: values for subject_no, *values in connection.execute(query)}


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
