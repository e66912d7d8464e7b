"""Measuring the time and memory of a running job, with all the processes that it has started."""

import time
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import psutil

SECONDS_BETWEEN_LOOKS = 0.05
# Finding a job's processes means listing the whole machine's. That gets at most this share of time.
_SHARE_FOR_LISTING = 0.05
# A job that gets next to no processor is still charged this much of the clock, so that it ends.
_LEAST_SHARE_CHARGED = 0.1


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
