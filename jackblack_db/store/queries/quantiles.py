"""Quantiles in SQL."""

from collections.abc import Sequence

from sqlalchemy import Connection, Subquery, func, select


def quantiles_by_subject(
    connection: Connection, rows: Subquery, percentages: Sequence[int]
) -> dict[int, Sequence[int | None]]:
    """For each `subject`, the least `value` that each percentage of its rows do not pass."""
    subject, value, count = rows.c.subject, rows.c.value, func.sum(func.count())
    so_far = count.over(partition_by=subject, order_by=value).label("so_far")
    steps = select(subject, value, so_far, count.over(partition_by=subject).label("all"))
    step = steps.group_by(subject, value).subquery().c
    found = (func.min(step.value).filter(100 * step.so_far >= p * step.all) for p in percentages)
    query = select(step.subject, *found).group_by(step.subject)
    return {row[0]: list(row[1:]) for row in connection.execute(query)}
