"""How many trials a precision takes."""

import hashlib
import re
from contextlib import suppress
from math import ceil, inf

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_SEED, MAX_TRIALS
from jackblack_db.core.text import quoted
from jackblack_db.stats import intervals
from jackblack_db.stats.measures import Measure

_PERCENTAGE = re.compile(r"±?\s*([0-9]*\.?[0-9]+)\s*%")


def checked_precision(precision: float | str, main: Measure) -> float:
    """Read a precision for a game's `main` figure, in the terms of `half_width`.

    >>> checked_precision("0.5%", Measure("win_rate", "rate"))
    0.005
    """
    if unit := _own_unit(main):
        return _checked_amount(precision, unit)
    written = _PERCENTAGE.fullmatch(precision.strip()) if isinstance(precision, str) else None
    share = float(f"{written[1]}e-2") if written else precision
    if isinstance(share, str) or not 0 < share < 1:
        raise InputError(
            "--precision takes a percentage above 0 and below 100, such as 0.1%, "
            f"not {quoted(str(precision))}."
        )
    return share


def _checked_amount(precision: float | str, unit: str) -> float:
    with suppress(ValueError):
        amount = float(str(precision).strip().removeprefix("±").removesuffix(unit))
        if 0 < amount < inf:
            return amount
    raise InputError(
        f"This game's goal is {unit}, so --precision takes a number of {unit} a round above 0, "
        f"such as 0.01, not {quoted(str(precision))}."
    )


def _own_unit(measure: Measure) -> str | None:
    """The counter, if this is a counter's average in a player's rounds.

    That is near 0 in any fair game, where a share of it would mean nothing.
    """
    is_counter = measure.kind == "mean" and measure.denominator == "played"
    return measure.numerator if is_counter else None


def precision_text(measure: Measure, precision: float) -> str:
    """A precision as `--precision` takes it, with its unit."""
    unit = _own_unit(measure)
    return f"±{precision:.3g} {unit}" if unit else f"±{100 * precision:.3g}%"


def pilot_seed(seed: int) -> int:
    return int.from_bytes(hashlib.sha256(f"pilot {seed}".encode()).digest()) % MAX_SEED


def trials_needed(pilot_trials: int, half_width: float, precision: float) -> int:
    """How many trials bring an interval from the pilot's `half_width` to ±`precision`."""
    # An interval narrows with the square root of the trials. The cap keeps the square finite.
    too_wide_by = min(half_width / precision, MAX_TRIALS)
    needed = pilot_trials * too_wide_by**2 if too_wide_by else pilot_trials
    if needed > MAX_TRIALS:
        raise InputError(
            f"That precision needs about {needed:.2g} trials, and the limit is {MAX_TRIALS:,}."
        )
    to_three_digits = int(float(f"{ceil(needed):.3g}"))
    return max(to_three_digits, intervals.FEWEST_TRIALS)


def half_width(measure: Measure, estimate: intervals.Estimate) -> float | None:
    """Return the precision that an estimate has, in the terms of `--precision`.

    A rate's is in points and a counter's in its own unit. Any other is a share of the figure.
    """
    low, high = estimate.interval()
    size = 1 if measure.is_percentage or _own_unit(measure) else abs(estimate.value or 0)
    return (high - low) / 2 / size if low is not None and high is not None and size else None
