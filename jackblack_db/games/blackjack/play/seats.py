"""The players, laid out in arrays for the loop. Seats count from 0 here, and money is in cents."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.runs import Player, setting
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.counting.counts import HI_LO, Count
from jackblack_db.games.blackjack.counting.index_plays import cells_by_count, insurance_index
from jackblack_db.games.blackjack.play.habits import SeatHabits, new_habits
from jackblack_db.games.blackjack.players import (
    INSURING,
    PlayerSettings,
    has_plan,
    is_asked,
    read_settings,
)
from jackblack_db.games.blackjack.rules import DECK, MOST_HANDS, Rules
from jackblack_db.stats.measures import Cases

FLAT, MARTINGALE, RAMP = range(3)
NO_SYSTEM = -1
RUINED = -1
"""The bet of a seat that is dealt no cards. One that sits out bets 0, and is still dealt in."""
_UNREACHABLE_COUNT = 2**62

COUNTERS = (
    "wins",
    "ties",
    "losses",
    "busts",
    "bet_cents",
    "net_cents",
    "ruins",
    "sittings",
    "sat_out",
)
"""What the loop adds up for each seat, under the names that sweeps and reports use."""
WINS, TIES, LOSSES, BUSTS, BET, NET, RUINS, SESSIONS, SAT_OUT = range(len(COUNTERS))

FURTHEST_COUNT = 50
BY_COUNT = Cases(
    range(-FURTHEST_COUNT, FURTHEST_COUNT + 1),
    ("rounds", "tenths", "tenths_squared", "net_squared_high", "net_squared_low"),
)
"""What it adds up at each count at the bet. A seat that keeps no count has only the count 0.

`tenths` are what the round wins in tenths of its bet, even if it is sat out. A square of cents can
overflow, so that is kept in two parts: see `settling.split_square`.
"""
ROUNDS, TENTHS, TENTHS_SQUARED, NET_SQUARED_HIGH, NET_SQUARED_LOW = range(len(BY_COUNT.counters))
COUNTS_PER_CASE = len(BY_COUNT.counters)
START_OF_COUNT_0 = len(COUNTERS) + FURTHEST_COUNT * COUNTS_PER_CASE
COUNTS_PER_SEAT = len(COUNTERS) + BY_COUNT.width


class Steps(NamedTuple):
    """Something that changes with the count, such as a bet or a chart, for each seat.

    A seat has one step for each count from its `lowest` to its `highest`, and those two stand for
    the counts beyond them. `items` holds every step of one seat, and then those of the next.
    """

    systems: Ints
    """The shoe's system of counting that each seat follows, or `NO_SYSTEM`."""
    lowest: Ints
    highest: Ints
    first_steps: Ints
    items: Ints


class Seats(NamedTuple):
    """Everything that the loop knows of the players.

    Each hand has a slot. A seat's slots start at `MOST_HANDS` times its number, and the dealer's
    one slot follows the last seat's.
    """

    ramps: Steps
    """Each step is a bet."""
    charts: Steps
    """Each step is `CELLS_PER_CHART` cells."""
    may_anyone_insure: bool
    habits: SeatHabits | None

    # These are by seat, and never change.
    starting_bankrolls: Ints
    betting_systems: Sequence[int]
    first_bets: Ints
    insurance_indices: Ints
    are_asked: Ints
    have_plans: Ints

    # These are by seat, and last for a session or longer.
    bankrolls: Ints
    next_bets: Ints
    counts: Ints
    """`COUNTS_PER_SEAT` counts for each seat: its `COUNTERS`, and then those `BY_COUNT`."""

    # These are by seat, for the current round.
    bets: Ints
    counts_at_bet: Ints
    are_insured: Ints
    surrendered_early: Ints
    hand_counts: Ints
    seat_nets: Ints
    seat_tenths: Ints
    outcomes: Ints
    all_hands_bust: Ints

    # These are by slot, for the current round.
    hands: Ints
    last_moves: Ints
    splits: Ints
    hand_nets: Ints

    set_aside: Ints
    """A stack of the places of the split cards that wait for their turn."""


