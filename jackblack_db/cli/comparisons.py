"""`compare`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, emit_records, tell
from jackblack_db.cli.filters import Filters, Runs
from jackblack_db.cli.options import example
from jackblack_db.cli.signatures import grouping
from jackblack_db.core.errors import InputError

app = Typer()


@app.command(
    epilog=example(
        "compare 1 2 --measure win_rate", "compare 1", "compare --by max-hit --of Dealer"
    )
)
@grouping
def compare(
    runs: Runs = None,
    *,
    filters: Filters,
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
    format: options.FormatOrPage = "table",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Compare runs, or one run's players, with 95% intervals."""
    options.at_most_one(by=by, measure=measures)
    if of is not None and by is None:
        raise InputError("--of chooses whose hands are pooled, so it needs --by.")
    chosen = filters.selection(runs, may_be_all=by is not None)
    if by is None:
        names = [name for given in measures or () for name in given.split(",")]
        _print_comparison(api.compare(api.open(db), chosen, measures=names), format, output)
        return
    from jackblack_db.render.text.comparison import leaderboard_text

    board = api.leaderboard(api.open(db), by, chosen, of=of)
    if format == "html":
        emit([api.leaderboard_page(board)], output)
    elif format == "table":
        emit(leaderboard_text(board), output)
    else:
        emit_records(board, format, output=output)


def _print_comparison(
    comparison: "api.Comparison", format: options.FormatOrPage, output: Path | None
) -> None:
    from jackblack_db.render.text import comparison as rendering

    if format == "html":
        emit([api.comparison_page(comparison)], output)
    elif format == "table":
        emit(rendering.comparison_text(comparison), output)
    else:
        emit_records(rendering.comparison_records(comparison), format, rendering.COLUMNS, output)
        for note in comparison.notes:
            tell(note)
