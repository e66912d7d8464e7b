"""What a Dou Dizhu player can see."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from jackblack_db.games.doudizhu.cards import text_of
from jackblack_db.games.doudizhu.patterns import Play

PASS = "pass"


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
    def hand(self) -> str:
        return text_of.__wrapped__(self.packed_hand)

    @property
    def is_landlord(self) -> bool:
        return self.seat == self.landlord

    @property
    def to_beat(self) -> str | None:
        return None if self.last_play is None else self.last_play.cards

    @property
    def legal(self) -> tuple[str, ...]:
        return (*(play.cards for play in self.plays), *[PASS] * (self.last_play is not None))
