"""A log of real play for money, and what a game must give to say how lucky it was."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from jackblack_db.core.batch import Progress
from jackblack_db.core.runs import Player, Record, Setup


class Session(NamedTuple):
    """One row of a log. `overrides` has its own rules and `bet`, and `notes` its other cells."""

    date: str | None
    hours: float
    rounds: int
    result_cents: int
    overrides: Record
    notes: Record


class Prospects(NamedTuple):
    """Each session's mean and variance, in cents, and where their total result stands.

    The means come from simulated rounds, and so their sum has a standard `error`.
    """

    means: Sequence[float]
    variances: Sequence[float]
    error: float
    percentile: float


class LogJudge(Protocol):
    """The setup's first player is the one who kept the log."""

    def sessions_in(self, path: Path, setup: Setup) -> list[Session]: ...

    def way_of_playing(self, player: Player, rules: Record) -> object:
        """All of the player that bears on the figures, by which two logs are alike or not."""

    def prospects(
        self, setup: Setup, sessions: Sequence[Session], total_rounds: int, progress: Progress
    ) -> Prospects: ...
