"""Drawing chart data with Matplotlib."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator

from jackblack_db.core.charts import Plot, Series
from jackblack_db.render.pages.labels import points_wide, short_labels

# Okabe and Ito's colours for colour-blind readers, less their faint yellow. Markers and dashes
# also differ, so colour is never the only sign.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#111111", "#cc79a7", "#e69f00", "#56b4e9")
INK, PAPER, GRID = "#1b1b1b", "#ffffff", "#e4e4e4"
_MARKERS = "os^Dv<P>X*"
_DASHES = ("-", "--", "-.", ":")
# Narrow enough to stay legible when a phone shrinks it.
_WIDTH = 4.6
_POINTS_PER_LONG_LABEL = 190
_POINTS_PER_LEGEND_KEY = 48
_CHARACTERS_ACROSS = 50
_MOST_MARKERS = 40
_STAR: dict[str, Any] = {
    "marker": "*",
    "markersize": 13,
    "markeredgecolor": INK,
    "markeredgewidth": 0.7,
    "linestyle": "",
}
STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": GRID,
    **dict.fromkeys(("figure.facecolor", "axes.facecolor"), PAPER),
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor"), INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), INK),
}


def figure_of(chart: Plot) -> Figure:
    """Call this with `STYLE` in force."""
    return _DRAWERS[chart.kind](chart)


def add_title(figure: Figure, title: str) -> None:
    """Above the figure, so that the chart keeps the size that it has in a page."""
    lines = textwrap.fill(title, _CHARACTERS_ACROSS)
    figure.text(0, 1.02, lines, fontweight="bold", verticalalignment="bottom")


def _lines(chart: Plot) -> Figure:
    labels = [
        label + (f", best at {series.best[0]}" if len(series.best) == 1 else "")
        for label, series in zip(_series_labels(chart), chart.series, strict=True)
    ]
    figure, axes = _canvas(2.9)
    handles = []
    for index, series in enumerate(chart.series):
        look, values = _look(index), _numbers(series.y)
        line: dict[str, Any] = {"linestyle": _DASHES[index % len(_DASHES)], "linewidth": 1.4}
        marked = _marked_points(values, index)
        handles += axes.plot(series.x, values, markevery=marked, markersize=3.5, **line, **look)
        if series.low:
            band = _numbers(series.low), _numbers(series.high)
            axes.fill_between(series.x, *band, color=look["color"], alpha=0.2, linewidth=0)
        _mark_best(axes, series, series.x, values, look["color"])
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    _format_values(axes.xaxis, are_rates=False)
    if chart.x_ticks:
        axes.set_xticks(list(chart.x_ticks), list(chart.x_ticks.values()))
    _format_values(axes.yaxis, chart.are_rates)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    _add_legend(figure, chart, handles, labels)
    return figure


def _marked_points(values: Sequence[float], index: int) -> list[int]:
    """All the points of a short line. The eye takes the highest marker for the peak, so it is."""
    known = [place for place, value in enumerate(values) if not math.isnan(value)]
    if len(known) <= _MOST_MARKERS:
        return known
    every = len(known) // 12
    return sorted({*known[index % every :: every], max(known, key=values.__getitem__)})


def _histograms(chart: Plot) -> Figure:
    count = len(chart.series)
    figure = Figure((_WIDTH, max(2.9, 0.7 + 0.85 * count)), layout="constrained")
    panels = figure.subplots(count, sharex=True, sharey=True, squeeze=False)[:, 0]
    labels = _series_labels(chart)
    for index, (axes, series) in enumerate(zip(panels, chart.series, strict=True)):
        bars, colour = (range(len(series.x)), _numbers(series.y)), _look(index)["color"]
        axes.bar(*bars, color=colour)
        _mark_best(axes, series, *bars, PAPER)
        axes.set_title(labels[index], loc="left", fontsize="medium", pad=4)
        axes.yaxis.set_major_locator(
            MaxNLocator(2 if count > 2 else 4, integer=not chart.are_rates)
        )
        axes.xaxis.grid(visible=False)
        _format_values(axes.yaxis, chart.are_rates)
    _label_categories(panels[-1].xaxis, chart.series[0].x)
    panels[-1].set_xlabel(chart.x_label)
    figure.supylabel(chart.y_label, fontsize="medium")
    _add_legend(figure, chart)
    return figure


def _bars(chart: Plot) -> Figure:
    [series] = chart.series
    figure, axes = _canvas(0.9 + 0.24 * len(series.x))
    places, values = range(len(series.x)), _numbers(series.y)
    axes.barh(places, values, color=COLOURS[0])
    if series.low:
        axes.hlines(places, _numbers(series.low), _numbers(series.high), color=INK)
    _mark_best(axes, series, values, places, PAPER)
    _lay_down(axes, series.x, chart)
    _add_legend(figure, chart)
    return figure


def _intervals(chart: Plot) -> Figure:
    categories = list(dict.fromkeys(name for series in chart.series for name in series.x))
    count = len(chart.series)
    figure, axes = _canvas(1 + len(categories) * (0.14 * count + 0.12))
    handles = []
    for index, series in enumerate(chart.series):
        offset = 0.7 * ((index + 0.5) / count - 0.5)
        places = [categories.index(name) + offset for name in series.x]
        look = _look(index)
        if series.low:
            axes.hlines(places, _numbers(series.low), _numbers(series.high), color=look["color"])
        handles += axes.plot(_numbers(series.y), places, linestyle="", markersize=4, **look)
        _mark_best(axes, series, _numbers(series.y), places, look["color"])
    for place in range(1, len(categories)):
        axes.axhline(place - 0.5, color=GRID, linewidth=0.8)
    _lay_down(axes, categories, chart)
    _add_legend(figure, chart, handles, _series_labels(chart))
    return figure


def _heatmap(chart: Plot) -> Figure:
    figure, axes = _canvas(3.6)
    columns, rows = chart.series[0].x, [series.label for series in chart.series]
    cells = axes.pcolormesh(
        [n - 0.5 for n in range(len(columns) + 1)],
        [n - 0.5 for n in range(len(rows) + 1)],
        [_numbers(series.y) for series in chart.series],
        cmap="viridis",
        edgecolors="face",
    )
    for row, series in enumerate(chart.series):
        _mark_best(axes, series, range(len(columns)), [row] * len(columns), PAPER)
    scale = figure.colorbar(cells, label=chart.z_label)
    if scale.solids is not None:
        scale.solids.set(rasterized=False, edgecolor="face")
    _format_values(scale.ax.yaxis, chart.are_rates)
    _label_categories(axes.xaxis, columns, room=_CHARACTERS_ACROSS * 2 // 3)
    _label_categories(axes.yaxis, rows)
    across, up = short_labels([chart.x_label, chart.y_label], _POINTS_PER_LONG_LABEL)
    axes.set(xlabel=across, ylabel=up)
    axes.grid(visible=False)
    _add_legend(figure, chart)
    return figure


_DRAWERS = {
    "lines": _lines,
    "histograms": _histograms,
    "bars": _bars,
    "intervals": _intervals,
    "heatmap": _heatmap,
}


def _canvas(height: float) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH, height), layout="constrained")
    return figure, figure.subplots()


def _look(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def _numbers(values: Iterable[float | None]) -> list[float]:
    return [math.nan if value is None else value for value in values]


def _series_labels(chart: Plot) -> list[str]:
    return short_labels((series.label for series in chart.series), _POINTS_PER_LONG_LABEL)


def _mark_best(
    axes: Axes, series: Series, across: Iterable[float], up: Iterable[float], colour: str
) -> None:
    """A star on each best value. `across` and `up` are where the series' points were drawn."""
    points = zip(series.x, across, up, strict=True)
    if best := [(x, y) for place, x, y in points if place in series.best]:
        axes.plot(*zip(*best, strict=True), color=colour, gid="best", zorder=3, **_STAR)


