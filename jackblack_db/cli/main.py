"""The `jackblack-db` program: its commands, and their exit codes."""

from collections.abc import Sequence
from typing import Annotated

from typer import Exit, Option, Typer

from jackblack_db.cli import (
    comparisons,
    console,
    maintenance,
    queries,
    reports,
    runs,
    sweeps,
    transfer,
)
from jackblack_db.cli.games import jackblack, jackblack_classroom, jackblack_decks, strategy
from jackblack_db.cli.games.sweeps import GAMES
from jackblack_db.cli.options import example
from jackblack_db.core.errors import TrackerError
from jackblack_db.core.interrupts import stop_if_interrupted
from jackblack_db.core.paths import keeping_outputs_off_inputs
from jackblack_db.version import __version__

app = Typer(
    name="jackblack-db",
    no_args_is_help=True,
    # Plain help prints in half the time, and leaves users' brackets alone.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
for commands in (
    *(jackblack, reports, comparisons, runs, queries, transfer, maintenance, sweeps),
    *(strategy, jackblack_classroom, jackblack_decks, *GAMES),
):
    app.add_typer(commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        console.say(f"jackblack-db {__version__}")
        raise Exit


@app.callback(epilog=example("simulate", "report latest --summary"))
def _program(
    _version: Annotated[
        bool,
        Option("--version", callback=_print_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """Simulate card games, store every card in SQLite, and report from SQL."""


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    try:
        with keeping_outputs_off_inputs():
            app(list(arguments), prog_name="jackblack-db")
    except SystemExit as done:
        return int(done.code or 0)
    except TrackerError as error:
        stop_if_interrupted()
        console.tell(f"Error: {error}")
        return error.exit_code
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        console.tell(f"Error: {place}{error.strerror or error}.")
        return 1
    return 0
