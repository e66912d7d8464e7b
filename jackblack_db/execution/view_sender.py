"""Sending views to an entrant's process, which happens for every decision and so must be cheap.

One pickler serves many views. An object that it has sent before then costs a few bytes, and stays
one object at the other end, as a seat's `random` must. That is right only for what never changes,
so anything else in a view is pickled afresh.
"""

import copyreg
import io
import pickle
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any, BinaryIO, NamedTuple, Self

import cloudpickle

from jackblack_db.core.cards import Card
from jackblack_db.engine.strategies import Past
from jackblack_db.execution.entrant_process import extended

# Both ends keep all that a pickler has sent, so it is replaced between trials now and then.
_VIEWS_IN_A_SERIES = 2_000
_PLAIN_TYPES = frozenset((int, float, bool, str, type(None), Card))


class _Call(NamedTuple):
    """It arrives as the result of the call."""

    function: Any
    arguments: tuple[Any, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.function, self.arguments


class ViewSender:
    """`can_import` says whether the entrant has a module, such as one of a user's game."""

    def __init__(self, pipe: BinaryIO) -> None:
        self._pipe = pipe
        self.can_import: Callable[[str], bool] = lambda _module: True
        self._pickler = pickle.Pickler(pipe)

    def start_series(self, pickled_loader: bytes | None = None) -> None:
        self._pickler.dump((None, pickled_loader))
        self._pipe.flush()
        self._pickler = pickle.Pickler(self._pipe)
        pasts: dict[type, Any] = dict.fromkeys((Past, *Past.__subclasses__()), self._reduce_past)
        self._pickler.dispatch_table = {**copyreg.dispatch_table, **pasts}
        self._views, self._random, self._rules = 0, None, None
        self._lists: dict[int, tuple[list[Any], list[Any], int]] = {}

    def send(self, view: Any) -> None:
        fields: Any
        if isinstance(view, tuple):
            fields, random = tuple(view), view.random  # type: ignore[attr-defined]
        else:
            fields, random = vars(view), vars(view).get("random")
        if random is not self._random and random is not None:
            if self._views > _VIEWS_IN_A_SERIES:
                self.start_series()
            self._random = random
        self._views += 1
        self._pickler.dump((type(view), fields if type(fields) is tuple else self._fixed(fields)))
        self._pipe.flush()

    def _fixed(self, fields: dict[str, Any]) -> dict[str, Any]:
        """A user's game may put anything in a view, and change it between two views."""
        fixed = {}
        for name, value in fields.items():
            if name == "rules":
                fixed[name] = self._rules = self._rules or self._copy_of(name, value)
            elif name in ("random", "history") or isinstance(value, Past) or is_plain(value):
                fixed[name] = value
            else:
                fixed[name] = self._copy_of(name, value)
        return fixed

    def _copy_of(self, name: str, value: object) -> Any:
        try:
            with _CopyingPickler(copy := io.BytesIO(), self.can_import) as pickler:
                pickler.dump(value)
            return _Call(pickle.loads, (copy.getvalue(),))
        except Exception as error:
            raise UnsendableError(
                f"A view's `{name}` cannot be sent to an entrant: {error}"
            ) from None

    def _reduce_past(self, past: Past[Any]) -> tuple[Any, ...]:
        """Send only the new items. The empty `stand_in` is the list that grows at the other end."""
        items = Past.source_of(past)
        _, stand_in, sent = self._lists.get(id(items), (items, [], 0))
        self._lists[id(items)] = items, stand_in, max(sent, len(past))
        return type(past), (_Call(extended, (stand_in, items[sent : len(past)])), len(past))


class UnsendableError(BaseException):
    """The game is at fault. It is no `Exception`, which would count as the strategy's own."""


def is_plain(value: object) -> bool:
    """Whether it can never change."""
    return type(value) in _PLAIN_TYPES or (type(value) is tuple and all(map(is_plain, value)))


class _CopyingPickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Within a `with` block, it sends whole any class or function that the entrant lacks."""

    def __init__(self, file: BinaryIO, can_import: Callable[[str], bool]) -> None:
        super().__init__(file)
        self._can_import = can_import
        self._registered: set[ModuleType] = set()

    def reducer_override(self, value: object) -> Any:
        if isinstance(value, type | FunctionType):
            module = sys.modules.get(value.__module__)
            if module and not self._can_import(value.__module__):
                cloudpickle.register_pickle_by_value(module)
                self._registered.add(module)
        return super().reducer_override(value)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        for module in self._registered:
            cloudpickle.unregister_pickle_by_value(module)
