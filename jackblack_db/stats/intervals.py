"""Estimates of ratios and of their differences, with the trial as the unit of sampling."""

from dataclasses import dataclass, field
from math import erfc, inf, isclose, log1p, sqrt
from typing import Any, NamedTuple

FEWEST_TRIALS = 30
FEWEST_EVENTS = 30

_Z_95 = 1.959963984540054
ROUNDING_NOISE = 1e-12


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

    def per_trial(self, trials: int) -> "Sums":
        """Return the sums of the numerator's mean over the trials."""
        return Sums(self.x, trials, Products(self.products.xx, self.x, self.x, trials), trials)


@dataclass(frozen=True)
class Estimate:
    """A figure and its standard error. Either is None if it cannot be estimated.

    `out_of` is a ratio's denominator. `reach` holds the margins below and above the value, if the
    interval is asymmetric. `freedom` is the error's degrees of freedom, for Student's t.
    Where the trials were counted in blocks, `residuals` has each block's share of the error. Two
    figures from the same shuffles are then paired by those alone.
    """

    value: float | None
    error: float | None = None
    out_of: float = field(default=0, compare=False)
    reach: tuple[float, float] | None = None
    freedom: float = field(default=inf, compare=False)
    residuals: Any = field(default=None, compare=False, repr=False)

    @property
    def is_nothing(self) -> bool:
        """Whether this is the difference between two figures that were equal in every trial."""
        return self.value == self.error == 0

    def along(self, value: float, slope: float) -> "Estimate":
        """Estimate another figure, which has that value and moves with this one at that slope."""
        if self.error is None:
            return Estimate(value)
        residuals = None if self.residuals is None else slope * self.residuals
        return Estimate(value, abs(slope) * self.error, freedom=self.freedom, residuals=residuals)

    def unsure(self) -> "Estimate":
        """Return a difference without its error, where that is known to be unsound."""
        return self if self.is_nothing else Estimate(self.value)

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
    variance = _covariance(sums, sums, sums.products, trials)
    return Estimate(sums.ratio, sqrt(max(variance, 0)), sums.y, freedom=trials - 1)


def difference(
    first: Estimate, second: Estimate, correlation: float | None = None, *, is_rate: bool = False
) -> Estimate:
    """Estimate `second` minus `first`.

    Unless their `correlation` is given, it comes from their residuals, or is 0 if they have none.
    If either is the rate of a rare event, the margins of their intervals are combined in place of
    their standard errors.
    """
    if first.value is None or second.value is None:
        return Estimate(None)
    value = second.value - first.value
    if first.error is None or second.error is None:
        return Estimate(value)
    if correlation is None:
        correlation = correlation_of(first, second)
    error = _error_of_difference(first.error, second.error, correlation)
    freedom = min(first.freedom, second.freedom) if correlation else _welch_freedom(first, second)
    if error == 0 and isclose(first.value, second.value, rel_tol=ROUNDING_NOISE):
        value = 0.0
    move_together = error == 0 and first.error > 0
    if not is_rate or move_together or not (_wilson_margins(first) or _wilson_margins(second)):
        return Estimate(value, error, freedom=freedom)
    first_below, first_above = _margins(first, is_rate=True)
    second_below, second_above = _margins(second, is_rate=True)
    below = _error_of_difference(second_below, first_above, correlation)
    above = _error_of_difference(second_above, first_below, correlation)
    return Estimate(value, error, reach=(below, above), freedom=freedom)


def correlation_of(first: Estimate, second: Estimate) -> float:
    if first.residuals is None or second.residuals is None or not (first.error and second.error):
        return 0.0
    blocks = len(first.residuals)
    covariance = float(first.residuals @ second.residuals) * blocks / (blocks - 1)
    return covariance / (first.error * second.error)


def correlation_of_sums(first: Sums, second: Sums, products: Products, trials: int) -> float:
    """Pair two ratios from the same trials. A run has too many to keep a residual for each."""
    errors = (estimate(first, trials).error or 0) * (estimate(second, trials).error or 0)
    return _covariance(first, second, products, trials) / errors if errors else 0.0


def _covariance(first: Sums, second: Sums, products: Products, trials: int) -> float:
    """Return the delta-method covariance of two ratios from the same trials."""
    if not first.y or not second.y:
        return 0
    a, b = first.x / first.y, second.x / second.y
    residuals = products.xx - b * products.xy - a * products.yx + a * b * products.yy
    return trials / (trials - 1) * residuals / (first.y * second.y)


def _error_of_difference(first: float, second: float, correlation: float) -> float:
    """Combine two errors or margins. A result that is only rounding noise becomes 0."""
    unpaired = first**2 + second**2
    variance = unpaired - 2 * correlation * first * second
    return sqrt(variance) if variance > ROUNDING_NOISE * unpaired else 0.0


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
