"""Reading a log's sessions, and telling them from its totals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError, blaming
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.text import money, quoted
from jackblack_db.engine.sessions import Session
from jackblack_db.games.blackjack.players import read_settings, with_bet
from jackblack_db.games.blackjack.review.log_cells import (
    AMOUNTS,
    FIGURES,
    OPTIONS,
    Numbers,
    Row,
    rows_in,
)
from jackblack_db.games.blackjack.rules import Rules

MOST_ROUNDS = 10_000_000

_SPELLINGS = {"h17": "hit", "s17": "stand", "y": "yes", "n": "no", "true": "yes", "false": "no"}
_SURRENDERS = {"no": "none", "ls": "late", "es": "early"}
_TOTAL = re.compile(r"(?i)\b(sub)?totals?\b|^(sum|overall)\W*$")
_STATISTIC = re.compile(r"(?i)(average|avg|mean|median|min|max|best|worst|per|hourly)\b")
_DATE = re.compile(r"[0-9]\W{1,2}[0-9]|[0-9]\w*\W+[^\W\d]{3}|[^\W\d]{3}\W+[0-9]|^[0-9]{5,8}$")
# Hours are often rounded in the cells, but not in their total.
_ROUNDING_OF_HOURS = 0.05
_SLOWEST_PACE, _QUICKEST_PACE = 5, 2_000
# An undated row with this share of all the hours above it is more likely a stale total.
_SHARE_OF_A_TOTAL = 0.75


def setup_with(setup: Setup, overrides: Mapping[str, object]) -> Setup:
    """Another `table` brings its own rules, but for those that the setup had changed."""
    given = dict(overrides)
    player = with_bet(setup.players[0], given.pop("bet")) if "bet" in given else setup.players[0]
    usual = Rules.read({"table": setup.rules["table"]}).stored()
    changed = {key: value for key, value in setup.rules.items() if value != usual.get(key)}
    rules = Rules.read({"table": setup.rules["table"]} | changed | given)
    players = [player, *setup.players[1:]]
    return replace(setup, deck=rules.shoe(), players=players, rules=rules.stored())


class _Figures(NamedTuple):
    """What a row gives. A row of totals may leave any of them out."""

    result: int | None
    hours: float | None
    rounds: int | None


class _Sums(NamedTuple):
    sessions: int = 0
    result: int = 0
    hours: float = 0
    rounds: int = 0

    def plus(self, one: Session) -> "_Sums":
        result, hours = self.result + one.result_cents, self.hours + one.hours
        return _Sums(self.sessions + 1, result, hours, self.rounds + one.rounds)

    def misfit(self, row: _Figures) -> str | None:
        if row.result not in (None, self.result):
            return f"the results add up to {money(self.result)}, not {money(row.result or 0)}"
        if (
            row.hours is not None
            and abs(row.hours - self.hours) > _ROUNDING_OF_HOURS * self.sessions
        ):
            return f"the hours add up to {self.hours:g}, not {row.hours:g}"
        if row.rounds not in (None, self.rounds):
            return f"the rounds add up to {self.rounds:,}, not {row.rounds:,}"
        return None

    def is_given_by(self, row: _Figures) -> bool:
        return self.sessions > 1 and row.result is not None and not self.misfit(row)


def sessions_in(path: Path, setup: Setup) -> list[Session]:
    rows, numbers = rows_in(path)
    rows = [row for row in rows if not _is_unfilled(row)]
    reader, sessions = _Reader(setup, numbers, rows), list[tuple[Row, Session]]()
    totals: list[tuple[Row, _Sums, _Sums]] = []
    lately = so_far = _Sums()
    for row in rows:
        with blaming(f"{path}, line {row.line}"):
            if reader.is_total(row, lately, so_far):
                totals.append((row, lately, so_far))
                lately = _Sums()
            else:
                sessions.append((row, session := reader.session(row)))
                lately, so_far = lately.plus(session), so_far.plus(session)
    if not sessions:
        raise InputError(f"{path} has no sessions below its headings.")
    # A total may stand above its sessions, to stay in sight.
    first, rest = sessions[0][0], reduce(_Sums.plus, (one for _, one in sessions[1:]), _Sums())
    if reader.is_dated and not _has_date(first) and rest.is_given_by(reader.figures(first)):
        sessions, so_far = sessions[1:], rest
    for row, *above in totals:
        with blaming(f"{path}, line {row.line}"):
            figures = reader.figures(row)
            if all(misfits := [sums.misfit(figures) for sums in (*above, so_far) if sums.sessions]):
                raise InputError(f"This looks like a row of totals, but {misfits[-1]}.")
    return [session for _, session in sessions]


def _has_date(row: Row) -> bool:
    return bool(_DATE.search(date := row.cells.get("date", ""))) and not _TOTAL.search(date)


def _is_unfilled(row: Row) -> bool:
    """It may be a month's heading, or have only a formula that shows 0 until there is a session."""
    figures = "".join(row.cells.get(key, "") for key in FIGURES)
    return not (_has_date(row) or re.search(r"[1-9]|[^\W\d]", figures))


