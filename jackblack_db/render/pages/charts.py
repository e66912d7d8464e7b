"""Drawing chart data as inline SVG."""

import io
import math
import re
import threading
import warnings
from bisect import bisect
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import FuncFormatter, MaxNLocator

from jackblack_db.core.charts import Chart

# Okabe and Ito's colours for colour-blind readers, less their faint yellow. Markers and dashes
# also differ, so colour is never the only sign.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#CC79A7", "#E69F00", "#56B4E9")
_MARKERS = "os^Dv<P>X*"
_DASHES = ("-", "--", "-.", ":")
# Narrow enough to stay legible when a phone shrinks it.
_WIDTH = 4.6
_POINTS_PER_LABEL = 135
_POINTS_PER_LEGEND_KEY = 48
_CHARACTERS_ACROSS = 50
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
}
# A style is set in Matplotlib's globals, and put back afterwards.
_ONE_AT_A_TIME = threading.Lock()


def chart_svg(chart: Chart, number: int) -> str:
    """`number` keeps the ids inside this chart apart from those of others in the page."""
    style: list[Any] = ["default", _STYLE, {"svg.hashsalt": str(number)}]
    with _ONE_AT_A_TIME, matplotlib.style.context(style), warnings.catch_warnings():
        # The browser draws the text, with fonts for scripts that Matplotlib's own lacks.
        warnings.filterwarnings(
            "ignore", "(Glyph .* missing|Matplotlib currently does not support)"
        )
        svg = io.StringIO()
        _DRAWERS[chart.kind](chart).savefig(svg, format="svg", bbox_inches="tight", pad_inches=0.12)
    text = svg.getvalue()
    text = re.sub(r"<metadata>.*?</metadata>", "", text[text.index("<svg") :], count=1, flags=re.S)
    opening, _, rest = text.partition(">")
    opening = re.sub(r' (xmlns\S*|width|height)="[^"]*"', "", opening)
    return f"{opening}>" + re.sub(r'<g id="[^"]*"', "<g", rest)


def _lines(chart: Chart) -> Figure:
    figure, axes = _canvas(2.9 + _legend_height(chart))
    handles = []
    for index, series in enumerate(chart.series):
        every = max(1, len(series.x) // 12)
        spaced: dict[str, Any] = {
            "markevery": (index % every, every),
            "markersize": 4,
            "linewidth": 1.4,
        }
        dashes = _DASHES[index % len(_DASHES)]
        handles += axes.plot(
            series.x, _numbers(series.y), linestyle=dashes, **_look(index), **spaced
        )
        if series.low:
            band = _numbers(series.low), _numbers(series.high)
            axes.fill_between(series.x, *band, color=_look(index)["color"], alpha=0.2, linewidth=0)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    _format_values(axes.xaxis, are_rates=False)
    _format_values(axes.yaxis, chart.are_rates)
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label)
    _add_legend(figure, handles, chart)
    return figure


def _histograms(chart: Chart) -> Figure:
    count = len(chart.series)
    figure = Figure((_WIDTH, max(2.9, 0.7 + 0.85 * count)), layout="constrained")
    panels = figure.subplots(count, sharex=True, sharey=True, squeeze=False)[:, 0]
    for index, (axes, series) in enumerate(zip(panels, chart.series, strict=True)):
        axes.bar(range(len(series.x)), _numbers(series.y), color=_look(index)["color"])
        axes.set_title(_short(series.label), loc="left", fontsize="medium", pad=4)
        axes.yaxis.set_major_locator(
            MaxNLocator(2 if count > 2 else 4, integer=not chart.are_rates)
        )
        axes.xaxis.grid(visible=False)
        _format_values(axes.yaxis, chart.are_rates)
    _label_categories(panels[-1].xaxis, chart.series[0].x)
    panels[-1].set_xlabel(chart.x_label)
    figure.supylabel(chart.y_label, fontsize="medium")
    return figure


