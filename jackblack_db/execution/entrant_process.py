"""What runs in an entrant's sandbox: it loads the strategy, and answers each view that it is sent.

Requests are pickles. Replies are lines of JSON, so that nothing an entrant sends can run outside.
"""

import builtins
import dis
import faulthandler
import io
import json
import logging
import math
import os
import pickle
import reprlib
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from logging.handlers import BufferingHandler
from pathlib import Path
from types import CodeType, FrameType, FunctionType, MappingProxyType
from typing import Any, NoReturn

from jackblack_db.core.errors import StrategyError, TrackerError
from jackblack_db.core.runs import Code, Record
from jackblack_db.engine.solving.chances import ListingRandom, listed_answer
from jackblack_db.engine.strategies import drawn_from, function_for, illegality
from jackblack_db.engine.user_code import load_file, loaded_strategy
from jackblack_db.engine.user_data import content_of
from jackblack_db.engine.user_sources import UserSources

REQUESTS, REPLIES, DUMP = 3, 4, 5
"""The descriptors that the process is started with."""

FAILED_TO_LOAD = "failed to load"
RAISED = "raised an error"
ANSWERED_ILLEGALLY = "answered illegally"
KILLED_ITS_PROCESS = "killed its process"
TIMED_OUT = "timed out"

_LONGEST_REASON, _MOST_FRAMES = 2_000, 100

Frame = tuple[str, int]
"""A file, and a line's number in it."""

Loader = Callable[[], tuple[Code, Record]]
"""It returns a new copy of a strategy, with a report on what it took to load it."""

_CONSTANT_TYPES = (int, float, bool, str, bytes, range, type(None))
_PURE_BUILT_INS = (
    *("abs", "all", "any", "bool", "dict", "divmod", "enumerate", "filter", "float", "frozenset"),
    *("int", "len", "list", "map", "max", "min", "pow", "range", "reversed", "round", "set"),
    *("sorted", "str", "sum", "tuple", "zip"),
)
_PURE = [math, *(getattr(builtins, name) for name in _PURE_BUILT_INS)]
_CHANGING_METHODS = {*dir(list), *dir(dict), *dir(set)} - {
    *dir(tuple),
    *dir(frozenset),
    *dir(MappingProxyType),
}
_UNKNOWN_EFFECTS = ("IMPORT", "MATCH", "PUSH_EXC_INFO", "BUILD_CLASS", "_NAME", "SPECIAL", "WITH")
_MOST_VALUES = 10_000


def serve(search_path: list[str]) -> None:
    """A request is a view's type and fields. With no type, it starts a new series of pickles.

    That one may bring a `Loader`, pickled apart so that an error in reading it can be reported.
    If a view's `Fields` give no legal answer, the reply is false, and the whole view is sent next.
    To a view from the solver, the reply is the chance of each action.
    """
    sys.path[:] = search_path
    tempfile.tempdir = None
    _dump_calls_before_dying()
    requests = os.fdopen(REQUESTS, "rb")
    receive = pickle.Unpickler(requests).load
    write, encoded = os.write, cache(_line)
    code: Any = None
    while True:
        try:
            view_type, fields = receive()
        except Exception as error:
            write(REPLIES, _line(_failure(RAISED, error)))
            return
        if view_type is None:
            receive = pickle.Unpickler(requests).load
            if fields is not None:
                code, report = _load(fields)
                write(REPLIES, _line(report))
            continue
        view = tuple.__new__(view_type, fields) if type(fields) is tuple else view_type(**fields)
        decide = function_for(code, view_type)
        try:
            if type(fields) is dict and type(fields.get("random")) is ListingRandom:
                write(REPLIES, _line(listed_answer(decide, view)))
                continue
            answer = decide(view)
            if type(answer) is str and answer in view.legal:
                reply = encoded(answer)
            elif view_type is Fields:
                reply = encoded(False)
            else:
                reply = _line(_legal_form_or_failure(answer, decide, view))
        except BaseException as error:
            reply = _line(view_type is not Fields and _failure(RAISED, error))
        write(REPLIES, reply)


