"""Deck files and players files, and the cards and players that their lines stand for.

The title and the count are optional. A person or a spreadsheet may have written the file, so its
fields may be separated by spaces, commas or semicolons, and may be quoted.
"""

import csv
import logging
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, Generic, NoReturn, TypeVar

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.limits import MAX_CARDS, MAX_LINES, MAX_WORD_LENGTH, check_range
from jackblack_db.core.paths import FilePath, as_path
from jackblack_db.core.runs import Player
from jackblack_db.core.text import (
    counted,
    is_whole_number,
    normalised,
    printable,
    quoted,
    refuse_controls,
    whole_number,
)
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.jackblack import rules
from jackblack_db.games.jackblack.strategies import built_in_player, is_built_in

log = logging.getLogger(__name__)

Entry = TypeVar("Entry")

_LINES_PER_CHUNK = 10_000
_LINES_SAMPLED = 200
_MOST_PROBLEMS_SHOWN = 20
_LINES_CACHED = 20_000
_LONGEST_LINE = 10_000
_WHITESPACE = " "
# If two fit equally well the earlier is chosen, which keeps the comma of "Ann, 25" out of the name.
_SEPARATORS = (",", ";", _WHITESPACE)
# Text pasted from the web can carry these. They are invisible, and mean nothing in a field.
_ZERO_WIDTH_SPACES = "\u200b\ufeff"

_DIGITS = "0123456789"
_FEWEST_FIELDS = {"N": 2, "W": 2, "S": 3}
# One visible character, such as an emoji, can be made of many code points.
_MOST_CODE_POINTS_IN_SYMBOL = 32
_INVISIBLE_CATEGORIES = {"Cc", "Cf", "Mn", "Me", "Zs", "Zl", "Zp"}


@dataclass(frozen=True)
class FileFormat(Generic[Entry]):
    """How to read the entries of one kind of file.

    `looks_right` is a quick test of a line's shape, which is used to choose the separator. If no
    two entries may have the same name, `unique_by` returns an entry's name.
    """

    noun: str
    max_entries: int
    parse: Callable[[Sequence[str]], Entry]
    looks_right: Callable[[Sequence[str]], bool]
    unique_by: Callable[[Entry], str] | None = None

    def accepts(self, fields: Sequence[str]) -> bool:
        try:
            return bool(fields and self.parse(fields))
        except InputError:
            return False

    def rows(self, lines: Sequence[str]) -> list[list[str]]:
        """Return the fields of each line that is neither empty nor a count."""
        separator = _choose_separator(lines, self.looks_right)
        rows = (_fields_if_readable(line, separator) for line in lines)
        return [fields for fields in rows if fields and not _is_count(fields)]


class EntryFile:
    """A file that is read once, from the top. `sample` holds its first non-blank lines."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._rest = read_lines(path)
        self._head = list(islice(self._rest, _LINES_PER_CHUNK))
        self.sample = list(islice(filter(str.strip, self._head), _LINES_SAMPLED))

    def entries(self, file_format: FileFormat[Entry]) -> list[Entry]:
        """Return every entry in file order, or raise one error that lists the bad lines."""
        separator = _choose_separator(self.sample, file_format.looks_right)
        count_line, count = self._find_count(file_format, separator)
        if count is not None and count > file_format.max_entries:
            raise InputError(_located(self.path, count_line, _too_many(file_format, f"{count:,}")))
        parser = _EntryParser(self.path, file_format, separator)
        for first_number, lines in self._chunks_after(count_line):
            parser.add(first_number, lines)
        found = len(parser.entries) + len(parser.problems)
        if count is not None and count != found:
            mismatch = f"The count is {count}, but the file lists {found}."
            parser.problems.insert(0, _located(self.path, count_line, mismatch))
        if parser.problems:
            raise InputError("\n".join(parser.problems))
        return parser.entries

    def _find_count(self, file_format: FileFormat[Entry], separator: str) -> tuple[int, int | None]:
        """Return the count's line number and value, or 0 and None if the file has no count."""
        titles: list[str] = []
        for number, line in enumerate(self._head, 1):
            fields = _fields_if_readable(line, separator)
            if file_format.accepts(fields):
                break
            if _is_count(fields):
                for title in titles[:_MOST_PROBLEMS_SHOWN]:
                    log.warning("Warning: %s", title)
                return number, int(fields[0])
            if fields:
                titles.append(
                    _located(self.path, number, f"Skipped the title {quoted(line.strip())}.")
                )
            elif any(map(str.isalnum, line)):
                # Text that cannot be split is a bad line, and must not be skipped as a title.
                break
        return 0, None

    def _chunks_after(self, number: int) -> Iterator[tuple[int, list[str]]]:
        """Yield the lines after this one in chunks, each with the number of its first line."""
        lines = chain(self._head[number:], self._rest)
        while chunk := list(islice(lines, _LINES_PER_CHUNK)):
            yield number + 1, chunk
            number += len(chunk)
            if number > MAX_LINES:
                raise InputError(f"{self.path} has more than {MAX_LINES:,} lines.")


