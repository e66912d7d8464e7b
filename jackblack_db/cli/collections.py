"""The commands that list, edit and delete stored sweeps, and likewise tournaments."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from typer import Argument, Context, Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import confirm_deletion, tell
from jackblack_db.cli.filters import Filters
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import OptionCountingGroup, given_options, warn_of_no_effect
from jackblack_db.core.errors import InputError
from jackblack_db.core.text import counted

_FILTER_OPTIONS = ("--game", "--tag", "--player", "--deck", "--since", "--until", "--where")


class Operations(NamedTuple):
    """The public functions behind the commands."""

    listed: Callable[..., Sequence[Any]]
    edit: Callable[..., Any]
    select: Callable[["api.Database", Sequence[str]], list[int]]
    delete: Callable[["api.Database", Sequence[int]], list[int]]


class _BeforeSubcommand(NamedTuple):
    """The options that may stand before a subcommand as well as after it."""

    db: str | None
    filters: Filters


def database_of(context: Context, db: str | None) -> "api.Database":
    return api.open(db or context.obj.db)


def collection_group(
    noun: str,
    show_table: Callable[[Sequence[Any], Outlet], None],
    operations: Callable[[], Operations],
) -> Typer:
    """Make the group, which lists with `show_table`. Its operations are imported only when used."""
    plural = f"{noun}s"
    group = Commands(name=plural, cls=OptionCountingGroup)

    def show_list(db: str | None, filters: Filters, outlet: Outlet) -> None:
        wanted = filters.run_filter()
        rows = operations().listed(api.open(db), wanted)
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

    _add_edit(group, noun, operations)
    _add_delete(group, noun, operations)
    return group


def one_of(noun: str) -> Any:
    return Argument(metavar=noun.upper(), help=f"A {noun}'s id, its label, or 'latest'.")


def label_option(noun: str) -> Any:
    return Option(metavar="TEXT", help=f"A unique name for the {noun}.")


def note_option(noun: str) -> Any:
    return Option(metavar="TEXT", help=f"Free text kept with the {noun}.")


def _add_edit(group: Typer, noun: str, operations: Callable[[], Operations]) -> None:
    @group.command(
        help=f"Change a {noun}'s label, note or tags. An empty label or note is removed.",
        epilog=example(f"{noun}s edit latest --label dealer --tag week3"),
    )
    def edit(
        context: Context,
        reference: Annotated[str, one_of(noun)],
        label: Annotated[str | None, label_option(noun)] = None,
        note: Annotated[str | None, note_option(noun)] = None,
        tags: options.Tags = None,
        untag: Annotated[
            list[str] | None, Option(metavar="TEXT", help="A tag to remove; may be repeated.")
        ] = None,
        db: options.Db = None,
    ) -> None:
        if label is None and note is None and not tags and not untag:
            raise InputError("Say what to change, with --label, --note, --tag or --untag.")
        database, added, removed = database_of(context, db), tags or (), untag or ()
        found = operations().edit(
            database, reference, label=label, note=note, add_tags=added, remove_tags=removed
        )
        tell(f"Updated {noun} {found.id}.")


def _add_delete(group: Typer, noun: str, operations: Callable[[], Operations]) -> None:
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
        database = database_of(context, db)
        # Settled before the question, so that 'latest' cannot come to mean another.
        ids = operations().select(database, references)
        confirm_deletion(f"{noun} {', '.join(map(str, ids))}", yes=yes)
        tell(f"Deleted {counted(len(operations().delete(database, ids)), noun)}.")
