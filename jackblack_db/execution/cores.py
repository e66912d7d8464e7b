"""Keeping a game and its entrants on one core, where taking turns is several times as quick."""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def on_a_core_of_its_own() -> Iterator[None]:
    """Hold this thread to a core that no other table has claimed, if there is one."""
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


def share_our_core(pid: int) -> None:
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setaffinity(pid, os.sched_getaffinity(0))
