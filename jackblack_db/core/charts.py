"""Charts as plain data, so that one renderer can draw any game's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import isclose
from typing import Any, Literal

MOST_SERIES = 10
"""More series than this cannot be told apart in one chart."""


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
    """A chart to draw. Its `kind` is one of these:

    lines: a line for each series, over whole numbers. If there are `x_ticks`, only they get labels.
    histograms: a panel of vertical bars for each series, over shared categories.
    bars: horizontal bars of one series, for categories with long names.
    intervals: a dot with its interval for each category and series.
    heatmap: a row of cells for each series. `z_label` names what their colour shows, and
        `z_range` is the scale, which the heat maps of one page share.
    """

    kind: Literal["lines", "histograms", "bars", "intervals", "heatmap"]
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    are_rates: bool = False
    z_label: str = ""
    x_ticks: Mapping[int, str] = field(default_factory=dict)
    z_range: tuple[float, float] | None = None


def series_of(label: str, rows: Sequence[Mapping[str, Any]], *keys: str) -> Series:
    """Make a series from rows. `keys` name their `x` and `y`, and optionally `low` and `high`."""
    return Series(label, *([row[key] for row in rows] for key in keys))
