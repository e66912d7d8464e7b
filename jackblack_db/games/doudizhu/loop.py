"""Dou Dizhu's one loop: the deal, the auction, the play and the score.

Seats count from 0, a hand is its packed cards, and a play is its number in a `PlayTable`. A
trial is one deal, so a trial's number is also that of its round.
"""

from typing import NamedTuple, Protocol

from jackblack_db.core.shuffle import Words, shuffle, trial_words
from jackblack_db.engine.loops import Ints
from jackblack_db.games.doudizhu.cards import BITS_PER_RANK
from jackblack_db.games.doudizhu.log import (
    LOSS,
    VOID,
    WIN,
    DealLog,
    log_bid,
    log_draw,
    log_hand,
    log_score,
    log_turn,
)
from jackblack_db.games.doudizhu.play_table import (
    NO_PLAY,
    PlayArrays,
    PlayTable,
    keep_held_plays,
    list_beating_plays,
    search_plays,
)
from jackblack_db.games.doudizhu.plays import WEAKEST_BOMB
from jackblack_db.games.doudizhu.policies import (
    ASK_HOST,
    RANDOM,
    greedy_bid,
    greedy_play,
    random_bid,
    random_play,
)
from jackblack_db.games.doudizhu.rules import (
    CARDS_EACH,
    HIGHEST_BID,
    NO_BID,
    NOBODY,
    SEATS,
    cards_dealt_to,
    first_seat_of,
    next_seat,
    on_same_side,
    place_in_deck,
)


class DealState(NamedTuple):
    """The loop's working memory, since compiled code may not allocate any."""

    ranks: Ints
    """The rank of each card of the deck."""
    unshuffled: Ints
    shuffled: Ints
    policies: Ints
    hands: Ints
    cards_left: Ints
    plays_made: Ints
    """By each seat in this deal, without passes."""
    possible: tuple[memoryview, ...]
    """For each seat, the plays that its hand holds, in the order of their packed cards."""
    possible_counts: Ints
    beating: memoryview
    """Those of one seat's possible plays that beat the last play."""


class Totals(NamedTuple):
    """What the loop adds up. Each array has a number for each seat, but for the last."""

    wins_as_landlord: Ints
    games_as_landlord: Ints
    points_as_landlord: Ints
    wins_as_peasant: Ints
    games_as_peasant: Ints
    points_as_peasant: Ints
    plays: Ints
    springs: Ints
    """Those of the deals in which the seat was the landlord."""
    deals_by_bid: Ints


class Result(NamedTuple):
    """How a deal went. In a void one, the `landlord` and the `first_out` are `NOBODY`."""

    landlord: int
    bid: int
    first_out: int
    bombs: int


class Host(Protocol):
    """Chooses for the seats whose policy is `ASK_HOST`, and is told of every bid and turn."""

    def start_deal(self, trial_no: int) -> None: ...

    def bid(self, seat: int, highest: int) -> int: ...

    def see_bid(self, seat: int, bid: int) -> None: ...

    def start_play(self, landlord: int, bid: int) -> None: ...

    def decide(self, seat: int, legal: memoryview, to_beat: int, last_seat: int) -> int: ...

    def see_turn(self, seat: int, play: int) -> None: ...


def play_deals(
    plays: PlayArrays,
    growing_table: PlayTable | None,
    state: DealState,
    totals: Totals,
    words: Words,
    host: Host | None,
    log: DealLog | None,
    has_bidding: bool,
    seed: int,
    first_trial_no: int,
    last_trial_no: int,
) -> None:
    """Play these trials, and add their results to `totals`.

    `plays` are the arrays of the `growing_table` if there is one, or else of the complete table.
    """
    for trial_no in range(first_trial_no, last_trial_no + 1):
        words = trial_words(words, seed, trial_no)
        if host is not None:
            host.start_deal(trial_no)
        _shuffle_deck(state, words)
        landlord, bid = first_seat_of(trial_no), NO_BID
        if has_bidding:
            for seat in range(SEATS):
                _deal_hand(state, None, trial_no, seat, CARDS_EACH)
            landlord, bid = _hold_auction(state, words, host, log, trial_no)
        # Only now is it known whose hand has the last three cards, so only now are hands logged.
        for seat in range(SEATS):
            _deal_hand(state, log, trial_no, seat, cards_dealt_to(seat, landlord))
        first_out, bombs = NOBODY, 0
        if landlord != NOBODY:
            if host is not None:
                host.start_play(landlord, bid)
            for seat in range(SEATS):
                _find_possible_plays(plays, growing_table, state, seat)
            first_out, bombs = _play_until_out(plays, state, words, host, log, trial_no, landlord)
        _settle(state, totals, log, trial_no, Result(landlord, bid, first_out, bombs), has_bidding)


def _shuffle_deck(state: DealState, words: Words) -> None:
    for card in range(len(state.ranks)):
        state.unshuffled[card] = card
    shuffle(state.unshuffled, state.shuffled, words)


def _deal_hand(state: DealState, log: DealLog | None, trial_no: int, seat: int, size: int) -> None:
    hand = 0
    for position in range(size):
        card = state.shuffled[place_in_deck(seat, position)]
        rank = state.ranks[card]
        hand += 1 << BITS_PER_RANK * rank
        if log is not None:
            log_draw(log, trial_no, seat, position, card, rank)
    state.hands[seat], state.cards_left[seat], state.plays_made[seat] = hand, size, 0


