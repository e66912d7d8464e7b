"""The rows that an engine hands to the writer."""

from array import array
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple

Columns = Mapping[str, Sequence[Any]]
"""Part of a table: columns of equal length by name, without `run_id`, in key order."""

Progress = Callable[[float], None]
"""Told now and then what share of the work is done, from 0 to 1."""


class CodedColumn(Sequence[Any]):
    """A column of numbers, some of which stand for a word or for NULL. SQLite spells them out."""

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
    tables: Mapping[str, Columns]
    share_done: float


def ignore_progress(share_done: float) -> None:
    """The `Progress` of a caller who is not watching."""


def columns_of(names: Sequence[str], rows: Sequence[Sequence[Any]]) -> Columns:
    return {name: list(map(itemgetter(index), rows)) for index, name in enumerate(names)}


def as_arrays(columns: Columns) -> Columns:
    """Columns of whole numbers as arrays, which the writer stores faster."""
    converted = dict(columns)
    for name, column in columns.items():
        with suppress(TypeError):
            converted[name] = array("q", column)
    return converted
