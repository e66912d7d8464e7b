"""The rules of play as plain numbers, which the loop and the exact solver share.

A hand is one number: the sum of its cards' points. A card's points are its value, except that an
ace has 1 plus a mark that is greater than any total. So the sum tells both the hard total and
whether the hand holds an ace.

Conditions here are joined with `&` and `|` rather than `and` and `or`. Cards are random, so the
processor cannot predict a branch on them, and these operators compile without one.
"""

from typing import NamedTuple, Self

from jackblack_db.core.cards import Card
from jackblack_db.core.intrinsics import highest_bit
from jackblack_db.core.limits import MAX_CENTS
from jackblack_db.games.blackjack.rules import TARGET, Rules, parse_money

_ACE_MARK = 64
ACE_POINTS = _ACE_MARK + 1
SOFT_ACE_BONUS = 10
DEALER_STANDS = 17

# Each move is one bit, so a set of legal moves is one number too. So is a chart's cell, which
# makes the highest of its moves that is legal.
NO_MOVE, HIT, STAND, DOUBLE, SPLIT, SURRENDER = 0, 1, 2, 4, 8, 16
EVERY_MOVE = HIT | STAND | DOUBLE | SPLIT | SURRENDER
MOVE_NAMES = {HIT: "hit", STAND: "stand", DOUBLE: "double", SPLIT: "split", SURRENDER: "surrender"}
MOVES_BY_NAME = {name: move for move, name in MOVE_NAMES.items()}

WIN, TIE, LOSS = 1, 0, -1

# Every payout is a whole number of tenths of the bet.
TENTHS_PER_BET = 10
_HALF_A_BET = 5

# The loop holds a chart as a flat array. It has a row for each hard total, then each soft total,
# then each pair, and a column for each upcard. An ace is 1 both as a pair and as an upcard.
HARD_ROWS_START, SOFT_ROWS_START, PAIR_ROWS_START = 0, TARGET, 2 * TARGET
_CELLS_PER_ROW = 11
CELLS_PER_CHART = (PAIR_ROWS_START + 11) * _CELLS_PER_ROW

_DOUBLED_TOTALS = {"none": (0, 0), "any": (0, TARGET), "9-11": (9, 11), "10-11": (10, 11)}
_NATURAL_PAYS_TENTHS = {"3:2": 15, "6:5": 12}
# No run is long enough to lose this much.
_ENDLESS_CREDIT = 2**62


class TableRules(NamedTuple):
    """`Rules` as numbers and flags, which compiled code can read. Money is in cents."""

    rounds: int
    cut_card: int
    has_cut_card: bool
    is_casino: bool
    has_hole_card: bool
    peeks: bool
    hits_soft_17: bool
    pays_any_21: bool
    natural_pays_tenths: int
    lowest_double: int
    highest_double: int
    doubles_after_split: bool
    most_hands: int
    resplits_aces: bool
    hits_split_aces: bool
    has_surrender: bool
    has_surrender_to_ace: bool
    is_surrender_early: bool
    max_bet: int
    credit: int
    counts_cards_left_out: bool

    @classmethod
    def of(cls, rules: Rules) -> Self:
        lowest_double, highest_double = _DOUBLED_TOTALS[rules.double]
        return cls(
            rounds=rules.rounds,
            cut_card=rules.cut_card,
            has_cut_card=rules.reshuffle != "empty",
            is_casino=rules.is_casino,
            has_hole_card=rules.hole_card == "peek",
            peeks=rules.peeks,
            hits_soft_17=rules.soft_17 == "hit",
            pays_any_21=rules.payout == "any-21",
            natural_pays_tenths=_NATURAL_PAYS_TENTHS[rules.natural_pays],
            lowest_double=lowest_double,
            highest_double=highest_double,
            doubles_after_split=rules.das == "yes",
            most_hands=rules.split_hands,
            resplits_aces=rules.resplit_aces == "yes",
            hits_split_aces=rules.hit_split_aces == "yes",
            has_surrender=rules.surrender != "none",
            has_surrender_to_ace=rules.surrender in ("late", "early"),
            is_surrender_early=rules.surrender in ("early", "early-10"),
            max_bet=parse_money("--max-bet", rules.max_bet) if rules.max_bet else MAX_CENTS,
            credit=_ENDLESS_CREDIT if rules.credit == "yes" else 0,
            counts_cards_left_out=not rules.count_restarts,
        )


def points_of(card: Card) -> int:
    return ACE_POINTS if card.min_value == 1 else card.min_value or 0


def hard_total(hand: int) -> int:
    """Return the total with every ace counted as 1."""
    return hand & (_ACE_MARK - 1)


def is_soft(hand: int) -> bool:
    """Whether the hand has an ace that can count 11 without busting it."""
    return (hand > _ACE_MARK) & (hard_total(hand) <= TARGET - SOFT_ACE_BONUS)


