"""`strategy`: start a strategy of your own, and see how one plays."""

from typing import Annotated, Literal

from typer import Argument, Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import emit, tell
from jackblack_db.cli.games.jackblack_inputs import (
    DeckAndPlayerOptions,
    StoredDeck,
    warn_of_unused_database,
)
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.core.installation import shipped_folder
from jackblack_db.core.runs import Record
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.output.tables import paragraph

app = command_group("strategy", "Start a strategy, or see how one plays.", "strategy new jackblack")


@app.command(epilog=example("strategy new jackblack --output mine.py"))
def new(
    game: Annotated[
        Literal["jackblack", "blackjack", "doudizhu", "mahjong"],
        Argument(metavar="GAME", help="jackblack, blackjack, doudizhu or mahjong."),
    ],
    output: options.Output = None,
    force: options.Force = False,
) -> None:
    """Write a short, working Python strategy to start from."""
    options.refuse_unless_forced(output, force=force)
    emit([(shipped_folder("data") / "strategies" / f"{game}.py").read_text("utf-8")], output)


@app.command(epilog=example("strategy show --player Ann=25 --player Bob=best --for Bob"))
@grouping
def show(
    *,
    inputs: DeckAndPlayerOptions,
    name: Annotated[str, Option("--for", metavar="NAME", help="The player to show.")],
    stored_deck: StoredDeck = None,
    rules: Annotated[Record, RuleOptions(Rules, ("last_round",))],
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """Show when a JackBlack player hits, by total and total to beat."""
    from jackblack_db.games.jackblack.decisions import grid_page

    warn_of_unused_database(stored_deck)
    setup = api.jackblack_setup(*inputs.read(rules, stored_deck, db), **rules)
    cells = api.strategy_grid(setup, name)
    outlet.answer(cells, grid_page(setup, name, cells))


@app.command(
    epilog=example("strategy chart --player Ann=25 --player Bob=best --for Bob --output bob.csv")
)
@grouping
def chart(
    *,
    inputs: DeckAndPlayerOptions,
    name: Annotated[str, Option("--for", metavar="NAME", help="The player to chart.")],
    stored_deck: StoredDeck = None,
    rules: Annotated[Record, RuleOptions(Rules, ("last_round",))],
    output: options.Output = None,
    force: options.Force = False,
    db: options.Db = None,
) -> None:
    """Write a JackBlack player's strategy as the nearest CSV chart."""
    from jackblack_db.games.jackblack.decisions import change_text
    from jackblack_db.games.jackblack.strategies import is_chart_file

    options.refuse_unless_forced(output, force=force)
    warn_of_unused_database(stored_deck)
    setup = api.jackblack_setup(*inputs.read(rules, stored_deck, db), **rules)
    nearest = api.strategy_chart(setup, name)
    emit([nearest.csv], output)
    if output and not is_chart_file(output):
        tell(f"Warning: to play {output}, give it a name that ends in .csv.")
    tell(paragraph(change_text(name, nearest)).rstrip())
