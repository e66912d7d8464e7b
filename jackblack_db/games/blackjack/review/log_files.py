"""Reading a log of sessions as a spreadsheet saves it."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from itertools import islice
from math import fsum
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.text import money, normalised, printable, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.engine.sessions import Session
from jackblack_db.games.blackjack.players import read_settings, with_bet
from jackblack_db.games.blackjack.rules import Rules

MOST_SESSIONS, MOST_ROUNDS = 100_000, 10_000_000

_ROWS_ABOVE_HEADINGS = 20
_HEADINGS = {
    "result": r"(net |session )?(results?|profit( loss)?|winnings)|net( win)?|w(in|on) ?l(oss|ost)"
    r"|w l|p n? ?l|pnl|win|won",
    "buy_in": r"buy ?in|bought in|in",
    "cash_out": r"cash(ed)? ?out|out",
    "hours": r"(hours?|hrs?)( played)?|duration",
    "minutes": r"minutes|mins",
    "rounds": r"(rounds|hands)( played)?",
    "date": r"date|day",
    "bet": r"bet|unit",
}
_FIGURES = ("result", "buy_in", "cash_out", "hours", "minutes", "rounds")
_OPTIONS = [r.key for r in Rules.offered() if r.key not in ("rounds", "credit", "below_bets")]
_SPELLINGS = {"h17": "hit", "s17": "stand", "y": "yes", "n": "no", "true": "yes", "false": "no"}
_TOTAL = re.compile(r"(?i)(.*\W)?(sub)?(totals?|sum|overall)\W*|totals?\b.*")
_CURRENCY = re.compile(r"[$€£¥]|\b(USD|EUR|GBP|CAD|AUD|US|CA|AU)\b|[\s'’]")
_SIGNED = re.compile(r"\((?P<a>[0-9.,]+)\)|-(?P<b>[0-9.,]+)|(?P<c>[0-9.,]+)-|\+?(?P<plus>[0-9.,]+)")
# A mark before just three digits might part thousands, unless what comes before it says no.
_TELLING_MARK = re.compile(
    r"([.,])(?:[0-9]{1,2}|[0-9]{4,})$|(?:^0?|[.,][0-9]{3}|[0-9]{4})([.,])[0-9]{3}$"
)
_CLOCK = re.compile(r"([0-9]{1,4}):([0-5][0-9])(?::([0-5][0-9]))?")
_IN_WORDS = re.compile(r"(?i)(?:([0-9.,]+) ?h(?:rs?|ours?)?)? ?(?:([0-9]{1,4}) ?(?:m(?:ins?)?)?)?")
# Hours are often rounded in the cells, but not in their total.
_ROUNDING_OF_HOURS = 0.05


class _Row(NamedTuple):
    line: int
    cells: Mapping[str, str]
    """By what each column means."""
    notes: Record
    first: str


def setup_with(setup: Setup, overrides: Mapping[str, object]) -> Setup:
    """Another `table` brings its own rules, but for those that the setup had changed."""
    given = dict(overrides)
    player = with_bet(setup.players[0], given.pop("bet")) if "bet" in given else setup.players[0]
    usual = Rules.read({"table": setup.rules["table"]}).stored()
    changed = {key: value for key, value in setup.rules.items() if value != usual.get(key)}
    rules = Rules.read({"table": setup.rules["table"]} | changed | given)
    return replace(
        setup, deck=rules.shoe(), players=[player, *setup.players[1:]], rules=rules.stored()
    )


def sessions_in(path: Path, setup: Setup) -> list[Session]:
    rows, separator = _rows_in(path)
    reader = _Reader(setup, _decimal_mark(path, rows, separator))
    sessions: list[Session] = []
    totals = []
    is_dated = any(row.cells.get("date") for row in rows)
    for row in rows:
        with _blaming(path, row.line):
            if _is_labelled_total(row) or (
                row is rows[-1] and reader.sums_up(row, sessions, is_dated)
            ):
                totals.append((row, len(sessions)))
            elif not reader.is_unfilled(row):
                sessions.append(reader.session(row))
    if not sessions:
        raise InputError(f"{path} has no sessions below its headings.")
    start = 0
    for row, end in totals:
        with _blaming(path, row.line):
            reader.check_total(row, [sessions[start:end], sessions[:end], sessions])
        start = end
    return sessions


@contextmanager
def _blaming(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}, line {line}: {error}") from None


def _rows_in(path: Path) -> tuple[list[_Row], str]:
    """Find the headings, below any title, and with them what separates the cells."""
    lines = [normalised(line) for line in read_lines(path)]
    for separator in ",;\t":
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            for headings in islice(reader, _ROWS_ABOVE_HEADINGS):
                with _blaming(path, reader.line_num):
                    if meanings := _meanings(headings):
                        break
            else:
                continue
            rows: list[_Row] = []
            for cells in filter(lambda cells: any(map(str.strip, cells)), reader):
                with _blaming(path, reader.line_num):
                    if len(rows) >= MOST_SESSIONS:
                        raise InputError(f"A log has at most {MOST_SESSIONS:,} rows.")
                    if cells != headings:
                        rows.append(_row(reader.line_num, headings, meanings, cells))
            return rows, separator
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
    raise InputError(
        f"{path} has no row of headings with `result`, or `buy-in` and `cash-out`; and with "
        "`hours` or `rounds`."
    )


def _meanings(headings: Sequence[str]) -> dict[int, str]:
    """Return what each known column means, or nothing if this is not the row of headings."""
    found: dict[int, str] = {}
    for place, heading in enumerate(headings):
        words = " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*?\)|\[.*?\]", "", heading.lower())))
        meaning = next((key for key, form in _HEADINGS.items() if re.fullmatch(form, words)), None)
        if meaning == "hours" and re.search(r"(?i)\bmin", heading):
            meaning = "minutes"
        if (meaning := meaning or words.replace(" ", "_")) in (*_HEADINGS, *_OPTIONS):
            found[place] = meaning
    known = set(found.values())
    has_money = "result" in known or {"buy_in", "cash_out"} <= known
    if not (has_money and known & {"hours", "minutes", "rounds"}):
        return {}
    for meaning in known:
        alike = [place for place in found if found[place] == meaning]
        named = [place for place in alike if headings[place].strip().lower() == meaning]
        if len(alike) > 1 and len(named) != 1:
            listed = " and ".join(quoted(headings[place]) for place in alike)
            raise InputError(f"Both {listed} could be the {meaning.replace('_', '-')}. Rename one.")
        for place in set(alike) - set(named or alike):
            del found[place]
    names = [heading.strip().lower() for heading in headings]
    if {"loss", "lost"} & set(names) and any(names[n] in ("win", "won") for n in found):
        raise InputError("Wins and losses have a column each. Add one called `result`.")
    return found


def _row(line: int, headings: Sequence[str], meanings: Mapping[int, str], cells: list[str]) -> _Row:
    cells = [printable(" ".join(cell.split())) for cell in cells]
    if any(cells[len(headings) :]):
        raise InputError(
            "It has more cells than there are headings. Put 1,150 and the like in quotes."
        )
    notes = {}
    for place, cell in enumerate(cells):
        if cell and place not in meanings:
            name = printable(headings[place].strip())
            notes[name if name and name not in notes else f"column {place + 1}"] = cell
    known = {
        meanings[place]: cell for place, cell in enumerate(cells) if cell and place in meanings
    }
    return _Row(line, known, notes, next(filter(None, cells)))


def _is_labelled_total(row: _Row) -> bool:
    return bool(_TOTAL.fullmatch(row.first)) and row.cells.get("date", row.first) == row.first


def _decimal_mark(path: Path, rows: Sequence[_Row], separator: str) -> str | None:
    """Tell 1.150,50 from 1,150.50 by the numbers that can be read in only one way."""
    shown: dict[str, int] = {}
    for row in rows:
        for text in filter(None, map(row.cells.get, _FIGURES)):
            number = re.sub("[^0-9.,]", "", text)
            if found := _TELLING_MARK.search(number):
                mark = found[1] or found[2]
                is_grouping = number.count(mark) > 1
                shown.setdefault({".": ",", ",": "."}[mark] if is_grouping else mark, row.line)
    if len(shown) > 1:
        raise InputError(
            f"{path}, line {max(shown.values())}: Numbers have a decimal point on line "
            f"{shown['.']}, but a decimal comma on line {shown[',']}."
        )
    # Commas in 1,150 part thousands where they also part cells. 1.150 could be either anywhere.
    has_point = any("." in row.cells.get(key, "") for row in rows for key in _FIGURES[:3])
    return next(iter(shown), "." if separator != ";" and not has_point else None)


class _Reader:
    def __init__(self, setup: Setup, decimal_mark: str | None) -> None:
        self._setup, self._mark = setup, decimal_mark
        self._paces: dict[object, int] = {}

    def session(self, row: _Row) -> Session:
        cells, date = row.cells, row.cells.get("date")
        if re.fullmatch("(?i)(average|avg|mean|median|min|max)\\W*", row.first):
            raise InputError(f"{quoted(row.first)} is neither a session nor a total. Remove it.")
        overrides = self._overrides(cells)
        if (result := self._result(cells)) is None:
            raise InputError("It has no result, nor both a buy-in and a cash-out.")
        pace, hours, rounds = self._pace(overrides), self._hours(cells), self._rounds(cells)
        if rounds is None and hours is None:
            raise InputError("It has neither hours nor rounds.")
        rounds = round((hours or 0) * pace) if rounds is None else rounds
        if not 1 <= rounds <= MOST_ROUNDS:
            raise InputError(f"A session has from 1 to {MOST_ROUNDS:,} rounds, not {rounds:,}.")
        return Session(date, hours or rounds / pace, rounds, result, overrides, row.notes)

    def is_unfilled(self, row: _Row) -> bool:
        """A formula that was copied down shows 0 in rows that have no session yet."""
        texts = row.cells.values()
        return bool(texts) and not any(re.search("[1-9]|[^\\W\\d]", text) for text in texts)

    def sums_up(self, row: _Row, sessions: Sequence[Session], is_dated: bool) -> bool:
        """Whether a last row with no label is a total. Among dated rows it can be nothing else."""
        if "date" in row.cells or row.notes or len(sessions) < 2 or self.is_unfilled(row):
            return False
        if is_dated and sessions[-1].date:
            return True
        return self._result(row.cells) is not None and not self._misfit(row, sessions)

    def check_total(self, row: _Row, parts: Sequence[Sequence[Session]]) -> None:
        misfits = [self._misfit(row, part) for part in parts if part]
        if all(misfits):
            raise InputError(f"This looks like a row of totals, but {misfits[-1]}.")

    def _misfit(self, row: _Row, sessions: Sequence[Session]) -> str | None:
        cells = {key: text for key, text in row.cells.items() if not _TOTAL.fullmatch(text)}
        result, hours, rounds = self._result(cells), self._hours(cells), self._rounds(cells)
        if result not in (None, summed := sum(one.result_cents for one in sessions)):
            return f"the results add up to {money(summed)}, not {money(result or 0)}"
        all_hours = fsum(one.hours for one in sessions)
        if hours is not None and abs(hours - all_hours) > _ROUNDING_OF_HOURS * len(sessions):
            return f"the hours add up to {all_hours:g}, not {hours:g}"
        if rounds not in (None, summed := sum(one.rounds for one in sessions)):
            return f"the rounds add up to {summed:,}, not {rounds:,}"
        return None

    def _overrides(self, cells: Mapping[str, str]) -> Record:
        given: Record = {key: cells[key].lower() for key in _OPTIONS if key in cells}
        given = {key: _SPELLINGS.get(text, text) for key, text in given.items()}
        for key in cells.keys() & {"bet", "max_bet"}:
            is_amount = not cells[key][0].isalpha()
            given[key] = money(self._cents(key, cells[key])) if is_amount else cells[key].lower()
        if self._mark != "." and "penetration" in given:
            given["penetration"] = given["penetration"].replace(",", ".")
        for rule in Rules.offered():
            if rule.key in given:
                text = (
                    re.sub(r"[.,]0+$", "", given[rule.key]) if rule.type is int else given[rule.key]
                )
                given[rule.key] = rule.checked(
                    int(text) if rule.type is int and text.isdecimal() else text
                )
        return given

    def _pace(self, overrides: Record) -> int:
        """Each new table is checked here, while its line is known."""
        if (key := tuple(overrides.items())) not in self._paces:
            setup = setup_with(self._setup, overrides)
            read_settings(setup.players[0], rules := Rules.read(setup.rules))
            self._paces[key] = rules.rounds_per_hour
        return self._paces[key]

    def _result(self, cells: Mapping[str, str]) -> int | None:
        amounts = {key: self._cents(key, cells[key]) for key in _FIGURES[:3] if key in cells}
        if not {"buy_in", "cash_out"} <= amounts.keys():
            return amounts.get("result")
        net = amounts["cash_out"] - abs(amounts["buy_in"])
        if amounts.get("result", net) != net:
            raise InputError(
                f"The result is {money(amounts['result'])}, but the cash-out less the buy-in is "
                f"{money(net)}."
            )
        return net

    def _cents(self, what: str, text: str) -> int:
        bare = re.sub("[−–—]", "-", _CURRENCY.sub("", text))
        # An accountant's format shows 0 as a dash.
        if not (found := _SIGNED.fullmatch("0" if bare == "-" else bare)):
            raise InputError(f"The {what.replace('_', '-')} {quoted(text)} is not an amount.")
        cents = round(100 * self._number(found[found.lastgroup or 0], text))
        if cents > MAX_CENTS:
            raise InputError(f"An amount is at most {money(MAX_CENTS)}, not {quoted(text)}.")
        return cents if found["plus"] else -cents

    def _hours(self, cells: Mapping[str, str]) -> float | None:
        if not cells.keys() & {"hours", "minutes"}:
            return None
        minutes = float(self._number(cells["minutes"])) if "minutes" in cells else 0
        text = cells.get("hours", "0")
        if clock := _CLOCK.fullmatch(text):
            hours = int(clock[1]) + int(clock[2]) / 60 + int(clock[3] or 0) / 3600
        elif re.search("(?i)[hm]", text) and (words := _IN_WORDS.fullmatch(text)):
            hours = float(self._number(words[1] or "0")) + int(words[2] or 0) / 60
        else:
            hours = float(self._number(text))
        return hours + minutes / 60

    def _rounds(self, cells: Mapping[str, str]) -> int | None:
        return round(self._number(cells["rounds"])) if "rounds" in cells else None

    def _number(self, digits: str, text: str = "") -> Decimal:
        digits, text = re.sub(r"[\s'’]", "", digits), text or digits
        if self._mark is None and re.search("[.,]", digits):
            raise InputError(
                f"{quoted(text)} could have thousands or decimals. Save the numbers without "
                "separators for thousands."
            )
        point, group = (",", r"\.") if self._mark == "," else (r"\.", ",")
        whole = rf"[0-9]{{0,15}}|[0-9]{{1,3}}(?:{group}[0-9]{{3}}){{1,4}}"
        found = re.fullmatch(rf"({whole})(?:{point}([0-9]{{0,20}}))?", digits)
        if not (found and any(found.groups())):
            raise InputError(f"{quoted(text)} is not a number of 0 or more.")
        return Decimal(f"0{re.sub('[.,]', '', found[1])}.{found[2] or 0}")
