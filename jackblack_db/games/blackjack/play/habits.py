"""Counting as people do it, in the loop: judging the cards left, rounding, and watching."""

from array import array
from collections.abc import Sequence
from math import floor
from typing import NamedTuple

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.counting.plans import ESTIMATES, ROUNDINGS, Habits
from jackblack_db.games.blackjack.play.shoe import LEFT, Shoe, exact_count

_TOWARD_ZERO, _NEAREST = ROUNDINGS.index("toward-zero"), ROUNDINGS.index("nearest")
_NEVER = 2**62


class SeatHabits(NamedTuple):
    """Each array is by seat. A table where nobody has any has None, and compiles without them."""

    judged_cards: Ints
    """For one seat after another, what it takes each number of cards left to be."""
    roundings: Ints
    enters: Ints
    leaves: Ints
    watch_new_shoes: Ints
    are_watching: Ints
    left_at_last_bet: Ints


def new_habits(by_seat: Sequence[Habits], cards: int) -> SeatHabits | None:
    if set(by_seat) == {Habits()}:
        return None
    steps = [ESTIMATES[own.estimate] for own in by_seat]
    return SeatHabits(
        array("q", [judged_cards(left, step) for step in steps for left in range(cards + 1)]),
        array("q", [ROUNDINGS.index(own.rounding) for own in by_seat]),
        array("q", [_NEVER if own.enter is None else own.enter for own in by_seat]),
        array("q", [-_NEVER if own.leave is None else own.leave for own in by_seat]),
        array("q", [own.enter is not None for own in by_seat]),
        zeros(len(by_seat) + PADDING, "q"),
        zeros(len(by_seat) + PADDING, "q"),
    )


def judged_cards(left: int, step: int) -> int:
    """Return the nearest whole number of steps, with halves up, and never less than one.

    >>> [judged_cards(left, 26) for left in (0, 38, 39, 40)]
    [26, 26, 52, 52]
    """
    return max((2 * left + step) // (2 * step), 1) * step


def count_to_play_by(shoe: Shoe, system: int, habits: SeatHabits | None, seat: int) -> int:
    """Return a balanced system's true count, or any other's running count, as a whole number."""
    if habits is None:
        return floor(exact_count(shoe, system, max(shoe.state[LEFT], 1)))
    left = habits.judged_cards[unsigned(seat * (len(shoe.points) + 1) + shoe.state[LEFT])]
    count, rounding = exact_count(shoe, system, left), habits.roundings[unsigned(seat)]
    if rounding == _TOWARD_ZERO:
        return int(count)
    return floor(count + 0.5 * (rounding == _NEAREST))


def watches(shoe: Shoe, habits: SeatHabits | None, seat: int, count: int) -> bool:
    """Whether the seat stays out of the round that is about to be bet on at this count."""
    if habits is None:
        return False
    at = unsigned(seat)
    was_watching = habits.are_watching[at]
    if shoe.state[LEFT] >= habits.left_at_last_bet[at]:
        # Only a shuffle puts cards back.
        was_watching = habits.watch_new_shoes[at]
    is_watching = (was_watching != 0) & (count < habits.enters[at]) | (count <= habits.leaves[at])
    habits.are_watching[at], habits.left_at_last_bet[at] = is_watching, shoe.state[LEFT]
    return is_watching
