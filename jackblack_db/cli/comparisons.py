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

app = Typer()


@app.command(epilog=example("compare 1 2", "compare --by max-hit --game jackblack"))
@grouping
def compare(
    runs: Runs = None,
    *,
    filters: Filters,
    by: Annotated[
        Literal["player", "max-hit", "seat", "deck"] | None,
        Option(help="Pool the runs into a leaderboard instead."),
    ] = None,
    format: options.FormatOrPage = "table",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Compare runs with the first of them, with 95% intervals."""
    chosen = filters.selection(runs, may_be_all=by is not None)
    if by is None:
        _print_comparison(api.compare(api.open(db), chosen), format, output)
        return
    rows = api.leaderboard(api.open(db), by, chosen)
    if format == "html":
        emit([api.leaderboard_page(rows)], output)
    else:
        from jackblack_db.render.text.comparison import with_percentages

        shown = list(map(with_percentages, rows)) if format == "table" else rows
        emit_records(shown, format, output=output)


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
