"""Asking a player's strategy, and holding a user's own to the rules."""

import reprlib
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, Protocol, TypeVar, overload

from jackblack_db.core.errors import InputError, StrategyError
from jackblack_db.core.runs import Code, Player, Setup, has_own_strategy, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import printing_to_stderr, users_frames

Item = TypeVar("Item")
_MOST_ACTIONS_LISTED = 12


class View(Protocol):
    """What every game's view has. `round_no` counts from the start of the trial."""

    @property
    def trial_no(self) -> int: ...
    @property
    def round_no(self) -> int: ...
    @property
    def seat(self) -> int: ...
    @property
    def legal(self) -> Sequence[str]: ...
    @property
    def random(self) -> Random: ...


GameView = TypeVar("GameView", bound=View)

Strategy = Callable[[GameView], str]
"""Given what one player can see, it returns one of the view's `legal` actions."""


class Past(Sequence[Item]):
    """A read-only view of what a growing list holds now. It saves a copy for every decision."""

    __slots__ = ("_items", "_length")

    def __init__(self, items: list[Item], length: int | None = None) -> None:
        self._items, self._length = items, len(items) if length is None else length

    @staticmethod
    def source_of(past: "Past[Item]") -> list[Item]:
        """The list itself, which may have grown since."""
        return past._items

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return islice(self._items, self._length)

    @overload
    def __getitem__(self, index: int) -> Item: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Item]: ...
    def __getitem__(self, index: int | slice) -> Item | Sequence[Item]:
        places = range(self._length)[index]
        if isinstance(places, int):
            return self._items[places]
        return tuple(map(self._items.__getitem__, places))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Past) and tuple(self) == tuple(other)

    def __hash__(self) -> int:
        return hash(self._length)

    def __repr__(self) -> str:
        return repr(tuple(self))


class _SeatRandom(Random):
    """It is equal to any other that would give the same numbers, so that views can be compared."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Random) and self.getstate() == other.getstate()

    def __hash__(self) -> int:
        # A hash must not change, and the state does.
        return 0


def own_random(seed: int | None, trial_no: int, seat: int) -> Random:
    """A seat's own random numbers. They are seeded through a hash, so they reveal no card."""
    return _SeatRandom(f"{seed} {trial_no} {seat}")


def code_of(player: Player) -> Code:
    if player.code is None:
        raise InputError(
            f"Stored code is never run. Give {player.name} the strategy "
            f"{quoted(str(setting(player, 'strategy')))} again, as a file or a function."
        )
    return player.code


def checked_strategy(player: Player) -> Strategy[Any]:
    """Wrap the player's own `decide`, so that an error or an illegal answer is explained.

    It is asked only when there is a choice.
    """
    decide = code_of(player).decide

    def ask(view: View) -> str:
        legal = view.legal
        if len(legal) == 1:
            return legal[0]
        # This runs for every decision, so it repeats `consult` to save a call.
        try:
            action = decide(view)
        except (Exception, SystemExit) as error:
            raise failure(player, view, users_frames(error)) from error
        if type(action) is str and action in legal:
            return action
        return _as_legal(player, view, action)

    return ask


def _as_legal(player: Player, view: View, action: object) -> str:
    """The legal action that equals this one. A subclass, such as an enum's, may print oddly."""
    legal = view.legal
    if isinstance(action, str) and action in legal:
        return legal[legal.index(action)]
    raise failure(player, view, illegality(view, action))


def illegality(view: View, action: object) -> str:
    legal = view.legal
    listed = ", ".join(legal[:_MOST_ACTIONS_LISTED])
    more = ", ..." if len(legal) > _MOST_ACTIONS_LISTED else "."
    return f"It answered {reprlib.repr(action)}, but the legal actions are {listed}{more}"


def consult(player: Player, function: Callable[[Any], object], view: View) -> object:
    """Call one of the player's own functions, and explain any error that it raises."""
    try:
        return function(view)
    except (Exception, SystemExit) as error:
        raise failure(player, view, users_frames(error)) from error


def failure(player: Player, view: View, cause: str) -> StrategyError:
    return StrategyError(
        f"The strategy {setting(player, 'strategy')} of {player.name} failed in trial "
        f"{view.trial_no}, round {view.round_no}, seat {view.seat}.\n{cause}"
    )


def keeping_prints_out(setup: Setup, work: Iterator[Item]) -> Iterator[Item]:
    """Yield from `work`, and send what users' own code prints meanwhile to standard error."""
    if setup.own_game is None and not any(map(has_own_strategy, setup.players)):
        yield from work
        return
    while True:
        with printing_to_stderr():
            items = list(islice(work, 1))
        if not items:
            return
        yield from items
