"""The shoe, for the loop. Cards count from 0.

It is shuffled a few cards at a time, with the words that a whole shuffle would have used for them,
so the cards behind the cut card cost nothing.
"""

from array import array
from typing import NamedTuple, Protocol

from jackblack_db.core.cards import Deck
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, next_below, skip
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.table import Table, points_of

LEFT, UNSHUFFLED, ON_TABLE, COUNT, SHUFFLED_AFTER, LEFT_AT_BET, COUNT_AT_BET = range(7)
NOT_SHUFFLED = -1
_CARDS_PER_DECK = 52
_PICKED_AT_ONCE, _PICKED_FOR_ONE_ROUND = 48, 8


class NoCardLeftError(Exception):
    """Every card of the shoe is on the table."""


class Watcher(Protocol):
    def shuffled(self) -> None: ...

    def turned(self, place: int) -> None: ...


class Shoe(NamedTuple):
    """`points` and Hi-Lo `tags` are by card. `dealt` and `holders` are by place in the round.

    Cards leave the `pool` from place `LEFT` downwards; those below `UNSHUFFLED` await their pick.
    """

    points: Ints
    tags: Ints
    pool: Ints
    dealt: Ints
    holders: Ints
    state: Ints
    picked_at_once: int
    counts_cards_left_out: bool


def new_shoe(deck: Deck, table: Table) -> Shoe:
    points = array("q", map(points_of, deck.cards))
    tags = array("q", ((value <= 6) - (value >= 10) for value in points))
    pool, dealt, holders, state = (zeros(len(deck) + PADDING, "q") for _ in range(4))
    at_once = _PICKED_AT_ONCE if table.cut_card else _PICKED_FOR_ONE_ROUND
    return Shoe(points, tags, pool, dealt, holders, state, at_once, table.counts_cards_left_out)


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
        skip(words, state[UNSHUFFLED])
        _refill(shoe, watcher)
    state[LEFT_AT_BET], state[COUNT_AT_BET] = state[LEFT], state[COUNT]


def deal_face_down(shoe: Shoe, holder: int, words: Words, watcher: Watcher | None) -> int:
    """Returns the card's place."""
    state = shoe.state
    if state[LEFT] == state[UNSHUFFLED]:
        _shuffle_some(shoe, words, watcher)
    left, place = state[LEFT], state[ON_TABLE]
    shoe.dealt[unsigned(place)] = shoe.pool[unsigned(left - 1)]
    shoe.holders[unsigned(place)] = holder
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


def _shuffle_some(shoe: Shoe, words: Words, watcher: Watcher | None) -> None:
    """Pick the next cards to be dealt, and lay them at the end of the pool."""
    if not shoe.state[LEFT]:
        _refill(shoe, watcher)
    pool, left = shoe.pool, shoe.state[LEFT]
    shoe.state[UNSHUFFLED] = stop = max(left - shoe.picked_at_once, 0)
    while left > stop:
        pick, last = next_below(words, left), unsigned(left - 1)
        pool[pick], pool[last] = pool[last], pool[pick]
        left -= 1


def _refill(shoe: Shoe, watcher: Watcher | None) -> None:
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
    state[LEFT] = state[UNSHUFFLED] = left
    state[SHUFFLED_AFTER] = state[ON_TABLE]
    if state[ON_TABLE] and shoe.counts_cards_left_out:
        # The cards on the table stay out of the new shoe, so those turned this round still count.
        state[COUNT] -= state[COUNT_AT_BET]
    else:
        state[COUNT] = 0
    if watcher is not None:
        watcher.shuffled()
