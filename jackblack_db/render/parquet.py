"""Rows as a Parquet file."""

from collections.abc import Mapping
from itertools import islice
from typing import BinaryIO

import pyarrow as pa
from pyarrow import parquet

from jackblack_db.render.text.tables import Rows

_ROWS_PER_GROUP = 100_000


def write_parquet(file: BinaryIO, holds_numbers: Mapping[str, bool], rows: Rows) -> None:
    """`holds_numbers` tells for each column, in order, whether it is integers or text."""
    schema = pa.schema(
        (name, pa.int64() if numbers else pa.string()) for name, numbers in holds_numbers.items()
    )
    remaining = iter(rows)
    with parquet.ParquetWriter(file, schema) as writer:
        while group := list(islice(remaining, _ROWS_PER_GROUP)):
            writer.write_table(pa.table(list(zip(*group, strict=True)), schema=schema))
