"""Making and checking a setup for Blackjack."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from math import ceil
from typing import Any

from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.descriptions import sampling_arguments
from jackblack_db.core.errors import InputError
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import Player, Recipe, Record, Setup, setting
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import money, normalised, printable, quoted
from jackblack_db.core.textfile import read_lines
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.strategies import code_of
from jackblack_db.engine.user_code import (
    SETTINGS,
    OwnStrategy,
    basic_move,
    is_own,
    with_own_strategy,
)
from jackblack_db.games.blackjack.charts.chart import chart_csv
from jackblack_db.games.blackjack.charts.reading import read_chart
from jackblack_db.games.blackjack.counting.plans import (
    BUILT_IN_PLAN,
    PLAN,
    built_in_plan_settings,
    is_file_name,
    plan_settings,
)
from jackblack_db.games.blackjack.money import parse_betting, parse_money
from jackblack_db.games.blackjack.players import (
    DECIDING,
    INSURING,
    STAKING,
    is_person,
    read_settings,
)
from jackblack_db.games.blackjack.rules import (
    DEALER,
    DEFAULT_PLAYER,
    MOST_PLAYERS,
    USUAL_CARDS_PER_HAND,
    Rules,
)

# A name may hold colons, and a file's path may start with a Windows drive.
_PLAYER = re.compile(r"(.*?):([^:]*):([^:]*):((?:[A-Za-z]:[\\/])?[^:]*)", re.DOTALL)
_LONGEST_SITTING, _MOST_TOTAL_ROUNDS = 100_000, 10**12
_FEWEST_SITTINGS = {200_000: 200, 10_000: 40, 1: 1}
"""By the least number of rounds in all."""


@with_rule_keywords(Rules)
def blackjack_setup(
    players: Sequence[str | Player | tuple[str, object, object, OwnStrategy]] = (DEFAULT_PLAYER,),
    *,
    trials: int = 1,
    seed: int | None = None,
    total_rounds: int | str | None = None,
    **options: Any,
) -> Setup:
    """A run of Blackjack, in which each trial is a sitting of `rounds` rounds.

    A player is written `NAME:BANKROLL:BET:STRATEGY`, or is a tuple of those four, in which the
    strategy may be a function. The dealer is added in the last seat.

    `total_rounds` takes the place of `trials` and `rounds`, with long sittings on `credit`.
    """
    if total_rounds is not None:
        if trials != 1 or "rounds" in options:
            raise InputError("Give total_rounds, or else trials and rounds, but not both.")
        trials, sitting = long_sittings(total_rounds)
        options = sitting | options
    rules = Rules.read(options)
    seated = [*map(_as_player, players), Player(DEALER)]
    return Setup("blackjack", rules.shoe(), seated, rules.stored(), seed_or_new(seed), trials)


def with_bet(player: Player, bet: object) -> Player:
    betting = parse_betting(f"The bet of {player.name}", bet)
    return replace(player, settings={**(player.settings or {}), "bet": str(betting)})


def with_strategy(player: Player, strategy: OwnStrategy) -> Player:
    """Give the player a built-in strategy, a chart's or a plan's file, or their own Python."""
    replaced = (*SETTINGS, STAKING, INSURING, DECIDING, PLAN)
    kept = {key: value for key, value in (player.settings or {}).items() if key not in replaced}
    if is_own(strategy):
        player = with_own_strategy(Player(player.name, settings=kept), strategy, has_basic=True)
        code = code_of(player)
        marks = {STAKING: code.bet and "bet(view)", INSURING: code.insure and "insure(view)"}
        marks[DECIDING] = "by basic" if code.decide is basic_move else None
        asked = {key: mark for key, mark in marks.items() if mark}
        return replace(player, settings={**(player.settings or {}), **asked})
    name = (os.fspath(strategy) if isinstance(strategy, os.PathLike) else str(strategy)).strip()
    if not is_file_name(name):
        name = name.lower()
        details = built_in_plan_settings() if name == BUILT_IN_PLAN else {}
    elif name.lower().endswith(".toml"):
        details = plan_settings(as_path(name), "".join(read_lines(as_path(name))))
    else:
        details = {"source": chart_csv(read_chart(as_path(name)))}
    return Player(player.name, settings=kept | {"strategy": printable(normalised(name))} | details)


def long_sittings(total_rounds: object) -> tuple[int, Record]:
    """Return the trials, and the rules of a sitting, that play this many rounds with no ruin.

    Each sitting starts a new shoe, so they are long. But there are enough to give intervals, and
    to share among cores.

    >>> long_sittings("1e8")
    (1000, {'rounds': 100000, 'credit': 'yes'})
    """
    total = _whole_rounds(total_rounds)
    fewest = next(trials for least, trials in _FEWEST_SITTINGS.items() if total >= least)
    trials = max(ceil(total / _LONGEST_SITTING), fewest)
    return trials, {"rounds": ceil(total / trials), "credit": "yes"}


def _whole_rounds(given: object) -> int:
    with suppress(ArithmeticError):
        number = Decimal(str(given).replace(",", ""))
        if 1 <= number <= _MOST_TOTAL_ROUNDS and number == int(number):
            return int(number)
    raise InputError(
        f"--total-rounds is a whole number from 1 to {_MOST_TOTAL_ROUNDS:,}, such as 100000000 "
        f"or 1e8, not {quoted(str(given))}."
    )


def check_players(players: Sequence[Player]) -> None:
    if not players or players[-1] != Player(DEALER):
        raise InputError(f"The dealer is missing: the last seat must be Player('{DEALER}').")
    known_settings = (
        "bankroll",
        "bet",
        "bets",
        "decisions",
        STAKING,
        INSURING,
        DECIDING,
        PLAN,
        *SETTINGS,
    )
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
        insurance = ["--insurance"] if setting(players[0], INSURING) else []
        options = [*rules.arguments("rounds"), *insurance, "--seed", str(recipe.seed)]
        return ["blackjack", "play", *options]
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