def _hold_auction(
    state: DealState, words: Words, host: Host | None, log: DealLog | None, trial_no: int
) -> tuple[int, int]:
    """Return the highest bidder and their bid."""
    seat, bidder, highest = first_seat_of(trial_no), NOBODY, NO_BID
    bid_no, passes_left = 0, SEATS
    while passes_left and highest < HIGHEST_BID:
        policy = state.policies[seat]
        if host is not None and policy == ASK_HOST:
            bid = host.bid(seat, highest)
        elif policy == RANDOM:
            bid = random_bid(words, highest)
        else:
            bid = greedy_bid(state.hands[seat], highest)

        bid_no += 1
        if host is not None:
            host.see_bid(seat, bid)
        if log is not None:
            log_bid(log, trial_no, bid_no, seat, bid)
        if bid == NO_BID:
            passes_left -= 1
        else:
            bidder, highest, passes_left = seat, bid, SEATS - 1
        seat = next_seat(seat)
    return bidder, highest


def _find_possible_plays(
    plays: PlayArrays, growing_table: PlayTable | None, state: DealState, seat: int
) -> None:
    hand, possible = state.hands[seat], state.possible[seat]
    if growing_table is not None:
        state.possible_counts[seat] = growing_table.list_plays(hand, possible)
    else:
        state.possible_counts[seat] = search_plays(plays, hand, possible)


def _play_until_out(
    plays: PlayArrays,
    state: DealState,
    words: Words,
    host: Host | None,
    log: DealLog | None,
    trial_no: int,
    landlord: int,
) -> tuple[int, int]:
    """Take turns from the landlord on. Return the first seat out, and the bombs and rockets."""
    seat = last_seat = landlord
    to_beat, turn_no, bombs = NO_PLAY, 0, 0
    while True:
        legal = state.possible[seat][: state.possible_counts[seat]]
        if seat == last_seat:
            # Nobody has beaten this seat, so it leads whatever it likes.
            to_beat = NO_PLAY
        else:
            legal = state.beating[: list_beating_plays(plays, legal, to_beat, state.beating)]

        policy = state.policies[seat]
        if host is not None and policy == ASK_HOST:
            play = host.decide(seat, legal, to_beat, last_seat)
        elif policy == RANDOM:
            play = random_play(words, legal, to_beat)
        else:
            play = greedy_play(plays, legal, to_beat, on_same_side(seat, last_seat, landlord))

        turn_no += 1
        if host is not None:
            host.see_turn(seat, play)
        if log is not None:
            log_turn(log, trial_no, turn_no, seat, play)
        if play != NO_PLAY:
            bombs += int(plays.strength[play] >= WEAKEST_BOMB)
            _take_from_hand(plays, state, seat, play)
            if not state.hands[seat]:
                return seat, bombs
            to_beat, last_seat = play, seat
        seat = next_seat(seat)


def _take_from_hand(plays: PlayArrays, state: DealState, seat: int, play: int) -> None:
    state.hands[seat] -= plays.packed[play]
    state.cards_left[seat] -= plays.size[play]
    state.plays_made[seat] += 1
    # A hand only ever shrinks, so its possible plays need not be found again.
    possible = state.possible[seat][: state.possible_counts[seat]]
    state.possible_counts[seat] = keep_held_plays(plays, state.hands[seat], possible)


def _settle(
    state: DealState,
    totals: Totals,
    log: DealLog | None,
    trial_no: int,
    result: Result,
    has_bidding: bool,
) -> None:
    """The landlord wins or loses the stake from each peasant. With no bid, that is nothing."""
    landlord, bid, first_out, bombs = result
    is_spring = landlord != NOBODY and _is_spring(state, landlord)
    stake = bid << (bombs + int(is_spring))
    totals.deals_by_bid[bid] += 1
    for seat in range(SEATS):
        outcome, points, is_landlord = VOID, 0, seat == landlord
        if landlord != NOBODY:
            outcome = WIN if on_same_side(seat, first_out, landlord) else LOSS
            points = (stake if outcome == WIN else -stake) * (SEATS - 1 if is_landlord else 1)
            _count_result(totals, seat, is_landlord, outcome == WIN, points)
            totals.plays[seat] += state.plays_made[seat]
            totals.springs[seat] += int(is_spring and is_landlord)
        if log is not None:
            dealt = cards_dealt_to(seat, landlord)
            log_hand(log, trial_no, seat, dealt, state.cards_left[seat], outcome)
            if has_bidding:
                log_score(log, trial_no, seat, is_landlord, bid, is_spring, stake, points)


def _is_spring(state: DealState, landlord: int) -> bool:
    made, peasant = state.plays_made, next_seat(landlord)
    return made[landlord] == 1 or made[peasant] + made[next_seat(peasant)] == 0


def _count_result(totals: Totals, seat: int, is_landlord: bool, has_won: bool, points: int) -> None:
    if is_landlord:
        totals.games_as_landlord[seat] += 1
        totals.wins_as_landlord[seat] += int(has_won)
        totals.points_as_landlord[seat] += points
    else:
        totals.games_as_peasant[seat] += 1
        totals.wins_as_peasant[seat] += int(has_won)
        totals.points_as_peasant[seat] += points
