"""What runs inside a guarded process. `guard` starts it, watches it and ends it.

The two share a few numbers in memory, the *board*. Around each decision this process writes there
whose turn it is, which costs far less than a message or a timer would. The guard can read that
even when a strategy has hung this process, or killed it.
"""

import faulthandler
import gc
import io
import mmap
import os
import reprlib
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from jackblack_db.core.errors import StrategyError, TrackerError
from jackblack_db.core.runs import Code, Player, Setup
from jackblack_db.engine.strategies import IllegalAnswerError, View

# TURN is 0 while no strategy runs. Otherwise it is new for each decision, and its remainder after
# dividing by TURN_STEP is the seat. TRIAL is 0 while a strategy is being loaded.
TURN, TRIAL = range(2)
TURN_STEP = 1 << 16
BOARD_BYTES = 16

FAILED_TO_LOAD = "failed to load"
RAISED = "raised an error"
ANSWERED_ILLEGALLY = "answered illegally"
KILLED_ITS_PROCESS = "killed its process"
TIMED_OUT = "timed out"

_SECONDS_BETWEEN_LOOKS_AT_PARENT = 0.5

_board = memoryview(bytearray(BOARD_BYTES)).cast("q")

Frame = tuple[str, int]
"""A file, and a line's number in it."""


class Breakdown(NamedTuple):
    """How a seat's strategy failed. `frames` are the calls that it was in, innermost first.

    The `seat` is 0 if the process died between turns.
    """

    seat: int
    status: str
    reason: str
    trial_no: int | None
    frames: list[Frame]


def watched(setup: Setup) -> Setup:
    """Return the setup with users' strategies that write to the board, once they are loaded."""

    def watched_player(seat: int, player: Player) -> Player:
        if player.code is None:
            return player
        # A function from Python has no file. Unpickling it in the process makes the new copy.
        load = player.code.load_again or partial(Code, *player.code)
        return replace(player, code=player.code._replace(load_again=partial(_load, seat, load)))

    return replace(setup, players=[watched_player(*each) for each in enumerate(setup.players, 1)])


def while_loading(seat: int, load: Callable[[], Any]) -> Any:
    _board[TRIAL], _board[TURN] = 0, seat
    loaded = load()
    _board[TURN] = 0
    return loaded


def _load(seat: int, load: Callable[[], Code]) -> Code:
    code: Code = while_loading(seat, load)
    decide, board, turns = code.decide, _board, count(seat + TURN_STEP, TURN_STEP)
    trial_no = 0

    def decide_on_the_board(view: View) -> object:
        nonlocal trial_no
        # Writing to the board is most of what the guard costs, and comparing is cheaper.
        if view.trial_no != trial_no:
            board[TRIAL] = trial_no = view.trial_no
        board[TURN] = next(turns)
        answer = decide(view)
        # After an exception this is never reached, so the board still says whose it was.
        board[TURN] = 0
        return answer

    return code._replace(decide=decide_on_the_board)


def serve(socket_fd: int, board_fd: int, dump_fd: int, gc_threshold: int) -> None:
    """Run each task that the guard sends, and send back its result, its error or a `Breakdown`."""
    global _board
    gc.set_threshold(gc_threshold)
    _board = memoryview(mmap.mmap(board_fd, BOARD_BYTES)).cast("q")
    connection = Connection(socket_fd)
    threading.Thread(target=_end_with_parent, args=(os.getppid(),), daemon=True).start()
    _dump_calls_before_dying(dump_fd)
    sys.stdout = sys.stderr = _Discard(Path(os.devnull).open("wb"), "utf-8", "replace")  # noqa: SIM115
    with suppress(EOFError):
        while True:
            task = connection.recv()
            try:
                reply = task()
            except BaseException as error:
                reply = _explained(error)
            _board[TURN] = 0
            connection.send(reply)


class _Discard(io.TextIOWrapper):
    """Takes what strategies print. One that closes it must not make another's `print` fail."""

    def close(self) -> None:
        pass


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS_AT_PARENT)
    os._exit(0)


def _dump_calls_before_dying(dump_fd: int) -> None:
    """Arrange that the file gets the calls in progress, so that the guard can name the line."""
    import resource

    def dump_then_call(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
        faulthandler.dump_traceback(dump_fd, all_threads=False)
        return function(*arguments, **keywords)

    # This covers a crash in machine code, and the SIGABRT with which the guard ends a loop.
    faulthandler.enable(dump_fd, all_threads=False)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    for name in ("_exit", "kill", "killpg"):
        setattr(os, name, partial(dump_then_call, getattr(os, name)))


def _explained(error: BaseException) -> Breakdown | TrackerError:
    """Blame the strategy whose turn it was, if any."""
    # A strategy that comes with a game is not watched, and its mistakes are the game's.
    if isinstance(error, IllegalAnswerError) and error.code.decide.__module__ == __name__:
        view = error.view
        return Breakdown(view.seat, ANSWERED_ILLEGALLY, error.cause, view.trial_no, _returns(error))
    if not _board[TURN]:
        if isinstance(error, TrackerError):
            return error
        return TrackerError(f"A worker process failed. {_summary(error)}")
    own = (error.__cause__ or error) if isinstance(error, StrategyError) else error
    frames = [(f.f_code.co_filename, line) for f, line in traceback.walk_tb(own.__traceback__)]
    if isinstance(own, SyntaxError) and own.filename and own.lineno:
        frames.append((own.filename, own.lineno))
    status = RAISED if _board[TRIAL] else FAILED_TO_LOAD
    seat, trial_no = _board[TURN] % TURN_STEP, _board[TRIAL] or None
    return Breakdown(seat, status, _summary(own), trial_no, frames[::-1])


def _summary(error: BaseException) -> str:
    if isinstance(error, TrackerError):
        return str(error)
    # A SyntaxError's summary begins with its line, which is indented.
    return next(line for line in traceback.format_exception_only(error) if line[0] != " ").strip()


def _returns(error: IllegalAnswerError) -> list[Frame]:
    """Find the line that gave an illegal answer, by asking again and noting each `return`."""
    frames: list[Frame] = []

    def note_return(frame: FrameType, event: str, _value: object) -> None:
        if event == "return":
            frames.append((frame.f_code.co_filename, frame.f_lineno))

    sys.setprofile(note_return)
    try:
        is_same = reprlib.repr(error.code.decide(error.view)) == reprlib.repr(error.answer)
    except BaseException:
        is_same = False
    finally:
        sys.setprofile(None)
    return frames[::-1] if is_same else []
