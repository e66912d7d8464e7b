"""Noticing a filter on a table that SQLite would answer with the wrong rows, in silence."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any

from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import parse_moment
from jackblack_db.core.text import quoted
from jackblack_db.store.queries.conditions import is_number

_COMPARISONS = ("", "exact", "not", "lt", "lte", "gt", "gte")
_RATES = ("_rate", "win_low", "win_high")


def compared_values(arguments: Any) -> Iterator[tuple[str, str, str]]:
    """Yield the column, operator and value of each filter such as `seat__lt=2`."""
    for key in arguments:
        column, _, operator = key.partition("__")
        if operator in _COMPARISONS:
            for value in filter(None, arguments.getlist(key)):
                yield column, operator, value


def misreading(
    column: str, sample: object, operator: str, value: str, objectives: Sequence[str] = ()
) -> str | None:
    """Say what is wrong with a filter on a column that holds values like `sample`, if anything.

    In `results`, a figure is a rate if all the `objectives` that are looked at are.
    """
    if column == "created_at":
        return _misread_time(operator, value)
    if not isinstance(sample, int | float):
        return None
    # SQLite puts every number below any text.
    if not is_number(value):
        return (
            f"{column} holds numbers, and {quoted(value)} is not one. "
            "Write a plain number, such as 0.45 for 45% or 1000 for 1,000."
        )
    holds = objectives if objectives and column in ("value", "low", "high") else [column]
    if all(name.endswith(_RATES) for name in holds) and float(value) > 1:
        return f"{column} is a fraction from 0 to 1. For {value}%, write {float(value) / 100:g}."
    return None


def _misread_time(operator: str, value: str) -> str | None:
    """Times are compared as text, which is right only for their stored form, or from a day's start.

    >>> _misread_time("lt", "2026-12-24T10:00")
    "created_at is compared as text. Write it as '2026-12-24 10:00:00', in UTC."
    """
    try:
        stored = parse_moment(value)
    except InputError:
        return f"created_at holds times such as '2026-03-01 09:30:00', and {quoted(value)} is none."
    if value == stored:
        return None
    if value != stored[:10]:
        return f"created_at is compared as text. Write it as '{stored}', in UTC."
    if operator in ("lt", "gte"):
        return None
    day = date.fromisoformat(value)
    following = day + timedelta(1) if day < date.max else day
    advice = {"lte": f"< {following}", "gt": f"≥ {following}"}.get(operator, f"'date' {value}")
    return f"created_at has the time of day too, so that would miss {value}. Use {advice}."
