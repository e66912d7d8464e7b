"""The rules of play as plain numbers, which the loop and the exact odds share.

A hand is one number, the sum of its cards' points. An ace's points carry a mark above any total.
"""

from typing import NamedTuple, Self

from jackblack_db.core.cards import Card
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.games.blackjack.money import parse_money
from jackblack_db.games.blackjack.rules import TARGET, Rules

_ACE_MARK = 64
ACE = _ACE_MARK + 1
ACE_BONUS = 10
DEALER_STANDS = 17

NO_MOVE, HIT, STAND, DOUBLE, SPLIT, SURRENDER = 0, 1, 2, 4, 8, 16
ACTIONS = {HIT: "hit", STAND: "stand", DOUBLE: "double", SPLIT: "split", SURRENDER: "surrender"}
MOVES = {action: move for move, action in ACTIONS.items()}

# A chart is an array with a row for each hard total, each soft total and each pair, and a column
# for each upcard. A cell has the move to make in its low bits, and above them the next best.
SOFT_ROWS, PAIR_ROWS, ROWS = TARGET, 2 * TARGET, 2 * TARGET + 11
COLUMNS = 11
NEXT_BEST = 8

_DOUBLED_TOTALS = {"none": (0, 0), "any": (0, TARGET), "9-11": (9, 11), "10-11": (10, 11)}
_TENTHS = {"3:2": 15, "6:5": 12}


class Table(NamedTuple):
    rounds: int
    cut_card: int
    has_cut_card: bool
    is_casino: bool
    hits_soft_17: bool
    pays_any_21: bool
    natural_tenths: int
    lowest_double: int
    highest_double: int
    doubles_after_split: bool
    most_hands: int
    has_surrender: bool
    max_bet: int
    counts_cards_left_out: bool

    @classmethod
    def of(cls, rules: Rules) -> Self:
        return cls(
            rules.rounds,
            rules.cut_card,
            rules.reshuffle != "empty",
            rules.table == "casino",
            rules.soft_17 == "hit",
            rules.payout == "any-21",
            _TENTHS[rules.natural_pays],
            *_DOUBLED_TOTALS[rules.double],
            rules.das == "yes",
            rules.split_hands,
            rules.surrender == "late",
            parse_money("--max-bet", rules.max_bet) if rules.max_bet else MAX_CENTS,
            rules.as_in != "0.2.0",
        )


def points_of(card: Card) -> int:
    return ACE if card.min_value == 1 else card.min_value or 0


def hard_total(hand: int) -> int:
    return hand & (_ACE_MARK - 1)


def is_soft(hand: int) -> bool:
    return (hand > _ACE_MARK) & (hard_total(hand) <= TARGET - ACE_BONUS)


def total_of(hand: int) -> int:
    """An ace counts 11 unless that busts the hand.

    >>> total_of(ACE + 6), total_of(ACE + 6 + 10), total_of(ACE + ACE)
    (17, 17, 12)
    """
    return hard_total(hand) + ACE_BONUS * is_soft(hand)


def dealer_hits(table: Table, hand: int) -> bool:
    return total_of(hand) < DEALER_STANDS + (table.hits_soft_17 & is_soft(hand))


def opening_moves(table: Table, first: int, second: int, held: int, can_pay: bool) -> int:
    """The moves open to two cards, at a seat that holds `held` hands. Split aces have none."""
    is_split, total = held > 1, total_of(first + second)
    if is_split and first == ACE:
        return NO_MOVE
    is_doubled_total = (table.lowest_double <= total) & (total <= table.highest_double)
    may_double = can_pay & is_doubled_total & (table.doubles_after_split | (held == 1))
    may_split = can_pay & (first == second) & (held < table.most_hands)
    may_surrender = table.has_surrender & (held == 1)
    return HIT + STAND + DOUBLE * may_double + SPLIT * may_split + SURRENDER * may_surrender


def cell_of(hand: int, legal: int, upcard: int) -> int:
    """A pair's row is used only while splitting is legal."""
    row = total_of(hand) + SOFT_ROWS * is_soft(hand)
    if legal & SPLIT:
        row = PAIR_ROWS + hard_total(hand) // 2
    return row * COLUMNS + hard_total(upcard)


def move_in(cell: int, legal: int) -> int:
    return cell & legal or cell >> NEXT_BEST


def net_win(
    table: Table, stake: int, total: int, natural: bool, dealer_total: int, dealer_natural: bool
) -> int:
    """The cents won, or lost if negative. Part of a cent is rounded down."""
    if table.pays_any_21 & (total == TARGET) or natural & (not dealer_natural):
        return stake * table.natural_tenths // 10
    if dealer_natural:
        return 0 if natural else -stake
    mine = total if total <= TARGET else -1
    theirs = dealer_total if dealer_total <= TARGET else 0
    return stake * (int(mine > theirs) - int(mine < theirs))
