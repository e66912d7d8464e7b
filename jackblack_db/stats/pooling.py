"""One figure from the trials of several studies, with the shuffle as the unit of sampling."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import copysign, hypot, sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from jackblack_db.stats.blocks import Floats, ratios_and_residuals, with_residuals
from jackblack_db.stats.intervals import FEWEST_TRIALS, Estimate
from jackblack_db.stats.measures import Measure

Key = TypeVar("Key", bound=Hashable)


class Counts(NamedTuple):
    """A numerator and a denominator for each of so many `trials`, or for each block of them.

    Counts with equal `shuffles` were dealt the same cards, from their first trial on. Those that
    are not `is_sound` can have no interval, as when the deck was not shuffled. If `is_root`, the
    figure is the signed square of their ratio.
    """

    shuffles: Hashable
    trials: int
    pairs: Floats
    is_sound: bool = True
    is_root: bool = False

    @property
    def is_in_blocks(self) -> bool:
        return len(self.pairs) < self.trials


def pairs_like(estimate: Estimate, weight: float) -> Floats:
    """Make up counts whose ratio has this value and these residuals.

    >>> pairs_like(Estimate(2.0, residuals=np.array([-0.5, 0.5])), 10).tolist()
    [[5.0, 5.0], [15.0, 5.0]]
    """
    if estimate.value is None:
        return np.zeros((1, 2))
    residuals = np.zeros(1) if estimate.residuals is None else estimate.residuals
    if estimate.error and (from_blocks := with_residuals(0, residuals).error):
        # The error may have a part that is not from the shuffles.
        residuals = residuals * estimate.error / from_blocks
    share = weight / len(residuals)
    numerators = estimate.value * share + weight * residuals
    return np.stack([numerators, np.full(len(residuals), share)], axis=-1)


def root_of(square: Estimate) -> Estimate:
    """Undo `_squared`. A mean of squares, such as SCOREs, is biased, so their roots are pooled."""
    if square.value is None:
        return square
    root, error = copysign(sqrt(abs(square.value)), square.value), square.error
    if error is None and square.residuals is not None:
        error = with_residuals(0, square.residuals).error
    if not error:
        return Estimate(root, error, freedom=square.freedom, residuals=square.residuals)
    of_root = sqrt((hypot(square.value, error) - abs(square.value)) / 2)
    residuals = None if square.residuals is None else square.residuals * of_root / error
    return Estimate(root, of_root, freedom=square.freedom, residuals=residuals)


def _squared(root: Estimate) -> Estimate:
    if root.value is None:
        return root
    square = root.value * abs(root.value)
    if root.error is None or root.residuals is None:
        return Estimate(square)
    # A square is flat at 0, so near there its slope is taken about one error away.
    slope = 2 * hypot(root.value, root.error)
    residuals = slope * root.residuals
    return Estimate(square, slope * root.error, freedom=root.freedom, residuals=residuals)


def pooled_interval(
    measure: Measure, pool: Sequence[Counts], estimate: Estimate
) -> tuple[float | None, float | None]:
    """The ends of a square's interval are the squares of its root's."""
    if not any(counts.is_root for counts in pool):
        return measure.interval(estimate)
    low, high = root_of(estimate).interval()
    return (None, None) if low is None or high is None else (low * abs(low), high * abs(high))


def pooled(pools: Mapping[Key, Sequence[Counts]]) -> dict[Key, Estimate]:
    """Estimate the ratio of each pool's totals.

    What was counted on one shuffle is added into one unit, so it is never taken for independent
    evidence. The residuals of all pools line up, so that their differences are paired wherever
    they share shuffles. If they cannot be lined up, the pools are taken to be independent.
    """
    places = _places(counts for pool in pools.values() for counts in pool)
    if places is None and len(pools) > 1:
        apart = {key: pooled({key: pool})[key] for key, pool in pools.items()}
        return {
            key: Estimate(e.value, e.error, e.out_of, freedom=e.freedom) for key, e in apart.items()
        }
    estimates = {}
    for key, pool in pools.items():
        numerator, denominator = sum((counts.pairs.sum(0) for counts in pool), np.zeros(2))
        value = float(numerator / denominator) if denominator else None
        estimates[key] = Estimate(value)
        if places and value is not None and all(counts.is_sound for counts in pool):
            estimates[key] = _with_error(value, pool, places)
        if any(counts.is_root for counts in pool):
            estimates[key] = _squared(estimates[key])
    return estimates


def _places(every: Iterable[Counts]) -> dict[Hashable, range] | None:
    """Give each series of shuffles its own stretch of units, or return None if one has none."""
    by_shuffles = defaultdict(list)
    for counts in every:
        by_shuffles[counts.shuffles].append(counts)
    places, start = {}, 0
    for shuffles, same in by_shuffles.items():
        units = max(counts.trials for counts in same)
        if blocks := {len(counts.pairs) for counts in same if counts.is_in_blocks}:
            # Blocks cannot be taken apart, so all must end at the same trials.
            if len(blocks) > 1 or any(counts.trials != units for counts in same):
                return None
            units = blocks.pop()
        places[shuffles] = range(start, start + units)
        start += units
    return places


def _with_error(value: float, pool: Sequence[Counts], places: Mapping[Hashable, range]) -> Estimate:
    size = sum(map(len, places.values()))
    totals, is_used = np.zeros((size, 2)), np.zeros(size, bool)
    for counts in pool:
        place, pairs = places[counts.shuffles], counts.pairs
        if len(pairs) > len(place):
            pairs = np.add.reduceat(pairs, np.arange(len(place)) * len(pairs) // len(place))
        own = slice(place.start, place.start + len(pairs))
        totals[own] += pairs
        is_used[own] = True
    if (units := int(is_used.sum())) < FEWEST_TRIALS:
        return Estimate(value)
    [residuals] = ratios_and_residuals(totals[None])[1]
    error = sqrt(residuals @ residuals * units / (units - 1))
    out_of = float(totals[:, 1].sum())
    return Estimate(value, error, out_of, freedom=units - 1, residuals=residuals)
