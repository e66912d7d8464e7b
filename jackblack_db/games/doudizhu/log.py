"""The log that Dou Dizhu's loop writes, and the rows that are made from it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.engine.loops import Ints, zeros
from jackblack_db.engine.row_logs import append_row, take_columns
from jackblack_db.games.doudizhu.cards import DECK, value_of
from jackblack_db.games.doudizhu.plays import PASS, PATTERNS, Play
from jackblack_db.games.doudizhu.rules import HIGHEST_BID, SEATS

LOSS, WIN, VOID = range(3)

_DRAW_COLUMNS = ("round_no", "seat", "position", "card_no", "value")
_HAND_COLUMNS = ("round_no", "seat", "total", "card_count", "outcome")
_TURN_COLUMNS = ("round_no", "play_no", "seat", "play")
_BID_COLUMNS = ("round_no", "bid_no", "seat", "bid")
_SCORE_COLUMNS = ("round_no", "seat", "is_landlord", "bid", "is_spring", "stake", "points")
_OUTCOMES = {LOSS: "loss", WIN: "win", VOID: "tie"}
_ENDINGS = {LOSS: "out", WIN: "out", VOID: "void"}
# SQLite tries these in order, and most turns are passes.
_PATTERNS = (PASS, *PATTERNS)
# Every play uses up a card, and at most two passes follow it.
_MOST_TURNS = SEATS * len(DECK)
# An auction has at most three bids, with no more than two passes for each.
_MOST_BIDS = SEATS * HIGHEST_BID


class DealLog(NamedTuple):
    """Each array starts with how many numbers it holds, and then has its rows, end to end."""

    draws: Ints
    hands: Ints
    turns: Ints
    bids: Ints
    scores: Ints


def new_log(deals: int) -> DealLog:
    return DealLog(
        draws=zeros(1 + deals * len(DECK) * len(_DRAW_COLUMNS), "q"),
        hands=zeros(1 + deals * SEATS * len(_HAND_COLUMNS), "q"),
        turns=zeros(1 + deals * _MOST_TURNS * len(_TURN_COLUMNS), "q"),
        bids=zeros(1 + deals * _MOST_BIDS * len(_BID_COLUMNS), "q"),
        scores=zeros(1 + deals * SEATS * len(_SCORE_COLUMNS), "q"),
    )


def log_draw(log: DealLog, trial_no: int, seat: int, position: int, card: int, rank: int) -> None:
    append_row(log.draws, (trial_no, seat + 1, position + 1, card + 1, value_of(rank)))


def log_hand(log: DealLog, trial_no: int, seat: int, dealt: int, left: int, outcome: int) -> None:
    append_row(log.hands, (trial_no, seat + 1, left, dealt, outcome))


def log_turn(log: DealLog, trial_no: int, turn_no: int, seat: int, play: int) -> None:
    append_row(log.turns, (trial_no, turn_no, seat + 1, play))


def log_bid(log: DealLog, trial_no: int, bid_no: int, seat: int, bid: int) -> None:
    append_row(log.bids, (trial_no, bid_no, seat + 1, bid))


def log_score(
    log: DealLog,
    trial_no: int,
    seat: int,
    is_landlord: bool,
    bid: int,
    is_spring: bool,
    stake: int,
    points: int,
) -> None:
    row = trial_no, seat + 1, int(is_landlord), bid, int(is_spring), stake, points
    append_row(log.scores, row)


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
            "ending": [_ENDINGS[outcome] for outcome in outcomes.numbers[::SEATS]],
        },
        "rounds": {"round_no": numbers, "trial_no": numbers},
        "hands": {**hands, "busted": [None] * len(outcomes), "outcome": outcomes},
        "doudizhu_plays": {**turns, **described},
        "doudizhu_bids": take_columns(log.bids, _BID_COLUMNS),
        "doudizhu_scores": take_columns(log.scores, _SCORE_COLUMNS),
        "draws": take_columns(log.draws, _DRAW_COLUMNS),
    }


def _describe_plays(numbers: Ints, plays: Sequence[Play]) -> Columns:
    """Return the columns that say what each turn's play was."""
    import numpy as np

    from jackblack_db.engine.recorder import column_of

    # A few plays are made again and again, so each is described once.
    turns = np.asarray(numbers)
    described, texts = np.zeros((len(plays), 3), np.int64), np.empty(len(plays), object)
    for number in np.flatnonzero(np.bincount(turns)).tolist():
        described[number], texts[number] = _description(plays[number]), plays[number].cards
    patterns, low_values, lengths = map(column_of, described[turns].T)
    return {
        "pattern": CodedColumn(patterns, dict(enumerate(_PATTERNS))),
        "cards": texts[turns].tolist(),
        "low_value": low_values,
        "length": lengths,
    }


@cache
def _description(play: Play) -> tuple[int, int, int]:
    """Its pattern's number, the value of its lowest rank, and its length."""
    low_value = 0 if play.pattern == PASS else value_of(play.low)
    return _PATTERNS.index(play.pattern), low_value, play.length
