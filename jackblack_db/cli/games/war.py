"""`war`: simulate it, or play it at the terminal."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Context, Option

import jackblack_db as api
from jackblack_db.cli.options import command_group, example
from jackblack_db.cli.signatures import RuleOptions, grouping
from jackblack_db.cli.simulation import SEAT_OPTIONS, GameCommands, Playing, Storing, Table
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record
from jackblack_db.games.war.rules import FEWEST_PLAYERS, Rules, numbered_names

app = command_group("war", "Simulate or play War.", "war simulate")
_commands = GameCommands(app, "war", Rules)


def _if_given(context: Context, players: int) -> int | None:
    """Turn the default, which the help shows, into None, so that it differs from a typed 2."""
    source = context.get_parameter_source("players")
    return None if source and source.name == "DEFAULT" else players


@dataclass(frozen=True)
class Seating(Table):
    players: Annotated[
        int | None, Option(metavar="N", callback=_if_given, help="How many play, from 2 to 52.")
    ] = FEWEST_PLAYERS
    player: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A player's name, in seat order; may be repeated."),
    ] = None

    @property
    def is_given(self) -> bool:
        return bool(self.players or self.player)

    def names(self) -> list[str]:
        """Return the names given, and then numbered ones for the other seats."""
        named = self.player or []
        count = max(len(named), FEWEST_PLAYERS) if self.players is None else self.players
        numbered = numbered_names(count)
        if len(named) > count:
            raise InputError(f"--players is {count}, but --player gives {len(named)} names.")
        return named + numbered[len(named) :]

    def setup(self, _game: "api.Game", _command: Playing, /, **keywords: Any) -> api.Setup:
        return api.war_setup(self.names(), **keywords)


_commands.add_simulate(
    Seating,
    "Play whole games, store every card, and print the report.",
    "war simulate --players 3 --trials 20 --seed 1",
    "war simulate --player Ann --player Bob",
)


@app.command(epilog=example("war play", "war play --player Ann --player Bob --seed 1"))
@grouping
def play(
    seating: Seating,
    rules: Annotated[Record, RuleOptions(Rules, ("stop_after",))],
    storing: Storing,
) -> None:
    """Play a game at the terminal, a turn at a time or on to the end, and store it."""
    from jackblack_db.cli.games.war_play import host_game
    from jackblack_db.engine.registry import checked_setup
    from jackblack_db.studies.runs.playing import GrowingRun

    _, setup = checked_setup(api.war_setup(seating.names(), seed=storing.seed, **rules))
    run = GrowingRun(api.open(storing.db), storing.label, storing.tags or (), storing.note)
    host_game(run, setup, ask_who_plays=not seating.is_given)


_commands.add_sweep(
    Seating,
    "Play many games on the same shuffles, and keep only counts.\n\n"
    "An axis is `players` or a rule option.",
    "war sweep --vary players=2-4 --trials 30 --seed 1",
    without=("stop_after", *SEAT_OPTIONS),
)
