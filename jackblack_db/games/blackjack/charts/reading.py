"""Reading a strategy chart from a file: its written rows become a code for every cell.

A header is a line that lists the upcards. Each line below it is a row, whose label names one or
more hands. Any other line, such as a title or a key to the codes, is skipped.
"""

import csv
import logging
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.blackjack.charts.chart import (
    ACE_VALUE,
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
    StrategyChart,
    card_name,
    row_name,
    row_of_total,
)
from jackblack_db.games.blackjack.charts.labels import (
    IF_DAS,
    NO,
    SURRENDERS,
    YES,
    Label,
    Move,
    is_answer,
    is_common_spelling,
    label_in,
    likelier_code,
    move_at,
    move_spelled,
    rows_named,
    section_named,
    two_meanings,
    upcard_named,
)

SEPARATORS = ",;\t| "
_LONGEST_LINE = 2_000
# A line needs this many upcards to be taken for a header, or repeated moves to be taken for a row.
_FEWEST_COLUMNS = 5
# A label such as A,7 or "8 or less" may be cut by the separator, into up to this many more cells.
_MOST_EXTRA_LABEL_CELLS = 3
# This makes every dash a hyphen, and drops apostrophes and invisible characters.
_PLAIN_PUNCTUATION = str.maketrans("–—−", "---", "'’\u200b\ufeff")

log = logging.getLogger(__name__)

_WARNING_WIDTH = 80
# Only a pair that may not be split makes these, so few printed charts have them.
_USUALLY_LEFT_OUT = (ChartRow("hard", 4), ChartRow("soft", 12))
_NEVER_SPLIT = (ChartRow("pair", 5), ChartRow("pair", 10))
# Printed charts stop where the play no longer changes. Each run of totals goes outward from the
# first at which a chart may stop.
_OUTER_TOTALS = (
    ("hard", (8, 7, 6, 5), "H"),
    ("hard", (17, 18, 19, 20), "S"),
    ("soft", (19, 20), "S"),
)
_SPLITS_IF_DAS = {"H": "Ph", "Dh": "Pd", "S": "Ps"}

_Codes = dict[tuple[ChartRow, int], str]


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


class _Cell(NamedTuple):
    line_no: int
    row: ChartRow
    upcard: int
    text: str
    move: Move
    amends: bool
    """Whether the cell is a surrender that leaves the fallback to the hand's own row."""

    @property
    def place(self) -> tuple[ChartRow, int]:
        return self.row, self.upcard


def read_chart(path: Path) -> StrategyChart:
    """Read a user's file, and warn of whatever is read in a way that they may not have meant."""
    chart, cautions = _chart_and_cautions(read_lines(path), str(path))
    for caution in cautions:
        text = f"Warning: in {path}, {caution}"
        lines = textwrap.wrap(text, _WARNING_WIDTH, break_long_words=False, break_on_hyphens=False)
        log.warning("%s", "\n".join(lines))
    return chart


def parse_chart(lines: Iterable[str], source: str) -> StrategyChart:
    """Return a whole chart, or raise an `InputError` that names `source` and the faulty place."""
    return _chart_and_cautions(lines, source)[0]


def _chart_and_cautions(lines: Iterable[str], source: str) -> tuple[StrategyChart, list[str]]:
    grid = split_into_cells(lines, source)
    cautions: list[str] = []
    try:
        cells = list(_cells_of(rows_in(grid, cautions)))
        _refuse_splits_in_disguise(cells)
        cautions += _doubts_about_s(cells)
        chart = _written_codes(cells)
        cautions += _fill_rows_left_out(chart)
        _add_surrenders(chart, cells)
        _play_unsplit_pairs_as_totals(chart, cells)
    except InputError as error:
        raise InputError(f"{source}, {error}") from None
    if missing := list(_missing_cells(chart)):
        raise InputError(f"{source} has nothing for {'; '.join(missing)}.")
    return chart, [*cautions, *_doubts_about_fallbacks(chart, cells)]


