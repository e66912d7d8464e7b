"""The one statement of how Blackjack is played. It runs as it stands, or Numba compiles it.

A trial is a session of several rounds. `table.py` says how hands and moves are held as numbers,
`shoe.py` what a card's place is, and `seats.py` what a hand's slot is.
"""

from typing import Protocol

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, trial_words
from jackblack_db.games.blackjack.log import RowLog, log_round, log_session
from jackblack_db.games.blackjack.money import RAMP_STEPS
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET
from jackblack_db.games.blackjack.seats import (
    BET,
    BUSTS,
    COUNTS_PER_SEAT,
    HI_LO,
    MARTINGALE,
    NET,
    RUINS,
    SESSIONS,
    TIES,
    Seats,
)
from jackblack_db.games.blackjack.shoe import (
    COUNT,
    LEFT,
    UNSHUFFLED,
    Shoe,
    ShoeObserver,
    clear_table,
    deal,
    deal_face_down,
    points_at,
    true_count,
    turn_up,
)
from jackblack_db.games.blackjack.table import (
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
    move_in,
    net_win,
    opening_moves,
    outcome_of,
    stake_after,
    total_of,
)

_SET_ASIDE = -1
"""The holder of a split card whose turn has not come."""


class Host(ShoeObserver, Protocol):
    """Gets bets and moves from the seats that have no chart: users' strategies and people."""

    def start_round(self, trial_no: int, round_no: int) -> None: ...

    def bet(self, seat: int, usual: int) -> int: ...

    def decide(self, slot: int, hand: int, legal: int) -> int: ...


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
            if log is not None:
                log_round(log, seats, shoe, trial_no)
        has_ended = round_no == table.rounds or not has_money
        if has_ended:
            _end_session(seats)
            if log is not None:
                log_session(log, trial_no, round_no, has_money)
    return has_ended


def _start_session(seats: Seats, shoe: Shoe) -> None:
    # An empty shoe makes the first round begin with a shuffle.
    shoe.state[LEFT] = shoe.state[UNSHUFFLED] = 0
    for seat in range(len(seats.betting_systems)):
        seats.bankrolls[seat] = seats.starting_bankrolls[seat]
        seats.next_bets[seat] = seats.bet_ramps[seat * RAMP_STEPS]


def _end_session(seats: Seats) -> None:
    for seat in range(len(seats.betting_systems)):
        seats.counts[seat * COUNTS_PER_SEAT + SESSIONS] += 1
        if seats.bankrolls[seat] == 0:
            seats.counts[seat * COUNTS_PER_SEAT + RUINS] += 1


def _play_round(
    table: TableRules, seats: Seats, shoe: Shoe, words: Words, host: Host | None
) -> bool:
    """Play one round, and return whether anyone has money left."""
    players = len(seats.betting_systems)
    dealer_slot = players * MOST_HANDS
    clear_table(shoe, table, words, host)
    for seat in range(players):
        seats.bets[seat] = _bet(table, seats, shoe, host, seat) if seats.bankrolls[seat] else 0

    _deal_to_players(seats, shoe, words, host)
    upcard_place = deal(shoe, dealer_slot, words, host)
    _deal_to_players(seats, shoe, words, host)
    hole_card_place = deal_face_down(shoe, dealer_slot, words, host)
    upcard = points_at(shoe, upcard_place)
    dealer = upcard + points_at(shoe, hole_card_place)
    has_natural = total_of(dealer) == TARGET

    # The casino dealer peeks for a natural, and draws only if some hand waits on the result.
    is_over = table.is_casino & has_natural
    must_draw = not table.is_casino
    place = 0
    for seat in range(players):
        if seats.bets[seat]:
            places = place, upcard_place + 1 + place
            must_draw |= _play_seat(table, seats, shoe, words, host, seat, places, upcard, is_over)
            place += 1

    turn_up(shoe, hole_card_place, host)
    while must_draw and dealer_hits(table, dealer):
        dealer += points_at(shoe, deal(shoe, dealer_slot, words, host))
    seats.hands[dealer_slot] = dealer

    has_money = False
    for seat in range(players):
        if seats.bets[seat]:
            _settle(table, seats, seat, total_of(dealer), has_natural)
            has_money |= seats.bankrolls[seat] > 0
    return has_money


