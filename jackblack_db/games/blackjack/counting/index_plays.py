"""Index plays, which depart from a chart at some counts, and the files that list them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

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
    cells_of,
    index_of,
    moves_of,
    row_name,
    row_of_total,
)
from jackblack_db.games.blackjack.charts.labels import (
    NO,
    YES,
    Move,
    label_in,
    move_at,
    move_spelled,
    rows_covered_by,
    section_named,
    upcard_named,
)
from jackblack_db.games.blackjack.charts.reading import SEPARATORS, cells_in, plain_lines
from jackblack_db.games.blackjack.play.table import SPLIT, SURRENDER
from jackblack_db.games.blackjack.rules import Rules

COLUMNS = ("hand", "dealer", "index", "from_index", "below_index")
INSURANCE = ChartRow("insurance", 0)
LARGEST_INDEX = 99

_HEADINGS = {
    "hand": "(?:(?:your|players?) )?hand|player",
    "dealer": "dealers?(?: (?:up ?card|card|shows))?|up ?card|vs|against",
    "index": "index|true count|tc",
    "from_index": "from index|from it up|at or above(?: index)?",
    "below_index": "below(?: index| it)?",
}
_INDEX = re.compile(
    r"(?:tc ?)?(?:>=|≥)? ?([+-]? ?[0-9]{1,9})(?:[.,]0*)? ?"
    r"(?:\+|(?:or|and|&) (?:more|up|higher|above|over))?"
)
_WITH_TOTAL = re.compile(r"(.+?) ?\((?:(?:hard|soft) )?([0-9]{1,2})\)")
_INSURANCE_ANSWERS = dict.fromkeys(("insure", "take", "take it"), YES)
_INSURANCE_ANSWERS |= dict.fromkeys(("", "decline", "dont insure", "do not insure"), NO)
_PLAIN_DOUBLE, _PLAIN_SURRENDER = Move("Dh", lacks_fallback=True), Move("Rh", lacks_fallback=True)


class IndexPlay(NamedTuple):
    """A row of an index table. It plays one code from its `threshold` up, and another below it.

    A row with the code `R` says whether to surrender. Its other code, if any, is how the hand is
    played on, unless the cell has a further row. Insurance has `Y` and `N`.
    """

    hand: ChartRow
    dealer: int
    threshold: int
    from_index: str
    below_index: str

    @property
    def is_surrender(self) -> bool:
        return "R" in (self.from_index, self.below_index)

    def record(self) -> dict[str, str | int]:
        hand = "insurance" if self.hand == INSURANCE else row_name(self.hand)
        values = hand, card_name(self.dealer), self.threshold, self.from_index, self.below_index
        return dict(zip(COLUMNS, values, strict=True))


ILLUSTRIOUS = (
    IndexPlay(INSURANCE, ACE_VALUE, 3, "Y", "N"),
    *(
        IndexPlay(ChartRow("pair", 10), dealer, count, "P", "S")
        for dealer, count in ((5, 5), (6, 4))
    ),
    *(
        IndexPlay(ChartRow("hard", total), dealer, count, from_index, below_index)
        for (from_index, below_index), totals in {
            ("S", "H"): {
                12: {2: 3, 3: 2, 4: 0, 5: -2, 6: -1},
                13: {2: -1, 3: -2},
                15: {10: 4},
                16: {9: 5, 10: 0},
            },
            ("Dh", "H"): {9: {2: 1, 7: 3}, 10: {10: 4, ACE_VALUE: 4}, 11: {ACE_VALUE: 1}},
            ("R", ""): {14: {10: 3}, 15: {9: 2, 10: 0, ACE_VALUE: 1}},
        }.items()
        for total, counts in totals.items()
        for dealer, count in counts.items()
    ),
)
"""Don Schlesinger's Illustrious 18 and Fab 4: for Hi-Lo, and a shoe that stands on soft 17."""


def insurance_index(plays: Iterable[IndexPlay]) -> int | None:
    return next((play.threshold for play in plays if play.hand == INSURANCE), None)


