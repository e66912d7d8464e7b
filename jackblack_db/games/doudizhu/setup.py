"""Making and checking a setup for Dou Dizhu."""

from typing import get_args

from jackblack_db.core.checks import check_deck, check_table, check_traits
from jackblack_db.core.limits import check_stored_draws
from jackblack_db.core.runs import Run, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import check_choice
from jackblack_db.games.doudizhu.cards import DECK
from jackblack_db.games.doudizhu.rules import SEATS, PolicyName


def doudizhu_setup(
    *, trials: int = 1, seed: int | None = None, policy: PolicyName = "greedy"
) -> Setup:
    """A run of Dou Dizhu, in which each trial is one deal, played out."""
    players = numbered_players(SEATS)
    return Setup("doudizhu", DECK.copy(), players, {"policy": policy}, seed_or_new(seed), trials)


def check_setup(setup: Setup) -> None:
    check_deck(setup, DECK)
    check_seating(setup)
    check_stored_draws(setup.trials * len(DECK))


def check_seating(setup: Setup | Run) -> None:
    check_table(setup.players, SEATS, SEATS)
    for player in setup.players:
        check_traits(player)
    check_choice("--policy", setup.rules.get("policy"), get_args(PolicyName))
