"""JackBlack's commands, which need no prefix: `simulate`, `odds` and `sweep`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import say, tell
from jackblack_db.cli.games.jackblack_inputs import (
    DeckAndPlayerOptions,
    StoredDeck,
    warn_of_unused_database,
)
from jackblack_db.cli.games.sweeping import SeatedSweeping
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import Simulation
from jackblack_db.cli.unused_options import warn_of_no_effect
from jackblack_db.core.runs import Record
from jackblack_db.games.jackblack.rules import HIGHEST_TARGET, Rules

app = Commands()


@app.command(epilog=example("simulate --player Ann=24 --player Bob=27 --trials 100 --seed 1"))
@grouping
def simulate(
    *,
    inputs: DeckAndPlayerOptions,
    stored_deck: StoredDeck = None,
    shuffle: Annotated[bool, Option("--shuffle", help="Shuffle even a single trial.")] = False,
    rules: Annotated[Record, RuleOptions(Rules)],
    simulation: Simulation,
) -> None:
    """Play JackBlack, store every card, and print the report.

    The deck is played once in file order, unless --shuffle, --seed or --trials asks for shuffling.
    """
    deck, players = inputs.read(
        rules, stored_deck, simulation.db, start_up=tell if simulation.quiet else say
    )
    simulation.play(api.jackblack_setup, deck, players, shuffle=shuffle, **rules)


@app.command("odds", epilog=example("odds --player Ann=24 --player Bob=27", "odds --equilibrium"))
@grouping
def exact_odds(
    *,
    inputs: DeckAndPlayerOptions,
    rules: Annotated[Record, RuleOptions(Rules, ("last_round",))],
    stored_deck: StoredDeck = None,
    equilibrium: Annotated[
        bool, Option("--equilibrium", help="Find the stable max hits for each size of table.")
    ] = False,
    outlet: PageOutlet,
    db: options.Db = None,
) -> None:
    """Work out exact chances and what each player could win instead."""
    from jackblack_db.games.jackblack.odds import equilibria_page, odds, odds_page

    warn_of_unused_database(stored_deck)
    if equilibrium and (inputs.players or inputs.players_file is not None):
        given = "--player" if inputs.players else "The players file"
        warn_of_no_effect([given], "with --equilibrium, which tries every size of table")
    elif equilibrium:
        # The answer does not depend on the players, and the default ones may not suit the target.
        inputs = replace(inputs, players=["A=1", "B=1"])
    setup = api.jackblack_setup(*inputs.read(rules, stored_deck, db), **rules)
    if equilibrium:
        stable = api.equilibria(setup)
        outlet.answer(stable, equilibria_page(setup, stable))
    else:
        rows = odds(setup)
        outlet.answer(rows, odds_page(setup, rows))


@app.command(
    epilog=example(
        "sweep --vary Dealer=20-30 --trials 50 --seed 1",
        "sweep --vary JackBlack=27,chase --vary symbols=mixed,uniform --trials 50",
        "sweep --resume 1",
    )
)
@grouping
def sweep(
    *,
    inputs: DeckAndPlayerOptions,
    stored_deck: StoredDeck = None,
    rules: Annotated[Record, RuleOptions(Rules)],
    sweeping: SeatedSweeping,
) -> None:
    """Play strategies, rules or decks on the same shuffles, and keep only counts.

    An axis is a player's name, a rule option or `deck`. To finish a stopped sweep, repeat its
    command with --resume, or give --resume alone for the newest, or with a sweep's id.
    """
    # With --resume, the first argument may be a sweep's id in place of a deck file.
    is_a_deck = inputs.deck_file is not None and Path(inputs.deck_file).is_file()
    names_a_sweep = sweeping.resume and not sweeping.vary and not is_a_deck
    if (is_a_deck or stored_deck) and sweeping.varies("deck") and inputs.players_file is None:
        warn_of_no_effect(["--stored-deck" if stored_deck else "DECK"], "where --vary sets it")
    # Where the target is varied, each point checks the max hits against its own.
    reading = {**rules, "target": HIGHEST_TARGET} if sweeping.varies("target") else rules
    sweeping.play(
        "jackblack",
        lambda: api.jackblack_setup(*inputs.read(reading, stored_deck, sweeping.db), **rules),
        rules,
        sweep=inputs.deck_file if names_a_sweep else None,
        has_table=bool(is_a_deck or inputs.players or stored_deck),
    )
