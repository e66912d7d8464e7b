"""`war`: the game of War."""

from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.playing import RunOptions
from jackblack_db.games.war.rules import DEFAULT_MAX_TURNS, ReturnOrder

app = command_group("war", "Simulate War.", "war simulate")


@app.command(epilog=example("war simulate --players 3 --trials 20 --seed 1"))
def simulate(
    players: Annotated[int, Option(metavar="N", help="How many play, from 2 to 52.")] = 2,
    return_order: Annotated[
        ReturnOrder, Option("--return", help="How a pot goes under the winner's pile.")
    ] = "shuffled",
    max_turns: Annotated[
        int, Option(metavar="N", help="End a game as a tie after this many turns.")
    ] = DEFAULT_MAX_TURNS,
    trials: options.Trials = 1,
    seed: options.Seed = None,
    label: options.Label = None,
    tags: options.Tags = None,
    note: options.Note = None,
    summary: options.Summary = False,
    full: options.Full = False,
    quiet: options.Quiet = False,
    db: options.Db = None,
) -> None:
    """Play whole games, store every card, and print the report."""
    setup = api.war_setup(
        players, trials=trials, seed=seed, return_order=return_order, max_turns=max_turns
    )
    RunOptions(db, label, tags, note, summary, full, quiet).store_and_print(setup)
