"""The rows that an engine hands to the writer."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple

Columns = Mapping[str, Sequence[Any]]
"""Some rows of a table, held as named columns of equal length, in key order, without `run_id`."""

Progress = Callable[[float], None]
"""A callback that is given the share of the work done so far, from 0 to 1."""


class CodedColumn(Sequence[Any]):
    """A column of numbers, some of which are codes that SQLite turns into a word or into NULL."""

    def __init__(self, numbers: Sequence[int], words: Mapping[int, str | None]) -> None:
        self.numbers, self.words = numbers, words

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Any]:
        return map(self.words.get, self.numbers, self.numbers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return CodedColumn(self.numbers[index], self.words)
        return self.words.get(self.numbers[index], self.numbers[index])


class Batch(NamedTuple):
    """Rows for several tables, and the share of the run that is done once they are stored."""

    tables: Mapping[str, Columns]
    share_done: float


def ignore_progress(share_done: float) -> None:
    """Do nothing. This is the `Progress` of a caller who does not show any."""


def columns_of(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Columns:
    """Transpose rows into named columns."""
    return {name: list(map(itemgetter(index), rows)) for index, name in enumerate(names)}


def as_arrays(columns: Columns) -> Columns:
    """Convert each column of whole numbers to an array, which the writer stores faster."""
    converted = dict(columns)
    for name, column in columns.items():
        with suppress(TypeError):
            converted[name] = array("q", column)
    return converted
