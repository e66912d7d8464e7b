"""Filling in the page templates."""

import os
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup

from jackblack_db.core.installation import require_extra
from jackblack_db.core.pages import Page, Verdict
from jackblack_db.core.text import printable_lines
from jackblack_db.render.pages.layout import (
    has_long_word,
    laid_out,
    shown,
    typeset,
    typeset_command,
)

if TYPE_CHECKING:
    from jinja2 import Environment

_IMPORTING = threading.Lock()


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("jackblack_db.render.pages"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"shown": shown, "typeset": typeset, "command": typeset_command}
    environment.tests |= {"long": has_long_word, "verdict": lambda cell: isinstance(cell, Verdict)}
    return environment


def page_html(page: Page, template: str = "page.html", **extra: object) -> str:
    load_matplotlib()
    from jackblack_db.render.pages.svg import inline_svg

    parts = {
        # Matplotlib escapes the text that it puts in an SVG.
        "charts": [(c.title, Markup(inline_svg(c, n))) for n, c in enumerate(page.charts)],
        "sections": list(map(laid_out, page.sections)),
        "details": list(map(laid_out, page.details)),
    }
    return printable_lines(templates().get_template(template).render(page=page, **parts, **extra))


def load_matplotlib() -> None:
    """A notebook's MPLBACKEND may name one that is not installed here. SVG needs none."""
    require_extra("html")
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
