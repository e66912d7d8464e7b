"""What the tracker needs from a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import Connection

from jackblack_db.core.batch import Batch
from jackblack_db.core.charts import Chart
from jackblack_db.core.runs import Record, Run, Setup
from jackblack_db.store.aggregates import Query
from jackblack_db.store.samples import Sample


@dataclass(frozen=True)
class Summary:
    """The figures of a whole run: a row a player, and the game's own analysis."""

    tally: list[Record]
    analysis: Record
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Terms:
    """How a page speaks of a game, and lays out its cards."""

    title: str
    round: str = "Round"
    total: str = "total"
    shows_values: bool = False
    sorts_hands: bool = False


class Game(Protocol):
    """A game. Everything outside `games/` and `cli/` reaches it through these members alone."""

    terms: Terms
    own_tables: Sequence[str]
    """The tables that it fills beyond those that every game shares."""

    def check(self, setup: Setup) -> None:
        """Raise `InputError` unless the setup can be played."""

    def check_seating(self, setup: Setup | Run) -> None:
        """The part of `check` that needs only the players and the rules."""

    def play(self, setup: Setup) -> Iterator[Batch]:
        """Play a checked setup. The rows must depend on nothing else."""

    def arguments(self, run: Run) -> list[str]:
        """The command-line arguments that play the run again."""

    def samples(self, run: Run) -> list[Sample]:
        """Counts for each trial, of the figures that `compare` sets side by side."""

    def tally(self, run: Run) -> Query:
        """A row a player, with `seat`, `wins`, `ties` and `losses`."""

    def summarise(self, connection: Connection, run: Run) -> Summary:
        """The report's figures, as SQL aggregates over the stored cards."""

    def charts(self, connection: Connection, run: Run, summary: Summary, /) -> list[Chart]:
        """The charts that suit the game, as data."""

    def round_records(self, connection: Connection, run: Run, span: range) -> Iterator[Record]:
        """The rounds in `span` as plain data."""

    def opening_text(self, run: Run) -> str:
        """The text report's first paragraph."""

    def round_texts(
        self, connection: Connection, run: Run, span: range
    ) -> Iterator[tuple[int, str]]:
        """The trial number and the paragraph of each round in `span`."""

    def closing_text(self, summary: Summary) -> str:
        """The text report's tally and analysis."""
