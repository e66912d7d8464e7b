"""Making and checking a setup for Dou Dizhu."""

from collections.abc import Sequence
from typing import Any

from jackblack_db.core.checks import check_table
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.runs import Player, Recipe, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.engine.rules import taking
from jackblack_db.games.doudizhu.cards import DECK
from jackblack_db.games.doudizhu.rules import SEATS, Rules


@taking(Rules)
def doudizhu_setup(*, trials: int = 1, seed: int | None = None, **options: Any) -> Setup:
    """A run of Dou Dizhu, in which each trial is one deal, played out."""
    players, stored = numbered_players(SEATS), Rules.read(options).stored()
    return Setup("doudizhu", DECK.copy(), players, stored, seed_or_new(seed), trials)


def check_players(players: Sequence[Player]) -> None:
    check_table(players, SEATS, SEATS)


def draws_per_trial(_setup: Setup) -> int:
    return len(DECK)


def arguments(recipe: Recipe) -> list[str]:
    options = Rules.read(recipe.rules).arguments()
    return ["doudizhu", "simulate", *options, *sampling_arguments(recipe)]
