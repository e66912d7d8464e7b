"""The shoe, and the cards dealt from it in the current round, as the loop holds them.

A `card` is an index into the deck, and a `place` is a card's position in the order of the round's
deal. Both count from 0. The shoe is shuffled a few cards at a time, with the random words that a
whole shuffle would have used for them, so the cards behind the cut card cost nothing.
"""

from array import array
from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import NamedTuple, Protocol

from jackblack_db.core.cards import Deck
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, next_below, skip
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.games.blackjack.counting.counts import Count
from jackblack_db.games.blackjack.play.table import TableRules, hard_total, points_of

# These index `Shoe.state`.
LEFT = 0  # The number of cards in the shoe.
UNSHUFFLED = 1  # How many of those have not been picked by the shuffle yet.
ON_TABLE = 2  # The number of cards dealt in this round.
SHUFFLED_AFTER = 3  # How many cards were on the table at this round's shuffle, if it had one.
LEFT_AT_BET = 4  # `LEFT` when this round's bets were made.
COUNT = 5  # The Hi-Lo running count.
COUNT_AT_BET = 6  # `COUNT` when the bets were made.
# Those last two follow again for each further system of counting.
_STATE_PER_SYSTEM = 2

NOT_SHUFFLED = -1
_NOT_IN_SHOE = -1
_CARDS_PER_DECK = 52
# Picking one card at a time is slower, and so is picking a whole shoe at once.
_PICKED_AT_ONCE, _PICKED_FOR_ONE_ROUND = 48, 8


class NoCardLeftError(Exception):
    """Every card of the shoe is on the table."""


class ShoeObserver(Protocol):
    """Is told of each shuffle, and of each card that is turned face up."""

    def shuffled(self) -> None: ...

    def turned(self, place: int) -> None: ...


class Shoe(NamedTuple):
    """It keeps a count for each system that some seat uses. System 0 is always Hi-Lo."""

    points: Ints
    """The points of each card."""
    tags: Ints
    """What each card adds to the running count, for one system after another."""
    count_scales: Sequence[int]
    """By system: what its tags and its start were multiplied by, to make whole numbers."""
    count_starts: Ints
    are_balanced: Ints
    pool: Ints
    """The cards in the shoe, which are dealt from index `LEFT - 1` downwards."""
    dealt: Ints
    """The card at each place."""
    holders: Ints
    """The slot of the hand that holds each place's card."""
    state: Ints
    picked_at_once: int
    counts_cards_left_out: bool


def new_shoe(deck: Deck, table: TableRules, systems: Sequence[Count]) -> Shoe:
    points = array("q", map(points_of, deck.cards))
    decks = len(deck) // _CARDS_PER_DECK
    tags = array("q")
    for system in systems:
        tags.extend(int(system.tags[hard_total(card) - 1] * system.scale) for card in points)
    room = len(deck) + PADDING
    return Shoe(
        points=points,
        tags=tags,
        count_scales=array("q", (system.scale for system in systems)),
        count_starts=array("q", (int(system.start(decks) * system.scale) for system in systems)),
        are_balanced=array("q", (system.is_balanced for system in systems)),
        pool=zeros(room, "q"),
        dealt=zeros(room, "q"),
        holders=zeros(room, "q"),
        state=zeros(room, "q"),
        picked_at_once=_PICKED_AT_ONCE if table.cut_card else _PICKED_FOR_ONE_ROUND,
        counts_cards_left_out=table.counts_cards_left_out,
    )


def true_count(running: int, cards_left: int) -> int:
    """Return the running count for each deck left, rounded down.

    >>> true_count(7, 156), true_count(-1, 156)
    (2, -1)
    """
    # Floats divide faster than integers do, and for such small numbers the floor is the same.
    return floor(running * _CARDS_PER_DECK / max(cards_left, 1))


def exact_count(shoe: Shoe, system: int, cards_left: int) -> float:
    """Return a balanced system's true count with so many cards left, or any other's running one."""
    at = unsigned(system)
    running = shoe.state[unsigned(COUNT + system * _STATE_PER_SYSTEM)]
    if shoe.are_balanced[at]:
        return running * _CARDS_PER_DECK / (cards_left * shoe.count_scales[at])
    return (running + shoe.count_starts[at]) / shoe.count_scales[at]


def running_count(shoe: Shoe, system: int) -> Fraction:
    running = shoe.state[COUNT + system * _STATE_PER_SYSTEM] + shoe.count_starts[system]
    return Fraction(running, shoe.count_scales[system])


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
    for system in range(1, len(shoe.count_scales)):
        own = system * _STATE_PER_SYSTEM
        state[unsigned(COUNT_AT_BET + own)] = state[unsigned(COUNT + own)]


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
    """Show a card and add it to the counts. Return its place."""
    card = shoe.dealt[unsigned(place)]
    shoe.state[COUNT] += shoe.tags[unsigned(card)]
    for system in range(1, len(shoe.count_scales)):
        tag = shoe.tags[unsigned(system * len(shoe.points) + card)]
        shoe.state[unsigned(COUNT + system * _STATE_PER_SYSTEM)] += tag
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
    # The cards on the table stay out of the new shoe, so those turned this round still count.
    some_still_count = state[ON_TABLE] > 0 and shoe.counts_cards_left_out
    for system in range(len(shoe.count_scales)):
        own = system * _STATE_PER_SYSTEM
        state[COUNT + own] -= state[(COUNT_AT_BET if some_still_count else COUNT) + own]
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
