"""Where a sweep's tasks run: on this machine's cores, or on a Dask cluster."""

import logging
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import stop_if_interrupted, stop_this_thread_when
from jackblack_db.core.runs import Setup
from jackblack_db.execution.processes import checked_jobs, core_count, process_count, process_pool
from jackblack_db.studies.sweeps.setup_loaders import LoadingCounter, local_loader, portable_loader

if TYPE_CHECKING:
    from jackblack_db.execution.entrants import Terms

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_CHECKS = 1
_TASKS_QUEUED_PER_CORE = 3

Result = TypeVar("Result")


class _InlineExecutor(Executor):
    """Runs each task in the caller's own thread, where Ctrl-C reaches it."""

    def submit(self, task: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        future: Future[Result] = Future()
        future.set_result(task(*args, **kwargs))
        return future


class Workers(NamedTuple):
    """The cores that a sweep has. `check` raises an error if no task can end any more.

    Tasks that run users' strategies go to the `strategy_executor`, if there is one. With
    `terms`, those strategies are entrants, and each has a process of its own besides.
    """

    executor: Executor
    cores: int
    check: Callable[[], None] = stop_if_interrupted
    strategy_executor: Executor | None = None
    terms: "Terms | None" = None

    @property
    def queue_length(self) -> int:
        """How many tasks may be running or queued at once."""
        return (
            1 if isinstance(self.executor, _InlineExecutor) else _TASKS_QUEUED_PER_CORE * self.cores
        )

    def for_own_code(self, setup: Setup) -> tuple[Executor, LoadingCounter]:
        """Where a setup with a user's strategy can be played, and its counter there."""
        if self.terms:
            from jackblack_db.studies.sweeps.guarded_tables import GuardedCounter, guarded_loader

            assert self.strategy_executor
            names = tuple(player.name for player in setup.players)
            counter = GuardedCounter(guarded_loader(setup, self.terms), names=names)
            return self.strategy_executor, counter
        if isinstance(self.executor, _InlineExecutor):
            return self.executor, LoadingCounter(local_loader(setup))
        try:
            return self.strategy_executor or self.executor, LoadingCounter(portable_loader(setup))
        except Exception as error:
            log.warning("A strategy cannot be sent to workers (%s), so it gets one core.", error)
            return _InlineExecutor(), LoadingCounter(local_loader(setup))

    def next_done(self, running: Collection[Future[Result]]) -> set[Future[Result]]:
        while not (done := wait(running, _SECONDS_BETWEEN_CHECKS, FIRST_COMPLETED).done):
            self.check()
        return done


def open_workers(
    jobs: int | None, scheduler: str | None, *, runs_python: bool, is_long: bool
) -> AbstractContextManager[Workers]:
    """Python code keeps one core busy however many threads run it, so it needs processes."""
    jobs = _checked_jobs(jobs, scheduler)
    if scheduler is not None:
        return _cluster(scheduler)
    if jobs == 1 or (runs_python and not is_long):
        return nullcontext(Workers(_InlineExecutor(), 1))
    return _processes(process_count(jobs, core_count())) if runs_python else _threads(jobs)


@contextmanager
def guarded_workers(
    jobs: int | None, scheduler: str | None, terms: "Terms | None"
) -> Iterator[Workers]:
    """Workers for a tournament. With no `terms`, all of its code is built in."""
    cores = min(_checked_jobs(jobs, scheduler), core_count())
    if terms is None:
        with _threads(cores) if scheduler is None else _cluster(scheduler) as workers:
            yield workers
        return
    from jackblack_db.execution.confinement import check_system

    check_system()
    from jackblack_db.execution.guard import end_paused_processes
    from jackblack_db.execution.sandbox import warden

    if scheduler is not None:
        with _cluster(scheduler, end_paused_processes) as workers:
            yield workers._replace(terms=terms)
        return
    # Started before the processes, it serves them all. Their sandboxes end when they do.
    warden(terms.modules)
    with _processes(cores) as referees, _threads(cores) as workers:
        yield workers._replace(strategy_executor=referees.executor, terms=terms)


def _checked_jobs(jobs: int | None, scheduler: str | None) -> int:
    if scheduler is not None and jobs is not None:
        raise InputError("--jobs and --scheduler cannot be used together.")
    return checked_jobs(jobs)


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    with process_pool(jobs) as executor:
        yield Workers(executor, jobs)


@contextmanager
def _threads(jobs: int) -> Iterator[Workers]:
    # The compiled loop releases the GIL, so threads scale like processes. They also share one
    # import of Numba, and cannot outlive a killed parent.
    is_over = threading.Event()
    executor = ThreadPoolExecutor(
        jobs, initializer=stop_this_thread_when, initargs=(is_over.is_set,)
    )
    try:
        yield Workers(executor, jobs)
    finally:
        is_over.set()
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str, clean_up: Callable[[], None] | None = None) -> Iterator[Workers]:
    from jackblack_db.studies.sweeps.cluster import open_cluster

    with open_cluster(address, clean_up) as cluster:
        for_strategies = cluster.executor(runs_strategies=True)
        yield Workers(cluster.executor(), cluster.threads, cluster.check, for_strategies)
