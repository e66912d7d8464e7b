"""The state of a game of War, and the log of its turns, in arrays that compiled code can use.

Seats and cards are counted from 0. An array that holds cards for every seat gives each seat
`SEAT_ROOM` places, starting at `seat * SEAT_ROOM`.
"""

from array import array
from typing import NamedTuple

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.core.checks import seed_of
from jackblack_db.core.intrinsics import unsigned
from jackblack_db.core.runs import Setup
from jackblack_db.engine.loops import PADDING, Ints, zeros
from jackblack_db.engine.row_logs import append_row, take_columns
from jackblack_db.games.war.rules import DECK, Rules

SEAT_ROOM = 64
"""This holds the whole deck, and is a power of two so that a mask can wrap a place round."""
_RING_MASK = SEAT_ROOM - 1
NOBODY = -1
NO_RANK = 0
WON, CYCLE, TURN_LIMIT, STOPPED, LOG_FULL = range(5)
"""The ways in which a game can end. After `LOG_FULL` it has to be played again."""

_WIN, _TIE, _LOSS = range(3)
_OUTCOMES = {_WIN: "win", _TIE: "tie", _LOSS: "loss"}
_ENDINGS = {WON: "winner", CYCLE: "cycle", TURN_LIMIT: "turn-limit", STOPPED: "stopped"}

_TRIAL_COLUMNS = ("trial_no", "first_round", "round_count", "ending")
_ROUND_COLUMNS = ("round_no", "trial_no")
_WAR_COLUMNS = ("round_no", "war_no", "rank", "tied_players")
_HAND_COLUMNS = ("round_no", "seat", "total", "card_count", "outcome")
_CARD_COLUMNS = ("round_no", "seat", "position", "card_no", "value", "war_no", "face_up")


class Piles(NamedTuple):
    """The players' piles. Each is a ring buffer, and `tops` counts the cards taken from it."""

    cards: Ints
    tops: Ints
    sizes: Ints


class LaidCards(NamedTuple):
    """What each seat has laid in this turn. `war_nos` is 0 for the card that opens the turn."""

    cards: Ints
    war_nos: Ints
    face_up: Ints
    counts: Ints


class WarTable(NamedTuple):
    """A run's fixed values, and the working space for one game at a time."""

    ranks: Ints
    seats: int
    shuffles_pots: bool
    max_turns: int
    last_ending: int
    """How a game ends that is still going after `max_turns`: `TURN_LIMIT` or `STOPPED`."""
    seed: int

    unshuffled: Ints
    deck: Ints
    piles: Piles
    earlier_piles: Piles
    """A copy of `piles` from an earlier turn, which is kept to find cycles."""
    showing: Ints
    """The rank that each seat has face up, or `NO_RANK` if it can no longer win this turn."""
    pot: Ints
    laid: LaidCards


def new_table(setup: Setup) -> WarTable:
    rules, seats, deck_size = Rules.read(setup.rules), len(setup.players), len(setup.deck)

    def per_seat() -> Ints:
        return zeros(seats + PADDING, "q")

    def per_card(typecode: str) -> Ints:
        return zeros(seats * SEAT_ROOM + PADDING, typecode)

    return WarTable(
        ranks=array("q", (card.value or NO_RANK for card in setup.deck.cards)),
        seats=seats,
        shuffles_pots=rules.return_order == "shuffled",
        max_turns=rules.stop_after if rules.is_stopped else rules.max_turns,
        last_ending=STOPPED if rules.is_stopped else TURN_LIMIT,
        seed=seed_of(setup),
        unshuffled=zeros(deck_size, "I"),
        deck=zeros(deck_size, "I"),
        piles=Piles(per_card("I"), per_seat(), per_seat()),
        earlier_piles=Piles(per_card("I"), per_seat(), per_seat()),
        showing=per_seat(),
        pot=zeros(deck_size + PADDING, "I"),
        laid=LaidCards(per_card("I"), per_card("q"), per_card("q"), per_seat()),
    )


def take_top(piles: Piles, seat: int) -> int:
    index = unsigned(seat)
    top = piles.tops[index]
    piles.tops[index] = top + 1
    piles.sizes[index] -= 1
    return piles.cards[unsigned(seat * SEAT_ROOM + (top & _RING_MASK))]


def put_under(piles: Piles, seat: int, card: int) -> None:
    index = unsigned(seat)
    size = piles.sizes[index]
    piles.sizes[index] = size + 1
    piles.cards[unsigned(seat * SEAT_ROOM + ((piles.tops[index] + size) & _RING_MASK))] = card


def copy_piles(source: Piles, target: Piles, seats: int) -> None:
    for seat in range(seats):
        target.tops[seat], target.sizes[seat] = 0, source.sizes[seat]
        for depth in range(source.sizes[seat]):
            target.cards[seat * SEAT_ROOM + depth] = _card_at(source, seat, depth)


def are_same_piles(first: Piles, second: Piles, seats: int) -> bool:
    for seat in range(seats):
        size = first.sizes[unsigned(seat)]
        if size != second.sizes[unsigned(seat)]:
            return False
        for depth in range(size):
            if _card_at(first, seat, depth) != _card_at(second, seat, depth):
                return False
    return True


def add_laid_card(laid: LaidCards, seat: int, card: int, war_no: int, face_up: bool) -> None:
    place = unsigned(seat * SEAT_ROOM + laid.counts[seat])
    laid.cards[place], laid.war_nos[place], laid.face_up[place] = card, war_no, face_up
    laid.counts[seat] += 1


def _card_at(piles: Piles, seat: int, depth: int) -> int:
    return piles.cards[seat * SEAT_ROOM + ((piles.tops[seat] + depth) & _RING_MASK)]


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
