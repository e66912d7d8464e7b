"""Running a student's program in a scratch folder, within limits of time and output.

This is no sandbox: the program can do whatever the user can.
"""

import os
import selectors
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from jackblack_db.core.errors import InputError
from jackblack_db.core.interrupts import cleaning_up, interrupts_deferred
from jackblack_db.core.text import quoted

_SHELL_WORDS = {"&&", "||", "|", ";", "&", "<", ">", ">>", "2>", "2>&1"}
_SECONDS_BETWEEN_LOOKS = 0.05
# A Python program then prints each line before it crashes or is stopped, and leaves no cache.
_ENVIRONMENT = {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"}


class CannotStartError(InputError):
    """The command names nothing that can be run."""


class Ran(NamedTuple):
    """What a program printed, and its exit code, or else the `limit` at which it was stopped."""

    out: bytes
    err: bytes
    code: int = 0
    limit: Literal["time", "output"] | None = None


def command_words(command: str | Sequence[str]) -> list[str]:
    """Split a command as a shell would, and refuse one that needs a shell to run."""
    if sys.platform == "win32":
        raise InputError("--run needs Linux or macOS. On Windows, use WSL, or check transcripts.")
    try:
        words = shlex.split(command) if isinstance(command, str) else list(map(str, command))
    except ValueError as error:
        raise InputError(f"Cannot read the command {quoted(str(command))}: {error}.") from None
    if not words:
        raise InputError("--run needs a command, such as 'python3 game.py'.")
    if found := _SHELL_WORDS.intersection(words):
        raise InputError(
            f"--run starts one program, with no shell, so {quoted(min(found))} cannot work. "
            "Compile first, or put the steps in a script."
        )
    return words


class Workplace:
    """A scratch folder that looks like the current one, but for the files that we provide.

    It has a link to each of the user's files, so that a command such as `./game` or `java Game`
    works there as it does here.
    """

    def __init__(self, folder: Path, our_names: Collection[str]) -> None:
        self._folder = folder
        # A disk may ignore case, and then writing one of our files would follow the user's link.
        taken = {name.casefold() for name in our_names}
        for entry in Path.cwd().iterdir():
            if entry.name.casefold() not in taken and entry != folder:
                (folder / entry.name).symlink_to(entry)

    def run(
        self, words: Sequence[str], files: Mapping[str, str], seconds: float, most_bytes: int
    ) -> Ran:
        for name, text in files.items():
            # An earlier run may have put something else in the file's place.
            (self._folder / name).unlink(missing_ok=True)
            (self._folder / name).write_text(text, "utf-8")
        started: list[subprocess.Popen[bytes]] = []
        with cleaning_up(partial(_stop, started)):
            with interrupts_deferred():
                started.append(self._start(list(map(_as_seen_from_anywhere, words))))
            ran = _watch(started[0], seconds, most_bytes)
        # An error message should name the student's file as they know it, and alike each time.
        return ran._replace(err=ran.err.replace(os.fsencode(f"{self._folder}{os.sep}"), b""))

    def _start(self, words: Sequence[str]) -> "subprocess.Popen[bytes]":
        try:
            # In a session of its own, the program can be stopped with all that it has started.
            return subprocess.Popen(
                words,
                cwd=self._folder,
                env={**os.environ, **_ENVIRONMENT, "PWD": str(self._folder)},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            advice = ""
            if isinstance(error, FileNotFoundError) and Path(words[0]).is_file():
                advice = f" Write it as ./{words[0]}." if os.sep not in words[0] else ""
            raise CannotStartError(
                f"Cannot run {quoted(words[0])}: {error.strerror}.{advice}"
            ) from None


def _as_seen_from_anywhere(word: str) -> str:
    """Spell out a path that leads outside the current folder, where no link can stand for it."""
    if word == ".." or word.startswith("../"):
        return str(Path.cwd() / word)
    return str(Path(word).expanduser()) if word.startswith("~/") else word


def _watch(process: "subprocess.Popen[bytes]", seconds: float, most_bytes: int) -> Ran:
    deadline = time.monotonic() + seconds
    out, err = bytearray(), bytearray()
    with selectors.DefaultSelector() as selector:
        for pipe, received in ((process.stdout, out), (process.stderr, err)):
            assert pipe
            selector.register(pipe, selectors.EVENT_READ, received)
        while selector.get_map() and time.monotonic() < deadline:
            has_ended = process.poll() is not None
            ready = selector.select(_SECONDS_BETWEEN_LOOKS)
            # Something that the program left running may still hold the pipes open.
            if has_ended and not ready:
                break
            for key, _ in ready:
                if piece := os.read(key.fd, 2**16):
                    key.data.extend(piece)
                else:
                    selector.unregister(key.fileobj)
            if max(len(out), len(err)) > most_bytes:
                return Ran(bytes(out), bytes(err), limit="output")
    try:
        return Ran(bytes(out), bytes(err), process.wait(max(0, deadline - time.monotonic())))
    except subprocess.TimeoutExpired:
        return Ran(bytes(out), bytes(err), limit="time")


def _stop(started: "list[subprocess.Popen[bytes]]") -> None:
    while started:
        with started.pop() as process, suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
