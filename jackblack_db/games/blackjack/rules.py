"""The rules of Blackjack. A hand is a list of values, with an ace as 1."""

import re
from collections.abc import Callable, Sequence
from typing import Literal

from jackblack_db.core.errors import InputError
from jackblack_db.core.text import quoted
from jackblack_db.games.french_deck import RANKS, french_deck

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
Reshuffle = Literal["empty", "every-round"]
Strategy = Callable[[Sequence[int], int], bool]
"""Whether to hit, given the hand and the value of the dealer's face-up card."""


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


def basic(hand: Sequence[int], dealer_shows: int) -> bool:
    points = total(hand)
    if is_soft(hand):
        return points < 18 or (points == 18 and dealer_shows in (9, 10))
    if points == 12:
        return not 4 <= dealer_shows <= 6
    return points < 12 or (points < 17 and not 2 <= dealer_shows <= 6)


def strategy_named(name: object) -> Strategy:
    if name == "basic":
        return basic
    found = re.fullmatch("stand-on-([0-9]{1,2})", str(name))
    if not found or not 1 <= (stands := int(found[1])) <= TARGET:
        raise InputError(
            f"A strategy is basic or stand-on-N, N from 1 to {TARGET}; not {quoted(str(name))}."
        )
    return lambda hand, _dealer_shows: total(hand) < stands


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
