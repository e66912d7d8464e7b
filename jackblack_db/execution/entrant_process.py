"""What runs in an entrant's sandbox: it loads the strategy, and answers each view that it is sent.

Requests are pickles. Replies are lines of JSON, so that nothing an entrant sends can run outside.
"""

import faulthandler
import io
import json
import logging
import os
import pickle
import reprlib
import sys
import tempfile
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from logging.handlers import BufferingHandler
from pathlib import Path
from types import FrameType
from typing import Any

from jackblack_db.core.errors import StrategyError, TrackerError
from jackblack_db.core.runs import Code, Record
from jackblack_db.engine.strategies import illegality
from jackblack_db.engine.user_code import load_file, loaded_strategy
from jackblack_db.engine.user_data import content_of
from jackblack_db.engine.user_sources import UserSources
from jackblack_db.execution.purity import Fields, attributes_used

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


def serve(search_path: list[str]) -> None:
    """A request is a view's type and fields. With no type, it starts a new series of pickles.

    That one may bring a `Loader`, pickled apart so that an error in reading it can be reported.
    If a view's `Fields` give no legal answer, the reply is false, and the whole view is sent next.
    """
    sys.path[:], tempfile.tempdir = search_path, None
    _dump_calls_before_dying()
    requests, write, encoded = os.fdopen(REQUESTS, "rb"), os.write, cache(_line)
    receive, decide = pickle.Unpickler(requests).load, None
    while True:
        try:
            view_type, fields = receive()
        except Exception as error:
            write(REPLIES, _line(_failure(RAISED, error)))
            return
        if view_type is None:
            receive = pickle.Unpickler(requests).load
            if fields is not None:
                decide, report = _load(fields)
                write(REPLIES, _line(report))
            continue
        view = tuple.__new__(view_type, fields) if type(fields) is tuple else view_type(**fields)
        try:
            answer = decide(view)  # type: ignore[misc]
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
    return code.decide, report | {"attributes": attributes_used(code.decide)}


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
    if isinstance(answer, str) and answer in view.legal:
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
