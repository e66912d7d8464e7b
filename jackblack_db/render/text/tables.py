"""Rows as an aligned table, CSV or JSON, streamed."""

import csv
import math
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Literal

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import DecisionGrid, Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import printable
from jackblack_db.render.text.json_text import json_list
from jackblack_db.render.text.layout import (
    GAP,
    Column,
    fitted_lines,
    line_of,
    padded,
    span,
    width_of,
    wrapped,
)

TableFormat = Literal["table", "csv", "json"]
Rows = Iterable[Sequence[Any]]

WIDTH = 80
BOM = "\ufeff"
_ROWS_MEASURED = 1_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class _Echo:
    """A file whose `write` returns its text, which `csv.writer` hands back in turn."""

    def write(self, text: str) -> str:
        return text


def render_rows(
    columns: Sequence[str], rows: Rows, format: TableFormat, width: int | None = None
) -> Iterator[str]:
    if format == "json":
        return json_list(dict(zip(columns, map(_json_cell, row), strict=True)) for row in rows)
    return csv_lines(columns, rows) if format == "csv" else table_lines(columns, rows, width)


def values_of(records: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> Rows:
    return ([record[name] for name in columns] for record in records)


def check_bom(bom: bool, format: str) -> None:
    if bom and format != "csv":
        raise InputError("--bom is only for CSV. Add --format csv.")


def csv_lines(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    writer = csv.writer(_Echo())
    for row in chain([columns], rows):
        yield writer.writerow([cell if type(cell) is int else _csv_cell(cell) for cell in row])


def table_lines(columns: Sequence[str], rows: Rows, width: int | None = None) -> Iterator[str]:
    """Columns sized by the first rows. If they pass `width`, they are wrapped or stacked."""
    remaining = iter(rows)
    first = list(islice(remaining, _ROWS_MEASURED))
    laid = _columns_of(columns, first)
    widths = [max(map(width_of, column.cells)) for column in laid]
    if width and span(widths) > width:
        yield from fitted_lines(laid, width)
        while more := list(islice(remaining, _ROWS_MEASURED)):
            yield "\n"
            yield from fitted_lines(_columns_of(columns, more), width)
        return
    to_right = [column.to_right for column in laid]
    for row in chain([columns], first, remaining):
        yield line_of(list(map(_table_cell, row)), widths, to_right)


def columns_that_fit(
    records: Sequence[Record], columns: Sequence[str], spare: Sequence[str], width: int
) -> list[str]:
    """`columns`, less as many of `spare`, from its start, as stand in the way of whole rows."""
    laid = _columns_of(columns, list(values_of(records, columns)))
    widths = {name: column.widest for name, column in zip(columns, laid, strict=True)}
    for name in spare:
        if span(list(widths.values())) > width:
            del widths[name]
    return list(widths)


def section_lines(sections: Iterable[Section]) -> Iterator[str]:
    """Titled tables, as wide as the terminal or else 80 columns."""
    for section in sections:
        yield paragraph(section.title)
        table = table_lines(section.columns, section.rows, _line_width())
        yield from table if section.rows else ["(none)\n"]
        yield "\n"


def page_lines(page: Page) -> Iterator[str]:
    """A page's answer, tables and notes as text."""
    if page.answer:
        yield paragraph(page.answer) + "\n"
    if page.grid:
        yield from _grid_lines(page.grid)
    yield from section_lines([*page.sections, *page.details])
    yield from map(paragraph, page.notes)


def paragraph(text: str) -> str:
    return "".join(f"{line}\n" for line in wrapped(printable(text), min(WIDTH, _line_width())))


def _grid_lines(grid: DecisionGrid) -> Iterator[str]:
    width = max(len(cell) for cells in grid.rows.values() for cell in cells)
    margin = max(map(len, (grid.corner, *grid.rows)))
    # A heading that is wider than the cells is written downwards.
    height = -(-max(map(len, grid.columns)) // width)
    headings = [heading.rjust(height * width) for heading in grid.columns]
    lines = [
        (grid.corner * (n == height - 1), [h[n * width : (n + 1) * width] for h in headings])
        for n in range(height)
    ]
    yield paragraph(grid.title)
    for label, cells in (*lines, *grid.rows.items()):
        yield f"{label:>{margin}}  {' '.join(cell.rjust(width) for cell in cells)}".rstrip() + "\n"
    yield "\n" + paragraph("; ".join(f"{code}: {text}" for code, text in grid.key.items()) + ".")


def flattened(row: Mapping[str, Any], prefix: str = "") -> Record:
    """A row for CSV, with each entry of a nested mapping as a column of its own.

    >>> flattened({"seat": 1, "by_card": {"A": {"hit": 2, "stand": 3}}})
    {'seat': 1, 'by_card_A_hit': 2, 'by_card_A_stand': 3}
    """
    flat: Record = {}
    for key, value in row.items():
        name = f"{prefix}{key}"
        flat |= flattened(value, f"{name}_") if isinstance(value, Mapping) else {name: value}
    return flat


def field_lines(fields: Record) -> Iterator[str]:
    """A line a name and value, leaving out what is empty. A long value goes on below."""
    texts = {printable(name): _table_cell(value) for name, value in fields.items()}
    margin = max(map(width_of, texts))
    for name, text in texts.items():
        for number, line in enumerate(wrapped(text, _line_width() - margin - len(GAP))):
            if line:
                yield f"{padded('' if number else name, margin)}{GAP}{line}\n"


def _line_width() -> int:
    return shutil.get_terminal_size((WIDTH, 0)).columns


def _columns_of(headings: Sequence[str], rows: Sequence[Sequence[Any]]) -> list[Column]:
    return [
        Column(list(map(_table_cell, cells)), any(isinstance(c, int | float) for c in cells))
        for cells in zip(headings, *rows, strict=True)
    ]


def _plain(cell: Any) -> Any:
    if isinstance(cell, list):
        return ", ".join("" if item is None else str(item) for item in cell)
    return cell.hex() if isinstance(cell, bytes) else cell


def _table_cell(cell: Any) -> str:
    if cell is None:
        return ""
    return f"{cell:.12g}" if isinstance(cell, float) else printable(str(_plain(cell)))


def _csv_cell(cell: Any) -> Any:
    cell = _plain(cell)
    # A spreadsheet would run such text as a formula; after an apostrophe it shows it.
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _json_cell(cell: Any) -> Any:
    if isinstance(cell, bytes):
        return cell.hex()
    return str(cell) if isinstance(cell, float) and math.isinf(cell) else cell
