"""Reading a strategy chart as people keep one."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.blackjack.chart import (
    ACE,
    CODES,
    ROWS,
    UPCARDS,
    Chart,
    Row,
    card_name,
    row_name,
)

_SEPARATORS = ",;\t| "
_LONGEST_LINE = 2_000
_FEWEST_COLUMNS = 5
_VALUES = {str(n): n for n in UPCARDS} | dict.fromkeys(("t", "j", "q", "k", "ten"), 10)
_VALUES |= dict.fromkeys(("a", "ace"), ACE)
_SPELLINGS = {code.lower(): code for code in CODES} | {"d": "Dh", "r": "Rh", "sp": "P"}
_SPELLINGS |= {"hit": "H", "stand": "S", "split": "P", "double": "Dh", "surrender": "Rh"}
# Only a pair that may not be split makes these, so few printed charts have them.
_USUALLY_LEFT_OUT = (("hard", 4), ("soft", 12))

_CARD = "(10|11|[2-9tjqka]|ten|ace)"
_KINDS = {"hard": "hard", "soft": "soft", "pair": "pair", "split": "pair"}
_KINDS |= {"h": "hard", "s": "soft", "p": "pair"}
_SECTION = re.compile("(hard|soft|pair|split)s?( (totals?|hands?|splitting))?:?")
_LABEL = re.compile(f"(?:({'|'.join(_KINDS)})s?(?: of)? ?)?(.+)")
_TWO_CARDS = re.compile(f"{_CARD} ?([,;./-]?) ?{_CARD}")
_AND_ABOVE = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|up|higher|above|over))")
_AND_BELOW = re.compile("(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|below|under))")
_PLAIN = str.maketrans("–—−", "---", "'\u200b\ufeff")


class _Header(NamedTuple):
    """The dealer's card of each column, and the columns that name the row."""

    upcards: dict[int, int]
    label: slice


def read_chart(path: Path) -> Chart:
    return parse_chart(read_lines(path), str(path))


def parse_chart(lines: Iterable[str], source: str) -> Chart:
    lines = [normalize("NFKC", line[:_LONGEST_LINE].rstrip("\n")) for line in lines]
    tables = ([_cells(line, separator) for line in lines] for separator in _SEPARATORS)
    table = next((table for table in tables if any(map(_header, table))), None)
    if table is None:
        raise InputError(
            f"{source} has no line that lists the dealer's cards, 2 to 10 and A. "
            "`jackblack-db blackjack chart --format csv` writes a chart to edit."
        )
    reader = _Reader()
    for line_no, cells in enumerate(table, 1):
        try:
            reader.read(cells)
        except InputError as error:
            raise InputError(f"{source}, line {line_no}: {error}") from None
    chart = {(row, up): "H" for row in _USUALLY_LEFT_OUT for up in UPCARDS} | reader.chart
    if missing := [text for row in ROWS if (text := _missing(chart, row))]:
        raise InputError(f"{source} has nothing for {'; '.join(missing)}.")
    return chart


class _Reader:
    def __init__(self) -> None:
        self.chart: dict[tuple[Row, int], str] = {}
        self._header: _Header | None = None
        self._section = "hard"

    def read(self, cells: list[str]) -> None:
        if header := _header(cells):
            self._header = header
            self._note_section(cells[header.label])
        elif self._header is None or not self._read_row(cells, self._header):
            self._note_section(cells)

    def _note_section(self, cells: Sequence[str]) -> None:
        if found := _SECTION.fullmatch(_joined(cells)):
            self._section = _KINDS[found[1]]

    def _read_row(self, cells: list[str], header: _Header) -> bool:
        """False for a line that is no row, such as a title or a key."""
        start, stop = header.label.start, header.label.stop
        self._note_section(cells[start : stop - 1])
        # A label such as A,7 or "8 or less" may have been cut into several cells.
        for end in range(stop + 3, stop - 1, -1):
            is_whole = end == stop or _is_pushed_right(cells, header, end - stop)
            label = _joined(cells[start:end])
            if is_whole and (rows := _rows_named(label, self._section)) is not None:
                self._fill(rows, cells[:stop] + cells[end:], header)
                return True
        codes = [cell for cell in cells if cell.lower() in _SPELLINGS]
        # A key lists each code once, but a row of ten repeats some.
        if len(codes) - len(set(codes)) >= _FEWEST_COLUMNS:
            if header.label.start:
                _refuse_extra_move(cells, header)
            if not label:
                raise InputError(
                    "the row has moves but names no hand. Label it, such as 16, A,7 or 8,8."
                )
            raise InputError(
                f"the row {quoted(label)} is no hand such as 16, 17+, 5-8, A,7 or 8,8."
            )
        return False

    def _fill(self, rows: list[Row], cells: list[str], header: _Header) -> None:
        _refuse_extra_move(cells, header)
        for column, upcard in header.upcards.items():
            if column >= len(cells) or not (cell := cells[column]):
                continue
            for row in rows:
                place = f"row {row_name(row)}, column {card_name(upcard)}"
                if (code := _code_in(cell)) is None:
                    raise InputError(f"{place} has {quoted(cell)}; use one of {', '.join(CODES)}.")
                if row[0] != "pair" and "p" in code.lower():
                    raise InputError(f"{place} has {code}, but only a pair can be split.")
                if (earlier := self.chart.setdefault((row, upcard), code)) != code:
                    raise InputError(f"{place} has {code}, but an earlier line gave it {earlier}.")


