"""Rows as a Parquet file."""

import marshal
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import pyarrow as pa
from pyarrow import parquet

from jackblack_db.render.text.tables import Rows

_ROWS_PER_GROUP = 100_000


def write_parquet(file: BinaryIO, holds_numbers: Mapping[str, bool], rows: Rows) -> None:
    """`holds_numbers` tells for each column, in order, whether it is integers or text."""
    schema = pa.schema(
        (name, pa.int64() if numbers else pa.string()) for name, numbers in holds_numbers.items()
    )
    _write(file, schema, _column_groups(rows))


def write_any_rows(file: BinaryIO, names: Sequence[str], rows: Rows) -> None:
    """SQLite types each value apart, so the rows wait on disk until the last has been seen."""
    kinds: list[set[type]] = [set() for _ in names]
    with TemporaryFile() as waiting:
        count = 0
        for group in _column_groups(rows):
            for seen, values in zip(kinds, group, strict=True):
                seen.update(map(type, values))
            marshal.dump(group, waiting)
            count += 1
        waiting.seek(0)
        kinds = [seen - {type(None)} for seen in kinds]
        schema = pa.schema(zip(names, map(_type_for, kinds), strict=True))
        groups = (list(map(_as_one_type, kinds, marshal.load(waiting))) for _ in range(count))
        _write(file, schema, groups)


def _column_groups(rows: Rows) -> Iterator[list[Sequence[Any]]]:
    remaining = iter(rows)
    while group := list(islice(remaining, _ROWS_PER_GROUP)):
        yield list(zip(*group, strict=True))


def _write(file: BinaryIO, schema: pa.Schema, groups: Iterable[list[Sequence[Any]]]) -> None:
    with parquet.ParquetWriter(file, schema) as writer:
        for group in groups:
            writer.write_table(pa.table(group, schema=schema))


def _type_for(kinds: set[type]) -> pa.DataType:
    if kinds and kinds <= {int, float}:
        return pa.float64() if float in kinds else pa.int64()
    return pa.binary() if kinds == {bytes} else pa.string()


def _as_one_type(kinds: set[type], values: Sequence[Any]) -> Sequence[Any]:
    if len(kinds) <= 1:
        return values
    convert = float if kinds == {int, float} else _as_text
    return [None if value is None else convert(value) for value in values]


def _as_text(value: object) -> str:
    return value.hex() if isinstance(value, bytes) else str(value)
