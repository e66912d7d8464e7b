"""The layout that deck and players files share: a title, a count, then an entry a line."""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import Generic, NoReturn, TypeVar

from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_LINES
from jackblack_db.core.text import counted, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.games.jackblack.fields import (
    choose_separator,
    fields_or_none,
    is_count,
    split_fields,
)

log = logging.getLogger(__name__)

Entry = TypeVar("Entry")

_LINES_PER_CHUNK = 10_000
_LINES_SAMPLED = 200
_MOST_PROBLEMS_SHOWN = 20
_LINES_REMEMBERED = 20_000


@dataclass(frozen=True)
class Layout(Generic[Entry]):
    """One kind of file. `unique_by` names an entry if no two may share that name."""

    noun: str
    most: int
    parse: Callable[[Sequence[str]], Entry]
    looks_right: Callable[[Sequence[str]], bool]
    unique_by: Callable[[Entry], str] | None = None

    def accepts(self, fields: Sequence[str]) -> bool:
        try:
            return bool(fields and self.parse(fields))
        except InputError:
            return False

    def rows(self, lines: Sequence[str]) -> list[list[str]]:
        """The fields of each line that is neither empty nor a count."""
        separator = choose_separator(lines, self.looks_right)
        rows = (fields_or_none(line, separator) for line in lines)
        return [fields for fields in rows if fields and not is_count(fields)]


class Listing:
    """A file that is read once, from the top. `sample` is its first lines that hold anything."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._rest = read_lines(path)
        self._head = list(islice(self._rest, _LINES_PER_CHUNK))
        self.sample = list(islice(filter(str.strip, self._head), _LINES_SAMPLED))

    def entries(self, layout: Layout[Entry]) -> list[Entry]:
        """Every entry in file order, or one error that lists the bad lines."""
        separator = choose_separator(self.sample, layout.looks_right)
        count_line, count = self._find_count(layout, separator)
        if count is not None and count > layout.most:
            raise InputError(_at(self.path, count_line, _too_many(layout, f"{count:,}")))
        parser = _Parser(self.path, layout, separator)
        for first_number, lines in self._chunks_after(count_line):
            parser.add(first_number, lines)
        found = len(parser.entries) + len(parser.problems)
        if count is not None and count != found:
            mismatch = f"The count is {count}, but the file lists {found}."
            parser.problems.insert(0, _at(self.path, count_line, mismatch))
        if parser.problems:
            raise InputError("\n".join(parser.problems))
        return parser.entries

    def _find_count(self, layout: Layout[Entry], separator: str) -> tuple[int, int | None]:
        """The count's line number and value, or 0 and None if the entries start without one."""
        titles: list[str] = []
        for number, line in enumerate(self._head, 1):
            fields = fields_or_none(line, separator)
            if layout.accepts(fields):
                break
            if is_count(fields):
                for title in titles[:_MOST_PROBLEMS_SHOWN]:
                    log.warning("Warning: %s", title)
                return number, int(fields[0])
            if fields:
                titles.append(_at(self.path, number, f"Skipped the title {quoted(line.strip())}."))
            elif any(map(str.isalnum, line)):
                # Text that could not be split is an error, and so no title.
                break
        return 0, None

    def _chunks_after(self, number: int) -> Iterator[tuple[int, list[str]]]:
        lines = chain(self._head[number:], self._rest)
        while chunk := list(islice(lines, _LINES_PER_CHUNK)):
            yield number + 1, chunk
            number += len(chunk)
            if number > MAX_LINES:
                raise InputError(f"{self.path} has more than {MAX_LINES:,} lines.")


class _Parser(Generic[Entry]):
    """Collects the entries and the bad lines, and gives up once there are too many of either."""

    def __init__(self, path: Path, layout: Layout[Entry], separator: str) -> None:
        self.entries: list[Entry] = []
        self.problems: list[str] = []
        self._path = path
        self._layout = layout
        self._first_seen: dict[str, int] = {}

        # A large deck repeats its lines: parse each once, and share the card.
        @lru_cache(maxsize=_LINES_REMEMBERED)
        def parse_line(line: str) -> Entry | None:
            fields = split_fields(line, separator)
            return layout.parse(fields) if fields else None

        self._parse_line = parse_line

    def add(self, first_number: int, lines: list[str]) -> None:
        if not self._add_all_at_once(lines):
            for number, line in enumerate(lines, first_number):
                self._add_line(number, line)

    def _add_all_at_once(self, lines: list[str]) -> bool:
        """The quick way, for lines of which none needs its number reported."""
        try:
            found = list(filter(None, map(self._parse_line, lines)))
        except InputError:
            return False
        if found and (self._layout.unique_by or len(self.entries) + len(found) > self._layout.most):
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
            self.problems.append(_at(self._path, number, str(error)))
        if len(self.entries) > self._layout.most:
            self._give_up(_at(self._path, number, _too_many(self._layout, "more")))

    def _refuse_repeat(self, entry: Entry, number: int) -> None:
        if self._layout.unique_by:
            name = self._layout.unique_by(entry)
            if (first := self._first_seen.setdefault(name, number)) != number:
                raise InputError(f"The name {quoted(name)} is used twice, first on line {first}.")

    def _give_up(self, reason: str) -> NoReturn:
        raise InputError("\n".join([*self.problems, reason])) from None


def _at(path: Path, number: int, message: str) -> str:
    return f"{path}, line {number}: {message}"


def _too_many(layout: Layout[Entry], found: str) -> str:
    return f"The limit is {counted(layout.most, layout.noun)}, and this file has {found}."
