"""A pool of worker processes."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.interrupts import interrupts_deferred


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """A pool whose workers end with the block, or with this process, whatever they are doing."""
    # A fork starts at once, and does not run the caller's script again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    # Each worker watches this pipe, and exits as soon as this process's end of it closes.
    workers_end, parents_end = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (workers_end, parents_end))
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


def _start_worker(workers_end: Connection, parents_end: Connection) -> None:
    def end_with_the_parent() -> None:
        workers_end.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a fork inherits, such as a connection to the database, is not its own to close.
    gc.freeze()
    parents_end.close()
    threading.Thread(target=end_with_the_parent, daemon=True).start()
