"""Splitting a line into fields, whether a person or a spreadsheet wrote it."""

import csv
from collections.abc import Callable, Sequence

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import is_whole_number, normalised, refuse_controls

WHITESPACE = " "
# On a tie the earlier one wins, which keeps the comma of "Ann, 25" out of the name.
_SEPARATORS = (",", ";", WHITESPACE)
_LONGEST_LINE = 10_000
# Text pasted from the web carries these unseen; neither shows or means anything in a field.
_ZERO_WIDTH_SPACES = "\u200b\ufeff"


def split_fields(line: str, separator: str) -> list[str]:
    """The line's fields, without quoting, padding or empty trailing fields."""
    line = line.rstrip("\n")
    if len(line) > _LONGEST_LINE:
        raise InputError(f"The line is longer than {_LONGEST_LINE:,} characters.")
    if not (line.isascii() and line.isprintable()):
        line = normalised(line).strip(_ZERO_WIDTH_SPACES).replace("\t", " ")
        refuse_controls("The line", line)
    line = line.strip()
    if separator == WHITESPACE:
        return _split_quoted_words(line) if '"' in line else line.split()
    row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    fields = [field.strip() for field in row]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def fields_or_none(line: str, separator: str) -> list[str]:
    """Like `split_fields`, but a line that cannot be split has no fields."""
    try:
        return split_fields(line, separator)
    except InputError:
        return []


def is_count(fields: Sequence[str]) -> bool:
    return len(fields) == 1 and is_whole_number(fields[0])


def choose_separator(lines: Sequence[str], looks_right: Callable[[Sequence[str]], bool]) -> str:
    """The separator under which most lines have the expected shape.

    Looking for the characters would not do, since `,` and `;` are also valid symbols.
    """

    def score(separator: str) -> int:
        rows = (fields_or_none(line, separator) for line in lines)
        return sum(looks_right(fields) or is_count(fields) for fields in rows)

    used = [s for s in _SEPARATORS if s == WHITESPACE or any(s in line for line in lines)]
    return max(used, key=score)


def _split_quoted_words(line: str) -> list[str]:
    # A spreadsheet quotes a cell of a tab-separated file, or the whole line of a one-column one.
    if _is_quoted(line) and '"' not in line[1:-1].replace('""', ""):
        return _unquoted(line).split()
    return [_unquoted(word) if _is_quoted(word) else word for word in line.split()]


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"')
