"""The bulk writer: columns in, multi-row INSERT statements out."""

from array import array
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Table

from jackblack_db.core.batch import CodedColumn, Columns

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
    numbers = {name: c.numbers if isinstance(c, CodedColumn) else c for name, c in columns.items()}
    spans = _spans(numbers)
    bound = [_combined(numbers, spans)] if spans else []
    expressions = []
    shift = sum(bits for _, bits in spans.values())
    for name, column in columns.items():
        if name in spans:
            least, bits = spans[name]
            shift -= bits
            number = f"column1 >> {shift} & {(1 << bits) - 1}"
            number = f"({number}) + {least}" if least else number
            expressions.append(
                _spelling(number, column) if isinstance(column, CodedColumn) else number
            )
        else:
            bound.append(column)
            expressions.append(f"column{len(bound)}")
    return bound, expressions


def _spans(columns: Columns) -> dict[str, tuple[int, int]]:
    """The offset and the width of as many long arrays of whole numbers as fit in one integer."""
    spans: dict[str, tuple[int, int]] = {}
    room = _BITS_IN_AN_INTEGER
    for name, column in columns.items():
        if isinstance(column, array) and len(column) >= _FEWEST_ROWS:
            import numpy as np

            values = np.asarray(column)
            least = min(int(values.min()), 0)
            if (bits := (int(values.max()) - least).bit_length()) <= room:
                spans[name], room = (least, bits), room - bits
    return spans


def _combined(columns: Columns, spans: dict[str, tuple[int, int]]) -> Sequence[Any]:
    import numpy as np

    packed = np.zeros(len(next(iter(columns.values()))), np.int64)
    for name, (least, bits) in spans.items():
        packed <<= bits
        packed += np.asarray(columns[name])
        packed -= least
    return packed.tolist()


def _spelling(number: str, column: CodedColumn) -> str:
    # The words are the engines' own constants, never a user's text.
    words = {code: "NULL" if word is None else f"'{word}'" for code, word in column.words.items()}
    cases = " ".join(f"WHEN {code:d} THEN {word}" for code, word in words.items())
    return f"CASE {number} {cases} ELSE {number} END"
