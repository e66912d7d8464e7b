"""Printing, and asking. Results go to standard output, and everything else to standard error."""

import errno
import io
import logging
import os
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import checked_name
from jackblack_db.core.errors import InputError, TrackerError
from jackblack_db.core.text import printable, printable_lines, quoted, whole_number
from jackblack_db.output.files import joined, output_file, write_text

_SECONDS_BEFORE_A_BAR = 0.5


class _StderrHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def set_up() -> None:
    """Write UTF-8 whatever the locale, and show the library's warnings."""
    _reopen_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    logger = logging.getLogger("jackblack_db")
    logger.handlers = [_StderrHandler()]
    logger.propagate = False


def _reopen_closed_streams() -> None:
    """Open the null device in place of any standard stream that is closed.

    Input is then empty and messages vanish. Standard output is opened read-only, so that writing a
    result that would be lost is an error.
    """
    for name, access in (("stdin", os.O_RDONLY), ("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            # It takes the free descriptor, which one of our files would otherwise get.
            descriptor = os.open(os.devnull, access)
            setattr(sys, name, os.fdopen(descriptor, "r" if name == "stdin" else "w"))


def emit(
    pieces: Iterable[str],
    output: Path | None = None,
    *,
    unbuffered: bool = False,
    exact: bool = False,
) -> None:
    """Write a result to `output`, or else to standard output.

    Control characters are escaped, unless the result is `exact` data and is not going to a
    terminal.
    """
    chunks = pieces if unbuffered else joined(pieces)
    if output is None:
        _print(chunks if exact and not sys.stdout.isatty() else map(printable_lines, chunks))
        return
    with suppress(BrokenPipeError), output_file(output) as file:
        write_text(file, chunks if exact and not file.isatty() else map(printable_lines, chunks))


def _print(chunks: Iterable[str]) -> None:
    for chunk in chunks:
        try:
            sys.stdout.write(chunk)
            sys.stdout.flush()
        except OSError as error:
            # Without this, Python would fail again when it flushes the stream at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if is_closed_pipe(error):
                return
            raise TrackerError(f"Cannot write to standard output: {error.strerror}.") from None


def is_closed_pipe(error: OSError, platform: str = sys.platform) -> bool:
    """Whether the error only means that the reader, such as `head`, has stopped reading."""
    return error.errno == errno.EPIPE or (platform == "win32" and error.errno == errno.EINVAL)


def say(line: object) -> None:
    """Print one line of the result on standard output."""
    emit([f"{line}\n"])


def tell(message: str) -> None:
    """Print a warning or a notice on standard error."""
    with suppress(OSError):
        print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr, flush=True)


def confirm_deletion(what: str, *, yes: bool) -> None:
    if yes:
        return
    with suppress(OSError):
        print(f"Delete {what}? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise TrackerError("Nothing was deleted. Answer y, or add --yes.")


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """Show a progress bar on a terminal, once the work has taken half a second."""
    if not sys.stderr.isatty():
        yield ignore_progress
        return
    import rich.console
    import rich.progress

    bar = rich.progress.Progress(
        console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False
    )
    task = bar.add_task(description, total=1)
    delay = threading.Timer(_SECONDS_BEFORE_A_BAR, bar.start)
    delay.start()
    try:
        yield lambda share_done: bar.update(task, completed=share_done)
    finally:
        delay.cancel()
        delay.join()
        if bar.live.is_started:
            bar.stop()


Answer = TypeVar("Answer")

_QUIT_WORDS = ("q", "quit", "exit")


def ask(question: str, parse: Callable[[str], Answer], default: str = "") -> Answer:
    """Ask until `parse` accepts the answer by raising no `InputError`, and return its result.

    An empty answer means `default`. Quitting raises `EOFError`, as the end of input does.
    """
    while True:
        emit([f"{question} "])
        line = sys.stdin.readline()
        answer = line.strip()
        if not line or answer.lower() in _QUIT_WORDS:
            raise EOFError
        try:
            return parse(answer or default)
        except InputError as error:
            say(error)


def ask_choice(
    question: str, choices: Mapping[Answer, Sequence[str]], hint: str, default: str = ""
) -> Answer:
    """Ask until the answer is one of a choice's lower-case words. Others get the `hint`."""

    def parse(answer: str) -> Answer:
        for choice, words in choices.items():
            if answer.lower() in words:
                return choice
        raise InputError(hint)

    return ask(question, parse, default)


def ask_player_count(fewest: int, most: int) -> int:
    """Ask for the number of players. An empty answer means `fewest`."""
    return ask(
        f"How many players? [{fewest}-{most}]",
        lambda answer: whole_number("The number of players", answer, fewest, most),
        str(fewest),
    )


def ask_name(usual: str, taken: Collection[str]) -> str:
    """Ask for a name that is not `taken`. An empty answer keeps the `usual` one."""

    def parse(answer: str) -> str:
        if (name := checked_name(answer)) in taken:
            raise InputError(f"The name {quoted(name)} is taken. Pick another.")
        return name

    return ask(f"{usual}, your name? [Enter keeps {usual}]", parse, usual)
