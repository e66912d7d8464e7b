"""Finding the rows in a chart's file, in any of the ways that people lay one out.

A header is a line that lists the upcards. Each line below it is a row, whose label names one or
more hands. Any other line, such as a title or a key to the codes, is skipped.
"""

import csv
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.blackjack.charts.chart import ACE_VALUE
from jackblack_db.games.blackjack.charts.codes import is_answer, is_common_spelling, move_spelled
from jackblack_db.games.blackjack.charts.labels import Label, label_in, section_named, upcard_named

SEPARATORS = ",;\t| "
_LONGEST_LINE = 2_000
# A line needs this many upcards to be taken for a header, or repeated moves to be taken for a row.
_FEWEST_COLUMNS = 5
# A label such as A,7 or "8 or less" may be cut by the separator, into up to this many more cells.
_MOST_EXTRA_LABEL_CELLS = 3
# This makes every dash a hyphen, and drops apostrophes and invisible characters.
_PLAIN_PUNCTUATION = str.maketrans("–—−", "---", "'’\u200b\ufeff")


class WrittenRow(NamedTuple):
    label: Label
    cells: list[tuple[int, str]]
    """The upcard and the text of each cell that is not empty."""


class _Header(NamedTuple):
    upcards: dict[int, int]
    """The upcard of each column of moves."""
    label: slice
    """The columns that hold a row's label."""
    titles: Sequence[str]


def plain_lines(lines: Iterable[str]) -> list[str]:
    lines = [normalize("NFKC", line[:_LONGEST_LINE].rstrip("\n")) for line in lines]
    # Markdown's tables often have their labels in bold.
    return [line.replace("**", "") for line in lines]


def split_into_cells(lines: Iterable[str], source: str) -> list[list[str]]:
    """Split the lines with the first separator that reveals a header."""
    lines = plain_lines(lines)
    for separator in SEPARATORS:
        grid = [cells_in(line, separator) for line in lines]
        if any(map(_header_in, grid)):
            return grid
    raise InputError(
        f"{source} has no line that lists the dealer's cards, 2 to 10 and A. "
        "`jackblack-db blackjack chart --format csv` writes a chart to edit."
    )


def rows_in(grid: Iterable[list[str]], cautions: list[str]) -> list[WrittenRow]:
    """Return the rows, and add to `cautions` whatever their author may not have meant."""
    finder = _RowFinder(cautions)
    for line_no, cells in enumerate(grid, 1):
        try:
            finder.read_line(cells, line_no)
        except InputError as error:
            raise InputError(f"line {line_no}: {error}") from None
    return finder.rows


class _RowFinder:
    """Fills `rows` line by line, and remembers the last header and section heading."""

    def __init__(self, cautions: list[str]) -> None:
        self.rows: list[WrittenRow] = []
        self._cautions = cautions
        self._header: _Header | None = None
        self._section = "hard"

    def read_line(self, cells: list[str], line_no: int) -> None:
        if header := _header_in(cells):
            if len(header.upcards) >= 2 * len(set(header.upcards.values())):
                raise InputError("two charts stand side by side. Put one below the other.")
            self._header = header
            self._note_section(cells[header.label])
        elif self._header is None or not self._read_row(cells, self._header, line_no):
            self._note_section(cells)

    def _note_section(self, cells: Sequence[str]) -> None:
        self._section = section_named(_joined(cells)) or self._section

    def _read_row(self, cells: list[str], header: _Header, line_no: int) -> bool:
        """Add the line to the rows. Return False if it is not a row."""
        start, stop = header.label.start, header.label.stop
        self._note_section(cells[start : stop - 1])
        self._check_column_1(cells, header)
        for extra in reversed(range(_MOST_EXTRA_LABEL_CELLS + 1)):
            if extra == 0 or _may_have_long_label(cells, header, extra):
                label = label_in(_joined(cells[start : stop + extra]), self._section, line_no)
                if label:
                    self._add(label, cells[:stop] + cells[stop + extra :], header)
                    return True
        _refuse_unlabelled_moves(cells, header)
        if sum(map(is_answer, cells)) >= _FEWEST_COLUMNS:
            name = quoted(_joined(cells[header.label]))
            self._cautions.append(f"the row {name} on line {line_no} names no hand, so is skipped.")
        return False

    def _add(self, label: Label, cells: list[str], header: _Header) -> None:
        _refuse_extra_move(cells, header)
        filled = [
            (upcard, cells[column])
            for column, upcard in header.upcards.items()
            if column < len(cells) and cells[column]
        ]
        # A note can begin like a row, as in "Aces, count 1 or 11".
        if len(filled) >= _FEWEST_COLUMNS or any(move_spelled(cell) for _, cell in filled):
            self.rows.append(WrittenRow(label, filled))

    def _check_column_1(self, cells: Sequence[str], header: _Header) -> None:
        """Refuse or remark on a move in a column headed 1, which need not be the ace's."""
        if "1" not in header.titles or not _has_move_at(cells, column := header.titles.index("1")):
            return
        if others := [title for title in header.titles if upcard_named(title) == ACE_VALUE]:
            raise InputError(
                f"the header above has both '1' and {quoted(others[0])}, and either could mean "
                "the ace. Keep one, and head it A."
            )
        if column > 0 and header.titles[column - 1] == "0":
            raise InputError(
                "the header above counts from 0, so its '1' could mean the ace or the first "
                "column. Head the columns with cards, 2 to 10 and A."
            )
        if (caution := "the column headed 1 is read as the dealer's ace.") not in self._cautions:
            self._cautions.append(caution)


