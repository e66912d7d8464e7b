"""Proving that a strategy's answer depends on nothing but a few fields of its view.

Such a strategy need be asked each question only once, and a question to another process costs
several times as much as the rest of a turn. The proof is cautious: whatever it does not know, such
as a class, a library or `try`, counts against the strategy, which is then asked every time.
"""

import builtins
import dis
import math
import threading
from collections.abc import Iterator
from types import CodeType, FunctionType, MappingProxyType
from typing import Any, NoReturn

_CONSTANT_TYPES = (int, float, bool, str, bytes, range, type(None))
_PURE_BUILT_INS = (
    *("abs", "all", "any", "bool", "dict", "divmod", "enumerate", "filter", "float", "frozenset"),
    *("int", "len", "list", "map", "max", "min", "pow", "range", "reversed", "round", "set"),
    *("sorted", "str", "sum", "tuple", "zip"),
)
_PURE = [math, *(getattr(builtins, name) for name in _PURE_BUILT_INS)]
_PURE += [value for name, value in vars(math).items() if not name.startswith("_")]
_CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set)} - {
    *dir(tuple),
    *dir(frozenset),
    *dir(MappingProxyType),
}
_UNKNOWN_EFFECTS = ("IMPORT", "MATCH", "PUSH_EXC_INFO", "BUILD_CLASS", "_NAME", "SPECIAL", "WITH")
_MOST_VALUES = 10_000


class Fields:
    """A view with only some fields. Any other use of it fails, so none can go unnoticed."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def _refuse(self, *_other: object) -> NoReturn:
        raise TypeError

    __eq__ = __hash__ = __repr__ = __bool__ = _refuse


def attributes_used(decide: object) -> list[str] | None:
    """Name all the attributes that the function may read, or None if it may do more than read."""
    values = _values_reached(decide)
    if values is None or threading.active_count() > 1:
        return None
    functions = (value for value in values if type(value) is FunctionType)
    steps = [step for function in functions for step in _instructions(function.__code__)]
    attributes = {step.argval for step in steps if step.opname.endswith(("ATTR", "METHOD"))}
    if any(map(_has_unknown_effect, steps)) or any(a.startswith(("_", "gi_")) for a in attributes):
        return None
    has_lasting_container = any(type(value) in (list, set, dict) for value in values)
    may_change_one = any(map(_changes_in_place, steps)) or attributes & _CHANGING_METHODS
    return None if has_lasting_container and may_change_one else sorted(attributes)


def _values_reached(decide: object) -> list[Any] | None:
    """Return the functions and containers that it can get at, or None if it can get at more."""
    values: list[Any] = [decide]
    seen = {id(decide)}
    for value in values:
        if type(value) is FunctionType and not (value.__closure__ or vars(value)):
            steps = _instructions(value.__code__)
            names = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
            found = [value.__globals__.get(name, _built_in(name)) for name in names]
            found += [value.__defaults__, *(value.__kwdefaults__ or {}).values()]
        elif type(value) in (tuple, frozenset, list, set, dict):
            found = [*value, *(value.values() if type(value) is dict else ())]
        elif any(value is pure for pure in _PURE):
            continue
        else:
            return None
        new = {id(each): each for each in found if type(each) not in _CONSTANT_TYPES}
        values += [each for key, each in new.items() if key not in seen]
        seen.update(new)
        if len(values) > _MOST_VALUES:
            return None
    return values


def _has_unknown_effect(step: dis.Instruction) -> bool:
    name = step.opname
    is_lasting_write = name.startswith(("STORE", "DELETE")) and name.endswith(("GLOBAL", "ATTR"))
    return is_lasting_write or any(part in name for part in _UNKNOWN_EFFECTS)


def _changes_in_place(step: dis.Instruction) -> bool:
    """Whether it is such as `x[0] = 1`, or `x += y`, which changes a list."""
    name = step.opname
    if name == "BINARY_OP":
        return step.argrepr.endswith("=")
    return name.startswith(("STORE", "DELETE")) and name.endswith(("SUBSCR", "SLICE"))


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _built_in(name: str) -> Any:
    """A name that is defined nowhere stands for an object of which nothing is known."""
    return getattr(builtins, name, object())
