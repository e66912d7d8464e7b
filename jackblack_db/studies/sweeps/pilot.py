"""Choosing the number of trials for a precision, from a short pilot on other shuffles."""

from collections.abc import Iterator
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted
from jackblack_db.stats.blocks import estimate_of
from jackblack_db.stats.precision import half_width, pilot_seed, trials_needed
from jackblack_db.studies.sweeps.figures import Counts, PointCounts, main_figure
from jackblack_db.studies.sweeps.grid import Experiment
from jackblack_db.studies.sweeps.schedule import draws_per_task, play_points
from jackblack_db.studies.sweeps.workers import Workers

# 1,000 blocks give an interval's width to about 2%, and 200 to about 5%.
_FEWEST_TRIALS, _MOST_TRIALS, _BLOCKS = 200, 4_000, 1_000
_TASKS_OF_WORK = 6
# The pilot is shorter where one trial is a good part of a task, as a million rounds is.
_FEWEST_LONG_TRIALS = 40
_UNITS = {"day": 86_400, "hour": 3_600, "minute": 60}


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
        estimate = estimate_of(pairs)
        if (width := half_width(figure.measure, estimate)) is not None:
            yield width
