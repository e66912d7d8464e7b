"""Reading a strategy chart from a file, in any of the ways that people lay one out.

A header is a line that lists the upcards. Each line below it is a row, whose label names one or
more hands. Any other line, such as a title or a key to the codes, is skipped.
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.blackjack.chart import (
    ACE_VALUE,
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
    StrategyChart,
    card_name,
    row_name,
)
from jackblack_db.games.blackjack.rules import TARGET

_SEPARATORS = ",;\t| "
_LONGEST_LINE = 2_000
# A line needs this many upcards to be taken for a header, or repeated moves to be taken for a row.
_FEWEST_COLUMNS = 5
# A label such as A,7 or "8 or less" may be cut by the separator, into up to this many more cells.
_MOST_EXTRA_LABEL_CELLS = 3
# Only a pair that may not be split makes these, so few printed charts have them.
_USUALLY_LEFT_OUT = (ChartRow("hard", 4), ChartRow("soft", 12))

_CARD_VALUES = {str(n): n for n in UPCARDS} | dict.fromkeys(("t", "j", "q", "k", "ten"), 10)
_CARD_VALUES |= dict.fromkeys(("a", "ace"), ACE_VALUE)
_CODE_SPELLINGS = {code.lower(): code for code in CODES} | {"d": "Dh", "r": "Rh", "sp": "P"}
_CODE_SPELLINGS |= {"hit": "H", "stand": "S", "split": "P", "double": "Dh", "surrender": "Rh"}
_KINDS = {"hard": "hard", "soft": "soft", "pair": "pair", "split": "pair"}
_KINDS |= {"h": "hard", "s": "soft", "p": "pair"}

_CARD = "(10|11|[2-9tjqka]|ten|ace)"
_SECTION_HEADING = re.compile("(hard|soft|pair|split)s?( (totals?|hands?|splitting))?:?")
_KIND_AND_HANDS = re.compile(f"(?:({'|'.join(_KINDS)})s?(?: of)? ?)?(.+)")
_TWO_CARDS = re.compile(f"{_CARD} ?([,;./-]?) ?{_CARD}")
_AND_ABOVE = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|above|over))")
_AND_BELOW = re.compile("(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))")
_RANGE_SIGN = re.compile(" ?(-|to) ?")
# This makes every dash a hyphen, and drops apostrophes and invisible characters.
_PLAIN_PUNCTUATION = str.maketrans("–—−", "---", "'\u200b\ufeff")


class _Header(NamedTuple):
    upcards: dict[int, int]
    """The upcard of each column of moves."""
    label: slice
    """The columns that hold a row's label."""


def read_chart(path: Path) -> StrategyChart:
    return parse_chart(read_lines(path), str(path))


def parse_chart(lines: Iterable[str], source: str) -> StrategyChart:
    """Return a whole chart, or raise an `InputError` that names `source` and the faulty place."""
    reader = _ChartReader()
    for line_no, cells in enumerate(_split_into_cells(lines, source), 1):
        try:
            reader.read_line(cells)
        except InputError as error:
            raise InputError(f"{source}, line {line_no}: {error}") from None
    chart = {(row, upcard): "H" for row in _USUALLY_LEFT_OUT for upcard in UPCARDS} | reader.chart
    if missing := list(_missing_cells(chart)):
        raise InputError(f"{source} has nothing for {'; '.join(missing)}.")
    return chart


def _split_into_cells(lines: Iterable[str], source: str) -> list[list[str]]:
    """Split the lines with the first separator that reveals a header."""
    lines = [normalize("NFKC", line[:_LONGEST_LINE].rstrip("\n")) for line in lines]
    for separator in _SEPARATORS:
        grid = [_cells_in(line, separator) for line in lines]
        if any(map(_header_in, grid)):
            return grid
    raise InputError(
        f"{source} has no line that lists the dealer's cards, 2 to 10 and A. "
        "`jackblack-db blackjack chart --format csv` writes a chart to edit."
    )


class _ChartReader:
    """Fills `chart` line by line, and remembers the last header and section heading."""

    def __init__(self) -> None:
        self.chart: dict[tuple[ChartRow, int], str] = {}
        self._header: _Header | None = None
        self._section = "hard"

    def read_line(self, cells: list[str]) -> None:
        if header := _header_in(cells):
            self._header = header
            self._note_section(cells[header.label])
        elif self._header is None or not self._read_row(cells, self._header):
            self._note_section(cells)

    def _note_section(self, cells: Sequence[str]) -> None:
        if found := _SECTION_HEADING.fullmatch(_joined(cells)):
            self._section = _KINDS[found[1]]

    def _read_row(self, cells: list[str], header: _Header) -> bool:
        """Add the line's moves to the chart. Return False if the line is not a row."""
        start, stop = header.label.start, header.label.stop
        self._note_section(cells[start : stop - 1])
        for extra in reversed(range(_MOST_EXTRA_LABEL_CELLS + 1)):
            if extra == 0 or _may_have_long_label(cells, header, extra):
                rows = _rows_named(_joined(cells[start : stop + extra]), self._section)
                if rows is not None:
                    self._fill(rows, cells[:stop] + cells[stop + extra :], header)
                    return True
        _refuse_unlabelled_moves(cells, header)
        return False

    def _fill(self, rows: list[ChartRow], cells: list[str], header: _Header) -> None:
        _refuse_extra_move(cells, header)
        for column, upcard in header.upcards.items():
            if column >= len(cells) or not (cell := cells[column]):
                continue
            for row in rows:
                place = f"row {row_name(row)}, column {card_name(upcard)}"
                if (code := _code_in(cell)) is None:
                    raise InputError(f"{place} has {quoted(cell)}; use one of {', '.join(CODES)}.")
                if row.kind != "pair" and "p" in code.lower():
                    raise InputError(f"{place} has {code}, but only a pair can be split.")
                if (earlier := self.chart.setdefault((row, upcard), code)) != code:
                    raise InputError(f"{place} has {code}, but an earlier line gave it {earlier}.")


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
    codes = [cell for cell in cells if cell.lower() in _CODE_SPELLINGS]
    # A key lists each code once, but a row of ten repeats some.
    if len(codes) - len(set(codes)) < _FEWEST_COLUMNS:
        return
    # Where the labels come last, a move too many pushes the label out of its column.
    if header.label.start > 0:
        _refuse_extra_move(cells, header)
    if label := _joined(cells[header.label]):
        raise InputError(f"the row {quoted(label)} is no hand such as 16, 17+, 5-8, A,7 or 8,8.")
    raise InputError("the row has moves but names no hand. Label it, such as 16, A,7 or 8,8.")


