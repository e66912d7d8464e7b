"""The bulk writer: columns in, multi-row INSERT statements out."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table

from jackblack_db.core.batch import Columns

_ROWS_PER_STATEMENT = 500
# Below this, the saving is less than the cost of importing NumPy.
_FEWEST_ROWS = 10_000
_BITS_IN_AN_INTEGER = 63


def insert_columns(
    connection: Connection, table: Table, owner: Mapping[str, int], columns: Columns
) -> None:
    """Insert rows that all share the `owner` values, such as one `run_id`.

    Python's share of the cost is in statements and bound values, so 500 rows share a statement
    and the owner's ids are written into its text.
    """
    bound, expressions = pack(columns)
    names = ", ".join(table.c[name].name for name in (*owner, *columns))
    selected = ", ".join([*(f"{value:d}" for value in owner.values()), *expressions])
    marks = f"({', '.join('?' * len(bound))})"

    def statement(rows: int) -> str:
        # OR FAIL spares SQLite a journal for each statement; an error undoes everything anyway.
        values = ", ".join([marks] * rows)
        return (
            f"INSERT OR FAIL INTO {table.name} ({names}) SELECT {selected} FROM (VALUES {values})"
        )

    row_count = len(bound[0])
    in_full_statements = row_count - row_count % _ROWS_PER_STATEMENT
    full_statement = statement(_ROWS_PER_STATEMENT)
    for start in range(0, in_full_statements, _ROWS_PER_STATEMENT):
        connection.exec_driver_sql(full_statement, _interleaved(bound, start))
    if rest := list(zip(*(column[in_full_statements:] for column in bound), strict=True)):
        connection.exec_driver_sql(statement(1), rest)


def _interleaved(columns: Sequence[Sequence[Any]], start: int) -> tuple[Any, ...]:
    width = len(columns)
    values: list[Any] = [None] * (width * _ROWS_PER_STATEMENT)
    for offset, column in enumerate(columns):
        values[offset::width] = column[start : start + _ROWS_PER_STATEMENT]
    return tuple(values)


def pack(columns: Columns) -> tuple[list[Sequence[Any]], list[str]]:
    """The columns to bind, and for each of `columns` the SQL that gets it from their VALUES."""
    bits = _bits_needed(columns)
    bound = [_combined(columns, bits)] if bits else []
    expressions = []
    shift = sum(bits.values())
    for name, column in columns.items():
        if name in bits:
            shift -= bits[name]
            expressions.append(f"column1 >> {shift} & {(1 << bits[name]) - 1}")
        else:
            bound.append(column)
            expressions.append(f"column{len(bound)}")
    return bound, expressions


def _bits_needed(columns: Columns) -> dict[str, int]:
    """The widths of as many long arrays of natural numbers as fit in one integer."""
    bits: dict[str, int] = {}
    for name, column in columns.items():
        if isinstance(column, array) and len(column) >= _FEWEST_ROWS:
            import numpy as np

            values = np.asarray(column)
            width = int(values.max()).bit_length()
            if values.min() >= 0 and sum(bits.values()) + width <= _BITS_IN_AN_INTEGER:
                bits[name] = width
    return bits


def _combined(columns: Columns, bits: dict[str, int]) -> Sequence[Any]:
    import numpy as np

    packed = np.zeros(len(next(iter(columns.values()))), np.int64)
    for name, width in bits.items():
        packed <<= width
        packed |= np.asarray(columns[name])
    return packed.tolist()
