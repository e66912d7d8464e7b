"""A game of Dou Dizhu, and the policies that play it. Seats count from 0 here."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from jackblack_db.games.doudizhu.cards import ONE
from jackblack_db.games.doudizhu.moves import plays_in, still_possible
from jackblack_db.games.doudizhu.patterns import BOMB, ROCKET, Play, beats

SEATS = 3
CARDS_EACH = 17

PolicyName = Literal["greedy", "random"]
Policy = Callable[[Sequence[Play], Play | None, bool], Play | None]
"""Chooses a legal play, or None to pass, given the play to beat and whether a partner made it."""


def deal(cards: Sequence[int], landlord: int) -> list[list[int]]:
    """One at a time in seat order, and the last three to the landlord."""
    hands = [list(cards[seat : SEATS * CARDS_EACH : SEATS]) for seat in range(SEATS)]
    hands[landlord] += cards[SEATS * CARDS_EACH :]
    return hands


def play_game(
    hands: Sequence[int], landlord: int, policy: Policy
) -> Iterator[tuple[int, Play | None]]:
    """Each turn's seat and play, or None for a pass. The last is by the seat that went out."""
    held = list(hands)
    possible = [plays_in(hand) for hand in hands]
    seat = last_player = landlord
    to_beat: Play | None = None
    while True:
        if seat == last_player:
            to_beat = None
        legal = possible[seat]
        if to_beat is not None:
            legal = [play for play in legal if beats(play, to_beat)]
        play = policy(legal, to_beat, landlord not in (seat, last_player))
        yield seat, play
        if play is not None:
            held[seat] -= play.packed
            if not held[seat]:
                return
            possible[seat] = still_possible(possible[seat], held[seat])
            to_beat, last_player = play, seat
        seat = (seat + 1) % SEATS


def greedy(legal: Sequence[Play], to_beat: Play | None, by_partner: bool) -> Play | None:
    """Among equals, `min` and `max` keep the first, which has the lowest cards."""
    if to_beat is None:
        # The first play is the single of the lowest card.
        any_of_lowest = 7 * ONE[legal[0].low]
        return max((play for play in legal if play.packed & any_of_lowest), key=lambda p: p.size)
    if by_partner:
        return None
    return min(legal, key=lambda play: (play.pattern in (BOMB, ROCKET), play.low), default=None)


def random_policy(below: Callable[[int], int]) -> Policy:
    def choose(legal: Sequence[Play], to_beat: Play | None, _by_partner: bool) -> Play | None:
        index = below(len(legal) + (to_beat is not None))
        return legal[index] if index < len(legal) else None

    return choose
