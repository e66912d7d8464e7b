"""The shoe, and the cards dealt from it in the current round, as the loop holds them.

A `card` is an index into the deck, and a `place` is a card's position in the order of the round's
deal. Both count from 0. The shoe is shuffled a few cards at a time, with the random words that a
whole shuffle would have used for them, so the cards behind the cut card cost nothing.
"""

from array import array
from typing import NamedTuple, Protocol

from jackblack_db.core.cards import Deck
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, next_below, skip
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.table import TableRules, points_of

# These index `Shoe.state`.
LEFT = 0  # The number of cards in the shoe.
UNSHUFFLED = 1  # How many of those have not been picked by the shuffle yet.
ON_TABLE = 2  # The number of cards dealt in this round.
COUNT = 3  # The Hi-Lo running count.
SHUFFLED_AFTER = 4  # How many cards were on the table at this round's shuffle, if it had one.
LEFT_AT_BET = 5  # `LEFT` when this round's bets were made.
COUNT_AT_BET = 6  # `COUNT` at that moment.

NOT_SHUFFLED = -1
_NOT_IN_SHOE = -1
_CARDS_PER_DECK = 52
_PICKED_AT_ONCE, _PICKED_FOR_ONE_ROUND = 48, 8


class NoCardLeftError(Exception):
    """Every card of the shoe is on the table."""


class ShoeObserver(Protocol):
    """Is told of each shuffle, and of each card that is turned face up."""

    def shuffled(self) -> None: ...

    def turned(self, place: int) -> None: ...


class Shoe(NamedTuple):
    points: Ints
    """The points of each card."""
    hi_lo_tags: Ints
    """What each card adds to the running count."""
    pool: Ints
    """The cards in the shoe, which are dealt from index `LEFT - 1` downwards."""
    dealt: Ints
    """The card at each place."""
    holders: Ints
    """The slot of the hand that holds each place's card."""
    state: Ints
    picked_at_once: int
    counts_cards_left_out: bool


def new_shoe(deck: Deck, table: TableRules) -> Shoe:
    points = array("q", map(points_of, deck.cards))
    tags = array("q", map(_hi_lo_tag, points))
    pool, dealt, holders, state = (zeros(len(deck) + PADDING, "q") for _ in range(4))
    at_once = _PICKED_AT_ONCE if table.cut_card else _PICKED_FOR_ONE_ROUND
    return Shoe(points, tags, pool, dealt, holders, state, at_once, table.counts_cards_left_out)


def _hi_lo_tag(points: int) -> int:
    if points <= 6:
        return 1
    return -1 if points >= 10 else 0


def true_count(running_count: int, cards_left: int) -> int:
    """Return the running count for each deck left, rounded down.

    >>> true_count(7, 156), true_count(-1, 156)
    (2, -1)
    """
    return running_count * _CARDS_PER_DECK // max(cards_left, 1)


def clear_table(shoe: Shoe, table: TableRules, words: Words, observer: ShoeObserver | None) -> None:
    """Begin a round, with a shuffle if one is due."""
    state = shoe.state
    ran_out_last_round = state[SHUFFLED_AFTER] > 0
    state[ON_TABLE], state[SHUFFLED_AFTER] = 0, NOT_SHUFFLED
    has_reached_cut_card = len(shoe.points) - state[LEFT] >= table.cut_card
    if has_reached_cut_card or ran_out_last_round & table.has_cut_card:
        # A shuffle always uses one word for each card, even for those that were never picked.
        skip(words, state[UNSHUFFLED])
        _refill(shoe, observer)
    state[LEFT_AT_BET], state[COUNT_AT_BET] = state[LEFT], state[COUNT]


def deal_face_down(shoe: Shoe, holder: int, words: Words, observer: ShoeObserver | None) -> int:
    """Deal a card to the hand in slot `holder`, and return the card's place."""
    state = shoe.state
    if state[LEFT] == state[UNSHUFFLED]:
        _shuffle_some(shoe, words, observer)
    left, place = state[LEFT], state[ON_TABLE]
    shoe.dealt[unsigned(place)] = shoe.pool[unsigned(left - 1)]
    shoe.holders[unsigned(place)] = holder
    state[LEFT], state[ON_TABLE] = left - 1, place + 1
    return place


def turn_up(shoe: Shoe, place: int, observer: ShoeObserver | None) -> int:
    """Show a card and add it to the count. Return its place."""
    shoe.state[COUNT] += shoe.hi_lo_tags[unsigned(shoe.dealt[unsigned(place)])]
    if observer is not None:
        observer.turned(place)
    return place


def deal(shoe: Shoe, holder: int, words: Words, observer: ShoeObserver | None) -> int:
    """Deal a card face up, and return its place."""
    return turn_up(shoe, deal_face_down(shoe, holder, words, observer), observer)


def points_at(shoe: Shoe, place: int) -> int:
    return shoe.points[unsigned(shoe.dealt[unsigned(place)])]


def _shuffle_some(shoe: Shoe, words: Words, observer: ShoeObserver | None) -> None:
    """Take the next few steps of a Fisher-Yates shuffle, which pick the next cards to be dealt."""
    if not shoe.state[LEFT]:
        _refill(shoe, observer)
    pool, left = shoe.pool, shoe.state[LEFT]
    shoe.state[UNSHUFFLED] = stop = max(left - shoe.picked_at_once, 0)
    while left > stop:
        pick, last = next_below(words, left), unsigned(left - 1)
        pool[pick], pool[last] = pool[last], pool[pick]
        left -= 1


def _refill(shoe: Shoe, observer: ShoeObserver | None) -> None:
    """Put back every card that is not on the table, in the deck's order."""
    state, pool, left = shoe.state, shoe.pool, len(shoe.points)
    for card in range(left):
        pool[unsigned(card)] = card
    if state[ON_TABLE]:
        left = _leave_out_cards_on_table(shoe)
    state[LEFT] = state[UNSHUFFLED] = left
    state[SHUFFLED_AFTER] = state[ON_TABLE]
    if state[ON_TABLE] and shoe.counts_cards_left_out:
        # The cards on the table stay out of the new shoe, so those turned this round still count.
        state[COUNT] -= state[COUNT_AT_BET]
    else:
        state[COUNT] = 0
    if observer is not None:
        observer.shuffled()


def _leave_out_cards_on_table(shoe: Shoe) -> int:
    """Remove them from a full pool in the deck's order, and return how many cards remain."""
    pool, left = shoe.pool, 0
    for place in range(shoe.state[ON_TABLE]):
        pool[shoe.dealt[place]] = _NOT_IN_SHOE
    for card in range(len(shoe.points)):
        if pool[card] != _NOT_IN_SHOE:
            pool[left] = card
            left += 1
    if not left:
        raise NoCardLeftError
    return left
