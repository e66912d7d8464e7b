"""The players, read from their stored settings and laid out for the loop. Seats count from 0."""

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.core.text import money
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.chart import Chart, built_in_chart, cells_of
from jackblack_db.games.blackjack.chart_file import parse_chart
from jackblack_db.games.blackjack.money import MOST_STEPS, Betting, parse_betting, parse_money
from jackblack_db.games.blackjack.rules import MOST_HANDS, Rules
from jackblack_db.games.blackjack.table import COLUMNS, ROWS

PERSON = "person"
STAKING = "staking"
"""The setting that says that a player's own code also made their bets."""
FLAT, MARTINGALE, HI_LO = range(3)
_SYSTEMS = {"": FLAT, "martingale": MARTINGALE, "hilo": HI_LO}

COUNTERS = ("wins", "ties", "losses", "busts", "bet", "net", "ruins", "sittings")
WINS, TIES, LOSSES, BUSTS, BET, NET, RUINS, SITTINGS = range(len(COUNTERS))
COUNTS_PER_SEAT = len(COUNTERS)


class Plan(NamedTuple):
    """How a player plays. One with no chart is asked."""

    bankroll: int
    betting: Betting
    chart: Chart | None


class Seats(NamedTuple):
    """The plans, then what play changes. `hands` and what follows it have a slot for each hand.

    A seat's slots start at `MOST_HANDS` times its number; the dealer's come last.
    """

    starting_bankrolls: Ints
    systems: Sequence[int]
    amounts: Ints
    are_asked: Ints
    charts: Ints
    bankrolls: Ints
    next_bets: Ints
    bets: Ints
    held: Ints
    counts: Ints
    hands: Ints
    last_moves: Ints
    splits: Ints
    nets: Ints
    set_aside: Ints


def is_person(player: Player) -> bool:
    return bool(setting(player, "strategy") == PERSON)


def is_counter(player: Player) -> bool:
    """Whether their bets may follow the count."""
    return str(setting(player, "bet")).startswith("hilo") or bool(setting(player, STAKING))


def betting_of(player: Player) -> Betting:
    if is_person(player):
        return Betting("", (1,))
    return parse_betting(f"The bet of {player.name}", setting(player, "bet"))


def keeps_shoes(rules: Rules, players: Sequence[Player]) -> bool:
    """Release 0.1.0 stored no shoes, and what it could play must give the same rows for ever."""
    return not rules.are_released or any(
        has_own_strategy(player) or betting_of(player).system for player in players
    )


def plan_of(player: Player, rules: Rules) -> Plan:
    bankroll = parse_money(f"The bankroll of {player.name}", setting(player, "bankroll"))
    betting = betting_of(player)
    try:
        if (bet := betting.amounts[0]) > bankroll:
            raise InputError(
                f"A bet of {money(bet)} is more than the bankroll of {money(bankroll)}."
            )
        return Plan(bankroll, betting, _chart_of(player, rules))
    except InputError as error:
        raise InputError(f"Player {player.name}: {error}") from None


def new_seats(players: Sequence[Player], rules: Rules) -> Seats:
    plans = [plan_of(player, rules) for player in players]
    ladders = (plan.betting.amounts for plan in plans)
    charts = (cells_of(p.chart, rules) if p.chart else [0] * ROWS * COLUMNS for p in plans)
    fixed = (
        [plan.bankroll for plan in plans],
        [_SYSTEMS[plan.betting.system] for plan in plans],
        [ladder[min(step, len(ladder) - 1)] for ladder in ladders for step in range(MOST_STEPS)],
        [plan.chart is None for plan in plans],
        chain.from_iterable(charts),
    )
    room = len(plans) * max(MOST_HANDS, COUNTS_PER_SEAT) + PADDING
    changing = (zeros(room, "q") for _ in Seats._fields[len(fixed) :])
    return Seats(*(array("q", column) for column in fixed), *changing)


def _chart_of(player: Player, rules: Rules) -> Chart | None:
    if is_person(player):
        if not all(isinstance(setting(player, name), list) for name in ("bets", "decisions")):
            raise InputError("Only `blackjack play` can seat a person.")
        return None
    if has_own_strategy(player):
        return None
    if (source := setting(player, "source")) is not None:
        return parse_chart(str(source).splitlines(), "The stored chart")
    return built_in_chart(str(setting(player, "strategy")), rules)
