"""The table in which Dou Dizhu's loop looks up a play by its number.

There are 27,471 plays. Listing them all takes a tenth of a second, and only compiled code can
search that list quickly. So plain Python starts from an empty table, and adds the plays of each
hand that it deals.
"""

from array import array
from functools import cache
from typing import NamedTuple

from jackblack_db.core.intrinsics import highest_bit, unsigned
from jackblack_db.engine.loops import Ints
from jackblack_db.games.doudizhu.cards import BITS_PER_RANK, GUARDS, ONE, RANK_COUNT, RANKS_IN_DECK
from jackblack_db.games.doudizhu.plays import (
    AIRPLANE,
    FOUR_WITH_TWO,
    PASS,
    Play,
    plays_in,
    strength_of,
    strengths_that_beat,
)

PLAY_COUNT = 27_471
NO_PLAY = 0
"""The number of a pass. It is also what there is to beat when a seat leads."""

_ONE_OF_EACH = sum(ONE)


class PlayArrays(NamedTuple):
    """What the loop needs to know of each play, by the play's number."""

    packed: Ints
    size: Ints
    strength: Ints
    skip_to: Ints
    """For each play and then each rank, the next play to try if a hand is short of that rank."""
    plain: Ints
    """The plays that are neither an airplane nor a four with two. They are one in fifty."""


class PlayTable:
    """Numbers plays in the order in which it meets them."""

    def __init__(self) -> None:
        self.plays = [Play(0, PASS, 0, 0, 0)]
        # Plain Python reads lists faster than arrays.
        self.arrays = PlayArrays(packed=[0], size=[0], strength=[0], skip_to=[], plain=[])
        self._numbers: dict[int, int] = {}

    def number_of(self, play: Play) -> int:
        number = self._numbers.get(play.packed)
        if number is None:
            number = self._numbers[play.packed] = len(self.plays)
            self.plays.append(play)
            self.arrays.packed.append(play.packed)
            self.arrays.size.append(play.size)
            self.arrays.strength.append(strength_of(play))
        return number

    def list_plays(self, hand: int, found: memoryview) -> int:
        """Put the numbers of the hand's plays in `found`, and return how many there are."""
        numbers = array("H", map(self.number_of, plays_in(hand)))
        found[: len(numbers)] = numbers
        return len(numbers)


@cache
def complete_table() -> PlayTable:
    """Return the table of every play, numbered in the order of their packed cards."""
    import numpy as np

    table = PlayTable()
    for play in plays_in(sum(ONE[rank] for rank in RANKS_IN_DECK)):
        table.number_of(play)
    # Until the cards of the higher ranks change, each later play needs at least as many cards of
    # this rank. So a hand that is short of this rank can skip to that change.
    packed = np.array(table.arrays.packed)
    shifts = BITS_PER_RANK * np.arange(1, RANK_COUNT + 1)
    higher_ranks = packed[:, None] >> shifts
    skip_to = np.searchsorted(packed, (higher_ranks + 1) << shifts)
    left_out = (PASS, AIRPLANE, FOUR_WITH_TWO)
    plain = [number for number, play in enumerate(table.plays) if play.pattern not in left_out]
    table.arrays = PlayArrays(
        packed=array("q", table.arrays.packed),
        size=array("b", table.arrays.size),
        strength=array("i", table.arrays.strength),
        skip_to=array("H", skip_to.astype(np.uint16).tobytes()),
        plain=array("H", plain),
    )
    return table


def search_plays(plays: PlayArrays, hand: int, found: memoryview) -> int:
    """Do what `PlayTable.list_plays` does, by searching the arrays of the complete table."""
    guarded_hand, play, count = hand | GUARDS, NO_PLAY + 1, 0
    if not _may_have_many_kickers(hand):
        # Most hands are such, and trying every plain play takes a tenth as long as the search.
        for play in plays.plain:
            found[unsigned(count)] = play
            count += int((guarded_hand - plays.packed[play]) & GUARDS == GUARDS)
        return count
    while play < len(plays.packed):
        lost_guards = GUARDS & ~(guarded_hand - plays.packed[unsigned(play)])
        if lost_guards:
            short_rank = highest_bit(lost_guards) // BITS_PER_RANK
            play = plays.skip_to[unsigned(RANK_COUNT * play + short_rank)]
        else:
            found[unsigned(count)] = play
            play, count = play + 1, count + 1
    return count


def _may_have_many_kickers(hand: int) -> bool:
    """Whether it has four of a rank, or trios of two neighbouring ranks."""
    fours = (hand + 4 * _ONE_OF_EACH) & GUARDS
    trios = (hand + 5 * _ONE_OF_EACH) & GUARDS
    return (fours | trios & trios >> BITS_PER_RANK) != 0


def keep_held_plays(plays: PlayArrays, hand: int, numbers: memoryview) -> int:
    """Move the plays that the hand holds to the front, and return how many there are."""
    packed, guarded_hand, count = plays.packed, hand | GUARDS, 0
    for play in numbers:
        if (guarded_hand - packed[play]) & GUARDS == GUARDS:
            numbers[count] = play
            count += 1
    return count


def list_beating_plays(
    plays: PlayArrays, numbers: memoryview, to_beat: int, found: memoryview
) -> int:
    """Put the plays that beat `to_beat` in `found`, and return how many there are."""
    strengths, count = plays.strength, 0
    weakest, strongest, weakest_bomb = strengths_that_beat(strengths[to_beat])
    for play in numbers:
        strength = strengths[play]
        if weakest <= strength <= strongest or strength >= weakest_bomb:
            found[count] = play
            count += 1
    return count
