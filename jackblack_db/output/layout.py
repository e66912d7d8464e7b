"""Fitting columns of text into a given width, with no word, number or interval broken.

Rich measures wide characters, but does not lay out the tables. Its `Table` cuts a long number
short, cannot split into several tables, and is about 40 times slower. Its wrapping breaks at every
kind of space, so it would split an interval, and importing it slows a short command by 5%.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

GAP = "  "
# An interval such as "(33.39 to 35.22)" counts as one word, and so does "34.31% ±0.92".
_WORD = re.compile(r"\(\S+ to \S+\)\S*|[^ ]+(?: ±[^ ]+)?")


class TextColumn(NamedTuple):
    """A column of a table. Its first cell is the heading."""

    cells: Sequence[str]
    is_numeric: bool

    @property
    def full_width(self) -> int:
        return max((width_of(cell) for cell in self.cells if not _is_command(cell)), default=0)

    @property
    def min_width(self) -> int:
        words = (
            word for cell in self.cells if not _is_command(cell) for word in _WORD.findall(cell)
        )
        return max(map(width_of, words), default=1)


def width_of(text: str) -> int:
    """Count the terminal cells that the text fills. ASCII text does not need to import Rich."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int, to_right: bool = False) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if to_right else text + padding


def wrapped(text: str, width: int) -> list[str]:
    """Break the text into lines.

    >>> wrapped("34.31% (33.39 to 35.22)", 16)
    ['34.31%', '(33.39 to 35.22)']
    """
    if width_of(text) <= width or _is_command(text):
        return [text]
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines or [""]


def table_width(column_widths: Sequence[int]) -> int:
    return sum(column_widths) + len(GAP) * (len(column_widths) - 1)


def row_line(cells: Sequence[str], widths: Sequence[int], to_right: Sequence[bool]) -> str:
    return GAP.join(map(padded, cells, widths, to_right)).rstrip() + "\n"


def fitted_lines(columns: Sequence[TextColumn], width: int) -> Iterator[str]:
    """Wrap the cells to fit the width. If that is not enough, split the table into several."""
    can_wrap = table_width([column.min_width for column in columns]) <= width
    for index, table in enumerate([columns] if can_wrap else _split_table(columns, width)):
        if index > 0:
            yield "\n"
        yield from _wrapped_rows(table, width)


def _is_command(text: str) -> bool:
    """A command is left to run over the edge, because a broken one could not be pasted."""
    return text.startswith("jackblack-db ")


def _wrapped_rows(columns: Sequence[TextColumn], width: int) -> Iterator[str]:
    widths, to_right = _column_widths(columns, width), [column.is_numeric for column in columns]
    for row in zip(*(column.cells for column in columns), strict=True):
        for cells in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            yield row_line(cells, widths, to_right)


def _column_widths(columns: Sequence[TextColumn], width: int) -> list[int]:
    """Narrow the table a character at a time, always in the column that would wrap the least."""
    minimums = [column.min_width for column in columns]
    widths = [min(column.full_width, max(width, column.min_width)) for column in columns]
    cell_widths = [Counter(map(width_of, column.cells)) for column in columns]

    def cost_of_narrowing(index: int) -> tuple[int, int]:
        """Estimate the line breaks in the narrowed column. A tie goes to the widest column."""
        room, cells = widths[index] - 1, cell_widths[index].items()
        return sum(count * (max(size - 1, 0) // room) for size, count in cells), -room

    while table_width(widths) > width:
        can_narrow = [index for index, minimum in enumerate(minimums) if widths[index] > minimum]
        if not can_narrow:
            break
        widths[min(can_narrow, key=cost_of_narrowing)] -= 1
    return widths


def _split_table(columns: Sequence[TextColumn], width: int) -> Iterator[Sequence[TextColumn]]:
    """Yield tables of as many unwrapped columns as fit. Each one repeats the key columns."""
    keys = _key_columns(columns, width // 2)
    part: list[TextColumn] = []
    for group in _column_groups(columns[len(keys) :]):
        if part and table_width([c.full_width for c in (*keys, *part, *group)]) > width:
            yield [*keys, *part]
            part = []
        part += group
    yield [*keys, *part]


def _key_columns(columns: Sequence[TextColumn], room: int) -> Sequence[TextColumn]:
    """Return the fewest leading columns that tell the rows apart, or as many as have room."""
    count = 0
    while table_width([column.full_width for column in columns[: count + 1]]) <= room:
        count += 1
        rows = list(zip(*(column.cells for column in columns[:count]), strict=True))
        if len(set(rows)) == len(rows):
            break
    return columns[:count]


def _column_groups(columns: Sequence[TextColumn]) -> list[list[TextColumn]]:
    """Keep a repeated heading, such as `exact`, with the column that gives it its meaning."""
    uses = Counter(column.cells[0] for column in columns)
    groups: list[list[TextColumn]] = []
    for column in columns:
        if groups and uses[column.cells[0]] > 1:
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups
