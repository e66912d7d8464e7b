"""The part of the loop that makes a seat's choices: by its plan, or by asking the host."""

from typing import Protocol

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.games.blackjack.play.seats import NO_SYSTEM, RAMP, Seats, step_at
from jackblack_db.games.blackjack.play.shoe import Shoe, ShoeObserver, count_to_play_by
from jackblack_db.games.blackjack.play.table import (
    CELLS_PER_CHART,
    SURRENDER,
    TableRules,
    cell_for_hand,
    move_in,
)
from jackblack_db.games.blackjack.rules import MOST_HANDS


class Host(ShoeObserver, Protocol):
    """Gets the choices of users' strategies and of people. `basic` is the basic chart's move."""

    def start_round(self, trial_no: int, round_no: int) -> None: ...

    def end_round(self) -> None: ...

    def bet(self, seat: int, usual: int) -> int: ...

    def insures(self, seat: int, hand: int) -> bool: ...

    def surrenders_early(self, seat: int, hand: int, legal: int, basic: int) -> bool: ...

    def decide(self, slot: int, hand: int, legal: int, basic: int) -> int: ...


def funds_of(table: TableRules, seats: Seats, seat: int) -> int:
    return seats.bankrolls[seat] + table.credit


def choose_bet(table: TableRules, seats: Seats, shoe: Shoe, host: Host | None, seat: int) -> int:
    """Return the seat's bet, which is 0 to sit out, and note the count that it was made at."""
    bet, system = seats.next_bets[seat], seats.ramps.systems[seat]
    if system != NO_SYSTEM:
        seats.counts_at_bet[seat] = count = count_to_play_by(shoe, system)
        if seats.betting_systems[seat] == RAMP:
            bet = seats.ramps.items[unsigned(step_at(seats.ramps, seat, count))]
    if host is not None and seats.are_asked[seat]:
        bet = host.bet(seat, bet)
    return min(bet, funds_of(table, seats, seat), table.max_bet)


def insures(seats: Seats, shoe: Shoe, host: Host | None, seat: int, hand: int) -> bool:
    if host is not None and seats.are_asked[seat]:
        return host.insures(seat, hand)
    system = seats.charts.systems[seat]
    return system != NO_SYSTEM and count_to_play_by(shoe, system) >= seats.insurance_indices[seat]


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
        chart_no = step_at(charts, seat, count_to_play_by(shoe, system))
    cell = chart_no * CELLS_PER_CHART + cell_for_hand(hand, legal, upcard)
    return move_in(charts.items[unsigned(cell)], legal)
