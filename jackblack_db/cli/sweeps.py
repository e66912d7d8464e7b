"""What every game's `sweep` shares; and `sweeps`, which lists, shows and deletes them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import confirm_deletion, emit, emit_records, progress_bar, tell
from jackblack_db.cli.options import example
from jackblack_db.cli.simulation import tell_saved
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.limits import MAX_GRID_POINTS
from jackblack_db.core.text import counted, normalised, parse_range, quoted
from jackblack_db.render.text import sweep_report

app = Typer(name="sweeps")


@dataclass(frozen=True)
class Sweeping:
    vary: Annotated[
        list[str] | None,
        Option(metavar="NAME=A-B", help="A player's max hits to try; repeat it for a grid."),
    ] = None
    trials: options.Trials = 1_000
    seed: options.Seed = None
    jobs: Annotated[int | None, Option(metavar="N", help="Cores to use; else all.")] = None
    scheduler: Annotated[
        str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster instead.")
    ] = None
    resume: Annotated[bool, Option("--resume", help="Finish a stopped sweep.")] = False
    format: options.FormatOrPage = "table"
    output: options.Output = None
    db: options.Db = None

    def play(self, make_setup: Callable[[], api.Setup], sweep_id: str | None) -> None:
        if self.format == "html":
            require_extra("html")
        database, ranges = api.open(self.db), _parse_vary(self.vary or ())
        if self.resume and not ranges:
            start = partial(api.resume_sweep, database, sweep_id or _newest_unfinished(database))
        else:
            setup = replace(make_setup(), seed=self.seed, trials=self.trials)
            start = partial(api.sweep, database, setup, ranges)
            if self.resume:
                start = partial(
                    api.resume_sweep, database, api.matching_sweep(database, setup, ranges)
                )
        with progress_bar("Sweeping") as bar:
            result = start(jobs=self.jobs, scheduler=self.scheduler, progress=bar)
        tell_saved(f"sweep {result.sweep.id}", database)
        print_sweep(result, self.format, self.output)


@app.callback(invoke_without_command=True, epilog=example("sweeps"))
def sweeps(context: Context, format: options.Format = "table", db: options.Db = None) -> None:
    """List, show and delete stored sweeps."""
    # --db may stand before the subcommand as well as after it.
    context.obj = db
    if context.invoked_subcommand is None:
        list_sweeps(context, format)


@app.command("list", epilog=example("sweeps list --format csv"))
def list_sweeps(context: Context, format: options.Format = "table", db: options.Db = None) -> None:
    """List the sweeps, newest first."""
    rows = api.sweeps(api.open(db or context.obj))
    emit_records(rows, format)
    if not rows:
        tell("The database holds no sweeps.")


@app.command(epilog=example("sweeps show latest"))
def show(
    context: Context,
    sweep: Annotated[str, Argument(metavar="SWEEP", help="A sweep's id, or 'latest'.")],
    format: options.FormatOrPage = "table",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Print a sweep's results again."""
    print_sweep(api.sweep_report(api.open(db or context.obj), sweep), format, output)


@app.command(epilog=example("sweeps delete latest --yes"))
def delete(
    context: Context,
    sweeps: Annotated[list[str], Argument(metavar="SWEEP...", help="Ids, or 'latest'.")],
    yes: options.Yes = False,
    db: options.Db = None,
) -> None:
    """Delete sweeps, and any deck that nothing else uses."""
    database = api.open(db or context.obj)
    # Settled before the question, so that 'latest' cannot come to mean another sweep.
    sweep_ids = api.select_sweeps(database, sweeps)
    confirm_deletion(f"sweep {', '.join(map(str, sweep_ids))}", yes=yes)
    tell(f"Deleted {counted(len(api.delete_sweeps(database, sweep_ids)), 'sweep')}.")


def print_sweep(
    result: "api.SweepResult", format: options.FormatOrPage, output: Path | None
) -> None:
    if format == "html":
        emit([api.sweep_page(result)], output)
    elif format == "table":
        emit(sweep_report.sweep_text(result), output)
    else:
        emit_records(result.rows, format, output=output)
        for note in result.notes:
            tell(note)


def _parse_vary(texts: Sequence[str]) -> dict[str, range]:
    ranges = {}
    for text in texts:
        name, equals, values = normalised(text).rpartition("=")
        if not equals:
            raise InputError(f"--vary takes NAME=A-B, such as Mary=15-30, not {quoted(text)}.")
        if name.strip() in ranges:
            raise InputError(f"--vary names {quoted(name)} twice.")
        ranges[name.strip()] = parse_range("--vary", values, 1, MAX_GRID_POINTS)
    return ranges


def _newest_unfinished(database: "api.Database") -> int:
    for row in api.sweeps(database):
        if row["finished"] < row["points"]:
            return int(row["id"])
    raise NotFoundError("No sweep is unfinished. `jackblack-db sweeps` lists them.")
