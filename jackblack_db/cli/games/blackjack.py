"""`blackjack`: simulate it, or play it at the terminal."""

from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import Simulation, Storing
from jackblack_db.core.runs import Record
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.setup import DEFAULT_PLAYER

app = command_group("blackjack", "Simulate or play Blackjack.", "blackjack simulate")


@app.command(epilog=example("blackjack simulate --rounds 100 --player Ann:500:5:stand-on-17"))
@grouping
def simulate(
    *,
    player: Annotated[
        list[str] | None,
        Option(
            metavar="NAME:BANKROLL:BET:STRATEGY",
            help=f"STRATEGY is basic or stand-on-N. May be repeated; else {DEFAULT_PLAYER}.",
        ),
    ] = None,
    rules: Annotated[Record, RuleOptions(Rules)],
    simulation: Simulation,
) -> None:
    """Play sittings, store every card and bet, and print the report."""
    simulation.play(api.blackjack_setup, player or [DEFAULT_PLAYER], **rules)


@app.command(epilog=example("blackjack play --payout casino"))
@grouping
def play(rules: Annotated[Record, RuleOptions(Rules, ("rounds",))], storing: Storing) -> None:
    """Play at the terminal. Each finished round is stored at once."""
    from jackblack_db.api.play import GrowingRun
    from jackblack_db.cli.games.blackjack_sitting import host_sitting

    run = GrowingRun(api.open(storing.db), storing.label, storing.tags or (), storing.note)
    host_sitting(run, storing.seed, Rules.read(rules))
