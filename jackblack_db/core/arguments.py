"""Turning what a Python caller passes into the types that a public function declares.

A NumPy integer serves as an int, a list of consecutive numbers as a range, one item as a list of
it, and a path as a database. Anything else that does not fit is an `InputError`.
"""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache, wraps
from numbers import Integral, Real
from operator import itemgetter
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.runs import Player, Setup
from jackblack_db.core.text import shortened

_DESCRIPTIONS: dict[Any, str] = {
    int: "a whole number",
    str: "text",
    bool: "True or False",
    range: "a range, or a list of consecutive numbers",
    NoneType: "None",
    os.PathLike: "a path",
    Mapping: "a dictionary",
    Sequence: "a list",
    Iterable: "a list",
    Callable: "a function",
}
_hints_of: Callable[[Any], dict[str, Any]] = cache(get_type_hints)
_LIST_TYPES: tuple[Any, ...] = (Sequence, Iterable)


class _WrongTypeError(Exception):
    """The value is not of this type, though it may be of another that is allowed."""


def converting_arguments(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that each argument is converted to the type that it declares."""
    names = list(inspect.signature(function).parameters)

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        def convert(name: str, value: Any) -> Any:
            return converted(name, value, _hints_of(function).get(name, Any))

        given = (*map(convert, names, arguments), *arguments[len(names) :])
        return function(*given, **{name: convert(name, value) for name, value in keywords.items()})

    return call


def converted(name: str, value: Any, hint: Any) -> Any:
    """Convert the argument `name` to the type `hint`, or raise an `InputError` that names it."""
    if hint is bool and (value is None or isinstance(value, Integral)):
        return bool(value)
    try:
        return _convert(name, value, hint)
    except _WrongTypeError:
        options = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        wanted = " or ".join(dict.fromkeys(map(_describe, options)))
        raise InputError(f"`{name}` must be {wanted}, not {shortened(repr(value))}.") from None


def _convert(name: str, value: Any, hint: Any) -> Any:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if kind in (Union, UnionType):
        # Any single value converts to a list of itself, so the list types are tried last.
        for option in sorted(parts, key=lambda part: get_origin(part) in _LIST_TYPES):
            with suppress(_WrongTypeError):
                return _convert(name, value, option)
    elif kind in _LIST_TYPES:
        if value is not None:
            items = value if _is_collection(value) else [value]
            return [converted(f"{name}[{n}]", item, parts[0]) for n, item in enumerate(items)]
    elif kind is Mapping and isinstance(value, Mapping):
        return {
            converted(f"a key of {name}", key, parts[0]): converted(f"{name}[{key!r}]", v, parts[1])
            for key, v in value.items()
        }
    else:
        return _convert_single(value, str if kind is Literal else kind)
    raise _WrongTypeError


def _convert_single(value: Any, kind: Any) -> Any:
    """Convert to a type that is no union or container, checking the fields of our own classes."""
    if kind is Any:
        return value
    if kind is range and _is_collection(value) and not isinstance(value, range):
        return _as_range(converted("a range", value, Sequence[int]))
    if kind in (int, float) and isinstance(value, bool):
        raise _WrongTypeError
    if kind in (int, float) and isinstance(value, Integral if kind is int else Real):
        return kind(value)
    # A class can list the types that its constructor converts, as `Database` does for paths.
    if isinstance(value, getattr(kind, "_made_from", ())):
        return kind(value)
    if not isinstance(value, Mapping if is_typeddict(kind) else kind):
        raise _WrongTypeError
    if isinstance(value, Deck) and _has_plain_cards(value):
        return value
    if isinstance(value, Card):
        return Card(*map(converted, Card._fields, value, _hints_of(Card).values()))
    if isinstance(value, Deck | Player | Setup | RunFilter):
        hints = _hints_of(type(value))
        given = {
            f.name: converted(f.name, getattr(value, f.name), hints[f.name]) for f in fields(value)
        }
        return replace(value, **given)
    return value


def _has_plain_cards(deck: Deck) -> bool:
    """Whether every card has the right types already. This is far quicker than converting each."""
    if not isinstance(deck.cards, list | tuple) or not isinstance(deck.source, str):
        return False
    if set(map(type, deck.cards)) - {Card}:
        return False
    for index, field_type in enumerate((str, str, int, int)):
        values = map(itemgetter(index), deck.cards)
        if set(map(type, values)) - {field_type}:
            return False
    return True


def _as_range(numbers: list[int]) -> range:
    if not numbers or numbers != list(range(numbers[0], numbers[0] + len(numbers))):
        raise _WrongTypeError
    return range(numbers[0], numbers[-1] + 1)


def _is_collection(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _describe(hint: Any) -> str:
    kind = get_origin(hint) or hint
    if kind is Literal:
        return f"one of {', '.join(get_args(hint))}"
    return _DESCRIPTIONS.get(kind) or f"a {kind.__name__}"
