"""What every game's `simulate` shares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import progress_bar, say, tell
from jackblack_db.cli.options import at_most_one, rounds_wanted
from jackblack_db.cli.pager import emit_paged


@dataclass(frozen=True)
class Storing:
    """The options of any command that stores a run."""

    seed: options.Seed = None
    label: Annotated[str | None, Option(metavar="TEXT", help="A unique name for the run.")] = None
    tags: options.Tags = None
    note: Annotated[str | None, Option(metavar="TEXT", help="Free text kept with the run.")] = None
    db: options.Db = None


@dataclass(frozen=True)
class Simulation(Storing):
    """The options of every game's `simulate`."""

    trials: options.Trials = 1
    summary: options.Summary = False
    full: options.Full = False
    quiet: Annotated[bool, Option("--quiet", help="Print only the run's id.")] = False

    def __post_init__(self) -> None:
        at_most_one(summary=self.summary, full=self.full, quiet=self.quiet)

    def play(self, make_setup: Callable[..., api.Setup], *players: object, **rules: object) -> None:
        """Play and store the run, then print it exactly as `report` would.

        A game that works out the `trials` from an option of its own gives them among the `rules`.
        """
        setup = make_setup(*players, **{"trials": self.trials, "seed": self.seed} | rules)
        database = api.open(self.db)
        with progress_bar("Playing") as bar:
            run = api.simulate(
                database,
                setup,
                label=self.label,
                tags=self.tags or (),
                note=self.note,
                progress=bar,
            )
        if self.quiet:
            say(run.id)
            return
        tell_saved(f"run {run.id}", database)
        rounds = rounds_wanted(summary=self.summary, full=self.full)
        emit_paged(api.render_report(database, run.id, rounds=rounds))


def tell_saved(what: str, database: "api.Database") -> None:
    if database.is_throwaway:
        tell("The database is :memory:, so nothing is kept.")
    else:
        tell(f"Saved {what} to {database.path}.")
