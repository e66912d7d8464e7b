"""The games by name. Each is imported when it is first needed."""

from importlib import import_module
from typing import TYPE_CHECKING

from jackblack_db.core.checks import as_played, check_sampling
from jackblack_db.core.runs import Setup
from jackblack_db.core.text import check_choice

if TYPE_CHECKING:
    from jackblack_db.games.protocol import Game

GAME_NAMES = ("jackblack", "war", "blackjack", "mahjong", "doudizhu")


def game_named(name: str) -> "Game":
    check_choice("The game", name, GAME_NAMES)
    game: Game = import_module(f"jackblack_db.games.{name}.game").GAME
    return game


def game_for(setup: Setup) -> "Game":
    """The setup's game, once the setup is known to be playable."""
    check_sampling(setup)
    game = game_named(setup.game)
    game.check(setup)
    return game


def checked_setup(setup: Setup) -> tuple["Game", Setup]:
    """For a setup that a user made, and may still be changing."""
    setup = as_played(setup)
    return game_for(setup), setup
