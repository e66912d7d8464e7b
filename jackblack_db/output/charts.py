"""Drawing chart data with Matplotlib, as SVG for a page or for a file of its own."""

import io
import math
import re
import textwrap
import threading
import warnings
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from jackblack_db.core.pages import Plot, Series
from jackblack_db.core.text import printable_lines

# These are Okabe and Ito's colours for colour-blind readers, without their faint yellow.
# Markers and dashes also differ, so colour is never the only sign.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#111111", "#cc79a7", "#e69f00", "#56b4e9")
INK, PAPER, GRID = "#1b1b1b", "#ffffff", "#e4e4e4"
_MARKERS = "os^Dv<P>X*"
_DASHES = ("-", "--", "-.", ":")
# A chart this narrow stays legible when a phone shrinks it.
_WIDTH_INCHES = 4.6
_POINTS_PER_INCH = 72
_POINTS_PER_LABEL = 135
_POINTS_PER_LONG_LABEL = 190
_POINTS_PER_LEGEND_KEY = 48
_CHARACTERS_ACROSS = 50
_POINTS_PER_CELL_LABEL = 80
_INCHES_PER_LABEL = 0.17
_MOST_NUMBERED_COLUMNS = 16
_MOST_MARKERS = 40
_MARKERS_ON_A_LONG_LINE = 12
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

_CHARACTERS_OF_CONTEXT = 3

# The style sheet gives these variables a value in dark mode only.
_CSS_VARIABLES = {
    **{colour: f"--dark-series-{number}" for number, colour in enumerate(COLOURS, 1)},
    INK: "--dark-ink",
    PAPER: "--dark-paper",
    GRID: "--dark-grid",
}
_COLOUR = re.compile("|".join(_CSS_VARIABLES))
# Matplotlib keeps its style in globals, so only one thread may draw at a time.
_STYLE_LOCK = threading.Lock()


def draw_chart(chart: Plot) -> Figure:
    """Draw the chart. The caller must have put `STYLE` in force."""
    return _DRAWERS[chart.kind](chart)


def add_title(figure: Figure, title: str) -> None:
    """Put the title above the figure, so that the chart keeps the size that it has in a page."""
    lines = textwrap.fill(title, _CHARACTERS_ACROSS)
    figure.text(0, 1.02, lines, fontweight="bold", verticalalignment="bottom")


def _draw_lines(chart: Plot) -> Figure:
    labels = [
        label + (f", best at {series.best[0]}" if len(series.best) == 1 else "")
        for label, series in zip(_series_labels(chart), chart.series, strict=True)
    ]
    figure, axes = _new_figure(2.9)
    handles = []
    for index, series in enumerate(chart.series):
        style, values = _series_style(index), _with_nans(series.y)
        line: dict[str, Any] = {"linestyle": _DASHES[index % len(_DASHES)], "linewidth": 1.4}
        marked = _marked_points(values, index)
        handles += axes.plot(series.x, values, markevery=marked, markersize=3.5, **line, **style)
        if series.low:
            band = _with_nans(series.low), _with_nans(series.high)
            axes.fill_between(series.x, *band, color=style["color"], alpha=0.2, linewidth=0)
        _mark_best(axes, series, series.x, values, style["color"])
    if chart.marks_zero:
        axes.axhline(0, color=INK, linewidth=0.9, zorder=1)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    _format_values(axes.xaxis, are_rates=False)
    if chart.x_ticks:
        axes.set_xticks(list(chart.x_ticks), list(chart.x_ticks.values()))
    _format_values(axes.yaxis, chart.are_rates)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    _add_legend(figure, chart, handles, labels)
    return figure