@contextmanager
def _errors_at(line_no: int, row: ChartRow, upcard: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        place = f"line {line_no}: row {row_name(row)}, column {card_name(upcard)}"
        raise InputError(f"{place} {error}") from None


def _cells_of(written: Sequence[WrittenRow]) -> Iterator[_Cell]:
    covered = rows_named([label for label, _ in written])
    for (label, texts), rows in zip(written, covered, strict=True):
        lists_surrenders = label.kind == SURRENDERS
        for upcard, text in texts:
            for row in rows:
                with _errors_at(label.line_no, row, upcard):
                    move = move_at(text, row, upcard)
                    if lists_surrenders and move.code == NO:
                        continue
                    if move.code not in CODES:
                        move = _answered(move, text, row, lists_surrenders=lists_surrenders)
                amends = lists_surrenders and move == Move("Rh", lacks_fallback=True)
                yield _Cell(label.line_no, row, upcard, text, move, amends)


def _answered(answer: Move, text: str, row: ChartRow, *, lists_surrenders: bool) -> Move:
    """Turn a yes into the move that the row asks about. A no waits for the row of the total."""
    if row.kind == "pair":
        if lists_surrenders:
            raise two_meanings(text, "split (P)", "surrender (Rp)")
        return Move("P") if answer.code == YES else answer
    if lists_surrenders and answer.code == YES:
        return Move("Rh", lacks_fallback=True)
    raise InputError(
        f"has {quoted(text)}, which could answer whether to hit or whether to double. "
        f"Use one of {', '.join(CODES)}."
    )


def _refuse_splits_in_disguise(cells: Sequence[_Cell]) -> None:
    """Refuse an S or a DS in a pair's row, where the rest of the chart suggests a split."""
    pairs = [cell for cell in cells if cell.row.kind == "pair"]
    answered = {cell.row for cell in pairs if is_answer(cell.text)}
    never_splits = not any("p" in cell.move.code.lower() for cell in pairs)
    spells_out_stand = any(cell.text.lower() == "stand" for cell in cells)
    for cell in pairs:
        with _errors_at(cell.line_no, *cell.place):
            if cell.text.lower() == "s" and never_splits and (answered or spells_out_stand):
                raise two_meanings(cell.text, "stand", "split (P)")
            if cell.move.code == "Ds" and cell.row in answered:
                raise two_meanings(cell.text, "double", "split if doubling may follow (Y/N)")


def _doubts_about_s(cells: Sequence[_Cell]) -> Iterator[str]:
    """Doubt an S in a chart that has another spelling for standing."""
    stands = [cell for cell in cells if cell.move.code == "S"]
    letter = next((cell for cell in stands if cell.text.lower() == "s"), None)
    words = [cell.text for cell in stands if cell.text.lower() != "s"]
    if not letter or not words:
        return
    # Whoever edits a chart of whole words may well type S, but ST is chosen to leave S free.
    if others := [word for word in words if word.lower() != "stand"]:
        with _errors_at(letter.line_no, *letter.place):
            rival = "split" if letter.row.kind == "pair" else "surrender"
            raise two_meanings(letter.text, f"stand, as {quoted(others[0])} does,", rival)
    yield (
        f"both {quoted(words[0])} and {quoted(letter.text)} (line {letter.line_no}) are read as "
        "stand. Write P to split, or Rh to surrender."
    )


def _written_codes(cells: Iterable[_Cell]) -> _Codes:
    chart: _Codes = {}
    for cell in cells:
        code = cell.move.code
        if not cell.amends and (earlier := chart.setdefault(cell.place, code)) != code:
            with _errors_at(cell.line_no, *cell.place):
                raise InputError(
                    f"has {code}, but an earlier line gave it {earlier}. If a new section begins "
                    "between them, head it Hard, Soft or Pairs."
                )
    return chart


def _fill_rows_left_out(chart: _Codes) -> list[str]:
    """Add the rows that printed charts leave out, and return a caution that names them."""
    for row in _USUALLY_LEFT_OUT:
        for upcard in UPCARDS:
            chart.setdefault((row, upcard), "H")
    written = {row for row, _ in chart}
    assumed = []
    for kind, totals, code in _OUTER_TOTALS:
        rows = [ChartRow(kind, total) for total in totals]
        last = max((index for index, row in enumerate(rows) if row in written), default=None)
        if last is None or not (beyond := sorted(rows[last + 1 :])):
            continue
        # Only the fallback carries on: a chart that surrenders 17 does not mean 18 too.
        if all(chart.get((rows[last], upcard), "").upper().endswith(code) for upcard in UPCARDS):
            chart |= {(row, upcard): code for row in beyond for upcard in UPCARDS}
            up_to = f" to {beyond[-1].number}" if len(beyond) > 1 else ""
            assumed.append(f"{row_name(beyond[0])}{up_to} will {CODES[code]}")
    for row in _NEVER_SPLIT:
        if row not in written:
            chart |= {(row, upcard): NO for upcard in UPCARDS}
            assumed.append(f"{row_name(row)} is played as {row_name(row_of_total(row))}")
    return [f"some rows are left out, so {'; '.join(assumed)}."] if assumed else []


def _add_surrenders(chart: _Codes, cells: Iterable[_Cell]) -> None:
    for cell in cells:
        if cell.amends:
            code = chart.get(cell.place, "H")
            if (amended := code if code.startswith("R") else f"R{code.lower()}") not in CODES:
                with _errors_at(cell.line_no, *cell.place):
                    raise InputError(f"surrenders, or else plays {code}. Use Rh, Rs or Rp.")
            chart[cell.place] = amended


def _play_unsplit_pairs_as_totals(chart: _Codes, cells: Iterable[_Cell]) -> None:
    for cell in cells:
        if cell.move.code == IF_DAS and (code := chart.get((row_of_total(cell.row), cell.upcard))):
            if code not in _SPLITS_IF_DAS:
                with _errors_at(cell.line_no, *cell.place):
                    raise InputError(
                        f"has {quoted(cell.text)}, but no code splits or else plays {code}, as "
                        "its total does. Use Ph, Pd or Ps."
                    )
            chart[cell.place] = _SPLITS_IF_DAS[code]
    for row, upcard in [place for place, code in chart.items() if code == NO]:
        # If the total has no code, that is reported as missing and the chart is not used.
        chart[row, upcard] = chart.get((row_of_total(row), upcard), NO)


def _doubts_about_fallbacks(chart: StrategyChart, cells: Iterable[_Cell]) -> Iterator[str]:
    doubted: defaultdict[tuple[str, str, str], list[str]] = defaultdict(list)
    for cell in cells:
        if (likelier := likelier_code(cell.move, cell.row)) and chart[cell.place] == cell.move.code:
            doubted[cell.text, cell.move.code, likelier].append(row_name(cell.row))
    for (text, code, likelier), rows in doubted.items():
        yield (
            f"{quoted(text)} on {' and '.join(dict.fromkeys(rows))} is read as {code}: "
            f"{CODES[code]}. You probably mean {likelier}: {CODES[likelier]}."
        )


def _missing_cells(chart: StrategyChart) -> Iterator[str]:
    for row in CHART_ROWS:
        upcards = [card_name(upcard) for upcard in UPCARDS if (row, upcard) not in chart]
        if len(upcards) == len(UPCARDS):
            yield f"{row_name(row)} against any card"
        elif upcards:
            yield f"{row_name(row)} against {', '.join(upcards)}"
