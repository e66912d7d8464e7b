"""`export` and `merge`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import progress_bar, say, tell
from jackblack_db.cli.filters import Filters, Runs
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Bom
from jackblack_db.cli.signatures import grouping
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.text import counted, quoted

app = Commands()


@app.command(
    epilog=example("export latest --format csv --output exported", "export --game jackblack -o all")
)
@grouping
def export(
    runs: Runs = None,
    *,
    filters: Filters,
    output: Annotated[
        Path, Option("--output", "-o", metavar="DIR", help="The folder; made if need be.")
    ],
    format: Annotated[
        Literal["csv", "json", "parquet"], Option(help="The form of the files.")
    ] = "csv",
    bom: Bom = False,
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Write the rows of runs to a folder, a file a table."""
    chosen = filters.selection(runs)
    with progress_bar("Exporting") as progress:
        paths = api.export(
            api.open(db), chosen, output, format, replace=force, bom=bom, progress=progress
        )
    tell(f"Wrote {counted(len(paths), 'file')} to {output}.")


@app.command(epilog=example("merge other.db", "merge other.db --game jackblack --since 7d"))
@grouping
def merge(
    other: Annotated[str, Argument(metavar="OTHER.db", help="The database to bring in.")],
    runs: Runs = None,
    *,
    filters: Filters,
    verify: Annotated[
        bool, Option("--verify", help="Replay what is new, and refuse it if it differs.")
    ] = False,
    db: options.Db = None,
) -> None:
    """Bring in the runs of another database, which is left unchanged.

    With runs or filters, only those of its runs come in, and no sweeps or tournaments.
    """
    chosen = filters.selection(runs, may_be_all=True)
    with progress_bar("Merging") as progress:
        merged = api.merge(
            api.open(db),
            api.open(other),
            runs=None if chosen == EVERY_RUN else chosen,
            verify=verify,
            progress=progress,
        )
    for run_id, (old, new) in merged.relabelled.items():
        tell(f"The label {quoted(old)} was taken, so run {run_id} is labelled '{new}'.")
    for table, added in merged.added.items():
        if added or merged.skipped[table] or table == "runs":
            how_many = counted(len(added), table.removesuffix("s"))
            say(f"Added {how_many}; {merged.skipped[table]:,} already here.")
        if updated := merged.updated[table]:
            say(f"Brought {counted(len(updated), table.removesuffix('s'))} up to date.")
