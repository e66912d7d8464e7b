"""Fitting text and tables to screens and paper."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from rich.cells import cell_len

from jackblack_db.core.measures import NO_FIGURE
from jackblack_db.core.pages import Section

_NUMBER = r"[-+−]?\d[\d,]{0,14}(?:\.\d{1,9})?%?"
_INTERVAL = re.compile(
    rf"((?:{_NUMBER} )?\({_NUMBER} to {_NUMBER}\)|{_NUMBER}(?: to | ?± ?){_NUMBER})"
)
_UNBREAKABLE = re.compile(rf"{_INTERVAL.pattern}|\S+")
_COMMAND = re.compile(r"(?<!\S)`([a-z-]+ [^`]+)`|^(jackblack-db .+)")

_LONGEST_WHOLE_WORD = 16
_EMS_PER_CHARACTER = 0.58
_EMS_BETWEEN_COLUMNS = 0.9
_EMS_OF_A_SLIM_TABLE = 22
_ROWS_PER_PART = 16


class Table(NamedTuple):
    """A section, laid out. With less room than `ems`, each row becomes a block of figures."""

    title: str
    columns: Sequence[str]
    parts: Sequence[Sequence[Sequence[Any]]]
    """The rows. Those of a long, slim table are cut into parts that stand side by side."""
    ems: int


def laid_out(section: Section) -> Table:
    title, columns, rows = section.title, section.columns, section.rows
    texts = [list(map(shown, column)) for column in zip(columns, *rows, strict=False)]
    narrowest = _ems([max(map(_longest_piece, column)) for column in texts])
    widest = _ems([max(map(cell_len, column)) for column in texts])
    count = math.ceil(len(rows) / _ROWS_PER_PART) if widest <= _EMS_OF_A_SLIM_TABLE else 1
    size = math.ceil(len(rows) / count) if rows else 1
    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    return Table(title, columns, parts, math.ceil(narrowest))


def shown(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return NO_FIGURE if value is None else str(value)


def has_long_word(text: str) -> bool:
    """Only such a word may break in the middle; a number never should."""
    return any(cell_len(word) > _LONGEST_WHOLE_WORD for word in text.split())


def typeset(text: str) -> Markup:
    """The text as HTML, with each interval kept on one line and each command as code."""
    html = _INTERVAL.sub(r'<span class="interval">\1</span>', str(escape(text)))
    return Markup(_whole_options(_COMMAND.sub(r"<code>\1\2</code>", html)))


def typeset_command(command: str) -> Markup:
    return Markup(_whole_options(str(escape(command))))


def _whole_options(html: str) -> str:
    """A browser would break `--seed` after its hyphens."""
    return re.sub(r"(?<![^\s>])--[a-z][a-z-]*", r"<span>\g<0></span>", html)


def _longest_piece(text: str) -> int:
    pieces = _UNBREAKABLE.finditer(text)
    return max(
        (len(p[0]) if p[1] else min(cell_len(p[0]), _LONGEST_WHOLE_WORD) for p in pieces), default=0
    )


def _ems(widths: Sequence[int]) -> float:
    return sum(widths) * _EMS_PER_CHARACTER + len(widths) * _EMS_BETWEEN_COLUMNS
