"""The loop's log: writing a round into it, and copying it out as columns."""

from array import array
from typing import NamedTuple

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.engine.loops import Ints, zeros
from jackblack_db.games.blackjack.rules import MOST_HANDS, TARGET
from jackblack_db.games.blackjack.seats import Seats
from jackblack_db.games.blackjack.shoe import (
    COUNT_AT_BET,
    LEFT_AT_BET,
    NOT_SHUFFLED,
    ON_TABLE,
    SHUFFLED_AFTER,
    Shoe,
    points_at,
    true_count,
)
from jackblack_db.games.blackjack.table import (
    ACE,
    ACE_BONUS,
    ACTIONS,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    hard_total,
    is_soft,
    total_of,
)

_NO_TOTAL, _NO_OUTCOME = 0, 2
_MOST_CARDS_IN_HAND = TARGET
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
}
_SPELLINGS: dict[tuple[str, str], dict[int, str | None]] = {
    ("trials", "ending"): {0: "broke", 1: "played"},
    ("hands", "total"): {_NO_TOTAL: None},
    ("hands", "outcome"): {1: "win", 0: "tie", -1: "loss", _NO_OUTCOME: None},
    ("blackjack_shoes", "shuffled_after"): {NOT_SHUFFLED: None},
}


class Log(NamedTuple):
    """For each table, how many numbers it holds and then its rows, end to end."""

    trials: Ints
    rounds: Ints
    hands: Ints
    draws: Ints
    bets: Ints
    shoes: Ints
    moves: Ints
    last_round_no: Ints


def new_log(rounds: int, players: int, most_hands: int, shoe_size: int) -> Log:
    hands = players * most_hands
    draws = min(shoe_size, (hands + 1) * _MOST_CARDS_IN_HAND)
    rows = zip((1, 1, players + 1, draws, players, 1, hands), _COLUMNS.values(), strict=True)
    tables = [zeros(1 + rounds * count * len(columns), "q") for count, columns in rows]
    return Log._make([*tables, zeros(1, "q")])


def log_sitting(log: Log, trial_no: int, rounds: int, has_money: bool) -> None:
    _add(log.trials, (trial_no, log.last_round_no[0] + 1 - rounds, rounds, int(has_money)))


def log_round(log: Log, seats: Seats, shoe: Shoe, trial_no: int) -> None:
    log.last_round_no[0] += 1
    round_no, players = log.last_round_no[0], len(seats.systems)
    left, count = shoe.state[LEFT_AT_BET], shoe.state[COUNT_AT_BET]
    _add(log.rounds, (round_no, trial_no))
    _add(log.shoes, (round_no, left, count, true_count(count, left), shoe.state[SHUFFLED_AFTER]))
    for seat in range(players):
        if seats.bets[seat]:
            _log_seat(log, seats, shoe, round_no, seat)
    cards = _log_draws(log, seats, shoe, round_no, players * MOST_HANDS, 0)
    total = total_of(seats.hands[players * MOST_HANDS])
    _add(log.hands, (round_no, players + 1, total, cards, int(total > TARGET), _NO_OUTCOME))


def _log_seat(log: Log, seats: Seats, shoe: Shoe, round_no: int, seat: int) -> None:
    bet, held, cards, net, total, all_bust = seats.bets[seat], seats.held[seat], 0, 0, 0, True
    for hand in range(held):
        slot = seat * MOST_HANDS + hand
        count = _log_draws(log, seats, shoe, round_no, slot, cards)
        total, move, won = total_of(seats.hands[slot]), seats.last_moves[slot], seats.nets[slot]
        if held > 1 or move > STAND:
            _add(log.moves, (round_no, seat + 1, hand + 1, cards + 1, count, total))
            _add(log.moves, (bet << (move == DOUBLE), won, seats.splits[slot], move))
        cards, net, all_bust = cards + count, net + won, all_bust and total > TARGET
    total, outcome = total if held == 1 else _NO_TOTAL, int(net > 0) - int(net < 0)
    _add(log.hands, (round_no, seat + 1, total, cards, int(all_bust), outcome))
    _add(log.bets, (round_no, seat + 1, bet, net, seats.bankrolls[seat]))


def _log_draws(log: Log, seats: Seats, shoe: Shoe, round_no: int, slot: int, before: int) -> int:
    """Returns the number of the hand's cards. In a soft hand the first ace is the 11."""
    count, bonus = 0, ACE_BONUS * is_soft(seats.hands[slot])
    for place in range(shoe.state[ON_TABLE]):
        if shoe.holders[place] == slot:
            count, value = count + 1, hard_total(points_at(shoe, place))
            if points_at(shoe, place) == ACE:
                value, bonus = value + bonus, 0
            seat_no, card_no = slot // MOST_HANDS + 1, shoe.dealt[place] + 1
            _add(log.draws, (round_no, seat_no, before + count, card_no, value))
    return count


def _add(table: Ints, numbers: tuple[int, ...]) -> None:
    end = table[0]
    for number in numbers:
        end += 1
        table[end] = number
    table[0] = end


def take_tables(log: Log, *, with_shoes: bool) -> dict[str, Columns]:
    """Empty the log."""
    tables: dict[str, Columns] = {}
    for (name, columns), numbers in zip(_COLUMNS.items(), log, strict=False):
        assert isinstance(numbers, array)
        used, numbers[0] = numbers[0], 0
        found = {c: numbers[at : used + 1 : len(columns)] for at, c in enumerate(columns, 1)}
        spelt = {
            c: CodedColumn(found[c], words) for (t, c), words in _SPELLINGS.items() if t == name
        }
        tables[name] = {**found, **spelt}
    moves = dict(tables["blackjack_moves"])
    actions = map(_actions, moves.pop("splits"), moves["card_count"], moves.pop("last_move"))
    tables["blackjack_moves"] = {**moves, "actions": list(actions)}
    if not with_shoes:
        del tables["blackjack_shoes"]
    return tables


def _actions(splits: int, card_count: int, last_move: int) -> str:
    """
    >>> _actions(1, 4, STAND), _actions(0, 3, DOUBLE), _actions(0, 3, HIT)
    ('split hit hit stand', 'double', 'hit')
    """
    hits = card_count - 2 - (last_move in (HIT, DOUBLE))
    moves = [SPLIT] * splits + [HIT] * hits + [last_move]
    return " ".join(ACTIONS[move] for move in moves if move)
