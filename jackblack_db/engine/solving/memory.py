"""Noting all that a user's function can reach and change, to see whether it remembers."""

import random
from array import array
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from operator import length_hint
from types import FunctionType, GeneratorType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

import numpy as np

from jackblack_db.engine.user_namespace import TOKEN_VARIABLE

_MOST_VALUES_NOTED = 200_000


def global_generators() -> object:
    numpys: Any = np.random.get_state()
    return random.getstate(), numpys[1].tobytes(), numpys[2]


def state_of(decide: object) -> list[object]:
    values, seen, state = [decide], {id(decide)}, []
    for value in values:
        state.append(_note_of(value))
        for part in _parts_of(value):
            if type(part) in (int, float, str, bool, bytes, type(None)):
                state.append(repr(part))
            elif id(part) not in seen and len(values) < _MOST_VALUES_NOTED:
                seen.add(id(part))
                values.append(part)
    return state


def _note_of(value: Any) -> object:
    """Return what can be noted of a value itself. `isinstance` would peek at a hidden card."""
    kind = type(value)
    if issubclass(kind, np.ndarray | array | bytearray):
        return hash(bytes(value) if kind is bytearray else value.tobytes())
    if issubclass(kind, np.random.Generator | count):
        return repr(value if kind is count else value.bit_generator.state)
    if issubclass(kind, random.Random) and kind is not random.SystemRandom:
        return random.Random.getstate(value)
    if issubclass(kind, Iterator | Mapping | list | tuple | set | frozenset | deque):
        return length_hint(value)
    return None


def _parts_of(value: Any) -> Sequence[object]:
    kind = type(value)
    if kind is FunctionType:
        names = _names_in(value.__code__)
        cells = [cell for cell in value.__closure__ or () if repr(cell)[-6:] != "empty>"]
        is_ours = value.__module__.startswith("jackblack_db.")
        own = [] if is_ours else [value.__globals__.get(name) for name in names]
        return [*own, *(c.cell_contents for c in cells), value.__defaults__, vars(value)]
    if kind is partial:
        return value.func, value.args, value.keywords
    if kind is MethodType:
        return value.__self__, value.__func__
    if kind is GeneratorType:
        return [*value.gi_frame.f_locals.values()] if value.gi_frame else ()
    if issubclass(kind, Mapping | list | tuple | set | frozenset | deque):
        return [*value, *(value.values() if issubclass(kind, Mapping) else ())]
    is_library = issubclass(kind, ModuleType) and TOKEN_VARIABLE not in vars(value)
    if is_library or kind.__module__.startswith("jackblack_db."):
        return ()
    attributes = dict(getattr(value, "__dict__", {}))
    for owner in kind.__mro__:
        slots = (name for name, slot in vars(owner).items() if type(slot) is MemberDescriptorType)
        attributes |= {name: getattr(value, name, None) for name in slots}
    return [part for name, part in attributes.items() if not name.startswith("__")]


def _names_in(code: Any) -> list[str]:
    inner = (const for const in code.co_consts if hasattr(const, "co_names"))
    return [*code.co_names, *(name for const in inner for name in _names_in(const))]