def cells_by_count(
    chart: StrategyChart, plays: Iterable[IndexPlay], rules: Rules
) -> dict[int, list[int]]:
    """Return the loop's array for each count, from just below the lowest index to the highest."""
    by_cell = plays_by_cell(play for play in plays if play.hand != INSURANCE)
    for (hand, dealer, is_surrender), (first, *_) in list(by_cell.items()):
        if is_surrender and (other := (first.from_index + first.below_index).replace("R", "")):
            always = first._replace(from_index=other, below_index=other)
            by_cell.setdefault((hand, dealer, False), [always])
    indices = [play.threshold for own in by_cell.values() for play in own]
    usual = cells_of(chart, rules)
    if not indices:
        return {0: usual}
    hands = {hand for hand, _, _ in by_cell}
    rows = [row for row in CHART_ROWS if {row, row_of_total(row)} & hands]
    charts = {}
    for count in range(min(indices) - 1, max(indices) + 1):
        codes = {cell: _code_at(count, own) for cell, own in by_cell.items()}
        charts[count] = cells = usual.copy()
        for row in rows:
            for upcard in UPCARDS:
                place = index_of(row, upcard)
                cells[place] = _changed_cell(cells[place], row, upcard, codes, rules)
    return charts


_Cell = tuple[ChartRow, int, bool]
"""A hand, the dealer's card, and whether the plays are only about surrender."""


def plays_by_cell(plays: Iterable[IndexPlay]) -> dict[_Cell, list[IndexPlay]]:
    by_cell = defaultdict(list)
    for play in sorted(plays, key=attrgetter("threshold")):
        by_cell[play.hand, play.dealer, play.is_surrender].append(play)
    return by_cell


def _code_at(count: int, plays: Sequence[IndexPlay]) -> str:
    reached = [play.from_index for play in plays if count >= play.threshold]
    return reached[-1] if reached else plays[0].below_index


def _changed_cell(
    moves: int, row: ChartRow, upcard: int, codes: dict[_Cell, str], rules: Rules
) -> int:
    """Apply the index plays to one cell: splitting comes first, then surrender, then the total."""
    total = row_of_total(row)
    code = codes.get((row, upcard, False))
    if code is None and not moves & SPLIT:
        code = codes.get((total, upcard, False))
    if code is not None:
        # A pair that its own row splits is not surrendered first, unless that row says so.
        moves = moves_of(code, rules) | (0 if code == "P" else moves & SURRENDER)
    surrender = codes.get((row, upcard, True))
    if surrender is None and moves != SPLIT:
        surrender = codes.get((total, upcard, True))
    if surrender is None:
        return moves
    return moves | SURRENDER if surrender == "R" else moves & ~SURRENDER


def index_csv(plays: Iterable[IndexPlay]) -> str:
    return table_csv(play.record() for play in plays)


def table_csv(rows: Iterable[Mapping[str, object]]) -> str:
    lines = [COLUMNS, *([row[column] for column in COLUMNS] for row in rows)]
    return "".join(",".join(map(str, cells)) + "\n" for cells in lines)


class _WrittenPlay(NamedTuple):
    """A play's cells, in the order of `COLUMNS`, and the kind of hand that its section is for."""

    line_no: int
    section: str
    cells: list[str]


def read_index_table(path: Path) -> list[IndexPlay]:
    """Read a user's file, or raise an `InputError` that names it and the faulty line."""
    plays: list[IndexPlay] = []
    for line_no, section, cells in _written_plays(plain_lines(read_lines(path)), str(path)):
        with _errors_at(str(path), line_no):
            for play in _with_surrender_apart(_play_in(section, *cells)):
                _add(plays, play)
    if not plays:
        raise InputError(f"{path} has a header, but no index plays under it.")
    return plays


def stored_index_table(text: str, source: str) -> list[IndexPlay]:
    """Read what `index_csv` wrote. Each code is taken as it stands."""
    plays: list[IndexPlay] = []
    for line_no, section, cells in _written_plays(text.splitlines(), source):
        with _errors_at(source, line_no):
            _add(plays, _play_in(section, *cells))
    return plays


@contextmanager
def _errors_at(source: str, line_no: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}, line {line_no}: {error}") from None


