"""Rows as an aligned table, CSV or JSON, streamed."""

import csv
import math
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, Literal

from jackblack_db.core.pages import DecisionGrid, Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import printable
from jackblack_db.render.text.json_text import json_list

TableFormat = Literal["table", "csv", "json"]
Rows = Iterable[Sequence[Any]]

WIDTH = 80
_ROWS_MEASURED = 1_000
_GAP = "  "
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


def csv_lines(columns: Sequence[str], rows: Rows) -> Iterator[str]:
    writer = csv.writer(_Echo())
    for row in chain([columns], rows):
        yield writer.writerow([cell if type(cell) is int else _csv_cell(cell) for cell in row])


def table_lines(columns: Sequence[str], rows: Rows, width: int | None = None) -> Iterator[str]:
    """Columns sized by the first rows. A short table that is wider than `width` is folded."""
    remaining = iter(rows)
    first = list(islice(remaining, _ROWS_MEASURED))
    texts = [[_table_cell(cell) for cell in row] for row in chain([columns], first)]
    widths = [max(map(_width, column)) for column in zip(*texts, strict=True)]
    to_right = [
        any(isinstance(row[index], int | float) for row in first) for index in range(len(columns))
    ]
    if width and len(first) < _ROWS_MEASURED and sum(widths) + len(_GAP) * len(widths) > width:
        yield _folded(texts, to_right, width)
        return
    for row in chain(texts, (map(_table_cell, row) for row in remaining)):
        yield _GAP.join(map(_padded, row, widths, to_right)).rstrip() + "\n"


def section_lines(sections: Iterable[Section]) -> Iterator[str]:
    for title, columns, rows in sections:
        yield f"{title}\n"
        yield from table_lines(columns, rows) if rows else ["(none)\n"]
        yield "\n"


def page_lines(page: Page) -> Iterator[str]:
    """A page's tables and notes as text."""
    if page.grid:
        yield from _grid_lines(page.grid)
    yield from section_lines([*page.sections, *page.details])
    yield from map(paragraph, page.notes)


def paragraph(text: str) -> str:
    return textwrap.fill(text, WIDTH, break_long_words=False, break_on_hyphens=False) + "\n"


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


def flattened(row: Mapping[str, Any]) -> Record:
    """A row for CSV, with each entry of a nested mapping as a column of its own."""
    flat: Record = {}
    for name, value in row.items():
        nested = isinstance(value, Mapping)
        flat |= {f"{name}_{key}": item for key, item in value.items()} if nested else {name: value}
    return flat


def field_lines(fields: Record) -> Iterator[str]:
    """A line a name and value, leaving out what is empty."""
    texts = {printable(name): _table_cell(value) for name, value in fields.items()}
    width = max(map(_width, texts))
    for name, text in texts.items():
        if text:
            yield f"{_padded(name, width, False)}{_GAP}{text}\n"


def _folded(texts: list[list[str]], to_right: list[bool], width: int) -> str:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for heading, right in zip(texts[0], to_right, strict=True):
        justify: Literal["left", "right"] = "right" if right else "left"
        table.add_column(Text(heading), justify=justify, overflow="fold")
    for row in texts[1:]:
        table.add_row(*map(Text, row))
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        console.print(table)
    return captured.get()


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(text: str, width: int, to_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_right else text + padding


def _plain(cell: Any) -> Any:
    if isinstance(cell, list):
        return ", ".join(map(str, cell))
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
