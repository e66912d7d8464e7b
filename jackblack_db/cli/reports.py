"""`report`."""

from typing import Annotated, Literal

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit
from jackblack_db.cli.options import at_most_one, example, rounds_wanted
from jackblack_db.core.limits import MAX_STORED_DRAWS
from jackblack_db.core.text import parse_range

app = Typer()


@app.command(epilog=example("report latest --rounds 1-3"))
def report(
    run: options.RunArgument,
    summary: options.Summary = False,
    full: options.Full = False,
    rounds: Annotated[
        str | None,
        Option(metavar="A-B", help="Show these rounds; the figures still cover the whole run."),
    ] = None,
    format: Annotated[
        Literal["text", "json", "html"], Option(help="The form of the report.")
    ] = "text",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Print a stored run's report, from the database alone."""
    at_most_one(summary=summary, full=full)
    at_most_one(summary=summary, rounds=rounds)
    wanted = (
        rounds_wanted(summary=summary, full=full)
        if rounds is None
        else parse_range("--rounds", rounds, 1, MAX_STORED_DRAWS)
    )
    emit(api.render_report(api.open(db), run, rounds=wanted, format=format), output)
