"""What a Dou Dizhu strategy is shown, when it bids and when it plays."""

from array import array
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from jackblack_db.games.doudizhu.cards import text_of, text_of_play
from jackblack_db.games.doudizhu.play_table import NO_PLAY, PlayTable
from jackblack_db.games.doudizhu.plays import PASS, Play
from jackblack_db.games.doudizhu.policies import greedy_bid, greedy_play
from jackblack_db.games.doudizhu.rules import HIGHEST_BID, on_same_side

BIDS = (PASS, *map(str, range(1, HIGHEST_BID + 1)))
"""Each bid as an action. A pass is a bid of 0."""


class Turn(NamedTuple):
    seat: int
    action: str


class BidView(NamedTuple):
    """What a Dou Dizhu strategy's `bid` is told. `bid` is the highest so far, or 0.

    `bids` has every turn of the auction so far, and `basic` is what `greedy` would answer.
    """

    seat: int
    packed_hand: int
    bid: int
    bids: tuple[Turn, ...]
    trial_no: int
    random: Random
    round_no: int = 1

    @property
    def for_bid(self) -> bool:
        """This marks the view as one to show to a strategy's `bid`, and not to its `decide`."""
        return True

    @property
    def run_round_no(self) -> int:
        return self.trial_no

    @property
    def hand(self) -> str:
        return text_of(self.packed_hand)

    @property
    def legal(self) -> tuple[str, ...]:
        return PASS, *BIDS[self.bid + 1 :]

    @property
    def basic(self) -> str:
        return BIDS[greedy_bid(self.packed_hand, self.bid)]


class DouDizhuView(NamedTuple):
    """What a Dou Dizhu strategy is told. Seats count from 1, and cards are in rank order.

    `plays` are those that it may make now, and `last_play` is the one to beat, which `last_seat`
    made. `to_beat` is its cards, or None when leading. `history` has every turn
    so far, and `cards_left` a count for each seat. `basic` is what `greedy` would answer.

    After an auction, `bid` is the winning bid, `bids` has its turns, and `kitty` is the three
    cards that the landlord took.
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
    bid: int = 0
    bids: tuple[Turn, ...] = ()
    kitty: str = ""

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

    @property
    def basic(self) -> str:
        table = PlayTable()
        legal = memoryview(array("H", map(table.number_of, self.plays)))
        to_beat = NO_PLAY if self.last_play is None else table.number_of(self.last_play)
        is_partners = on_same_side(self.seat, self.last_seat, self.landlord)
        return table.plays[greedy_play(table.arrays, legal, to_beat, is_partners)].cards or PASS
