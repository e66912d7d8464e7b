"""Blackjack's players: how they are written, what their settings mean, and their setup."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from math import ceil
from typing import Any, NamedTuple

from jackblack_db.core.checks import check_table, checked_name
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.core.paths import as_path
from jackblack_db.core.runs import (
    Player,
    Recipe,
    Record,
    Run,
    Setup,
    has_own_strategy,
    modules_of,
    setting,
)
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import money, normalised, printable, quoted
from jackblack_db.engine.rules import with_rule_keywords
from jackblack_db.engine.strategies import code_of
from jackblack_db.engine.user_code import (
    SETTINGS,
    OwnStrategy,
    basic_move,
    is_own,
    with_own_strategy,
)
from jackblack_db.games.blackjack.charts.chart import built_in_chart, chart_csv
from jackblack_db.games.blackjack.charts.reading import parse_chart, read_chart
from jackblack_db.games.blackjack.counting.counts import HI_LO, Count
from jackblack_db.games.blackjack.counting.plans import (
    BUILT_IN_PLAN,
    PLAN,
    Plan,
    is_file_name,
    plan_in,
    plan_named,
)
from jackblack_db.games.blackjack.rules import (
    DEALER,
    DEFAULT_PLAYER,
    MOST_PLAYERS,
    USUAL_CARDS_PER_HAND,
    Betting,
    Rules,
    parse_betting,
    parse_money,
)

PERSON = "person"
"""The stored strategy of someone who played at the terminal."""
STAKING = "staking"
"""The setting that says that a player's own code also made their bets."""
INSURING = "insuring"
"""The setting that says that a player's own code, or a person, was asked about insurance."""
DECIDING = "deciding"
"""The setting that says that a player's own code left every move to the basic chart."""

PLAN_FILE = "plan_file"
"""The setting that names the plan that a person meant to play."""
IN_UNITS = Betting("", (1_000_000,))
"""The BET of a seat that is asked for each bet, and so is only told what its plan would stake."""

_WAYS_TO_THE_BANKROLL = (
    ".bankroll",
    "bankroll=",
    '"bankroll"',
    "'bankroll'",
    "getattr(view",
    "_asdict",
    "view[",
)

# A name may hold colons, and a file's path may start with a Windows drive.
_PLAYER = re.compile(r"(.*?):([^:]*):([^:]*):((?:[A-Za-z]:[\\/])?[^:]*)", re.DOTALL)
_LONGEST_SITTING, _MOST_TOTAL_ROUNDS = 100_000, 10**12
_FEWEST_SITTINGS = {200_000: 200, 10_000: 40, 1: 1}
"""By the least number of rounds in all."""


class PlayerSettings(NamedTuple):
    """A player's stored settings, parsed. One who is asked and has no plan has `basic`."""

    bankroll: int
    betting: Betting
    plan: Plan
    keeps_count: bool = False

    @property
    def system_at_bet(self) -> Count:
        """A BET that names Hi-Lo follows it, whatever count the index plays follow."""
        return HI_LO if self.betting.system == "hilo" else self.plan.system

    @property
    def ramp(self) -> dict[int, int]:
        """The bet from each count up. The first also stands for every count below its own."""
        if self.plan.bets:
            [unit] = self.betting.amounts
            return {count: int(times * unit) for count, times in self.plan.bets.items()}
        return dict(enumerate(self.betting.amounts, 1))

    def bet_at(self, count: int) -> int:
        ramp = self.ramp
        return ramp[max((step for step in ramp if step <= count), default=min(ramp))]


def is_person(player: Player) -> bool:
    return bool(setting(player, "strategy") == PERSON)


def is_asked(player: Player) -> bool:
    """Whether their moves come from a user's code or a person, and not from a chart."""
    return has_own_strategy(player) or is_person(player)


def has_plan(player: Player) -> bool:
    return setting(player, PLAN) is not None


def is_card_counter(player: Player) -> bool:
    """Whether the player's bets or index plays may follow the count."""
    bets_by_hi_lo = str(setting(player, "bet")).startswith("hilo")
    return bets_by_hi_lo or has_plan(player) or bool(setting(player, STAKING))


def is_martingale(player: Player) -> bool:
    return betting_of(player).system == "martingale"


def may_follow_results(player: Player) -> bool:
    """Whether their bets may depend on what they have won or lost.

    Only the bankroll tells a user's `bet(view)` that, so its text is searched for the ways to read
    it. The view `sweep_results` makes the same search.
    """
    if is_person(player):
        return len(set(map(str, setting(player, "bets"))) - {money(0)}) > 1
    if not setting(player, STAKING):
        return is_martingale(player)
    text = "\n".join(map(str, [setting(player, "source"), *modules_of(player).values()]))
    # A function that is given from Python may bet by code whose text is not stored.
    is_unread = str(setting(player, "strategy")).endswith("()") and "def bet" not in text
    return is_martingale(player) or is_unread or any(way in text for way in _WAYS_TO_THE_BANKROLL)