class _EntryParser(Generic[Entry]):
    """Collects the entries and the bad lines, and gives up once there are too many of either."""

    def __init__(self, path: Path, file_format: FileFormat[Entry], separator: str) -> None:
        self.entries: list[Entry] = []
        self.problems: list[str] = []
        self._path = path
        self._format = file_format
        self._first_seen: dict[str, int] = {}

        # A large deck repeats its lines: parse each once, and share the card.
        @lru_cache(maxsize=_LINES_CACHED)
        def parse_line(line: str) -> Entry | None:
            fields = _split_fields(line, separator)
            return file_format.parse(fields) if fields else None

        self._parse_line = parse_line

    def add(self, first_number: int, lines: list[str]) -> None:
        if not self._add_all_at_once(lines):
            for number, line in enumerate(lines, first_number):
                self._add_line(number, line)

    def _add_all_at_once(self, lines: list[str]) -> bool:
        """Try the quick way, which keeps no line numbers. Return False if an error may need one."""
        try:
            found = list(filter(None, map(self._parse_line, lines)))
        except InputError:
            return False
        is_too_many = len(self.entries) + len(found) > self._format.max_entries
        if found and (self._format.unique_by or is_too_many):
            return False
        self.entries += found
        return True

    def _add_line(self, number: int, line: str) -> None:
        try:
            if (entry := self._parse_line(line)) is not None:
                self._refuse_repeat(entry, number)
                self.entries.append(entry)
        except InputError as error:
            if len(self.problems) == _MOST_PROBLEMS_SHOWN:
                self._give_up(f"{self._path}: More bad lines follow.")
            self.problems.append(_located(self._path, number, str(error)))
        if len(self.entries) > self._format.max_entries:
            self._give_up(_located(self._path, number, _too_many(self._format, "more")))

    def _refuse_repeat(self, entry: Entry, number: int) -> None:
        if self._format.unique_by:
            name = self._format.unique_by(entry)
            if (first := self._first_seen.setdefault(name, number)) != number:
                raise InputError(f"The name {quoted(name)} is used twice, first on line {first}.")

    def _give_up(self, reason: str) -> NoReturn:
        raise InputError("\n".join([*self.problems, reason])) from None


def _located(path: Path, number: int, message: str) -> str:
    return f"{path}, line {number}: {message}"


def _too_many(file_format: FileFormat[Entry], found: str) -> str:
    limit = counted(file_format.max_entries, file_format.noun)
    return f"The limit is {limit}, and this file has {found}."


def _split_fields(line: str, separator: str) -> list[str]:
    """Return the line's fields, without quoting, padding or empty trailing fields."""
    line = line.rstrip("\n")
    if len(line) > _LONGEST_LINE:
        raise InputError(f"The line is longer than {_LONGEST_LINE:,} characters.")
    if not (line.isascii() and line.isprintable()):
        line = normalised(line).strip(_ZERO_WIDTH_SPACES).replace("\t", " ")
        refuse_controls("The line", line)
    line = line.strip()
    if separator == _WHITESPACE:
        return _split_quoted_words(line) if '"' in line else line.split()
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    fields = [field.strip() for field in row]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _fields_if_readable(line: str, separator: str) -> list[str]:
    """Return the line's fields, or no fields if it cannot be split."""
    try:
        return _split_fields(line, separator)
    except InputError:
        return []


