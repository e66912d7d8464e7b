"""The SQL sums behind every interval."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from sqlalchemy import ColumnElement, Connection, Subquery, and_, case, func, literal, select

from jackblack_db.core.intervals import Products, Sums
from jackblack_db.store.aggregates import Query, outcome_counts
from jackblack_db.store.models import HandRow, RoundRow

WHOLE_TABLE = 0
OUTCOME_RATES = {"win_rate": "wins", "tie_rate": "ties", "loss_rate": "losses"}
Measure = tuple[int, str]
"""A subject, and the name of one of its ratios."""


@dataclass(frozen=True)
class Sample:
    """Counts with a row for each `subject` and `trial_no`; a missing row counts as zeros.

    In a run, a subject is a seat or `WHOLE_TABLE`. `ratios` names each figure's numerator and
    denominator columns. A name that ends in `_rate` is a share between 0 and 1.
    """

    query: Query
    ratios: Mapping[str, tuple[str, str]]


def hands_by_trial(run_id: int, *counts: ColumnElement[Any], by_seat: bool) -> Query:
    """A sample's query over `hands`. It always has `hands`, their number."""
    subject = HandRow.seat if by_seat else literal(WHOLE_TABLE)
    query = (
        select(subject.label("subject"), RoundRow.trial_no, func.count().label("hands"), *counts)
        .join_from(HandRow, RoundRow)
        .where(HandRow.run_id == run_id)
        .group_by(RoundRow.trial_no)
    )
    return query.group_by(HandRow.seat) if by_seat else query


def outcome_rates(run_id: int, *, with_busts: bool) -> Sample:
    """Each player's share of hands won, tied, lost and, if the game has them, bust."""
    busts = func.total(HandRow.busted).label("busts")
    counts = {**OUTCOME_RATES, "bust_rate": "busts"} if with_busts else OUTCOME_RATES
    query = hands_by_trial(run_id, *outcome_counts(), busts, by_seat=True)
    return Sample(query, {rate: (count, "hands") for rate, count in counts.items()})


def rates_of_outcomes(results: Subquery) -> Sample:
    """The same, from rows of `trial_no`, `seat` and `outcome` that need not be hands."""
    seat, trial_no = results.c.seat, results.c.trial_no
    counts = (func.count().label("played"), *outcome_counts(results.c.outcome))
    query = select(seat.label("subject"), trial_no, *counts).group_by(trial_no, seat)
    return Sample(query, {rate: (count, "played") for rate, count in OUTCOME_RATES.items()})


def sum_sample(connection: Connection, sample: Sample) -> dict[Measure, Sums]:
    rows = sample.query.subquery()
    totals = [
        total
        for pair in sample.ratios.values()
        for total in (*(func.total(rows.c[c]) for c in pair), *_products(rows, rows, pair))
    ]
    sums = {}
    query = select(rows.c.subject, *totals).group_by(rows.c.subject)
    for subject, *figures in connection.execute(query):
        remaining = iter(figures)
        for name in sample.ratios:
            x, y, *products = islice(remaining, 2 + len(Products._fields))
            sums[subject, name] = Sums(x, y, Products(*products))
    return sums


def sum_products(
    connection: Connection, first: Sample, second: Sample, partners: Mapping[int, int]
) -> defaultdict[Measure, Products]:
    """Products, trial by trial, of each subject in `second` with its partner in `first`."""
    a, b = first.query.subquery(), second.query.subquery()
    partner = case(dict(partners), value=b.c.subject)
    totals = [total for pair in first.ratios.values() for total in _products(a, b, pair)]
    query = (
        select(b.c.subject, *totals)
        .join_from(b, a, and_(a.c.trial_no == b.c.trial_no, a.c.subject == partner))
        .group_by(b.c.subject)
    )
    products: defaultdict[Measure, Products] = defaultdict(Products)
    for subject, *figures in connection.execute(query):
        remaining = iter(figures)
        for name in first.ratios:
            products[subject, name] = Products(*islice(remaining, len(Products._fields)))
    return products


def _products(a: Subquery, b: Subquery, pair: tuple[str, str]) -> list[ColumnElement[float]]:
    # total() sums as floats, where sum() would fail on overflow.
    return [func.total(a.c[left] * b.c[right]) for left, right in product(pair, pair)]
