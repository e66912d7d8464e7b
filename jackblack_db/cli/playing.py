"""What every game's `simulate` does once it has a setup."""

from collections.abc import Sequence
from dataclasses import dataclass

import jackblack_db as api
from jackblack_db.cli.console import emit, progress_bar, say, tell
from jackblack_db.cli.options import at_most_one, rounds_wanted


@dataclass(frozen=True)
class RunOptions:
    db: str | None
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
        tell_saved(f"run {run.id}", database)
        rounds = rounds_wanted(summary=self.summary, full=self.full)
        emit(api.render_report(database, run.id, rounds=rounds))


def tell_saved(what: str, database: "api.Database") -> None:
    if database.is_throwaway:
        tell("The database is :memory:, so nothing is kept.")
    else:
        tell(f"Saved {what} to {database.path}.")