class _Reader:
    def __init__(self, setup: Setup, numbers: Numbers, rows: Sequence[Row]) -> None:
        self._setup, self._numbers, self._last = setup, numbers, rows[-1:]
        self.is_dated = any(map(_has_date, rows))
        self._paces: dict[object, int] = {}

    def is_total(self, row: Row, lately: _Sums, so_far: _Sums) -> bool:
        """A label says so, or else the sums do. A row that could be either is refused."""
        if _has_date(row) and not _TOTAL.fullmatch(row.first):
            return False
        if any(map(_TOTAL.search, (row.first, row.cells.get("date", "")))):
            return True
        figures, date = self.figures(row), row.cells.get("date")
        if lately.is_given_by(figures) or so_far.is_given_by(figures):
            is_labelled = any(map(_TOTAL.search, row.notes.values()))
            if self.is_dated or is_labelled or row in self._last:
                return True
            raise InputError("This is the sum of the rows above. Label it Total, or add dates.")
        if _STATISTIC.match(row.first) or (self.is_dated and date):
            raise InputError(f"{quoted(date or row.first)} is neither a session nor a total.")
        is_long = (figures.hours or 0) > _SHARE_OF_A_TOTAL * so_far.hours and so_far.sessions > 1
        return self.is_dated and is_long

    def session(self, row: Row) -> Session:
        (result, hours, rounds), overrides = self.figures(row), self._overrides(row.cells)
        if result is None:
            raise InputError("It has no result, nor both a buy-in and a cash-out.")
        if rounds is None and hours is None:
            raise InputError("It has neither hours nor rounds.")
        if rounds and hours and not _SLOWEST_PACE <= rounds / hours <= _QUICKEST_PACE:
            raise InputError(f"No table plays {rounds:,} rounds in {hours:g} hours.")
        pace = self._pace(overrides)
        rounds = round((hours or 0) * pace) if rounds is None else rounds
        if not 1 <= rounds <= MOST_ROUNDS:
            raise InputError(f"A session has from 1 to {MOST_ROUNDS:,} rounds, not {rounds:,}.")
        date = row.cells.get("date")
        return Session(date, hours or rounds / pace, rounds, result, overrides, row.notes)

    def figures(self, row: Row) -> _Figures:
        cells = {key: text for key, text in row.cells.items() if not _TOTAL.search(text)}
        rounds = round(self._numbers.number(cells["rounds"])) if "rounds" in cells else None
        return _Figures(self._result(cells), self._hours(cells), rounds)

    def _result(self, cells: Mapping[str, str]) -> int | None:
        amounts = {key: self._numbers.cents(key, cells[key]) for key in AMOUNTS if key in cells}
        if not {"buy_in", "cash_out"} <= amounts.keys():
            return amounts.get("result")
        net = amounts["cash_out"] - abs(amounts["buy_in"]) - abs(amounts.get("rebuy", 0))
        if amounts.get("result", net) != net:
            raise InputError(
                f"The result is {money(amounts['result'])}, but the cash-out less the buy-in is "
                f"{money(net)}."
            )
        return net

    def _hours(self, cells: Mapping[str, str]) -> float | None:
        minutes = float(self._numbers.number(cells.get("minutes", "0"))) / 60
        if (text := cells.get("hours", cells.get("duration"))) is None:
            return minutes if "minutes" in cells else None
        hours = self._numbers.hours(text, needs_a_unit="hours" not in cells)
        if abs(hours - minutes) < 1 / 60:
            return hours
        if minutes and (minutes >= 1 or hours % 1):
            raise InputError(
                "Its minutes are neither the same time as its hours, nor what is over."
            )
        return hours + minutes

    def _overrides(self, cells: Mapping[str, str]) -> Record:
        given: Record = {key: cells[key].lower() for key in ("bet", "max_bet") if key in cells}
        for key, text in given.items():
            given[key] = text if text[0].isalpha() else money(self._numbers.cents(key, text))
        for rule in (rule for rule in OPTIONS if rule.key in cells):
            text = given.get(rule.key) or _SPELLINGS.get(word := cells[rule.key].lower(), word)
            if rule.key == "surrender":
                text = _SURRENDERS.get(text, text)
            elif rule.key == "penetration":
                text = text.replace(",", ".") + "%" * bool(re.fullmatch("[1-9][0-9]", text))
            elif rule.type is int and (whole := re.fullmatch(r"([0-9]{1,9})([.,]0+)?", text)):
                text = int(whole[1])
            given[rule.key] = rule.checked(text)
        return given

    def _pace(self, overrides: Record) -> int:
        """Each new table is checked here, while its line is known."""
        if (key := tuple(overrides.items())) not in self._paces:
            setup = setup_with(self._setup, overrides)
            read_settings(setup.players[0], rules := Rules.read(setup.rules))
            self._paces[key] = rules.rounds_per_hour
        return self._paces[key]
