"""The bulk writer: columns in, multi-row INSERT statements out."""

from array import array
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table

from jackblack_db.core.batch import CodedColumn, Columns

_ROWS_PER_STATEMENT = 500
# With fewer rows, packing saves less time than importing NumPy takes.
_FEWEST_ROWS_TO_PACK = 10_000
_BITS_IN_AN_INTEGER = 63


class _BitField(NamedTuple):
    """A column's place in a packed integer: its value minus `least` fits in `bits` bits."""

    least: int
    bits: int


def insert_columns(
    connection: Connection, table: Table, owner: Mapping[str, int], columns: Columns
) -> None:
    """Insert rows that all share the `owner` values, such as one `run_id`.

    Python's share of the cost is in statements and bound values, so 500 rows share a statement
    and the owner's ids are written into its text.
    """
    names = ", ".join(table.c[name].name for name in (*owner, *columns))
    if len(next(iter(columns.values()))) < _ROWS_PER_STATEMENT:
        _insert_few(connection, f"{table.name} ({names})", owner, columns)
        return
    bound, expressions = pack(columns)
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


def _insert_few(
    connection: Connection, into: str, owner: Mapping[str, int], columns: Columns
) -> None:
    """The owner's ids are bound here, so that SQLite can keep the statement for the next run."""
    marks = ", ".join("?" * (len(owner) + len(columns)))
    if rows := list(zip(*map(repeat, owner.values()), *columns.values(), strict=False)):
        connection.exec_driver_sql(f"INSERT OR FAIL INTO {into} VALUES ({marks})", rows)


def _interleaved(columns: Sequence[Sequence[Any]], start: int) -> tuple[Any, ...]:
    """Return one statement's values, row after row, from the row numbered `start`."""
    width = len(columns)
    values: list[Any] = [None] * (width * _ROWS_PER_STATEMENT)
    for offset, column in enumerate(columns):
        values[offset::width] = column[start : start + _ROWS_PER_STATEMENT]
    return tuple(values)


def pack(columns: Columns) -> tuple[list[Sequence[Any]], list[str]]:
    """Pack columns of whole numbers into one integer a row, so that fewer values are bound.

    Return the columns to bind, and for each of the given `columns` the SQL expression that recovers
    it. SQLite calls the columns of a VALUES clause `column1`, `column2` and so on.
    """
    numbers = {name: c.numbers if isinstance(c, CodedColumn) else c for name, c in columns.items()}
    bit_fields = _bit_fields(numbers)
    bound = [_packed(numbers, bit_fields)] if bit_fields else []
    expressions = []
    shift = sum(field.bits for field in bit_fields.values())
    for name, column in columns.items():
        if name in bit_fields:
            least, bits = bit_fields[name]
            shift -= bits
            number = f"column1 >> {shift} & {(1 << bits) - 1}"
            number = f"({number}) + {least}" if least else number
            expressions.append(
                _decoding_sql(number, column) if isinstance(column, CodedColumn) else number
            )
        else:
            bound.append(column)
            expressions.append(f"column{len(bound)}")
    return bound, expressions


def _bit_fields(columns: Columns) -> dict[str, _BitField]:
    """Choose as many of the long arrays as fit together in one integer."""
    bit_fields: dict[str, _BitField] = {}
    room = _BITS_IN_AN_INTEGER
    for name, column in columns.items():
        if isinstance(column, array) and len(column) >= _FEWEST_ROWS_TO_PACK:
            import numpy as np

            values = np.asarray(column)
            least = min(int(values.min()), 0)
            if (bits := (int(values.max()) - least).bit_length()) <= room:
                bit_fields[name] = _BitField(least, bits)
                room -= bits
    return bit_fields


def _packed(columns: Columns, bit_fields: dict[str, _BitField]) -> Sequence[Any]:
    import numpy as np

    packed = np.zeros(len(next(iter(columns.values()))), np.int64)
    for name, (least, bits) in bit_fields.items():
        packed <<= bits
        packed += np.asarray(columns[name])
        packed -= least
    return packed.tolist()


def _decoding_sql(number: str, column: CodedColumn) -> str:
    """Return SQL that turns the codes in the expression `number` into the column's words."""
    # The words are the engines' own constants, never a user's text.
    words = {code: "NULL" if word is None else f"'{word}'" for code, word in column.words.items()}
    cases = " ".join(f"WHEN {code:d} THEN {word}" for code, word in words.items())
    return f"CASE {number} {cases} ELSE {number} END"
