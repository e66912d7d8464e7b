"""Making and checking a setup for War."""

from typing import get_args

from jackblack_db.core.checks import check_deck, check_table, check_traits
from jackblack_db.core.limits import MAX_WAR_TURNS, check_range, check_stored_draws
from jackblack_db.core.runs import Run, Setup, numbered_players
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import check_choice
from jackblack_db.games.war import rules

_TURNS_IN_A_USUAL_GAME = 500


def war_setup(
    players: int = 2,
    *,
    trials: int = 1,
    seed: int | None = None,
    return_order: rules.ReturnOrder = "shuffled",
    max_turns: int = rules.DEFAULT_MAX_TURNS,
) -> Setup:
    """A run of War, in which each trial is a whole game."""
    check_range("The number of players", players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)
    options = {"return": return_order, "max_turns": max_turns}
    return Setup(
        "war", rules.DECK.copy(), numbered_players(players), options, seed_or_new(seed), trials
    )


def check_setup(setup: Setup) -> None:
    check_deck(setup, rules.DECK)
    check_seating(setup)
    turns = min(setup.rules["max_turns"], _TURNS_IN_A_USUAL_GAME)
    check_stored_draws(setup.trials * turns * len(setup.players))


def check_seating(setup: Setup | Run) -> None:
    check_table(setup.players, rules.FEWEST_PLAYERS, rules.MOST_PLAYERS)
    for player in setup.players:
        check_traits(player)
    check_choice("--return", setup.rules.get("return"), get_args(rules.ReturnOrder))
    check_range("--max-turns", setup.rules.get("max_turns"), 1, MAX_WAR_TURNS)
