"""The state of a game of War, in arrays that compiled code can use.

Seats and cards are counted from 0. An array that holds cards for every seat gives each seat
`SEAT_ROOM` places, starting at `seat * SEAT_ROOM`.
"""

from array import array
from typing import NamedTuple

from jackblack_db.core.checks import seed_of
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.runs import Setup
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.war.rules import Rules

SEAT_ROOM = 64
"""This holds the whole deck, and is a power of two so that a mask can wrap a place round."""
_RING_MASK = SEAT_ROOM - 1
NOBODY = -1
NO_RANK = 0
WON, CYCLE, TURN_LIMIT, STOPPED, LOG_FULL = range(5)
"""The ways in which a game can end. After `LOG_FULL` it has to be played again."""


class Piles(NamedTuple):
    """The players' piles. Each is a ring buffer, and `tops` counts the cards taken from it."""

    cards: Ints
    tops: Ints
    sizes: Ints


class LaidCards(NamedTuple):
    """What each seat has laid in this turn. `war_nos` is 0 for the card that opens the turn."""

    cards: Ints
    war_nos: Ints
    face_up: Ints
    counts: Ints


class WarTable(NamedTuple):
    """A run's fixed values, and the working space for one game at a time."""

    ranks: Ints
    seats: int
    shuffles_pots: bool
    max_turns: int
    last_ending: int
    """How a game ends that is still going after `max_turns`: `TURN_LIMIT` or `STOPPED`."""
    seed: int

    unshuffled: Ints
    deck: Ints
    piles: Piles
    earlier_piles: Piles
    """A copy of `piles` from an earlier turn, which is kept to find cycles."""
    showing: Ints
    """The rank that each seat has face up, or `NO_RANK` if it can no longer win this turn."""
    pot: Ints
    laid: LaidCards


def new_table(setup: Setup) -> WarTable:
    rules, seats, deck_size = Rules.read(setup.rules), len(setup.players), len(setup.deck)

    def per_seat() -> Ints:
        return zeros(seats + PADDING, "q")

    def per_card(typecode: str) -> Ints:
        return zeros(seats * SEAT_ROOM + PADDING, typecode)

    return WarTable(
        ranks=array("q", (card.value or NO_RANK for card in setup.deck.cards)),
        seats=seats,
        shuffles_pots=rules.return_order == "shuffled",
        max_turns=rules.stop_after if rules.is_stopped else rules.max_turns,
        last_ending=STOPPED if rules.is_stopped else TURN_LIMIT,
        seed=seed_of(setup),
        unshuffled=zeros(deck_size, "I"),
        deck=zeros(deck_size, "I"),
        piles=Piles(per_card("I"), per_seat(), per_seat()),
        earlier_piles=Piles(per_card("I"), per_seat(), per_seat()),
        showing=per_seat(),
        pot=zeros(deck_size + PADDING, "I"),
        laid=LaidCards(per_card("I"), per_card("q"), per_card("q"), per_seat()),
    )


def take_top(piles: Piles, seat: int) -> int:
    index = unsigned(seat)
    top = piles.tops[index]
    piles.tops[index] = top + 1
    piles.sizes[index] -= 1
    return piles.cards[unsigned(seat * SEAT_ROOM + (top & _RING_MASK))]


def put_under(piles: Piles, seat: int, card: int) -> None:
    index = unsigned(seat)
    size = piles.sizes[index]
    piles.sizes[index] = size + 1
    piles.cards[unsigned(seat * SEAT_ROOM + ((piles.tops[index] + size) & _RING_MASK))] = card


def copy_piles(source: Piles, target: Piles, seats: int) -> None:
    for seat in range(seats):
        target.tops[seat], target.sizes[seat] = 0, source.sizes[seat]
        for depth in range(source.sizes[seat]):
            target.cards[seat * SEAT_ROOM + depth] = _card_at(source, seat, depth)


def are_same_piles(first: Piles, second: Piles, seats: int) -> bool:
    for seat in range(seats):
        size = first.sizes[unsigned(seat)]
        if size != second.sizes[unsigned(seat)]:
            return False
        for depth in range(size):
            if _card_at(first, seat, depth) != _card_at(second, seat, depth):
                return False
    return True


def add_laid_card(laid: LaidCards, seat: int, card: int, war_no: int, face_up: bool) -> None:
    place = unsigned(seat * SEAT_ROOM + laid.counts[seat])
    laid.cards[place], laid.war_nos[place], laid.face_up[place] = card, war_no, face_up
    laid.counts[seat] += 1


def _card_at(piles: Piles, seat: int, depth: int) -> int:
    return piles.cards[seat * SEAT_ROOM + ((piles.tops[seat] + depth) & _RING_MASK)]
