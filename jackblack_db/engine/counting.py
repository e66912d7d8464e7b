"""How a game is played in bulk, and what a sweep counts of it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.batch import Batch
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Code, Player, Record, Run, Setup
from jackblack_db.engine.objective import SeatTotals
from jackblack_db.stats.measures import Cases, Measure

TrialCounter = Callable[[Sequence[range]], Sequence[Sequence[int]]]
"""Given adjoining ranges of trials, counted from 0, it returns a flat list of counts for each.

A list holds, for one setup after another, each player's `counters` and `cases` in seat order, and
then the `table_counters`. It is pickled, and may be called in several threads at once.
"""

Exact = tuple[Sequence[Sequence[Mapping[str, float]]], str]
"""For each setup and player, figures by their measures' names; and a note on what they assume.

Either list may be empty. A figure of the whole table is given with every player's.
"""

STRATEGY = ""
"""The trait that `--vary NAME=...` sets. Any other is set by `--vary NAME.TRAIT=...`."""


class Finding(NamedTuple):
    """One player's `row` at one point of a sweep, and the totals behind it."""

    row: Record
    totals: SeatTotals

    @property
    def player(self) -> Player:
        return self.totals.player


class Findings(NamedTuple):
    """All of a sweep's findings, and the groups of `rivals` that it ranks, each from the best down.

    Rivals differ in their value of one axis, or with no axis are the players at one table.
    `correlation` is that of two rivals' main figures over the `blocks` of trials, of which there
    are None if the trials are too few for intervals.
    """

    every: Sequence[Finding]
    rivals: Sequence[Sequence[Finding]]
    blocks: int | None
    correlation: Callable[[Finding, Finding], float]


@dataclass(frozen=True, kw_only=True)
class Engine:
    """Plays many trials of a game, either to store them or to count them.

    Both ways must go through the one function that plays the rules. A game whose `play` is an
    ordinary function gets its engine for free; one that needs speed brings its own.
    """

    rows: Callable[[Setup], Iterator[Batch]]
    """The rows of a checked setup, which must depend on nothing else."""
    own_tables: Sequence[str] = ()
    """The tables that it fills, besides those that every game does."""
    stored_decisions: Callable[[Connection, Run, int], Code] | None = None
    """Code that repeats what one seat did, from the stored rows."""

    counter: Callable[[Sequence[Setup], bool], TrialCounter]
    """Given setups, and whether to compile. Most games make it with `one_by_one`."""
    most_together: int = 1
    """How many setups `counter` may be given. They differ only in built-in strategies."""
    compiles: bool = False
    """Whether it has a compiled loop. A setup with a user's strategy is never compiled."""
    calls_python: bool = False
    """Whether it spends much time in Python even when compiled, so that it needs processes."""
    draws_per_task: int = 16_000_000
    """What that loop plays in a fifth of a second: enough to hide a task's cost, and no more."""
    draws_per_trial: Callable[[Setup], int]
    """A rough count, for limits and for sharing out work."""


@dataclass(frozen=True, kw_only=True)
class Counting:
    """A game in a sweep.

    Its counters are named after those of the report's sources, and must equal them for the same
    run stored.
    """

    counters: Sequence[str]
    """Each player's. With `wins`, `ties` and `losses`, their sum `played` comes free."""
    measures: Sequence[Measure]
    """Each player's, made of `counters`. One without a denominator is a plain total."""
    cases: Cases = field(default_factory=Cases)
    """Each player's further counters, which a sweep keeps only as totals over all its trials."""
    table_counters: Sequence[str] = ()
    table_measures: Sequence[Measure] = ()
    maxima: Collection[str] = ()
    """The `table_counters` that hold a greatest value, or 0 for none. The others hold a sum."""

    main: Measure
    """The ratio that leads the output, and that `--precision` is about. If it is each player's,
    it is the ratio of the game's objective."""
    beside_main: Sequence[Measure] = ()
    """The few that the text shows next to it."""

    traits: Mapping[str, Callable[[Player, Any], Player]] = field(default_factory=dict)
    """For `STRATEGY`, and such as `bet`: the player with that changed to a value.

    A value is text, or from Python also a path or a function. Seats rotate only if there are any.
    """
    table_axes: Mapping[str, Callable[[Setup, Any], Setup]] = field(default_factory=dict)
    """Likewise for what else can be varied, such as `deck`. Every rule is an axis already."""

    entrant: Callable[[str, Any], Player] | None = None
    """Given a name and a strategy, a tournament's player. Only games of rivals have one."""
    behind_best: Callable[[Setup], float | None] = lambda _setup: None
    """Given a table at which all play one strategy, how much less of `main` it gets than the best
    possible play would, or None if that cannot be worked out."""

    exact: Callable[[Sequence[Setup]], Exact] = lambda _setups: ([], "")
    """It is given setups with one deck and one set of rules. Only a user's game is given any
    with a user's strategy.

    It raises `UnknownRuleError` rather than ignore a rule.
    """
    exact_label: str = "exact"
    review: Callable[[Setup, Sequence[Record]], Iterable[str]] = lambda _setup, _rows: ()
    """Given a point and its players' rows, it may add figures to them, and returns warnings.

    A warning that several points give is shown once.
    """

    appraise: Callable[[Findings], Page | None] = lambda _findings: None
    """It adds to the rows what `cases` tell. A page that it returns leads the output."""

    @property
    def counts_per_seat(self) -> int:
        return len(self.counters) + self.cases.width

    @property
    def is_contest(self) -> bool:
        """Whether players choose how to play and want `main` high or low, so that one is best."""
        return bool(self.main.direction and self.traits)


CountAlone = Callable[[Setup, bool, Sequence[range]], Iterable[Sequence[int]]]


def one_by_one(count: CountAlone) -> Callable[[Sequence[Setup], bool], TrialCounter]:
    """A `counter`, from a module's function `count(setup, compiled, pieces)`.

    That yields the counts of each piece, which is a range of trials counted from 0.
    """
    return lambda setups, compiled: partial(_listed, count, setups[0], compiled)


def _listed(
    count: CountAlone, setup: Setup, compiled: bool, pieces: Sequence[range]
) -> list[list[int]]:
    return list(map(list, count(setup, compiled, pieces)))
