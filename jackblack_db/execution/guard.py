"""Seating entrants, each in a sandbox of its own, and stopping any that passes a limit.

The game is played in this process, and an entrant is sent nothing but its views. So entrants share
no Python, no library and no file, and a failure is always that of the process in which it came.
"""

import json
import os
import re
import signal
import socket
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from operator import attrgetter
from tempfile import TemporaryFile
from typing import Any

import cloudpickle

from jackblack_db.core.errors import GameError
from jackblack_db.core.runs import Record
from jackblack_db.engine.solving.chances import ListingRandom
from jackblack_db.engine.strategies import chances_in
from jackblack_db.execution import entrant_process
from jackblack_db.execution.entrant_process import (
    ANSWERED_ILLEGALLY,
    FAILED_TO_LOAD,
    KILLED_ITS_PROCESS,
    RAISED,
    TIMED_OUT,
    Fields,
    Frame,
)
from jackblack_db.execution.entrants import Breakdown, BreakdownError, EntrantCode, Terms
from jackblack_db.execution.programs import SECONDS_BETWEEN_LOOKS, Meter
from jackblack_db.execution.sandbox import Sandbox
from jackblack_db.execution.view_sender import UnsendableError, ViewSender, is_plain

# Importing a large library takes far longer than a decision should.
_LOADING_IN_DECISIONS, _FEWEST_SECONDS_TO_LOAD = 5, 10
_SECONDS_TO_DIE = 1
_MOST_ANSWERS_KEPT = 5_000
_LONGEST_REPLY = _MOST_DUMP_BYTES = 2**20
_DUMPED_FRAME = re.compile(rb'^  File "(.*)", line (\d+) in ', re.MULTILINE)
# Starting a process takes as long as a short table, so those that are not playing are kept, paused.
# Each holds five open files, and macOS allows few.
_MOST_PAUSED, _MOST_PAUSED_MEGABYTES = min(250, os.sysconf("SC_OPEN_MAX") // 6), 4_096


class _Answers:
    """A pure entrant's answers, kept so that it is asked each question only once.

    A question is the values of the fields that the entrant names. `question_in` reads it.
    An entrant that claims falsely to be pure changes only its own play.
    """

    def __init__(self) -> None:
        self.question_in: Callable[[Any], object] | None = None
        self.known: dict[object, object] = {}
        self._names: list[str] | None = None
        self._is_given_up = False

    def learn(self, view: Any, attributes: list[str], ask: Callable[[Fields], object]) -> object:
        """Ask with only the fields among these `attributes`, and keep the answer.

        Return None, and keep no more, if the answer turns out to need the whole view.
        """
        if self._is_given_up:
            return None
        names = ["legal", *(name for name in attributes if _is_field(view, name))]
        fields = {name: getattr(view, name) for name in names}
        is_usable = self._names in (None, names) and len(self.known) < _MOST_ANSWERS_KEPT
        if is_usable and is_plain((*fields.values(),)) and (answer := ask(Fields(**fields))):
            self._names, self.question_in = names, attrgetter(*names)
            self.known[self.question_in(view)] = answer
            return answer
        self._is_given_up, self.question_in, self.known = True, None, {}
        return None


def _is_field(view: object, name: str) -> bool:
    if name in getattr(view, "__dict__", ()):
        return True
    return hasattr(type(view), name) and not callable(getattr(type(view), name))


_paused: dict[str, "_Process"] = {}
_answers_of: defaultdict[str, _Answers] = defaultdict(_Answers)
_playing: ContextVar[list["GuardedSeat"]] = ContextVar("playing")


class _Broke(BaseException):
    """It is no `Exception`, so that it passes through the game, whatever that catches."""


class GuardedSeat:
    """Stands in for an entrant's strategy. It can be asked only within `guarding`."""

    def __init__(self, seat: int, code: EntrantCode, terms: Terms) -> None:
        self.seat, self.code, self.terms = seat, code, terms
        self.process: _Process | None = None
        # Only a file's token stands for one text, so only its answers may serve other tables.
        is_lasting = terms.answers_last and code.plan is not None
        self._answers = _answers_of[code.token] if is_lasting else _Answers()

    def sit_down(self) -> Record:
        """Get a process, and load the strategy there. Return the report on that, if it is new."""
        self.process = process = _paused.pop(self.code.token, None) or _Process(self)
        _playing.get().append(self)
        process.wake()
        return {} if process.loaded_for is self else process.load(self)

    def decide(self, view: Any) -> object:
        answers = self._answers
        if answers.question_in:
            # This runs for most decisions, and `suppress` would double its cost.
            try:
                return answers.known[answers.question_in(view)]
            except (AttributeError, KeyError, TypeError):
                pass
        process = self._seated_process()
        if process.attributes is not None and (
            answer := answers.learn(view, process.attributes, partial(process.ask, view=view))
        ):
            return answer
        return process.ask(view, view)

    def bid(self, view: Any) -> object:
        """Only `decide` is ever shown to be pure, so a bid is always asked for."""
        return self._seated_process().ask(view, view)

    def _seated_process(self) -> "_Process":
        if self.process is None:
            self.sit_down()
        assert self.process
        return self.process


@contextmanager
def guarding(names: Sequence[str] = ()) -> Iterator[None]:
    """Watch the seats that play in the block. If one fails, raise `BreakdownError`."""
    seats: list[GuardedSeat] = []
    token = _playing.set(seats)
    is_over = threading.Event()
    watchdog = threading.Thread(target=_watch, args=(seats, is_over), daemon=True)
    watchdog.start()
    try:
        with _on_a_core_of_its_own():
            yield
    except _Broke as broke:
        raise BreakdownError(broke.args[0], names) from None
    except UnsendableError as error:
        raise GameError(str(error)) from None
    finally:
        is_over.set()
        watchdog.join()
        _playing.reset(token)
        for seat in seats:
            _stand_up(seat)


def end_paused_processes() -> None:
    _answers_of.clear()
    with suppress(KeyError):
        while True:
            _paused.popitem()[1].close()


def _watch(seats: Sequence[GuardedSeat], is_over: threading.Event) -> None:
    while not is_over.wait(SECONDS_BETWEEN_LOOKS):
        for seat in list(seats):
            assert seat.process
            seat.process.check_limits(seat.terms)


def _stand_up(seat: GuardedSeat) -> None:
    process, seat.process = seat.process, None
    assert process
    # A table may be over before the watchdog's first look.
    process.check_limits(seat.terms)
    megabytes = process.megabytes + sum(other.megabytes for other in list(_paused.values()))
    has_room = len(_paused) < _MOST_PAUSED and megabytes <= _MOST_PAUSED_MEGABYTES
    if process.is_sound and has_room and _paused.setdefault(seat.code.token, process) is process:
        process.send_to_all(signal.SIGSTOP)
    else:
        process.close()


class _Process:
    """One entrant's process. `_turn` counts requests and replies, so it is odd while we wait."""

    def __init__(self, seat: GuardedSeat) -> None:
        self._turn = self._turn_seen = 0
        self._seconds = self.megabytes = 0.0
        self._view: Any = None
        self._verdict: tuple[str, str] | None = None
        self.loaded_for: GuardedSeat | None = None
        self.attributes: list[str] | None = None
        """Those that the strategy reads, if it is pure."""
        self._closing = ExitStack()
        self._sandbox = self._closing.enter_context(Sandbox(seat.code.plan, seat.terms.modules))
        self._dump = self._closing.enter_context(TemporaryFile())  # noqa: SIM115
        (its_requests, requests), (replies, its_replies) = os.pipe(), os.pipe()
        self._replies = self._closing.enter_context(os.fdopen(replies, "rb"))
        self._sender = ViewSender(self._closing.enter_context(os.fdopen(requests, "wb")))
        nothing = os.open(os.devnull, os.O_RDWR)
        files = [nothing, nothing, nothing, its_requests, its_replies, self._dump.fileno()]
        try:
            serve = partial(entrant_process.serve, seat.code.search_path)
            self._pid = self._sandbox.start(serve, files)
        finally:
            for file in (nothing, its_requests, its_replies):
                os.close(file)
        self._meter = Meter(self._pid)
        # A new fork's memory is shared with the warden, and so costs nothing.
        self._shared_megabytes = self._meter.read().megabytes

    @property
    def is_sound(self) -> bool:
        return self._turn % 2 == 0 and self._verdict is None

    def load(self, seat: GuardedSeat) -> Record:
        self.loaded_for, self._view = seat, None
        self._sender.can_import = cache(seat.code.can_import)
        loader = cloudpickle.dumps(partial(seat.code.load, self._sandbox.folder))
        self._turn += 1
        with suppress(OSError):
            self._sender.start_series(loader)
        report = _parsed(self._replies.readline(_LONGEST_REPLY))
        if not isinstance(report, dict) or "status" in report:
            raise self._broke(report)
        self._turn += 1
        attributes = report.get("attributes")
        self.attributes = list(map(str, attributes)) if isinstance(attributes, list) else None
        return report

    def ask(self, shown: Any, view: Any) -> object:
        """Send a view, or some of its `Fields`. To those, the answer may be False."""
        self._view = view
        self._turn += 1
        try:
            self._sender.send(shown)
        except OSError:
            raise self._broke(None) from None
        answer = _parsed(self._replies.readline(_LONGEST_REPLY))
        if answer not in shown.legal and (shown is view or answer is not False):
            is_listed = isinstance(view.random, ListingRandom) and chances_in(answer, view.legal)
            if not is_listed:
                raise self._broke(answer)
        self._turn += 1
        return answer

    def check_limits(self, terms: Terms) -> None:
        """This runs in the watchdog's thread. Ending the process ends the wait for its reply."""
        if self._verdict:
            return
        turn, reading = self._turn, self._meter.read()
        is_same_wait = turn % 2 and turn == self._turn_seen
        self._seconds = self._seconds + reading.seconds if is_same_wait else 0
        self._turn_seen, self.megabytes = turn, reading.megabytes - self._shared_megabytes
        load_limit = max(_LOADING_IN_DECISIONS * terms.time_limit, _FEWEST_SECONDS_TO_LOAD)
        if reading.megabytes > terms.memory_limit:
            self._end(KILLED_ITS_PROCESS, f"It used more than {terms.memory_limit:,} MB of memory.")
        elif self._view is None and self._seconds > load_limit:
            self._end(FAILED_TO_LOAD, f"Loading it took more than {load_limit:g} s.")
        elif self._view is not None and self._seconds > terms.time_limit:
            self._end(TIMED_OUT, f"A decision took more than {terms.time_limit:g} s.")

    def wake(self) -> None:
        """Let it go on, on our own core."""
        if sys.platform == "linux":
            with suppress(OSError):
                os.sched_setaffinity(self._pid, os.sched_getaffinity(0))
        self.send_to_all(signal.SIGCONT)

    def send_to_all(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._pid, number)

    def close(self) -> None:
        # Closing the pipe sends what is left in its buffer, so nobody must be there to wait for.
        self._sandbox.close()
        with suppress(OSError):
            self._closing.close()

    def _end(self, status: str, reason: str) -> None:
        self._verdict = status, reason
        self.send_to_all(signal.SIGABRT)
        if not self._sandbox.has_ended(_SECONDS_TO_DIE):
            self.send_to_all(signal.SIGKILL)

    def _broke(self, reply: object) -> _Broke:
        """Explain a reply that is no answer. There is none if the process has ended."""
        assert self.loaded_for
        if reported := _reported_failure(reply):
            status, reason, frames = reported
        else:
            self._sandbox.has_ended(_SECONDS_TO_DIE)
            code = self._sandbox.stop()
            how = f"exited with code {code}" if code >= 0 else f"got signal {-code}"
            status, reason = self._verdict or (KILLED_ITS_PROCESS, f"The process {how}.")
            frames = self._dumped_frames()
        # The sandbox's folder means nothing to anybody, and is another each time.
        reason = reason.replace(f"{self._sandbox.folder}{os.sep}", "")
        trial_no = getattr(self._view, "trial_no", None)
        trial_no = trial_no if type(trial_no) is int else None
        return _Broke(Breakdown(self.loaded_for.seat, status, reason, trial_no, frames))

    def _dumped_frames(self) -> list[Frame]:
        """Read the last of `faulthandler`'s dumps, which escapes all but ASCII in a file's name."""
        self._dump.seek(max(0, self._dump.seek(0, os.SEEK_END) - _MOST_DUMP_BYTES))
        # From Python 3.14 a "C stack trace" follows, whose heading ends in the same words.
        last_dump = self._dump.read().rpartition(b"Stack (most recent call first)")[2]
        found = _DUMPED_FRAME.findall(last_dump)
        return [(file.decode("unicode_escape", "replace"), int(line)) for file, line in found]


@lru_cache(maxsize=1_024)
def _parsed(line: bytes) -> object:
    try:
        return json.loads(line)
    except (RecursionError, ValueError):
        return None


def _reported_failure(reply: Any) -> tuple[str, str, list[Frame]] | None:
    """An entrant can write to the pipe itself, so nothing about the reply is taken on trust."""
    with suppress(KeyError, OverflowError, TypeError, ValueError):
        if reply["status"] in (FAILED_TO_LOAD, RAISED, ANSWERED_ILLEGALLY):
            frames = [(str(file), int(line) % 2**31) for file, line in reply["frames"] if line]
            return reply["status"], str(reply["reason"]), frames
    return None


@contextmanager
def _on_a_core_of_its_own() -> Iterator[None]:
    """Hold this thread to a core that no other table has claimed, if there is one.

    Where a game and its entrants share one core, taking turns is several times as quick.
    """
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    # A socket's name is known to every process, and is free again however its owner ends.
    with socket.socket(socket.AF_UNIX) as claim:
        for core in sorted(cores):
            with suppress(OSError):
                claim.bind(f"\0jackblack-db core {core}")
                os.sched_setaffinity(0, {core})
                break
        try:
            yield
        finally:
            os.sched_setaffinity(0, cores)
