"""Listing every way that chance can fall, where play would draw just one."""

import copy
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, NoReturn, TypeVar

from jackblack_db.core.cards import Card
from jackblack_db.engine.plain.trial import Seat
from jackblack_db.engine.plain.views import Decision, GameView
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.strategies import chances_in

Item = TypeVar("Item")
Answer = TypeVar("Answer")

_of_thread = threading.local()
_NEVER_CHANGE = (int, str, bool, float, Card, Decision, Seat, type(None))
_MOST_WAYS = 10_000
_OPERATORS = (
    *("eq", "ne", "lt", "le", "gt", "ge", "hash", "bool", "repr", "str", "format", "index", "int"),
    *("float", "iter", "len", "getitem", "contains", "neg"),
    *(
        side + name
        for name in ("add", "sub", "mul", "mod", "floordiv", "and")
        for side in ("", "r")
    ),
)


class Refusal(BaseException):
    """Even a bare `except` in users' code cannot hide one, since `heeded` raises it again."""

    def __init__(self, *reason: object) -> None:
        super().__init__(*reason)
        _of_thread.refusal = self


class NotExact(Refusal):
    """It says why there is no exact figure."""


def heeded(function: Callable[[Item], Answer], argument: Item) -> Answer:
    _of_thread.refusal = None
    try:
        return function(argument)
    finally:
        if _of_thread.refusal is not None:
            raise _of_thread.refusal


def kept(value: Any) -> Any:
    """Copy whatever a game or a strategy might go on to change."""
    if (kind := type(value)) is tuple or kind is list:
        return kind(map(kept, value))
    if kind is dict:
        return {key: kept(item) for key, item in value.items()}
    is_fixed = kind in _NEVER_CHANGE or issubclass(kind, Opaque | RuleSet | ListingRandom)
    return value if is_fixed else copy.deepcopy(value)


class Opaque:
    """It stands in for what an exact figure must not depend on. Any use of it is refused."""

    def refuse(self, *_use: object) -> NoReturn:
        raise NotImplementedError

    def __getattr__(self, name: str) -> Any:
        # Copying and pickling look for special names, and must find none.
        if name.startswith("__"):
            raise AttributeError(name)
        self.refuse()


for _name in _OPERATORS:
    setattr(Opaque, f"__{_name}__", lambda self, *_use: self.refuse())


class TrialNumber(Opaque):
    def refuse(self, *_use: object) -> NoReturn:
        raise NotExact(
            "it depends on the number of the trial. To vary who starts, use trial.random.randrange"
        )


class ListingRandom(Random):
    """Its `choice`, `randrange`, `randint`, `shuffle` and `sample` ask `below` for each number."""

    gauss_next = None

    def __init__(self, below: Callable[[int], int] = int) -> None:
        self.below = below

    def _randbelow(self, bound: int) -> int:
        return self.below(bound)

    def random(self, *_arguments: object) -> NoReturn:
        raise NotExact(
            "it uses chance whose outcomes cannot be listed, such as random(). Use choice, "
            "randrange or randint, or have a strategy return a mapping from actions to chances"
        )

    getrandbits = getstate = setstate = seed = random  # type: ignore[assignment]

    def __reduce__(self) -> tuple[Any, ...]:
        return ListingRandom, ()


def listed_answer(decide: Callable[[Any], object], view: Any) -> object:
    """Ask once for each way that the view's `ListingRandom` can fall, and add up the chances.

    Return them by action. An illegal answer is returned as it is.
    """
    path: list[list[int]] = []
    mix: dict[str, float] = defaultdict(float)
    depth, share = 0, 1.0

    def below(bound: int) -> int:
        nonlocal depth, share
        if depth == len(path):
            path.append([0, bound])
        depth, share = depth + 1, share / bound
        if share * _MOST_WAYS**2 < 1:
            raise NotExact("a strategy's chance has too many outcomes to list")
        return min(path[depth - 1][0], bound - 1)

    view.random.below = below
    for _ in range(_MOST_WAYS):
        depth, share = 0, 1.0
        fresh = GameView(**{name: kept(value) for name, value in vars(view).items()})
        if (chances := chances_in(answer := heeded(decide, fresh), view.legal)) is None:
            return answer if isinstance(answer, str | Mapping) else repr(answer)
        for action, chance in zip(view.legal, chances, strict=True):
            mix[action] += share * chance
        while path and path[-1][0] + 1 == path[-1][1]:
            path.pop()
        if not path:
            return dict(mix)
        path[-1][0] += 1
    raise NotExact("a strategy's chance has too many outcomes to list")
