"""Rows without nesting, as CSV needs them, and as pandas frames."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from jackblack_db.core.installation import require_extra

# A column of nothing but gaps is taken to be of figures, unless it is one of these.
_OPTIONAL_TEXTS = {"label", "note", "leader", "player", "against", "verdict", "standing"}
_OPTIONAL_TEXTS |= {"strategy", "plan", "reason", "file", "code", "command"}

Row = Mapping[str, Any]

NOTEBOOK_ROWS = 60
"""The most rows of a table that a notebook shows."""


def data_frame(rows: Iterable[Row], columns: Sequence[str] = ()) -> Any:
    """Return the rows as a frame in which every cell is one number, truth value or text."""
    require_extra("pandas")
    import pandas

    flat = flat_records(list(rows))
    names = dict.fromkeys([*columns, *(name for row in flat for name in row)])
    values = {name: [_one_value(row.get(name)) for row in flat] for name in names}
    return pandas.DataFrame(
        {
            name: pandas.Series(column, dtype=_type_of(name, column))
            for name, column in values.items()
        }
    )


def _one_value(value: object) -> object:
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else value


def _type_of(name: str, column: Sequence[object]) -> str:
    """Choose a type that holds the column's gaps without changing its other values."""
    types = {type(value) for value in column if value is not None}
    if not types:
        return "string" if name in _OPTIONAL_TEXTS else "float64"
    has_gaps = None in column
    if types == {bool}:
        return "boolean" if has_gaps else "bool"
    if types == {int}:
        return "Int64" if has_gaps else "int64"
    if types <= {int, float}:
        return "float64"
    return "object" if bytes in types else "string"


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
