"""The processes that start confined programs, and that outlive us to end them.

The *warden* is a fresh Python that holds none of our data or environment. For each sandbox it
forks a *keeper*, which makes the folder and forks each job. When the keeper's channel closes, as it
does however we end, the keeper kills every process below it and removes the folder.
"""

import fcntl
import gc
import os
import pickle
import resource
import select
import signal
import socket
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import psutil

from jackblack_db.execution import kernel

LARGEST_FILE_BYTES = 2**30
_MOST_FILES = 8
_IGNORED = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE, signal.SIGXFSZ)

Task = Sequence[str] | Callable[[], object]
"""The words of a command, or a function that can be pickled."""


class Order(NamedTuple):
    """A job to start in a `folder`. With `readable` None, it is not confined."""

    task: Task
    folder: Path
    environment: Mapping[str, str]
    readable: Sequence[str] | None


class Channel:
    """Carries values and open files between a sandbox and its keeper. No job ever holds one."""

    def __init__(self, end: socket.socket) -> None:
        self.socket = end
        self._connection = Connection(os.dup(end.fileno()))

    def send(self, value: object, files: Sequence[int] = ()) -> None:
        socket.send_fds(self.socket, [b"."], files)
        self._connection.send(value)

    def receive(self) -> tuple[Any, list[int]]:
        _, files, *_ = socket.recv_fds(self.socket, 1, _MOST_FILES)
        return self._connection.recv(), files

    def close(self) -> None:
        self._connection.close()
        self.socket.close()


def serve(requests_fd: int, modules: Sequence[str]) -> None:
    """Fork a keeper for each channel that arrives. Every job will find the `modules` loaded."""
    for number in _IGNORED:
        signal.signal(number, signal.SIG_IGN)
    # The system then clears away the keepers that have ended.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for name in modules:
        import_module(name)
    kernel.load_libraries()
    # A collection would touch every object, and so make each fork copy it.
    gc.freeze()
    requests = socket.socket(fileno=requests_fd)
    while channel_fds := socket.recv_fds(requests, 1, 1)[1]:
        if os.fork() == 0:
            try:
                requests.close()
                _keep(Channel(socket.socket(fileno=channel_fds[0])))
            finally:
                os._exit(0)
        os.close(channel_fds[0])


def _keep(channel: Channel) -> None:
    """Answer each order with the job's process id, and later with its exit code.

    After each job the sandbox sends one message, which stops the job if it still runs.
    """
    kernel.adopt_orphans()
    child_ended, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    temporary_folder, _ = channel.receive()
    with tempfile.TemporaryDirectory(prefix="jackblack-db-", dir=temporary_folder) as folder:
        channel.send(Path(folder).resolve())
        while True:
            pid, error = _start(*channel.receive())
            status = None
            try:
                channel.send(error or pid)
                status = _wait(pid, child_ended, channel)
            finally:
                status = _end_all(pid, status)
            channel.send(os.waitstatus_to_exitcode(status))
            channel.receive()


def _start(order: Order, files: Sequence[int]) -> tuple[int, OSError | None]:
    reading_end, writing_end = os.pipe()
    if (pid := os.fork()) == 0:
        _become(order, files, writing_end)
    for file in (*files, writing_end):
        os.close(file)
    # The job closes its end before any of its own code runs, so what it holds is ours.
    with os.fdopen(reading_end, "rb") as report:
        error = report.read()
    return pid, pickle.loads(error) if error else None


def _become(order: Order, files: Sequence[int], report: int) -> NoReturn:
    """Turn this fork into the job, with `files` as its descriptors 0, 1, 2 and so on."""
    try:
        try:
            report = _keep_only([*files, report])
            _enter(order)
            if not callable(order.task):
                os.execvp(order.task[0], list(order.task))
        except OSError as error:
            os.write(report, pickle.dumps(error))
        else:
            os.close(report)
            order.task()
    finally:
        os._exit(1)


def _keep_only(files: Sequence[int]) -> int:
    """Renumber the files from 0 and close all others. The last, returned, closes on `exec`."""
    signal.set_wakeup_fd(-1)
    # They are first moved out of the way, since one may have the number that another needs.
    copies = [fcntl.fcntl(file, fcntl.F_DUPFD, len(files)) for file in files]
    for number, copy in enumerate(copies):
        os.dup2(copy, number, inheritable=number < len(files) - 1)
    os.closerange(len(files), max(copies) + _MOST_FILES)
    return len(files) - 1


def _enter(order: Order) -> None:
    os.setsid()
    kernel.signal_when_orphaned(signal.SIGKILL)
    for number in (*_IGNORED, signal.SIGCHLD):
        signal.signal(number, signal.SIG_DFL)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):
        # This fails only if the user's own limit is lower still.
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE_BYTES, LARGEST_FILE_BYTES))
    os.chdir(order.folder)
    os.environ.clear()
    os.environ.update(order.environment)
    if order.readable is not None:
        kernel.confine(order.folder, order.readable)


def _wait(pid: int, child_ended: int, channel: Channel) -> int | None:
    """Return the job's status when it ends, or None as soon as it is no longer wanted."""
    orders = channel.socket.fileno()
    while True:
        ended, status = os.waitpid(-1, os.WNOHANG)
        if ended == pid:
            return status
        if not ended:
            if orders in select.select([child_ended, orders], [], [])[0]:
                return None
            os.read(child_ended, 2**10)


def _end_all(pid: int, status: int | None) -> int:
    """Kill the job and all that it has started, even in another session. Return its status."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    if status is None:
        os.kill(pid, signal.SIGKILL)
        _, status = os.waitpid(pid, 0)
    with suppress(ChildProcessError):
        while True:
            if not os.waitpid(-1, os.WNOHANG)[0]:
                for process in psutil.Process().children(recursive=True):
                    with suppress(psutil.Error):
                        process.kill()
    return status