def is_dealt_in(seats: Seats, seat: int) -> bool:
    return seats.bets[seat] != RUINED


def step_at(steps: Steps, seat: int, count: int) -> int:
    """Return the number of the seat's step at this count, among the steps of all seats."""
    at = unsigned(seat)
    lowest = steps.lowest[at]
    return steps.first_steps[at] + min(max(count, lowest), steps.highest[at]) - lowest


def new_seats(
    players: Sequence[Player], rules: Rules, settings: Sequence[PlayerSettings] = ()
) -> tuple[Seats, list[Count]]:
    """Return the seats, and the systems of counting that the shoe must keep for them.

    Any `settings` take the place of the players' own, or make seats where there are no players.
    """
    settings = settings or [read_settings(player, rules) for player in players]
    at_bets = [own.system_at_bet if own.keeps_count else None for own in settings]
    in_play = [own.plan.system if own.plan.index_plays else None for own in settings]
    systems = list(dict.fromkeys(filter(None, [HI_LO, *at_bets, *in_play])))

    def numbered(followed: Iterable[Count | None]) -> list[int]:
        return [systems.index(system) if system else NO_SYSTEM for system in followed]

    ramps = [_bet_at_each_count(own.ramp) for own in settings]
    charts = [cells_by_count(own.plan.chart, own.plan.index_plays, rules) for own in settings]
    indices = [insurance_index(own.plan.index_plays) for own in settings]
    is_anyone_asked = any(setting(player, INSURING) for player in players)
    fixed: dict[str, Any] = {
        "ramps": _steps(numbered(at_bets), ramps, "q"),
        "charts": _steps(numbered(in_play), charts, "b"),
        "may_anyone_insure": rules.is_casino and (is_anyone_asked or set(indices) != {None}),
        "habits": new_habits([own.plan.habits for own in settings], len(DECK) * rules.decks),
        "starting_bankrolls": array("q", [own.bankroll for own in settings]),
        "betting_systems": array("q", map(_betting_system, settings)),
        "first_bets": array("q", [own.betting.amounts[0] for own in settings]),
        "insurance_indices": array("q", [_UNREACHABLE_COUNT if i is None else i for i in indices]),
        "are_asked": array("q", [*map(is_asked, players)] or [False] * len(settings)),
        "have_plans": array("q", [*map(has_plan, players)] or [False] * len(settings)),
    }
    # The others change in play. Each but `counts` has room for every slot, and starts at 0.
    changing: dict[str, Any] = {}
    for name in Seats._fields:
        if name not in fixed:
            per_seat = COUNTS_PER_SEAT if name == "counts" else MOST_HANDS
            changing[name] = zeros(len(settings) * per_seat + PADDING, "q")
    return Seats(**fixed, **changing), systems


def _betting_system(settings: PlayerSettings) -> int:
    if settings.betting.system == "martingale":
        return MARTINGALE
    return RAMP if settings.plan.bets or len(settings.ramp) > 1 else FLAT


def _bet_at_each_count(ramp: Mapping[int, int]) -> dict[int, list[int]]:
    """Fill in the counts between those at which the bet changes."""
    steps, bet = {}, 0
    for count in range(min(ramp), max(ramp) + 1):
        bet = ramp.get(count, bet)
        steps[count] = [bet]
    return steps


def _steps(systems: list[int], by_seat: Sequence[Mapping[int, list[int]]], typecode: str) -> Steps:
    return Steps(
        array("q", systems),
        array("q", map(min, by_seat)),
        array("q", map(max, by_seat)),
        array("q", accumulate(map(len, by_seat), initial=0)),
        array(typecode, (item for own in by_seat for step in own.values() for item in step)),
    )
