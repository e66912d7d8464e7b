"""Dou Dizhu's one loop, with the table of plays that it reads and the log that it writes.

Seats count from 0, a hand is its packed cards, and a play is its number in a `PlayTable`. A
trial is one deal, so a trial's number is also that of its round.

There are 27,471 plays. Listing them all takes a tenth of a second, and only compiled code can
search that list quickly. So plain Python starts from an empty table, and adds the plays of each
hand that it deals.
"""

from array import array
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.core.intrinsics import highest_bit, unsigned
from jackblack_db.core.shuffle import Words, next_below, shuffle, trial_words
from jackblack_db.engine.loops import Ints, zeros
from jackblack_db.engine.row_logs import append_row, take_columns
from jackblack_db.games.doudizhu.cards import (
    BITS_PER_RANK,
    COUNT_MASK,
    DECK,
    GUARDS,
    ONE,
    RANK_COUNT,
    RANKS_IN_DECK,
    value_of,
)
from jackblack_db.games.doudizhu.plays import PASS, Play, plays_in, strength_of, strengths_that_beat
from jackblack_db.games.doudizhu.rules import (
    SEATS,
    cards_dealt_to,
    landlord_of,
    next_seat,
    on_same_side,
    place_in_deck,
)

PLAY_COUNT = 27_471
NO_PLAY = 0
"""The number of a pass. It is also what there is to beat when a seat leads."""

_DRAW_COLUMNS = ("round_no", "seat", "position", "card_no", "value")
_HAND_COLUMNS = ("round_no", "seat", "total", "card_count", "outcome")
_TURN_COLUMNS = ("round_no", "play_no", "seat", "play")
_OUTCOMES = {0: "loss", 1: "win"}
# Every play uses up a card, and at most two passes follow it.
_MOST_TURNS = SEATS * len(DECK)

GREEDY, RANDOM, ASK_HOST = range(3)
"""The ways in which a seat can choose its plays."""


class PlayArrays(NamedTuple):
    """What the loop needs to know of each play, by the play's number."""

    packed: Ints
    size: Ints
    strength: Ints
    skip_to: Ints
    """For each play and then each rank, the next play to try if a hand is short of that rank."""


class PlayTable:
    """Numbers plays in the order in which it meets them."""

    def __init__(self) -> None:
        self.plays = [Play(0, PASS, 0, 0, 0)]
        # Plain Python reads lists faster than arrays.
        self.arrays = PlayArrays(packed=[0], size=[0], strength=[0], skip_to=[])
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
    table.arrays = PlayArrays(
        packed=array("q", table.arrays.packed),
        size=array("b", table.arrays.size),
        strength=array("i", table.arrays.strength),
        skip_to=array("H", skip_to.astype(np.uint16).tobytes()),
    )
    return table


def search_plays(plays: PlayArrays, hand: int, found: memoryview) -> int:
    """Do what `PlayTable.list_plays` does, by searching the arrays of the complete table."""
    guarded_hand, play, count = hand | GUARDS, NO_PLAY + 1, 0
    while play < len(plays.packed):
        lost_guards = GUARDS & ~(guarded_hand - plays.packed[unsigned(play)])
        if lost_guards:
            short_rank = highest_bit(lost_guards) // BITS_PER_RANK
            play = plays.skip_to[unsigned(RANK_COUNT * play + short_rank)]
        else:
            found[unsigned(count)] = play
            play, count = play + 1, count + 1
    return count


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


class DealLog(NamedTuple):
    """Each array starts with how many numbers it holds, and then has its rows, end to end."""

    draws: Ints
    hands: Ints
    turns: Ints


def new_log(deals: int) -> DealLog:
    return DealLog(
        draws=zeros(1 + deals * len(DECK) * len(_DRAW_COLUMNS), "q"),
        hands=zeros(1 + deals * SEATS * len(_HAND_COLUMNS), "q"),
        turns=zeros(1 + deals * _MOST_TURNS * len(_TURN_COLUMNS), "q"),
    )


def log_draw(log: DealLog, trial_no: int, seat: int, position: int, card: int, rank: int) -> None:
    append_row(log.draws, (trial_no, seat + 1, position + 1, card + 1, value_of(rank)))


def log_hand(log: DealLog, trial_no: int, seat: int, dealt: int, left: int, has_won: bool) -> None:
    append_row(log.hands, (trial_no, seat + 1, left, dealt, int(has_won)))


def log_turn(log: DealLog, trial_no: int, turn_no: int, seat: int, play: int) -> None:
    append_row(log.turns, (trial_no, turn_no, seat + 1, play))


def take_tables(log: DealLog, trial_nos: range, plays: Sequence[Play]) -> dict[str, Columns]:
    """Empty the log of these trials. `plays` says which play each number stands for."""
    hands = take_columns(log.hands, _HAND_COLUMNS)
    outcomes = CodedColumn(hands.pop("outcome"), _OUTCOMES)
    turns = take_columns(log.turns, _TURN_COLUMNS)
    described = _describe_plays(turns.pop("play"), plays)
    numbers, count = list(trial_nos), len(trial_nos)
    return {
        "trials": {
            "trial_no": numbers,
            "first_round": numbers,
            "round_count": [1] * count,
            "ending": ["out"] * count,
        },
        "rounds": {"round_no": numbers, "trial_no": numbers},
        "hands": {**hands, "busted": [None] * len(outcomes), "outcome": outcomes},
        "doudizhu_plays": {**turns, **described},
        "draws": take_columns(log.draws, _DRAW_COLUMNS),
    }


def _describe_plays(numbers: Ints, plays: Sequence[Play]) -> Columns:
    """Return the columns that say what each turn's play was."""
    # A few plays are made again and again, so each is described once.
    described = {number: _description(plays[number]) for number in set(numbers)}
    rows = [described[number] for number in numbers]
    return {
        "pattern": [row.pattern for row in rows],
        "cards": [row.cards for row in rows],
        "low_value": array("q", [row.low_value for row in rows]),
        "length": array("q", [row.length for row in rows]),
    }


class _Description(NamedTuple):
    pattern: str
    cards: str
    low_value: int
    length: int


def _description(play: Play) -> _Description:
    low_value = 0 if play.pattern == PASS else value_of(play.low)
    return _Description(play.pattern, play.cards, low_value, play.length)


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
