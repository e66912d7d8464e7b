"""Fewer values to bind: several small numbers travel to SQLite as one, and SQL parts them again."""

from array import array
from collections.abc import Sequence
from typing import Any

from jackblack_db.core.batch import Columns

# Below this, the saving is less than the cost of importing NumPy.
_FEWEST_ROWS = 10_000
_BITS_IN_AN_INTEGER = 63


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
