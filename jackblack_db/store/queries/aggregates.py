"""Pieces of SQL that several games' reports share."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Join, Subquery, and_, func, outerjoin, select

from jackblack_db.core.runs import Record, Run
from jackblack_db.store.schema.models import CardRow, DrawRow, HandRow, PlayerRow, Query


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
