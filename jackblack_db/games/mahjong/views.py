"""What a Mahjong strategy is shown. All that is hidden from a seat is left out here."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Player
from jackblack_db.core.text import quoted
from jackblack_db.engine.strategies import Past, checked_strategy, own_random
from jackblack_db.games.mahjong.actions import (
    CONCEALED_KONG,
    DRAW,
    REPLACEMENT,
    Question,
    efficient,
)
from jackblack_db.games.mahjong.loop import KINDS
from jackblack_db.games.mahjong.position import Outlook
from jackblack_db.games.mahjong.rules import KIND_NAMES, PLAYING_KINDS, kinds_in
from jackblack_db.games.mahjong.table import Hand, Move, Table

Names = tuple[str, ...]


class SeenMove(NamedTuple):
    """A move as all see it. A concealed kong has no `tile`, nor has a draw, unless of a flower."""

    seat: int
    action: str
    tile: str | None


class SeenMeld(NamedTuple):
    """Another player's concealed kong has no `tiles`."""

    action: str
    tiles: Names


class MahjongView(NamedTuple):
    """What a Mahjong strategy is told. Seats count from 1, and tiles are names such as `5p`.

    It is asked for a discard or a kong, perhaps with a tile just `drawn`; or else whether to claim
    the tile that is `offered`. `melds`, `discards` and `flowers` have an entry for each seat.
    `outlook(action)` says where an action leaves the hand, and `basic` what `efficient` would do.
    """

    seat: int
    question: Question
    drawn: str | None
    melds: tuple[tuple[SeenMeld, ...], ...]
    discards: tuple[Names, ...]
    flowers: tuple[Names, ...]
    wall_left: int
    history: Sequence[SeenMove]
    trial_no: int
    random: Random
    round_no: int = 1

    @property
    def run_round_no(self) -> int:
        """The round's number in the tables. A trial is one game, so this is the trial's."""
        return self.trial_no

    @property
    def legal(self) -> tuple[str, ...]:
        return self.question.legal

    @property
    def hand(self) -> Names:
        return _names(kinds_in(self.question.position.concealed))

    @property
    def offered(self) -> str | None:
        return None if self.question.offered is None else KIND_NAMES[self.question.offered]

    @property
    def unseen(self) -> dict[str, int]:
        return dict(zip(KIND_NAMES, self.question.position.unseen, strict=False))

    @property
    def shanten(self) -> int:
        return self.question.position.prospect().shanten

    @property
    def basic(self) -> str:
        return efficient(self.question)

    def __repr__(self) -> str:
        shown = ("seat", "hand", "drawn", "offered", "legal", "melds", "discards", "wall_left")
        return f"MahjongView({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def outlook(self, action: str) -> Outlook:
        if action not in self.legal:
            raise InputError(f"outlook takes one of view.legal, not {quoted(str(action))}.")
        return self.question.position.outlook(self.question.prospect(action))


class OwnChooser:
    """A `Chooser` for a user's strategy, which is shown views and never the table."""

    def __init__(self, player: Player, seed: int) -> None:
        self._strategy, self._seed = checked_strategy(player), seed

    def start_game(self, trial_no: int, seat: int) -> None:
        self._trial_no, self._random = trial_no, own_random(self._seed, trial_no, seat + 1)
        self._history: list[SeenMove] = []

    def __call__(self, table: Table, seat: int, question: Question) -> str:
        self._history += map(_as_seen, table.moves[len(self._history) :])
        own = table.hands[seat]
        # East begins as if the last tile of the deal had just been drawn.
        has_drawn = not table.moves or table.moves[-1].action in (DRAW, REPLACEMENT)
        view = MahjongView(
            seat=seat + 1,
            question=question,
            drawn=KIND_NAMES[KINDS[own.taken[-1]]] if has_drawn else None,
            melds=tuple([_seen_melds(hand, is_own=hand is own) for hand in table.hands]),
            discards=tuple([_names(hand.discards) for hand in table.hands]),
            flowers=tuple([_names(hand.flowers) for hand in table.hands]),
            wall_left=len(table.wall),
            history=Past(self._history),
            trial_no=self._trial_no,
            random=self._random,
        )
        return self._strategy(view)


def _as_seen(move: Move) -> SeenMove:
    is_hidden = move.action in (DRAW, REPLACEMENT, CONCEALED_KONG) and move.kind < PLAYING_KINDS
    return SeenMove(move.seat + 1, move.action, None if is_hidden else KIND_NAMES[move.kind])


def _seen_melds(hand: Hand, *, is_own: bool) -> tuple[SeenMeld, ...]:
    melds = []
    for action, kinds in hand.melds:
        melds.append(SeenMeld(action, _names(kinds) if is_own or action != CONCEALED_KONG else ()))
    return tuple(melds)


def _names(kinds: Sequence[int]) -> Names:
    return tuple(map(KIND_NAMES.__getitem__, kinds))
