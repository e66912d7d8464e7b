"""The log that War's loop writes its turns to, and the columns that are made of it."""

from array import array
from typing import NamedTuple

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.engine.loops import Ints, zeros
from jackblack_db.engine.row_logs import append_row, take_columns
from jackblack_db.games.war.rules import DECK
from jackblack_db.games.war.table import (
    CYCLE,
    NO_RANK,
    NOBODY,
    SEAT_ROOM,
    STOPPED,
    TURN_LIMIT,
    WON,
    WarTable,
)

_WIN, _TIE, _LOSS = range(3)
_OUTCOMES = {_WIN: "win", _TIE: "tie", _LOSS: "loss"}
_ENDINGS = {WON: "winner", CYCLE: "cycle", TURN_LIMIT: "turn-limit", STOPPED: "stopped"}

_TRIAL_COLUMNS = ("trial_no", "first_round", "round_count", "ending")
_ROUND_COLUMNS = ("round_no", "trial_no")
_WAR_COLUMNS = ("round_no", "war_no", "rank", "tied_players")
_HAND_COLUMNS = ("round_no", "seat", "total", "card_count", "outcome")
_CARD_COLUMNS = ("round_no", "seat", "position", "card_no", "value", "war_no", "face_up")


class WarLog(NamedTuple):
    """Each array of rows starts with how many numbers it holds, and then has the rows end to end.

    `round_no` has one item, which is the number of the latest turn in the whole run.
    """

    trials: Ints
    rounds: Ints
    wars: Ints
    hands: Ints
    cards: Ints
    round_no: Ints
    card_limit: int


def new_log(card_limit: int, turns_before: int = 0) -> WarLog:
    """Make a log that is full once it has this many cards."""
    # The turn that fills the log may lay the whole deck. Nothing has more rows than the cards.
    most_rows = card_limit + len(DECK)

    def room_for(columns: tuple[str, ...]) -> Ints:
        return zeros(1 + most_rows * len(columns), "q")

    return WarLog(
        trials=room_for(_TRIAL_COLUMNS),
        rounds=room_for(_ROUND_COLUMNS),
        wars=room_for(_WAR_COLUMNS),
        hands=room_for(_HAND_COLUMNS),
        cards=room_for(_CARD_COLUMNS),
        round_no=array("q", [turns_before]),
        card_limit=card_limit,
    )


def is_full(log: WarLog) -> bool:
    return log.cards[0] >= log.card_limit * len(_CARD_COLUMNS)


def log_turn(log: WarLog, trial_no: int) -> None:
    """Start a turn, to which the wars and the hands that follow will belong."""
    log.round_no[0] += 1
    append_row(log.rounds, (log.round_no[0], trial_no))


def log_war(log: WarLog, war_no: int, rank: int, tied_players: int) -> None:
    append_row(log.wars, (log.round_no[0], war_no, rank, tied_players))


def log_hands(log: WarLog, table: WarTable, winner: int) -> None:
    """Log what each player laid in the turn, and how many cards they hold after it."""
    round_no, laid = log.round_no[0], table.laid
    for seat in range(table.seats):
        count = laid.counts[seat]
        if not count:
            continue
        outcome = _TIE if winner == NOBODY else _WIN if seat == winner else _LOSS
        append_row(log.hands, (round_no, seat + 1, table.piles.sizes[seat], count, outcome))
        for position in range(count):
            place = seat * SEAT_ROOM + position
            card, war_no, face_up = laid.cards[place], laid.war_nos[place], laid.face_up[place]
            value = table.ranks[card] if face_up else NO_RANK
            append_row(
                log.cards, (round_no, seat + 1, position + 1, card + 1, value, war_no, face_up)
            )


def log_game(log: WarLog, trial_no: int, turns: int, ending: int) -> None:
    append_row(log.trials, (trial_no, log.round_no[0] - turns + 1, turns, ending))


def drop_turns_after(log: WarLog, round_no: int) -> None:
    """Remove the later turns, which all belong to a game that `log_game` has not yet logged."""
    log.round_no[0] = round_no
    _drop_rows_after(log.rounds, len(_ROUND_COLUMNS), round_no)
    _drop_rows_after(log.wars, len(_WAR_COLUMNS), round_no)
    _drop_rows_after(log.hands, len(_HAND_COLUMNS), round_no)
    _drop_rows_after(log.cards, len(_CARD_COLUMNS), round_no)


def _drop_rows_after(rows: Ints, width: int, round_no: int) -> None:
    """The rows must have `round_no` as their first column."""
    while rows[0] and rows[rows[0] - width + 1] > round_no:
        rows[0] -= width


def take_tables(log: WarLog) -> dict[str, Columns]:
    """Return the logged rows by the names of their tables, and empty the log."""
    trials = take_columns(log.trials, _TRIAL_COLUMNS)
    hands = take_columns(log.hands, _HAND_COLUMNS)
    cards = take_columns(log.cards, _CARD_COLUMNS)
    card_key = {name: cards[name] for name in ("round_no", "seat", "position")}
    values = CodedColumn(cards["value"], {NO_RANK: None})
    all_null = CodedColumn(zeros(len(hands["seat"]), "q"), {0: None})
    return {
        "trials": {**trials, "ending": CodedColumn(trials["ending"], _ENDINGS)},
        "rounds": take_columns(log.rounds, _ROUND_COLUMNS),
        "hands": {**hands, "busted": all_null, "outcome": CodedColumn(hands["outcome"], _OUTCOMES)},
        "draws": {**card_key, "card_no": cards["card_no"], "value": values},
        "wars": take_columns(log.wars, _WAR_COLUMNS),
        "war_draws": {**card_key, "war_no": cards["war_no"], "face_up": cards["face_up"]},
    }
