"""Setting up a game of your own."""

from collections.abc import Mapping, Sequence
from typing import Any

from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import normalised
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import own_game
from jackblack_db.engine.user_code import OwnStrategy, seated


def game_setup(
    game: Game | FilePath,
    players: Mapping[str, OwnStrategy | None] | Sequence[Player] | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    **rules: Any,
) -> Setup:
    """A run of your own game, given as the `Game`, as its file or by its installed name.

    `players` maps names, in seat order, to strategies: `random`, one that the game names, a `.py`
    file or a function. Fewer players, named after the game's own seats, stand for those seats.
    """
    found = own_game(game)
    read = found.rules.read(rules)
    if isinstance(players, Mapping):
        players = [
            Player(normalised(name)) if strategy is None else seated(normalised(name), strategy)
            for name, strategy in players.items()
        ]
    table, deck = _full_table(found, list(players or ())), found.deck_for(read)
    return Setup(found.name, deck, table, read.stored(), seed_or_new(seed), trials, found)


def _full_table(game: Game, players: list[Player]) -> list[Player]:
    """The players, with whatever seats of the game's own they leave to be filled."""
    by_name = {player.name: player for player in players}
    if len(by_name) == len(players) < len(game.seats) and by_name.keys() <= set(game.seats):
        return [by_name.get(name, Player(name)) for name in game.seats]
    house = game.seats[len(game.seats) - game.house_seats :]
    return players + [Player(name) for name in house if name not in by_name]
