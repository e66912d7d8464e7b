"""Making and checking a setup for War."""

from collections.abc import Sequence
from typing import Any

from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Player, Recipe, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.games.war import rules
from jackblack_db.games.war.rules import Rules

_USUAL_TURNS_PER_GAME = 500


@with_rule_keywords(Rules)
def war_setup(
    players: int | Sequence[str] = 2, *, trials: int = 1, seed: int | None = None, **options: Any
) -> Setup:
    """A run of War, in which each trial is a whole game. `players` is a count, or their names."""
    names = numbered_names(players) if isinstance(players, int) else map(checked_name, players)
    seated, stored = list(map(Player, names)), Rules.read(options).stored()
    check_players(seated)
    return Setup("war", rules.DECK.copy(), seated, stored, seed_or_new(seed), trials)


def numbered_names(count: int) -> list[str]:
    """Return Player1, Player2 and so on, or refuse a number that cannot play."""
    check_range("The number of players", count, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)
    return [player.name for player in numbered_players(count)]


def check_players(players: Sequence[Player]) -> None:
    check_table(players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)


def draws_per_trial(setup: Setup) -> int:
    return min(Rules.read(setup.rules).max_turns, _USUAL_TURNS_PER_GAME) * len(setup.players)


def arguments(recipe: Recipe) -> list[str]:
    """Return the command line that plays the recipe again."""
    seating = ["--players", str(len(recipe.players))]
    if list(recipe.players) != numbered_players(len(recipe.players)):
        seating = [word for player in recipe.players for word in ("--player", player.name)]
    options = Rules.read(recipe.rules).arguments()
    return ["war", "simulate", *seating, *options, *sampling_arguments(recipe)]
