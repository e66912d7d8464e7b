"""A user's SQL condition on runs, read as it was meant or else refused.

SQLite compares any two values without complaint: times as text, and every number as less than
any text. That would make a slip choose every run, and a condition can choose runs to delete.
"""

import re
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import parse_moment
from jackblack_db.core.text import quoted
from jackblack_db.store.file.connection import driver_of
from jackblack_db.store.queries.user_sql import tokens_of, user_query

_NUMERIC_COLUMNS = {
    "deck_size",
    "player_count",
    "rounds",
    "id",
    "run_id",
    "deck_id",
    "seed",
    "trials",
}
_TIME_FUNCTIONS = {"date", "datetime", "strftime", "time"}
_COMPARISONS = {"<", "<=", ">", ">=", "=", "==", "!=", "<>", "between"}
_NUMBER = re.compile(r"\s*[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?\s*")
_YEAR_OR_MONTH = re.compile("[12][0-9]{3}(-[01][0-9])?")
_UNQUOTED_DATE = re.compile("[0-9]{1,4}[-/][0-9]{1,2}[-/][0-9]{1,4}")


def ids_where(connection: Connection, condition: str, summary: str, name: str) -> list[int]:
    """Return the ids of the rows that meet a condition. It knows the query `summary` by `name`."""
    tokens = tokens_of(condition)
    _refuse_mismatched_literals(tokens)
    times = _TimeCollations()
    driver_of(connection).create_collation("moment", times.compare_moments)
    driver_of(connection).create_collation("moment_or_part", times.compare_parts)
    special = {"created_at": "created_at COLLATE moment"}
    with connection.exec_driver_sql(f"{summary} LIMIT 0") as empty:
        columns = ", ".join(f"{special.get(key, key)} AS {key}" for key in list(empty.keys()))
    # The condition gets a statement of its own, so that it cannot undo the other filters.
    statement = f"SELECT id FROM (SELECT {columns} FROM ({summary})) AS {name} WHERE "
    with user_query(connection, statement + "".join(_with_time_collations(tokens))) as cursor:
        run_ids = [row[0] for row in cursor if isinstance(row[0], int)]
    if times.unreadable is not None:
        raise InputError(
            f"--where compares a time with {quoted(times.unreadable)}, which is none. Write it "
            "like '2026-03-01 09:30:00', or use --since or --until."
        )
    return run_ids


def is_number(text: str) -> bool:
    """Whether SQLite would read this text as a number."""
    return bool(_NUMBER.fullmatch(text))


def compare(first: Any, second: Any) -> int:
    """Return -1, 0 or 1, as a SQLite collation must."""
    if first == second:
        return 0
    return -1 if first < second else 1


class _TimeCollations:
    """Collations that compare text as times.

    A collation cannot raise an error, so text that is not a time is kept in `unreadable`.
    """

    unreadable: str | None = None

    def compare_moments(self, first: str, second: str) -> int:
        a, b = _moment(first), _moment(second)
        if a is None or b is None:
            self.unreadable = first if a is None else second
            return 0
        return compare(a, b)

    def compare_parts(self, first: str, second: str) -> int:
        """Compare the results of time functions, which may be numbers or text such as '09:30'."""
        if _NUMBER.fullmatch(first) and _NUMBER.fullmatch(second):
            return compare(float(first), float(second))
        if _moment(first) or _moment(second):
            return self.compare_moments(first, second)
        return compare(first, second)


def _moment(text: str) -> str | None:
    """Convert text to a time as the database holds it, or return None if it is not one."""
    if _YEAR_OR_MONTH.fullmatch(text):
        text += "-01" if "-" in text else "-01-01"
    # An age is not accepted, since `created_at < '7d'` would do the opposite of how it reads.
    if not text.strip().endswith(("h", "d", "w")):
        with suppress(InputError):
            return parse_moment(text)
    return None


def _with_time_collations(tokens: list[str]) -> list[str]:
    """Wrap each call of a time function in a collation, since its result would have none."""
    marked: list[str] = []
    # For each bracket that is open, this holds the text that will close it.
    closings: list[str] = []
    last_word: int | None = None
    for token in tokens:
        if token == "(":
            if last_word is not None and marked[last_word].lower() in _TIME_FUNCTIONS:
                marked[last_word] = f"(CAST({marked[last_word]}"
                closings.append(") AS TEXT) COLLATE moment_or_part)")
            else:
                closings.append(")")
        if not token.isspace():
            last_word = len(marked)
        marked.append(closings.pop() if token == ")" and closings else token)
    return marked


def _refuse_mismatched_literals(tokens: list[str]) -> None:
    """Refuse a date without quotes, and a comparison of a numeric column with text."""
    unquoted = "".join("?" if token.startswith(("'", '"')) else token for token in tokens)
    if found := _UNQUOTED_DATE.search(unquoted):
        raise InputError(f"--where reads {found[0]} as arithmetic. Write a date as '2026-03-01'.")
    words = [token for token in tokens if not token.isspace()]
    for left, operator, right in zip(words, words[1:], words[2:], strict=False):
        for column, value in ((left, right), (right, left)):
            is_text = value.startswith("'") and not _NUMBER.fullmatch(value.strip("'"))
            is_numeric = column.strip('"`[]').lower() in _NUMERIC_COLUMNS
            if is_text and is_numeric and operator.lower() in _COMPARISONS:
                raise InputError(f"--where compares {column}, a number, with the text {value}.")