def _written_plays(lines: Sequence[str], source: str) -> Iterator[_WrittenPlay]:
    """Yield the plays of every table in the file, whether those are stacked or side by side."""
    tables: list[dict[str, int]] = []
    section, plays_in_section, is_carried_over = "hard", 0, False
    for line_no, cells in enumerate(_grid(lines, source), 1):
        filled = [cell for cell in cells if cell]
        if not filled or filled[0].startswith("#"):
            continue
        with _errors_at(source, line_no):
            if _is_header(cells):
                tables, is_carried_over = _tables_under(cells), plays_in_section > 0
                continue
            if len(filled) == 1 and (named := section_named(filled[0])):
                section = named if named in ("soft", "pair") else "hard"
                plays_in_section, is_carried_over = 0, False
                continue
            if section != "hard":
                _refuse_unclear_section(section, cells, tables, is_carried_over=is_carried_over)
            _refuse_stray_play(cells, {column for table in tables for column in table.values()})
        for table in tables:
            own = [cells[table[name]] if table[name] < len(cells) else "" for name in COLUMNS]
            if any(own):
                plays_in_section += 1
                yield _WrittenPlay(line_no, section, ["" if cell == "-" else cell for cell in own])


def _refuse_unclear_section(
    section: str, cells: Sequence[str], tables: Sequence[dict[str, int]], *, is_carried_over: bool
) -> None:
    if len(tables) > 1:
        raise InputError("a heading may be for either table. Put one below the other.")
    if is_carried_over and (hand := "".join(cells[tables[0]["hand"] :][:1])).isdigit():
        raise InputError(
            f"{hand} may be hard or {section}, as the last heading is that of an earlier table. "
            "Give this table a heading too."
        )


def _grid(lines: Sequence[str], source: str) -> list[list[str]]:
    """Split the lines with the first separator that reveals a header."""
    # A Markdown table has a rule under its header.
    lines = ["" if re.fullmatch(r"[-|: ]+", line) else line for line in lines]
    for separator in SEPARATORS.strip(" "):
        grid = [[" ".join(c.lower().split()) for c in cells_in(line, separator)] for line in lines]
        if any(map(_is_header, grid)):
            return grid
    raise InputError(f"{source} has no header line with the columns {','.join(COLUMNS)}.")


def _column_named(cell: str) -> str | None:
    words = " ".join(re.split(r"[\s_.-]+", cell)).strip()
    return next((name for name, known in _HEADINGS.items() if re.fullmatch(known, words)), None)


def _is_header(cells: Sequence[str]) -> bool:
    return set(COLUMNS) <= set(map(_column_named, cells))


def _tables_under(header: Sequence[str]) -> list[dict[str, int]]:
    """Return the place of each column, for each of the tables that stand side by side."""
    tables: list[dict[str, int]] = [{}]
    for place, name in enumerate(map(_column_named, header)):
        if name in tables[-1]:
            tables.append({})
        if name:
            tables[-1][name] = place
    if any(len(table) < len(COLUMNS) for table in tables):
        raise InputError(
            f"the header has {next(iter(tables[1]))} twice. Keep one, or give each table "
            f"all of {','.join(COLUMNS)}."
        )
    return tables


def _refuse_stray_play(cells: Sequence[str], headed: set[int]) -> None:
    """Cells under no known heading are remarks, unless they hold a hand, a number and a move."""
    stray = (cell for place, cell in enumerate(cells) if cell and place not in headed)
    rest = [part for cell in stray for part in re.split(r" (?:vs?\.?|against) ", cell)]
    hands = [cell for cell in rest if cell == INSURANCE.kind or label_in(cell, "hard", 0)]
    numbers = [cell for cell in rest if _INDEX.fullmatch(cell)]
    if hands and numbers and len(rest) >= len(COLUMNS) - 1 and any(map(move_spelled, rest)):
        raise InputError(
            f"the play for {quoted(hands[0])} is under no header. Head its columns "
            f"{','.join(COLUMNS)}."
        )


def _play_in(section: str, hand: str, dealer: str, index: str, *moves: str) -> IndexPlay:
    row = _row_named(hand, section)
    if (upcard := upcard_named(dealer or ("a" if row == INSURANCE else ""))) is None:
        raise InputError(f"the dealer's card is from 2 to 10, or A, not {quoted(dealer)}.")
    threshold = _index_in(index)
    if row == INSURANCE:
        codes = [_insurance_answer(cell) for cell in moves]
    else:
        from_index, below_index = (_move_in(cell, row, upcard) for cell in moves)
        if row.kind == "pair" and "s" in moves and "stand" in moves:
            raise InputError("both moves are read as stand. Write P to split.")
        codes = [_code(from_index, below_index, row), _code(below_index, from_index, row)]
    return IndexPlay(row, upcard, threshold, *codes)


