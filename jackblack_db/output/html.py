"""Filling in the page templates, with text and tables fitted to screens and paper."""

import math
import os
import re
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup, escape

from jackblack_db.core.installation import require_extra
from jackblack_db.core.pages import Page, Section, VerdictCell
from jackblack_db.core.text import printable_lines
from jackblack_db.output.layout import width_of
from jackblack_db.stats.measures import NO_FIGURE

if TYPE_CHECKING:
    from jinja2 import Environment

_NUMBER = r"[-+−]?\d[\d,]{0,14}(?:\.\d{1,9})?%?"
# This matches "3.1% (2.9 to 3.3)", "2.9 to 3.3" and "3.1 ±0.2".
_INTERVAL = re.compile(
    rf"((?:{_NUMBER} )?\({_NUMBER} to {_NUMBER}\)|{_NUMBER}(?: to | ?± ?){_NUMBER})"
)
_INTERVAL_OR_WORD = re.compile(rf"{_INTERVAL.pattern}|\S+")
_COMMAND = re.compile(r"(?<!\S)`([a-z-]+ [^`]+)`|^(jackblack-db .+)")

_LONGEST_WHOLE_WORD = 16
# A digit of DejaVu Sans, the widest font that is common, and how much wider a bold heading is.
_EMS_PER_CHARACTER, _BOLD = 0.64, 1.1
_EMS_BETWEEN_COLUMNS = 0.9
_EMS_OF_A_SLIM_TABLE = 24
_ROWS_PER_PART = 16
_COLUMNS_PER_PART = 20

_IMPORT_LOCK = threading.Lock()


class HtmlTable(NamedTuple):
    """A section as a page shows it. With less room than `ems`, each row becomes a block."""

    title: str
    columns: Sequence[str]
    parts: Sequence[Sequence[Sequence[Any]]]
    """The rows. Those of a long, slim table are cut into parts that stand side by side."""
    ems: int


def page_html(page: Page, template: str = "page.html", **extra: object) -> str:
    """Render a page. `extra` holds the variables of a template that extends the usual one."""
    load_matplotlib()
    from jackblack_db.output.svg import inline_svg

    parts = {
        # Matplotlib escapes the text that it puts in an SVG.
        "charts": [(c.title, Markup(inline_svg(c, n))) for n, c in enumerate(page.charts)],
        "sections": list(map(_html_table, page.sections)),
        "details": list(map(_html_table, page.details)),
        "matrix_parts": _matrix_parts(len(page.matrix.names)) if page.matrix else [],
    }
    return printable_lines(templates().get_template(template).render(page=page, **parts, **extra))


@cache
def templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("jackblack_db.output"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"cell_text": cell_text, "typeset": _typeset, "command": _command_html}
    environment.tests["long"] = _has_long_word
    environment.tests["verdict"] = lambda cell: isinstance(cell, VerdictCell)
    return environment


def load_matplotlib() -> None:
    """Import Matplotlib, even if a notebook's MPLBACKEND names a backend that is not installed.

    Such a name would make the import fail, although writing SVG needs no backend.
    """
    require_extra("html")
    with _IMPORT_LOCK:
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


def cell_text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return NO_FIGURE if value is None else str(value)


def _html_table(section: Section) -> HtmlTable:
    title, headings, rows = section
    columns = [list(map(cell_text, column)) for column in zip(headings, *rows, strict=False)]
    min_ems = _table_ems(
        [max([_BOLD * _min_width(top), *map(_min_width, rest)]) for top, *rest in columns]
    )
    full_ems = _table_ems([max(map(width_of, column)) for column in columns])
    part_count = math.ceil(len(rows) / _ROWS_PER_PART) if full_ems <= _EMS_OF_A_SLIM_TABLE else 1
    size = math.ceil(len(rows) / part_count) if rows else 1
    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    return HtmlTable(title, headings, parts, math.ceil(min_ems))


def _matrix_parts(columns: int) -> list[range]:
    """Cut the columns into nearly equal parts, each of which fits a sheet of paper."""
    size = math.ceil(columns / math.ceil(columns / _COLUMNS_PER_PART))
    return [range(start, min(start + size, columns)) for start in range(0, columns, size)]


def _table_ems(column_widths: Sequence[float]) -> float:
    return sum(column_widths) * _EMS_PER_CHARACTER + len(column_widths) * _EMS_BETWEEN_COLUMNS


def _min_width(text: str) -> int:
    """Return the width of the longest part of the text that a browser will not break."""
    widths = [0]
    for match in _INTERVAL_OR_WORD.finditer(text):
        interval = match[1]
        widths.append(len(interval) if interval else min(width_of(match[0]), _LONGEST_WHOLE_WORD))
    return max(widths)


def _has_long_word(text: str) -> bool:
    """Only a cell with such a word may break in the middle of one, so a number never does."""
    return any(width_of(word) > _LONGEST_WHOLE_WORD for word in text.split())


def _typeset(text: str) -> Markup:
    """Escape the text, keep each interval on one line, and mark each command as code."""
    html = _INTERVAL.sub(r'<span class="interval">\1</span>', str(escape(text)))
    return Markup(_keep_options_whole(_COMMAND.sub(r"<code>\1\2</code>", html)))


def _command_html(command: str) -> Markup:
    return Markup(_keep_options_whole(str(escape(command))))


def _keep_options_whole(html: str) -> str:
    """Put each option in a span, because a browser would break `--seed` after its hyphens."""
    return re.sub(r"(?<![^\s>])--[a-z][a-z-]*", r"<span>\g<0></span>", html)
