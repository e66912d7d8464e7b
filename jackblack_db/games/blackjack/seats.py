"""The players, read from their stored settings and laid out in arrays for the loop.

Seats count from 0 here, and money is in cents.
"""

from array import array
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player, has_own_strategy, setting
from jackblack_db.core.text import money
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.chart import StrategyChart, built_in_chart, cells_of
from jackblack_db.games.blackjack.chart_file import parse_chart
from jackblack_db.games.blackjack.money import Betting, parse_betting, parse_money
from jackblack_db.games.blackjack.rules import MOST_HANDS, Rules
from jackblack_db.games.blackjack.table import CELLS_PER_CHART

PERSON = "person"
"""The stored strategy of someone who played at the terminal."""
STAKING = "staking"
"""The setting that says that a player's own code also made their bets."""
FLAT, MARTINGALE, HI_LO = range(3)
_SYSTEMS = {"": FLAT, "martingale": MARTINGALE, "hilo": HI_LO}

COUNTERS = ("wins", "ties", "losses", "busts", "bet", "net", "ruins", "sittings")
"""What the loop adds up for each seat, under the names that sweeps and reports use."""
WINS, TIES, LOSSES, BUSTS, BET, NET, RUINS, SESSIONS = range(len(COUNTERS))
COUNTS_PER_SEAT = len(COUNTERS)


class PlayerSettings(NamedTuple):
    """A player's stored settings, parsed. One who has no chart is asked for each move."""

    bankroll: int
    betting: Betting
    chart: StrategyChart | None


class Seats(NamedTuple):
    """Everything that the loop knows of the players.

    Each hand has a slot. A seat's slots start at `MOST_HANDS` times its number, and the dealer's
    one slot follows the last seat's.
    """

    # These are by seat, and never change.
    starting_bankrolls: Ints
    betting_systems: Sequence[int]
    bet_ramps: Ints
    """`RAMP_STEPS` amounts for each seat. Only Hi-Lo uses any but the first."""
    are_asked: Ints
    charts: Ints
    """`CELLS_PER_CHART` cells for each seat."""

    # These are by seat, and last for a session or longer.
    bankrolls: Ints
    next_bets: Ints
    counts: Ints
    """`COUNTS_PER_SEAT` counts for each seat, in the order of `COUNTERS`."""

    # These are by seat, for the current round. A ruined seat has a bet of 0.
    bets: Ints
    hand_counts: Ints
    seat_nets: Ints
    outcomes: Ints
    all_hands_bust: Ints

    # These are by slot, for the current round.
    hands: Ints
    last_moves: Ints
    splits: Ints
    hand_nets: Ints

    set_aside: Ints
    """A stack of the places of the split cards that wait for their turn."""


def is_person(player: Player) -> bool:
    return bool(setting(player, "strategy") == PERSON)


def is_card_counter(player: Player) -> bool:
    """Whether the player's bets may follow the count."""
    return str(setting(player, "bet")).startswith("hilo") or bool(setting(player, STAKING))


def betting_of(player: Player) -> Betting:
    if is_person(player):
        # A person is asked for every bet, so this amount is never staked.
        return Betting("", (1,))
    return parse_betting(f"The bet of {player.name}", setting(player, "bet"))


def stores_shoes(rules: Rules, players: Sequence[Player]) -> bool:
    """Whether a run fills `blackjack_shoes`.

    Release 0.1.0 had no such table, and whatever it could play must give the same rows for ever.
    """
    return not rules.existed_in_first_release or any(
        has_own_strategy(player) or betting_of(player).system for player in players
    )


def read_settings(player: Player, rules: Rules) -> PlayerSettings:
    """Parse a player's settings, or raise an `InputError` that names the player."""
    bankroll = parse_money(f"The bankroll of {player.name}", setting(player, "bankroll"))
    betting = betting_of(player)
    try:
        if (bet := betting.amounts[0]) > bankroll:
            raise InputError(
                f"A bet of {money(bet)} is more than the bankroll of {money(bankroll)}."
            )
        return PlayerSettings(bankroll, betting, _chart_of(player, rules))
    except InputError as error:
        raise InputError(f"Player {player.name}: {error}") from None


def new_seats(players: Sequence[Player], rules: Rules) -> Seats:
    settings = [read_settings(player, rules) for player in players]
    no_chart = [0] * CELLS_PER_CHART
    fixed = (
        [own.bankroll for own in settings],
        [_SYSTEMS[own.betting.system] for own in settings],
        chain.from_iterable(own.betting.ramp for own in settings),
        [own.chart is None for own in settings],
        chain.from_iterable(cells_of(s.chart, rules) if s.chart else no_chart for s in settings),
    )
    room = len(players) * max(MOST_HANDS, COUNTS_PER_SEAT) + PADDING
    changing = (zeros(room, "q") for _ in Seats._fields[len(fixed) :])
    return Seats(*(array("q", column) for column in fixed), *changing)


def _chart_of(player: Player, rules: Rules) -> StrategyChart | None:
    if is_person(player):
        if not all(isinstance(setting(player, name), list) for name in ("bets", "decisions")):
            raise InputError("Only `blackjack play` can seat a person.")
        return None
    if has_own_strategy(player):
        return None
    if (source := setting(player, "source")) is not None:
        return parse_chart(str(source).splitlines(), "The stored chart")
    return built_in_chart(str(setting(player, "strategy")), rules)
