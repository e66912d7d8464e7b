"""Intervals and tests for ratios of sums, with the trial as the unit of sampling."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import erfc, inf, isclose, log1p, sqrt
from typing import NamedTuple

from jackblack_db.version import RELEASES_BEFORE_0_3

FEWEST_TRIALS = 30
FEWEST_EVENTS = 30
SIGNIFICANCE = 0.05
BEYOND_CHANCE, COULD_BE_CHANCE, NO_DIFFERENCE = "beyond chance", "could be chance", "no difference"
_Z_95 = 1.959963984540054
_ROUNDING_NOISE = 1e-12


class Products(NamedTuple):
    """Sums over trials of the products of one (x, y) pair with another, or with itself."""

    xx: float = 0
    xy: float = 0
    yx: float = 0
    yy: float = 0


class Sums(NamedTuple):
    """A ratio's numerator x and denominator y, summed over the `units` that count towards it."""

    x: float = 0
    y: float = 0
    products: Products = Products()
    units: int = 0

    @property
    def ratio(self) -> float | None:
        return self.x / self.y if self.y else None


@dataclass(frozen=True)
class Estimate:
    """A figure and its standard error. Either is None if it cannot be estimated.

    `out_of` is a ratio's denominator. `reach` holds the margins below and above the value, if the
    interval is asymmetric. `freedom` is the error's degrees of freedom, for Student's t.
    """

    value: float | None
    error: float | None = None
    out_of: float = field(default=0, compare=False)
    reach: tuple[float, float] | None = None
    freedom: float = field(default=inf, compare=False)

    def interval(self, *, is_rate: bool = False) -> tuple[float | None, float | None]:
        """Return the 95% interval. That of a rate stays within 0 to 1, and allows for rarity."""
        if self.value is None or self.error is None:
            return None, None
        below, above = _margins(self, is_rate)
        low, high = self.value - below, self.value + above
        return (max(low, 0.0), min(high, 1.0)) if is_rate else (low, high)

    @property
    def p_value(self) -> float | None:
        """The chance of an estimate this far from 0 if the truth were 0."""
        if self.value is None or self.error is None:
            return None
        below, above = _margins(self, is_rate=False)
        error = (below if self.value > 0 else above) / student_95(self.freedom)
        if error == 0:
            return 1.0 if self.value == 0 else 0.0
        return student_tails(self.value / error, self.freedom)

    def verdict(self, threshold: float) -> str | None:
        """Judge a difference, which is beyond chance if its p-value is below the `threshold`."""
        if self.value == self.error == 0:
            return NO_DIFFERENCE
        if self.p_value is None:
            return None
        return BEYOND_CHANCE if self.p_value < threshold else COULD_BE_CHANCE

    def as_given_by(self, version: str) -> "Estimate":
        """Return the estimate as that release gave it. Before 0.3.0, t was always 1.96."""
        return replace(self, freedom=inf) if version in RELEASES_BEFORE_0_3 else self


def student_95(freedom: float) -> float:
    """Return the half-width of a 95% interval, in standard errors.

    This is Fisher's series (Abramowitz and Stegun, 26.7.5), good to 7 digits from 30 trials.

    >>> round(student_95(29), 4), round(student_95(inf), 4)
    (2.0452, 1.96)
    """
    z = _Z_95
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def student_tails(t: float, freedom: float) -> float:
    """Return the chance that Student's t is further from 0 than `t`.

    It finds the normal deviate with the same tails, by G. W. Hill's formula (CACM 13, 1970).

    >>> round(student_tails(2.7564, 29), 4)
    0.01
    """
    if freedom == inf:
        return erfc(abs(t) / sqrt(2))
    squared, scale = (freedom - 0.5) * log1p(t * t / freedom), 48 * (freedom - 0.5) ** 2
    cubic = 0.4 * squared**3 + 3.3 * squared**2 + 24 * squared + 85.5
    correction = (squared + 3 - cubic / (0.8 * squared**2 + 100 + scale)) / scale
    return erfc((1 + correction) * sqrt(squared / 2))


def why_no_interval(trials: int, seed: int | None, unit: str = "trial") -> str | None:
    """Return the reason that a run can have no intervals, or None if it can."""
    if seed is None:
        return "it was not shuffled, so it is no random sample"
    if trials < FEWEST_TRIALS:
        return f"it has fewer than {FEWEST_TRIALS} {unit}s"
    return None


def estimate(sums: Sums, trials: int | None) -> Estimate:
    """Estimate the ratio, with its delta-method standard error unless `trials` is None."""
    if trials is None or sums.ratio is None:
        return Estimate(sums.ratio)
    variance = covariance(sums, sums, sums.products, trials)
    return Estimate(sums.ratio, sqrt(max(variance, 0)), sums.y, freedom=trials - 1)


