"""What a Mahjong player can choose to do, and what the `efficient` strategy chooses."""

from collections.abc import Sequence
from typing import NamedTuple

from jackblack_db.games.mahjong.position import Position, Prospect
from jackblack_db.games.mahjong.rules import COPIES, KIND_NAMES, MELD_SIZE, PLAYING_KINDS, written

PASS, PUNG, KONG, CHOW, DISCARD = "pass", "pung", "kong", "chow", "discard"
CONCEALED_KONG, ADDED_KONG = "concealed kong", "added kong"
DRAW, REPLACEMENT, WIN = "draw", "replacement", "win"

_SUIT_SIZE, _SUITED_KINDS = 9, 27
_KINDS = range(PLAYING_KINDS)

# An action is text. A discard is its tile's name, and these are by the lowest kind in the meld.
_OWN_KONGS = [f"{KONG} {KIND_NAMES[kind]}" for kind in _KINDS]
_CHOWS = {
    low: f"{CHOW} {written(range(low, low + MELD_SIZE))}"
    for low in range(_SUITED_KINDS)
    if low % _SUIT_SIZE + MELD_SIZE <= _SUIT_SIZE
}
ACTIONS = (*KIND_NAMES[:PLAYING_KINDS], PASS, PUNG, KONG, *_CHOWS.values(), *_OWN_KONGS)
KIND_OF = {
    **{KIND_NAMES[kind]: kind for kind in _KINDS},
    **{action: kind for kind, action in enumerate(_OWN_KONGS)},
    **{action: low for low, action in _CHOWS.items()},
}


class Question(NamedTuple):
    """A choice to make. `offered` is the kind of a discard that may be claimed, or else None."""

    position: Position
    legal: tuple[str, ...]
    offered: int | None = None

    def own_tiles(self, action: str) -> list[int]:
        """Return the concealed tiles that go into the meld of a claim or a kong."""
        if self.offered is None:
            return [KIND_OF[action]] * self.position.concealed[KIND_OF[action]]
        if action in (PUNG, KONG):
            return [self.offered] * ((MELD_SIZE if action == PUNG else COPIES) - 1)
        return _rest_of_chow(KIND_OF[action], self.offered)

    def prospect(self, action: str) -> Prospect:
        """Where the action leaves the hand: for a chow or a pung, after the best discard too."""
        if action == PASS:
            return self.position.prospect()
        if is_discard(action):
            return self.position.after_discarding(KIND_OF[action])
        claimed = [] if self.offered is None else [self.offered]
        return self.position.melding(self.own_tiles(action), claimed).prospect()


def is_discard(action: str) -> bool:
    return action[0].isdigit()


def discards(concealed: Sequence[int]) -> list[str]:
    return [name for name, count in zip(KIND_NAMES, concealed, strict=False) if count]


def own_kongs(concealed: Sequence[int], pungs: Sequence[int]) -> list[str]:
    """Four of a kind make a kong, and so does a fourth tile for one of the player's `pungs`."""
    if COPIES not in concealed and not pungs:
        return []
    kinds = (k for k in _KINDS if concealed[k] == COPIES or (concealed[k] and k in pungs))
    return [_OWN_KONGS[kind] for kind in kinds]


def claims(concealed: Sequence[int], offered: int, *, may_chow: bool) -> list[str]:
    found = [PUNG, KONG][: max(concealed[offered] - 1, 0)]
    for low in range(offered - MELD_SIZE + 1, offered + 1) if may_chow else ():
        if low in _CHOWS and all(concealed[kind] for kind in _rest_of_chow(low, offered)):
            found.append(_CHOWS[low])
    return found


def _rest_of_chow(low: int, offered: int) -> list[int]:
    return [kind for kind in range(low, low + MELD_SIZE) if kind != offered]


def efficient(question: Question) -> str:
    """Claim only to lower the shanten, and declare a kong unless that raises it.

    Of equally good actions it takes the first. Stored seeds replay with this, so it cannot change.
    """
    prospects = {action: question.prospect(action) for action in question.legal}
    if question.offered is not None:
        best = min(prospects, key=lambda action: prospects[action].rank)
        return best if prospects[best].shanten < prospects[PASS].shanten else PASS
    best = min(filter(is_discard, prospects), key=lambda action: prospects[action].rank)
    for action, prospect in prospects.items():
        if not is_discard(action) and prospect.shanten <= prospects[best].shanten:
            return action
    return best
