"""The loop's log: making room for it, and copying it out as columns."""

from array import array
from collections.abc import Iterator
from itertools import accumulate, chain, repeat

from jackblack_db.core.batch import CodedColumn, Columns
from jackblack_db.engine.loops import zeros
from jackblack_db.games.jackblack import loop
from jackblack_db.games.jackblack.loop import Inputs, Log

_OUTCOMES = {loop.WIN: "win", loop.TIE: "tie", loop.LOSS: "loss"}
_ENDINGS = ("exhausted", "reset", "dropped")
DRAWS_PER_BATCH = 100_000


def most_draws(inputs: Inputs) -> int:
    """A trial's last round can start on the deck's last card and fill every hand."""
    return len(inputs.lows) + inputs.seats * loop.MOST_CARDS_IN_HAND


def new_log(inputs: Inputs, trials: int) -> Log:
    draws = trials * most_draws(inputs)
    hands = trials * (len(inputs.lows) + inputs.seats)
    # Narrow columns matter when one trial has millions of cards.
    return Log(
        used=zeros(2),
        draw_round=zeros(draws),
        draw_seat=zeros(draws, "b"),
        draw_position=zeros(draws, "b"),
        draw_card=zeros(draws),
        draw_value=zeros(draws, "h"),
        hand_round=zeros(hands),
        hand_seat=zeros(hands, "b"),
        hand_total=zeros(hands, "h"),
        hand_cards=zeros(hands, "b"),
        hand_busted=zeros(hands, "b"),
        hand_outcome=zeros(hands, "b"),
        trial_rounds=zeros(trials),
        trial_ending=zeros(trials, "b"),
    )


def pieces_of(
    log: Log, trial_numbers: range, first_round: int
) -> Iterator[tuple[dict[str, Columns], float]]:
    """Copy the log out, with the share copied so far. One huge trial comes in many pieces."""
    round_counts = log.trial_rounds[: len(trial_numbers)]
    trial_of_round = array("q", chain.from_iterable(map(repeat, trial_numbers, round_counts)))
    first: dict[str, Columns] = {
        "trials": {
            "trial_no": trial_numbers,
            "first_round": list(accumulate(round_counts[:-1], initial=first_round)),
            "round_count": round_counts,
            "ending": [_ENDINGS[code] for code in log.trial_ending[: len(trial_numbers)]],
        },
        "rounds": {
            "round_no": array("q", range(first_round, first_round + len(trial_of_round))),
            "trial_no": trial_of_round,
        },
    }
    pieces = 1 + log.used[loop.DRAWS] // DRAWS_PER_BATCH
    for piece in range(pieces):
        draws, hands = (
            slice(rows * piece // pieces, rows * (piece + 1) // pieces) for rows in log.used
        )
        tables = {"hands": _hand_columns(log, hands), "draws": _draw_columns(log, draws)}
        yield (first | tables if piece == 0 else tables), (piece + 1) / pieces


def _hand_columns(log: Log, rows: slice) -> Columns:
    return {
        "round_no": log.hand_round[rows],
        "seat": log.hand_seat[rows],
        "total": log.hand_total[rows],
        "card_count": log.hand_cards[rows],
        "busted": log.hand_busted[rows],
        "outcome": CodedColumn(log.hand_outcome[rows], _OUTCOMES),
    }


def _draw_columns(log: Log, rows: slice) -> Columns:
    return {
        "round_no": log.draw_round[rows],
        "seat": log.draw_seat[rows],
        "position": log.draw_position[rows],
        "card_no": log.draw_card[rows],
        "value": log.draw_value[rows],
    }
