"""Turning the rounds that a game's `play` has played into the rows that are stored."""

from array import array
from collections.abc import Sequence
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from jackblack_db.core.batch import CodedColumn, Columns, as_arrays, columns_of
from jackblack_db.engine.plain.trial import PlayedHand, PlayedRound
from jackblack_db.engine.plain.views import Decision
from jackblack_db.engine.recorder import column_of, draw_keys, positions_within

_WORDS = dict(enumerate((None, "win", "tie", "loss")))
_CODES: Any = {word: code for code, word in _WORDS.items()}


class Rounds:
    """Some trials' rounds, laid end to end. Their keys are worked out for a whole batch at once."""

    def __init__(self, first_trial: int, first_round: int) -> None:
        self.first_trial, self.first_round, self.size = first_trial, first_round, 0
        self._round_counts: list[int] = []
        self.decision_counts: list[int] = []
        self._hands: list[PlayedHand] = []
        self._decisions: list[Decision] = []

    def add(self, rounds: Sequence[PlayedRound]) -> None:
        self._round_counts.append(len(rounds))
        for hands, decisions in rounds:
            self._hands += hands
            self._decisions += decisions
            self.decision_counts.append(len(decisions))
            self.size += len(decisions)
            for hand in hands:
                self.size += len(hand[0]) + 1

    def tables(self, seats: int, values: Sequence[int | None]) -> dict[str, Columns]:
        held, counts, totals, outcomes = zip(*self._hands, strict=True)
        sizes = np.array(self._round_counts)
        trial_nos = np.arange(len(sizes)) + self.first_trial
        round_nos = np.arange(sizes.sum()) + self.first_round
        hands: dict[str, Any] = {
            "round_no": column_of(round_nos.repeat(seats)),
            "seat": array("q", range(1, seats + 1)) * len(round_nos),
            "card_count": array("q", map(len, held)),
        }
        card_nos = array("q", chain.from_iterable(held))
        counted = [
            (round_no, seat, counter, amount)
            for round_no, seat, own in zip(hands["round_no"], hands["seat"], counts, strict=True)
            if own
            for counter, amount in sorted(own.items())
            if amount
        ]
        tables: dict[str, Columns] = {
            "trials": {
                "trial_no": column_of(trial_nos),
                "first_round": column_of(sizes.cumsum() - sizes + self.first_round),
                "round_count": column_of(sizes),
                "ending": CodedColumn(array("q", [0]) * len(sizes), {0: "played"}),
            },
            "rounds": {
                "round_no": column_of(round_nos),
                "trial_no": column_of(trial_nos.repeat(sizes)),
            },
            "hands": {
                **hands,
                **as_arrays({"total": totals}),
                "busted": CodedColumn(array("q", [0]) * len(held), {0: None}),
                "outcome": CodedColumn(array("q", map(_CODES.get, outcomes)), _WORDS),
            },
            "decisions": {
                "round_no": column_of(round_nos.repeat(self.decision_counts)),
                "decision_no": column_of(positions_within(np.array(self.decision_counts))),
                "seat": array("q", map(itemgetter(0), self._decisions)),
                "action": list(map(itemgetter(1), self._decisions)),
            },
            "hand_counts": as_arrays(
                columns_of(("round_no", "seat", "counter", "amount"), counted)
            ),
        }
        drawn = {"card_no": card_nos, **as_arrays({"value": [values[n] for n in card_nos]})}
        return tables | {"draws": {**draw_keys(hands), **drawn}}
