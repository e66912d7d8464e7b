"""Filling in the page templates."""

import os
import sys
import threading
from contextlib import suppress
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from jackblack_db.core.installation import require_extra
from jackblack_db.core.measures import NO_FIGURE
from jackblack_db.core.pages import Page
from jackblack_db.core.text import printable_lines

_IMPORTING = threading.Lock()


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("jackblack_db.render.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["shown"] = shown
    return environment


def shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return NO_FIGURE if value is None else str(value)


def page_html(page: Page, template: str = "page.html", **extra: object) -> str:
    require_extra("html")
    _import_matplotlib()
    from jackblack_db.render.pages.charts import chart_svg

    # Matplotlib escapes the text that it puts in an SVG.
    drawn = [
        (chart.title, Markup(chart_svg(chart, number)))
        for number, chart in enumerate(page.charts)
        if chart.series
    ]
    html = templates().get_template(template).render(page=page, charts=drawn, **extra)
    return printable_lines(html)


def _import_matplotlib() -> None:
    """A notebook's MPLBACKEND may name one that is not installed here. SVG needs none."""
    with _IMPORTING:
        if "matplotlib" in sys.modules:
            return
        backend = os.environ.pop("MPLBACKEND", "")
        try:
            import matplotlib
        finally:
            if backend:
                os.environ["MPLBACKEND"] = backend
        if backend:
            with suppress(ValueError):
                matplotlib.rcParams["backend"] = backend
