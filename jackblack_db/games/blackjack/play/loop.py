"""The one statement of how Blackjack is played. It runs as it stands, or Numba compiles it.

A trial is a session of several rounds. `table.py` says how hands and moves are held as numbers,
`shoe.py` what a card's place is, and `seats.py` what a hand's slot is. The bets are paid in
`settling.py`.
"""

from typing import Protocol

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, trial_words
from jackblack_db.games.blackjack.play.habits import count_to_play_by, watches
from jackblack_db.games.blackjack.play.log import RowLog, log_round, log_session
from jackblack_db.games.blackjack.play.seats import (
    COUNTS_PER_SEAT,
    NO_SYSTEM,
    RAMP,
    RUINED,
    RUINS,
    SESSIONS,
    Seats,
    is_dealt_in,
    step_at,
)
from jackblack_db.games.blackjack.play.settling import is_natural, settle
from jackblack_db.games.blackjack.play.shoe import (
    LEFT,
    UNSHUFFLED,
    Shoe,
    ShoeObserver,
    clear_table,
    deal,
    deal_face_down,
    points_at,
    turn_up,
)
from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    CELLS_PER_CHART,
    DOUBLE,
    HIT,
    NO_MOVE,
    SPLIT,
    STAND,
    SURRENDER,
    TableRules,
    cell_for_hand,
    dealer_hits,
    insurance_stake,
    is_surrender_before_peek,
    move_in,
    offers_surrender,
    opening_moves,
    total_of,
)
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET

_NOT_DEALT = -1
_SET_ASIDE = -1
"""The holder of a split card whose turn has not come."""


class Host(ShoeObserver, Protocol):
    """Gets the choices of users' strategies and of people.

    It is told what the seat's plan would do. A seat that has none has the basic chart.
    """

    def start_round(self, trial_no: int, round_no: int) -> None: ...

    def end_round(self) -> None: ...

    def bet(self, seat: int, usual: int) -> int: ...

    def insures(self, seat: int, hand: int, planned: bool) -> bool: ...

    def surrenders_early(self, seat: int, hand: int, legal: int, planned: int) -> bool: ...

    def decide(self, slot: int, hand: int, legal: int, planned: int) -> int: ...


def funds_of(table: TableRules, seats: Seats, seat: int) -> int:
    return seats.bankrolls[seat] + table.credit


def choose_bet(table: TableRules, seats: Seats, shoe: Shoe, host: Host | None, seat: int) -> int:
    """Return the seat's bet, which is 0 to sit out, and note the count that it was made at."""
    bet, system = seats.next_bets[seat], seats.ramps.systems[seat]
    if system != NO_SYSTEM:
        seats.counts_at_bet[seat] = count = count_to_play_by(shoe, system, seats.habits, seat)
        if seats.betting_systems[seat] == RAMP:
            bet = seats.ramps.items[unsigned(step_at(seats.ramps, seat, count))]
        bet *= not watches(shoe, seats.habits, seat, count)
    if host is not None and seats.are_asked[seat]:
        bet = host.bet(seat, bet)
    return min(bet, funds_of(table, seats, seat), table.max_bet)


def insures(seats: Seats, shoe: Shoe, host: Host | None, seat: int, hand: int) -> bool:
    system, planned = seats.charts.systems[seat], False
    if system != NO_SYSTEM:
        count = count_to_play_by(shoe, system, seats.habits, seat)
        planned = count >= seats.insurance_indices[seat]
    if host is not None and seats.are_asked[seat]:
        return host.insures(seat, hand, planned)
    return planned


def surrenders_early(
    seats: Seats, shoe: Shoe, host: Host | None, seat: int, hand: int, legal: int, upcard: int
) -> bool:
    move = _planned_move(seats, shoe, seat, hand, legal, upcard)
    if host is not None and seats.are_asked[seat]:
        return host.surrenders_early(seat, hand, legal, move)
    return move == SURRENDER


def choose_move(
    seats: Seats, shoe: Shoe, host: Host | None, slot: int, hand: int, legal: int, upcard: int
) -> int:
    seat = slot // MOST_HANDS
    move = _planned_move(seats, shoe, seat, hand, legal, upcard)
    if host is not None and seats.are_asked[seat]:
        return host.decide(slot, hand, legal, move)
    return move


def _planned_move(seats: Seats, shoe: Shoe, seat: int, hand: int, legal: int, upcard: int) -> int:
    charts, at = seats.charts, unsigned(seat)
    chart_no, system = charts.first_steps[at], charts.systems[at]
    if system != NO_SYSTEM:
        chart_no = step_at(charts, seat, count_to_play_by(shoe, system, seats.habits, seat))
    cell = chart_no * CELLS_PER_CHART + cell_for_hand(hand, legal, upcard)
    return move_in(charts.items[unsigned(cell)], legal)