def _is_pushed_right(cells: Sequence[str], header: _Header, places: int) -> bool:
    """Whether the row's label may have spilled over into this many more cells."""
    spilled = cells[header.label.stop : header.label.stop + places]
    if spilled and all(spilled):
        return True
    # An empty column after the labels spills over too, so only the last move shows the shift.
    last = max(header.upcards) + places
    filled = [cell for cell in cells[header.label.start : header.label.stop + places] if cell]
    return len(filled) > places and last < len(cells) and _code_in(cells[last]) is not None


def _refuse_extra_move(cells: Sequence[str], header: _Header) -> None:
    """The other moves of such a row have probably been pushed into the wrong columns."""
    beyond = cells[max(header.upcards) + 1 :]
    if beyond and _code_in(beyond[0]):
        raise InputError(
            f"the row has more moves than the {len(header.upcards)} dealer's cards above it."
        )


def _code_in(cell: str) -> str | None:
    return _SPELLINGS.get(cell.lower().replace("/", ""))


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return line.split()
    # A spreadsheet that took a whole line for one cell puts it in quotes.
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    if len(cells) == 1 and cells[0].count(separator) >= _FEWEST_COLUMNS:
        cells = next(csv.reader(cells, delimiter=separator))
    return [cell.translate(_PLAIN).strip() for cell in cells]


def _joined(cells: Sequence[str]) -> str:
    return " ".join(" ".join(cells).lower().translate(_PLAIN).split())


def _header(cells: Sequence[str]) -> _Header | None:
    values = (_VALUES.get(cell.lower().removesuffix(".0")) for cell in cells)
    upcards = {column: value for column, value in enumerate(values) if value}
    if len(set(upcards.values())) < _FEWEST_COLUMNS:
        return None
    if lead := min(upcards):
        return _Header(upcards, slice(0, lead))
    named = (column for column, cell in enumerate(cells) if cell and column not in upcards)
    if (column := next(named, None)) is not None:
        return _Header(upcards, slice(column, column + 1))
    return _Header({column + 1: value for column, value in upcards.items()}, slice(0, 1))


def _rows_named(label: str, section: str) -> list[Row] | None:
    """
    >>> _rows_named("a,7", "hard"), _rows_named("19+", "soft"), _rows_named("88", "hard")
    ([('soft', 18)], [('soft', 19), ('soft', 20)], [('pair', 8)])
    """
    if not (found := _LABEL.fullmatch(label)):
        return None
    kind, text = _KINDS.get(found[1], section), found[2]
    spans = [(text, text, 0, 0)]
    if above := _AND_ABOVE.fullmatch(text):
        spans.append((above[1] or above[2], above[1] or above[2], 0, len(ROWS)))
    if below := _AND_BELOW.fullmatch(text):
        spans.append((below[1] or below[2], below[1] or below[2], len(ROWS), 0))
    spans += [(text[: d.start()], text[d.end() :], 0, 0) for d in re.finditer(" ?(-|to) ?", text)]
    for first, last, down, up in spans:
        low, high = _hand(first, kind), _hand(last, kind)
        if low and high and low[0] == high[0]:
            numbers = range(min(low, high)[1] - down, max(low, high)[1] + up + 1)
            return [row for row in ROWS if row[0] == low[0] and row[1] in numbers]
    return None


def _hand(text: str, kind: str) -> Row | None:
    if kind == "pair" and (value := _VALUES.get(text.removesuffix("s"))):
        return kind, value
    if re.fullmatch("[0-9]{1,2}", text) and int(text) <= 21:
        return "hard" if kind == "pair" else kind, int(text)
    if not (found := _TWO_CARDS.fullmatch(text)):
        return None
    low, high = sorted((_VALUES[found[1]], _VALUES[found[3]]))
    if low == high:
        return "pair", low
    is_range = found[2] == "-" and "a" not in text
    return ("soft", ACE + low) if high == ACE and not is_range else None


def _missing(chart: Chart, row: Row) -> str:
    upcards = [card_name(upcard) for upcard in UPCARDS if (row, upcard) not in chart]
    if len(upcards) == len(UPCARDS):
        return f"{row_name(row)} against any card"
    return f"{row_name(row)} against {', '.join(upcards)}" if upcards else ""
