"""Making and checking a setup for War."""

from collections.abc import Sequence
from typing import Any

from jackblack_db.core.checks import check_table
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Player, Recipe, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.rules import taking
from jackblack_db.games.war import rules
from jackblack_db.games.war.rules import Rules

_USUAL_TURNS_PER_GAME = 500


@taking(Rules)
def war_setup(
    players: int = 2, *, trials: int = 1, seed: int | None = None, **options: Any
) -> Setup:
    """A run of War, in which each trial is a whole game."""
    check_range("The number of players", players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)
    seated, stored = numbered_players(players), Rules.read(options).stored()
    return Setup("war", rules.DECK.copy(), seated, stored, seed_or_new(seed), trials)


def check_players(players: Sequence[Player]) -> None:
    check_table(players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)


def draws_per_trial(setup: Setup) -> int:
    return min(Rules.read(setup.rules).max_turns, _USUAL_TURNS_PER_GAME) * len(setup.players)


def arguments(recipe: Recipe) -> list[str]:
    options = ["--players", str(len(recipe.players)), *Rules.read(recipe.rules).arguments()]
    return ["war", "simulate", *options, *sampling_arguments(recipe)]
