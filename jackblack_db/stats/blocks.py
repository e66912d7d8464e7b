"""Estimates from counts that were kept by block of trials, as sweeps and tournaments keep them."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jackblack_db.stats.intervals import ROUNDING_NOISE, Estimate

Floats = NDArray[np.float64]


def ratios_and_residuals(counts: NDArray[Any]) -> tuple[Floats, Floats]:
    """Return each seating's ratio, and each of its blocks' share of that ratio's error.

    `counts` has a numerator and a denominator for each seating and block. A seating is a rotation
    of a sweep's seats, or one of a tournament's tables. Where it is out of nothing, both are NaN.
    """
    numerators, denominators = np.moveaxis(counts.astype(float), -1, 0)
    out_of = denominators.sum(1, keepdims=True)
    out_of[out_of == 0] = np.nan
    ratios = numerators.sum(1, keepdims=True) / out_of
    excess = numerators - ratios * denominators
    # Otherwise a figure that never varies would have an error, of rounding alone.
    excess[abs(excess) < ROUNDING_NOISE * abs(numerators)] = 0
    return ratios[:, 0], excess / out_of


def estimate_of(counts: NDArray[Any], *, has_interval: bool = True) -> Estimate:
    """Estimate the mean of the seatings' ratios. Each has equal weight, however many hands it held.

    >>> estimate_of(np.array([[(1, 2), (1, 2)], [(0, 8), (4, 8)]])).value
    0.375
    """
    ratios, residuals = ratios_and_residuals(counts)
    is_counted = ~np.isnan(ratios)
    if not is_counted.any():
        return Estimate(None)
    # With an exact sum, the order of the seatings cannot tell equal players apart.
    value = fsum(ratios[is_counted]) / int(is_counted.sum())
    if not has_interval:
        return Estimate(value)
    found = with_residuals(value, residuals[is_counted].mean(0))
    return replace(found, out_of=float(counts[..., 1].sum()))


def with_residuals(value: float, residuals: Floats) -> Estimate:
    blocks = len(residuals)
    error = sqrt(residuals @ residuals * blocks / (blocks - 1))
    return Estimate(value, error, freedom=blocks - 1, residuals=residuals)


def mean_of(estimates: Sequence[Estimate]) -> Estimate:
    """Average figures that come from the same blocks. Each must have a value."""
    value = fsum(estimate.value or 0 for estimate in estimates) / len(estimates)
    residuals = [estimate.residuals for estimate in estimates]
    if any(own is None for own in residuals):
        return Estimate(value)
    return with_residuals(value, np.mean(residuals, axis=0))
