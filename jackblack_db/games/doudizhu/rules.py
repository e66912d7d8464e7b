"""Dou Dizhu's one option, and how its table is arranged. Seats count from 0 here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from jackblack_db.core.runs import Player, setting
from jackblack_db.engine.rules import RuleSet, rule

SEATS = 3
CARDS_EACH = 17
LANDLORDS_EXTRA_CARDS = 3


@dataclass(frozen=True)
class Rules(RuleSet):
    policy: Literal["greedy", "random"] = rule("greedy", "How players without a strategy choose.")

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        all_have_one = all(setting(player, "strategy") for player in players)
        return {"policy": "when every player has a strategy"} if all_have_one else {}


def landlord_of(trial_no: int) -> int:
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
