"""Worker processes, and getting users' strategies to them."""

import gc
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from multiprocessing.connection import Connection
from typing import Any, Self

import cloudpickle

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.interrupts import interrupts_deferred
from jackblack_db.engine.counting import Counter

_CACHED_FUNCTION: Any = type(cache(int))
# Each thread has a copy of its own, since a strategy may remember things during a trial.
_opened = threading.local()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        """A function under `@cache` would go by its name, which means nothing to the receiver."""
        if isinstance(thing, _CACHED_FUNCTION) and thing.__module__ not in sys.modules:
            return _cached, (thing.__wrapped__, thing.cache_parameters())
        return super().reducer_override(thing)


def _cached(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


@dataclass(frozen=True)
class Parcel:
    """A counter pickled with its functions' code, which the receiver could not import."""

    pickled: bytes

    @classmethod
    def of(cls, counter: Counter) -> Self:
        """Raises whatever a user's object does that cannot be pickled, such as an open file."""
        _Pickler(file := io.BytesIO()).dump(counter)
        return cls(file.getvalue())

    def __call__(self, pieces: Sequence[range]) -> Sequence[Sequence[int]]:
        if getattr(_opened, "pickled", None) != self.pickled:
            _opened.counter, _opened.pickled = pickle.loads(self.pickled), self.pickled
        counter: Counter = _opened.counter
        return counter(pieces)


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Its workers end with the block, or with this process, whatever they are doing."""
    # A fork starts at once, and does not run the caller's script again.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, context, _start_worker, (lifeline, held_end))
    try:
        # The first task starts the workers, before a Ctrl-C can reach one that is not ready.
        with interrupts_deferred():
            executor.submit(int)
        yield executor
    except BrokenExecutor as error:
        raise TrackerError("A worker process died. With --jobs 1 you may see why.") from error
    finally:
        held_end.close()
        executor.shutdown(cancel_futures=True)
        lifeline.close()


def _start_worker(lifeline: Connection, held_end: Connection) -> None:
    def end_with_the_parent() -> None:
        lifeline.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # What a fork inherits, such as a connection to the database, is not its own to close.
    gc.freeze()
    held_end.close()
    threading.Thread(target=end_with_the_parent, daemon=True).start()
