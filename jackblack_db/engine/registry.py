"""The games by name. Each is imported when it is first needed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Protocol

from jackblack_db.core.checks import as_played
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_stored_draws
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Record, Setup, has_own_strategy
from jackblack_db.core.text import check_choice
from jackblack_db.engine.strategies import code_of
from jackblack_db.version import FIRST_RELEASE

if TYPE_CHECKING:
    from jackblack_db.engine.game import Game

GAME_NAMES = ("jackblack", "war", "blackjack", "mahjong", "doudizhu")


class ExactOdds(Protocol):
    """A game's `odds` module, if it has one. It is apart from the `Game`, as it needs no SQL."""

    def odds(self, setup: Setup) -> Sequence[Mapping[str, Any]]: ...

    def odds_page(self, setup: Setup, rows: Sequence[Any]) -> Page: ...


def game_named(name: str) -> "Game":
    check_choice("The game", name, GAME_NAMES)
    game: Game = import_module(f"jackblack_db.games.{name}.game").GAME
    return game


def exact_odds(name: str) -> ExactOdds:
    check_choice("The game", name, GAME_NAMES)
    if find_spec(module := f"jackblack_db.games.{name}.odds") is None:
        raise InputError(f"The game {name} has no exact odds. Simulate it instead.")
    return import_module(module)


def checked_setup(setup: Setup, *, is_stored: bool = True) -> tuple["Game", Setup]:
    """The game, and a playable copy of a setup that its maker may still be changing."""
    game, setup = game_named(setup.game), as_played(setup)
    game.check(setup)
    for player in filter(has_own_strategy, setup.players):
        code_of(player)
    if is_stored:
        check_stored_draws(setup.trials * game.draws_per_trial(setup))
    return game, replace(setup, rules=game.rules.read(setup.rules).stored())


def played_rules(game: str, version: str, stored: Mapping[str, Any]) -> Record:
    """The rules that a run or sweep was played by. Raises `InputError` if they were changed."""
    rules = game_named(game).rules
    always_stored = rules().stored().keys()
    if missing := [r.option for r in rules.declared() if r.key in always_stored - stored.keys()]:
        raise InputError(f"its rules lack {', '.join(missing)}")
    # The first release stored, and ignored, rules that its game did not have.
    kept = {k: v for k, v in stored.items() if version != FIRST_RELEASE or k in always_stored}
    rules.read(kept)
    return kept
