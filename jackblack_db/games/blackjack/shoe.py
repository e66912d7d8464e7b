"""The shoe, for the loop. Cards count from 0.

Each card is picked as it is dealt, with the word that a whole shuffle would have used for it, so
the cards behind the cut card cost nothing.
"""

from array import array
from typing import NamedTuple, Protocol

from jackblack_db.core.cards import Deck
from jackblack_db.core.shuffle import Words, next_below, skip, unsigned
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.table import Table, points_of

LEFT, ON_TABLE, COUNT, SHUFFLED_AFTER, LEFT_AT_BET, COUNT_AT_BET = range(6)
NOT_SHUFFLED = -1
_CARDS_PER_DECK = 52


class NoCardLeftError(Exception):
    """Every card of the shoe is on the table."""


class Watcher(Protocol):
    def shuffled(self) -> None: ...

    def turned(self, place: int) -> None: ...


class Shoe(NamedTuple):
    """`points` and Hi-Lo `tags` are by card. `dealt` and `holders` are by place in the round."""

    points: Ints
    tags: Ints
    pool: Ints
    dealt: Ints
    holders: Ints
    state: Ints


def new_shoe(deck: Deck) -> Shoe:
    points = array("q", map(points_of, deck.cards))
    tags = array("q", ((value <= 6) - (value >= 10) for value in points))
    by_place = (zeros(len(deck) + PADDING, "q") for _ in range(3))
    return Shoe(points, tags, *by_place, zeros(PADDING, "q"))  # type: ignore[call-arg]


def true_count(count: int, cards_left: int) -> int:
    """
    >>> true_count(7, 156), true_count(-1, 156)
    (2, -1)
    """
    return count * _CARDS_PER_DECK // max(cards_left, 1)


def clear_table(shoe: Shoe, table: Table, words: Words, watcher: Watcher | None) -> None:
    """Begin a round, with a shuffle if one is due."""
    state = shoe.state
    ran_out = state[SHUFFLED_AFTER] > 0
    state[ON_TABLE], state[SHUFFLED_AFTER] = 0, NOT_SHUFFLED
    if len(shoe.points) - state[LEFT] >= table.cut_card or ran_out & table.has_cut_card:
        skip(words, state[LEFT])
        _shuffle(shoe, watcher)
    state[LEFT_AT_BET], state[COUNT_AT_BET] = state[LEFT], state[COUNT]


def deal_face_down(shoe: Shoe, holder: int, words: Words, watcher: Watcher | None) -> int:
    """Returns the card's place."""
    state, pool = shoe.state, shoe.pool
    if not state[LEFT]:
        _shuffle(shoe, watcher)
    left, place = state[LEFT], state[ON_TABLE]
    pick = next_below(words, left)
    shoe.dealt[unsigned(place)], shoe.holders[unsigned(place)] = pool[pick], holder
    pool[pick] = pool[unsigned(left - 1)]
    state[LEFT], state[ON_TABLE] = left - 1, place + 1
    return place


def turn(shoe: Shoe, place: int, watcher: Watcher | None) -> int:
    shoe.state[COUNT] += shoe.tags[unsigned(shoe.dealt[unsigned(place)])]
    if watcher is not None:
        watcher.turned(place)
    return place


def deal(shoe: Shoe, holder: int, words: Words, watcher: Watcher | None) -> int:
    return turn(shoe, deal_face_down(shoe, holder, words, watcher), watcher)


def points_at(shoe: Shoe, place: int) -> int:
    return shoe.points[unsigned(shoe.dealt[unsigned(place)])]


def _shuffle(shoe: Shoe, watcher: Watcher | None) -> None:
    """Put back every card that is not on the table, in the deck's order."""
    state, pool, left = shoe.state, shoe.pool, len(shoe.points)
    for card in range(left):
        pool[unsigned(card)] = card
    if state[ON_TABLE]:
        for place in range(state[ON_TABLE]):
            pool[shoe.dealt[place]] = -1
        left = 0
        for card in range(len(shoe.points)):
            if pool[card] >= 0:
                pool[left] = card
                left += 1
        if not left:
            raise NoCardLeftError
    state[LEFT], state[COUNT], state[SHUFFLED_AFTER] = left, 0, state[ON_TABLE]
    if watcher is not None:
        watcher.shuffled()