def _bet(table: TableRules, seats: Seats, shoe: Shoe, host: Host | None, seat: int) -> int:
    bet = seats.next_bets[seat]
    if seats.betting_systems[seat] == HI_LO:
        count = true_count(shoe.state[COUNT], shoe.state[LEFT])
        step = min(max(count, 1), RAMP_STEPS) - 1
        bet = seats.bet_ramps[seat * RAMP_STEPS + step]
    if host is not None and seats.are_asked[seat]:
        bet = host.bet(seat, bet)
    return min(bet, seats.bankrolls[seat], table.max_bet)


def _deal_to_players(seats: Seats, shoe: Shoe, words: Words, host: Host | None) -> None:
    for seat in range(len(seats.betting_systems)):
        if seats.bets[seat]:
            deal(shoe, seat * MOST_HANDS, words, host)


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
    unstaked = seats.bankrolls[seat] - bet
    hands, cards_aside, splits, is_waiting = 1, 0, 0, False
    while True:
        first, second = points_at(shoe, first_place), points_at(shoe, second_place)
        legal = NO_MOVE if is_over else opening_moves(table, first, second, hands, unstaked >= bet)
        hand, move = _play_hand(seats, shoe, words, host, slot, first + second, legal, upcard)
        unstaked -= _extra_bet(move, bet)
        if move == SPLIT:
            # The first card plays on in this slot, and the second waits for the next.
            seats.set_aside[cards_aside] = second_place
            shoe.holders[second_place] = _SET_ASIDE
            hands, cards_aside, splits = hands + 1, cards_aside + 1, splits + 1
        else:
            at = unsigned(slot)
            seats.hands[at], seats.last_moves[at], seats.splits[at] = hand, move, splits
            is_settled = (move == SURRENDER) | _is_natural(hands, hand, move)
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
    seat, move = slot // MOST_HANDS, NO_MOVE
    while legal and total_of(hand) < TARGET:
        if host is not None and seats.are_asked[seat]:
            move = host.decide(slot, hand, legal)
        else:
            cell = seat * CELLS_PER_CHART + cell_for_hand(hand, legal, upcard)
            move = move_in(seats.charts[unsigned(cell)], legal)
        takes_a_card = move & (HIT | DOUBLE)
        if not takes_a_card:
            break
        hand += points_at(shoe, deal(shoe, slot, words, host))
        legal = HIT | STAND if move == HIT else NO_MOVE
    return hand, move


def _extra_bet(move: int, bet: int) -> int:
    """Return what the move costs: another bet for a split or a double, and otherwise 0."""
    return bet * ((move == SPLIT) | (move == DOUBLE))


def _is_natural(hands: int, hand: int, last_move: int) -> bool:
    """Whether this is a 21 as first dealt, at a seat that holds this many `hands`."""
    return (hands == 1) & (last_move == NO_MOVE) & (total_of(hand) == TARGET)


def _settle(table: TableRules, seats: Seats, seat: int, dealer: int, dealer_natural: bool) -> None:
    """Pay or collect on each of the seat's hands against the `dealer`'s total."""
    bet, hands = seats.bets[seat], seats.hand_counts[seat]
    net, all_bust = 0, True
    for slot in range(seat * MOST_HANDS, seat * MOST_HANDS + hands):
        at = unsigned(slot)
        hand, move = seats.hands[at], seats.last_moves[at]
        total, natural = total_of(hand), _is_natural(hands, hand, move)
        won = net_win(table, stake_after(move, bet), total, natural, dealer, dealer_natural)
        if move == SURRENDER:
            won = -bet // 2
        seats.hand_nets[at] = won
        net += won
        all_bust &= total > TARGET
    seats.bankrolls[seat] += net
    if seats.betting_systems[seat] == MARTINGALE and net:
        seats.next_bets[seat] = 2 * bet if net < 0 else seats.bet_ramps[seat * RAMP_STEPS]
    _record_result(seats, seat, net, all_bust)


def _record_result(seats: Seats, seat: int, net: int, all_bust: bool) -> None:
    """Keep the seat's result for the log, and add that same result to its counters."""
    outcome = outcome_of(net)
    seats.seat_nets[seat], seats.outcomes[seat], seats.all_hands_bust[seat] = net, outcome, all_bust
    counts, start = seats.counts, seat * COUNTS_PER_SEAT
    # The counters of wins and losses lie on either side of the ties', which saves a branch.
    counts[unsigned(start + TIES - outcome)] += 1
    counts[start + BUSTS] += all_bust
    counts[start + BET] += seats.bets[seat]
    counts[start + NET] += net