def _is_count(fields: Sequence[str]) -> bool:
    return len(fields) == 1 and is_whole_number(fields[0])


def _choose_separator(lines: Sequence[str], looks_right: Callable[[Sequence[str]], bool]) -> str:
    """Return the separator with which most lines have the expected shape.

    Looking for the characters would not do, since `,` and `;` are also valid symbols.
    """

    def score(separator: str) -> int:
        rows = (_fields_if_readable(line, separator) for line in lines)
        return sum(looks_right(fields) or _is_count(fields) for fields in rows)

    candidates = [s for s in _SEPARATORS if s == _WHITESPACE or any(s in line for line in lines)]
    return max(candidates, key=score)


def _split_quoted_words(line: str) -> list[str]:
    # A spreadsheet quotes a cell of a tab-separated file, or the whole line of a one-column one.
    if _is_quoted(line) and '"' not in line[1:-1].replace('""', ""):
        return _unquoted(line).split()
    return [_unquoted(word) if _is_quoted(word) else word for word in line.split()]


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"')


def read_deck(path: FilePath) -> Deck:
    """Read a deck file. Its last line is the top of the deck."""
    path = as_path(path)
    cards = _read(path, _DECK, other=_players_format(rules.HIGHEST_TARGET))
    if not cards:
        raise InputError(f"{path}: The deck is empty. List a card a line, such as 'N 5'.")
    cards.reverse()
    # A shipped deck goes by its name alone, wherever the program is installed.
    source = path.name if path.parent == shipped_folder("data") else str(path)
    return Deck(cards, printable(normalised(source)))


def read_players(path: FilePath, *, target: int = rules.USUAL_TARGET) -> list[Player]:
    """Read a players file, in seat order. Every max hit must be below the `target`."""
    players = _read(as_path(path), _players_format(target), other=_DECK)
    if len(players) < rules.FEWEST_PLAYERS:
        raise InputError(
            f"{path}: The game needs {rules.FEWEST_PLAYERS} to {rules.MOST_PLAYERS} players, "
            f"and this file has {len(players)}."
        )
    return players


def deck_lines(deck: Deck) -> Iterator[str]:
    """The deck as the lines of a deck file."""
    if any(card.kind not in rules.KINDS for card in deck.cards):
        raise InputError(f"Only a JackBlack deck has a file form, and this is the {deck.source}.")
    check_deck(deck)
    yield f"{len(deck)}\n"
    for kind, face, low, high in reversed(deck.cards):
        values = f" {low} {high}" if kind == "symbol" else ""
        yield f"{kind[0].upper()} {face}{values}\n"


def default_file(what: str) -> Path:
    """Return the current folder's default `deck` or `players` file, or else the shipped one."""
    name = default_name(what)
    return Path(name) if Path(name).exists() else shipped_folder("data") / name


def default_name(what: str) -> str:
    return f"default{what.title()}.data"


def start_up_messages(what: str, missing: str | None) -> list[str]:
    """Return the course's lines for a `deck` or `players` file that is `missing`, or not given."""
    absent = [] if missing is None else [f"File does not exist: {printable(missing)}."]
    return [*absent, f"No {what} file provided. Using default {what} file instead."]


def _read(path: Path, file_format: FileFormat[Entry], other: FileFormat[Any]) -> list[Entry]:
    """Read a file's entries. If it is in the `other` format, say that the files may be swapped."""
    file = EntryFile(path)
    try:
        return file.entries(file_format)
    except InputError:
        if _is_in_format(file.sample, other):
            raise InputError(
                f"{path} lists {other.noun}s, not {file_format.noun}s. Are the files in the wrong "
                "order? Give the deck file first, then the players file."
            ) from None
        raise


def _is_in_format(sample: list[str], file_format: FileFormat[Any]) -> bool:
    """Return whether most of these lines, and at least two, are entries of this format."""
    rows = file_format.rows(sample)
    # "N 16" would pass as a player, but it is far more likely a bad card.
    if file_format is not _DECK and any(map(looks_like_card, rows)):
        return False
    return sum(map(file_format.accepts, rows)) > max(1, len(rows) / 2)


def looks_like_card(fields: Sequence[str]) -> bool:
    kind = fields[0].upper() if fields else ""
    return kind in _FEWEST_FIELDS and len(fields) >= _FEWEST_FIELDS[kind]


