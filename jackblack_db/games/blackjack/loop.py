"""The Blackjack loop, for both tables. It runs as it stands, or Numba compiles it."""

from typing import Protocol

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.shuffle import Words, trial_words
from jackblack_db.games.blackjack.log import Log, log_round, log_sitting
from jackblack_db.games.blackjack.money import MOST_STEPS
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET
from jackblack_db.games.blackjack.seats import (
    BET,
    BUSTS,
    COUNTS_PER_SEAT,
    HI_LO,
    MARTINGALE,
    NET,
    RUINS,
    SITTINGS,
    TIES,
    Seats,
)
from jackblack_db.games.blackjack.shoe import (
    COUNT,
    LEFT,
    UNSHUFFLED,
    Shoe,
    Watcher,
    clear_table,
    deal,
    deal_face_down,
    points_at,
    true_count,
    turn,
)
from jackblack_db.games.blackjack.table import (
    COLUMNS,
    DOUBLE,
    HIT,
    NO_MOVE,
    ROWS,
    SPLIT,
    STAND,
    SURRENDER,
    Table,
    cell_of,
    dealer_hits,
    move_in,
    net_win,
    opening_moves,
    total_of,
)

SET_ASIDE = -1
"""The holder of a split card whose turn has not come."""


class Host(Watcher, Protocol):
    """Whoever speaks for the seats that have no chart."""

    def start_round(self, trial_no: int, round_no: int) -> None: ...

    def bet(self, seat: int, usual: int) -> int: ...

    def decide(self, slot: int, hand: int, legal: int) -> int: ...


def play_sittings(
    table: Table,
    seats: Seats,
    shoe: Shoe,
    words: Words,
    host: Host | None,
    log: Log | None,
    seed: int,
    trials: tuple[int, int],
    rounds: tuple[int, int],
) -> bool:
    """Play some whole sittings, or part of one; returns whether the last has ended.

    Both pairs are ranges that count from 0, and the `words` are those of the first sitting.
    """
    has_ended = False
    for trial_no in range(trials[0] + 1, trials[1] + 1):
        if trial_no > trials[0] + 1:
            words = trial_words(words, seed, trial_no)
        if not rounds[0]:
            _start_sitting(seats, shoe)
        round_no, has_money = rounds[0], True
        while has_money and round_no < rounds[1]:
            round_no += 1
            if host is not None:
                host.start_round(trial_no, round_no)
            has_money = _play_round(table, seats, shoe, words, host)
            if log is not None:
                log_round(log, seats, shoe, trial_no)
        has_ended = round_no == table.rounds or not has_money
        if has_ended:
            _end_sitting(seats)
            if log is not None:
                log_sitting(log, trial_no, round_no, has_money)
    return has_ended


def _start_sitting(seats: Seats, shoe: Shoe) -> None:
    shoe.state[LEFT] = shoe.state[UNSHUFFLED] = 0
    for seat in range(len(seats.systems)):
        seats.bankrolls[seat] = seats.starting_bankrolls[seat]
        seats.next_bets[seat] = seats.amounts[seat * MOST_STEPS]


def _end_sitting(seats: Seats) -> None:
    for seat in range(len(seats.systems)):
        seats.counts[seat * COUNTS_PER_SEAT + RUINS] += not seats.bankrolls[seat]
        seats.counts[seat * COUNTS_PER_SEAT + SITTINGS] += 1


def _play_round(table: Table, seats: Seats, shoe: Shoe, words: Words, host: Host | None) -> bool:
    """Returns whether anyone has money left."""
    players, playing = len(seats.systems), 0
    clear_table(shoe, table, words, host)
    for seat in range(players):
        seats.bets[seat] = _bet(table, seats, shoe, host, seat) if seats.bankrolls[seat] else 0
        playing += seats.bets[seat] > 0

    dealers_slot = players * MOST_HANDS
    _deal_to_players(seats, shoe, words, host)
    upcard = points_at(shoe, deal(shoe, dealers_slot, words, host))
    _deal_to_players(seats, shoe, words, host)
    hole = deal_face_down(shoe, dealers_slot, words, host)
    dealer = upcard + points_at(shoe, hole)
    has_natural = total_of(dealer) == TARGET

    is_over, must_draw, place = table.is_casino & has_natural, not table.is_casino, 0
    for seat in range(players):
        if seats.bets[seat]:
            places = place, place + playing + 1
            must_draw |= _play_seat(table, seats, shoe, words, host, seat, places, upcard, is_over)
            place += 1

    turn(shoe, hole, host)
    while must_draw and dealer_hits(table, dealer):
        dealer += points_at(shoe, deal(shoe, dealers_slot, words, host))
    seats.hands[dealers_slot] = dealer

    has_money = False
    for seat in range(players):
        if seats.bets[seat]:
            _settle(table, seats, seat, total_of(dealer), has_natural)
            has_money |= seats.bankrolls[seat] > 0
    return has_money


