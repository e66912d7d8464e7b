"""`list`, `runs`, `edit` and `delete`."""

from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import confirm_deletion, emit, tell
from jackblack_db.cli.filters import EditFilters, Filters, Studies, StudyFilters
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.text import counted

app = Commands()

Limit = Annotated[int, Option(metavar="N", help="List at most this many; 0 for all.")]
_USUAL_LIMIT = 50
_SHOWN_BEFORE_ASKING = 20


@app.command("list", epilog=example("list", "list --kind sweep --since 7d --format json"))
@grouping
def list_studies(
    *, filters: StudyFilters, limit: Limit = _USUAL_LIMIT, outlet: Outlet, db: options.Db = None
) -> None:
    """List studies of every kind together, each with its leader.

    CSV and JSON have the rows of the view `results`, with a column for each rule.
    """
    wanted = filters.run_filter()
    found = api.results(api.open(db), wanted, limit=limit or None)
    if outlet.format != "table":
        outlet.records(found.rows, found.csv_columns())
    elif found.studies:
        outlet.text(found.as_text())
    if found.more:
        tell(f"{found.more:,} more not shown; --limit 0 lists all.")
    elif not found.studies:
        tell("The database holds no studies." if wanted.is_empty else "No study matches.")


@app.command(epilog=example("runs --since 7d --where 'rounds > 10' --sort rounds --desc"))
@grouping
def runs(
    *,
    filters: Filters,
    sort: Annotated[
        str | None, Option(metavar="COLUMN", help="Order by this column; else newest first.")
    ] = None,
    desc: Annotated[bool, Option("--desc", help="Sort from the highest down.")] = False,
    limit: Limit = _USUAL_LIMIT,
    outlet: Outlet,
    db: options.Db = None,
) -> None:
    """List stored runs."""
    from jackblack_db.studies.runs.listing import run_table

    if sort is None:
        warn_of_unused(["--desc"], "without --sort")
    found = api.runs(
        api.open(db), filters.run_filter(), sort=sort, descending=desc, limit=limit or None
    )
    if outlet.format == "table":
        rows, columns, left_out = run_table(found.rows, outlet.width)
        outlet.records(rows, columns)
        if left_out:
            tell(f"No room for {', '.join(left_out)}; see `show RUN`.")
    else:
        outlet.records(found.rows, found.columns)
    if found.more:
        tell(f"{counted(found.more, 'more run')} not shown; --limit 0 lists all.")


@app.command(
    epilog=example(
        "edit latest --label best --tag week-3 --note 'Worth a second look'",
        "edit --game jackblack --since 7d --tag week-3",
        "edit run:1 sweep:1 --tag week-3",
    )
)
@grouping
def edit(
    studies: Studies = None,
    *,
    filters: EditFilters,
    label: Annotated[str | None, Option(metavar="TEXT", help="A new label; '' removes it.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="A new note; '' removes it.")] = None,
    add_tags: Annotated[
        list[str] | None, Option("--tag", metavar="TEXT", help="A tag to add; may be repeated.")
    ] = None,
    untag: options.Untag = None,
    db: options.Db = None,
) -> None:
    """Change the label, note or tags of studies of any kind."""
    edit_studies(api.open(db), filters.selection(studies), label, note, add_tags, untag)


@app.command(epilog=example("delete --tag scratch --dry-run", "delete latest --yes"))
@grouping
def delete(
    studies: Studies = None,
    *,
    filters: StudyFilters,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    db: options.Db = None,
) -> None:
    """Delete studies of any kind, and any deck that nothing else uses."""
    if dry_run:
        warn_of_unused(["--yes"], "with --dry-run")
    delete_studies(api.open(db), filters.selection(studies), yes=yes, dry_run=dry_run)


def edit_studies(
    database: "api.Database",
    chosen: list[str] | RunFilter,
    label: str | None,
    note: str | None,
    add_tags: list[str] | None,
    untag: list[str] | None,
    noun: str = "",
) -> None:
    """With a `noun`, every reference is to that kind."""
    from jackblack_db.studies.editing import Changes
    from jackblack_db.studies.references import FAMILY_BY_NOUN, how_many, require

    if label is None and note is None and not add_tags and not untag:
        raise InputError("Say what to change, with --label, --note, --tag or --untag.")
    changes = Changes(label, note, add_tags or (), untag or ())
    with database.writing() as connection:
        studies = require(connection, chosen, FAMILY_BY_NOUN.get(noun), to_change=True)
        changes.apply(connection, studies)
    tell(f"Updated {how_many(studies) if len(studies) > 1 else studies[0]}.")


def delete_studies(
    database: "api.Database",
    chosen: list[str] | RunFilter,
    noun: str = "",
    *,
    yes: bool,
    dry_run: bool = False,
) -> None:
    """With a `noun`, every reference is to that kind."""
    from jackblack_db.studies import references
    from jackblack_db.studies.editing import delete_found
    from jackblack_db.studies.listing import listed_studies

    # They are settled before the question, so that 'latest' cannot come to mean another.
    with database.reading() as connection:
        only = references.FAMILY_BY_NOUN.get(noun)
        studies = references.select(connection, chosen, only, to_change=True)
        if not studies:
            tell(f"{references.nothing_matches(chosen)}, so nothing was deleted.")
            return
        if dry_run or not yes:
            limit = None if dry_run else _SHOWN_BEFORE_ASKING
            listed = listed_studies(connection, references.ids_by_family(studies), limit)
            emit(listed.as_text())
    how_many = references.how_many(studies)
    if dry_run:
        tell(f"Would delete {how_many}.")
        return
    confirm_deletion(how_many, yes=yes)
    with database.writing(deleting=True) as connection:
        delete_found(connection, studies)
    tell(f"Deleted {how_many}. `jackblack-db db compact` gives the space back to the disk.")
