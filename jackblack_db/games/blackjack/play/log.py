"""The rows that the loop writes for a stored run, and their conversion to columns.

Compiled code can only fill arrays of whole numbers, so words and NULLs are logged as codes.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.engine.loops import Ints, zeros
from jackblack_db.engine.row_logs import append_row, take_columns
from jackblack_db.games.blackjack.play.seats import NO_SYSTEM, Seats, is_dealt_in
from jackblack_db.games.blackjack.play.shoe import (
    COUNT_AT_BET,
    LEFT_AT_BET,
    NOT_SHUFFLED,
    ON_TABLE,
    SHUFFLED_AFTER,
    Shoe,
    points_at,
    true_count,
)
from jackblack_db.games.blackjack.play.table import (
    ACE_POINTS,
    DOUBLE,
    HIT,
    LOSS,
    MOVE_NAMES,
    NO_MOVE,
    SOFT_ACE_BONUS,
    SPLIT,
    SURRENDER,
    TIE,
    WIN,
    hard_total,
    insurance_stake,
    is_soft,
    stake_after,
    total_of,
)
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET, Rules

OUTCOME_NAMES = {WIN: "win", TIE: "tie", LOSS: "loss"}
_NO_TOTAL, _NO_OUTCOME = 0, 2
_BROKE, _PLAYED = 0, 1
_MOST_CARDS_IN_HAND = TARGET

# These are in the order of the fields of `RowLog`.
_COLUMNS = {
    "trials": ("trial_no", "first_round", "round_count", "ending"),
    "rounds": ("round_no", "trial_no"),
    "hands": ("round_no", "seat", "total", "card_count", "busted", "outcome"),
    "draws": ("round_no", "seat", "position", "card_no", "value"),
    "blackjack_bets": ("round_no", "seat", "bet_cents", "net_cents", "bankroll_cents"),
    "blackjack_shoes": ("round_no", "cards_left", "running_count", "true_count", "shuffled_after"),
    "blackjack_moves": (
        *("round_no", "seat", "hand_no", "first_position", "card_count", "total"),
        *("stake_cents", "net_cents", "splits", "last_move"),
    ),
    "blackjack_insurance": ("round_no", "seat", "stake_cents", "net_cents"),
    "blackjack_counts": ("round_no", "seat", "count", "tenths_won"),
}
_CODES: dict[tuple[str, str], dict[int, str | None]] = {
    ("trials", "ending"): {_BROKE: "broke", _PLAYED: "played"},
    ("hands", "total"): {_NO_TOTAL: None},
    ("hands", "outcome"): {**OUTCOME_NAMES, _NO_OUTCOME: None},
    ("blackjack_shoes", "shuffled_after"): {NOT_SHUFFLED: None},
}


class RowLog(NamedTuple):
    """An array for each table. Its first item says how many numbers follow, row after row."""

    trials: Ints
    rounds: Ints
    hands: Ints
    draws: Ints
    bets: Ints
    shoes: Ints
    moves: Ints
    insurance: Ints
    counts: Ints
    last_round_no: Ints
    """One number, held in an array so that the loop can change it."""
    spells_out_naturals: bool
    """Whether each hand against a dealer's natural needs a row of moves.

    Without one, the view `blackjack_hands` takes it that the dealer peeked if and only if the
    table is called `casino`.
    """


def new_log(rounds: int, players: int, rules: Rules, shoe_size: int) -> RowLog:
    """Make a log with room for the longest that so many rounds could be."""
    hands = players * rules.split_hands
    rows_per_round = dict.fromkeys(_COLUMNS, 1) | {
        "hands": players + 1,
        "draws": min(shoe_size, (hands + 1) * _MOST_CARDS_IN_HAND),
        "blackjack_bets": players,
        "blackjack_moves": hands,
        "blackjack_insurance": players,
        "blackjack_counts": players,
    }
    sizes = (rounds * rows * len(_COLUMNS[name]) for name, rows in rows_per_round.items())
    arrays = [*(zeros(1 + size, "q") for size in sizes), zeros(1, "q")]
    return RowLog._make([*arrays, rules.peeks != (rules.table == "casino")])


def log_session(log: RowLog, trial_no: int, rounds: int, has_money: bool) -> None:
    first_round_no = log.last_round_no[0] + 1 - rounds
    append_row(log.trials, (trial_no, first_round_no, rounds, _PLAYED if has_money else _BROKE))


def log_round(log: RowLog, seats: Seats, shoe: Shoe, trial_no: int) -> None:
    """Write the rows of the round that has just been settled."""
    log.last_round_no[0] += 1
    round_no, players = log.last_round_no[0], len(seats.betting_systems)
    left, count = shoe.state[LEFT_AT_BET], shoe.state[COUNT_AT_BET]
    append_row(log.rounds, (round_no, trial_no))
    append_row(
        log.shoes, (round_no, left, count, true_count(count, left), shoe.state[SHUFFLED_AFTER])
    )
    dealer_slot = players * MOST_HANDS
    total = total_of(seats.hands[dealer_slot])
    spells_out = log.spells_out_naturals and total == TARGET and _cards_in(shoe, dealer_slot) == 2
    for seat in range(players):
        if is_dealt_in(seats, seat):
            _log_seat(log, seats, shoe, round_no, seat, spells_out)
            _log_insurance_and_count(log, seats, round_no, seat, true_count(count, left))
    cards = _log_draws(log, seats, shoe, round_no, dealer_slot, 0)
    append_row(log.hands, (round_no, players + 1, total, cards, int(total > TARGET), _NO_OUTCOME))


def _cards_in(shoe: Shoe, slot: int) -> int:
    cards = 0
    for place in range(shoe.state[ON_TABLE]):
        cards += shoe.holders[place] == slot
    return cards


def _log_seat(
    log: RowLog, seats: Seats, shoe: Shoe, round_no: int, seat: int, spells_out: bool
) -> None:
    bet, hands, seat_no = seats.bets[seat], seats.hand_counts[seat], seat + 1
    cards, total = 0, _NO_TOTAL
    for hand in range(hands):
        slot = seat * MOST_HANDS + hand
        count = _log_draws(log, seats, shoe, round_no, slot, cards)
        total, move = total_of(seats.hands[slot]), seats.last_moves[slot]
        # A hand that only hit or stood needs no row of moves, since its cards tell them. An
        # insured one does, since its net is not that of its seat.
        if hands > 1 or move & (DOUBLE | SURRENDER) or spells_out or seats.are_insured[seat]:
            stake, net = stake_after(move, bet), seats.hand_nets[slot]
            append_row(log.moves, (round_no, seat_no, hand + 1, cards + 1, count, total))
            append_row(log.moves, (stake, net, seats.splits[slot], move))
        cards += count
    if hands > 1:
        total = _NO_TOTAL
    busted, outcome = seats.all_hands_bust[seat], seats.outcomes[seat]
    append_row(log.hands, (round_no, seat_no, total, cards, busted, outcome))
    append_row(log.bets, (round_no, seat_no, bet, seats.seat_nets[seat], seats.bankrolls[seat]))


def _log_insurance_and_count(
    log: RowLog, seats: Seats, round_no: int, seat: int, hi_lo: int
) -> None:
    bet, is_insured = seats.bets[seat], seats.are_insured[seat]
    if is_insured:
        net = seats.seat_nets[seat]
        for slot in range(seat * MOST_HANDS, seat * MOST_HANDS + seats.hand_counts[seat]):
            net -= seats.hand_nets[slot]
        append_row(log.insurance, (round_no, seat + 1, insurance_stake(bet), net))
    # In any other round, `blackjack_shoes` has the count, and the money tells the tenths.
    if is_insured or bet == 0 or seats.have_plans[seat]:
        count = hi_lo if seats.ramps.systems[seat] == NO_SYSTEM else seats.counts_at_bet[seat]
        append_row(log.counts, (round_no, seat + 1, count, seats.seat_tenths[seat]))


def _log_draws(log: RowLog, seats: Seats, shoe: Shoe, round_no: int, slot: int, before: int) -> int:
    """Write a hand's cards, after the `before` of its seat's other hands, and return how many."""
    seat_no, count = slot // MOST_HANDS + 1, 0
    # In a soft hand, the first ace is the one that counts 11.
    bonus = SOFT_ACE_BONUS if is_soft(seats.hands[slot]) else 0
    for place in range(shoe.state[ON_TABLE]):
        if shoe.holders[place] == slot:
            count += 1
            points = points_at(shoe, place)
            value = hard_total(points)
            if points == ACE_POINTS:
                value, bonus = value + bonus, 0
            append_row(log.draws, (round_no, seat_no, before + count, shoe.dealt[place] + 1, value))
    return count


def take_tables(log: RowLog, *, with_shoes: bool) -> dict[str, Columns]:
    """Return the logged rows as columns by table, and empty the log."""
    arrays = cast(Sequence[Ints], log[: len(_COLUMNS)])
    tables: dict[str, dict[str, Sequence[Any]]] = {
        table: dict(take_columns(rows, names))
        for (table, names), rows in zip(_COLUMNS.items(), arrays, strict=True)
    }
    for (name, column), words in _CODES.items():
        tables[name][column] = CodedColumn(tables[name][column], words)
    moves = tables["blackjack_moves"]
    splits, last_moves = moves.pop("splits"), moves.pop("last_move")
    moves["actions"] = list(map(_actions_text, splits, moves["card_count"], last_moves))
    if not with_shoes:
        del tables["blackjack_shoes"]
    return dict(tables)


def _actions_text(splits: int, card_count: int, last_move: int) -> str:
    """Spell out a hand's moves. Each card that its last move does not explain was a hit.

    >>> _actions_text(1, 4, HIT), _actions_text(0, 3, DOUBLE), _actions_text(1, 2, NO_MOVE)
    ('split hit hit', 'double', 'split')
    """
    explained = 3 if last_move in (HIT, DOUBLE) else 2
    moves = [SPLIT] * splits + [HIT] * (card_count - explained) + [last_move]
    return " ".join(MOVE_NAMES[move] for move in moves if move != NO_MOVE)
