"""Putting the loop's questions to users' strategies."""

from random import Random

from jackblack_db.core.cards import Card
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.engine.strategies import Past, own_random, refereed
from jackblack_db.games.jackblack.loop import Scratch
from jackblack_db.games.jackblack.strategies import HIT, JackBlackView


class UnstoredRound(BaseException):
    """A replay has reached a round that was dropped, whose decisions nobody kept."""


class Questioner:
    """The loop's `ask`, for one trial at a time."""

    def __init__(self, setup: Setup, scratch: Scratch) -> None:
        self._setup, self._scratch = setup, scratch
        self._seats = len(setup.players)
        self._hands: tuple[tuple[Card, ...], ...] = ()
        self._strategies = {
            seat: refereed(player)
            for seat, player in enumerate(setup.players)
            if has_own_strategy(player)
        }

    def start_trial(self, trial_no: int) -> None:
        self.round_no = 0
        self._trial_no = trial_no
        self._randoms: dict[int, Random] = {
            seat: own_random(self._setup.seed, trial_no, seat + 1) for seat in self._strategies
        }
        self._dealt: list[Card] = []
        self._seen: list[Card] = []

    def __call__(
        self, round_no: int, seat: int, start: int, drawn: int, sums: int, best: int
    ) -> bool:
        if round_no != self.round_no:
            self._start_round(round_no, start)
        dealt, ends, hands = self._dealt, self._scratch.hits_end, self._hands
        while len(hands) < seat:
            hands = self._hands = (*hands, self._hand(len(hands), start, ends[len(hands)]))
        first_hit = ends[seat - 1] if seat else start + self._seats
        view = JackBlackView(
            (dealt[start + seat], *dealt[first_hit:drawn]),
            sums.bit_length() - 1,
            (sums & -sums).bit_length() - 1,
            best,
            seat + 1,
            self._seats,
            hands,
            self._past,
            self._trial_no,
            round_no,
            self._randoms[seat],
        )
        return self._strategies[seat](view) == HIT

    def _start_round(self, round_no: int, start: int) -> None:
        if not self._dealt:
            self._dealt = list(map(self._setup.deck.cards.__getitem__, self._scratch.order))
        self.round_no = round_no
        self._seen += self._dealt[len(self._seen) : start]
        self._past = Past(self._seen)
        self._hands = ()

    def _hand(self, seat: int, start: int, end: int) -> tuple[Card, ...]:
        first_hit = self._scratch.hits_end[seat - 1] if seat else start + self._seats
        return (self._dealt[start + seat], *self._dealt[first_hit:end])
