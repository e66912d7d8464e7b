"""Asking a player's strategy, and holding a user's own to the rules."""

import reprlib
from _random import Random as BareRandom
from collections.abc import Callable, Iterator, Mapping, Sequence
from hashlib import sha512
from itertools import islice
from math import fsum
from numbers import Integral, Real
from random import Random
from typing import Any, Protocol, TypeVar, overload

from jackblack_db.core.errors import InputError, StrategyError
from jackblack_db.core.runs import Code, Player, Setup, has_own_strategy, setting
from jackblack_db.core.text import quoted
from jackblack_db.engine.user_code import basic_move, printing_to_stderr, users_frames

Item = TypeVar("Item")
_MOST_ACTIONS_LISTED = 12
# Chances are often written to two places, as 0.33 is.
_MOST_ROUNDING = 0.0101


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


class _Unseeded(_SeatRandom):
    """Seeding takes as long as several decisions, so it waits for a use that seldom comes."""

    _text: str

    def __getattribute__(self, name: str) -> Any:
        self.__class__ = _SeatRandom  # type: ignore[assignment]
        self.seed(vars(self).pop("_text"))
        return getattr(self, name)


def own_random(seed: int | None, trial_no: int, seat: int) -> Random:
    """A seat's own random numbers. They are seeded through a hash, so they reveal no card."""
    random = _Unseeded.__new__(_Unseeded)
    random._text = f"{seed} {trial_no} {seat}"
    return random


def own_numbers(seed: int | None, trial_no: int, seat: int) -> Callable[[], float]:
    """The `random` method of `own_random`, seeded as `Random` documents it, in fewer steps."""
    text = f"{seed} {trial_no} {seat}".encode()
    return BareRandom(int.from_bytes(text + sha512(text).digest())).random


def code_of(player: Player) -> Code:
    if player.code is None:
        raise InputError(
            f"Stored code is never run. Give {player.name} the strategy "
            f"{quoted(str(setting(player, 'strategy')))} again, as a file or a function."
        )
    return player.code


def function_for(code: Code, view_type: type) -> Callable[[Any], object]:
    """Return `bid` for a view whose class has `for_bid`, and `decide` for any other."""
    return (code.bid or basic_move) if hasattr(view_type, "for_bid") else code.decide


def checked_strategy(player: Player, view_type: type = object) -> Strategy[Any]:
    """Wrap the player's own function, so that an error or an illegal answer is explained.

    It is asked only when there is a choice.
    """
    decide = function_for(code_of(player), view_type)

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
    legal, action = view.legal, drawn_from(action, view)
    if isinstance(action, str) and action in legal:
        return legal[legal.index(action)]
    raise failure(player, view, illegality(view, action))


def chances_in(answer: object, legal: Sequence[str]) -> list[float] | None:
    """Read an action, or a mapping from actions to chances, as the chance of each legal action.

    >>> chances_in({"hit": 0.25, "stand": 0.75, "split": 0}, ["stand", "hit"])
    [0.75, 0.25]
    """
    answer = _as_text(answer, legal)
    mixed = {answer: 1} if isinstance(answer, str) else answer
    if not isinstance(mixed, Mapping):
        return None
    chances = [0.0] * len(legal)
    for action, chance in mixed.items():
        if not (isinstance(chance, Real) and 0 <= float(chance) <= 1 + _MOST_ROUNDING):
            return None
        if chance:
            if (action := _as_text(action, legal)) not in legal:
                return None
            chances[legal.index(action)] = float(chance)
    total = fsum(chances)
    return [chance / total for chance in chances] if abs(total - 1) <= _MOST_ROUNDING else None


def drawn_from(answer: object, view: View) -> object:
    """Draw an action from a sound mapping of chances, or write a numbered action as text.

    Any other answer is returned as it is.
    """
    if not isinstance(answer, Mapping) or (chances := chances_in(answer, view.legal)) is None:
        return _as_text(answer, view.legal)
    left = view.random.random()
    for action, chance in zip(view.legal, chances, strict=True):
        if chance:
            answer, left = action, left - chance
            if left < 0:
                break
    return answer


def _as_text(answer: Any, legal: Sequence[str]) -> Any:
    """An action that is a number, such as a bid, may be given as that number."""
    return str(answer) if isinstance(answer, Integral) and str(answer) in legal else answer


def illegality(view: View, action: object) -> str:
    legal = view.legal
    listed = ", ".join(legal[:_MOST_ACTIONS_LISTED])
    more = ", ..." if len(legal) > _MOST_ACTIONS_LISTED else "."
    adding = " Their chances must add up to 1." if isinstance(action, Mapping) else ""
    return f"It answered {reprlib.repr(action)}, but the legal actions are {listed}{more}{adding}"


def consult(player: Player, function: Callable[[Any], object], view: View) -> object:
    """Call one of the player's own functions, and explain any error that it raises."""
    try:
        return function(view)
    except (Exception, SystemExit) as error:
        raise failure(player, view, users_frames(error)) from error


def failure(player: Player, view: View, cause: str) -> StrategyError:
    return StrategyError(
        f"The strategy {setting(player, 'strategy')} of {player.name} failed in "
        f"{place_of(view.trial_no, view.round_no)}, seat {view.seat}.\n{cause}"
    )


def place_of(trial_no: object, round_no: int) -> str:
    """A trial that the solver plays has no number."""
    trial = f"trial {trial_no}" if type(trial_no) is int else "a possible trial"
    return f"{trial}, round {round_no}"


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