def _marked_points(values: Sequence[float], index: int) -> list[int]:
    """Choose the points that get a marker: all of a short line's, or a few of a long one's.

    The peak is always among them, because readers take the highest marker for it. The series'
    `index` staggers the rest, so that the markers of different lines do not cover each other.
    """
    known = [place for place, value in enumerate(values) if not math.isnan(value)]
    if len(known) <= _MOST_MARKERS:
        return known
    step = len(known) // _MARKERS_ON_A_LONG_LINE
    return sorted({*known[index % step :: step], max(known, key=values.__getitem__)})


def _draw_histograms(chart: Plot) -> Figure:
    count = len(chart.series)
    figure = Figure((_WIDTH_INCHES, max(2.9, 0.7 + 0.85 * count)), layout="constrained")
    panels = figure.subplots(count, sharex=True, sharey=True, squeeze=False)[:, 0]
    labels = _series_labels(chart)
    for index, (axes, series) in enumerate(zip(panels, chart.series, strict=True)):
        bars, colour = (range(len(series.x)), _with_nans(series.y)), _series_style(index)["color"]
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


def _draw_bars(chart: Plot) -> Figure:
    [series] = chart.series
    figure, axes = _new_figure(0.9 + 0.24 * len(series.x))
    places, values = range(len(series.x)), _with_nans(series.y)
    axes.barh(places, values, color=COLOURS[0])
    if series.low:
        axes.hlines(places, _with_nans(series.low), _with_nans(series.high), color=INK)
    _mark_best(axes, series, values, places, PAPER)
    _set_horizontal_axes(axes, series.x, chart)
    _add_legend(figure, chart)
    return figure


def _draw_intervals(chart: Plot) -> Figure:
    categories = list(dict.fromkeys(name for series in chart.series for name in series.x))
    count = len(chart.series)
    figure, axes = _new_figure(1 + len(categories) * (0.14 * count + 0.12))
    handles = []
    for index, series in enumerate(chart.series):
        # The series of one category are spread over 0.7 of its row.
        offset = 0.7 * ((index + 0.5) / count - 0.5)
        places = [categories.index(name) + offset for name in series.x]
        style = _series_style(index)
        if series.low:
            axes.hlines(
                places, _with_nans(series.low), _with_nans(series.high), color=style["color"]
            )
        handles += axes.plot(_with_nans(series.y), places, linestyle="", markersize=4, **style)
        _mark_best(axes, series, _with_nans(series.y), places, style["color"])
    for place in range(1, len(categories)):
        axes.axhline(place - 0.5, color=GRID, linewidth=0.8)
    _set_horizontal_axes(axes, categories, chart)
    _add_legend(figure, chart, handles, _series_labels(chart))
    return figure


def _draw_heatmap(chart: Plot) -> Figure:
    columns, rows = chart.series[0].x, [series.label for series in chart.series]
    figure, axes = _new_figure(max(3.6, 1 + _INCHES_PER_LABEL * len(rows)))
    least, most = chart.z_range or (None, None)
    cells = axes.pcolormesh(
        [n - 0.5 for n in range(len(columns) + 1)],
        [n - 0.5 for n in range(len(rows) + 1)],
        [_with_nans(series.y) for series in chart.series],
        cmap="viridis",
        edgecolors="face",
        vmin=least,
        vmax=most,
    )
    for row, series in enumerate(chart.series):
        _mark_best(axes, series, range(len(columns)), [row] * len(columns), PAPER)
    scale = figure.colorbar(cells, label=chart.z_label)
    if scale.solids is not None:
        # By default the colour scale would be embedded as a bitmap.
        scale.solids.set(rasterized=False, edgecolor="face")
    _format_values(scale.ax.yaxis, chart.are_rates)
    axes.set_yticks(range(len(rows)), short_labels(rows, _POINTS_PER_CELL_LABEL))
    _label_columns(figure, axes, columns)
    across, up = short_labels([chart.x_label, chart.y_label], _POINTS_PER_LONG_LABEL)
    axes.set(xlabel=across, ylabel=up)
    axes.grid(visible=False)
    _add_legend(figure, chart)
    return figure


