"""`export` and `merge`."""

from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import progress_bar, say, tell
from jackblack_db.cli.filters import Studies, StudyFilters
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Bom
from jackblack_db.cli.signatures import grouping
from jackblack_db.core.filters import EVERY_RUN
from jackblack_db.core.text import counted

app = Commands()


@app.command(
    epilog=example("export latest --format csv --output exported", "export --game jackblack -o all")
)
@grouping
def export(
    studies: Studies = None,
    *,
    filters: StudyFilters,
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
    """Write the rows of studies of any kind to a folder, a file a table."""
    chosen = filters.selection(studies)
    with progress_bar("Exporting") as progress:
        paths = api.export(
            api.open(db), chosen, output, format, replace=force, bom=bom, progress=progress
        )
    tell(f"Wrote {counted(len(paths), 'file')} to {output}.")


@app.command(epilog=example("merge other.db", "merge other.db --game jackblack --since 7d"))
@grouping
def merge(
    other: Annotated[str, Argument(metavar="OTHER.db", help="The database to bring in.")],
    studies: Studies = None,
    *,
    filters: StudyFilters,
    verify: Annotated[
        bool, Option("--verify", help="Replay what is new, and refuse it if it differs.")
    ] = False,
    db: options.Db = None,
) -> None:
    """Bring in the studies of another database, which is left unchanged.

    If any are named or filtered, only those come in. Filters choose runs, unless --kind is given.
    """
    chosen = filters.selection(studies, may_be_all=True)
    with progress_bar("Merging") as progress:
        merged = api.merge(
            api.open(db),
            api.open(other),
            runs=None if chosen == EVERY_RUN else chosen,
            verify=verify,
            progress=progress,
        )
    if not any(chain(merged.added.values(), merged.updated.values(), merged.skipped.values())):
        say(f"{other} holds no studies.")
    for table, added in merged.added.items():
        noun, updated = table.removesuffix("s").replace("_", " "), merged.updated[table]
        if added or merged.skipped[table]:
            say(f"Added {counted(len(added), noun)}; {merged.skipped[table]:,} already here.")
        if updated:
            say(f"Brought {counted(len(updated), noun)} up to date.")
