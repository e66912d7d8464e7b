"""What a sweep needs from a game. Each game's `counting` module has it, as `COUNTING`."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Player, Record, Setup
from jackblack_db.core.text import check_choice
from jackblack_db.engine.registry import GAME_NAMES

Counter = Callable[[Sequence[range]], Sequence[Sequence[int]]]
"""Given adjoining ranges of trials, counted from 0, it returns a flat list of counts for each.

A list holds, for one setup after another, each player's `counters` in seat order, and then the
`table_counters`. A `Counter` is pickled, and may be called in several threads at once.
"""

Exact = tuple[Sequence[Sequence[Mapping[str, float]]], str]
"""For each setup and player, figures by their measures' names; and a note on what they assume.

Either list may be empty. A figure of the whole table is given with every player's.
"""

STRATEGY = ""
"""The trait that `--vary NAME=...` sets. Any other is set by `--vary NAME.TRAIT=...`."""


@dataclass(frozen=True, kw_only=True)
class Counting:
    """A game in a sweep. Its counts must equal the aggregates of the same run stored."""

    counter: Callable[[Sequence[Setup], bool], Counter]
    """Given setups, and whether to compile. Most games make it with `one_by_one`."""
    most_together: int = 1
    """How many setups `counter` may be given. They differ only in built-in strategies."""
    compiles: bool = False
    """Whether it has a compiled loop. A setup with a user's strategy is never compiled."""
    draws_per_task: int = 16_000_000
    """What that loop plays in a fifth of a second: enough to hide a task's cost, and no more."""

    counters: Sequence[str]
    """Each player's. With `wins`, `ties` and `losses`, their sum `played` comes free."""
    measures: Sequence[Measure]
    """Each player's, made of `counters`. One without a denominator is a plain total."""
    table_counters: Sequence[str] = ()
    table_measures: Sequence[Measure] = ()
    maxima: Collection[str] = ()
    """The `table_counters` that hold a greatest value, or 0 for none. The others hold a sum."""

    main: Measure
    """The ratio that leads the output, and that `--precision` is about."""
    beside_main: Sequence[Measure] = ()
    """The few that the text shows next to it."""

    traits: Mapping[str, Callable[[Player, Any], Player]] = field(default_factory=dict)
    """For `STRATEGY`, and such as `bet`: the player with that changed to a value.

    A value is text, or from Python also a path or a function. Seats rotate only if there are any.
    """
    table_axes: Mapping[str, Callable[[Setup, Any], Setup]] = field(default_factory=dict)
    """Likewise for what else can be varied, such as `deck`. Every rule is an axis already."""
    house_seats: int = 0
    """The last seats, such as a dealer's, which are never counted, varied or rotated."""

    exact: Callable[[Sequence[Setup]], Exact] = lambda _setups: ([], "")
    """It is given setups with one deck and one set of rules, and with no user's strategy."""
    exact_label: str = "exact"
    review: Callable[[Setup, Sequence[Record]], Iterable[str]] = lambda _setup, _rows: ()
    """Given a point and its players' rows, it may add figures to them, and returns warnings.

    A warning that several points give is shown once.
    """

    @property
    def is_contest(self) -> bool:
        """Whether a player wants `main` to be high, so that some point is the best."""
        return self.main.direction > 0


def counting_of(game: str) -> Counting:
    check_choice("The game", game, GAME_NAMES)
    counting: Counting = import_module(f"jackblack_db.games.{game}.counting").COUNTING
    return counting


CountAlone = Callable[[Setup, bool, Sequence[range]], Iterable[Sequence[int]]]


def one_by_one(count: CountAlone) -> Callable[[Sequence[Setup], bool], Counter]:
    """A `counter`, from a module's function `count(setup, compiled, pieces)`.

    That yields the counts of each piece, which is a range of trials counted from 0.
    """
    return lambda setups, compiled: partial(_listed, count, setups[0], compiled)


def _listed(
    count: CountAlone, setup: Setup, compiled: bool, pieces: Sequence[range]
) -> list[list[int]]:
    return list(map(list, count(setup, compiled, pieces)))
