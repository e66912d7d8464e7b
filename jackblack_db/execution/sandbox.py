"""The one way to run other people's code: in a private copy of their work, confined and watched."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from multiprocessing.connection import wait
from pathlib import Path
from typing import Any, NamedTuple, Self

from jackblack_db.core.errors import TrackerError
from jackblack_db.core.installation import PACKAGE_FOLDER
from jackblack_db.execution import kernel, toolchains
from jackblack_db.execution.confinement import Confinement
from jackblack_db.execution.submissions import Submission, is_library, place_of

JAVAS_NOTICE = b"Picked up JAVA_TOOL_OPTIONS: -Djava.io.tmpdir=.\n"
_OUR_VARIABLES = {
    # A Python program then prints each line before it crashes or is stopped, and leaves no cache.
    "PYTHONUNBUFFERED": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
    # A set then has the same order in every process.
    "PYTHONHASHSEED": "0",
    # Otherwise the user's own locale could garble a symbol, or put a comma in an average.
    "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
    "OPENBLAS_NUM_THREADS": "1",
    # Java ignores TMPDIR.
    "JAVA_TOOL_OPTIONS": "-Djava.io.tmpdir=.",
}
# With these, pyenv and asdf choose the same interpreter as in the working folder.
_VERSION_FILES = (".python-version", ".tool-versions")


class Plan(NamedTuple):
    """All that it takes to set up a sandbox, in any process.

    `links` holds what is read where it is, by its place in the copy.
    """

    submission: Submission
    links: dict[Path, Path]
    private: frozenset[Path]
    tools: tuple[Path, ...]


def plan_for(submission: Submission, confinement: Confinement, tools: Sequence[Path] = ()) -> Plan:
    """`tools` are programs whose installations it needs, besides those on PATH."""
    here = Path.cwd()
    for name in _VERSION_FILES:
        if found := next((f / name for f in (here, *here.parents) if (f / name).is_file()), None):
            submission.add(found, Path(name))
    venvs = [folder for folder in (here / ".venv", here / "venv") if is_library(folder)]
    links = {place_of(path): path.resolve() for path in (*venvs, *confinement.allowed)}
    private = (here, Path.home(), Path(tempfile.gettempdir()), *submission.neighbours)
    return Plan(
        submission,
        submission.libraries | links,
        frozenset(folder.resolve() for folder in private),
        (*tools, *(venv / "bin" / "python" for venv in venvs)),
    )


class Sandbox:
    """A private `folder`, in which jobs run one after another.

    With no plan, jobs are the user's own code: they run in the working folder, unconfined, but
    still end when we do. A job that is a function finds the `modules` loaded already.
    """

    def __init__(self, plan: Plan | None, modules: tuple[str, ...] = ()) -> None:
        from jackblack_db.execution.warden import Channel

        ours, theirs = socket.socketpair()
        self._channel = Channel(ours)
        try:
            with theirs:
                socket.send_fds(warden(modules), [b"."], [theirs.fileno()])
            self._channel.send(tempfile.gettempdir())
            self.folder: Path = self._reply()
            self._environment = dict(os.environ)
            self._readable: list[str] | None = None
            if plan:
                self._set_up(plan)
            else:
                self.folder = Path.cwd()
        except BaseException:
            self._channel.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def start(self, task: Any, files: Sequence[int]) -> int:
        """Start a command or a function, with `files` as its descriptors. Return its process id.

        Raises `OSError` for a command that cannot be run. Otherwise, `stop` must follow.
        """
        from jackblack_db.execution.warden import Order

        self._channel.send(Order(task, self.folder, self._environment, self._readable), files)
        started: int | OSError = self._reply()
        if isinstance(started, OSError):
            self.stop()
            raise started
        return started

    def fileno(self) -> int:
        """It becomes readable when the job, and all that it started, has ended."""
        return self._channel.socket.fileno()

    def has_ended(self, seconds: float = 0) -> bool:
        return bool(wait([self.fileno()], seconds))

    def stop(self) -> int:
        """End the job, if it still runs, and return its exit code."""
        self._channel.send(None)
        code: int = self._reply()
        return code

    def close(self) -> None:
        """End any job, and wait until the folder is gone."""
        with suppress(OSError):
            self._channel.socket.shutdown(socket.SHUT_WR)
            while self._channel.socket.recv(2**10):
                pass
        self._channel.close()

    def _set_up(self, plan: Plan) -> None:
        plan.submission.copy_to(self.folder)
        for place, original in plan.links.items():
            _lend(original, self.folder / place)
        home = dict.fromkeys(("HOME", "TMPDIR", "PWD"), str(self.folder))
        self._environment = toolchains.passed_variables() | _OUR_VARIABLES | home
        tools = toolchains.tool_paths(plan.tools, plan.private)
        self._readable = [*tools, *map(str, plan.links.values())]

    def _reply(self) -> Any:
        try:
            return self._channel.receive()[0]
        except (EOFError, OSError):
            raise TrackerError(
                "The process that confines programs has failed. "
                f"Check that {tempfile.gettempdir()} can be written to."
            ) from None


def _lend(original: Path, place: Path) -> None:
    """Put a file or folder in the copy, beside what is there, so that it cannot be changed."""
    if place.is_symlink() or not original.exists():
        return
    if place.is_dir() and original.is_dir():
        for child in original.iterdir():
            _lend(child, place / child.name)
    elif not place.exists():
        place.parent.mkdir(parents=True, exist_ok=True)
        # Where nothing is confined, a program could write through a link.
        if kernel.landlock_version() or is_library(original):
            place.symlink_to(original)
        else:
            (shutil.copytree if original.is_dir() else shutil.copy)(original, place)


@cache
def warden(modules: tuple[str, ...]) -> socket.socket:
    """Start a warden, and return the socket on which it takes requests, from our forks too."""
    ours, theirs = socket.socketpair()
    search_path = [*toolchains.library_path(), str(PACKAGE_FOLDER.parent)]
    start = (
        f"import sys; sys.path[:] = {search_path!r}; from {__package__}.warden import serve; "
        f"serve({theirs.fileno()}, {modules!r})"
    )
    with theirs:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", start],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd="/",
            env=toolchains.passed_variables() | _OUR_VARIABLES,
            pass_fds=[theirs.fileno()],
            # Ctrl-C, and a signal to our process group, then reach only us.
            start_new_session=True,
        )
    # It is meant to outlive us, so Python need not warn that it was never waited for.
    process.returncode = 0
    return ours