def load_copy(sources: UserSources, place: Path, folder: Path) -> tuple[Code, Record]:
    """Load a strategy whose file has this `place` in the copy, and name the files that it used."""
    file = folder / place
    sources = replace(sources, file=file, working_folder=folder, folder=file.parent)
    # On a cluster, the originals may be on another machine.
    for name, stored in sources.data.items():
        if not (file.parent / name).exists() and (content := content_of(stored)) is not None:
            (file.parent / name).parent.mkdir(parents=True, exist_ok=True)
            (file.parent / name).write_bytes(content)
    logger, kept = logging.getLogger("jackblack_db"), BufferingHandler(capacity=sys.maxsize)
    logger.addHandler(kept)
    try:
        used, code = load_file(sources, loaded_strategy)
    finally:
        logger.removeHandler(kept)
    return code, {"files": list(used.modules), "warnings": [r.getMessage() for r in kept.buffer]}


def extended(items: list[Any], new: list[Any]) -> list[Any]:
    """A list that grows through a trial is sent a piece at a time."""
    items += new
    return items


def _load(pickled_loader: bytes) -> tuple[Any, Record]:
    try:
        # What a strategy prints is dropped, even after an earlier copy has closed the stream.
        sys.stdout = sys.stderr = io.TextIOWrapper(io.FileIO(1, "w", False), "utf-8", "replace")
        code, report = pickle.loads(pickled_loader)()
    except BaseException as error:
        return None, _failure(FAILED_TO_LOAD, error)
    # A `bid` might change what `decide` reads.
    return code, report | {"attributes": None if code.bid else attributes_used(code.decide)}


def _line(reply: object) -> bytes:
    return json.dumps(reply).encode() + b"\n"


def _dump_calls_before_dying() -> None:
    """Arrange that the dump gets the calls in progress, so that the report can name the line."""

    def dump_then_call(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        faulthandler.dump_traceback(DUMP, all_threads=False)
        return function(*arguments, **keywords)

    # This covers a crash in machine code, and the SIGABRT with which a limit is enforced.
    faulthandler.enable(DUMP, all_threads=False)
    for name in ("_exit", "kill", "killpg"):
        setattr(os, name, partial(dump_then_call, getattr(os, name)))


def _legal_form_or_failure(answer: object, decide: Any, view: Any) -> object:
    if isinstance(answer := drawn_from(answer, view), str) and answer in view.legal:
        return view.legal[view.legal.index(answer)]
    reason, frames = illegality(view, answer), _returns(answer, decide, view)
    return {"status": ANSWERED_ILLEGALLY, "reason": reason, "frames": frames[:_MOST_FRAMES]}


def _failure(status: str, error: BaseException) -> Record:
    own = (error.__cause__ or error) if isinstance(error, StrategyError) else error
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(own.__traceback__)]
    if isinstance(own, SyntaxError) and own.filename and own.lineno:
        frames.append((own.filename, own.lineno))
    reason = _summary(own)[:_LONGEST_REASON]
    return {"status": status, "reason": reason, "frames": frames[::-1][:_MOST_FRAMES]}


def _summary(error: BaseException) -> str:
    if isinstance(error, TrackerError):
        return str(error)
    # A SyntaxError's summary begins with its line, which is indented.
    return next(line for line in traceback.format_exception_only(error) if line[0] != " ").strip()


def _returns(answer: object, decide: Any, view: object) -> list[Frame]:
    """Find the line that gave an illegal answer, by asking again and noting each `return`."""
    frames: list[Frame] = []

    def note_return(frame: FrameType, event: str, _value: object) -> None:
        if event == "return":
            frames.append((frame.f_code.co_filename, frame.f_lineno))

    sys.setprofile(note_return)
    try:
        again = decide(view)
    except BaseException:
        return []
    finally:
        sys.setprofile(None)
    return frames[::-1] if reprlib.repr(again) == reprlib.repr(answer) else []


_PURE += [value for name, value in vars(math).items() if not name.startswith("_")]


class Fields:
    """A view with only some fields. Any other use of it fails, so none can go unnoticed."""

    def __init__(self, **fields: object) -> None:
        vars(self).update(fields)

    def _refuse(self, *_other: object) -> NoReturn:
        raise TypeError

    __eq__ = __hash__ = __repr__ = __bool__ = _refuse


def attributes_used(decide: object) -> list[str] | None:
    """Name all the attributes that the function may read, or None if it may do more than read.

    Such a strategy is pure, and need be asked each question only once. A question to another
    process costs several times as much as the rest of a turn. The proof is cautious: whatever it
    does not know, such as a class, a library or `try`, counts against the strategy.
    """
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