def difference(
    first: Estimate, second: Estimate, covariance: float = 0, *, is_rate: bool = False
) -> Estimate:
    """Estimate `second` minus `first`.

    If either is the rate of a rare event, the margins of their intervals are combined in place of
    their standard errors.
    """
    if first.value is None or second.value is None:
        return Estimate(None)
    value = second.value - first.value
    if first.error is None or second.error is None:
        return Estimate(value)
    product_of_errors = first.error * second.error
    correlation = covariance / product_of_errors if product_of_errors else 0.0
    error = _error_of_difference(first.error, second.error, correlation)
    freedom = min(first.freedom, second.freedom) if covariance else _welch_freedom(first, second)
    if error == 0 and isclose(first.value, second.value, rel_tol=_ROUNDING_NOISE):
        value = 0.0
    move_together = error == 0 and first.error > 0
    if not is_rate or move_together or not (_wilson_margins(first) or _wilson_margins(second)):
        return Estimate(value, error, freedom=freedom)
    first_below, first_above = _margins(first, is_rate=True)
    second_below, second_above = _margins(second, is_rate=True)
    below = _error_of_difference(second_below, first_above, correlation)
    above = _error_of_difference(second_above, first_below, correlation)
    return Estimate(value, error, reach=(below, above), freedom=freedom)


def paired_difference(
    first: Sums, second: Sums, products: Products, trials: int, *, is_rate: bool = False
) -> Estimate:
    """Estimate `second` minus `first`, where both come from the same trials."""
    shared = covariance(first, second, products, trials)
    return difference(estimate(first, trials), estimate(second, trials), shared, is_rate=is_rate)


def covariance(first: Sums, second: Sums, products: Products, trials: int) -> float:
    """Return the delta-method covariance of two ratios from the same trials."""
    if not first.y or not second.y:
        return 0
    a, b = first.x / first.y, second.x / second.y
    residuals = products.xx - b * products.xy - a * products.yx + a * b * products.yy
    return trials / (trials - 1) * residuals / (first.y * second.y)


def holm(p_values: Sequence[float]) -> list[float]:
    """Apply Holm's correction for making several tests at once.

    >>> holm([0.04, 0.01, 0.5])
    [0.08, 0.03, 0.5]
    """
    corrected = list(p_values)
    highest = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, min(1.0, (len(p_values) - rank) * p_values[index]))
        corrected[index] = highest
    return corrected


def _error_of_difference(first: float, second: float, correlation: float) -> float:
    """Combine two errors or margins. A result that is only rounding noise becomes 0."""
    unpaired = first**2 + second**2
    variance = unpaired - 2 * correlation * first * second
    return sqrt(variance) if variance > _ROUNDING_NOISE * unpaired else 0.0


def _welch_freedom(first: Estimate, second: Estimate) -> float:
    """Return Welch's degrees of freedom for a difference between two independent samples."""
    variances = [((either.error or 0) ** 2, either.freedom) for either in (first, second)]
    spread = sum(variance**2 / freedom for variance, freedom in variances)
    return sum(variance for variance, _ in variances) ** 2 / spread if spread else inf


def _margins(found: Estimate, is_rate: bool) -> tuple[float, float]:
    """Return how far the 95% interval extends below the value and above it."""
    if found.reach:
        return found.reach
    if is_rate and (margins := _wilson_margins(found)):
        return margins
    half_width = student_95(found.freedom) * (found.error or 0)
    return half_width, half_width


def _wilson_margins(rate: Estimate) -> tuple[float, float] | None:
    """Return the margins of Wilson's interval for a rare event, or None for a common one.

    An event is rare if it, or its absence, was seen too seldom to measure its spread.
    """
    if rate.value is None or not rate.out_of or not 0 <= rate.value <= 1:
        return None
    share, size = rate.value, rate.out_of
    if rate.error and 0 < share < 1:
        # Events that come in clumps tell as much as a smaller independent sample would.
        size = min(size, share * (1 - share) / rate.error**2)
    if min(share, 1 - share) * size >= FEWEST_EVENTS:
        return None
    return share - _wilson_low(share, size), 1 - share - _wilson_low(1 - share, size)


def _wilson_low(share: float, size: float) -> float:
    """Return the lower limit of Wilson's interval, with the continuity correction."""
    corrected, squared = share - 0.5 / size, _Z_95**2 / size
    if corrected <= 0:
        return 0.0
    spread = sqrt(squared * (corrected * (1 - corrected) + squared / 4))
    return (corrected + squared / 2 - spread) / (1 + squared)