def _label_columns(figure: Figure, axes: Axes, columns: Sequence[Any]) -> None:
    """Name every column, on end if need be. Only in a long row of numbers are some skipped."""
    room = _CHARACTERS_ACROSS // 2
    is_crowded = len(columns) * (max(len(str(column)) for column in columns) + 1) > room
    is_numbered = all(isinstance(column, int) for column in columns)
    if not is_crowded or (is_numbered and len(columns) > _MOST_NUMBERED_COLUMNS):
        _label_categories(axes.xaxis, columns, room)
        return
    axes.set_xticks(range(len(columns)), short_labels(columns, _POINTS_PER_CELL_LABEL), rotation=90)
    width = max(_WIDTH_INCHES, 2.4 + _INCHES_PER_LABEL * len(columns))
    figure.set_size_inches(width, figure.get_figheight() + 0.8)


_DRAWERS = {
    "lines": _draw_lines,
    "histograms": _draw_histograms,
    "bars": _draw_bars,
    "intervals": _draw_intervals,
    "heatmap": _draw_heatmap,
}


def _new_figure(height: float) -> tuple[Figure, Axes]:
    figure = Figure((_WIDTH_INCHES, height), layout="constrained")
    return figure, figure.subplots()


def _series_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def _with_nans(values: Iterable[float | None]) -> list[float]:
    """Replace None with NaN, which Matplotlib draws as a gap."""
    return [math.nan if value is None else value for value in values]


def _series_labels(chart: Plot) -> list[str]:
    return short_labels((series.label for series in chart.series), _POINTS_PER_LONG_LABEL)


def _mark_best(
    axes: Axes, series: Series, across: Iterable[float], up: Iterable[float], colour: str
) -> None:
    """Put a star on each best value. `across` and `up` are where the series' points were drawn."""
    points = zip(series.x, across, up, strict=True)
    if best := [(x, y) for place, x, y in points if place in series.best]:
        axes.plot(*zip(*best, strict=True), color=colour, gid="best", zorder=3, **_STAR)


def _format_values(axis: Axis, are_rates: bool) -> None:
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{100 * value:.6g}%" if are_rates else f"{value:,.10g}")
    )


def _label_categories(axis: Axis, labels: Sequence[Any], room: int = _CHARACTERS_ACROSS) -> None:
    """Label as many categories as fit in `room` characters, always including the last."""
    texts = list(map(str, labels))
    step = math.ceil(len(texts) * (max(map(len, texts)) + 1) / room)
    places = range(len(texts) - 1, -1, -step)
    axis.set_ticks(places, [texts[place] for place in places])


def _set_horizontal_axes(axes: Axes, categories: Sequence[Any], chart: Plot) -> None:
    """List the categories from top to bottom, and let the values run across."""
    axes.set_yticks(range(len(categories)), short_labels(categories, _POINTS_PER_LABEL))
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, ylim=(len(categories) - 0.4, -0.6))
    axes.yaxis.grid(visible=False)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    _format_values(axes.xaxis, chart.are_rates)


def _add_legend(
    figure: Figure, chart: Plot, handles: Sequence[Any] = (), labels: Sequence[str] = ()
) -> None:
    """Put the legend below the chart, and make the figure taller to hold it."""
    if any(series.best for series in chart.series):
        handles, labels = [*handles, Line2D([], [], color=PAPER, **_STAR)], [*labels, "best"]
    if not labels:
        return
    widest = max(map(width_in_points, labels)) + _POINTS_PER_LEGEND_KEY
    columns = max(1, min(4, int(_POINTS_PER_INCH * _WIDTH_INCHES / widest)))
    figure.set_figheight(figure.get_figheight() + 0.2 * math.ceil(len(labels) / columns))
    # Labels are set afterwards, since Matplotlib hides any that starts with an underscore.
    placeholders = [label.replace("_", "-") or " " for label in labels]
    legend = figure.legend(
        handles, placeholders, loc="outside lower center", ncols=columns, frameon=False
    )
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)


