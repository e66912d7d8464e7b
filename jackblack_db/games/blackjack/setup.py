"""Making and checking a setup for Blackjack."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import Player, Recipe, Setup, setting
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import money, normalised, printable, quoted
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.user_code import SETTINGS, OwnStrategy, is_own, with_own_strategy
from jackblack_db.games.blackjack.chart import chart_csv
from jackblack_db.games.blackjack.chart_file import read_chart
from jackblack_db.games.blackjack.money import parse_betting, parse_money
from jackblack_db.games.blackjack.rules import (
    DEALER,
    DEFAULT_PLAYER,
    MOST_PLAYERS,
    USUAL_CARDS_PER_HAND,
    Rules,
)
from jackblack_db.games.blackjack.seats import STAKING, is_person, read_settings

# A name may hold colons, and a file's path may start with a Windows drive.
_PLAYER = re.compile(r"(.*?):([^:]*):([^:]*):((?:[A-Za-z]:[\\/])?[^:]*)", re.DOTALL)


@with_rule_keywords(Rules)
def blackjack_setup(
    players: Sequence[str | Player | tuple[str, object, object, OwnStrategy]] = (DEFAULT_PLAYER,),
    *,
    trials: int = 1,
    seed: int | None = None,
    **options: Any,
) -> Setup:
    """A run of Blackjack, in which each trial is a sitting of `rounds` rounds.

    A player is written `NAME:BANKROLL:BET:STRATEGY`, or is a tuple of those four, in which the
    strategy may be a function. The dealer is added in the last seat.
    """
    rules = Rules.read(options)
    seated = [*map(_as_player, players), Player(DEALER)]
    return Setup("blackjack", rules.shoe(), seated, rules.stored(), seed_or_new(seed), trials)


def with_bet(player: Player, bet: object) -> Player:
    betting = parse_betting(f"The bet of {player.name}", bet)
    return replace(player, settings={**(player.settings or {}), "bet": str(betting)})


def with_strategy(player: Player, strategy: OwnStrategy) -> Player:
    """Give the player a built-in strategy, a chart's file, a Python file or a function."""
    replaced = (*SETTINGS, STAKING)
    kept = {key: value for key, value in (player.settings or {}).items() if key not in replaced}
    if is_own(strategy):
        player = with_own_strategy(Player(player.name, settings=kept), strategy)
        staking = {STAKING: "bet(view)"} if player.code and player.code.bet else {}
        return replace(player, settings={**(player.settings or {}), **staking})
    name = (os.fspath(strategy) if isinstance(strategy, os.PathLike) else str(strategy)).strip()
    is_file_name = re.search(r"[./\\]", name)
    if not is_file_name:
        return Player(player.name, settings=kept | {"strategy": name.lower()})
    chart = {
        "strategy": printable(normalised(name)),
        "source": chart_csv(read_chart(as_path(name))),
    }
    return Player(player.name, settings=kept | chart)


def check_players(players: Sequence[Player]) -> None:
    if not players or players[-1] != Player(DEALER):
        raise InputError(f"The dealer is missing: the last seat must be Player('{DEALER}').")
    known_settings = ("bankroll", "bet", "bets", "decisions", STAKING, *SETTINGS)
    check_table(players[:-1], 1, MOST_PLAYERS, *known_settings)
    for player in players[:-1]:
        if player.name == DEALER:
            raise InputError(f"The name {DEALER} is taken by the dealer. Pick another.")
        # Reading the settings checks them, and that does not depend on the rules.
        read_settings(player, Rules())


def draws_per_trial(setup: Setup) -> int:
    return Rules.read(setup.rules).rounds * len(setup.players) * USUAL_CARDS_PER_HAND


def repeat_arguments(recipe: Recipe) -> list[str]:
    """Return the command line that plays a stored run again."""
    players, rules = recipe.players[:-1], Rules.read(recipe.rules)
    if any(map(is_person, players)):
        return ["blackjack", "play", *rules.arguments("rounds"), "--seed", str(recipe.seed)]
    seated = (word for player in players for word in ("--player", _player_argument(player)))
    return ["blackjack", "simulate", *seated, *rules.arguments(), *sampling_arguments(recipe)]


def _player_argument(player: Player) -> str:
    return "{name}:{bankroll}:{bet}:{strategy}".format(name=player.name, **player.settings or {})


def _as_player(given: str | Player | tuple[str, object, object, OwnStrategy]) -> Player:
    if isinstance(given, Player):
        strategy = setting(given, "strategy")
        return with_strategy(given, strategy) if callable(strategy) else given
    fields: Sequence[Any] = given
    if isinstance(given, str):
        found = _PLAYER.fullmatch(given)
        fields = found.groups() if found else ()
    if len(fields) != 4:
        raise InputError(
            f"A player is NAME:BANKROLL:BET:STRATEGY, such as {DEFAULT_PLAYER}, "
            f"not {quoted(str(given))}."
        )
    name, bankroll, bet, strategy = fields
    name = checked_name(name)
    settings = {"bankroll": money(parse_money(f"The bankroll of {name}", bankroll))}
    return with_strategy(with_bet(Player(name, settings=settings), bet), strategy)
