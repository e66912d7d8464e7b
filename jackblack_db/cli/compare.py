"""`compare`: what differs between runs, and whether it is real."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import filters, options
from jackblack_db.cli.console import emit, emit_records, tell
from jackblack_db.cli.options import example
from jackblack_db.render.numbers import with_percentages

app = Typer()


@app.command(epilog=example("compare 1 2", "compare --by max-hit --game jackblack"))
def compare(
    runs: filters.Runs = None,
    game: filters.Game = None,
    tags: filters.Tags = None,
    players: filters.Players = None,
    deck: filters.Deck = None,
    since: filters.Since = None,
    until: filters.Until = None,
    where: filters.Where = None,
    by: Annotated[
        Literal["player", "max-hit", "seat", "deck"] | None,
        Option(help="Pool the runs into a leaderboard instead."),
    ] = None,
    format: options.FormatOrPage = "table",
    output: options.Output = None,
    db: options.Db = None,
) -> None:
    """Compare runs with the first of them, with 95% intervals."""
    wanted = filters.run_filter(game, tags, players, deck, since, until, where)
    chosen = filters.selection(runs, wanted, may_be_all=by is not None)
    if by is None:
        _print_comparison(api.compare(api.open(db), chosen), format, output)
        return
    rows = api.leaderboard(api.open(db), by, chosen)
    if format == "html":
        emit([api.leaderboard_page(rows)], output)
    else:
        shown = list(map(with_percentages, rows)) if format == "table" else rows
        emit_records(shown, format, output=output)


def _print_comparison(
    comparison: "api.Comparison", format: options.FormatOrPage, output: Path | None
) -> None:
    from jackblack_db.render import comparison as rendering

    if format == "html":
        emit([api.comparison_page(comparison)], output)
    elif format == "table":
        emit(rendering.comparison_text(comparison), output)
    else:
        emit_records(rendering.comparison_records(comparison), format, rendering.COLUMNS, output)
        for note in comparison.notes:
            tell(note)