def _bars(chart: Chart) -> Figure:
    [series] = chart.series
    figure, axes = _canvas(0.9 + 0.24 * len(series.x))
    axes.barh(range(len(series.x)), _numbers(series.y), color=_COLOURS[0])
    _lay_down(axes, series.x, chart)
    return figure


def _intervals(chart: Chart) -> Figure:
    categories = list(dict.fromkeys(name for series in chart.series for name in series.x))
    count = len(chart.series)
    figure, axes = _canvas(1 + len(categories) * (0.14 * count + 0.12) + _legend_height(chart))
    handles = []
    for index, series in enumerate(chart.series):
        offset = 0.7 * ((index + 0.5) / count - 0.5)
        places = [categories.index(name) + offset for name in series.x]
        look = _look(index)
        axes.hlines(places, _numbers(series.low), _numbers(series.high), color=look["color"])
        handles += axes.plot(_numbers(series.y), places, linestyle="", markersize=4, **look)
    _lay_down(axes, categories, chart)
    _add_legend(figure, handles, chart)
    return figure


def _heatmap(chart: Chart) -> Figure:
    figure, axes = _canvas(3.6)
    columns, rows = chart.series[0].x, [series.label for series in chart.series]
    cells = axes.pcolormesh(
        [n - 0.5 for n in range(len(columns) + 1)],
        [n - 0.5 for n in range(len(rows) + 1)],
        [_numbers(series.y) for series in chart.series],
        cmap="viridis",
        edgecolors="face",
    )
    scale = figure.colorbar(cells, label=chart.z_label)
    if scale.solids is not None:
        scale.solids.set(rasterized=False, edgecolor="face")
    _format_values(scale.ax.yaxis, chart.are_rates)
    _label_categories(axes.xaxis, columns, room=_CHARACTERS_ACROSS * 2 // 3)
    _label_categories(axes.yaxis, rows)
    axes.set(xlabel=_short(chart.x_label, 190), ylabel=_short(chart.y_label, 190))
    axes.grid(visible=False)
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
    return {"color": _COLOURS[index % len(_COLOURS)], "marker": _MARKERS[index % len(_MARKERS)]}


def _numbers(values: Iterable[float | None]) -> list[float]:
    return [math.nan if value is None else value for value in values]


def _short(label: object, room: float = _POINTS_PER_LABEL) -> str:
    """Cut from the middle, since long names often differ only at the end."""
    text = str(label)
    if _points_wide(text) <= room:
        return text
    ending = f"…{text[-3:]}"
    kept = bisect(range(len(text)), room, key=lambda n: _points_wide(text[:n] + ending)) - 1
    return text[:kept] + ending


@lru_cache(maxsize=1_000)
def _points_wide(text: str) -> float:
    return float(
        text_to_path.get_text_width_height_descent(text, FontProperties(), ismath=False)[0]
    )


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


def _lay_down(axes: Axes, categories: Sequence[Any], chart: Chart) -> None:
    axes.set_yticks(range(len(categories)), [_short(name) for name in categories])
    axes.set(xlabel=chart.x_label, ylabel=chart.y_label, ylim=(len(categories) - 0.4, -0.6))
    axes.yaxis.grid(visible=False)
    axes.xaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
    _format_values(axes.xaxis, chart.are_rates)


def _legend_columns(chart: Chart) -> int:
    longest = max((_points_wide(_short(series.label)) for series in chart.series), default=0)
    return max(1, min(4, int(72 * _WIDTH / (longest + _POINTS_PER_LEGEND_KEY))))


def _legend_height(chart: Chart) -> float:
    return 0.2 * math.ceil(len(chart.series) / _legend_columns(chart))


def _add_legend(figure: Figure, handles: Sequence[Any], chart: Chart) -> None:
    # Labels are set afterwards, since Matplotlib hides any that starts with an underscore.
    columns = _legend_columns(chart)
    stand_ins = [_short(series.label).replace("_", "-") for series in chart.series]
    legend = figure.legend(
        handles, stand_ins, loc="outside lower center", ncols=columns, frameon=False
    )
    for text, series in zip(legend.get_texts(), chart.series, strict=True):
        text.set_text(_short(series.label))
