"""Rows without nesting, as CSV and data frames need them."""

from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]


def flat_records(rows: Sequence[Row]) -> list[dict[str, Any]]:
    """Flatten the rows. A table within a row has no place among flat columns, and is left out."""
    tables = {
        key
        for row in rows
        for key, value in row.items()
        if isinstance(value, list) and any(isinstance(item, Mapping) for item in value)
    }
    return [flattened({k: value for k, value in row.items() if k not in tables}) for row in rows]


def flattened(row: Row, prefix: str = "") -> dict[str, Any]:
    """Give each entry of a nested mapping a column of its own.

    >>> flattened({"seat": 1, "by_card": {"A": {"hit": 2, "stand": 3}}})
    {'seat': 1, 'by_card_A_hit': 2, 'by_card_A_stand': 3}
    """
    flat: dict[str, Any] = {}
    for key, value in row.items():
        name = f"{prefix}{key}"
        flat |= flattened(value, f"{name}_") if isinstance(value, Mapping) else {name: value}
    return flat
