"""A hand as its player knows it, and where each discard would leave it.

`mahjong analyse`, the `efficient` strategy and a user's view all rank discards here.
"""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple, TypedDict

from jackblack_db.games.mahjong.rules import KIND_NAMES, MELD_SIZE
from jackblack_db.games.mahjong.shanten import changed, is_complete, prospects

_DIGITS_AS_FLAGS = bytes.maketrans(b"01", b"\0\1")


class ImprovingTile(TypedDict):
    tile: str
    left: int


class Outlook(TypedDict):
    """A hand's shanten, and the tiles that lower it. Players call these its acceptance."""

    shanten: int
    tiles_left: int
    improving: list[ImprovingTile]


class Prospect(NamedTuple):
    """An `Outlook` that is quick to make. `improving` has a flag for each of the first kinds."""

    shanten: int
    tiles_left: int
    improving: bytes

    @property
    def rank(self) -> tuple[int, int]:
        """The best sorts first."""
        return self.shanten, -self.tiles_left


class Position(NamedTuple):
    """For each playing kind: the tiles concealed, those in called melds, and those not yet seen."""

    concealed: bytes
    called: bytes
    unseen: bytes

    @property
    def must_discard(self) -> bool:
        """A hand that has just drawn is as long as some melds and a pair."""
        return sum(self.concealed) % MELD_SIZE == 2

    @property
    def is_complete(self) -> bool:
        return self.must_discard and is_complete(self.concealed)

    def prospect(self) -> Prospect:
        """That of a hand which must discard is the one after its best discard."""
        if self.must_discard:
            return self.ranked_discards()[0][1]
        return self._prospect_of(self.concealed)

    def ranked_discards(self) -> list[tuple[int, Prospect]]:
        """Each kind that it holds, best first. Equals stay in the order of their kinds."""
        kinds = compress(range(len(self.concealed)), self.concealed)
        each = [(kind, self.after_discarding(kind)) for kind in kinds]
        return sorted(each, key=lambda discard: discard[1].rank)

    def after_discarding(self, kind: int) -> Prospect:
        return self._prospect_of(changed(self.concealed, [kind], -1))

    def melding(self, own: Sequence[int], claimed: Sequence[int]) -> "Position":
        """The position once its `own` tiles, and any that is `claimed`, have gone into a meld."""
        called = changed(self.called, [*own, *claimed], 1)
        return Position(changed(self.concealed, own, -1), called, self.unseen)

    def outlook(self, prospect: Prospect) -> Outlook:
        kinds = compress(zip(KIND_NAMES, self.unseen, strict=False), prospect.improving)
        return {
            "shanten": prospect.shanten,
            "tiles_left": prospect.tiles_left,
            "improving": [{"tile": name, "left": left} for name, left in kinds if left],
        }

    def _prospect_of(self, concealed: bytes) -> Prospect:
        shanten, kinds = prospects(concealed, self.called)
        flags = f"{kinds:b}"[::-1].encode().translate(_DIGITS_AS_FLAGS)
        return Prospect(shanten, sum(compress(self.unseen, flags)), flags)
