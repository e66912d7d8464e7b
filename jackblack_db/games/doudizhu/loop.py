"""The one loop that plays Dou Dizhu. It runs as it stands, or Numba compiles it.

Seats count from 0, a hand is its packed cards, and a play is its number in a `PlayTable`.
"""

from typing import NamedTuple, Protocol

from jackblack_db.core.shuffle import Words, next_below, shuffle, trial_words
from jackblack_db.engine.loops import Ints
from jackblack_db.games.doudizhu.cards import BITS_PER_RANK, COUNT_MASK
from jackblack_db.games.doudizhu.log import DealLog, log_draw, log_hand, log_turn
from jackblack_db.games.doudizhu.play_table import (
    NO_PLAY,
    PlayArrays,
    PlayTable,
    keep_held_plays,
    list_beating_plays,
    search_plays,
)
from jackblack_db.games.doudizhu.rules import (
    SEATS,
    cards_dealt_to,
    landlord_of,
    next_seat,
    on_same_side,
    place_in_deck,
)

GREEDY, RANDOM, ASK_HOST = range(3)
"""The ways in which a seat can choose its plays."""


class DealState(NamedTuple):
    """The loop's working memory, since compiled code may not allocate any."""

    ranks: Ints
    """The rank of each card of the deck."""
    unshuffled: Ints
    shuffled: Ints
    policies: Ints
    hands: Ints
    cards_left: Ints
    possible: tuple[memoryview, ...]
    """For each seat, the plays that its hand holds, in the order of their packed cards."""
    possible_counts: Ints
    beating: memoryview
    """Those of one seat's possible plays that beat the last play."""


class SeatTotals(NamedTuple):
    """What the loop adds up. Each array has a number for each seat."""

    wins_as_landlord: Ints
    games_as_landlord: Ints
    wins_as_peasant: Ints
    games_as_peasant: Ints
    plays: Ints


class Host(Protocol):
    """Chooses for the seats whose policy is `ASK_HOST`, and is told of every turn."""

    def start_deal(self, trial_no: int, landlord: int) -> None: ...

    def decide(self, seat: int, legal: memoryview, to_beat: int, last_seat: int) -> int: ...

    def see_turn(self, seat: int, play: int) -> None: ...


def play_deals(
    plays: PlayArrays,
    growing_table: PlayTable | None,
    state: DealState,
    totals: SeatTotals,
    words: Words,
    host: Host | None,
    log: DealLog | None,
    seed: int,
    first_trial_no: int,
    last_trial_no: int,
) -> None:
    """Play these trials, and add their results to `totals`.

    `plays` are the arrays of the `growing_table` if there is one, or else of the complete table.
    """
    for trial_no in range(first_trial_no, last_trial_no + 1):
        words = trial_words(words, seed, trial_no)
        landlord = landlord_of(trial_no)
        if host is not None:
            host.start_deal(trial_no, landlord)
        _shuffle_deck(state, words)
        for seat in range(SEATS):
            _deal_hand(state, log, trial_no, seat, landlord)
            _find_possible_plays(plays, growing_table, state, seat)
        first_out = _play_until_out(plays, state, totals, words, host, log, trial_no, landlord)
        for seat in range(SEATS):
            has_won = on_same_side(seat, first_out, landlord)
            _count_result(totals, seat, seat == landlord, has_won)
            if log is not None:
                dealt = cards_dealt_to(seat, landlord)
                log_hand(log, trial_no, seat, dealt, state.cards_left[seat], has_won)


def _shuffle_deck(state: DealState, words: Words) -> None:
    for card in range(len(state.ranks)):
        state.unshuffled[card] = card
    shuffle(state.unshuffled, state.shuffled, words)


def _deal_hand(
    state: DealState, log: DealLog | None, trial_no: int, seat: int, landlord: int
) -> None:
    hand, size = 0, cards_dealt_to(seat, landlord)
    for position in range(size):
        card = state.shuffled[place_in_deck(seat, position)]
        rank = state.ranks[card]
        hand += 1 << BITS_PER_RANK * rank
        if log is not None:
            log_draw(log, trial_no, seat, position, card, rank)
    state.hands[seat], state.cards_left[seat] = hand, size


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
    totals: SeatTotals,
    words: Words,
    host: Host | None,
    log: DealLog | None,
    trial_no: int,
    landlord: int,
) -> int:
    """Take turns, starting with the landlord, and return the first seat to run out of cards."""
    seat = last_seat = landlord
    to_beat, turn_no = NO_PLAY, 0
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
            play = _random_play(words, legal, to_beat)
        else:
            play = _greedy_play(plays, legal, to_beat, on_same_side(seat, last_seat, landlord))

        turn_no += 1
        if host is not None:
            host.see_turn(seat, play)
        if log is not None:
            log_turn(log, trial_no, turn_no, seat, play)
        if play != NO_PLAY:
            totals.plays[seat] += 1
            _take_from_hand(plays, state, seat, play)
            if not state.hands[seat]:
                return seat
            to_beat, last_seat = play, seat
        seat = next_seat(seat)


def _take_from_hand(plays: PlayArrays, state: DealState, seat: int, play: int) -> None:
    state.hands[seat] -= plays.packed[play]
    state.cards_left[seat] -= plays.size[play]
    # A hand only ever shrinks, so its possible plays need not be found again.
    possible = state.possible[seat][: state.possible_counts[seat]]
    state.possible_counts[seat] = keep_held_plays(plays, state.hands[seat], possible)


def _count_result(totals: SeatTotals, seat: int, is_landlord: bool, has_won: bool) -> None:
    if is_landlord:
        totals.games_as_landlord[seat] += 1
        totals.wins_as_landlord[seat] += int(has_won)
    else:
        totals.games_as_peasant[seat] += 1
        totals.wins_as_peasant[seat] += int(has_won)


def _random_play(words: Words, legal: memoryview, to_beat: int) -> int:
    """Every legal play is equally likely, and so is a pass unless the seat leads."""
    choices = len(legal) if to_beat == NO_PLAY else len(legal) + 1
    pick = next_below(words, choices)
    return legal[pick] if pick < len(legal) else NO_PLAY


def _greedy_play(plays: PlayArrays, legal: memoryview, to_beat: int, is_partners: bool) -> int:
    """Among equally good plays this takes the first, whose highest cards are the lowest."""
    if to_beat == NO_PLAY:
        return _longest_with_lowest_card(plays, legal)
    if is_partners or len(legal) == 0:
        return NO_PLAY
    return _weakest(plays, legal)


def _longest_with_lowest_card(plays: PlayArrays, legal: memoryview) -> int:
    # The first of a hand's plays is its lowest card, as a single.
    longest = legal[0]
    lowest_rank_mask = COUNT_MASK * plays.packed[longest]
    for play in legal:
        if plays.packed[play] & lowest_rank_mask and plays.size[play] > plays.size[longest]:
            longest = play
    return longest


def _weakest(plays: PlayArrays, legal: memoryview) -> int:
    weakest = legal[0]
    for play in legal:
        if plays.strength[play] < plays.strength[weakest]:
            weakest = play
    return weakest
