"""Quantiles in SQL."""

from collections.abc import Sequence

from sqlalchemy import Connection, Subquery, func, select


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
