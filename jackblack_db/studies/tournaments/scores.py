"""One entrant's figures from its counts. Each table that it sat at has equal weight."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import fsum, hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jackblack_db.stats import intervals
from jackblack_db.stats.blocks import Floats, estimate_of, ratios_and_residuals
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import Measure
from jackblack_db.studies.sweeps.figures import Counts, by_name
from jackblack_db.studies.tournaments.designs import is_every_table
from jackblack_db.studies.tournaments.tournament import Contest

# Sums of the same numbers in another order differ beyond this many decimals.
_DECIMALS = 12


class TableCounts(NamedTuple):
    """An entrant's `counts` by table, block and counter, with the numbers of those `tables`."""

    tables: Sequence[int]
    counts: Counts


class Score(NamedTuple):
    """An entrant's figures. All but `totals` and `estimates` are about the game's main measure.

    `against` has a figure for each survivor, from the tables that they shared, or NaN.
    `residuals_against` has those figures' residuals.
    """

    totals: Mapping[str, int]
    estimates: Mapping[Measure, Estimate]
    by_seat: Sequence[float | None]
    against: Floats
    residuals_against: Floats


class Scorer:
    def __init__(self, contest: Contest, measures: Sequence[Measure] | None = None) -> None:
        """It estimates the `measures`, or else all of the game's ratios."""
        self._counting = counting = contest.game.counting
        self._measures = measures or [m for m in counting.measures if m.denominator]
        self.places = {entrant.name: place for place, entrant in enumerate(contest.survivors)}
        self.tables = np.array([[self.places[name] for name in t] for t in contest.tables])
        self.is_full = is_every_table(contest.tables, len(self.places))
        self.has_intervals = not intervals.why_no_interval(contest.trials, contest.seed)

    def score(self, name: str, played: TableCounts) -> Score:
        named, main = by_name(self._counting.counters, played.counts), self._counting.main
        tables = self.tables[np.array(played.tables) - 1]
        in_seat = tables == self.places[name]
        with_rival = np.zeros((len(tables), len(self.places)), bool)
        np.put_along_axis(with_rival, tables, ~in_seat, axis=1)
        pairs, estimates = {}, {}
        for measure in self._measures:
            pairs[measure] = np.stack([named[measure.numerator], named[measure.denominator]], -1)
            estimates[measure] = estimate_of(pairs[measure], has_interval=self.has_intervals)
        if self.has_intervals and not self.is_full:
            ratios = [ratios_and_residuals(own)[0] for own in pairs.values()]
            errors = _errors_of_the_draw(ratios, in_seat, with_rival)
            estimates = dict(zip(estimates, map(_widened, estimates.values(), errors), strict=True))
        own, residuals = ratios_and_residuals(pairs[main])
        counted = ~np.isnan(own)
        with np.errstate(invalid="ignore"):
            weights = (with_rival[counted] / with_rival[counted].sum(0)).T
        return Score(
            totals={counter: int(counts.sum()) for counter, counts in named.items()},
            estimates=estimates,
            by_seat=[_mean(own[counted & there]) for there in in_seat.T],
            against=np.round(weights @ own[counted], _DECIMALS),
            residuals_against=weights @ residuals[counted],
        )


def counts_by_seat(contest: Contest, counts: Counts) -> Counts:
    """Arrange a finished point's counts by entrant, block and counter."""
    [by_block], counters = counts, len(contest.game.counting.counters)
    seats = sum(map(len, contest.sides))
    by_seat = by_block[:, : seats * counters].reshape(len(by_block), seats, counters).swapaxes(0, 1)
    # Partners have their results in common, and the counts that are their own are added up.
    is_own = np.array([not contest.game.is_shared(c) for c in contest.game.counting.counters])
    sides = [by_seat[np.array(side) - 1] for side in contest.sides]
    return np.array([np.where(is_own, side.sum(0), side[0]) for side in sides])


def _mean(values: Floats) -> float | None:
    return fsum(values) / len(values) if len(values) else None


def _errors_of_the_draw(
    ratios: Sequence[Floats], in_seat: NDArray[np.bool_], with_rival: NDArray[np.bool_]
) -> Iterator[float]:
    """Yield how far each figure may be from what every table would give, on the same shuffles.

    A balanced design evens out the seat and each single rival, so a least-squares fit takes those
    out. What is left comes from the company as a whole, which was drawn by lot. Where rivals were
    not met quite equally often, the fit also tells what that was worth.
    """
    met = with_rival[:, with_rival.any(0)]
    causes = np.hstack([in_seat, met]).astype(float)
    known = np.ma.masked_invalid(np.array(ratios).T)
    centred = (known - known.mean(0)).filled(0)
    effects, _, rank, _ = np.linalg.lstsq(causes, centred, rcond=None)
    spread = ((centred - causes @ effects) ** 2).sum(0) / max(len(causes) - rank, 1)
    bias = (met.mean(0) - met.mean()) @ effects[in_seat.shape[1] :]
    yield from np.sqrt(spread / len(causes) + bias**2).tolist()


def _widened(estimate: Estimate, error: float) -> Estimate:
    if estimate.error is None:
        return estimate
    return replace(estimate, error=hypot(estimate.error, error))