def _bet(table: Table, seats: Seats, shoe: Shoe, host: Host | None, seat: int) -> int:
    bet = seats.next_bets[seat]
    if seats.systems[seat] == HI_LO:
        count = true_count(shoe.state[COUNT], shoe.state[LEFT])
        bet = seats.amounts[seat * MOST_STEPS + min(max(count, 1), MOST_STEPS) - 1]
    if host is not None and seats.are_asked[seat]:
        bet = host.bet(seat, bet)
    return min(bet, seats.bankrolls[seat], table.max_bet)


def _deal_to_players(seats: Seats, shoe: Shoe, words: Words, host: Host | None) -> None:
    for seat in range(len(seats.systems)):
        if seats.bets[seat]:
            deal(shoe, seat * MOST_HANDS, words, host)


def _play_seat(
    table: Table,
    seats: Seats,
    shoe: Shoe,
    words: Words,
    host: Host | None,
    seat: int,
    places: tuple[int, int],
    upcard: int,
    is_over: bool,
) -> bool:
    """Play each of the seat's hands in turn; returns whether any waits on the dealer."""
    (first, second), slot, bet = places, seat * MOST_HANDS, seats.bets[seat]
    spare, held, aside, splits, is_waiting = seats.bankrolls[seat] - bet, 1, 0, 0, False
    while True:
        one, other = points_at(shoe, first), points_at(shoe, second)
        legal = NO_MOVE if is_over else opening_moves(table, one, other, held, spare >= bet)
        hand, move = _play_hand(seats, shoe, words, host, slot, one + other, legal, upcard)
        spare -= bet * ((move == SPLIT) | (move == DOUBLE))
        if move == SPLIT:
            seats.set_aside[aside], shoe.holders[second] = second, SET_ASIDE
            held, aside, splits = held + 1, aside + 1, splits + 1
        else:
            at = unsigned(slot)
            seats.hands[at], seats.last_moves[at], seats.splits[at] = hand, move, splits
            is_settled = (move == SURRENDER) | _is_natural(held, hand, move)
            is_waiting |= (total_of(hand) <= TARGET) & (not is_settled)
            if not aside:
                seats.held[seat] = held
                return is_waiting
            slot, aside, splits = slot + 1, aside - 1, 0
            first = seats.set_aside[aside]
            shoe.holders[first] = slot
        second = deal(shoe, slot, words, host)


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
    """Returns the hand as it ends or splits, and its last move."""
    seat, move = slot // MOST_HANDS, NO_MOVE
    while legal and total_of(hand) < TARGET:
        if host is not None and seats.are_asked[seat]:
            move = host.decide(slot, hand, legal)
        else:
            cell = seat * ROWS * COLUMNS + cell_of(hand, legal, upcard)
            move = move_in(seats.charts[unsigned(cell)], legal)
        if not move & (HIT | DOUBLE):
            break
        hand += points_at(shoe, deal(shoe, slot, words, host))
        legal = HIT | STAND if move == HIT else NO_MOVE
    return hand, move


def _is_natural(held: int, hand: int, last_move: int) -> bool:
    return (held == 1) & (last_move == NO_MOVE) & (total_of(hand) == TARGET)


def _settle(table: Table, seats: Seats, seat: int, dealer_total: int, has_natural: bool) -> None:
    bet, held, net, all_bust = seats.bets[seat], seats.held[seat], 0, True
    for slot in range(seat * MOST_HANDS, seat * MOST_HANDS + held):
        hand, move = seats.hands[unsigned(slot)], seats.last_moves[unsigned(slot)]
        stake, natural = bet << (move == DOUBLE), _is_natural(held, hand, move)
        won = net_win(table, stake, total_of(hand), natural, dealer_total, has_natural)
        seats.nets[unsigned(slot)] = won = -bet // 2 if move == SURRENDER else won
        net += won
        all_bust &= total_of(hand) > TARGET
    seats.bankrolls[seat] += net
    if seats.systems[seat] == MARTINGALE and net:
        seats.next_bets[seat] = 2 * bet if net < 0 else seats.amounts[seat * MOST_STEPS]
    at = seat * COUNTS_PER_SEAT
    seats.counts[unsigned(at + TIES + int(net < 0) - int(net > 0))] += 1
    seats.counts[at + BUSTS] += all_bust
    seats.counts[at + BET] += bet
    seats.counts[at + NET] += net
