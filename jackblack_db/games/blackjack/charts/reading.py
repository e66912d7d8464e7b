"""Reading a strategy chart from a file: its written rows become a code for every cell."""

import logging
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.blackjack.charts.chart import (
    CHART_ROWS,
    CODES,
    UPCARDS,
    ChartRow,
    StrategyChart,
    card_name,
    row_name,
    row_of_total,
)
from jackblack_db.games.blackjack.charts.codes import (
    IF_DAS,
    NO,
    YES,
    Move,
    is_answer,
    likelier_code,
    move_at,
    two_meanings,
)
from jackblack_db.games.blackjack.charts.labels import SURRENDERS, rows_named
from jackblack_db.games.blackjack.charts.layout import WrittenRow, rows_in, split_into_cells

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
