"""Columns of text set in a given width, with no word, number or interval broken."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

GAP = "  "
_UNBREAKABLE = re.compile(r"\(\S+ to \S+\)\S*|[^ ]+")
_COMMAND = "jackblack-db "


class Column(NamedTuple):
    """A heading and then a cell a row."""

    cells: Sequence[str]
    to_right: bool

    @property
    def widest(self) -> int:
        """A command is left to run over the edge, since in pieces it could not be pasted."""
        return max((width_of(c) for c in self.cells if not c.startswith(_COMMAND)), default=0)

    @property
    def narrowest(self) -> int:
        texts = (cell for cell in self.cells if not cell.startswith(_COMMAND))
        return max((width_of(w) for text in texts for w in _UNBREAKABLE.findall(text)), default=1)


def fitted_lines(columns: Sequence[Column], width: int) -> Iterator[str]:
    """One table if wrapping its cells is enough, and else several, one below another."""
    if span([column.narrowest for column in columns]) <= width:
        yield from _wrapped_lines(columns, width)
        return
    for number, panel in enumerate(_panels(columns, width)):
        if number:
            yield "\n"
        yield from _wrapped_lines(panel, width)


def line_of(cells: Sequence[str], widths: Sequence[int], to_right: Sequence[bool]) -> str:
    return GAP.join(map(padded, cells, widths, to_right)).rstrip() + "\n"


def span(widths: Sequence[int]) -> int:
    return sum(widths) + len(GAP) * (len(widths) - 1)


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int, to_right: bool = False) -> str:
    padding = " " * (width - width_of(text))
    return padding + text if to_right else text + padding


def wrapped(text: str, width: int) -> list[str]:
    """The text's lines.

    >>> wrapped("34.31% (33.39 to 35.22)", 16)
    ['34.31%', '(33.39 to 35.22)']
    """
    if width_of(text) <= width or text.startswith(_COMMAND):
        return [text]
    lines: list[str] = []
    for word in _UNBREAKABLE.findall(text):
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines or [""]


def _wrapped_lines(columns: Sequence[Column], width: int) -> Iterator[str]:
    widths, to_right = _shared_out(columns, width), [column.to_right for column in columns]
    for row in zip(*(column.cells for column in columns), strict=True):
        for cells in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            yield line_of(cells, widths, to_right)


def _shared_out(columns: Sequence[Column], width: int) -> list[int]:
    """Take room, a character at a time, from the column that has the least to wrap."""
    least = [column.narrowest for column in columns]
    widths = [min(column.widest, max(width, n)) for column, n in zip(columns, least, strict=True)]
    lengths = [Counter(map(width_of, column.cells)) for column in columns]

    def cost(n: int) -> tuple[int, int]:
        lines = (
            count * (max(size - 1, 0) // (widths[n] - 1)) for size, count in lengths[n].items()
        )
        return sum(lines), -widths[n]

    while span(widths) > width and (loose := [n for n, w in enumerate(widths) if w > least[n]]):
        widths[min(loose, key=cost)] -= 1
    return widths


def _panels(columns: Sequence[Column], width: int) -> Iterator[list[Column]]:
    """As many whole columns as fit, each time after those that tell the rows apart."""
    keys = _keys(columns, width // 2)
    panel: list[Column] = []
    for group in _groups(columns[len(keys) :]):
        if panel and span([column.widest for column in (*keys, *panel, *group)]) > width:
            yield [*keys, *panel]
            panel = []
        panel += group
    yield [*keys, *panel]


def _keys(columns: Sequence[Column], room: int) -> Sequence[Column]:
    """The fewest leading columns that tell the rows apart, or as many as have room."""
    count = 0
    while span([column.widest for column in columns[: count + 1]]) <= room:
        count += 1
        rows = list(zip(*(column.cells for column in columns[:count]), strict=True))
        if len(set(rows)) == len(rows):
            break
    return columns[:count]


def _groups(columns: Sequence[Column]) -> list[list[Column]]:
    """A heading that is used again, such as `exact`, makes sense only after its neighbour."""
    uses = Counter(column.cells[0] for column in columns)
    groups: list[list[Column]] = []
    for column in columns:
        if groups and uses[column.cells[0]] > 1:
            groups[-1].append(column)
        else:
            groups.append([column])
    return groups
