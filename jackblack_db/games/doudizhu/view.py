"""What a user's Dou Dizhu strategy can see, and the host that asks it on the loop's behalf."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.engine.strategies import checked_strategy, own_random
from jackblack_db.games.doudizhu.cards import text_of, text_of_play
from jackblack_db.games.doudizhu.loop import DealState
from jackblack_db.games.doudizhu.patterns import PASS, Play, classify
from jackblack_db.games.doudizhu.play_table import NO_PLAY, PlayTable
from jackblack_db.games.doudizhu.rules import SEATS

_play_of = cache(classify)


class Turn(NamedTuple):
    seat: int
    action: str


class DouDizhuView(NamedTuple):
    """What a Dou Dizhu strategy is told. Seats count from 1, and cards are in rank order.

    `plays` are those that it may make now, and `last_play` is the one to beat, which `last_seat`
    made. `to_beat` is its cards, or None when leading. `history` has every turn
    so far, and `cards_left` a count for each seat.
    """

    seat: int
    landlord: int
    packed_hand: int
    plays: Sequence[Play]
    last_play: Play | None
    last_seat: int
    history: tuple[Turn, ...]
    cards_left: tuple[int, ...]
    trial_no: int
    random: Random
    round_no: int = 1

    @property
    def run_round_no(self) -> int:
        """The round's number in the tables. A trial is one deal, so this is the trial's."""
        return self.trial_no

    @property
    def hand(self) -> str:
        return text_of(self.packed_hand)

    @property
    def is_landlord(self) -> bool:
        return self.seat == self.landlord

    @property
    def to_beat(self) -> str | None:
        return None if self.last_play is None else self.last_play.cards

    @property
    def legal(self) -> tuple[str, ...]:
        plays = tuple([text_of_play(play.packed) for play in self.plays])
        return plays if self.last_play is None else (*plays, PASS)


class StrategyHost:
    """The loop's `Host` for users' strategies. It turns numbers into views, and answers back."""

    def __init__(self, setup: Setup, state: DealState, play_table: PlayTable) -> None:
        self._seed, self._state, self._play_table = setup.seed, state, play_table
        self._strategies = {
            seat: checked_strategy(player)
            for seat, player in enumerate(setup.players)
            if has_own_strategy(player)
        }

    def start_deal(self, trial_no: int, landlord: int) -> None:
        self._trial_no, self._landlord = trial_no, landlord
        self._history: list[Turn] = []
        self._randoms = {
            seat: own_random(self._seed, trial_no, seat + 1) for seat in self._strategies
        }

    def see_turn(self, seat: int, play: int) -> None:
        action = PASS if play == NO_PLAY else self._play_table.plays[play].cards
        self._history.append(Turn(seat + 1, action))

    def decide(self, seat: int, legal: memoryview, to_beat: int, last_seat: int) -> int:
        if not legal:
            # About half of all turns are forced passes, and need no view.
            return NO_PLAY
        plays = self._play_table.plays
        view = DouDizhuView(
            seat=seat + 1,
            landlord=self._landlord + 1,
            packed_hand=self._state.hands[seat],
            plays=tuple([plays[number] for number in legal]),
            last_play=None if to_beat == NO_PLAY else plays[to_beat],
            last_seat=last_seat + 1,
            history=tuple(self._history),
            cards_left=tuple(self._state.cards_left[:SEATS]),
            trial_no=self._trial_no,
            random=self._randoms[seat],
        )
        action = self._strategies[seat](view)
        return NO_PLAY if action == PASS else self._play_table.number_of(_play_of(action))
