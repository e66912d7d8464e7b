"""Filling in the page templates, with text and tables fitted to screens and paper."""

import math
import os
import re
import sys
import threading
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from markupsafe import Markup, escape

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.notebooks import NOTEBOOK_ROWS
from jackblack_db.core.pages import BarCell, Command, FigureCell, Matrix, Page, Section, VerdictCell
from jackblack_db.core.text import printable_lines
from jackblack_db.output.layout import width_of
from jackblack_db.stats.measures import NO_FIGURE

if TYPE_CHECKING:
    from jinja2 import Environment

_NUMBER = r"[-+−]?\d[\d,]{0,14}(?:\.\d{1,9})?%?"
# These only typeset sentences. They match "3.1% (2.9 to 3.3)", "2.9 to 3.3" and "3.1 ±0.2", and a
# command between backticks.
_INTERVAL = re.compile(
    rf"((?:{_NUMBER} )?\({_NUMBER} to {_NUMBER}\)|{_NUMBER}(?: to | ?± ?){_NUMBER})"
)
_INTERVAL_OR_WORD = re.compile(rf"{_INTERVAL.pattern}|\S+")
_COMMAND = re.compile(r"(?<!\S)`([a-z-]+ [^`]+)`")

_LONGEST_WHOLE_WORD = 16
# A digit of DejaVu Sans, the widest font that is common, and how much wider a bold heading is.
_EMS_PER_CHARACTER, _BOLD = 0.64, 1.1
_EMS_BETWEEN_COLUMNS = 0.9
_EMS_OF_A_SLIM_TABLE = 24
_ROWS_PER_PART = 16
# The most columns that fit across a sheet of paper.
_MATRIX_COLUMNS, _GRID_COLUMNS = 20, 32
_MOST_ROWS_BEFORE_THE_CHARTS = 30
_MOST_ROWS = 2_000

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
    require_extra("html")
    page = _with_every_table(page)
    parts = {
        "charts": _inline_charts(page),
        "sections": list(map(_html_table, page.sections)),
        "details": list(map(_html_table, page.details)),
        "matrix": page.matrix and matrix_section(page.matrix),
        "matrix_key": page.matrix and matrix_key(page.matrix),
        "matrix_parts": _parts(len(page.matrix.names), _MATRIX_COLUMNS) if page.matrix else [],
        "grid_parts": _parts(len(page.grid.columns), _GRID_COLUMNS) if page.grid else [],
    }
    return printable_lines(templates().get_template(template).render(page=page, **parts, **extra))


def _inline_charts(page: Page) -> list[tuple[str, Markup]]:
    if not page.charts:
        return []
    load_matplotlib()
    from jackblack_db.output.charts import inline_svg

    # Matplotlib escapes the text that it puts in an SVG.
    return [(chart.title, Markup(inline_svg(chart, n))) for n, chart in enumerate(page.charts)]


def arranged(page: Page) -> Page:
    """Put each table where HTML has it. One that is long follows the charts, after its excerpt."""
    sections, details = [], []
    for section in map(_without_bars, page.sections):
        if len(section.rows) <= _MOST_ROWS_BEFORE_THE_CHARTS or not section.in_text.excerpt:
            sections.append(section)
        else:
            sections.append(section.shortened())
            details.append(section)
    if page.matrix and page.matrix.summary:
        details.append(page.matrix.summary)
    return replace(page, sections=sections, details=[*details, *page.details])


def _with_every_table(page: Page) -> Page:
    page = arranged(page)
    details, notes = [], list(page.notes)
    for section in (*page.details, *page.more(), *filter(None, [page.commands])):
        if len(section.rows) <= _MOST_ROWS:
            details.append(_without_bars(section))
        else:
            rows = f'The {len(section.rows):,} rows of "{section.title}"'
            notes.append(f"{rows} are too many for a page; use --format csv.")
    return replace(page, details=details, notes=notes)


