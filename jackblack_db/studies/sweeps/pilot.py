"""Choosing the number of trials for a precision, from a short pilot on other shuffles."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_SEED, MAX_TRIALS
from jackblack_db.core.text import counted, quoted
from jackblack_db.stats import intervals
from jackblack_db.stats.measures import Measure
from jackblack_db.studies.sweeps.figures import Counts, PointCounts, main_figure
from jackblack_db.studies.sweeps.grid import Experiment
from jackblack_db.studies.sweeps.schedule import draws_per_task, play_points
from jackblack_db.studies.sweeps.sums import sums_of, with_equal_weight
from jackblack_db.studies.sweeps.workers import Workers

# 1,000 blocks give an interval's width to about 2%, and 200 to about 5%.
_FEWEST_TRIALS, _MOST_TRIALS, _BLOCKS = 200, 4_000, 1_000
_TASKS_OF_WORK = 6
# The pilot is shorter where one trial is a good part of a task, as a million rounds is.
_FEWEST_LONG_TRIALS = 40
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}
_PERCENTAGE = re.compile(r"±?\s*([0-9]*\.?[0-9]+)\s*%")


class Forecast(NamedTuple):
    """The trials that a precision needs at each point, and how long they should take."""

    trials: int
    seconds: float

    def __str__(self) -> str:
        """What the user is told.

        >>> print(Forecast(52_000, 150))
        That precision takes 52,000 trials a point, and about 2 minutes.
        """
        unit, length = next((u for u in _UNITS.items() if self.seconds >= 2 * u[1]), ("second", 1))
        time = counted(max(1, round(self.seconds / length)), unit)
        return f"That precision takes {counted(self.trials, 'trial')} a point, and about {time}."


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


def pilot_of(experiment: Experiment) -> Experiment:
    """A short version of the experiment, to measure its spread.

    It has a seed of its own. If the trials that are counted also chose their own number, the
    intervals would be biased.
    """
    points = list(experiment.grid.at)
    affordable = _TASKS_OF_WORK * _trials_in_a_task(experiment, points)
    fewest = _FEWEST_TRIALS if _trials_in_a_task(experiment, [1]) >= 5 else _FEWEST_LONG_TRIALS
    return experiment._replace(
        seed=pilot_seed(experiment.seed),
        trials=min(max(affordable, fewest), _MOST_TRIALS),
        most_blocks=_BLOCKS,
    )


def pilot_seed(seed: int) -> int:
    return int.from_bytes(hashlib.sha256(f"pilot {seed}".encode()).digest()) % MAX_SEED


def forecast(pilot: Experiment, precision: float, workers: Workers) -> Forecast:
    """Play the pilot to learn what brings the main figure's widest interval to ±`precision`."""
    widths_at = _half_widths_by_point(pilot, workers)
    points, widths = sorted(widths_at), [width for own in widths_at.values() for width in own]
    if not widths:
        raise InputError(f"The pilot found no {pilot.counting.main.label}. Give --trials instead.")
    trials = trials_needed(pilot.trials, max(widths), precision)
    # The pilot's own time is mostly start-up and its many blocks, so one plain task is timed.
    timed = pilot._replace(trials=min(trials, max(1, _trials_in_a_task(pilot, points))))
    *_, last = play_points(timed._replace(most_blocks=1), points, workers, is_pilot=True)
    return Forecast(trials, last.seconds * trials / timed.trials / workers.cores)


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


def _trials_in_a_task(experiment: Experiment, points: list[int]) -> int:
    return draws_per_task(experiment, points) // experiment.draws_per_trial(points)


def _half_widths_by_point(pilot: Experiment, workers: Workers) -> dict[int, list[float]]:
    """A point that fails is left out, and reported when the sweep itself plays it."""
    widths: dict[int, list[float]] = {}
    try:
        for step in play_points(pilot, list(pilot.grid.at), workers, is_pilot=True):
            widths |= {n: list(_half_widths(pilot, counts)) for n, counts in step.finished.items()}
    except InputError:
        if not widths:
            raise
    return widths


def _half_widths(pilot: Experiment, counts: Counts) -> Iterator[float]:
    figure = main_figure(pilot.counting)
    for pairs in PointCounts(pilot.counting, counts).ratio(figure):
        estimate = intervals.estimate(sums_of(with_equal_weight(pairs)), pairs.shape[1])
        if (width := half_width(figure.measure, estimate)) is not None:
            yield width


def half_width(measure: Measure, estimate: intervals.Estimate) -> float | None:
    """Return the precision that an estimate has, in the terms of `--precision`.

    A rate's is in points and a counter's in its own unit. Any other is a share of the figure.
    """
    low, high = estimate.interval()
    size = 1 if measure.is_percentage or _own_unit(measure) else abs(estimate.value or 0)
    return (high - low) / 2 / size if low is not None and high is not None and size else None
