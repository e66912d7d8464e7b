"""`runs`, `show`, `edit` and `delete`."""

from collections.abc import Mapping
from typing import Annotated, Literal

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import confirm_deletion, emit, say, tell
from jackblack_db.cli.filters import EditFilters, Filters, Runs
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.descriptions import run_record
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import has_source, modules_of, setting
from jackblack_db.core.text import counted, printable
from jackblack_db.output.json_text import json_document
from jackblack_db.output.tables import field_lines, paragraph

app = Commands()

_RUNS_SHOWN_BEFORE_ASKING = 20


@app.command(epilog=example("runs --since 7d --where 'rounds > 10' --sort rounds --desc"))
@grouping
def runs(
    *,
    filters: Filters,
    sort: Annotated[
        str | None, Option(metavar="COLUMN", help="Order by this column; else newest first.")
    ] = None,
    desc: Annotated[bool, Option("--desc", help="Sort from the highest down.")] = False,
    limit: Annotated[int, Option(metavar="N", help="List at most this many; 0 for all.")] = 50,
    outlet: Outlet,
    db: options.Db = None,
) -> None:
    """List stored runs."""
    if sort is None:
        warn_of_unused(["--desc"], "without --sort")
    found = api.runs(
        api.open(db), filters.run_filter(), sort=sort, descending=desc, limit=limit or None
    )
    _print_runs(found, outlet)
    if found.more:
        tell(f"{counted(found.more, 'more run')} not shown; --limit 0 lists all.")


@app.command(epilog=example("show latest"))
def show(
    run: options.AnyStored,
    format: Annotated[Literal["table", "json"], Option(help="The form of the output.")] = "table",
    source: Annotated[
        bool, Option("--source", help="Also print the source of a user's game and strategies.")
    ] = False,
    db: options.Db = None,
) -> None:
    """Show what determined a run, sweep or tournament."""
    from jackblack_db.engine.inputs import run_inputs
    from jackblack_db.studies.references import identify
    from jackblack_db.studies.runs.finding import repeat_needs

    database = api.open(db)
    noun, [owner_id] = identify(database, [run])
    if noun != "run":
        from jackblack_db.cli.experiments import show_experiment

        show_experiment(database, noun, owner_id, as_json=format == "json")
        return
    found = api.get_run(database, owner_id)
    command, needs = api.repeat_command(found, database), repeat_needs(found, database)
    record = run_record(found)
    if format == "json":
        warn_of_unused(["--source"], "in JSON, which always has the source")
        emit([json_document(record | {"command": command, "needs": needs})])
        return
    names = ("id", "uid", "game", "created_at", "version", "label", "tags", "note")
    fields = {name: record[name] for name in names} | run_inputs(found).facts | {"game": found.game}
    emit(field_lines(fields | {"rounds played": found.rounds}))
    if source:
        _print_sources(found)
    say("\n" + paragraph(" ".join(["To repeat it, run the command below.", *needs])) + command)


@app.command(
    epilog=example(
        "edit latest --label best --tag week-3 --note 'Worth a second look'",
        "edit --game jackblack --since 7d --tag week-3",
    )
)
@grouping
def edit(
    runs: Runs = None,
    *,
    filters: EditFilters,
    label: Annotated[str | None, Option(metavar="TEXT", help="A new label; '' removes it.")] = None,
    note: Annotated[str | None, Option(metavar="TEXT", help="A new note; '' removes it.")] = None,
    add_tags: Annotated[
        list[str] | None, Option("--tag", metavar="TEXT", help="A tag to add; may be repeated.")
    ] = None,
    untag: Annotated[
        list[str] | None, Option(metavar="TEXT", help="A tag to remove; may be repeated.")
    ] = None,
    db: options.Db = None,
) -> None:
    """Change the label, note or tags of runs."""
    from jackblack_db.studies.runs.finding import edit_runs

    if label is None and note is None and not add_tags and not untag:
        raise InputError("Say what to change, with --label, --note, --tag or --untag.")
    edited = edit_runs(
        api.open(db),
        filters.selection(runs),
        label=label,
        note=note,
        add_tags=add_tags or (),
        remove_tags=untag or (),
    )
    which = counted(len(edited), "run") if len(edited) > 1 else f"run {edited[0].id}"
    tell(f"Updated {which}.")


@app.command(epilog=example("delete --tag scratch --dry-run", "delete latest --yes"))
@grouping
def delete(
    runs: Runs = None,
    *,
    filters: Filters,
    dry_run: options.DryRun = False,
    yes: options.Yes = False,
    db: options.Db = None,
) -> None:
    """Delete runs, and any deck that nothing else uses."""
    if dry_run:
        warn_of_unused(["--yes"], "with --dry-run")
    database = api.open(db)
    run_ids = api.select_runs(database, filters.selection(runs))
    if not run_ids:
        tell("No run matches, so nothing was deleted.")
        return
    how_many = counted(len(run_ids), "run")
    if dry_run or not yes:
        chosen = api.RunFilter(where=f"id IN ({', '.join(map(str, run_ids))})")
        limit = None if dry_run else _RUNS_SHOWN_BEFORE_ASKING
        _print_runs(api.runs(database, chosen, limit=limit), Outlet())
    if dry_run:
        tell(f"Would delete {how_many}.")
        return
    confirm_deletion(how_many, yes=yes)
    api.delete(database, run_ids)
    tell(f"Deleted {how_many}. `jackblack-db db compact` gives the space back to the disk.")


def _print_sources(run: "api.Run") -> None:
    if game := run.definition:
        _print_source(f"The game {game.file or run.game}", game.sha256, game.source, game.modules)
    elif not any(map(has_source, run.players)):
        warn_of_unused(["--source"], "here: the game and all its strategies are built in")
    for player in filter(has_source, run.players):
        owner = f"{player.name}'s {setting(player, 'strategy')}"
        _print_source(
            owner, setting(player, "sha256"), setting(player, "source"), modules_of(player)
        )


def _print_source(owner: str, sha256: str | None, source: str, modules: Mapping[str, str]) -> None:
    digest = f", SHA-256 {sha256}" if sha256 else ""
    say(f"\n# {printable(owner)}{digest}\n{source}")
    for path, text in modules.items():
        say(f"# {printable(path)}, used by {printable(owner)}\n{text}")


def _print_runs(found: "api.RunList", outlet: Outlet) -> None:
    if outlet.format != "table":
        outlet.records(found.rows, found.columns)
        return
    from jackblack_db.studies.runs.listing import run_table

    rows, columns, left_out = run_table(found.rows, outlet.width)
    outlet.records(rows, columns)
    if left_out:
        tell(f"No room for {', '.join(left_out)}; see `show RUN`.")
