"""`sweeps`: list, show and delete stored sweeps."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import confirm_deletion, emit, emit_records, tell
from jackblack_db.cli.options import example
from jackblack_db.core.text import counted
from jackblack_db.render import strategy

app = Typer(name="sweeps")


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
        emit(strategy.sweep_text(result), output)
    else:
        emit_records(result.rows, format, output=output)
        for note in result.notes:
            tell(note)
