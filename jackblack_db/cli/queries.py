"""`sql` and `browse`: ask the database your own questions."""

from typing import Annotated

from typer import Argument, Option, Typer, launch

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit_rows, say, tell
from jackblack_db.cli.options import example

app = Typer()


@app.command(epilog=example("browse --port 0"))
def browse(
    port: Annotated[int, Option(metavar="N", help="The port; 0 for any that is free.")] = 8001,
    open_browser: Annotated[bool, Option("--open", help="Open it in your web browser.")] = False,
    db: options.Db = None,
) -> None:
    """Explore the database in Datasette, read-only, on 127.0.0.1."""

    def announce(address: str) -> None:
        say(address)
        tell("Open that address in a web browser. Ctrl-C stops the server.")
        if open_browser:
            launch(address)

    api.browse(api.open(db), port, announce)


@app.command(epilog=example("sql 'SELECT name, win_rate FROM player_results WHERE run_id = 1'"))
def sql(
    statement: Annotated[str, Argument(metavar="SQL", help="One statement that only reads.")],
    format: options.Format = "table",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Run a read-only SQL query."""
    with api.query(api.open(db), statement) as answer:
        emit_rows(answer.columns, answer.rows, format, output, exact=True)
