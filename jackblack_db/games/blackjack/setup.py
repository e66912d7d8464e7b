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
from jackblack_db.games.blackjack import rules
from jackblack_db.games.blackjack.cautions import USUAL_CARDS_PER_HAND
from jackblack_db.games.blackjack.chart import chart_text
from jackblack_db.games.blackjack.chart_file import read_chart
from jackblack_db.games.blackjack.money import parse_betting, parse_money
from jackblack_db.games.blackjack.rules import DEFAULT_PLAYER, Rules
from jackblack_db.games.blackjack.seats import STAKING, is_person, plan_of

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
    read = Rules.read(options)
    table = [*map(_seated, players), Player(rules.DEALER)]
    return Setup("blackjack", read.shoe(), table, read.stored(), seed_or_new(seed), trials)


def with_bet(player: Player, bet: object) -> Player:
    betting = parse_betting(f"The bet of {player.name}", bet)
    return replace(player, settings={**(player.settings or {}), "bet": str(betting)})


def with_strategy(player: Player, strategy: OwnStrategy) -> Player:
    """A built-in strategy, a chart's file, a Python file or a function."""
    kept = {k: v for k, v in (player.settings or {}).items() if k not in (*SETTINGS, STAKING)}
    if is_own(strategy):
        player = with_own_strategy(Player(player.name, settings=kept), strategy)
        staking = {STAKING: "bet(view)"} if player.code and player.code.bet else {}
        return replace(player, settings={**(player.settings or {}), **staking})
    name = (os.fspath(strategy) if isinstance(strategy, os.PathLike) else str(strategy)).strip()
    if not re.search(r"[./\\]", name):
        return Player(player.name, settings=kept | {"strategy": name.lower()})
    chart = {
        "strategy": printable(normalised(name)),
        "source": chart_text(read_chart(as_path(name))),
    }
    return Player(player.name, settings=kept | chart)


def check_players(players: Sequence[Player]) -> None:
    if not players or players[-1] != Player(rules.DEALER):
        raise InputError(f"The dealer is missing: the last seat must be Player('{rules.DEALER}').")
    traits = ("bankroll", "bet", "bets", "decisions", STAKING, *SETTINGS)
    check_table(players[:-1], 1, rules.MOST_PLAYERS, *traits)
    for player in players[:-1]:
        if player.name == rules.DEALER:
            raise InputError(f"The name {rules.DEALER} is taken by the dealer. Pick another.")
        plan_of(player, Rules())


def draws_per_trial(setup: Setup) -> int:
    return Rules.read(setup.rules).rounds * len(setup.players) * USUAL_CARDS_PER_HAND


def arguments(recipe: Recipe) -> list[str]:
    players, options = recipe.players[:-1], Rules.read(recipe.rules)
    if any(map(is_person, players)):
        return ["blackjack", "play", *options.arguments("rounds"), "--seed", str(recipe.seed)]
    seated = (word for player in players for word in ("--player", player_text(player)))
    return ["blackjack", "simulate", *seated, *options.arguments(), *sampling_arguments(recipe)]


def player_text(player: Player) -> str:
    return "{name}:{bankroll}:{bet}:{strategy}".format(name=player.name, **player.settings or {})


def _seated(given: str | Player | tuple[str, object, object, OwnStrategy]) -> Player:
    if isinstance(given, Player):
        strategy = setting(given, "strategy")
        return with_strategy(given, strategy) if callable(strategy) else given
    found = _PLAYER.fullmatch(given) if isinstance(given, str) else None
    fields: Sequence[Any] = found.groups() if found else () if isinstance(given, str) else given
    if len(fields) != 4:
        raise InputError(
            f"A player is NAME:BANKROLL:BET:STRATEGY, such as {DEFAULT_PLAYER}, "
            f"not {quoted(str(given))}."
        )
    name, bankroll, bet, strategy = fields
    name = checked_name(name)
    settings = {"bankroll": money(parse_money(f"The bankroll of {name}", bankroll))}
    return with_strategy(with_bet(Player(name, settings=settings), bet), strategy)
