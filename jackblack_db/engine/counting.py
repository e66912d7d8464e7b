"""What a sweep needs from a game. Each game's `counting` module has it, as `COUNTING`."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Setup

Counter = Callable[[Sequence[range]], list[list[int]]]
"""For each of some adjoining ranges of trials, the counts: by setup, then seat, then counter."""


class Counting(NamedTuple):
    """What a game needs for sweeps. The counts must equal the aggregates of the same run stored.

    `counter` is given setups with one seed, and whether the whole job repays compiling. What it
    returns is pickled. `exact` gives each setup's exact figures, by seat and name, and a note.
    """

    measures: Sequence[Measure]
    counter: Callable[[Sequence[Setup], bool], Counter]
    exact: Callable[[Sequence[Setup]], tuple[list[list[Mapping[str, float]]], str]]


def counting_of(game: str) -> Counting:
    if find_spec(module := f"jackblack_db.games.{game}.counting") is None:
        raise InputError(f"The game {game} cannot be swept.")
    counting: Counting = import_module(module).COUNTING
    return counting
