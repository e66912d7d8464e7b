"""Dou Dizhu's options, its table and its setup. Seats count from 0 here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from jackblack_db.core.checks import check_table
from jackblack_db.core.runs import (
    Player,
    Setup,
    numbered_players,
    setting,
)
from jackblack_db.core.shuffle import seed_or_new
from jackblack_db.core.text import normalised
from jackblack_db.engine.policies import check_strategy, unused_policy
from jackblack_db.engine.rules import RuleSet, rule, with_rule_keywords
from jackblack_db.engine.user_code import SETTINGS, OwnStrategy, seated
from jackblack_db.games.doudizhu.cards import DECK

SEATS = 3
CARDS_EACH = 17
LANDLORDS_EXTRA_CARDS = 3
NO_BID, HIGHEST_BID = 0, 3
NOBODY = -1
"""The landlord of a deal in which all three passed."""


@dataclass(frozen=True)
class Rules(RuleSet):
    policy: Literal["greedy", "random"] = rule("greedy", "How players without a strategy choose.")
    bidding: Literal["no", "yes"] = rule(
        "no", "Whether to bid to be the landlord, and play for points.", added=True
    )

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        return unused_policy(players)


def first_seat_of(trial_no: int) -> int:
    """The seat that bids first, or without bidding, the landlord."""
    return (trial_no - 1) % SEATS


def next_seat(seat: int) -> int:
    return (seat + 1) % SEATS


def on_same_side(seat: int, other: int, landlord: int) -> bool:
    return (seat == landlord) == (other == landlord)


def cards_dealt_to(seat: int, landlord: int) -> int:
    return CARDS_EACH + LANDLORDS_EXTRA_CARDS if seat == landlord else CARDS_EACH


def place_in_deck(seat: int, position: int) -> int:
    """Return how far down the deck a seat's card lay.

    The cards go round one at a time, and the landlord takes the rest.
    """
    if position < CARDS_EACH:
        return SEATS * position + seat
    return SEATS * CARDS_EACH + (position - CARDS_EACH)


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


def check_players(players: Sequence[Player], _rules: Rules) -> None:
    check_table(players, SEATS, SEATS, *SETTINGS)
    for player in players:
        check_strategy(player, ("greedy", "random"))


def strategy_text(player: Player, rules: Mapping[str, Any]) -> str:
    """Return the name of the player's strategy, or else the table's policy."""
    return str(setting(player, "strategy") or Rules.read(rules).policy)
