"""`war`: the game of War."""

from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import Simulation
from jackblack_db.core.runs import Record
from jackblack_db.games.war.rules import Rules

app = command_group("war", "Simulate War.", "war simulate")


@app.command(epilog=example("war simulate --players 3 --trials 20 --seed 1"))
@grouping
def simulate(
    *,
    players: Annotated[int, Option(metavar="N", help="How many play, from 2 to 52.")] = 2,
    rules: Annotated[Record, RuleOptions(Rules)],
    simulation: Simulation,
) -> None:
    """Play whole games, store every card, and print the report."""
    simulation.play(api.war_setup, players, **rules)