def _row_named(hand: str, section: str) -> ChartRow:
    """Read a hand in any way that a chart may name one, with its total in brackets or not."""
    if hand in ("insurance", "ins", "insure"):
        return INSURANCE
    with_total = _WITH_TOTAL.fullmatch(hand)
    label = label_in(with_total[1] if with_total else hand, section, 0)
    if not label or len(rows := rows_covered_by(label)) != 1:
        raise InputError(
            f"{quoted(hand)} is no hand such as hard 16, soft 18, pair 10 or insurance."
        )
    if label.kind == "pair" and rows[0].kind != "pair":
        raise InputError(f"{quoted(hand)} names a pair by its total. Write its card, as pair 8.")
    if with_total and int(with_total[2]) != row_of_total(rows[0]).number:
        raise InputError(f"{quoted(hand)} has a total that is not that of its cards.")
    return rows[0]


def _index_in(cell: str) -> int:
    found = _INDEX.fullmatch(cell)
    if found and abs(index := int(found[1].replace(" ", ""))) <= LARGEST_INDEX:
        return index
    raise InputError(
        f"an index is a whole number from -{LARGEST_INDEX} to {LARGEST_INDEX}, not {quoted(cell)}. "
        "It is the lowest count at which from_index is played."
    )


def _insurance_answer(cell: str) -> str:
    move = move_spelled(cell)
    return move.code if move else _INSURANCE_ANSWERS.get(cell, "")


def _move_in(cell: str, row: ChartRow, upcard: int) -> Move | None:
    if not cell:
        return None
    if (move := move_spelled(cell)) is None:
        raise InputError(f"{quoted(cell)} is no move; use one of {', '.join(CODES)}, or R.")
    if row.kind != "pair" and "p" in move.code.lower():
        raise InputError(f"{row_name(row)} is no pair, so it cannot be split.")
    try:
        return move_at(cell, row, upcard)
    except InputError as error:
        raise InputError(f"{row_name(row)} {error}") from None


def _code(move: Move | None, other: Move | None, row: ChartRow) -> str:
    """A double that names no fallback falls back on the row's other move."""
    if move == _PLAIN_SURRENDER:
        return "R"
    if move != _PLAIN_DOUBLE:
        return move.code if move else ""
    if other and not other.lacks_fallback and other.code[-1] in "HhSs":
        return f"D{other.code[-1].lower()}"
    return "Ds" if row.kind == "soft" and row.number >= 18 else "Dh"


def _with_surrender_apart(play: IndexPlay) -> list[IndexPlay]:
    """Make an `R` row of one that surrenders on one side only, so that the chart's is replaced.

    If the hand is also played on differently on the two sides, that takes a second row.
    """
    codes = play.from_index, play.below_index
    surrenders = [code.startswith("R") for code in codes]
    if play.is_surrender or sum(surrenders) != 1:
        return [play]
    above, below = (code.removeprefix("R").capitalize() for code in codes)
    other = above if above == below else ""
    answers = ["R" if does else other for does in surrenders]
    plays = [play._replace(from_index=answers[0], below_index=answers[1])]
    if above and below and above != below:
        plays.append(play._replace(from_index=above, below_index=below))
    return plays


def _add(plays: list[IndexPlay], play: IndexPlay) -> None:
    _check_codes(play)
    plays.append(play)
    _refuse_contradiction(plays)


def _check_codes(play: IndexPlay) -> None:
    codes = play.from_index, play.below_index
    if play.hand == INSURANCE:
        if (play.dealer, *codes) != (ACE_VALUE, YES, NO):
            raise InputError("insurance is against an A, with Y from its index and N below it.")
    elif play.is_surrender:
        other = codes[1 - codes.index("R")]
        if other and (other not in CODES or other.startswith("R")):
            raise InputError("the other move of an R row is one that plays on, or is left empty.")
    elif not set(codes) <= CODES.keys():
        raise InputError(f"from_index and below_index must each be one of {', '.join(CODES)}.")


def _refuse_contradiction(plays: Sequence[IndexPlay]) -> None:
    """A cell may change more than once, if each row takes up where the one below it left off."""
    newest = plays[-1]
    own = plays_by_cell(plays)[newest.hand, newest.dealer, newest.is_surrender]
    for lower, higher in pairwise(own):
        if lower.threshold == higher.threshold or lower.from_index != higher.below_index:
            cell = "{hand} against {dealer}".format_map(newest.record())
            raise InputError(f"an earlier line gives {cell} another play at some counts.")
