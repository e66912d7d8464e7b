"""Making and checking a setup for Dou Dizhu."""

from collections.abc import Mapping, Sequence
from typing import Any

from jackblack_db.core.checks import check_table
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import (
    Player,
    Recipe,
    Setup,
    has_own_strategy,
    numbered_players,
    setting,
)
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import normalised, quoted
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.user_code import SETTINGS, OwnStrategy, seated
from jackblack_db.games.doudizhu.cards import DECK
from jackblack_db.games.doudizhu.rules import SEATS, Rules


@with_rule_keywords(Rules)
def doudizhu_setup(
    players: Mapping[str, OwnStrategy] | Sequence[Player] | None = None,
    *,
    trials: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Setup:
    """A run of Dou Dizhu, in which each trial is one deal, played out.

    `players` may map three names to strategies: `greedy`, `random`, a `.py` file or a function.
    """
    if isinstance(players, Mapping):
        players = [seated(normalised(name), strategy) for name, strategy in players.items()]
    table = numbered_players(SEATS) if players is None else list(players)
    return Setup(
        "doudizhu", DECK.copy(), table, Rules.read(options).stored(), seed_or_new(seed), trials
    )


def check_players(players: Sequence[Player]) -> None:
    check_table(players, SEATS, SEATS, *SETTINGS)
    for player in players:
        strategy = setting(player, "strategy")
        if not has_own_strategy(player) and strategy not in (None, "greedy", "random"):
            raise InputError(
                f"A strategy is greedy, random or a .py file, not {quoted(str(strategy))}."
            )


def draws_per_trial(_setup: Setup) -> int:
    return len(DECK)


def arguments(recipe: Recipe) -> list[str]:
    """Return the command line that plays the recipe again."""
    options = Rules.read(recipe.rules).arguments()
    if list(recipe.players) != numbered_players(SEATS):
        for player in recipe.players:
            options += ["--player", f"{player.name}={strategy_text(player, recipe.rules)}"]
    return ["doudizhu", "simulate", *options, *sampling_arguments(recipe)]


def strategy_text(player: Player, rules: Mapping[str, Any]) -> str:
    """Return the name of the player's strategy, or else the table's policy."""
    return str(setting(player, "strategy") or Rules.read(rules).policy)