def _may_have_long_label(cells: Sequence[str], header: _Header, extra: int) -> bool:
    """Whether the row's label may take up `extra` more cells than the header allows for."""
    start, stop = header.label.start, header.label.stop
    overflow = cells[stop : stop + extra]
    if overflow and all(overflow):
        return True
    # An empty column after the labels is pushed along too, so only the last move shows the shift.
    parts = [cell for cell in cells[start : stop + extra] if cell]
    return len(parts) > extra and _has_move_at(cells, max(header.upcards) + extra)


def _refuse_unlabelled_moves(cells: Sequence[str], header: _Header) -> None:
    """Raise an error if a line that names no hand is nonetheless a row of moves."""
    # Y and N do not count, because they may answer another question, such as "Insurance?".
    codes = [cell for cell in cells if move_spelled(cell) and not is_answer(cell)]
    # A key lists each code once, but a row of ten repeats some.
    if len(codes) - len(set(codes)) < _FEWEST_COLUMNS:
        return
    # Where the labels come last, a move too many pushes the label out of its column.
    if header.label.start > 0:
        _refuse_extra_move(cells, header)
    if label := _joined(cells[header.label]):
        raise InputError(
            f"the row {quoted(label)} is no hand such as 16, 17+, 5-8, A,7 or 8,8. If it names a "
            "pair by one card, head its section Pairs."
        )
    raise InputError("the row has moves but names no hand. Label it, such as 16, A,7 or 8,8.")


def _refuse_extra_move(cells: Sequence[str], header: _Header) -> None:
    """Raise an error for a move too many, which has probably pushed others into wrong columns."""
    column = max(header.upcards) + 1
    if not _has_move_at(cells, column):
        return
    # A note beside the row, such as "yes" or "double if allowed", can read like a move.
    cell = cells[column]
    is_lone_answer = is_answer(cell) and not any(map(is_answer, cells[:column]))
    may_be_note = is_lone_answer or " " in cell or any(header.titles[column : column + 1])
    if not may_be_note or is_common_spelling(cell) or cell in cells[:column]:
        raise InputError(
            f"the row has more moves than the {len(header.upcards)} dealer's cards above it."
        )


def _has_move_at(cells: Sequence[str], column: int) -> bool:
    return column < len(cells) and move_spelled(cells[column]) is not None


def cells_in(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    # A spreadsheet that took a whole line for one cell puts it in quotes.
    if len(cells) == 1 and cells[0].count(separator) >= _FEWEST_COLUMNS:
        cells = next(csv.reader(cells, delimiter=separator))
    return [cell.translate(_PLAIN_PUNCTUATION).strip() for cell in cells]


def _joined(cells: Sequence[str]) -> str:
    """Return the cells as one lower-case text, with single spaces between its words."""
    return " ".join(" ".join(cells).lower().translate(_PLAIN_PUNCTUATION).split())


def _header_in(cells: Sequence[str]) -> _Header | None:
    upcards = {column: value for column, value in enumerate(map(upcard_named, cells)) if value}
    if len(set(upcards.values())) < _FEWEST_COLUMNS:
        return None
    titles = [cell.removesuffix(".0") for cell in cells]
    if "1" in titles and ACE_VALUE not in upcards.values():
        upcards[titles.index("1")] = ACE_VALUE
    # Labels usually come before the moves. If not, they are under the header's first other word.
    if min(upcards) > 0:
        return _Header(upcards, slice(0, min(upcards)), titles)
    for column, cell in enumerate(cells):
        if cell and column not in upcards:
            return _Header(upcards, slice(column, column + 1), titles)
    # The header has no cell above the labels, so each row is one cell longer than it.
    shifted = {column + 1: value for column, value in upcards.items()}
    return _Header(shifted, slice(0, 1), ["", *titles])
