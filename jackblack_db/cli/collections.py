"""`sweeps` and `tournaments`, whose subcommands take a bare id as one of their own kind."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from typer import Argument, Context, Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import tell
from jackblack_db.cli.filters import Filters
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example, label_option, note_option
from jackblack_db.cli.outlets import Outlet, SweepOutlet, TournamentOutlet
from jackblack_db.cli.runs import delete_studies, edit_studies
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import OptionCountingGroup, given_options, warn_of_no_effect

_FILTER_OPTIONS = ("--game", "--tag", "--player", "--deck", "--since", "--until", "--where")


class _BeforeSubcommand(NamedTuple):
    """The options that may stand before a subcommand as well as after it."""

    db: str | None
    filters: Filters


def _database_of(context: Context, db: str | None) -> "api.Database":
    return api.open(db or context.obj.db)


def _collection_group(
    noun: str,
    show_table: Callable[["api.StudyList[Any]", Outlet], None],
) -> Typer:
    """Make the group, which lists with the public function of its own name and `show_table`."""
    plural = f"{noun}s"
    group = Commands(name=plural, cls=OptionCountingGroup)

    def show_list(db: str | None, filters: Filters, outlet: Outlet) -> None:
        wanted = filters.run_filter()
        rows = getattr(api, plural)(api.open(db), wanted)
        if rows and outlet.format == "table":
            show_table(rows, outlet)
        else:
            outlet.records(rows)
        if not rows:
            tell(f"The database holds no {plural}." if wanted.is_empty else f"No {noun} matches.")

    @group.callback(
        invoke_without_command=True,
        help=f"List, show, edit and delete stored {plural}.",
        epilog=example(plural),
    )
    @grouping
    def before_subcommand(
        *,
        context: Context,
        filters: Filters,
        outlet: Outlet,
        db: options.Db = None,
    ) -> None:
        context.obj = _BeforeSubcommand(db, filters)
        if (subcommand := context.invoked_subcommand) is None:
            show_list(db, filters, outlet)
            return
        heeded = {"--db", *(_FILTER_OPTIONS if subcommand == "list" else ())}
        if misplaced := [name for name in given_options(context.command) if name not in heeded]:
            warn_of_no_effect(misplaced, f"before `{subcommand}`")

    @group.command(
        "list",
        help=f"List the {plural}, newest first.",
        epilog=example(f"{plural} list --format csv"),
    )
    @grouping
    def list_all(
        *,
        context: Context,
        filters: Filters,
        outlet: Outlet,
        db: options.Db = None,
    ) -> None:
        before: _BeforeSubcommand = context.obj
        show_list(db or before.db, before.filters.joined(filters), outlet)

    _add_edit(group, noun)
    _add_delete(group, noun)
    return group


def _one_of(noun: str) -> Any:
    return Argument(metavar=noun.upper(), help=f"A {noun}'s id, its label, or 'latest'.")


def _add_edit(group: Typer, noun: str) -> None:
    @group.command(
        help=f"Change a {noun}'s label, note or tags. An empty label or note is removed.",
        epilog=example(f"{noun}s edit latest --label dealer --tag week3"),
    )
    def edit(
        context: Context,
        reference: Annotated[str, _one_of(noun)],
        label: Annotated[str | None, label_option(noun)] = None,
        note: Annotated[str | None, note_option(noun)] = None,
        tags: options.Tags = None,
        untag: options.Untag = None,
        db: options.Db = None,
    ) -> None:
        edit_studies(_database_of(context, db), [reference], label, note, tags, untag, noun)


def _add_delete(group: Typer, noun: str) -> None:
    @group.command(
        help=f"Delete {noun}s, and any deck that nothing else uses.",
        epilog=example(f"{noun}s delete latest --yes"),
    )
    def delete(
        context: Context,
        references: Annotated[
            list[str], Argument(metavar=f"{noun.upper()}...", help="Ids, labels or 'latest'.")
        ],
        yes: options.Yes = False,
        db: options.Db = None,
    ) -> None:
        delete_studies(_database_of(context, db), references, noun, yes=yes)


def _show_sweeps(rows: "api.StudyList[Any]", outlet: Outlet) -> None:
    from jackblack_db.studies.sweeps.listing import sweep_list_lines

    outlet.text(sweep_list_lines(rows))


def _show_tournaments(rows: "api.StudyList[Any]", outlet: Outlet) -> None:
    outlet.rows(rows.table.columns, rows.table.rows)


sweeps = _collection_group("sweep", _show_sweeps)
tournaments = _collection_group("tournament", _show_tournaments)
app = Commands()
app.add_typer(sweeps)
app.add_typer(tournaments)


@sweeps.command("show", epilog=example("sweeps show latest", "sweeps show 1 --commands"))
@grouping
def show_sweep(
    context: Context,
    sweep: Annotated[str, _one_of("sweep")],
    outlet: SweepOutlet,
    db: options.Db = None,
) -> None:
    """Print a sweep's results again."""
    outlet.result(api.sweep_report(_database_of(context, db), sweep))


@tournaments.command(
    "show", epilog=example("tournaments show latest", "tournaments show 1 -o class.html")
)
@grouping
def show_tournament(
    context: Context,
    tournament: Annotated[str, _one_of("tournament")],
    outlet: TournamentOutlet,
    db: options.Db = None,
) -> None:
    """Print a tournament's standings again."""
    outlet.result(api.tournament_report(_database_of(context, db), tournament))


@tournaments.command(epilog=example("tournaments tables latest --entrant chase"))
@grouping
def tables(
    *,
    context: Context,
    tournament: Annotated[str, _one_of("tournament")],
    entrants: Annotated[
        list[str] | None,
        Option("--entrant", metavar="NAME", help="Only its tables; may be repeated."),
    ] = None,
    outlet: Outlet,
    db: options.Db = None,
) -> None:
    """List its tables, each with the command that stores its cards."""
    from jackblack_db.studies.tournaments.report import table_lines

    rows = api.tournament_tables(_database_of(context, db), tournament, entrants=entrants or ())
    if outlet.format == "table":
        outlet.text(table_lines(rows))
    else:
        outlet.records(rows)
    if not rows:
        tell("No table has all of those entrants.")
