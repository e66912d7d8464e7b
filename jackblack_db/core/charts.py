"""Charts as plain data, so that one renderer can draw any game's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isclose
from typing import Any, Literal

MOST_SERIES = 10
"""More than this cannot be told apart in one chart."""


@dataclass(frozen=True)
class Series:
    """Values `y` at places `x`, with an interval round each if `low` and `high` are given.

    `best` holds the places whose values the chart marks as the best.
    """

    label: str
    x: Sequence[Any]
    y: Sequence[float | None]
    low: Sequence[float | None] = ()
    high: Sequence[float | None] = ()
    best: Sequence[Any] = ()

    def with_highest_as_best(self) -> "Series":
        known = [(x, y) for x, y in zip(self.x, self.y, strict=True) if y is not None]
        highest = max((y for _, y in known), default=0)
        return replace(self, best=[x for x, y in known if isclose(y, highest)])


@dataclass(frozen=True)
class Plot:
    """What to draw.

    lines: a line a series, over whole numbers. Any `x_ticks` are the only ones labelled.
    histograms: a panel of upright bars a series, over shared categories.
    bars: one series, lying down, for categories with long names.
    intervals: a dot and its interval for each category and series.
    heatmap: a row of cells a series; `z_label` names what their colour shows.
    """

    kind: Literal["lines", "histograms", "bars", "intervals", "heatmap"]
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    are_rates: bool = False
    z_label: str = ""
    x_ticks: Mapping[int, str] = field(default_factory=dict)


def series_of(label: str, rows: Sequence[Mapping[str, Any]], *keys: str) -> Series:
    return Series(label, *([row[key] for row in rows] for key in keys))
