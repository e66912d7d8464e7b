"""Streaming rows as an aligned table, CSV or JSON, and showing a page as text."""

import csv
import json
import math
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Literal

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import (
    BarCell,
    Command,
    DecisionGrid,
    FigureCell,
    Listing,
    Matrix,
    Page,
    Section,
)
from jackblack_db.core.text import printable, printable_json, printable_lines
from jackblack_db.output.layout import (
    GAP,
    TextColumn,
    fitted_lines,
    padded,
    row_line,
    table_width,
    width_of,
    wrapped,
)

_compact = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def json_document(value: object) -> str:
    return printable_json(json.dumps(value, ensure_ascii=False, indent=2)) + "\n"


def json_list(items: Iterable[object], indent: str = "") -> Iterator[str]:
    """Yield a JSON list with each item on a line of its own."""
    separator = "["
    for item in items:
        yield f"{separator}\n{indent}  {printable_json(_compact(item))}"
        separator = ","
    yield "[]\n" if separator == "[" else f"\n{indent}]\n"


def json_with_list(head: Mapping[str, object], key: str, items: Iterable[object]) -> Iterator[str]:
    """Yield the JSON object `head`, with a long list streamed as its last member."""
    yield json_document(head).removesuffix("\n}\n") + f",\n  {_compact(key)}: "
    yield from json_list(items, indent="  ")
    yield "}\n"


TableFormat = Literal["table", "csv", "json"]
Rows = Iterable[Sequence[Any]]
Row = Mapping[str, Any]
"""A row whose cells are found by name, which may be a `TypedDict`."""

WIDTH = 80
BOM = "\ufeff"
_ROWS_MEASURED = 1_000
_INDENT = "  "
_BAR_WIDTH = 12
_EIGHTHS = " ▏▎▍▌▋▊▉"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _EchoFile:
    """A file whose `write` returns the text, so that `csv.writer.writerow` returns its line."""

    def write(self, text: str) -> str:
        return text


def render_rows(
    columns: Sequence[str], rows: Rows, format: TableFormat, width: int | None = None
) -> Iterator[str]:
    if format == "json":
        return json_list(dict(zip(columns, map(_json_cell, row), strict=True)) for row in rows)
    return csv_lines(columns, rows) if format == "csv" else table_lines(columns, rows, width)


def values_of(records: Iterable[Row], columns: Sequence[str]) -> Rows:
    return ([record[name] for name in columns] for record in records)


def check_bom(bom: bool, format: str) -> None:
    if bom and format != "csv":
        raise InputError("--bom is only for CSV. Add --format csv.")


