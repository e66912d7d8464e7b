"""`report`, `show`, `compare` and `history`, each for any kind of study."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, say, tell
from jackblack_db.cli.filters import Studies, StudyFilters
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import at_most_one, example, rounds_wanted
from jackblack_db.cli.outlets import (
    Bom,
    ChartsFolder,
    Outlet,
    PageOutlet,
    PointCommands,
    SweepOutlet,
    save_charts,
)
from jackblack_db.cli.pager import emit_paged
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.cli.verdict_outlet import Feedback, VerdictOutlet
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_STORED_DRAWS
from jackblack_db.core.notebooks import flat_records
from jackblack_db.core.text import counted, parse_range, printable
from jackblack_db.output.result import Detail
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
    commands: PointCommands = False,
    student: Annotated[
        str | None, Option(metavar="NAME", help="Show this student's marks and their reasons.")
    ] = None,
    feedback: Feedback = None,
    db: options.Db = None,
) -> None:
    """Print the report of a stored run, sweep, tournament, marking or log.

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
    if family.noun != "sweep":
        warn_of_unused(["--commands"], f"for a {family.noun}")
    if family.noun != "marking":
        warn_of_unused(["--student", "--feedback"], f"for a {family.noun}")
    if family.noun != "run":
        without_cards = f"for a {family.noun}, which keeps no cards"
        warn_of_unused(["--summary", "--rounds", "--trial"], without_cards)
        form: Any = "table" if format == "text" else format
        where: dict[str, Any] = {"format": form, "output": output, "bom": bom, "charts": charts}
        result = kind_of(family).result(database, study_id)
        if family.noun == "marking":
            warn_of_unused(["--full"], "for a marking")
            warn_of_unused(["--charts"] if student else [], "for one student")
            VerdictOutlet(**where, feedback=feedback).marking(result, student)
        else:
            SweepOutlet(**where, full=full, commands=commands).result(result)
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


@app.command(epilog=example("show latest", "show sweep:1 --source"))
def show(
    study: options.AnyStored,
    format: Annotated[Literal["table", "json"], Option(help="The form of the output.")] = "table",
    source: Annotated[
        bool, Option("--source", help="Also give the text of your own game and strategies.")
    ] = False,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="DIR", help="With --source, write those files here."),
    ] = None,
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Show what determined a study."""
    from jackblack_db.studies.kinds import kind_of
    from jackblack_db.studies.references import find

    if output is not None and not source:
        raise InputError("--output is the folder for a study's own files, so it needs --source.")
    database = api.open(db)
    with database.reading() as connection:
        family, study_id = find(connection, study)
        stored = kind_of(family).intact(connection, study_id)
    if output is not None:
        warn_of_unused(["--format"], "with --output")
        written = api.write_sources(database, stored, output, replace=force)
        tell(f"Wrote {counted(len(written), 'file')} to {output}.")
        return
    warn_of_unused(["--force"], "without --output")
    description = kind_of(family).describe(database, stored)
    sources = api.sources(database, stored) if source else []
    if source and not sources:
        warn_of_unused(["--source"], "here: the game and all its strategies are built in")
    if format == "json":
        extra = {"sources": [one._asdict() for one in sources]} if source else {}
        emit([json_document(description.record | extra)])
        return
    emit(field_lines(description.facts))
    for one in sources:
        say(f"\n# {printable(one.owner)}, SHA-256 {printable(one.sha256)}\n{one.text}")
        for path, text in one.modules.items():
            say(f"# {printable(path)}, used by {printable(one.owner)}\n{text}")
    say(f"\n{description.closing}")


@app.command(epilog=example("compare 1 2 --diff", "compare 1", "compare --by strategy --of Dealer"))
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
        str | None,
        Option(
            metavar="WHAT",
            help="Pool the runs into a leaderboard: by player, strategy, max-hit, seat, deck or "
            "any rule.",
        ),
    ] = None,
    diff: Annotated[
        bool, Option("--diff", help="Also show the lines that changed in your own files.")
    ] = False,
    of: Annotated[
        str | None, Option(metavar="NAME", help="With --by, pool only this player's hands.")
    ] = None,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """Compare studies of one kind, or one run's players, with 95% intervals."""
    options.at_most_one(by=by, measure=measures)
    options.at_most_one(by=by, diff=diff)
    if of is not None and by is None:
        raise InputError("--of chooses whose hands are pooled, so it needs --by.")
    chosen = filters.selection(studies, may_be_all=by is not None)
    names = [name for given in measures or () for name in given.split(",")]
    if by is None:
        outlet.result(api.compare(api.open(db), chosen, measures=names, diff=diff))
    else:
        outlet.result(api.leaderboard(api.open(db), by, chosen, of=of))


@dataclass(frozen=True)
class _HistoryOutlet(PageOutlet):
    diff: Annotated[bool, Option("--diff", help="Also print the lines that each edit changed.")] = (
        False
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.format != "table":
            warn_of_unused(["--diff"], "except in text; a page always has the edits")

    @property
    def detail(self) -> Detail:
        return Detail(full=self.diff)


@app.command(epilog=example("history JackBlack", "history Dealer --since 7d -o history.html"))
@grouping
def history(
    name: Annotated[
        str, Argument(metavar="FILE_OR_NAME", help="A strategy's file or name, or a player's name.")
    ],
    *,
    filters: StudyFilters,
    outlet: _HistoryOutlet,
    db: options.Db = None,
) -> None:
    """List a strategy's versions, and say whether each edit helped."""
    outlet.result(api.history(api.open(db), name, filters.run_filter()))
