"""Measuring a job with all that it has started, and running a program within limits."""

import os
import selectors
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal, NamedTuple

import psutil

from jackblack_db.core.text import quoted
from jackblack_db.execution.sandbox import JAVAS_NOTICE, Sandbox
from jackblack_db.execution.submissions import UnusableWorkError

SECONDS_BETWEEN_LOOKS = 0.05
# Finding a job's processes means listing the whole machine's. That gets at most this share of time.
_SHARE_FOR_LISTING = 0.05
# A job that gets next to no processor is still charged this much of the clock, so that it ends.
_LEAST_SHARE_CHARGED = 0.1

Limit = Literal["time", "memory", "output"]


class Reading(NamedTuple):
    """The seconds that the job has had since the last reading, and the memory that it holds."""

    seconds: float
    megabytes: float


class Meter:
    """A job is not charged for waiting for a core, so no other program can use up its time."""

    def __init__(self, pid: int) -> None:
        self._pid, self._keeper = pid, None
        with suppress(psutil.Error):
            self._keeper = psutil.Process(pid).ppid()
        self._last_look, self._last_work = time.monotonic(), 0.0

    def read(self) -> Reading:
        work, memory, wants_a_core = 0.0, 0, False
        # The keeper adopts the job's orphans, so all of them are below it.
        for pid in {self._pid, *_process_list.descendants(self._keeper)}:
            with suppress(psutil.Error), (process := psutil.Process(pid)).oneshot():
                work += sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
                wants_a_core |= process.status() == psutil.STATUS_RUNNING
        now = time.monotonic()
        # If this look came late, the whole machine may have paused. That is nobody's fault.
        seconds = min(now - self._last_look, 4 * SECONDS_BETWEEN_LOOKS)
        if wants_a_core:
            seconds = min(seconds, max(work - self._last_work, _LEAST_SHARE_CHARGED * seconds))
        self._last_look, self._last_work = now, work
        return Reading(seconds, memory / 2**20)


class _ProcessList:
    def __init__(self) -> None:
        self._children: dict[int | None, list[int]] = {}
        self._good_until = 0.0

    def descendants(self, pid: int | None) -> list[int]:
        if time.monotonic() > self._good_until:
            self._refresh()
        found = list(self._children.get(pid, ()))
        for child in found:
            found += self._children.get(child, ())
        return found

    def _refresh(self) -> None:
        started, children = time.thread_time(), defaultdict(list)
        for process in psutil.process_iter(["ppid"]):
            if process.pid and process.info["ppid"]:
                children[process.info["ppid"]].append(process.pid)
        self._children = children
        self._good_until = time.monotonic() + (time.thread_time() - started) / _SHARE_FOR_LISTING


_process_list = _ProcessList()


class Limits(NamedTuple):
    seconds: float
    megabytes: int
    output_bytes: int


class Ran(NamedTuple):
    """What a program printed, and its exit code, or else the `limit` at which it was stopped."""

    out: bytes
    err: bytes
    code: int = 0
    limit: Limit | None = None


def run_program(
    sandbox: Sandbox, words: Sequence[str], files: Mapping[str, bytes | None], limits: Limits
) -> Ran:
    """Run a command, with these `files` in its folder. None stands for one that must not exist."""
    for name, data in files.items():
        _replace(sandbox.folder / name, data)
    with ExitStack() as closing:
        (out, its_out), (err, its_err) = _terminal(), os.pipe()
        closing.callback(os.close, out)
        closing.callback(os.close, err)
        ran = _watch(sandbox, _start(sandbox, words, its_out, its_err), (out, err), limits)
    # An error message should name the student's file as they know it, and alike each time.
    errors = ran.err.replace(os.fsencode(f"{sandbox.folder}{os.sep}"), b"")
    return ran._replace(err=errors.replace(JAVAS_NOTICE, b""))


def _terminal() -> tuple[int, int]:
    """Open a terminal that passes every byte unchanged, and return our end and the program's.

    To a pipe, C and Python hold output back, and a crash loses it. A terminal gets each line.
    """
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs


def _read(file: int) -> bytes:
    try:
        return os.read(file, 2**16)
    except OSError:
        # This is how Linux says that a terminal's other end has closed.
        return b""


def _replace(path: Path, data: bytes | None) -> None:
    """An earlier run may have left anything there, even a link to one of the user's files."""
    path.parent.chmod(0o700)
    if path.is_dir() and not path.is_symlink():
        # Unlike removing it, moving it aside works whatever its permissions.
        path.rename(tempfile.mkdtemp(dir=path.parent))
    path.unlink(missing_ok=True)
    if data is not None:
        path.write_bytes(data)


def _start(sandbox: Sandbox, words: Sequence[str], out: int, err: int) -> int:
    nothing = os.open(os.devnull, os.O_RDONLY)
    try:
        return sandbox.start(list(words), [nothing, out, err])
    except OSError as error:
        is_here = os.sep not in words[0] and os.path.isfile(words[0])  # noqa: PTH113
        advice = f" Write it as ./{words[0]}." if is_here else ""
        reason = f"Cannot run {quoted(words[0])}: {error.strerror}.{advice}"
        raise UnusableWorkError(reason, "not-started") from None
    finally:
        for file in (nothing, out, err):
            os.close(file)


def _watch(sandbox: Sandbox, pid: int, pipes: Sequence[int], limits: Limits) -> Ran:
    out, err = bytearray(), bytearray()
    meter, seconds, next_look = Meter(pid), 0.0, time.monotonic() + SECONDS_BETWEEN_LOOKS
    limit: Limit | None = None
    with selectors.DefaultSelector() as selector:
        selector.register(sandbox, selectors.EVENT_READ)
        for pipe, received in zip(pipes, (out, err), strict=True):
            selector.register(pipe, selectors.EVENT_READ, received)
        while selector.get_map() and not limit:
            for key, _ in selector.select(SECONDS_BETWEEN_LOOKS):
                if key.data is not None and (piece := _read(key.fd)):
                    key.data.extend(piece)
                else:
                    selector.unregister(key.fileobj)
            if max(len(out), len(err)) > limits.output_bytes:
                limit = "output"
            elif time.monotonic() > next_look and selector.get_map():
                reading, next_look = meter.read(), time.monotonic() + SECONDS_BETWEEN_LOOKS
                seconds += reading.seconds
                if reading.megabytes > limits.megabytes:
                    limit = "memory"
                elif seconds > limits.seconds:
                    limit = "time"
    code = sandbox.stop()
    return Ran(bytes(out), bytes(err), 0 if limit else code, limit)
