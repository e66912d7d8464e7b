"""A log's rows, with what each column means and each number is, as a spreadsheet saves them."""

import csv
import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jackblack_db.core.errors import InputError, blaming
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.runs import Record
from jackblack_db.core.text import money, normalised, printable, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.blackjack.rules import Rules

MOST_ROWS = 100_000
OPTIONS = [r for r in Rules.offered() if r.key not in ("rounds", "credit", "below_bets")]
AMOUNTS = ("result", "buy_in", "rebuy", "cash_out")
FIGURES = (*AMOUNTS, "hours", "duration", "minutes", "rounds")

_ROWS_ABOVE_HEADINGS = 20
_CURRENCY = r"[$€£¥]|\b(?i:usd|eur|gbp|cad|aud|chf|kr|us|ca|au)\b"
_HEADINGS = {
    **{rule.key: rule.key.replace("_", " ") for rule in OPTIONS},
    "result": r"(net |session )?(results?|profit( loss)?|winnings)|net( win)?|w(in|on) ?l(oss|ost)"
    r"|w l|p n? ?l|pnl|wins?|won",
    "loss": r"loss(es)?|lost",
    "buy_in": r"buy ?in|bought in|in",
    "rebuy": r"re ?buys?|add ?ons?",
    "cash_out": r"cash(ed)? ?out|out",
    "hours": r"(hours?|hrs?)( played)?( (h|hrs|decimal|h+ mm))?|(duration|time) (h|hrs|hours)",
    "duration": r"duration( h+ mm)?",
    "minutes": r"minutes|mins|(duration|time) min(s|utes)?",
    "rounds": r"(rounds|hands)( played)?",
    "rounds_per_hour": r"(rounds|hands) (per )?(hour|hr)",
    "penetration": r"pen(etration)?",
    "date": r"date|day",
    "bet": r"(min(imum)? |base )?bet|(betting )?unit( size)?",
}
_SIGNED = re.compile(r"\((?P<a>.+)\)|-(?P<b>.+)|(?P<c>.+)-|\+?(?P<plus>.+)")
# A mark before just three digits might part thousands, unless what comes before it says no.
_TELLING_MARK = re.compile(
    r"([.,])(?:[0-9]{1,2}|[0-9]{4,})$|(?:^0?|[.,][0-9]{3}|[0-9]{4})([.,])[0-9]{3}$"
)
_CLOCK = re.compile(r"([0-9]{1,4}):([0-5][0-9])(?::([0-5][0-9]))?")
_IN_WORDS = re.compile(r"(?i)(?:([0-9.,]+) ?h(?:rs?|ours?)?)? ?(?:([0-9]{1,4}) ?(?:m(?:ins?)?)?)?")


class Row(NamedTuple):
    """Its known `cells` by what they mean, and its `notes` by their headings. None is empty."""

    line: int
    cells: Mapping[str, str]
    notes: Record
    first: str


def rows_in(path: Path) -> tuple[list[Row], "Numbers"]:
    """Find the headings, below any title, and with them what separates the cells."""
    lines = [normalised(line) for line in read_lines(path)]
    for separator in ",;\t":
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            for headings in islice(reader, _ROWS_ABOVE_HEADINGS):
                with blaming(f"{path}, line {reader.line_num}"):
                    if meanings := _meanings(headings):
                        break
            else:
                continue
            rows: list[Row] = []
            for cells in filter(lambda cells: any(map(str.strip, cells)), reader):
                with blaming(f"{path}, line {reader.line_num}"):
                    if len(rows) >= MOST_ROWS:
                        raise InputError(f"A log has at most {MOST_ROWS:,} rows.")
                    if str(cells).lower() != str(headings).lower():
                        rows.append(_row(reader.line_num, headings, meanings, cells))
            return rows, Numbers(_decimal_mark(path, rows, separator))
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}.") from None
    raise InputError(
        f"{path} has no row of headings with `result`, or `buy-in` and `cash-out`; and with "
        "`hours` or `rounds`."
    )


