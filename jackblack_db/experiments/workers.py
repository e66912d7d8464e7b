"""Where a sweep's tasks run: on this machine's cores, or on a Dask cluster."""

import logging
import os
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    CancelledError,
    Executor,
    Future,
    ThreadPoolExecutor,
    wait,
)
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any, NamedTuple, TypeVar

from jackblack_db.core.errors import InputError, TrackerError
from jackblack_db.core.installation import require_extra
from jackblack_db.core.interrupts import stop_if_interrupted
from jackblack_db.core.limits import MAX_JOBS, check_range
from jackblack_db.core.text import printable
from jackblack_db.engine.counting import Counter

log = logging.getLogger(__name__)

_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_PER_WORKER = 10
_SECONDS_BETWEEN_CHECKS = 1
_TASKS_QUEUED_PER_CORE = 3

Result = TypeVar("Result")


class _AtOnce(Executor):
    """Runs each task in the caller's own thread, where Ctrl-C reaches it."""

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(task(*args, **kwargs))
        return future


class Workers(NamedTuple):
    """`check` raises an error if no task can end any more."""

    executor: Executor
    cores: int
    check: Callable[[], None] = stop_if_interrupted

    @property
    def room(self) -> int:
        """How many tasks to have in hand."""
        return 1 if isinstance(self.executor, _AtOnce) else _TASKS_QUEUED_PER_CORE * self.cores

    def for_own_code(self, counter: Counter) -> tuple[Executor, Counter]:
        """Where a counter with a user's strategy can run, and in what form."""
        if isinstance(self.executor, _AtOnce):
            return self.executor, counter
        from jackblack_db.experiments.processes import Parcel

        try:
            return self.executor, Parcel.of(counter)
        except Exception as error:
            log.warning("A strategy cannot be sent to workers (%s), so it gets one core.", error)
            return _AtOnce(), counter

    def next_done(self, running: Collection[Future[Result]]) -> set[Future[Result]]:
        while not (done := wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done):
            self.check()
        return done


def open_workers(
    jobs: int | None, scheduler: str | None, *, runs_python: bool, is_long: bool
) -> AbstractContextManager[Workers]:
    """Python code keeps one core busy however many threads run it, so it needs processes."""
    if scheduler is not None:
        if jobs is not None:
            raise InputError("--jobs and --scheduler cannot be used together.")
        return _cluster(scheduler)
    jobs = _core_count() if jobs is None else check_range("--jobs", jobs, 1, MAX_JOBS)
    if jobs == 1 or (runs_python and not is_long):
        return nullcontext(Workers(_AtOnce(), 1))
    return _processes(min(jobs, 2 * _core_count())) if runs_python else _threads(jobs)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    from jackblack_db.experiments.processes import process_pool

    with process_pool(jobs) as executor:
        yield Workers(executor, jobs)


@contextmanager
def _threads(jobs: int) -> Iterator[Workers]:
    # The compiled loop releases the GIL, so threads scale like processes. They also share one
    # import of Numba, and cannot outlive a killed parent.
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Workers(executor, jobs)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    require_extra("cluster")
    from distributed import Client, KilledWorker

    # Dask logs a traceback for each failure that is explained in a line here.
    for noisy in ("distributed", "distributed.client", "tornado", "asyncio", "concurrent.futures"):
        logging.getLogger(noisy).setLevel(logging.CRITICAL + 1)
    place = f"the Dask scheduler at {printable(address)}"
    if not address.strip():
        # Dask would start a cluster of its own.
        raise InputError("--scheduler takes an address such as tcp://127.0.0.1:8786.")
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise TrackerError(f"Cannot reach {place}. Is `dask scheduler` running there?") from error

    def check() -> None:
        if client.status != "running":
            raise ConnectionError
        if not client.nthreads():
            log.warning("Waiting for a worker to join %s...", place)
            try:
                client.wait_for_workers(1, timeout=_SECONDS_FOR_PER_WORKER)
            except TimeoutError:
                raise TrackerError(f"No worker is left on {place}. Start `dask worker`.") from None

    try:
        check()
        threads = sum(client.nthreads().values())
        yield Workers(client.get_executor(pure=False), max(threads, 1), check)
    except Exception as error:
        # Once its scheduler is gone, the client fails in many ways.
        is_dasks = isinstance(error, CancelledError | KilledWorker | ImportError | OSError)
        if isinstance(error, TrackerError) or (client.status == "running" and not is_dasks):
            raise
        raise TrackerError(
            f"The work failed on {place} ({type(error).__name__}). Check that it is running "
            "and that its workers have jackblack-db and whatever your strategies import."
        ) from error
    finally:
        with suppress(Exception):
            client.close(timeout=_SECONDS_TO_CONNECT)