def play_sessions(
    table: TableRules,
    seats: Seats,
    shoe: Shoe,
    words: Words,
    host: Host | None,
    log: RowLog | None,
    seed: int,
    trials: tuple[int, int],
    rounds: tuple[int, int],
) -> bool:
    """Play some whole sessions, or part of one, and return whether the last has ended.

    `trials` and `rounds` are each the start and stop of a range that counts from 0. `words` is
    the random stream of the first session.
    """
    (trials_done, last_trial_no), (rounds_done, last_round_no) = trials, rounds
    has_ended = False
    for trial_no in range(trials_done + 1, last_trial_no + 1):
        if trial_no > trials_done + 1:
            words = trial_words(words, seed, trial_no)
        if rounds_done == 0:
            _start_session(seats, shoe)
        round_no, has_money = rounds_done, True
        while has_money and round_no < last_round_no:
            round_no += 1
            if host is not None:
                host.start_round(trial_no, round_no)
            has_money = _play_round(table, seats, shoe, words, host)
            if host is not None:
                host.end_round()
            if log is not None:
                log_round(log, seats, shoe, trial_no)
        has_ended = round_no == table.rounds or not has_money
        if has_ended:
            _end_session(table, seats)
            if log is not None:
                log_session(log, trial_no, round_no, has_money)
    return has_ended


def _start_session(seats: Seats, shoe: Shoe) -> None:
    # An empty shoe makes the first round begin with a shuffle.
    shoe.state[LEFT] = shoe.state[UNSHUFFLED] = 0
    for seat in range(len(seats.betting_systems)):
        seats.bankrolls[seat] = seats.starting_bankrolls[seat]
        seats.next_bets[seat] = seats.first_bets[seat]


def _end_session(table: TableRules, seats: Seats) -> None:
    # Nobody is ruined on credit, so such sessions must not give a ruin rate of 0.
    if table.credit:
        return
    for seat in range(len(seats.betting_systems)):
        seats.counts[seat * COUNTS_PER_SEAT + SESSIONS] += 1
        if funds_of(table, seats, seat) == 0:
            seats.counts[seat * COUNTS_PER_SEAT + RUINS] += 1


def _play_round(
    table: TableRules, seats: Seats, shoe: Shoe, words: Words, host: Host | None
) -> bool:
    """Play one round, and return whether anyone has money left."""
    players = len(seats.betting_systems)
    dealer_slot = players * MOST_HANDS
    clear_table(shoe, table, words, host)
    for seat in range(players):
        has_money = funds_of(table, seats, seat) > 0
        seats.bets[seat] = choose_bet(table, seats, shoe, host, seat) if has_money else RUINED
        seats.are_insured[seat] = seats.surrendered_early[seat] = False

    _deal_to_players(seats, shoe, words, host)
    upcard_place = deal(shoe, dealer_slot, words, host)
    _deal_to_players(seats, shoe, words, host)
    dealer = upcard = points_at(shoe, upcard_place)
    hole_card_place = _NOT_DEALT
    if table.has_hole_card:
        hole_card_place = deal_face_down(shoe, dealer_slot, words, host)
        dealer += points_at(shoe, hole_card_place)
    if seats.may_anyone_insure & (upcard == ACE_POINTS) | table.is_surrender_early:
        _ask_before_peek(table, seats, shoe, host, upcard_place)

    # The casino dealer draws only if some hand waits on the result.
    is_over = table.peeks & (total_of(dealer) == TARGET)
    must_draw = not table.is_casino
    place = 0
    for seat in range(players):
        if is_dealt_in(seats, seat):
            places = place, upcard_place + 1 + place
            must_draw |= _play_seat(table, seats, shoe, words, host, seat, places, upcard, is_over)
            place += 1

    if not table.has_hole_card:
        hole_card_place = deal_face_down(shoe, dealer_slot, words, host)
        dealer += points_at(shoe, hole_card_place)
    turn_up(shoe, hole_card_place, host)
    has_natural = total_of(dealer) == TARGET
    while must_draw and dealer_hits(table, dealer):
        dealer += points_at(shoe, deal(shoe, dealer_slot, words, host))
    seats.hands[dealer_slot] = dealer

    has_money = False
    for seat in range(players):
        if is_dealt_in(seats, seat):
            settle(table, seats, seat, total_of(dealer), has_natural)
            has_money |= funds_of(table, seats, seat) > 0
    return has_money