def short_labels(labels: Iterable[object], room: float) -> list[str]:
    """Shorten each label to `room` points.

    Labels that would then look alike show the part where they differ, or failing that a number.
    """
    texts = list(map(str, labels))
    short = {text: _shortened(text, room) for text in texts}
    for text in _ambiguous(short):
        others = [other for other in short if other != text]
        short[text] = _showing_difference(text, others, room)
    for text in _ambiguous(short):
        number = f" #{texts.index(text) + 1}"
        short[text] = _shortened(text, room - width_in_points(number)) + number
    return [short[text] for text in texts]


def _shortened(text: str, room: float) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    if width_in_points(text) <= room:
        return text
    return _truncated(text, room, f"…{text[-_CHARACTERS_OF_CONTEXT:]}")


@lru_cache(maxsize=1_000)
def width_in_points(text: str) -> float:
    return float(
        text_to_path.get_text_width_height_descent(text, FontProperties(), ismath=False)[0]
    )


def _ambiguous(short: dict[str, str]) -> list[str]:
    """Return the texts whose shortened label is also the label of another text."""
    uses = Counter(short.values())
    return [text for text, label in short.items() if uses[label] > 1 and label != text]


def _showing_difference(text: str, others: Sequence[str], room: float) -> str:
    """Keep the start of the text, then skip to just before it differs from all the others."""
    shared = max(len(commonprefix([text, other])) for other in others)  # noqa: RUF071
    start = _truncated(text, room / 3, "…")
    rest = text[max(0, shared - _CHARACTERS_OF_CONTEXT) :]
    return (
        start + rest
        if width_in_points(start + rest) <= room
        else _truncated(start + rest, room, "…")
    )


def _truncated(text: str, room: float, ending: str) -> str:
    """Return the longest start of the text that fits in `room` with the ending after it."""
    fitting = bisect(range(len(text)), room, key=lambda n: width_in_points(text[:n] + ending))
    return text[: max(0, fitting - 1)] + ending


def inline_svg(chart: Plot, number: int) -> str:
    """Return an `<svg>` element that takes its size and its dark colours from the page.

    `number` keeps the ids inside this chart apart from those of the page's other charts.
    """
    text = _svg(chart, str(number), with_title=False)
    opening, _, rest = text[text.index("<svg") :].partition(">")
    opening = re.sub(r' (xmlns\S*|width|height)="[^"]*"', "", opening)
    return f"{opening}>" + re.sub("<[^>]*>", _with_css_variables, rest)


def standalone_svg(chart: Plot) -> str:
    """Return an SVG file that has its title, and is dark on white wherever it is shown."""
    return printable_lines(_svg(chart, "", with_title=True))


def _svg(chart: Plot, salt: str, *, with_title: bool) -> str:
    style: list[Any] = ["default", STYLE, {"svg.hashsalt": salt}]
    with _STYLE_LOCK, matplotlib.style.context(style), warnings.catch_warnings():
        # The browser draws the text, with fonts for scripts that Matplotlib's own lacks.
        warnings.filterwarnings(
            "ignore", "(Glyph .* missing|Matplotlib currently does not support)"
        )
        figure, svg = draw_chart(chart), io.StringIO()
        if with_title:
            add_title(figure, chart.title)
        figure.savefig(svg, format="svg", bbox_inches="tight", pad_inches=0.12)
    text = re.sub(r"<metadata>.*?</metadata>", "", svg.getvalue(), count=1, flags=re.S)
    # Ids would repeat within a page, so the one that means something becomes a class.
    return re.sub(r'<g id="[^"]*"', "<g", text.replace('<g id="best"', '<g class="best"'))


def _with_css_variables(tag: re.Match[str]) -> str:
    return _COLOUR.sub(lambda colour: f"var({_CSS_VARIABLES[colour[0]]}, {colour[0]})", tag[0])
