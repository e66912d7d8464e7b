"""`db`: look after the database file."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, emit_records, say
from jackblack_db.cli.options import command_group, example
from jackblack_db.render.tables import field_lines

app = command_group("db", "Look after the database file.", "db info")


@app.command(epilog=example("db info --format json"))
def info(format: options.Format = "table", db: options.Db = None) -> None:
    """Show the file's size, contents and schema revision."""
    facts = api.info(api.open(db))
    if format == "table":
        emit(field_lines(facts))
    else:
        emit_records([facts], format)


@app.command(epilog=example("db upgrade"))
def upgrade(db: options.Db = None) -> None:
    """Upgrade an older file now, not when it is next used."""
    before, after = api.upgrade(api.open(db))
    if before == after:
        say(f"The database is already at the newest revision, {after}.")
    else:
        say(f"Upgraded the database from revision {before or 'none'} to {after}.")


@app.command(epilog=example("db backup safe.db"))
def backup(
    target: Annotated[Path, Argument(metavar="FILE", help="Where to put the copy.")],
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Make a consistent copy, even during a write."""
    api.backup(api.open(db), target, replace=force)
    say(f"Backed up to {target}.")


@app.command(epilog=example("db compact"))
def compact(db: options.Db = None) -> None:
    """Give the space of deleted runs back to the disk."""
    say(f"Freed {max(api.compact(api.open(db)), 0):,} bytes.")
