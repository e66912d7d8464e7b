"""One figure from the trials of several studies, with the shuffle as the unit of sampling."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from jackblack_db.stats.blocks import Floats, ratios_and_residuals, with_residuals
from jackblack_db.stats.intervals import FEWEST_TRIALS, Estimate

Key = TypeVar("Key", bound=Hashable)


class Counts(NamedTuple):
    """A numerator and a denominator for each of so many `trials`, or for each block of them.

    Counts with equal `shuffles` were dealt the same cards, from their first trial on. Those that
    are not `is_sound` can have no interval, as when the deck was not shuffled.
    """

    shuffles: Hashable
    trials: int
    pairs: Floats
    is_sound: bool = True

    @property
    def is_in_blocks(self) -> bool:
        return len(self.pairs) < self.trials


def pairs_like(estimate: Estimate, weight: float) -> Floats:
    """Make up counts whose ratio has this value and these residuals.

    A figure that is no plain ratio, such as SCORE, is then pooled as one is.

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


def pooled(pools: Mapping[Key, Sequence[Counts]]) -> dict[Key, Estimate]:
    """Estimate the ratio of each pool's totals.

    What was counted on one shuffle is added into one unit, so it is never taken for independent
    evidence. The residuals of all pools line up, so that their differences are paired wherever
    they share shuffles. If they cannot be lined up, there are no errors.
    """
    places = _places(counts for pool in pools.values() for counts in pool)
    estimates = {}
    for key, pool in pools.items():
        numerator, denominator = sum((counts.pairs.sum(0) for counts in pool), np.zeros(2))
        value = float(numerator / denominator) if denominator else None
        estimates[key] = Estimate(value)
        if places and value is not None and all(counts.is_sound for counts in pool):
            estimates[key] = _with_error(value, pool, places)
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
