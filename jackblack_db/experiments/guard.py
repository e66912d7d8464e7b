"""Running strategies that may crash or hang, in processes that are watched and can be replaced.

This is no sandbox: a strategy can do whatever the user can.
"""

import gc
import mmap
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pipe
from tempfile import TemporaryFile
from typing import Any, TypeVar

from jackblack_db.core.errors import InputError, StrategyError, TrackerError
from jackblack_db.core.interrupts import stop_if_unwanted
from jackblack_db.experiments import guarded_process
from jackblack_db.experiments.guarded_process import (
    BOARD_BYTES,
    FAILED_TO_LOAD,
    KILLED_ITS_PROCESS,
    TIMED_OUT,
    TRIAL,
    TURN,
    TURN_STEP,
    Breakdown,
    Frame,
)
from jackblack_db.experiments.setup_loaders import LoadingCounter

# Importing a large library takes far longer than a decision should.
_LOADING_IN_DECISIONS, _FEWEST_SECONDS_TO_LOAD = 5, 10
_MOST_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_TO_DIE = 1
_MOST_DUMP_BYTES = 2**16
_DUMPED_FRAME = re.compile(rb'File "(.*)", line (\d+) in ')

Result = TypeVar("Result")


class BreakdownError(StrategyError):
    """A guarded strategy failed, at a table whose players have these `names`."""

    def __init__(self, breakdown: Breakdown, names: Sequence[str] = ()) -> None:
        super().__init__(breakdown, names)
        self.breakdown, self.names = breakdown, names

    def __str__(self) -> str:
        seat, status, reason, *_ = self.breakdown
        return f"{self.names[seat - 1] if self.names and seat else 'A strategy'} {status}: {reason}"


@dataclass(frozen=True)
class GuardedCounter(LoadingCounter):
    """A `TrialCounter` that plays its `watched` setup in a guarded process."""

    time_limit: float = field(kw_only=True)
    names: tuple[str, ...] = field(kw_only=True)

    def __call__(self, pieces: Sequence[range]) -> Sequence[Sequence[int]]:
        count = partial(LoadingCounter(self.load_setup, self.token), pieces)
        try:
            return run_guarded(count, self.time_limit)
        except BreakdownError as error:
            raise BreakdownError(error.breakdown, self.names) from None


def run_guarded(task: Callable[[], Result], time_limit: float) -> Result:
    """Run a task in a guarded process. Raise `BreakdownError` if a watched strategy fails.

    A process is used again only after a success, so a failure leaves nothing behind.
    """
    try:
        used = _idle.pop()
    except IndexError:
        return _run_in(_GuardedProcess(), task, time_limit)
    try:
        return _run_in(used, task, time_limit)
    except BreakdownError as error:
        if error.breakdown.status != KILLED_ITS_PROCESS:
            raise
    # What an earlier strategy left there, such as a timer or a full memory, may have killed it.
    return _run_in(_GuardedProcess(), task, time_limit)


def _run_in(process: "_GuardedProcess", task: Callable[[], Result], time_limit: float) -> Result:
    try:
        reply = process.run(task, time_limit)
        if isinstance(reply, Breakdown):
            raise BreakdownError(reply)
        if isinstance(reply, TrackerError):
            raise reply
    except BaseException:
        process.end()
        raise
    _idle.append(process)
    result: Result = reply
    return result


def end_idle_processes() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().end()


class _GuardedProcess:
    def __init__(self) -> None:
        if sys.platform == "win32":
            raise InputError(
                "Guarding Python strategies needs Linux or macOS. On Windows, use WSL."
            )
        self._connection, its_end = Pipe()
        self._dump = TemporaryFile()  # noqa: SIM115 (`end` closes it)
        with its_end, TemporaryFile() as board:
            board.truncate(BOARD_BYTES)
            self._board = memoryview(mmap.mmap(board.fileno(), BOARD_BYTES)).cast("q")
            files = its_end.fileno(), board.fileno(), self._dump.fileno()
            # The fixed hash seed gives a set the same order in every process.
            settings = {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONHASHSEED": "0"}
            # It looks for garbage as seldom as this process does, which a fork would inherit.
            arguments = *files, gc.get_threshold()[0]
            start = f"from {guarded_process.__name__} import serve; serve{arguments}"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", start],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | settings,
                pass_fds=files,
                # Ctrl-C then reaches only us, and whatever a strategy starts can be ended with it.
                start_new_session=True,
            )

    def run(self, task: Callable[[], object], time_limit: float) -> Any:
        """Return the task's result, its `TrackerError` or a `Breakdown`."""
        try:
            self._connection.send(task)
            return self._watch(time_limit) or self._connection.recv()
        except (EOFError, OSError):
            return self._death()

    def end(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._connection.close()
        self._dump.close()

    def _watch(self, time_limit: float) -> Breakdown | None:
        """Wait until there is a reply, or one turn has stood on the board for too long."""
        pause = min(time_limit / 10, _MOST_SECONDS_BETWEEN_LOOKS)
        load_limit = max(_LOADING_IN_DECISIONS * time_limit, _FEWEST_SECONDS_TO_LOAD)
        last_turn, last_look, waited = 0, time.monotonic(), 0.0
        while not self._connection.poll(pause):
            stop_if_unwanted()
            if self._process.poll() is not None:
                # A process that the strategy started may be holding the connection open.
                raise EOFError
            turn, now = self._board[TURN], time.monotonic()
            # If this look came late, the whole machine may have paused. That is nobody's fault.
            waited = waited + min(now - last_look, 2 * pause) if turn and turn == last_turn else 0
            last_turn, last_look = turn, now
            limit = time_limit if self._board[TRIAL] else load_limit
            if waited > limit:
                return self._time_out(turn, limit)
        return None

    def _time_out(self, turn: int, limit: float) -> Breakdown:
        trial_no = self._board[TRIAL] or None
        self._process.send_signal(signal.SIGABRT)
        self._wait_for_death()
        work = "A decision" if trial_no else "Loading it"
        reason = f"{work} took more than {limit:g} s."
        status = TIMED_OUT if trial_no else FAILED_TO_LOAD
        return Breakdown(turn % TURN_STEP, status, reason, trial_no, self._dumped_frames())

    def _death(self) -> Breakdown:
        code = self._wait_for_death()
        how = f"exited with code {code}" if code >= 0 else f"got signal {-code}"
        trial_no, frames = self._board[TRIAL] or None, self._dumped_frames()
        reason = f"The process {how}."
        return Breakdown(
            self._board[TURN] % TURN_STEP, KILLED_ITS_PROCESS, reason, trial_no, frames
        )

    def _wait_for_death(self) -> int:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_DIE)
        self._process.kill()
        return self._process.wait()

    def _dumped_frames(self) -> list[Frame]:
        """Read the last of `faulthandler`'s dumps, which escapes all but ASCII in a file's name."""
        self._dump.seek(max(0, self._dump.seek(0, os.SEEK_END) - _MOST_DUMP_BYTES))
        last_dump = self._dump.read().rpartition(b"most recent call first")[2]
        found = _DUMPED_FRAME.findall(last_dump)
        return [(file.decode("unicode_escape", "replace"), int(line)) for file, line in found]


_idle: list[_GuardedProcess] = []