def _meanings(headings: Sequence[str]) -> dict[int, str]:
    """Return what each known column means, or nothing if this is not the row of headings."""
    words = [" ".join(re.findall(r"[^\W_]+", re.sub(_CURRENCY, "", h.lower()))) for h in headings]
    places: dict[str, list[int]] = {}
    for place, own in enumerate(words):
        if found := [key for key, form in _HEADINGS.items() if re.fullmatch(form, own)]:
            places.setdefault(found[0], []).append(place)
    has_money = "result" in places or {"buy_in", "cash_out"} <= places.keys()
    if not (has_money and places.keys() & {"hours", "duration", "minutes", "rounds"}):
        return {}
    meanings = {}
    for meaning, alike in places.items():
        named = [place for place in alike if words[place] == meaning.replace("_", " ")]
        if len(named or alike) > 1:
            listed = " and ".join(quoted(headings[place]) for place in alike)
            raise InputError(f"Both {listed} could be the {meaning.replace('_', '-')}. Rename one.")
        meanings[(named or alike)[0]] = meaning
    if "loss" in places and not {"result", "net"} & set(words) and "result" in places:
        raise InputError("Wins and losses have a column each. Add one called `result`.")
    # Beside a result, `in` and `out` may well be times of day.
    unused = ("in", "out") if "result" in places else ()
    return {n: own for n, own in meanings.items() if own != "loss" and words[n] not in unused}


def _row(line: int, headings: Sequence[str], meanings: Mapping[int, str], cells: list[str]) -> Row:
    cells = [printable(" ".join(cell.split())) for cell in cells]
    if any(cells[len(headings) :]):
        raise InputError("It has more cells than there are headings. Put such as 1,150 in quotes.")
    known, notes = {}, {}
    for place, cell in enumerate(cells):
        if cell and place in meanings:
            known[meanings[place]] = cell
        elif cell:
            name = printable(headings[place].strip())
            notes[name if name and name not in notes else f"column {place + 1}"] = cell
    return Row(line, known, notes, next(filter(None, cells)))


def _decimal_mark(path: Path, rows: Sequence[Row], separator: str) -> str | None:
    """Tell 1.150,50 from 1,150.50 by the numbers that can be read in only one way."""
    shown: dict[str, int] = {}
    for row in rows:
        for text in filter(None, map(row.cells.get, FIGURES)):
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
    has_point = any("." in row.cells.get(key, "") for row in rows for key in AMOUNTS)
    return next(iter(shown), "." if separator != ";" and not has_point else None)


class Numbers(NamedTuple):
    """How one file writes its numbers. With no `decimal_mark`, that is not known."""

    decimal_mark: str | None

    def number(self, digits: str, text: str = "") -> Decimal:
        text = quoted(text or digits)
        if self.decimal_mark is None and re.search("[.,]", digits):
            raise InputError(
                f"{text} could have thousands or decimals. Save the numbers without separators "
                "for thousands."
            )
        point, group = (",", "[. '’]") if self.decimal_mark == "," else (r"\.", "[, '’]")
        whole = rf"[0-9]{{0,15}}|[0-9]{{1,3}}(?:{group}[0-9]{{3}}){{1,4}}"
        found = re.fullmatch(rf"({whole})(?:{point}([0-9]{{0,20}}))?", digits.strip())
        if not (found and any(found.groups())):
            raise InputError(f"{text} is not a number of 0 or more.")
        return Decimal(f"0{re.sub('[^0-9]', '', found[1])}.{found[2] or 0}")

    def cents(self, what: str, text: str) -> int:
        bare = re.sub("[−–—]", "-", re.sub(_CURRENCY, "", text)).strip()
        # An accountant's format shows 0 as a dash.
        found = _SIGNED.fullmatch("0" if bare == "-" else bare)
        if not found or re.search("[^0-9.,'’ ]", digits := found[found.lastgroup or 0]):
            raise InputError(f"The {what.replace('_', '-')} {quoted(text)} is not an amount.")
        if (cents := round(100 * self.number(digits, text))) > MAX_CENTS:
            raise InputError(f"An amount is at most {money(MAX_CENTS)}, not {quoted(text)}.")
        return cents if found["plus"] else -cents

    def hours(self, text: str, *, needs_a_unit: bool = False) -> float:
        if clock := _CLOCK.fullmatch(text):
            return int(clock[1]) + int(clock[2]) / 60 + int(clock[3] or 0) / 3600
        if re.search("(?i)[hm]", text) and (words := _IN_WORDS.fullmatch(text)):
            return float(self.number(words[1] or "0")) + int(words[2] or 0) / 60
        if needs_a_unit:
            raise InputError(f"{quoted(text)} has no unit. Call the column `hours` or `minutes`.")
        return float(self.number(text))
