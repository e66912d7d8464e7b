"""A strategy chart: a rule for each total and total to beat, and its form as a CSV file.

A cell is kept as its *limit*: the hand hits while its lowest total is at most that.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import parse_range, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.jackblack.rules import HIGHEST_TARGET

Chart = tuple[tuple[int, ...], ...]
"""The limits, as `[total][to_beat]`. Totals run from 0, which no hand has, to the target less 1."""

NEVER, ALWAYS = 0, HIGHEST_TARGET
_WORDS = {"h": ALWAYS, "hit": ALWAYS, "s": NEVER, "stand": NEVER}
_LIMITED = re.compile(r"(?:h|hit) ?([0-9]{1,2})")
_NUMBER = "[0-9]{1,9}"
_SPAN = re.compile(f"{_NUMBER}(?: *[-–] *{_NUMBER}| to {_NUMBER})?")
_AND_ABOVE = re.compile(
    f"(?:>=|≥) ?{_NUMBER}|{_NUMBER} ?(?:[+]|(?:or|and) (?:more|up|higher|above|over))"
)
_AND_BELOW = re.compile(f"(?:<=|≤) ?{_NUMBER}|{_NUMBER} ?(?:or|and) (?:less|lower|below|under)")
_SEPARATORS = ",;\t"
_HOW_TO_START = "`jackblack-db strategy chart` writes a chart to edit."


def is_chart_file(strategy: object) -> bool:
    return str(strategy).strip().lower().endswith(".csv")


def cell_text(total: int, limit: int) -> str:
    """Write a cell as a chart's file does.

    >>> cell_text(25, 22), cell_text(20, 22), cell_text(25, NEVER)
    ('H22', 'H', 'S')
    """
    return "H" if limit >= total else "S" if limit == NEVER else f"H{limit}"


def chart_csv(chart: Chart) -> str:
    rows = [["total", *map(str, range(len(chart) + 1))]]
    for total, limits in list(enumerate(chart))[1:]:
        rows.append([str(total), *(cell_text(total, limit) for limit in limits)])
    return "".join(",".join(row) + "\n" for row in rows)


def read_chart(path: Path) -> Chart:
    return _parsed(read_lines(path), str(path))


@lru_cache(maxsize=256)
def stored_chart(source: str) -> Chart:
    return _parsed(source.splitlines(), "The stored chart")


def _parsed(lines: Iterable[str], name: str) -> Chart:
    """The highest total to beat that the header lists is the target that the chart is for."""
    rows = list(_filled_rows(lines, name))
    # Any line above the header is a title, which may have separators and numbers of its own.
    headers = list(takewhile(lambda row: not _has_moves(row[1]), rows))
    line_no, header = max(headers, key=lambda row: _totals_in(row[1]), default=(0, []))
    if not _totals_in(header):
        raise InputError(f"{name} has no header of totals to beat. {_HOW_TO_START}")
    # A line with no total and no move is a note.
    body = [(n, r) for n, r in rows if n > line_no and (_has_moves(r) or _numbers_in(r[0]))]
    highest_total = max((total for _, row in body for total in _numbers_in(row[0])), default=0)
    limits: dict[tuple[int, int], int] = {}
    try:
        columns = _header(header[1:], highest_total)
        for line_no, (label, *cells) in body:  # noqa: B007 (the error below names the line)
            _add_row(limits, label, cells, columns)
    except InputError as error:
        raise InputError(f"{name}, line {line_no}: {error}") from None
    target = max(column[-1] for column in columns.values())
    if missing := [str(total) for total in range(1, target) if (total, 0) not in limits]:
        raise InputError(f"{name} has no row for a total of {', '.join(missing)}.")
    return tuple(
        tuple(limits.get((total, to_beat), NEVER) for to_beat in range(target + 1))
        for total in range(target)
    )


def _is_move(cell: str) -> bool:
    return cell.lower() in _WORDS or bool(_LIMITED.fullmatch(cell.lower()))


def _has_moves(cells: Sequence[str]) -> bool:
    return any(map(_is_move, cells[1:]))


def _totals_in(header: Sequence[str]) -> int:
    return sum(bool(_numbers_in(cell)) for cell in header[1:])


def _numbers_in(label: str) -> list[int]:
    """Return the numbers of a label such as 25, 20-24 or 25+, and none for any other text."""
    is_label = any(form.fullmatch(label.lower()) for form in (_SPAN, _AND_ABOVE, _AND_BELOW))
    return list(map(int, re.findall("[0-9]+", label))) if is_label else []


def _totals_named(what: str, label: str, lowest: int, highest: int, last: int) -> range:
    """Read a label. One that is open above runs to `last`."""
    if _AND_ABOVE.fullmatch(text := label.lower()):
        [first] = parse_range(what, str(_numbers_in(text)[0]), lowest, highest)
        return range(first, max(first, last) + 1)
    if _AND_BELOW.fullmatch(text):
        text = f"{lowest}-{_numbers_in(text)[0]}"
    return parse_range(
        what, text.replace(" to ", "-") if _numbers_in(text) else label, lowest, highest
    )


def _filled_rows(lines: Iterable[str], name: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its line's number, without the empty cells that spreadsheets add."""
    lines = ["" if line.lstrip('" ').startswith("#") else line.rstrip("\n") for line in lines]
    separator = max(_SEPARATORS, key="".join(lines).count)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}.") from None


def _header(cells: Sequence[str], highest_total: int) -> dict[int, range]:
    """Return the totals to beat by their place. A column headed by words is for remarks."""
    last = min(highest_total + 1, HIGHEST_TARGET)
    try:
        columns = {
            place: _totals_named("A total to beat", cell, 0, HIGHEST_TARGET, last)
            for place, cell in enumerate(cells)
            if cell[:1].isdigit() or _numbers_in(cell)
        }
    except InputError as error:
        raise InputError(f"{error} {_HOW_TO_START}") from None
    listed = sorted(to_beat for column in columns.values() for to_beat in column)
    if len(listed) < 2 or listed != list(range(len(listed))):
        raise InputError(
            "The header must have a cell such as 'total', and then each total to beat once, from "
            f"0 to the target. {_HOW_TO_START}"
        )
    return columns


def _add_row(
    limits: dict[tuple[int, int], int],
    label: str,
    cells: Sequence[str],
    columns: Mapping[int, range],
) -> None:
    target = max(column[-1] for column in columns.values())
    totals = _totals_named("A row's total", label, 1, target - 1, target - 1)
    # A move among the remarks has probably been pushed there, and others into wrong columns.
    moves = sum(place in columns or _is_move(cell) for place, cell in enumerate(cells))
    if moves != len(columns) or len(cells) <= max(columns):
        raise InputError(f"The header has {len(columns)} columns, and this row {moves}.")
    if repeated := [total for total in totals if (total, 0) in limits]:
        raise InputError(f"The total {repeated[0]} has a row already.")
    for place, column in columns.items():
        limit = _limit_of(cells[place], column[0])
        limits |= {(total, to_beat): limit for total in totals for to_beat in column}


def _limit_of(cell: str, to_beat: int) -> int:
    if cell.lower() in _WORDS:
        return _WORDS[cell.lower()]
    if (limited := _LIMITED.fullmatch(cell.lower())) and int(limited[1]) <= ALWAYS:
        return int(limited[1])
    raise InputError(
        f"The cell for {to_beat} to beat is {quoted(cell)}. Write H to hit, S to stand, or such "
        "as H22 to hit while the lowest total is at most 22."
    )
