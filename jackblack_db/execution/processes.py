"""A pool of worker processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.interrupts import interrupts_deferred
from jackblack_db.core.limits import MAX_JOBS, check_range

# ProcessPoolExecutor refuses more, since Windows can wait on only so many handles at once.
_MOST_PROCESSES_ON_WINDOWS = 61


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def checked_jobs(jobs: int | None) -> int:
    return core_count() if jobs is None else check_range("--jobs", jobs, 1, MAX_JOBS)


def process_count(jobs: int, cores: int, platform: str = sys.platform) -> int:
    """How many processes to start for `--jobs`. Many more than the cores only cost memory."""
    useful = min(jobs, 2 * cores)
    return min(useful, _MOST_PROCESSES_ON_WINDOWS) if platform == "win32" else useful


def processes_for(jobs: int | None) -> int:
    return process_count(checked_jobs(jobs), core_count())


@contextmanager
def process_pool(jobs: int, set_up: Callable[[], object] = int) -> Iterator[Executor]:
    """A pool whose workers end with the block, or with this process, whatever they are doing.

    Each worker first calls `set_up`.
    """
    # A fork starts at once, and does not run the caller's script again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    # Each worker watches this pipe, and exits as soon as this process's end of it closes.
    workers_end, parents_end = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (workers_end, parents_end, set_up))
    try:
        # The first task starts the workers, before a Ctrl-C can reach one that is not ready.
        with interrupts_deferred():
            executor.submit(int)
        yield executor
    except BrokenExecutor as error:
        raise TrackerError("A worker process died. With --jobs 1 you may see why.") from error
    finally:
        parents_end.close()
        executor.shutdown(cancel_futures=True)
        workers_end.close()


def _start_worker(
    workers_end: Connection, parents_end: Connection, set_up: Callable[[], object]
) -> None:
    def end_with_the_parent() -> None:
        workers_end.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a fork inherits, such as a connection to the database, is not its own to close.
    gc.freeze()
    parents_end.close()
    threading.Thread(target=end_with_the_parent, daemon=True).start()
    set_up()
