"""Where a sweep's tasks run: on this machine's cores, or on a Dask cluster."""

import logging
import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from jackblack_db.core.errors import InputError, TrackerError
from jackblack_db.core.extras import require_extra
from jackblack_db.core.limits import MAX_JOBS, check_range
from jackblack_db.core.text import printable

_SECONDS_TO_CONNECT = 4
_SECONDS_FOR_A_WORKER = 10


class Workers(NamedTuple):
    executor: Executor
    cores: int
    are_local: bool


def open_workers(
    jobs: int | None = None, scheduler: str | None = None
) -> AbstractContextManager[Workers]:
    if scheduler is None:
        return _threads(_core_count() if jobs is None else check_range("--jobs", jobs, 1, MAX_JOBS))
    if jobs is not None:
        raise InputError("--jobs and --scheduler cannot be used together.")
    return _cluster(scheduler)


def _core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _threads(jobs: int) -> Iterator[Workers]:
    # The compiled loop releases the GIL, so threads scale like processes. They also share one
    # import of Numba, and cannot outlive a killed parent.
    executor = ThreadPoolExecutor(jobs)
    try:
        yield Workers(executor, jobs, are_local=True)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    require_extra("cluster")
    from distributed import Client, KilledWorker

    # Dask logs a traceback for each failure that is explained in a line here.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    place = f"the Dask scheduler at {printable(address)}"
    if not address.strip():
        # Dask would start a cluster of its own.
        raise InputError("--scheduler takes an address such as tcp://127.0.0.1:8786.")
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as error:
        raise TrackerError(f"Cannot reach {place}. Is `dask scheduler` running there?") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise TrackerError(f"No worker has joined {place}. Start `dask worker`.") from None
        try:
            threads = sum(client.nthreads().values())
            yield Workers(client.get_executor(pure=False), max(threads, 1), are_local=False)
        except (CancelledError, KilledWorker, ImportError, ConnectionError) as error:
            raise TrackerError(
                f"The work failed on {place} ({type(error).__name__}). Check that it is running "
                "and that its workers have jackblack-db, then use --resume."
            ) from error
