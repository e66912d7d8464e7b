"""The differences between the figures of two runs, or of one run's players."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import game_of
from jackblack_db.stats import intervals
from jackblack_db.stats.intervals import Estimate, Products, Sums
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries.samples import (
    WHOLE_TABLE,
    SubjectMeasure,
    sum_products,
    sum_products_within,
)
from jackblack_db.studies.runs.standings import MeasuredRun


class Difference(NamedTuple):
    """A `figure` of the `measured` run, minus the `base` figure of the subject `against`.

    A figure with nothing to be compared with has only the first two fields.
    """

    measured: MeasuredRun
    figure: SubjectMeasure
    against: int | None = None
    estimate: Estimate = Estimate(None)
    paired: bool | None = None
    base: Estimate = Estimate(None)


def share_shuffles(first: Run, other: Run) -> bool:
    return first.seed is not None and (first.deck_id, first.seed) == (other.deck_id, other.seed)


def are_paired(first: MeasuredRun, other: MeasuredRun) -> bool:
    """Tell whether each unit of one run was dealt the same cards as a unit of the other."""
    same_size = first.run.trials == other.run.trials and (
        first.by_round != other.by_round or first.units == other.units
    )
    return share_shuffles(first.run, other.run) and same_size


def match_players(first: MeasuredRun, other: MeasuredRun) -> dict[int, int]:
    """Map each subject of `other` to the one of `first` with its name, or else with its seat."""
    return {WHOLE_TABLE: WHOLE_TABLE} | match_seats(first.names, other.names)


def match_seats(first: Mapping[int, str], other: Mapping[int, str]) -> dict[int, int]:
    seats = {name: seat for seat, name in first.items()}
    by_name = {seat: seats[name] for seat, name in other.items() if name in seats}
    free = first.keys() - by_name.values()
    return {seat: seat for seat in other if seat in free} | by_name


def between_runs(
    connection: Connection, first: MeasuredRun, other: MeasuredRun
) -> Iterator[Difference]:
    """Compare each figure of `other` with the same figure of the matching subject in `first`."""
    paired, partners = are_paired(first, other), match_players(first, other)
    can_pair = paired and not first.why_no_interval and not other.why_no_interval
    products = _paired_products(connection, first, other, partners) if can_pair else {}
    for figure in other.sums:
        subject, measure = figure
        if subject not in partners:
            yield Difference(other, figure, paired=paired)
            continue
        shared = products.get((subject, other.ratio_behind(measure)))
        found = _difference(first, partners[subject], other, figure, shared)
        if share_shuffles(first.run, other.run) and not paired:
            # Runs that share only some deals are neither paired nor independent: no error is known.
            found = found._replace(estimate=Estimate(found.estimate.value))
        yield found._replace(paired=paired)


def between_players(connection: Connection, measured: MeasuredRun) -> Iterator[Difference]:
    """Compare each player with each earlier seat. They shared every trial, so they are paired."""
    products: dict[tuple[int, int, Measure], Products] = {}
    if len(measured.names) > 1 and not measured.why_no_interval:
        of_players = {measured.ratio_behind(m) for seat, m in measured.sums if seat != WHOLE_TABLE}
        for sample in measured.samples:
            if of_players.intersection(sample.measures):
                products |= sum_products_within(connection, sample)
    partners = game_of(measured.run).partners
    for earlier, later in combinations(measured.names, 2):
        if any({earlier, later} <= set(team) for team in partners):
            continue
        for seat, measure in measured.sums:
            if seat == later and (earlier, measure) in measured.sums:
                shared = products.get((earlier, later, measured.ratio_behind(measure)))
                yield _difference(measured, earlier, measured, (later, measure), shared)


def _difference(
    first: MeasuredRun,
    against: int,
    other: MeasuredRun,
    figure: SubjectMeasure,
    shared: Products | None,
) -> Difference:
    """`shared` holds the sums of products of paired figures, which give their correlation."""
    subject, measure = figure
    before, after = first.sums.get((against, measure), Sums()), other.sums[figure]
    correlation = 0.0
    if shared:
        if measure != other.ratio_behind(measure):
            shared = Products(shared.xx, before.x, after.x, other.units)
        correlation = intervals.correlation_of_sums(before, after, shared, other.units)
    base = first.estimate((against, measure))
    estimate = measure.difference(base, other.estimate(figure), correlation)
    if against in first.untrusted or subject in other.untrusted:
        # An interval that may be too narrow supports no verdict.
        estimate = estimate.unsure()
    return Difference(other, figure, against, estimate, paired=True, base=base)


def _paired_products(
    connection: Connection, first: MeasuredRun, other: MeasuredRun, partners: Mapping[int, int]
) -> dict[SubjectMeasure, Products]:
    products: dict[SubjectMeasure, Products] = {}
    for ours, theirs in zip(first.samples, other.samples, strict=True):
        products |= sum_products(connection, ours, theirs, partners)
    return products
