"""What every game's `simulate` does once it has a setup."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jackblack_db as api
from jackblack_db.cli.console import emit, progress_bar, say, tell
from jackblack_db.cli.options import at_most_one, rounds_wanted


@dataclass(frozen=True)
class RunOptions:
    db: Path | None
    label: str | None
    tags: Sequence[str] | None
    note: str | None
    summary: bool
    full: bool
    quiet: bool

    def __post_init__(self) -> None:
        at_most_one(summary=self.summary, full=self.full, quiet=self.quiet)

    def store_and_print(self, setup: api.Setup) -> None:
        """Store the run, then print it by the same path as `report`."""
        database = api.open(self.db)
        with progress_bar("Playing") as progress:
            run = api.simulate(
                database,
                setup,
                label=self.label,
                tags=self.tags or (),
                note=self.note,
                progress=progress,
            )
        if self.quiet:
            say(run.id)
            return
        tell(f"Saved run {run.id} to {database.path}.")
        rounds = rounds_wanted(summary=self.summary, full=self.full)
        emit(api.render_report(database, run.id, rounds=rounds))