def _format_values(axis: Axis, are_rates: bool) -> None:
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{100 * value:.6g}%" if are_rates else f"{value:,.10g}")
    )


def _label_categories(axis: Axis, labels: Sequence[Any], room: int = _CHARACTERS_ACROSS) -> None:
    """As many as fit side by side, counted back from the last."""
    texts = list(map(str, labels))
    every = math.ceil(len(texts) * (max(map(len, texts)) + 1) / room)
    places = range(len(texts) - 1, -1, -every)
    axis.set_ticks(places, [texts[place] for place in places])


def _lay_down(axes: Axes, categories: Sequence[Any], chart: Plot) -> None:
    axes.set_yticks(range(len(categories)), short_labels(categories))
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, ylim=(len(categories) - 0.4, -0.6))
    axes.yaxis.grid(visible=False)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    _format_values(axes.xaxis, chart.are_rates)


def _add_legend(
    figure: Figure, chart: Plot, handles: Sequence[Any] = (), labels: Sequence[str] = ()
) -> None:
    """Below the chart, which grows to make room."""
    if any(series.best for series in chart.series):
        handles, labels = [*handles, Line2D([], [], color=PAPER, **_STAR)], [*labels, "best"]
    if not labels:
        return
    widest = max(map(points_wide, labels)) + _POINTS_PER_LEGEND_KEY
    columns = max(1, min(4, int(72 * _WIDTH / widest)))
    figure.set_figheight(figure.get_figheight() + 0.2 * math.ceil(len(labels) / columns))
    # Labels are set afterwards, since Matplotlib hides any that starts with an underscore.
    stand_ins = [label.replace("_", "-") or " " for label in labels]
    legend = figure.legend(
        handles, stand_ins, loc="outside lower center", ncols=columns, frameon=False
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)
