"""Charts as SVG, for a page or for a file of their own."""

import io
import re
import threading
import warnings
from typing import Any

import matplotlib.style

from jackblack_db.core.charts import Plot
from jackblack_db.core.text import printable_lines
from jackblack_db.output.charts import COLOURS, GRID, INK, PAPER, STYLE, add_title, draw_chart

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
