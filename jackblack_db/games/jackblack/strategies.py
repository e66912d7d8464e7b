"""JackBlack's strategies: charts, the built-in ones by name, and what a user's own is told.

A chart's cell is kept as its *limit*: the hand hits while its lowest total is at most that.
"""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Player, Setup, has_own_strategy, has_source, setting
from jackblack_db.core.text import is_whole_number, parse_range, quoted, whole_number
from jackblack_db.core.textfile import read_lines
from jackblack_db.engine.user_code import is_own
from jackblack_db.games.jackblack.rules import HIGHEST_TARGET, USUAL_TARGET, Rules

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

HIT, STAND = "hit", "stand"
BEST_GUESS = "best-guess"
"""It takes every later seat to play `best`, so it can sit before any strategy."""
_NAMED = re.compile("best(?:-guess)?|chase(?:-(?P<max_hit>[0-9]{1,9}))?")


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


def chart_of(limit: Callable[[int, int], int], target: int) -> Chart:
    """Make a chart whose cell for each total and total to beat is `limit(total, to_beat)`."""
    rows = []
    for total in range(target):
        rows.append(tuple(limit(total, to_beat) for to_beat in range(target + 1)))
    return tuple(rows)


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
    return chart_of(lambda total, to_beat: limits.get((total, to_beat), NEVER), target)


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


class JackBlackView(NamedTuple):
    """What a JackBlack strategy is told. Later seats' cards are hidden.

    `lowest` is the total with every symbol low. `to_beat` is the best total standing in the
    `earlier` seats' hands, or 0. `seen` is the cards of this trial's earlier rounds.
    `round_no` counts from the start of the trial, and `run_round_no` as the tables do, or is None
    in a sweep. A total above `target` is bust.
    """

    cards: tuple[Card, ...]
    total: int
    lowest: int
    to_beat: int
    seat: int
    seats: int
    earlier: tuple[tuple[Card, ...], ...]
    seen: Sequence[Card]
    trial_no: int
    round_no: int
    random: Random
    legal: tuple[str, ...] = (HIT, STAND)
    target: int = USUAL_TARGET
    run_round_no: int | None = None


class SeatStrategy(NamedTuple):
    """How a seat plays. All but a max hit and `chase` are asked on every total below the target."""

    kind: Literal["max-hit", "chase", "best", "chart", "own"]
    max_hit: int
    guesses: bool = False
    chart: Chart = ()

    @property
    def goes_by_total(self) -> bool:
        """Whether `hit_limit` says all that there is to its play."""
        return self.kind in ("max-hit", "chase")

    def expects(self, later: "LineUp") -> "LineUp":
        """Return how `best` expects the later seats to play. Unless it guesses, it is right."""
        return (self._replace(guesses=False),) * len(later) if self.guesses else later

    def hit_limit(self, to_beat: int, target: int) -> int:
        """Return the highest total on which the seat may hit. Only `chase` goes by `to_beat`."""
        if self.kind == "chase":
            return max(self.max_hit, min(to_beat, target - 1))
        return self.max_hit

    def cell_limit(self, total: int, to_beat: int, target: int) -> int:
        """Return the cell of its chart. This is not for `best` or a user's Python strategy."""
        if self.chart:
            return self.chart[total][to_beat]
        return ALWAYS if total <= self.hit_limit(to_beat, target) else NEVER


LineUp = tuple[SeatStrategy, ...]
"""The strategies at a table, in seat order."""


class UnstoredRound(BaseException):
    """A replay has reached a dropped round, whose decisions were never stored.

    It is not an `Exception`, so that it is not reported as a fault in a user's strategy.
    """


def is_built_in(text: str) -> bool:
    return is_whole_number(text) or _NAMED.fullmatch(text.lower()) is not None


def built_in_player(name: str, text: str, target: int) -> Player:
    """Make a player from the text of a built-in strategy, such as `25` or `chase-20`."""
    if is_own(text):
        raise InputError(
            f"Code never runs from a players file. Use --player {name}={quoted(text)}."
        )
    if is_chart_file(text):
        raise InputError(f"A players file cannot name a chart. Use --player {name}={quoted(text)}.")
    # Anything like a number, such as -3 or .5, is meant as a max hit and gets that message.
    if re.match(r"[-+]?\.?[0-9]", text) or text.isdigit():
        return Player(name, whole_number("A max hit", text, 1, target - 1))
    player = Player(name, settings={"strategy": text.lower()})
    # This refuses an unknown name.
    seat_strategy(player, target)
    return player


def seat_strategy(player: Player, target: int) -> SeatStrategy:
    """Return how the player plays, or raise `InputError` if their settings are not valid."""
    if not player.settings:
        return SeatStrategy("max-hit", _checked_max_hit(player, player.max_hit, target))
    if player.max_hit is not None:
        raise InputError(f"Player {player.name} has both a max hit and a strategy.")
    if has_own_strategy(player):
        return SeatStrategy("own", target - 1)
    strategy = str(setting(player, "strategy"))
    if has_source(player):
        chart = stored_chart(str(setting(player, "source")))
        if len(chart) != target:
            raise InputError(
                f"The chart {strategy} is for a target of {len(chart)}, and not {target}."
            )
        return SeatStrategy("chart", target - 1, chart=chart)
    named = _NAMED.fullmatch(strategy)
    if not named:
        raise InputError(
            "A strategy is a max hit, chase, chase-N, best, a .csv chart or a .py file, "
            f"not {quoted(strategy)}."
        )
    if strategy in ("best", BEST_GUESS):
        return SeatStrategy("best", target - 1, guesses=strategy == BEST_GUESS)
    return SeatStrategy("chase", _checked_max_hit(player, int(named["max_hit"] or 1), target))


def line_up_of(setup: Setup) -> LineUp:
    target = Rules.read(setup.rules).target
    return tuple(seat_strategy(player, target) for player in setup.players)


def strategy_text(player: Player) -> str:
    """Return the player's strategy as it is written after `--player NAME=`."""
    return str(player.max_hit or setting(player, "strategy"))


def _checked_max_hit(player: Player, max_hit: int | None, target: int) -> int:
    return check_range(f"The max hit of {player.name}", max_hit, 1, target - 1)
