"""`report`."""

from typing import Annotated, Literal

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, tell
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import at_most_one, example, rounds_wanted
from jackblack_db.cli.outlets import ChartsFolder, save_charts
from jackblack_db.cli.pager import emit_paged
from jackblack_db.cli.signatures import grouping
from jackblack_db.cli.unused_options import warn_of_unused
from jackblack_db.core.limits import MAX_STORED_DRAWS
from jackblack_db.core.text import parse_range

app = Commands()


@app.command(epilog=example("report latest --rounds 1-3"))
@grouping
def report(
    run: options.AnyStored,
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
    format: Annotated[Literal["text", "json", "html"], options.FORMAT] = "text",
    output: options.Output = None,
    charts: ChartsFolder = None,
    db: options.Db = None,
) -> None:
    """Print the report of a stored run, sweep or tournament."""
    from jackblack_db.studies.references import identify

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
    noun, [owner_id] = identify(database, [run])
    if noun != "run":
        from jackblack_db.cli.experiments import report_experiment

        warn_of_unused(["--summary", "--rounds", "--trial"], f"for a {noun}, which keeps no cards")
        form = "table" if format == "text" else format
        report_experiment(
            database, noun, owner_id, format=form, output=output, charts=charts, full=full
        )
        return
    show = emit_paged if format == "text" else emit
    found = api.get_run(database, owner_id)
    show(api.render_report(database, found.id, rounds=wanted, trial=trial, format=format), output)
    if trial is not None and found.trials > 1:
        tell(f"The tally and the analysis cover all {found.trials:,} trials, not only this one.")
    if charts is not None:
        save_charts(api.run_page(database, found.id), charts)
