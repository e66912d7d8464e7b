"""What each axis of a grid is worth, averaged over the other axes and paired block by block."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import NDArray

from jackblack_db.stats.intervals import Estimate, Sums
from jackblack_db.studies.sweeps.grid import Grid, Value
from jackblack_db.studies.sweeps.objective import SweepObjective
from jackblack_db.studies.sweeps.ranking import threshold_for
from jackblack_db.studies.sweeps.sums import Cell

_ROUNDING_NOISE = 1e-13


class Worth(TypedDict):
    """How the objective of the player `name` changes when `axis` is `value` and not `against`.

    `difference` is the mean over every setting of the other axes, and `least` and `most` are its
    extremes among them. `against` is the best value, or the first where none is better.
    """

    axis: str
    value: Value
    against: Value
    name: str | None
    difference: float
    difference_low: float | None
    difference_high: float | None
    least: float
    most: float
    verdict: str | None


class _Level(NamedTuple):
    """One value of an axis.

    `figures` has one for each setting of the other axes, and `residuals` has each block's share of
    the error in their mean.
    """

    figures: NDArray[np.float64]
    residuals: NDArray[np.float64]


def worth_of_axes(objective: SweepObjective, grid: Grid, blocks: int | None) -> Iterator[Worth]:
    """Price each axis of a finished grid of two or more. One that changes a player is theirs."""
    axes = [axis for axis, values in grid.varied.items() if len(values) > 1]
    if len(axes) < 2:
        return
    sizes, focus = (len(grid.varied[axis]) for axis in axes), objective.focus
    threshold = threshold_for(sizes, is_contest=objective.is_contest)
    for axis in axes:
        seat = focus.seat and (grid.seat_of(axis) or focus.seat)
        cells = [(point_no, seat) for point_no in grid.at]
        if not all(objective.sums.get(cell, Sums()).y for cell in cells):
            continue
        levels = _levels(objective, grid, axis, cells)
        doubted = {grid.at[n].settings[axis] for n, _ in cells if (n, seat) in objective.untrusted}
        trusted = [value for value in levels if value not in doubted]
        against = next(iter(trusted or levels))
        if objective.is_contest and trusted:
            against = max(trusted, key=lambda v: objective.measure.merit(levels[v].figures.mean()))
        for value in (value for value in levels if value != against):
            gaps = levels[value].figures - levels[against].figures
            residuals = levels[value].residuals - levels[against].residuals
            estimate = _estimate(
                float(gaps.mean()), residuals, None if value in doubted else blocks
            )
            low, high = estimate.interval()
            yield Worth(
                axis=axis,
                value=value,
                against=against,
                name=grid.players[seat - 1].name if seat else None,
                difference=float(gaps.mean()),
                difference_low=low,
                difference_high=high,
                least=float(gaps.min()),
                most=float(gaps.max()),
                verdict=estimate.verdict(threshold),
            )


def _levels(
    objective: SweepObjective, grid: Grid, axis: str, cells: list[Cell]
) -> dict[Value, _Level]:
    # Points come in order, so every value meets the settings of the other axes in the same order.
    figures: defaultdict[Value, list[float]] = defaultdict(list)
    residuals: dict[Value, NDArray[np.float64]] = {}
    for (point_no, _), (x, y) in objective.blocks(cells):
        value, ratio = grid.at[point_no].settings[axis], x.sum() / y.sum()
        figures[value].append(ratio)
        residuals[value] = residuals.get(value, 0) + (x - ratio * y) / y.sum()
    return {v: _Level(np.array(own), residuals[v] / len(own)) for v, own in figures.items()}


def _estimate(difference: float, residuals: NDArray[np.float64], blocks: int | None) -> Estimate:
    if blocks is None:
        return Estimate(difference)
    error = float(np.sqrt(blocks / (blocks - 1) * (residuals @ residuals)))
    if max(abs(difference), error) < _ROUNDING_NOISE:
        return Estimate(0, 0)
    return Estimate(difference, error, freedom=blocks - 1)
