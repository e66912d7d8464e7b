"""The SQL sums behind every figure and interval."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, FromClause, and_, case, func, literal, select

from jackblack_db.core.runs import Record, Run
from jackblack_db.stats.intervals import Products, Sums
from jackblack_db.stats.measures import BUST_RATE, OUTCOME_RATES, Measure
from jackblack_db.store.queries.aggregates import outcome_counts
from jackblack_db.store.schema.models import HandRow, Query, RoundRow

WHOLE_TABLE = 0
SubjectMeasure = tuple[int, Measure]
"""A subject, and one of its measures."""


class Sample(NamedTuple):
    """Counters with a row for each `subject` and `trial_no`; a missing row counts as zeros.

    In a run, a subject is a seat or `WHOLE_TABLE`.
    """

    query: Query
    measures: Sequence[Measure]


class Source(NamedTuple):
    """Some of a run's rows, the aggregates that count them, and the measures made of those.

    `rows` selects `round_no` or `trial_no`, and also `seat` if the measures are each player's.
    """

    rows: Callable[[Run], Query]
    counters: Mapping[str, ColumnElement[Any]]
    measures: Sequence[Measure]

    @property
    def compared(self) -> list[Measure]:
        return [m for m in self.measures if m.is_compared and m.denominator]

    def figures(self, connection: Connection, run: Run) -> dict[int, Record]:
        """Return the values that a report shows, by subject and then by the measure's name."""
        measures = [measure for measure in self.measures if measure.is_reported]
        if not measures:
            return {}
        return {
            row["subject"]: {measure.name: _value(measure, dict(row)) for measure in measures}
            for row in connection.execute(self._counted(self.rows(run), measures)).mappings()
        }

    def sample(self, run: Run, *, by_round: bool = False) -> Sample:
        """Count the measures that can be compared, for each trial or else for each round."""
        measures = self.compared
        rows = self.rows(run)
        keys = rows.selected_columns
        unit: Any = keys.get("trial_no", keys.get("round_no"))
        if "trial_no" not in keys and not by_round:
            rows = rows.outerjoin(
                RoundRow, (RoundRow.run_id == run.id) & (RoundRow.round_no == unit)
            )
            unit = RoundRow.trial_no
        query = self._counted(rows.group_by(unit), measures)
        return Sample(query.add_columns(unit.label("trial_no")), measures)

    def _counted(self, rows: Query, measures: Iterable[Measure]) -> Query:
        """Select the counters that the measures need from these rows, grouped by subject."""
        used = {name for measure in measures for name in (measure.numerator, measure.denominator)}
        counters = [counter.label(name) for name, counter in self.counters.items() if name in used]
        seat = rows.selected_columns.get("seat")
        subject = (literal(WHOLE_TABLE) if seat is None else seat).label("subject")
        query = rows.with_only_columns(subject, *counters, maintain_column_froms=True)
        return query if seat is None else query.group_by(seat)


def measures_of(sources: Iterable[Source]) -> dict[str, Measure]:
    return {measure.name: measure for source in sources for measure in source.measures}


def hands(run: Run) -> Query:
    return select(HandRow.round_no).where(HandRow.run_id == run.id)


def hands_by_seat(run: Run) -> Query:
    return hands(run).add_columns(HandRow.seat)


def outcome_rates(rows: Callable[[Run], Query] = hands_by_seat, *, with_busts: bool) -> Source:
    """Measure each player's share of hands won, tied, lost and, if the game has busts, bust."""
    counters = {"played": func.count(), **outcome_counts(), "busts": func.total(HandRow.busted)}
    return Source(rows, counters, [*OUTCOME_RATES, BUST_RATE] if with_busts else OUTCOME_RATES)


def sum_sample(connection: Connection, sample: Sample) -> dict[SubjectMeasure, Sums]:
    """Sum each subject's counters and their products, which is all that an interval needs."""
    rows = sample.query.subquery()
    totals = [
        total
        for m in sample.measures
        for total in (*(func.total(rows.c[c]) for c in _counters(m)), *_products(rows, rows, m))
    ]
    sums = {}
    query = select(rows.c.subject, func.count(), *totals).group_by(rows.c.subject)
    for subject, units, *figures in connection.execute(query):
        remaining = iter(figures)
        for measure in sample.measures:
            x, y, *products = islice(remaining, 2 + len(Products._fields))
            sums[subject, measure] = Sums(x, y, Products(*products), units)
    return sums


def counts_by_unit(sample: Sample, measure: Measure) -> Query:
    """Select each subject and unit, with the numerator and denominator of one measure there."""
    rows = sample.query.subquery().c
    counts = [func.coalesce(rows[counter], 0) for counter in _counters(measure)]
    return select(rows.subject, rows.trial_no, *counts)


def sum_products(
    connection: Connection, first: Sample, second: Sample, partners: Mapping[int, int]
) -> defaultdict[SubjectMeasure, Products]:
    """Sum the products, trial by trial, of each subject in `second` and its partner in `first`."""
    a, b = first.query.subquery(), second.query.subquery()
    partner = case(dict(partners), value=b.c.subject)
    totals = [total for measure in first.measures for total in _products(a, b, measure)]
    query = (
        select(b.c.subject, *totals)
        .join_from(b, a, and_(a.c.trial_no == b.c.trial_no, a.c.subject == partner))
        .group_by(b.c.subject)
    )
    products: defaultdict[SubjectMeasure, Products] = defaultdict(Products)
    for subject, *figures in connection.execute(query):
        remaining = iter(figures)
        for measure in first.measures:
            products[subject, measure] = Products(*islice(remaining, len(Products._fields)))
    return products


def sum_products_within(
    connection: Connection, sample: Sample
) -> defaultdict[tuple[int, int, Measure], Products]:
    """Sum the products, trial by trial, of each subject with each later one."""
    rows = sample.query.cte()
    a, b = rows.alias(), rows.alias()
    totals = [total for measure in sample.measures for total in _products(a, b, measure)]
    query = (
        select(a.c.subject, b.c.subject, *totals)
        .join_from(a, b, and_(a.c.trial_no == b.c.trial_no, a.c.subject < b.c.subject))
        .group_by(a.c.subject, b.c.subject)
    )
    products: defaultdict[tuple[int, int, Measure], Products] = defaultdict(Products)
    for earlier, later, *figures in connection.execute(query):
        remaining = iter(figures)
        for measure in sample.measures:
            products[earlier, later, measure] = Products(*islice(remaining, len(Products._fields)))
    return products


def _value(measure: Measure, counts: Record) -> Any:
    if not measure.denominator:
        return counts[measure.numerator]
    return Sums(counts[measure.numerator] or 0, counts[measure.denominator]).ratio


def _counters(measure: Measure) -> tuple[str, str]:
    return measure.numerator, measure.denominator


def _products(a: FromClause, b: FromClause, measure: Measure) -> list[ColumnElement[float]]:
    # total() sums as floats, where sum() would fail on overflow.
    pairs = product(_counters(measure), repeat=2)
    return [func.total(a.c[left] * b.c[right]) for left, right in pairs]
