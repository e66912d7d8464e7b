"""Intervals and tests for ratios of sums, with the trial as the unit of sampling."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import erfc, sqrt
from typing import NamedTuple

FEWEST_TRIALS = 30
SIGNIFICANCE = 0.05
_Z_95 = 1.959963984540054
_ROUNDING_NOISE = 1e-12


class Products(NamedTuple):
    """Sums over trials of the products of one (x, y) pair with another, or with itself."""

    xx: float = 0
    xy: float = 0
    yx: float = 0
    yy: float = 0


class Sums(NamedTuple):
    """A ratio's numerator x and denominator y, summed over trials."""

    x: float = 0
    y: float = 0
    products: Products = Products()

    @property
    def ratio(self) -> float | None:
        return self.x / self.y if self.y else None


@dataclass(frozen=True)
class Estimate:
    """A figure and its standard error. Either is None where there can be none."""

    value: float | None
    error: float | None = None

    def interval(self, *, is_rate: bool = False) -> tuple[float | None, float | None]:
        """The 95% interval; a rate's stays between 0 and 1."""
        if self.value is None or self.error is None:
            return None, None
        low, high = self.value - _Z_95 * self.error, self.value + _Z_95 * self.error
        return (max(low, 0.0), min(high, 1.0)) if is_rate else (low, high)

    @property
    def p_value(self) -> float | None:
        """The chance of an estimate this far from 0 if the truth were 0."""
        if self.value is None or self.error is None:
            return None
        if self.error == 0:
            return float(self.value == 0)
        return erfc(abs(self.value) / self.error / sqrt(2))


def why_no_interval(trials: int, seed: int | None) -> str | None:
    if seed is None:
        return "it was not shuffled, so it is no random sample"
    if trials < FEWEST_TRIALS:
        return f"it has fewer than {FEWEST_TRIALS} trials"
    return None


def estimate(sums: Sums, trials: int | None) -> Estimate:
    """The ratio, with its delta-method error unless `trials` is None."""
    if trials is None or sums.ratio is None:
        return Estimate(sums.ratio)
    return Estimate(sums.ratio, sqrt(max(_covariance(sums, sums, sums.products, trials), 0)))


def difference(first: Estimate, second: Estimate, covariance: float = 0) -> Estimate:
    """`second` less `first`."""
    if first.value is None or second.value is None:
        return Estimate(None)
    if first.error is None or second.error is None:
        return Estimate(second.value - first.value)
    unpaired = first.error**2 + second.error**2
    variance = unpaired - 2 * covariance
    error = sqrt(variance) if variance > _ROUNDING_NOISE * unpaired else 0.0
    return Estimate(second.value - first.value, error)


def paired_difference(first: Sums, second: Sums, products: Products, trials: int) -> Estimate:
    """`second` less `first`, where both played the same trials."""
    covariance = _covariance(first, second, products, trials) if first.y and second.y else 0
    return difference(estimate(first, trials), estimate(second, trials), covariance)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's correction for making several tests at once.

    >>> holm([0.04, 0.01, 0.5])
    [0.08, 0.03, 0.5]
    """
    corrected = list(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        corrected[index] = highest
    return corrected


def _covariance(first: Sums, second: Sums, products: Products, trials: int) -> float:
    a, b = first.x / first.y, second.x / second.y
    residuals = products.xx - b * products.xy - a * products.yx + a * b * products.yy
    return trials / (trials - 1) * residuals / (first.y * second.y)
