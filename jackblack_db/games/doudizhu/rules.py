"""A game of Dou Dizhu, and the policies that play it. Seats count from 0 here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Literal, NamedTuple

from jackblack_db.core.runs import Player, setting
from jackblack_db.engine.rules import RuleSet, rule
from jackblack_db.engine.strategies import Strategy
from jackblack_db.games.doudizhu.cards import ONE, counts_of
from jackblack_db.games.doudizhu.moves import plays_in, still_possible
from jackblack_db.games.doudizhu.patterns import BOMB, ROCKET, Play, beats, classify
from jackblack_db.games.doudizhu.view import PASS, DouDizhuView, Turn

SEATS = 3
CARDS_EACH = 17

_play_of = cache(classify)


@dataclass(frozen=True)
class Rules(RuleSet):
    policy: Literal["greedy", "random"] = rule("greedy", "How players without a strategy choose.")

    def unused(self, players: Sequence[Player]) -> dict[str, str]:
        all_have_one = all(setting(player, "strategy") for player in players)
        return {"policy": "when every player has a strategy"} if all_have_one else {}


class Seat(NamedTuple):
    decide: Strategy[DouDizhuView]
    random: Random = Random()
    """Only users' strategies draw from this, and each of those has its own."""


def deal(cards: Sequence[int], landlord: int) -> list[list[int]]:
    """One at a time in seat order, and the last three to the landlord."""
    hands = [list(cards[seat : SEATS * CARDS_EACH : SEATS]) for seat in range(SEATS)]
    hands[landlord] += cards[SEATS * CARDS_EACH :]
    return hands


def play_game(
    hands: Sequence[int], landlord: int, seats: Sequence[Seat], trial_no: int = 1
) -> Iterator[tuple[int, Play | None]]:
    """Each turn's seat and play, or None for a pass. The last is by the seat that went out."""
    held, left = list(hands), [sum(counts_of(hand)) for hand in hands]
    possible = [plays_in(hand) for hand in hands]
    seat = last_seat = landlord
    to_beat: Play | None = None
    history: tuple[Turn, ...] = ()
    while True:
        if seat == last_seat:
            to_beat = None
        legal = possible[seat]
        if to_beat is not None:
            legal = [play for play in legal if beats(play, to_beat)]
        seen = tuple(legal), to_beat, last_seat + 1, history, tuple(left)
        decide, random = seats[seat]
        action = decide(DouDizhuView(seat + 1, landlord + 1, held[seat], *seen, trial_no, random))
        history += (Turn(seat + 1, action),)
        play = None if action == PASS else _play_of(action)
        yield seat, play
        if play is not None:
            held[seat] -= play.packed
            left[seat] -= play.size
            if not held[seat]:
                return
            possible[seat] = still_possible(possible[seat], held[seat])
            to_beat, last_seat = play, seat
        seat = (seat + 1) % SEATS


def greedy(view: DouDizhuView) -> str:
    """Among equals, `min` and `max` keep the first, which has the lowest cards."""
    if view.last_play is None:
        # The first play is the single of the lowest card.
        any_of_lowest = 7 * ONE[view.plays[0].low]
        return max((p for p in view.plays if p.packed & any_of_lowest), key=lambda p: p.size).cards
    if not view.plays or view.landlord not in (view.seat, view.last_seat):
        return PASS
    return min(view.plays, key=lambda play: (play.pattern in (BOMB, ROCKET), play.low)).cards


def at_random(below: Callable[[int], int], view: DouDizhuView) -> str:
    index = below(len(view.plays) + (view.last_play is not None))
    return view.plays[index].cards if index < len(view.plays) else PASS
