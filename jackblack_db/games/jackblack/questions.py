"""Putting the loop's questions to users' strategies."""

from functools import partial
from random import Random

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.engine.strategies import Past, checked_strategy, own_random
from jackblack_db.games.jackblack.loop import Scratch
from jackblack_db.games.jackblack.strategies import HIT, STAND, JackBlackView

# A run makes millions of views, and this is quicker than the class's own constructor.
_new_view = partial(tuple.__new__, JackBlackView)


class UnstoredRound(BaseException):
    """A replay has reached a round that was dropped, whose decisions nobody kept."""


class Questioner:
    """The loop's `ask`, for one trial at a time."""

    def __init__(self, setup: Setup, scratch: Scratch) -> None:
        self._setup, self._scratch = setup, scratch
        self._seats = len(setup.players)
        self._hands: tuple[tuple[Card, ...], ...] = ()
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
        self._dealt: list[Card] = []
        self._seen: list[Card] = []

    def __call__(
        self, round_no: int, seat: int, start: int, drawn: int, sums: int, best: int
    ) -> bool:
        if seat == self._seat and round_no == self.round_no:
            self._cards += (self._dealt[drawn - 1],)
        else:
            self._start_hand(round_no, seat, start)
        total, lowest = sums.bit_length() - 1, (sums & -sums).bit_length() - 1
        return self._decide(_new_view((self._cards, total, lowest, best, *self._table))) == HIT

    def _start_hand(self, round_no: int, seat: int, start: int) -> None:
        """Work out what stays the same until the hand ends."""
        if round_no != self.round_no:
            self._start_round(round_no, start)
        while len(self._hands) < seat:
            self._hands += (self._hand(len(self._hands), start),)
        self._seat, self._decide = seat, self._strategies[seat]
        self._cards: tuple[Card, ...] = (self._dealt[start + seat],)
        self._table = (
            seat + 1,
            self._seats,
            self._hands,
            self._past,
            self._trial_no,
            round_no,
            self._randoms[seat],
            (HIT, STAND),
        )

    def _start_round(self, round_no: int, start: int) -> None:
        if not self._dealt:
            self._dealt = list(map(self._setup.deck.cards.__getitem__, self._scratch.order))
        self.round_no = round_no
        self._seen += self._dealt[len(self._seen) : start]
        self._past = Past(self._seen)
        self._hands = ()

    def _hand(self, seat: int, start: int) -> tuple[Card, ...]:
        ends = self._scratch.hits_end
        first_hit = ends[seat - 1] if seat else start + self._seats
        return (self._dealt[start + seat], *self._dealt[first_hit : ends[seat]])
