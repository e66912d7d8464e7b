"""The rules of Blackjack. A hand is a list of values, with an ace as 1."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from jackblack_db.core.cards import Card
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_BLACKJACK_ROUNDS
from jackblack_db.core.text import quoted
from jackblack_db.engine.french_deck import RANKS, french_deck
from jackblack_db.engine.rules import RuleSet, rule
from jackblack_db.engine.strategies import Strategy

TARGET = 21
MOST_PLAYERS = 10
DEALER = "Dealer"
ACE = 1
_ACE_BONUS = 10
_DEALER_STANDS = 17
_VALUES = {rank: (min(n, 10), min(n, 10)) for n, rank in enumerate(RANKS, 2)}
DECK = french_deck(_VALUES | {"A": (ACE, ACE + _ACE_BONUS)}, "52-card deck")
VALUE_OF = {card_no: card.min_value or 0 for card_no, card in enumerate(DECK.cards, 1)}

Payout = Literal["any-21", "casino"]
HIT, STAND = "hit", "stand"


@dataclass(frozen=True)
class Rules(RuleSet):
    rounds: int = rule(10, "The rounds of each sitting.", within=(1, MAX_BLACKJACK_ROUNDS))
    payout: Payout = rule("any-21", "Whether any 21, or only a two-card 21, pays 3 to 2.")
    reshuffle: Literal["empty", "every-round"] = rule("empty", "When the deck is shuffled.")


class BlackjackView(NamedTuple):
    """What a Blackjack strategy is told. `dealer_shows` is from 2 to 11."""

    cards: tuple[Card, ...]
    total: int
    soft: bool
    dealer_card: Card
    trial_no: int = 1
    round_no: int = 1
    seat: int = 1
    legal: tuple[str, ...] = (HIT, STAND)

    @property
    def dealer_shows(self) -> int:
        return self.dealer_card.max_value or 0


def is_soft(hand: Sequence[int]) -> bool:
    return ACE in hand and sum(hand) + _ACE_BONUS <= TARGET


def total(hand: Sequence[int]) -> int:
    """An ace counts 11 unless that busts the hand.

    >>> total([1, 6]), total([1, 6, 10])
    (17, 17)
    """
    hard = sum(hand)
    return hard + _ACE_BONUS if ACE in hand and hard + _ACE_BONUS <= TARGET else hard


def counted_values(hand: Sequence[int]) -> Sequence[int]:
    """What each card counts. In a soft hand the first ace is the 11."""
    if not is_soft(hand):
        return hand
    values = list(hand)
    values[values.index(ACE)] += _ACE_BONUS
    return values


def dealer_hits(hand: Sequence[int]) -> bool:
    return total(hand) < _DEALER_STANDS


def basic(view: BlackjackView) -> str:
    points, shows = view.total, view.dealer_shows
    if view.soft:
        hits = points < 18 or (points == 18 and shows in (9, 10))
    else:
        hits = points < 12 or (points < 17 and not (4 if points == 12 else 2) <= shows <= 6)
    return HIT if hits else STAND


def strategy_named(name: object) -> Strategy[BlackjackView]:
    if name == "basic":
        return basic
    found = re.fullmatch("stand-on-([0-9]{1,2})", str(name))
    if not found or not 1 <= (stands := int(found[1])) <= TARGET:
        raise InputError(
            f"A strategy is basic or stand-on-N, N from 1 to {TARGET}; not {quoted(str(name))}."
        )
    return lambda view: HIT if view.total < stands else STAND


def net_win(bet: int, hand: Sequence[int], dealer: Sequence[int], payout: Payout) -> int:
    """The cents won, or lost if negative. A half cent is rounded down."""
    mine, theirs = total(hand), total(dealer)
    if mine > TARGET:
        return -bet
    if mine == TARGET:
        is_natural, dealer_has_natural = len(hand) == 2, theirs == TARGET and len(dealer) == 2
        if payout == "casino" and dealer_has_natural:
            return 0 if is_natural else -bet
        if payout == "any-21" or is_natural:
            return bet * 3 // 2
    if mine == theirs:
        return 0
    return bet if mine > theirs or theirs > TARGET else -bet
