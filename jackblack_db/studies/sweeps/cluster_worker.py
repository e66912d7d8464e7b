"""What runs on a Dask worker, around each task of a sweep."""

import ctypes
import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, NamedTuple, TypeVar

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.installation import CODE_HASH_AT_IMPORT
from jackblack_db.core.interrupts import stop_if_unwanted, stop_this_thread_when
from jackblack_db.version import __version__

# A sound task ends well within this.
_SECONDS_TO_END = 0.4

Result = TypeVar("Result")


class Job(NamedTuple):
    """The tasks of one command, and the `installation` that sent them."""

    id: str
    installation: str

    def refusal(self, worker: str, theirs: str) -> TrackerError:
        return TrackerError(
            f"{worker} has {theirs}, so its counts could differ.\n"
            f"Install {self.installation} there, and restart it."
        )


class _Abandoned(BaseException):
    """Raised inside a strategy, which must not catch it with `except Exception`."""


_abandoned_jobs: set[Job] = set()
# A worker's threads share the modules of a pickled function, and those of libraries such as
# `random`. Python runs one thread at a time anyway, so taking turns costs little.
_ONE_STRATEGY_AT_A_TIME = threading.Lock()
_thread_in_strategy: dict[Job, int] = {}


def installation() -> str:
    """All that must be the same on a worker. The hash tells apart two copies of one version."""
    python = ".".join(map(str, sys.version_info[:2]))
    return f"jackblack-db {__version__} (code {CODE_HASH_AT_IMPORT[:8]}) on Python {python}"


def run_task(job: Job, task: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    if installation() != job.installation:
        raise job.refusal("A Dask worker", installation())
    stop_this_thread_when(lambda: job in _abandoned_jobs)
    try:
        stop_if_unwanted()
        return task(*args, **kwargs)
    finally:
        # The thread is Dask's, and goes on to other work.
        stop_this_thread_when(lambda: False)


def run_strategy_task(job: Job, task: Callable[..., Result], *args: Any, **kwargs: Any) -> Result:
    with _ONE_STRATEGY_AT_A_TIME:
        try:
            _thread_in_strategy[job] = threading.get_ident()
            return run_task(job, task, *args, **kwargs)
        except _Abandoned:
            raise CancelledError from None
        finally:
            del _thread_in_strategy[job]


def abandon(job: Job) -> bool:
    """Stop the job's tasks. Returns False if a strategy cannot be stopped.

    Python can raise an exception in another thread, but only between two steps of Python code.
    """
    _abandoned_jobs.add(job)
    if _strategy_ends(job):
        return True
    if thread_id := _thread_in_strategy.get(job):
        raise_in_thread = ctypes.pythonapi.PyThreadState_SetAsyncExc
        raise_in_thread(ctypes.c_ulong(thread_id), ctypes.py_object(_Abandoned))
    return _strategy_ends(job)


def _strategy_ends(job: Job) -> bool:
    if job in _thread_in_strategy and _ONE_STRATEGY_AT_A_TIME.acquire(timeout=_SECONDS_TO_END):
        _ONE_STRATEGY_AT_A_TIME.release()
        return True
    return job not in _thread_in_strategy