def ends_before_cut(played: Setup | Run | Recipe) -> bool:
    """Whether sittings, each of which starts a new shoe, are too short to reach its cut card."""
    rules = Rules.read(played.rules)
    cards_dealt = rules.rounds * len(played.players) * USUAL_CARDS_PER_HAND
    return rules.reshuffle == "cut" and cards_dealt < rules.cut_card


def shows_the_long_run(played: Setup | Run | Recipe, player: Player) -> bool:
    """Whether the player's rounds are a fair sample of endless play, as the formulas need.

    They are not if the bets follow results, nor for a counter who sees only the start of each shoe.
    """
    return not (may_follow_results(player) or (is_card_counter(player) and ends_before_cut(played)))


def count_at_bet(player: Player) -> Count:
    # The rules change only the chart.
    return read_settings(player, Rules()).system_at_bet


def describe_plan(player: Player) -> str:
    """Say how the player counts and bets, or return "" for a flat bet with no plan."""
    bet = str(setting(player, "bet") or "")
    parts = [setting(player, PLAN), bet.replace(".00", "") if bet[:1].isalpha() else None]
    return ", ".join(str(part) for part in parts if part)


def bankroll_of(player: Player) -> int:
    return parse_money(f"The bankroll of {player.name}", setting(player, "bankroll"))


def betting_of(player: Player) -> Betting:
    if is_person(player):
        return IN_UNITS
    return parse_betting(f"The bet of {player.name}", setting(player, "bet"))


def stores_shoes(rules: Rules, players: Sequence[Player]) -> bool:
    """Whether a run fills `blackjack_shoes`.

    Flat bettors at the plainest table have no use for a count, and their stored runs have none.
    """
    return not rules.is_plainest_table or any(
        has_own_strategy(player) or has_plan(player) or betting_of(player).system
        for player in players
    )


def read_settings(player: Player, rules: Rules) -> PlayerSettings:
    """Parse a player's settings, or raise an `InputError` that names the player."""
    bankroll, betting = bankroll_of(player), betting_of(player)
    try:
        if (bet := betting.amounts[0]) > bankroll and not is_person(player):
            raise InputError(
                f"A bet of {money(bet)} is more than the bankroll of {money(bankroll)}."
            )
        plan = _plan_of(player, rules)
        if not is_person(player):
            _check_ramp(plan, betting, setting(player, "strategy"))
        if plan.bets and rules.below_bets == "sit-out":
            plan = plan._replace(bets={min(plan.bets) - 1: Decimal(0), **plan.bets})
        return PlayerSettings(bankroll, betting, plan, is_card_counter(player))
    except InputError as error:
        raise InputError(f"Player {player.name}: {error}") from None


def _plan_of(player: Player, rules: Rules) -> Plan:
    has_answers = all(isinstance(setting(player, name), list) for name in ("bets", "decisions"))
    if is_person(player) and not has_answers:
        raise InputError("Only `blackjack play` can seat a person.")
    if is_asked(player) and not has_plan(player):
        return Plan(built_in_chart("basic", rules))
    source = setting(player, "source")
    if has_plan(player):
        return plan_in(player.settings or {}, rules)
    if source is not None:
        return Plan(parse_chart(str(source).splitlines(), "The stored chart"))
    return Plan(built_in_chart(str(setting(player, "strategy")), rules))


def _check_ramp(plan: Plan, betting: Betting, file: str) -> None:
    if plan.bets and betting.system:
        raise InputError(f"{file} has its own [bets], so BET must be one amount, not {betting}.")
    if betting.system == "hilo" and plan.habits.ever_watches and plan.system != HI_LO:
        raise InputError(f"{file} enters or leaves by its own count, so give it [bets] for a ramp.")
    for count, times in plan.bets.items():
        if times and not 1 <= times * betting.amounts[0] <= MAX_CENTS:
            raise InputError(
                f"{file}, key bets.{count}: {times} times {betting} is not a bet from 0.01 to "
                f"{money(MAX_CENTS)}."
            )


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
        details = plan_named(name) if name == BUILT_IN_PLAN else {}
    elif name.lower().endswith(".toml"):
        details = plan_named(name)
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
    total = whole_rounds(total_rounds)
    fewest = next(trials for least, trials in _FEWEST_SITTINGS.items() if total >= least)
    trials = max(ceil(total / _LONGEST_SITTING), fewest)
    return trials, {"rounds": ceil(total / trials), "credit": "yes"}


def whole_rounds(given: object) -> int:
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
        PLAN_FILE,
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
