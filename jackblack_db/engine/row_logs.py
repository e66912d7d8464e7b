"""Rows of whole numbers that a game's loop writes, to be stored later as columns.

Compiled code cannot grow a list, so the rows of a table lie end to end in one array that was made
beforehand. The array's first number says how many of the numbers after it are in use.
"""

from array import array
from collections.abc import MutableSequence, Sequence

Ints = MutableSequence[int]


def append_row(rows: Ints, row: tuple[int, ...]) -> None:
    end = rows[0]
    for number in row:
        end += 1
        rows[end] = number
    rows[0] = end


def take_columns(rows: Ints, names: Sequence[str]) -> dict[str, Ints]:
    """Return the rows as one column for each name, and leave the array empty for more rows."""
    assert isinstance(rows, array)
    end = rows[0] + 1
    rows[0] = 0
    return {name: rows[start : end : len(names)] for start, name in enumerate(names, 1)}
