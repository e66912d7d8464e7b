"""`simulate`: play JackBlack."""

from typing import Annotated

from typer import Option, Typer

import jackblack_db as api
from jackblack_db.cli import options, table_inputs
from jackblack_db.cli.console import say, tell
from jackblack_db.cli.options import example
from jackblack_db.cli.playing import RunOptions

app = Typer()


@app.command(epilog=example("simulate --player Ann=24 --player Bob=27 --trials 100 --seed 1"))
def simulate(
    deck_file: table_inputs.DeckFile = None,
    players_file: table_inputs.PlayersFile = None,
    player: table_inputs.Players = None,
    stored_deck: table_inputs.StoredDeck = None,
    shuffle: Annotated[bool, Option("--shuffle", help="Shuffle even a single trial.")] = False,
    seed: options.Seed = None,
    trials: options.Trials = 1,
    symbols: table_inputs.SymbolsRule = "mixed",
    last_round: table_inputs.LastRoundRule = "finish",
    label: options.Label = None,
    tags: options.Tags = None,
    note: options.Note = None,
    summary: options.Summary = False,
    full: options.Full = False,
    quiet: options.Quiet = False,
    strict: table_inputs.Strict = False,
    db: options.Db = None,
) -> None:
    """Play JackBlack, store every card, and print the report.

    The deck is played once in file order, unless --shuffle, --seed or --trials asks for shuffling.
    """
    run_options = RunOptions(db, label, tags, note, summary, full, quiet)
    deck, players = table_inputs.read_table(
        deck_file,
        players_file,
        player,
        stored_deck=stored_deck,
        db=db,
        strict=strict,
        notify=tell if quiet else say,
    )
    setup = api.jackblack_setup(
        deck,
        players,
        trials=trials,
        seed=seed,
        shuffle=shuffle,
        symbols=symbols,
        last_round=last_round,
    )
    run_options.store_and_print(setup)
