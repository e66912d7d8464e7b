"""`verify` and `db`: check and look after the database file."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.confinement import Allow, MemoryLimit
from jackblack_db.cli.console import emit, progress_bar, say, tell
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.text import counted, printable
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT
from jackblack_db.output.layout import wrapped
from jackblack_db.output.tables import field_lines

app = Commands()
group = command_group("db", "Look after the database file.", "db info")
app.add_typer(group)

_AFFECTED = """
This SQLite is affected by the WAL-reset bug, which 3.51.3 mends. Our commands
avoid it, but let no other program write to the file while one of them does."""


@group.command(epilog=example("db info --format json"))
@grouping
def info(outlet: Outlet, db: options.Db = None) -> None:
    """Show the file's size, contents and schema revision."""
    facts = api.info(api.open(db))
    if outlet.format == "table":
        is_affected = facts.pop("sqlite_has_wal_reset_bug")
        about_bug = (
            _AFFECTED if is_affected else "\nThis SQLite is not affected by the WAL-reset bug."
        )
        outlet.text([*field_lines(facts), f"{about_bug}\n"])
    else:
        outlet.records([facts])


@group.command(epilog=example("db upgrade"))
def upgrade(db: options.Db = None) -> None:
    """Upgrade an older file now, not when it is next used."""
    before, after = api.upgrade(api.open(db))
    if before == after:
        say(f"The database is already at the newest revision, {after}.")
    else:
        say(f"Upgraded the database from revision {before or 'none'} to {after}.")


@group.command(epilog=example("db backup safe.db"))
def backup(
    target: Annotated[Path, Argument(metavar="FILE", help="Where to put the copy.")],
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Make a consistent copy, even during a write."""
    api.backup(api.open(db), target, replace=force)
    say(f"Backed up to {target}.")


@group.command(epilog=example("db compact"))
def compact(db: options.Db = None) -> None:
    """Give the space of deleted runs back to the disk.

    It needs free space of the result's size beside the file, and as much again in the temporary
    folder (SQLITE_TMPDIR or TMPDIR).
    """
    say(f"Freed {max(api.compact(api.open(db)), 0):,} bytes.")


@group.command(epilog=example("db repair --dry-run"))
def repair(dry_run: options.DryRun = False, db: options.Db = None) -> None:
    """Remove orphaned rows, and recount stale tallies and standings.

    Deleting or changing rows with another program leaves these. It exits with 1 if a run, a
    sweep or a tournament has lost rows of its own.
    """
    with progress_bar("Checking") as progress:
        repairs = api.repair(api.open(db), dry_run=dry_run, progress=progress)
    removed, recounted = ("Would remove", "Would recount") if dry_run else ("Removed", "Recounted")
    for owner, rows in repairs.orphans.items():
        say(f"{removed} {counted(rows, 'row')} left of the deleted {owner}.")
    for study, sums in repairs.stale.items():
        say(f"{recounted} the {sums} of {study}.")
    for study, cause in repairs.damage.items():
        say(f"{study.capitalize()} is damaged: {cause}. Restore it from a backup, or delete it.")
    if repairs.damage:
        raise Exit(1)
    if not repairs.orphans and not repairs.stale:
        say("There is nothing to repair.")


@app.command(epilog=example("verify", "verify latest sweep:1"))
def verify(
    studies: Annotated[
        list[str] | None,
        Argument(
            metavar="STUDY...",
            help="Labels, or such as run:3 and sweep:3; else everything in the file.",
        ),
    ] = None,
    sweep: Annotated[str | None, Option(metavar="ID", help="The same as sweep:ID.")] = None,
    tournament: Annotated[
        str | None, Option(metavar="ID", help="The same as tournament:ID.")
    ] = None,
    strategies: Annotated[
        list[str] | None,
        Option(
            "--strategy",
            metavar="FILE.py",
            help="Its own strategy, named again; for a tournament, also a folder.",
        ),
    ] = None,
    game_files: Annotated[
        list[str] | None,
        Option("--game-file", metavar="FILE.py", help="A game of your own, named again."),
    ] = None,
    memory_limit: MemoryLimit = USUAL_MEMORY_LIMIT,
    allow: Allow = None,
    db: options.Db = None,
) -> None:
    """Replay what is stored, and compare every row; exit 1 on a difference."""
    with progress_bar("Verifying") as progress:
        findings = api.verify(
            api.open(db),
            studies or None,
            sweep=sweep,
            tournament=tournament,
            strategies=strategies or (),
            games=game_files or (),
            memory_limit=memory_limit,
            allow=allow or (),
            progress=progress,
        )
    is_named = studies or tournament is not None
    if not (is_named and any(finding.kind == "tournament" for finding in findings)):
        warn_of_unused(["--memory-limit", "--allow"], "unless a tournament is named")
    emit(map(_finding_line, findings))
    if failed := sum(finding.problem is not None for finding in findings):
        tell(f"{counted(failed, 'check')} of {len(findings):,} failed.")
        raise Exit(1)


def _finding_line(finding: "api.Finding") -> str:
    if finding.problem is not None:
        problem, _, cause = f"{finding.problem}.".partition("\n")
        return f"{finding.subject} FAILS: {printable(problem)}\n{_indented(cause)}"
    verb = "matches" if finding.rows == 1 else "match"
    rows = "" if finding.rows is None else f": {counted(finding.rows, 'row')} {verb} its replay"
    verdict = "was checked only in part" if finding.is_partial else "is sound"
    return f"{finding.subject} {verdict}{rows}.\n{_indented(finding.note or '')}"


def _indented(text: str) -> str:
    return "".join(f"  {line}\n" for line in wrapped(printable(text), 78) if line)
