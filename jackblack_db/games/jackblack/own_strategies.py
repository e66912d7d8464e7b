"""Calling users' own strategies from the loop, with a view of what their seat can see."""

from functools import partial
from random import Random

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.engine.learning import RoundListener
from jackblack_db.engine.strategies import Past, checked_strategy, own_random
from jackblack_db.games.jackblack.loop import Scratch
from jackblack_db.games.jackblack.rules import Rules
from jackblack_db.games.jackblack.strategies import HIT, STAND, JackBlackView

# A run makes millions of views, and this is quicker than the class's own constructor.
_new_view = partial(tuple.__new__, JackBlackView)


class StrategyCaller:
    """The loop's `Host`. Call `start_trial` before each trial."""

    def __init__(self, setup: Setup, scratch: Scratch, listener: RoundListener | None) -> None:
        self._setup, self._scratch, self._listener = setup, scratch, listener
        self._rounds_done = 0
        self._seats, self._target = len(setup.players), Rules.read(setup.rules).target
        self._earlier_hands: tuple[tuple[Card, ...], ...] = ()
        self._strategies = {
            seat: checked_strategy(player)
            for seat, player in enumerate(setup.players)
            if has_own_strategy(player)
        }

    def start_trial(self, trial_no: int) -> None:
        self.round_no = self._seat = 0
        self._trial_no = trial_no
        self._randoms: dict[int, Random] = {
            seat: own_random(self._setup.seed, trial_no, seat + 1) for seat in self._strategies
        }
        self._order: list[Card] = []
        self._seen: list[Card] = []

    def hits(
        self, round_no: int, seat: int, start: int, drawn: int, sums: int, to_beat: int
    ) -> bool:
        """Return whether the seat hits. The round began at the place `start`; `drawn` is next."""
        if seat == self._seat and round_no == self.round_no:
            self._cards += (self._order[drawn - 1],)
        else:
            self._start_hand(round_no, seat, start)
        # The total is the mask's highest bit, and `sums & -sums` keeps only its lowest.
        total, lowest = sums.bit_length() - 1, (sums & -sums).bit_length() - 1
        view = _new_view((self._cards, total, lowest, to_beat, *self._rest_of_view))
        return self._decide(view) == HIT

    def end_round(self, winning_score: int | None, is_dropped: bool) -> None:
        if self._listener is None:
            return
        self._rounds_done += not is_dropped
        scores = self._scratch.scores[: self._seats]
        self._listener(None if is_dropped else [float(score == winning_score) for score in scores])

    def _start_hand(self, round_no: int, seat: int, start: int) -> None:
        """Work out the fields of the view that stay the same until the hand ends."""
        if round_no != self.round_no:
            self._start_round(round_no, start)
        while len(self._earlier_hands) < seat:
            self._earlier_hands += (self._finished_hand(len(self._earlier_hands), start),)
        self._seat, self._decide = seat, self._strategies[seat]
        self._cards: tuple[Card, ...] = (self._order[start + seat],)
        self._rest_of_view = (
            seat + 1,
            self._seats,
            self._earlier_hands,
            self._seen_before_round,
            self._trial_no,
            round_no,
            self._randoms[seat],
            (HIT, STAND),
            self._target,
            self._rounds_done + 1 if self._listener else None,
        )

    def _start_round(self, round_no: int, start: int) -> None:
        # The loop shuffles after `start_trial`, so the order cannot be read any sooner.
        if not self._order:
            self._order = list(map(self._setup.deck.cards.__getitem__, self._scratch.order))
        self.round_no = round_no
        self._seen += self._order[len(self._seen) : start]
        self._seen_before_round = Past(self._seen)
        self._earlier_hands = ()

    def _finished_hand(self, seat: int, start: int) -> tuple[Card, ...]:
        hits_end = self._scratch.hits_end
        first_hit = hits_end[seat - 1] if seat > 0 else start + self._seats
        return (self._order[start + seat], *self._order[first_hit : hits_end[seat]])
