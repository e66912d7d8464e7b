"""JackBlack's commands, which need no prefix: `simulate`, `odds` and `sweep`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import say, tell
from jackblack_db.cli.games.jackblack_inputs import (
    DeckAndPlayerOptions,
    StoredDeck,
    warn_of_unused_database,
)
from jackblack_db.cli.help import Commands
from jackblack_db.cli.options import example
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import GameCommands, Playing, Simulation, Sweeping, Table
from jackblack_db.cli.unused_options import warn_of_no_effect
from jackblack_db.core.runs import Record
from jackblack_db.games.jackblack.rules import HIGHEST_TARGET, Rules

app = Commands()
_commands = GameCommands(app, "jackblack", Rules)


@dataclass(frozen=True)
class _SimulatedTable(DeckAndPlayerOptions, Table):
    stored_deck: StoredDeck = None
    shuffle: Annotated[bool, Option("--shuffle", help="Shuffle even a single trial.")] = False

    def setup(self, _game: "api.Game", command: Playing, /, **keywords: Any) -> api.Setup:
        assert isinstance(command, Simulation)
        rules = {name: value for name, value in keywords.items() if name not in ("trials", "seed")}
        start_up = tell if command.quiet else say
        deck, players = self.read(rules, self.stored_deck, command.db, start_up)
        return api.jackblack_setup(deck, players, shuffle=self.shuffle, **keywords)


_commands.add_simulate(
    _SimulatedTable,
    "Play JackBlack, store every card, and print the report.\n\n"
    "The deck is played once in file order, unless --shuffle, --seed or --trials asks for "
    "shuffling.",
    "simulate --player Ann=24 --player Bob=27 --trials 100 --seed 1",
)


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


@dataclass(frozen=True)
class _SweptTable(DeckAndPlayerOptions, Table):
    stored_deck: StoredDeck = None

    @property
    def _has_deck_file(self) -> bool:
        return self.deck_file is not None and Path(self.deck_file).is_file()

    @property
    def is_given(self) -> bool:
        return bool(self._has_deck_file or self.players or self.stored_deck)

    def stored_sweep(self, sweeping: Sweeping) -> str | None:
        """With --resume, the first argument may be a sweep's id in place of a deck file."""
        names_a_sweep = sweeping.resume and not sweeping.vary and not self._has_deck_file
        return self.deck_file if names_a_sweep else None

    def setup(self, _game: "api.Game", command: Playing, /, **rules: Any) -> api.Setup:
        assert isinstance(command, Sweeping)
        has_deck = self._has_deck_file or self.stored_deck
        if has_deck and "deck" in command.axes and self.players_file is None:
            given = "--stored-deck" if self.stored_deck else "DECK"
            warn_of_no_effect([given], "where --vary sets it")
        # Where the target is varied, each point checks the max hits against its own.
        reading = {**rules, "target": HIGHEST_TARGET} if "target" in command.axes else rules
        return api.jackblack_setup(*self.read(reading, self.stored_deck, command.db), **rules)


_commands.add_sweep(
    _SweptTable,
    "Play strategies, rules or decks on the same shuffles, and keep only counts.\n\n"
    "An axis is a player's name, a rule option or `deck`. To finish a stopped sweep, repeat its "
    "command with --resume, or give --resume alone for the newest, or with a sweep's id.",
    "sweep --vary Dealer=20-30 --trials 50 --seed 1",
    "sweep --vary JackBlack=27,chase --vary symbols=mixed,uniform --trials 50",
    "sweep --resume 1",
    without=["stopped"],
)
