"""What the tracker needs from a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from sqlalchemy import Connection

from jackblack_db.core.batch import Batch
from jackblack_db.core.runs import Record, Run, Setup
from jackblack_db.store.aggregates import Query


@dataclass(frozen=True)
class Summary:
    """The figures of a whole run: a row a player, and the game's own analysis."""

    tally: list[Record]
    analysis: Record


class Game(Protocol):
    """A game. Everything outside `games/` and `cli/` reaches it through these members alone."""

    title: str

    def check(self, setup: Setup) -> None:
        """Raise `InputError` unless the setup can be played."""

    def play(self, setup: Setup) -> Iterator[Batch]:
        """Play a checked setup. The rows must depend on nothing else."""

    def tally(self, run: Run) -> Query:
        """A row a player, with `seat`, `wins`, `ties` and `losses`."""

    def summarise(self, connection: Connection, run: Run) -> Summary:
        """The report's figures, as SQL aggregates over the stored cards."""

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
