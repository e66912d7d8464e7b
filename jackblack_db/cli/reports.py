"""`report`, `show` and `compare`, each for any kind of study."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.filters import Studies, StudyFilters
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import at_most_one, example, rounds_wanted
from jackblack_db.cli.outlets import Bom, ChartsFolder, Outlet, PageOutlet, SweepOutlet, save_charts
from jackblack_db.cli.pager import emit_paged
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_STORED_DRAWS
from jackblack_db.core.notebooks import flat_records
from jackblack_db.core.runs import Run, has_source, modules_of, setting
from jackblack_db.core.text import parse_range, printable
from jackblack_db.output.tables import check_bom, field_lines, json_document

app = Commands()


@app.command(epilog=example("report latest --rounds 1-3", "report sweep:1 --format csv"))
@grouping
def report(
    study: options.AnyStored,
    summary: options.Summary = False,
    full: options.Full = False,
    rounds: Annotated[
        str | None,
        Option(metavar="A-B", help="Show these rounds; the figures still cover the whole run."),
    ] = None,
    trial: Annotated[
        int | None,
        Option(metavar="N", help="Show this trial's rounds; the figures still cover them all."),
    ] = None,
    format: Annotated[Literal["text", "csv", "json", "html"], options.FORMAT] = "text",
    output: options.Output = None,
    bom: Bom = False,
    charts: ChartsFolder = None,
    db: options.Db = None,
) -> None:
    """Print the report of a stored run, sweep or tournament.

    A run's CSV is its tally.
    """
    from jackblack_db.studies.kinds import kind_of
    from jackblack_db.studies.references import find

    check_bom(bom, format)
    at_most_one(summary=summary, full=full)
    at_most_one(summary=summary, rounds=rounds, trial=trial is not None)
    if rounds is not None or trial is not None:
        warn_of_unused(["--full"], "with --rounds or --trial")
    wanted = (
        rounds_wanted(summary=summary, full=full)
        if rounds is None
        else parse_range("--rounds", rounds, 1, MAX_STORED_DRAWS)
    )
    database = api.open(db)
    with database.reading() as connection:
        family, study_id = find(connection, study)
    if family.noun != "run":
        without_cards = f"for a {family.noun}, which keeps no cards"
        warn_of_unused(["--summary", "--rounds", "--trial"], without_cards)
        form: Any = "table" if format == "text" else format
        outlet = SweepOutlet(format=form, output=output, bom=bom, charts=charts, full=full)
        outlet.result(kind_of(family).result(database, study_id))
        return
    if format == "csv":
        warn_of_unused(["--full", "--rounds", "--trial"], "in csv, which has the tally alone")
        tally = api.report(database, study_id, rounds=False)["tally"]
        Outlet(format, output, bom).records(flat_records(tally))
    else:
        write = emit_paged if format == "text" else emit
        trials = api.get_run(database, study_id).trials
        write(
            api.render_report(database, study_id, rounds=wanted, trial=trial, format=format), output
        )
        if trial is not None and trials > 1:
            tell(f"The tally and the analysis cover all {trials:,} trials, not only this one.")
    if charts is not None:
        save_charts(api.run_page(database, study_id), charts)


@app.command(epilog=example("show latest"))
def show(
    study: options.AnyStored,
    format: Annotated[Literal["table", "json"], Option(help="The form of the output.")] = "table",
    source: Annotated[
        bool, Option("--source", help="Also print the source of a user's game and strategies.")
    ] = False,
    db: options.Db = None,
) -> None:
    """Show what determined a run, sweep or tournament."""
    from jackblack_db.studies.kinds import kind_of
    from jackblack_db.studies.references import find

    database = api.open(db)
    with database.reading() as connection:
        family, study_id = find(connection, study)
        stored = kind_of(family).intact(connection, study_id)
    description = kind_of(family).describe(database, stored)
    if not isinstance(stored, Run):
        warn_of_unused(["--source"], f"for a {family.noun}")
    elif format == "json":
        warn_of_unused(["--source"], "in JSON, which always has the source")
    if format == "json":
        emit([json_document(description.record)])
        return
    emit(field_lines(description.facts))
    if source and isinstance(stored, Run):
        _print_sources(stored)
    say(f"\n{description.closing}")


@app.command(
    epilog=example(
        "compare 1 2 --measure win_rate", "compare 1", "compare --by max-hit --of Dealer"
    )
)
@grouping
def compare(
    studies: Studies = None,
    *,
    filters: StudyFilters,
    measures: Annotated[
        list[str] | None,
        Option("--measure", metavar="NAME", help="Test only this figure; may be repeated."),
    ] = None,
    by: Annotated[
        Literal["player", "max-hit", "seat", "deck"] | None,
        Option(help="Pool the runs into a leaderboard instead."),
    ] = None,
    of: Annotated[
        str | None, Option(metavar="NAME", help="With --by, pool only this player's hands.")
    ] = None,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """Compare studies of one kind, or one run's players, with 95% intervals."""
    options.at_most_one(by=by, measure=measures)
    if of is not None and by is None:
        raise InputError("--of chooses whose hands are pooled, so it needs --by.")
    chosen = filters.selection(studies, may_be_all=by is not None)
    names = [name for given in measures or () for name in given.split(",")]
    if by is None:
        outlet.result(api.compare(api.open(db), chosen, measures=names))
    else:
        outlet.result(api.leaderboard(api.open(db), by, chosen, of=of))


def _print_sources(run: Run) -> None:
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
