"""JackBlack's strategies: the built-in ones by name, and what a user's own is told."""

import re
from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import check_range
from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.core.text import is_whole_number, quoted, whole_number
from jackblack_db.engine.user_code import is_own
from jackblack_db.games.jackblack.rules import HIGHEST_MAX_HIT

HIT, STAND = "hit", "stand"
_NAMED = re.compile("best|chase(?:-([0-9]{1,9}))?")


class JackBlackView(NamedTuple):
    """What a JackBlack strategy is told. Later seats' cards are hidden.

    `lowest` is the total with every symbol low. `to_beat` is the best total standing in the
    `earlier` seats' hands, or 0. `seen` is the cards of this trial's earlier rounds.
    `round_no` counts from the start of the trial.
    """

    cards: tuple[Card, ...]
    total: int
    lowest: int
    to_beat: int
    seat: int
    seats: int
    earlier: tuple[tuple[Card, ...], ...]
    seen: Sequence[Card]
    trial_no: int
    round_no: int
    random: Random
    legal: tuple[str, ...] = (HIT, STAND)


class Plan(NamedTuple):
    """How a seat plays. Whatever its kind, it stands above `max_hit` unless it is chasing."""

    kind: Literal["max-hit", "chase", "best", "own"]
    max_hit: int = HIGHEST_MAX_HIT


BEST = Plan("best")


def is_built_in(text: str) -> bool:
    return is_whole_number(text) or _NAMED.fullmatch(text.lower()) is not None


def built_in_player(name: str, text: str) -> Player:
    if is_own(text):
        raise InputError(
            f"Code never runs from a players file. Use --player {name}={quoted(text)}."
        )
    if re.match(r"[-+]?\.?[0-9]", text) or text.isdigit():
        return Player(name, whole_number("A max hit", text, 1, HIGHEST_MAX_HIT))
    player = Player(name, settings={"strategy": text.lower()})
    plan_of(player)
    return player


def plan_of(player: Player) -> Plan:
    if not player.settings:
        return Plan("max-hit", _checked_max_hit(player, player.max_hit))
    if player.max_hit is not None:
        raise InputError(f"Player {player.name} has both a max hit and a strategy.")
    if has_own_strategy(player):
        return Plan("own")
    named = _NAMED.fullmatch(strategy := str(setting(player, "strategy")))
    if not named:
        raise InputError(
            f"A strategy is a max hit, chase, chase-N, best or a .py file, not {quoted(strategy)}."
        )
    return (
        BEST if strategy == "best" else Plan("chase", _checked_max_hit(player, int(named[1] or 1)))
    )


def strategy_text(player: Player) -> str:
    return str(player.max_hit or setting(player, "strategy"))


def _checked_max_hit(player: Player, max_hit: int | None) -> int:
    return check_range(f"The max hit of {player.name}", max_hit, 1, HIGHEST_MAX_HIT)
