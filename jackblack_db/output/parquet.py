"""Rows as a Parquet file."""

import marshal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow import parquet

from jackblack_db.output.tables import Rows

_ROWS_PER_GROUP = 100_000


def write_parquet(file: BinaryIO, types: Mapping[str, type], rows: Rows) -> None:
    """Write rows of known types, by the names of their columns."""
    schema = pa.schema((name, _arrow_type({kind})) for name, kind in types.items())
    _write(file, schema, _column_groups(rows))


def write_any_rows(file: BinaryIO, names: Sequence[str], rows: Rows) -> None:
    """Write a query's rows, choosing each column's type from the values in it.

    Any row may bring a new type, so the rows wait in a temporary file until the last is seen.
    """
    types: list[set[type]] = [set() for _ in names]
    with TemporaryFile() as spool:
        count = 0
        for group in _column_groups(rows):
            for seen, values in zip(types, group, strict=True):
                seen.update(map(type, values))
            marshal.dump(group, spool)
            count += 1
        spool.seek(0)
        types = [seen - {type(None)} for seen in types]
        schema = pa.schema(zip(names, map(_arrow_type, types), strict=True))
        groups = (list(map(_as_one_type, types, marshal.load(spool))) for _ in range(count))
        _write(file, schema, groups)


def _column_groups(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    """Yield the rows in groups, each turned into a list of columns."""
    remaining = iter(rows)
    while group := list(islice(remaining, _ROWS_PER_GROUP)):
        yield list(zip(*group, strict=True))


def _write(file: BinaryIO, schema: pa.Schema, groups: Iterable[list[Sequence[Any]]]) -> None:
    with parquet.ParquetWriter(file, schema) as writer:
        for group in groups:
            writer.write_table(pa.table(group, schema=schema))


def _arrow_type(types: set[type]) -> pa.DataType:
    if types and types <= {int, float}:
        return pa.float64() if float in types else pa.int64()
    return pa.binary() if types == {bytes} else pa.string()


def _as_one_type(types: set[type], values: Sequence[Any]) -> Sequence[Any]:
    """Convert a column of mixed types to floats if all are numbers, and otherwise to text."""
    if len(types) <= 1:
        return values
    convert = float if types == {int, float} else _as_text
    return [None if value is None else convert(value) for value in values]


def _as_text(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)
