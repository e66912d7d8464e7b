"""Figures as people read them."""

from jackblack_db.core.runs import Record
from jackblack_db.core.text import money

NO_FIGURE = "-"


def heading(name: str) -> str:
    return name.removesuffix("_cents").replace("_", " ")


def figure(name: str, value: float | None, *, signed: bool = False) -> str:
    """A rate as a percentage, and any other figure to three places.

    >>> figure("win_rate", 0.31854), figure("average_hits", 2.5, signed=True)
    ('31.85%', '+2.500')
    """
    if value is None:
        return NO_FIGURE
    return format(value, ("+" if signed else "") + (".2%" if name.endswith("_rate") else ".3f"))


def with_interval(
    name: str, value: float | None, low: float | None, high: float | None, *, signed: bool = False
) -> str:
    """A figure, and its interval if it has one.

    >>> with_interval("win_rate", 0.3, 0.29, 0.31)
    '30.00% (29.00 to 31.00)'
    """
    shown, *ends = (figure(name, number, signed=signed) for number in (value, low, high))
    if low is None:
        return shown
    return f"{shown} ({' to '.join(end.removesuffix('%') for end in ends)})"


def shown(name: str, value: object) -> str:
    """Any value of a report, in the form that its name calls for."""
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, int) and name.endswith("_cents"):
        return money(value)
    if not isinstance(value, float):
        return NO_FIGURE if value is None else str(value)
    if name.endswith("_rate"):
        return figure(name, value)
    return f"{value:.2f}" if name.startswith("average") else f"{value:.4f}"


def with_percentages(record: Record) -> Record:
    return {
        name: figure(name, value) if name.endswith("_rate") else value
        for name, value in record.items()
    }
