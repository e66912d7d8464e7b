"""The loop's log: writing deals into it, and copying them out as the columns of tables.

A trial is one deal, so a trial's number is also that of its round.
"""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.engine.loops import Ints, zeros
from jackblack_db.engine.row_logs import append_row, take_columns
from jackblack_db.games.doudizhu.cards import DECK, value_of
from jackblack_db.games.doudizhu.patterns import PASS, Play
from jackblack_db.games.doudizhu.rules import SEATS

_DRAW_COLUMNS = ("round_no", "seat", "position", "card_no", "value")
_HAND_COLUMNS = ("round_no", "seat", "total", "card_count", "outcome")
_TURN_COLUMNS = ("round_no", "play_no", "seat", "play")
_OUTCOMES = {0: "loss", 1: "win"}
# Every play uses up a card, and at most two passes follow it.
_MOST_TURNS = SEATS * len(DECK)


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