def _refuse_extra_move(cells: Sequence[str], header: _Header) -> None:
    """Raise an error for a move too many, which has probably pushed others into wrong columns."""
    if _has_move_at(cells, max(header.upcards) + 1):
        raise InputError(
            f"the row has more moves than the {len(header.upcards)} dealer's cards above it."
        )


def _has_move_at(cells: Sequence[str], column: int) -> bool:
    return column < len(cells) and _code_in(cells[column]) is not None


def _code_in(cell: str) -> str | None:
    return _CODE_SPELLINGS.get(cell.lower().replace("/", ""))


def _cells_in(line: str, separator: str) -> list[str]:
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
    values = (_CARD_VALUES.get(cell.lower().removesuffix(".0")) for cell in cells)
    upcards = {column: value for column, value in enumerate(values) if value}
    if len(set(upcards.values())) < _FEWEST_COLUMNS:
        return None
    # Labels usually come before the moves. If not, they are under the header's first other word.
    if min(upcards) > 0:
        return _Header(upcards, slice(0, min(upcards)))
    for column, cell in enumerate(cells):
        if cell and column not in upcards:
            return _Header(upcards, slice(column, column + 1))
    # The header has no cell above the labels, so each row is one cell longer than it.
    return _Header({column + 1: value for column, value in upcards.items()}, slice(0, 1))


def _rows_named(label: str, section: str) -> list[ChartRow] | None:
    """Return the rows that a label covers, or None if it names no hand.

    >>> [list(map(row_name, _rows_named(label, "soft"))) for label in ("a,7", "19+", "88")]
    [['soft 18'], ['soft 19', 'soft 20'], ['pair 8']]
    """
    if not (found := _KIND_AND_HANDS.fullmatch(label)):
        return None
    if not (span := _span_named(found[2], _KINDS.get(found[1], section))):
        return None
    return [row for row in CHART_ROWS if span[0] <= row <= span[1]]


def _span_named(text: str, kind: str) -> tuple[ChartRow, ChartRow] | None:
    """Return the lowest and highest hand of a text such as 16, 17+, "8 or less" or 5-8."""
    if hand := _hand_named(text, kind):
        return hand, hand
    if (above := _AND_ABOVE.fullmatch(text)) and (hand := _hand_named(above[1] or above[2], kind)):
        return hand, ChartRow(hand.kind, TARGET)
    if (below := _AND_BELOW.fullmatch(text)) and (hand := _hand_named(below[1] or below[2], kind)):
        return ChartRow(hand.kind, 0), hand
    for sign in _RANGE_SIGN.finditer(text):
        first, last = _hand_named(text[: sign.start()], kind), _hand_named(text[sign.end() :], kind)
        if first and last and first.kind == last.kind:
            return min(first, last), max(first, last)
    return None


def _hand_named(text: str, kind: str) -> ChartRow | None:
    """Read one hand: a total, two cards, or in a section of pairs one card."""
    if kind == "pair" and (value := _CARD_VALUES.get(text.removesuffix("s"))):
        return ChartRow("pair", value)
    if re.fullmatch("[0-9]{1,2}", text) and int(text) <= TARGET:
        return ChartRow("hard" if kind == "pair" else kind, int(text))
    if not (found := _TWO_CARDS.fullmatch(text)):
        return None
    low, high = sorted((_CARD_VALUES[found[1]], _CARD_VALUES[found[3]]))
    if low == high:
        return ChartRow("pair", low)
    # A-7 is a soft hand, but 9-11 is a range of totals.
    is_range = found[2] == "-" and "a" not in text
    return ChartRow("soft", ACE_VALUE + low) if high == ACE_VALUE and not is_range else None


def _missing_cells(chart: StrategyChart) -> Iterator[str]:
    for row in CHART_ROWS:
        upcards = [card_name(upcard) for upcard in UPCARDS if (row, upcard) not in chart]
        if len(upcards) == len(UPCARDS):
            yield f"{row_name(row)} against any card"
        elif upcards:
            yield f"{row_name(row)} against {', '.join(upcards)}"
