"""What games share whose players follow a `policy` rule unless they have a strategy."""

from collections.abc import Sequence

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import OwnStrategy, seated


def unused_policy(players: Sequence[Player]) -> dict[str, str]:
    """Return such a game's `RuleSet.unused`."""
    all_have_one = all(setting(player, "strategy") for player in players)
    return {"policy": "when every player has a strategy"} if all_have_one else {}


def check_strategy(player: Player, built_in: Sequence[str]) -> None:
    strategy = setting(player, "strategy")
    if not has_own_strategy(player) and strategy not in (None, *built_in):
        raise InputError(
            f"A strategy is {', '.join(built_in)} or a .py file, not {quoted(str(strategy))}."
        )


def with_strategy(player: Player, strategy: OwnStrategy) -> Player:
    """Return a player of the same name with this strategy instead."""
    return seated(player.name, strategy)
