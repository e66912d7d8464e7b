"""A run's figures with their errors, and their differences between runs or between players."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from sqlalchemy import Connection

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Estimate, Products, Sums
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import game_of
from jackblack_db.store.queries.samples import (
    WHOLE_TABLE,
    SubjectMeasure,
    sum_products,
    sum_products_within,
    sum_sample,
)


class MeasuredRun:
    """One run's sums: each player's figures in seat order, and then the table's."""

    def __init__(self, connection: Connection, run: Run, measures: Sequence[Measure]) -> None:
        self.run = run
        self.by_round = game_of(run).report.is_sampled_by_round(run)
        self.unit = "round" if self.by_round else "trial"
        self.units = run.rounds if self.by_round else run.trials
        self.no_interval = intervals.why_no_interval(self.units, run.seed, self.unit)
        self.untrusted = game_of(run).report.untrusted_intervals(run)
        self.samples = [
            source._replace(measures=wanted).sample(run, by_round=self.by_round)
            for source in game_of(run).report.sources
            if (wanted := [measure for measure in source.compared if measure in measures])
        ]
        found: dict[SubjectMeasure, Sums] = {}
        for sample in self.samples:
            found |= sum_sample(connection, sample)
        self.sums = {
            (subject, measure): found[subject, measure]
            for subject in (*run.names, WHOLE_TABLE)
            for measure in measures
            if (subject, measure) in found
        }

    @property
    def names(self) -> dict[int, str]:
        """The seats that have figures, which a dealer's has not."""
        return {seat: self.run.names[seat] for seat, _ in self.sums if seat != WHOLE_TABLE}

    def estimate(self, figure: SubjectMeasure) -> Estimate:
        sums = self.sums.get(figure, Sums())
        # A player who left the table has fewer rounds than the run.
        units = sums.units if self.by_round else self.units
        is_enough = not self.no_interval and units >= intervals.FEWEST_TRIALS
        return intervals.estimate(sums, units if is_enough else None)


class Difference(NamedTuple):
    """A figure of `side`, less the same figure of the subject `against`, if it has a partner."""

    side: MeasuredRun
    figure: SubjectMeasure
    against: int | None = None
    estimate: Estimate = Estimate(None)
    paired: bool | None = None
    base: Estimate = Estimate(None)


def share_shuffles(first: Run, other: Run) -> bool:
    return first.seed is not None and (first.deck_id, first.seed) == (other.deck_id, other.seed)


def are_paired(first: MeasuredRun, other: MeasuredRun) -> bool:
    same_size = first.run.trials == other.run.trials and (
        first.by_round != other.by_round or first.units == other.units
    )
    return share_shuffles(first.run, other.run) and same_size


def partners_of(first: MeasuredRun, other: MeasuredRun) -> dict[int, int]:
    """For each subject of `other`, the one of `first` with its name, or else with its seat."""
    seats = {name: seat for seat, name in first.names.items()}
    by_name = {seat: seats[name] for seat, name in other.names.items() if name in seats}
    free = first.names.keys() - by_name.values()
    by_seat = {seat: seat for seat in other.names if seat in free}
    return {WHOLE_TABLE: WHOLE_TABLE} | by_seat | by_name


def between_runs(
    connection: Connection, first: MeasuredRun, other: MeasuredRun
) -> Iterator[Difference]:
    paired, partners = are_paired(first, other), partners_of(first, other)
    can_pair = paired and not first.no_interval and not other.no_interval
    products = _paired_products(connection, first, other, partners) if can_pair else {}
    for figure in other.sums:
        subject, _ = figure
        if subject not in partners:
            yield Difference(other, figure, paired=paired)
            continue
        found = _difference(first, partners[subject], other, figure, products.get(figure))
        if share_shuffles(first.run, other.run) and not paired:
            found = found._replace(estimate=Estimate(found.estimate.value))
        yield found._replace(paired=paired)


def between_players(connection: Connection, side: MeasuredRun) -> Iterator[Difference]:
    """Each player against each earlier seat. They shared every trial, so they are paired."""
    products: dict[tuple[int, int, Measure], Products] = {}
    for sample in side.samples if len(side.names) > 1 and not side.no_interval else ():
        if any(seat != WHOLE_TABLE and measure in sample.measures for seat, measure in side.sums):
            products |= sum_products_within(connection, sample)
    for earlier, later in combinations(side.names, 2):
        for seat, measure in side.sums:
            if seat == later:
                shared = products.get((earlier, later, measure))
                yield _difference(side, earlier, side, (later, measure), shared)


def _difference(
    first: MeasuredRun,
    against: int,
    other: MeasuredRun,
    figure: SubjectMeasure,
    shared: Products | None,
) -> Difference:
    _, measure = figure
    before, after = first.sums.get((against, measure), Sums()), other.sums[figure]
    covariance = intervals.covariance(before, after, shared, other.units) if shared else 0
    base = first.estimate((against, measure))
    estimate = intervals.difference(
        base, other.estimate(figure), covariance, is_rate=measure.kind == "rate"
    )
    if against in first.untrusted or figure[0] in other.untrusted:
        # An interval that may be too narrow supports no verdict.
        estimate = Estimate(estimate.value, 0 if estimate.value == estimate.error == 0 else None)
    return Difference(other, figure, against, estimate, True, base)


def _paired_products(
    connection: Connection, first: MeasuredRun, other: MeasuredRun, partners: Mapping[int, int]
) -> dict[SubjectMeasure, Products]:
    products: dict[SubjectMeasure, Products] = {}
    for ours, theirs in zip(first.samples, other.samples, strict=True):
        products |= sum_products(connection, ours, theirs, partners)
    return products