def _looks_like_player(fields: Sequence[str]) -> bool:
    return len(fields) == 2 and is_built_in(fields[1])


def parse_card(fields: Sequence[str]) -> Card:
    kind, *rest = fields
    match kind, rest:
        case "N" | "n", [number]:
            return rules.number_card(whole_number("A number card", number, 1, rules.HIGHEST_NUMBER))
        case "W" | "w", [word]:
            return rules.word_card(_checked_word(word))
        case "S" | "s", _:
            return _parse_symbol(rest)
        case "N" | "n", _:
            raise InputError("A number card is N and one number, such as 'N 5'.")
        case "W" | "w", _:
            raise InputError("A word card is W and one word, such as 'W school'.")
    raise InputError(f"Unknown kind of card {quoted(kind)}; a card starts with N, W or S.")


def _parse_player(fields: Sequence[str], target: int) -> Player:
    if len(fields) != 2:
        raise InputError("A player is a one-word name and a max hit, such as 'Mary 26'.")
    name, strategy = fields
    return built_in_player(checked_name(name), strategy, target)


def check_deck(deck: Deck) -> None:
    """Raise `InputError` unless a deck file could hold every one of these cards."""
    check_range("The deck's size", len(deck), 1, MAX_CARDS)
    for card in set(deck.cards):
        kind, face, low, high = card
        if kind not in rules.KINDS:
            raise InputError(f"The deck is not for JackBlack: it holds a {quoted(kind)} card.")
        if kind == "word":
            read = rules.word_card(_checked_word(face))
        else:
            values = [str(low), str(high)] if kind == "symbol" else []
            refuse_controls("A card", face)
            read = parse_card([kind[0], normalised(face), *values])
        if card != read:
            raise InputError(f"The deck holds {card}, which by the rules is {read}.")


def _checked_word(word: str) -> str:
    if not (word.isascii() and word.isalpha()):
        raise InputError(f"A word has only the letters a to z, not {quoted(word)}.")
    if len(word) > MAX_WORD_LENGTH:
        raise InputError(f"A word has at most {MAX_WORD_LENGTH} letters, not {len(word):,}.")
    return word.lower()


def _parse_symbol(fields: Sequence[str]) -> Card:
    if len(fields) == 2:
        fields = [*_split_touching(fields[0]), fields[1]]
    if len(fields) != 3:
        raise InputError("A symbol card is S, a symbol, a low and a high value: 'S # 6 16'.")
    symbol = fields[0]
    if not _is_one_visible_character(symbol):
        raise InputError(f"A symbol is one visible character, not {quoted(symbol)}.")
    low = whole_number("A symbol's low value", fields[1], 1, rules.HIGHEST_SYMBOL_VALUE)
    high = whole_number("A symbol's high value", fields[2], 1, rules.HIGHEST_SYMBOL_VALUE)
    if low > high:
        raise InputError(f"The low value {low} is above the high value {high}.")
    return rules.symbol_card(symbol, low, high)


def _split_touching(field: str) -> tuple[str, str]:
    """Separate a symbol from a low value that touches it, as in `S –6 9`."""
    symbol = field.rstrip(_DIGITS)
    if not symbol:
        raise InputError("The symbol is missing; a symbol card looks like 'S # 6 16'.")
    if symbol == field:
        raise InputError("A value is missing; a symbol card looks like 'S # 6 16'.")
    return symbol, field.removeprefix(symbol)


def _is_one_visible_character(text: str) -> bool:
    if not 1 <= len(text) <= _MOST_CODE_POINTS_IN_SYMBOL:
        return False
    if unicodedata.category(text[0]) in _INVISIBLE_CATEGORIES:
        return False
    if len(text) == 1:
        return True
    # Only an emoji or an accented symbol has to pay for this import.
    import regex

    return regex.fullmatch(r"\X", text) is not None


def _players_format(target: int) -> FileFormat[Player]:
    return FileFormat(
        "player",
        rules.MOST_PLAYERS,
        partial(_parse_player, target=target),
        _looks_like_player,
        unique_by=lambda player: player.name,
    )


_DECK = FileFormat("card", MAX_CARDS, parse_card, looks_like_card)
