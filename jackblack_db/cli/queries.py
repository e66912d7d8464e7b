"""`sql` and `browse`: ask the database your own questions."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, launch

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import say, tell
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import Bom, Outlet
from jackblack_db.cli.signatures import grouping
from jackblack_db.core.errors import InputError
from jackblack_db.core.installation import require_extra
from jackblack_db.output.files import output_file
from jackblack_db.output.tables import Rows, check_bom

app = Commands()


@app.command(epilog=example("browse --port 0"))
def browse(
    port: Annotated[int, Option(metavar="N", help="The port; 0 for any that is free.")] = 8001,
    open_browser: Annotated[bool, Option("--open", help="Open it in your web browser.")] = False,
    db: options.Db = None,
) -> None:
    """Find, read and compare studies in a web browser, read-only, on 127.0.0.1."""

    def announce(address: str) -> None:
        say(address)
        tell("Open that address in a web browser. Ctrl-C stops the server.")
        if open_browser:
            launch(address)

    api.browse(api.open(db), port, announce)


@app.command(epilog=example("sql 'SELECT name, win_rate FROM player_results WHERE run_id = 1'"))
@grouping
def sql(
    statement: Annotated[str, Argument(metavar="SQL", help="One statement that only reads.")],
    format: Annotated[Literal["table", "csv", "json", "parquet"], options.FORMAT] = "table",
    output: options.Output = None,
    bom: Bom = False,
    db: options.Db = None,
) -> None:
    """Run a read-only SQL query."""
    check_bom(bom, format)
    with api.query(api.open(db), statement) as answer:
        if format == "parquet":
            _write_parquet(answer.columns, answer.rows, output)
        else:
            Outlet(format, output, bom).rows(answer.columns, answer.rows, exact=True)


def _write_parquet(columns: list[str], rows: Rows, output: Path | None) -> None:
    if output is None:
        raise InputError("Parquet is not text. Name a file for it with --output.")
    require_extra("parquet")
    from jackblack_db.output.parquet import write_any_rows

    with output_file(output) as file:
        write_any_rows(file, columns, rows)
