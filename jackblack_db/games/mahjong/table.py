"""One game of Mahjong, from the deal to its end. Storing, counting and learning all play this.

Seats count from 0. A tile is its place in the unshuffled wall, and a kind is a tile's index.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import sub
from typing import NamedTuple

from jackblack_db.games.mahjong import actions
from jackblack_db.games.mahjong.actions import (
    ADDED_KONG,
    CHOW,
    CONCEALED_KONG,
    DISCARD,
    DRAW,
    KIND_OF,
    KONG,
    PASS,
    PUNG,
    REPLACEMENT,
    WIN,
    Question,
)
from jackblack_db.games.mahjong.loop import HAND_ROOM, KINDS, Wall, deal, new_hands
from jackblack_db.games.mahjong.position import Position
from jackblack_db.games.mahjong.rules import COPIES, HAND_SIZES, PLAYING_KINDS, SEATS
from jackblack_db.games.mahjong.shanten import COMPLETE, changed, is_complete, prospects

Chooser = Callable[["Table", int, Question], str]
"""Given the table, its seat and a question, it returns one of the legal actions."""

Kinds = tuple[int, ...]


class Move(NamedTuple):
    seat: int
    action: str
    kind: int
    meld: Kinds = ()


class Meld(NamedTuple):
    """`action` is the move that made it what it is now."""

    action: str
    kinds: Kinds


@dataclass(slots=True)
class Hand:
    """All of one player's tiles.

    `taken` lists each tile that they took from the wall. `concealed` and `called` have a count for
    each kind, and `flowers` and `discards` list kinds.
    """

    taken: list[int] = field(default_factory=list)
    concealed: bytearray = field(default_factory=lambda: bytearray(PLAYING_KINDS))
    called: bytes = bytes(PLAYING_KINDS)
    melds: list[Meld] = field(default_factory=list)
    flowers: list[int] = field(default_factory=list)
    discards: list[int] = field(default_factory=list)
    """Those that nobody claimed."""
    turns: int = 0
    turns_to_ready: int | None = None

    @property
    def shanten(self) -> int:
        """This is asked only between turns, when the hand has no tile to discard."""
        return prospects(bytes(self.concealed), self.called)[0]

    def take(self, tile: int) -> bool:
        """Return whether it is a playing tile, and no flower."""
        self.taken.append(tile)
        if (kind := KINDS[tile]) < PLAYING_KINDS:
            self.concealed[kind] += 1
            return True
        self.flowers.append(kind)
        return False

    def note_if_ready(self) -> None:
        if self.turns_to_ready is None and self.shanten <= 0:
            self.turns_to_ready = self.turns


class _WallIsEmptyError(Exception):
    """A tile is needed, and there is none."""


class Table:
    """One game, dealt from a shuffled `wall`.

    After `play`, `winner` is the seat that won, if any, and `dealt_in` the seat whose discard won.
    """

    def __init__(self, wall: Sequence[int], choosers: Sequence[Chooser]) -> None:
        self._choosers = choosers
        self.hands = [Hand() for _ in range(SEATS)]
        self.moves: list[Move] = []
        self.winner: int | None = None
        self.dealt_in: int | None = None
        deal(Wall(KINDS, [], list(wall)), dealt := new_hands(SEATS), 0)
        for seat, hand in enumerate(self.hands):
            start = seat * HAND_ROOM
            for tile in dealt.tiles[start : start + HAND_SIZES[seat] + dealt.flowers[seat]]:
                hand.take(tile)
        self.wall = deque(wall[sum(HAND_SIZES) : len(wall) - sum(dealt.flowers)])
        # For each kind, how many tiles are not face up on the table.
        self._not_shown = bytearray([COPIES]) * PLAYING_KINDS

    def play(self) -> None:
        for hand in self.hands[1:]:
            hand.note_if_ready()
        seat, has_drawn = 0, True
        try:
            while (kind := self._take_turn(seat, has_drawn)) is not None:
                if self._is_won_on(seat, kind):
                    return
                seat, has_drawn = self._pass_on(seat, kind)
        except _WallIsEmptyError:
            return

    def shanten_of(self, seat: int) -> int:
        return COMPLETE if seat == self.winner else self.hands[seat].shanten

    def _take_turn(self, seat: int, has_drawn: bool) -> int | None:
        """Declare any kongs, and return the kind that is discarded, or None after a win."""
        hand = self.hands[seat]
        while True:
            if has_drawn and is_complete(bytes(hand.concealed)):
                self._win(seat, KINDS[hand.taken[-1]])
                return None
            legal = actions.discards(hand.concealed)
            if has_drawn:
                pungs = [meld.kinds[0] for meld in hand.melds if meld.action == PUNG]
                legal += actions.own_kongs(hand.concealed, pungs)
            question = Question(self._position(seat), tuple(legal))
            action = self._choosers[seat](self, seat, question)
            if actions.is_discard(action):
                return self._discard(seat, KIND_OF[action])
            self._declare_kong(seat, question.own_tiles(action))
            self._draw(seat, REPLACEMENT)

    def _discard(self, seat: int, kind: int) -> int:
        hand = self.hands[seat]
        hand.concealed[kind] -= 1
        self._not_shown[kind] -= 1
        hand.discards.append(kind)
        hand.turns += 1
        hand.note_if_ready()
        self.moves.append(Move(seat, DISCARD, kind))
        return kind

    def _is_won_on(self, discarder: int, kind: int) -> bool:
        for seat in _seats_after(discarder):
            hand = self.hands[seat]
            # Only a hand that has been ready can be completed, so most need no test.
            if hand.turns_to_ready is not None and is_complete(
                changed(bytes(hand.concealed), [kind], 1)
            ):
                hand.concealed[self.hands[discarder].discards.pop()] += 1
                self.dealt_in = discarder
                self._win(seat, kind)
                return True
        return False

    def _win(self, seat: int, kind: int) -> None:
        hand, self.winner = self.hands[seat], seat
        hand.turns += 1
        if hand.turns_to_ready is None:
            hand.turns_to_ready = hand.turns
        self.moves.append(Move(seat, WIN, kind))

    def _pass_on(self, discarder: int, kind: int) -> tuple[int, bool]:
        """Let the others claim the discard. Return who plays next, and whether they have drawn."""
        following, *others = _seats_after(discarder)
        # Only one player can hold a pair of this kind. The next player is asked last, since only
        # they may chow, and a pung comes before a chow.
        for seat in (*others, following):
            found = actions.claims(self.hands[seat].concealed, kind, may_chow=seat == following)
            if not found:
                continue
            question = Question(self._position(seat), (PASS, *found), kind)
            if (action := self._choosers[seat](self, seat, question)) != PASS:
                self.hands[discarder].discards.pop()
                name = action if action in (PUNG, KONG) else CHOW
                self._meld(seat, name, kind, question.own_tiles(action), [kind])
                if action == KONG:
                    self._draw(seat, REPLACEMENT)
                return seat, action == KONG
        self._draw(following, DRAW)
        return following, True

    def _declare_kong(self, seat: int, own: list[int]) -> None:
        self._meld(seat, CONCEALED_KONG if len(own) == COPIES else ADDED_KONG, own[0], own, [])

    def _meld(self, seat: int, action: str, kind: int, own: list[int], claimed: list[int]) -> None:
        hand = self.hands[seat]
        for each in own:
            hand.concealed[each] -= 1
            self._not_shown[each] -= action != CONCEALED_KONG
        hand.called = changed(hand.called, own + claimed, 1)
        if action == ADDED_KONG:
            meld = Meld(action, (kind,) * COPIES)
            hand.melds[hand.melds.index(Meld(PUNG, meld.kinds[1:]))] = meld
        else:
            hand.melds.append(meld := Meld(action, tuple(sorted(own + claimed))))
        self.moves.append(Move(seat, action, kind, meld.kinds))

    def _draw(self, seat: int, action: str) -> None:
        """Take a tile, and replace each flower from the far end."""
        while self.wall:
            tile = self.wall.popleft() if action == DRAW else self.wall.pop()
            self.moves.append(Move(seat, action, KINDS[tile]))
            if self.hands[seat].take(tile):
                return
            action = REPLACEMENT
        raise _WallIsEmptyError

    def _position(self, seat: int) -> Position:
        hand = self.hands[seat]
        unseen = bytes(map(sub, self._not_shown, hand.concealed))
        for meld in hand.melds:
            if meld.action == CONCEALED_KONG:
                unseen = changed(unseen, meld.kinds, -1)
        return Position(bytes(hand.concealed), hand.called, unseen)


def _seats_after(seat: int) -> list[int]:
    return [(seat + step) % SEATS for step in range(1, SEATS)]