def csv_lines(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    writer = csv.writer(_EchoFile())
    for row in chain([columns], rows):
        # Most cells are integers, and skipping the call for them speeds up a large export.
        yield writer.writerow([cell if type(cell) is int else _csv_cell(cell) for cell in row])


def table_lines(columns: Sequence[str], rows: Rows, width: int | None = None) -> Iterator[str]:
    """Yield an aligned table. If it is wider than `width`, it is wrapped or split.

    The columns are sized by the first rows alone, so that a long table never has to fit in memory.
    """
    remaining = iter(rows)
    first = list(islice(remaining, _ROWS_MEASURED))
    text_columns = _text_columns(columns, first)
    widths = [max(map(width_of, column.cells)) for column in text_columns]
    if width and table_width(widths) > width:
        yield from fitted_lines(text_columns, width)
        while more := list(islice(remaining, _ROWS_MEASURED)):
            yield "\n"
            yield from fitted_lines(_text_columns(columns, more), width)
        return
    to_right = [column.is_numeric for column in text_columns]
    for row in chain([columns], first, remaining):
        yield row_line(list(map(_table_cell, row)), widths, to_right)


def columns_that_fit(
    records: Sequence[Row], columns: Sequence[str], spare: Sequence[str], width: int
) -> list[str]:
    """Drop the `spare` columns, in the order given, until the table fits without wrapping."""
    text_columns = _text_columns(columns, list(values_of(records, columns)))
    widths = {name: column.full_width for name, column in zip(columns, text_columns, strict=True)}
    for name in spare:
        if table_width(list(widths.values())) > width:
            del widths[name]
    return list(widths)


def section_lines(sections: Iterable[Section]) -> Iterator[str]:
    """Yield titled tables that fit the terminal, or 80 columns if there is no terminal."""
    for section in sections:
        yield paragraph(section.title)
        if not section.rows:
            yield "(none)\n"
        elif section.in_text.style == "entries":
            yield from _entry_lines(section)
        else:
            yield from table_lines(section.columns, section.rows, _line_width())
        yield "\n"


def page_lines(page: Page, *, full: bool = False) -> Iterator[str]:
    """Yield a page's answer, tables, notes and inputs as text."""
    if page.answer:
        yield paragraph(page.answer)
        for warning in page.warnings:
            is_command = isinstance(warning, Command)
            yield f"{_INDENT}{printable(warning)}\n" if is_command else paragraph(warning)
        yield "\n"
    if page.grid:
        yield from _grid_lines(page.grid)
        yield "\n" if page.sections else ""
    yield from section_lines(text_tables(page, full=full))
    yield from map(paragraph, _closing(page))
    if page.commands and page.commands.in_text.when != "never":
        yield from _script_lines(page.commands)
    yield from listing_lines(page.listings)


def listing_lines(listings: Iterable[Listing]) -> Iterator[str]:
    for title, diff in listings:
        yield f"\n{paragraph(title)}"
        if diff:
            yield f"{printable_lines(diff)}\n"


def text_tables(page: Page, *, full: bool = False) -> Iterator[Section]:
    """Yield the tables that a page's text has, trimmed as each of them says."""
    sections = list(page.sections)
    if matrix := page.matrix:
        sections.append(matrix.summary if matrix.summary and not full else _matrix_table(matrix))
    sections += page.details
    if full:
        sections += page.more()
    for section in sections:
        if section.in_text.when not in ("always", "full" if full else "brief"):
            continue
        table = _fitted(section if full else section.shortened())
        for title, places in section.in_text.parts.items():
            yield table.with_columns(places)._replace(title=title)
        if not section.in_text.parts:
            yield table


def fits(section: Section) -> bool:
    """Tell whether a table fits 80 columns without wrapping."""
    columns = _text_columns(section.columns, section.rows)
    return table_width([column.full_width for column in columns]) <= WIDTH


def _fitted(section: Section) -> Section:
    """Draw the bars, align the figures, and drop optional columns until the table fits."""
    layout = section.in_text
    if not section.rows or not (layout.optional or layout.aligned):
        return section
    columns = []
    for heading, *cells in zip(section.columns, *section.rows, strict=True):
        if isinstance(cells[0], BarCell):
            columns.append(_bars(cells))
        else:
            columns.append(_aligned(cells) if heading in layout.aligned else cells)
    section = section._replace(rows=list(zip(*columns, strict=True)))
    for dropped in layout.optional:
        if fits(section):
            break
        kept = [place for place, heading in enumerate(section.columns) if heading != dropped]
        section = section.with_columns(kept)
    return section


def _aligned(cells: Sequence[FigureCell]) -> list[str]:
    width = max(len(cell.number) for cell in cells)
    return [" " * (width - len(cell.number)) + str(cell) for cell in cells]


def _bars(cells: Sequence[BarCell]) -> list[str]:
    """Draw each value as a bar of block characters, to the nearest eighth of a character."""
    largest, bars = max(cell.value for cell in cells) or 1, []
    for cell in cells:
        whole, eighths = divmod(round(max(cell.value / largest, 0) * _BAR_WIDTH * 8), 8)
        bars.append(("█" * whole + _EIGHTHS[eighths]).rstrip())
    return bars


def _matrix_table(matrix: Matrix) -> Section:
    rows = []
    for name, meetings in zip(matrix.names, matrix.cells, strict=True):
        cells = [
            matrix.shown(value) + ("*" if kind == "better" else "") for value, kind in meetings
        ]
        rows.append([name, *cells])
    stars = "; * is a clear win" if matrix.has_verdicts else ""
    title = f"{matrix.title}: the row's {matrix.label} at tables with the column{stars}"
    return Section(title, ["", *matrix.names], rows)


def _entry_lines(section: Section) -> Iterator[str]:
    for subject, predicate, *details in section.rows:
        yield paragraph(f"{subject} {predicate}.")
        for detail in filter(None, details):
            for line in wrapped(printable(detail), WIDTH - len(_INDENT)):
                yield f"{_INDENT}{line}\n"


def _script_lines(section: Section) -> Iterator[str]:
    """Yield each row as a comment and its last cell's command, so that any can be pasted."""
    yield f"\n{section.title}:\n"
    for *about, command in section.rows:
        comment = ": ".join(filter(None, map(str, about)))
        yield f"# {printable(comment)}\n{printable(command)}\n"


def _closing(page: Page) -> Sequence[str]:
    if page.closing is not None:
        return page.closing
    facts = [f"{name} {_table_cell(value)}" for name, value in page.facts.items() if value]
    return [*page.notes, f"Inputs: {'; '.join(facts)}."] if facts else page.notes


def paragraph(text: str) -> str:
    return "".join(f"{line}\n" for line in wrapped(printable(text), min(WIDTH, _line_width())))


def _grid_lines(grid: DecisionGrid) -> Iterator[str]:
    width = max(len(cell) for cells in grid.rows.values() for cell in cells)
    margin = max(map(len, (grid.corner, *grid.rows)))
    if margin + 1 + len(grid.columns) * (1 + (widest := max(map(len, grid.columns)))) <= WIDTH:
        width = max(width, widest)
    *upper, last = _heading_lines(grid.columns, width)
    lines = [*(("", cells) for cells in upper), (grid.corner, last), *grid.rows.items()]
    yield paragraph(grid.title)
    for label, cells in lines:
        yield f"{label:>{margin}}  {' '.join(cell.rjust(width) for cell in cells)}".rstrip() + "\n"
    yield "\n" + paragraph("; ".join(f"{code}: {text}" for code, text in grid.key.items()) + ".")


def _heading_lines(headings: Sequence[str], width: int) -> Iterator[Sequence[str]]:
    """Cut the headings into pieces as wide as a cell, so that a long one is written downwards."""
    length = math.ceil(max(map(len, headings)) / width) * width
    for start in range(0, length, width):
        yield [heading.rjust(length)[start : start + width] for heading in headings]


def field_lines(fields: Row) -> Iterator[str]:
    """Yield a line for each name and value. A long value wraps, and an empty one is left out."""
    texts = {printable(name): _table_cell(value) for name, value in fields.items()}
    margin = max(map(width_of, texts))
    for name, text in texts.items():
        for number, line in enumerate(wrapped(text, _line_width() - margin - len(GAP))):
            if line:
                yield f"{padded(name if number == 0 else '', margin)}{GAP}{line}\n"


def _line_width() -> int:
    return shutil.get_terminal_size((WIDTH, 0)).columns


def _text_columns(headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[TextColumn]:
    return [
        TextColumn(list(map(_table_cell, cells)), any(isinstance(c, int | float) for c in cells))
        for cells in zip(headings, *rows, strict=True)
    ]


def _scalar(cell: Any) -> Any:
    """Turn a list or bytes into text, which is all that a table or CSV can hold."""
    if isinstance(cell, list):
        return ", ".join("" if item is None else str(item) for item in cell)
    return cell.hex() if isinstance(cell, bytes) else cell


def _table_cell(cell: Any) -> str:
    if cell is None:
        return ""
    return f"{cell:.12g}" if isinstance(cell, float) else printable(str(_scalar(cell)))


def _csv_cell(cell: Any) -> Any:
    cell = _scalar(cell)
    # A spreadsheet would run such text as a formula; after an apostrophe it shows it.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _json_cell(cell: Any) -> Any:
    if isinstance(cell, bytes):
        return cell.hex()
    # JSON has no number for infinity.
    return str(cell) if isinstance(cell, float) and math.isinf(cell) else cell
