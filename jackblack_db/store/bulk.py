"""The bulk writer: columns in, multi-row INSERT statements out."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table

from jackblack_db.core.batch import Columns
from jackblack_db.store.packing import pack

_ROWS_A_STATEMENT = 500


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
    in_full_statements = row_count - row_count % _ROWS_A_STATEMENT
    full_statement = statement(_ROWS_A_STATEMENT)
    for start in range(0, in_full_statements, _ROWS_A_STATEMENT):
        connection.exec_driver_sql(full_statement, _interleaved(bound, start))
    if rest := list(zip(*(column[in_full_statements:] for column in bound), strict=True)):
        connection.exec_driver_sql(statement(1), rest)


def _interleaved(columns: Sequence[Sequence[Any]], start: int) -> tuple[Any, ...]:
    width = len(columns)
    values: list[Any] = [None] * (width * _ROWS_A_STATEMENT)
    for offset, column in enumerate(columns):
        values[offset::width] = column[start : start + _ROWS_A_STATEMENT]
    return tuple(values)
