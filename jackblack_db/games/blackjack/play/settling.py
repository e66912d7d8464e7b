"""The part of the loop that pays a seat's hands, and adds their result to its counters."""

from jackblack_db.core.intrinsics import unsigned
from jackblack_db.games.blackjack.play.seats import (
    BET,
    BUSTS,
    COUNTS_PER_CASE,
    COUNTS_PER_SEAT,
    FURTHEST_COUNT,
    MARTINGALE,
    NET,
    NET_SQUARED_HIGH,
    NET_SQUARED_LOW,
    ROUNDS,
    SAT_OUT,
    START_OF_COUNT_0,
    TENTHS,
    TENTHS_SQUARED,
    TIES,
    Seats,
)
from jackblack_db.games.blackjack.play.table import (
    NO_MOVE,
    TENTHS_PER_BET,
    TableRules,
    insurance_net,
    outcome_of,
    tenths_won,
    total_of,
)
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET

_HALF_OF_LOW_BITS = 14
LOW_BITS = 2 * _HALF_OF_LOW_BITS
_LOW_MASK = (1 << LOW_BITS) - 1


def is_natural(hands: int, hand: int, last_move: int) -> bool:
    """Whether this is a 21 as first dealt, at a seat that holds this many `hands`."""
    return (hands == 1) & (last_move == NO_MOVE) & (total_of(hand) == TARGET)


def settle(table: TableRules, seats: Seats, seat: int, dealer: int, dealer_natural: bool) -> None:
    """Pay or collect on each of the seat's hands against the `dealer`'s total.

    Part of a cent is rounded down. The outcome leaves out insurance, which is a bet of its own.
    """
    bet, hands = seats.bets[seat], seats.hand_counts[seat]
    net, tenths, all_bust = 0, 0, True
    for slot in range(seat * MOST_HANDS, seat * MOST_HANDS + hands):
        at = unsigned(slot)
        hand, move = seats.hands[at], seats.last_moves[at]
        total, natural = total_of(hand), is_natural(hands, hand, move)
        won = tenths_won(table, move, total, natural, dealer, dealer_natural)
        seats.hand_nets[at] = cents = bet * won // TENTHS_PER_BET
        net, tenths = net + cents, tenths + won
        all_bust &= total > TARGET
    outcome = outcome_of(tenths)
    if seats.are_insured[seat]:
        net += insurance_net(bet, dealer_natural)
        tenths += insurance_net(TENTHS_PER_BET, dealer_natural)
    seats.bankrolls[seat] += net
    if seats.betting_systems[seat] == MARTINGALE and net:
        seats.next_bets[seat] = 2 * bet if net < 0 else seats.first_bets[seat]
    # The log writes the very results that are counted.
    seats.seat_nets[seat], seats.seat_tenths[seat] = net, tenths
    seats.outcomes[seat], seats.all_hands_bust[seat] = outcome, all_bust
    _count_result(seats, seat, net, tenths, outcome, all_bust)


def _count_result(
    seats: Seats, seat: int, net: int, tenths: int, outcome: int, all_bust: bool
) -> None:
    counts, start = seats.counts, seat * COUNTS_PER_SEAT
    # The counters of wins and losses lie on either side of the ties', which saves a branch.
    counts[unsigned(start + TIES - outcome)] += 1
    counts[start + BUSTS] += all_bust
    counts[start + BET] += seats.bets[seat]
    counts[start + NET] += net
    counts[start + SAT_OUT] += seats.bets[seat] == 0

    count = min(max(seats.counts_at_bet[seat], -FURTHEST_COUNT), FURTHEST_COUNT)
    case = start + START_OF_COUNT_0 + count * COUNTS_PER_CASE
    high, low = split_square(net)
    counts[unsigned(case + ROUNDS)] += 1
    counts[unsigned(case + TENTHS)] += tenths
    counts[unsigned(case + TENTHS_SQUARED)] += tenths * tenths
    counts[unsigned(case + NET_SQUARED_HIGH)] += high
    counts[unsigned(case + NET_SQUARED_LOW)] += low


def split_square(number: int) -> tuple[int, int]:
    """Return the bits of the number's square above `LOW_BITS`, and those below.

    The whole square is never formed, since that of a large win would not fit in 64 bits.

    >>> split_square(-8_500_000_001) == divmod(8_500_000_001**2, 2**LOW_BITS)
    True
    """
    upper, lower = number >> _HALF_OF_LOW_BITS, number & ((1 << _HALF_OF_LOW_BITS) - 1)
    rest = lower * (2 * number - lower)
    return upper * upper + (rest >> LOW_BITS), rest & _LOW_MASK
