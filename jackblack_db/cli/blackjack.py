"""`blackjack`: simulate it, or play it at the terminal."""

from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.playing import RunOptions
from jackblack_db.games.blackjack.rules import Payout, Reshuffle
from jackblack_db.games.blackjack.setup import DEFAULT_PLAYER, DEFAULT_ROUNDS

app = command_group("blackjack", "Simulate or play Blackjack.", "blackjack simulate")

PayoutRule = Annotated[
    Payout, Option("--payout", help="Whether any 21, or only a two-card 21, pays 3 to 2.")
]
ReshuffleRule = Annotated[Reshuffle, Option("--reshuffle", help="When the deck is shuffled.")]


@app.command(epilog=example("blackjack simulate --rounds 100 --player Ann:500:5:stand-on-17"))
def simulate(
    player: Annotated[
        list[str] | None,
        Option(
            metavar="NAME:BANKROLL:BET:STRATEGY",
            help=f"STRATEGY is basic or stand-on-N. May be repeated; else {DEFAULT_PLAYER}.",
        ),
    ] = None,
    rounds: Annotated[
        int, Option(metavar="N", help="The rounds of each sitting.")
    ] = DEFAULT_ROUNDS,
    payout: PayoutRule = "any-21",
    reshuffle: ReshuffleRule = "empty",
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
    """Play sittings, store every card and bet, and print the report."""
    setup = api.blackjack_setup(
        player or [DEFAULT_PLAYER],
        rounds=rounds,
        trials=trials,
        seed=seed,
        payout=payout,
        reshuffle=reshuffle,
    )
    RunOptions(db, label, tags, note, summary, full, quiet).store_and_print(setup)


@app.command(epilog=example("blackjack play --payout casino"))
def play(
    payout: PayoutRule = "any-21",
    reshuffle: ReshuffleRule = "empty",
    seed: options.Seed = None,
    label: options.Label = None,
    tags: options.Tags = None,
    note: options.Note = None,
    db: options.Db = None,
) -> None:
    """Play at the terminal. Each finished round is stored at once."""
    from jackblack_db.api.simulating import GrowingRun
    from jackblack_db.cli.blackjack_play import host_sitting

    host_sitting(GrowingRun(api.open(db), label, tags or (), note), seed, payout, reshuffle)