def _without_bars(section: Section) -> Section:
    first = section.rows[0] if section.rows else ()
    kept = [place for place, cell in enumerate(first) if not isinstance(cell, BarCell)]
    return section if len(kept) == len(first) else section.with_columns(kept)


def matrix_section(matrix: Matrix) -> Section:
    """Percentages lose a digit and their sign, so that a large class fits across a sheet."""
    rows = []
    for name, meetings in zip(matrix.names, matrix.cells, strict=True):
        row: list[VerdictCell | str] = [name]
        for value, kind in meetings:
            text = ""
            if value is not None:
                text = f"{100 * value:.1f}" if matrix.is_percentage else matrix.shown(value)
            row.append(VerdictCell(text, kind) if kind and text else text)
        rows.append(row)
    return Section(matrix.title, ["", *matrix.names], rows)


def matrix_key(matrix: Matrix) -> str:
    unit = " in %" if matrix.is_percentage else ""
    return f"The row's {matrix.label}{unit}, at its tables with the column."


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
    # Only `browse` sets this. A page that is a file links to nothing.
    environment.globals["site"] = None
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
    title, headings, rows = section.title, section.columns, section.rows
    columns = [list(map(cell_text, column)) for column in zip(headings, *rows, strict=False)]
    min_ems = _table_ems(
        [max([_BOLD * _min_width(top), *map(_min_width, rest)]) for top, *rest in columns]
    )
    full_ems = _table_ems([max(map(width_of, column)) for column in columns])
    part_count = math.ceil(len(rows) / _ROWS_PER_PART) if full_ems <= _EMS_OF_A_SLIM_TABLE else 1
    size = math.ceil(len(rows) / part_count) if rows else 1
    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    return HtmlTable(title, headings, parts, math.ceil(min_ems))


def _parts(columns: int, most: int) -> list[range]:
    """Cut the columns into nearly equal parts, with at most so many in each."""
    size = math.ceil(columns / math.ceil(columns / most))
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


def _typeset(content: object) -> Markup:
    """Escape a cell or a sentence, keep each interval on one line, and mark commands as code."""
    if isinstance(content, Command):
        return Markup("<code>{}</code>").format(_command_html(content))
    if isinstance(content, FigureCell):
        form = '<span class="interval">{}</span>' if content.interval else "{}"
        return Markup(form).format(str(content))
    html = _INTERVAL.sub(r'<span class="interval">\1</span>', str(escape(cell_text(content))))
    return Markup(_keep_options_whole(_COMMAND.sub(r"<code>\1</code>", html)))


def _command_html(command: str) -> Markup:
    return Markup(_keep_options_whole(str(escape(command))))


def _keep_options_whole(html: str) -> str:
    """Put each option in a span, because a browser would break `--seed` after its hyphens."""
    return re.sub(r"(?<![^\s>])--[a-z][a-z-]*", r"<span>\g<0></span>", html)


def notebook_fragment(page: Page) -> str:
    """Return the page's answer, notes and charts, and every table that its brief text has."""
    page = arranged(page)
    tables, notes = list(page.sections), list(page.notes)
    if page.matrix:
        title = f"{page.matrix.title}. {matrix_key(page.matrix)}"
        tables.append(matrix_section(page.matrix)._replace(title=title))
    tables += page.details
    try:
        charts = _charts(page)
    except TrackerError as error:
        charts = []
        notes.append(f"The charts are left out. {error}")
    template = templates().get_template("notebook.html")
    return printable_lines(
        template.render(page=page, tables=tables, charts=charts, notes=notes, most=NOTEBOOK_ROWS)
    )


def _charts(page: Page) -> list[tuple[str, str]]:
    """Each is an image, since a notebook may strip SVG that is written inline."""
    if not page.charts:
        return []
    load_matplotlib()
    from jackblack_db.output.charts import standalone_svg

    return [(c.title, b64encode(standalone_svg(c).encode()).decode()) for c in page.charts]