def _deal_to_players(seats: Seats, shoe: Shoe, words: Words, host: Host | None) -> None:
    for seat in range(len(seats.betting_systems)):
        if is_dealt_in(seats, seat):
            deal(shoe, seat * MOST_HANDS, words, host)


def _ask_before_peek(
    table: TableRules, seats: Seats, shoe: Shoe, host: Host | None, upcard_place: int
) -> None:
    """Offer each seat insurance and early surrender, if the upcard calls for them."""
    upcard = points_at(shoe, upcard_place)
    offers_insurance = seats.may_anyone_insure & (upcard == ACE_POINTS)
    offers_early_surrender = is_surrender_before_peek(table, upcard)
    if not offers_insurance | offers_early_surrender:
        return
    place = 0
    for seat in range(len(seats.betting_systems)):
        if is_dealt_in(seats, seat):
            first, second = points_at(shoe, place), points_at(shoe, upcard_place + 1 + place)
            bet, hand = seats.bets[seat], first + second
            if offers_insurance and _unstaked(table, seats, seat) >= insurance_stake(bet):
                seats.are_insured[seat] = insures(seats, shoe, host, seat, hand)
            if offers_early_surrender and total_of(hand) < TARGET:
                can_pay = _unstaked(table, seats, seat) >= bet
                legal = opening_moves(table, first, second, 1, can_pay, True)
                seats.surrendered_early[seat] = surrenders_early(
                    seats, shoe, host, seat, hand, legal, upcard
                )
            place += 1


def _unstaked(table: TableRules, seats: Seats, seat: int) -> int:
    """Return the money that the seat has beyond its first bet and any insurance."""
    bet = seats.bets[seat]
    return funds_of(table, seats, seat) - bet - seats.are_insured[seat] * insurance_stake(bet)


def _play_seat(
    table: TableRules,
    seats: Seats,
    shoe: Shoe,
    words: Words,
    host: Host | None,
    seat: int,
    places: tuple[int, int],
    upcard: int,
    is_over: bool,
) -> bool:
    """Play the two cards at `places`, and then each hand that is split from them.

    Return whether any of the seat's hands waits on the dealer's result.
    """
    first_place, second_place = places
    slot, bet = seat * MOST_HANDS, seats.bets[seat]
    unstaked = _unstaked(table, seats, seat)
    has_surrender = offers_surrender(table, upcard) & (not is_surrender_before_peek(table, upcard))
    hands, cards_aside, splits, is_waiting = 1, 0, 0, False
    while True:
        first, second = points_at(shoe, first_place), points_at(shoe, second_place)
        hand, move = first + second, SURRENDER if seats.surrendered_early[seat] else NO_MOVE
        if not (is_over or move):
            legal = opening_moves(table, first, second, hands, unstaked >= bet, has_surrender)
            hand, move = _play_hand(seats, shoe, words, host, slot, hand, legal, upcard)
        unstaked -= _extra_bet(move, bet)
        if move == SPLIT:
            # The first card plays on in this slot, and the second waits for the next.
            seats.set_aside[cards_aside] = second_place
            shoe.holders[second_place] = _SET_ASIDE
            hands, cards_aside, splits = hands + 1, cards_aside + 1, splits + 1
        else:
            at = unsigned(slot)
            seats.hands[at], seats.last_moves[at], seats.splits[at] = hand, move, splits
            is_settled = (move == SURRENDER) | is_natural(hands, hand, move)
            is_waiting |= (total_of(hand) <= TARGET) & (not is_settled)
            if cards_aside == 0:
                seats.hand_counts[seat] = hands
                return is_waiting
            slot, cards_aside, splits = slot + 1, cards_aside - 1, 0
            first_place = seats.set_aside[cards_aside]
            shoe.holders[first_place] = slot
        second_place = deal(shoe, slot, words, host)


def _play_hand(
    seats: Seats,
    shoe: Shoe,
    words: Words,
    host: Host | None,
    slot: int,
    hand: int,
    legal: int,
    upcard: int,
) -> tuple[int, int]:
    """Play a hand until it ends or splits. Return the hand as it then is, and its last move."""
    move = NO_MOVE
    while legal and total_of(hand) < TARGET:
        move = choose_move(seats, shoe, host, slot, hand, legal, upcard)
        takes_a_card = move & (HIT | DOUBLE)
        if not takes_a_card:
            break
        hand += points_at(shoe, deal(shoe, slot, words, host))
        legal = HIT | STAND if move == HIT else NO_MOVE
    return hand, move


def _extra_bet(move: int, bet: int) -> int:
    """Return what the move costs: another bet for a split or a double, and otherwise 0."""
    return bet * ((move == SPLIT) | (move == DOUBLE))
