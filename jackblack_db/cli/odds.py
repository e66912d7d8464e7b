"""`odds`: exact chances, with no sampling."""

from typing import Annotated

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import options, table_inputs
from jackblack_db.cli.console import emit, emit_records, tell
from jackblack_db.cli.options import example
from jackblack_db.render import strategy
from jackblack_db.render.tables import section_lines

app = Typer()


@app.command(epilog=example("odds --player Ann=24 --player Bob=27", "odds --equilibrium"))
def odds(
    deck_file: table_inputs.DeckFile = None,
    players_file: table_inputs.PlayersFile = None,
    player: table_inputs.Players = None,
    symbols: table_inputs.SymbolsRule = "mixed",
    equilibrium: Annotated[
        bool, Option("--equilibrium", help="Find the stable max hits for each size of table.")
    ] = False,
    strict: table_inputs.Strict = False,
    format: options.FormatOrPage = "table",
    output: options.Output = None,
) -> None:
    """Work out exact chances and each player's best max hit."""
    if equilibrium and players_file is None and not player:
        # The answer does not depend on the players, so spare the notice about default ones.
        player = ["A=1", "B=1"]
    deck, players = table_inputs.read_table(
        deck_file, players_file, player, strict=strict, notify=tell
    )
    setup = api.jackblack_setup(deck, players, symbols=symbols)
    rows = api.equilibria(setup) if equilibrium else api.odds(setup)
    if format == "html":
        emit([api.odds_page(setup, rows)], output)
    elif format == "table":
        sections = (strategy.equilibrium_sections if equilibrium else strategy.odds_sections)(rows)
        emit([*section_lines(sections), f"{strategy.ABOUT_ODDS}\n"], output)
    else:
        flat = list(map(strategy.flattened, rows)) if format == "csv" else rows
        emit_records(flat, format, output=output)
        tell(strategy.ABOUT_ODDS)