def total_of(hand: int) -> int:
    """Return the total, in which an ace counts 11 unless that busts the hand.

    >>> total_of(ACE_POINTS + 6), total_of(ACE_POINTS + 6 + 10), total_of(2 * ACE_POINTS)
    (17, 17, 12)
    """
    # This repeats `hard_total` and `is_soft`, because uncompiled play calls it most of all.
    hard = hand & (_ACE_MARK - 1)
    return hard + SOFT_ACE_BONUS * ((hand > _ACE_MARK) & (hard <= TARGET - SOFT_ACE_BONUS))


def dealer_hits(table: TableRules, hand: int) -> bool:
    needs_one_more = table.hits_soft_17 & is_soft(hand)
    return total_of(hand) < DEALER_STANDS + needs_one_more


def offers_surrender(table: TableRules, upcard: int) -> bool:
    return table.has_surrender & (table.has_surrender_to_ace | (upcard != ACE_POINTS))


def is_surrender_before_peek(table: TableRules, upcard: int) -> bool:
    """Whether each seat must say if it surrenders before the dealer peeks under this card."""
    may_be_natural = (upcard == ACE_POINTS) | (upcard == 10)
    return table.is_surrender_early & table.peeks & may_be_natural & offers_surrender(table, upcard)


def opening_moves(
    table: TableRules, first: int, second: int, hands: int, can_pay: bool, has_surrender: bool
) -> int:
    """Return the legal moves for two cards, at a seat that holds this many `hands`.

    `can_pay` says whether the bankroll covers one more bet, and `has_surrender` whether surrender
    is on offer in this round.
    """
    total = total_of(first + second)
    may_split = can_pay & (first == second) & (hands < table.most_hands)
    if hands > 1 and first == ACE_POINTS:
        may_split &= table.resplits_aces
        if not table.hits_split_aces:
            return STAND + SPLIT if may_split else NO_MOVE
    is_doubled_total = (table.lowest_double <= total) & (total <= table.highest_double)
    may_double = can_pay & is_doubled_total & (table.doubles_after_split | (hands == 1))
    return _hit_or_stand_and(may_double, may_split, has_surrender & (hands == 1))


def _hit_or_stand_and(double: bool, split: bool, surrender: bool) -> int:
    """Return the set of moves that holds hit, stand, and each of these that is true."""
    return HIT + STAND + DOUBLE * double + SPLIT * split + SURRENDER * surrender


def cell_index(row: int, upcard_value: int) -> int:
    return row * _CELLS_PER_ROW + upcard_value


def cell_for_hand(hand: int, legal: int, upcard: int) -> int:
    """Return the index of the hand's cell. A pair's row is used only while splitting is legal."""
    row = total_of(hand) + SOFT_ROWS_START * is_soft(hand)
    if legal & SPLIT:
        row = PAIR_ROWS_START + hard_total(hand) // 2
    return cell_index(row, hard_total(upcard))


def move_in(cell: int, legal: int) -> int:
    """Return the cell's highest legal move. A split ace that may not make any of them stands.

    >>> [MOVE_NAMES[move_in(DOUBLE | STAND, legal)] for legal in (EVERY_MOVE, HIT | STAND)]
    ['double', 'stand']
    """
    return 1 << highest_bit(cell & legal or STAND)


def stake_after(move: int, bet: int) -> int:
    """Return what rides on a hand that ended with this move: twice the bet if it doubled."""
    return bet << (move == DOUBLE)


def outcome_of(margin: int) -> int:
    """Return `WIN`, `TIE` or `LOSS`, for a margin that is positive, zero or negative."""
    return int(margin > 0) - int(margin < 0)


def tenths_won(
    table: TableRules, move: int, total: int, natural: bool, dealer: int, dealer_natural: bool
) -> int:
    """Return the tenths of a bet that a hand wins against the `dealer`'s total, or loses.

    `move` is the hand's last.
    """
    if move == SURRENDER:
        is_too_late = dealer_natural & (not table.is_surrender_early)
        return -TENTHS_PER_BET if is_too_late else -_HALF_A_BET
    if table.pays_any_21 & (total == TARGET) or natural & (not dealer_natural):
        return table.natural_pays_tenths
    stake = stake_after(move, TENTHS_PER_BET)
    if dealer_natural:
        return 0 if natural else -stake
    # A player's bust ranks below the dealer's, because it loses even if both bust.
    player_rank = total if total <= TARGET else -1
    dealer_rank = dealer if dealer <= TARGET else 0
    return stake * outcome_of(player_rank - dealer_rank)


def insurance_stake(bet: int) -> int:
    return bet // 2


def insurance_net(bet: int, dealer_natural: bool) -> int:
    """Return what insuring this bet wins, at 2 to 1, or loses."""
    return insurance_stake(bet) * (2 if dealer_natural else -1)
