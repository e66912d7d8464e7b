"""What a strategy is shown in a user's game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from inspect import Parameter, Signature
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeVar

from jackblack_db.core.cards import Card
from jackblack_db.engine.strategies import Past

Item = TypeVar("Item")
_LONGEST_COPIED = 500


class Decision(NamedTuple):
    seat: int
    action: str


class GameView(SimpleNamespace):
    """What a strategy is told in a user's game.

    It has the `legal` actions, the seat's own `cards`, this round's `history` of decisions, each
    a `seat` and an `action`, and the `rules`; `seat`, `trial_no`, `round_no`, `run_round_no` and
    `random` as in every game; and whatever else the game passed to `choose`.
    """

    legal: tuple[str, ...]
    cards: Sequence[Card]
    history: Sequence[Decision]
    rules: Any
    seat: int
    trial_no: int
    round_no: int
    run_round_no: int | None
    random: Random

    # An `__init__` written in Python would say this too, but slow every decision.
    __signature__ = Signature([Parameter("fields", Parameter.VAR_KEYWORD)])


class Growing(list[Item]):
    """A list that is only ever added to."""

    _tally: Counter[Item] | None = None
    _tallied = 0

    def so_far(self) -> Sequence[Item]:
        """A tuple of the items or, once copying them would be slow, something that acts as one."""
        return tuple(self) if len(self) <= _LONGEST_COPIED else LongTuple(self)

    def tally_of_first(self, length: int) -> Mapping[Item, int]:
        """How often each comes among the first items. The answer holds until the next call."""
        if self._tally is None or length < self._tallied:
            self._tally, self._tallied = Counter(), 0
        self._tally.update(self[self._tallied : length])
        self._tallied = length
        return self._tally


class LongTuple(Past[Item]):
    """It compares, hashes, adds and pickles as the tuple of its items would."""

    __slots__ = ()
    _items: Growing[Item]

    def tally(self) -> Mapping[Item, int]:
        return self._items.tally_of_first(len(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple | LongTuple):
            return NotImplemented
        return len(self) == len(other) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Sequence[Item]) -> tuple[Item, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[Item]) -> tuple[Item, ...]:
        return (*other, *self)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


def tally(items: Sequence[Item]) -> Mapping[Item, int]:
    """How often each item comes in what `Growing.so_far` gave."""
    return items.tally() if isinstance(items, LongTuple) else Counter(items)
