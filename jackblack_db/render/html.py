"""Filling in the page templates."""

import os
import sys
import threading
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from jackblack_db.core.charts import Chart
from jackblack_db.core.extras import require_extra
from jackblack_db.core.text import printable_lines
from jackblack_db.render.numbers import heading, shown
from jackblack_db.render.tables import Section

_IMPORTING = threading.Lock()


@dataclass(frozen=True)
class Page:
    """A page's parts in the order shown. `details` are tables that follow the charts."""

    title: str
    facts: Mapping[str, object] = field(default_factory=dict)
    command: str | None = None
    sections: Sequence[Section] = ()
    notes: Sequence[str] = ()
    charts: Iterable[Chart] = ()
    details: Sequence[Section] = ()


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("jackblack_db.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"heading": heading, "shown": lambda value, name="": shown(name, value)}
    return environment


def page_html(page: Page, template: str = "page.html", **extra: object) -> str:
    require_extra("html")
    _import_matplotlib()
    from jackblack_db.render.charts import chart_svg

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
