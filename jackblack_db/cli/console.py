"""Standard output for results; standard error for everything else."""

import errno
import io
import logging
import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import TrackerError
from jackblack_db.core.text import printable, printable_lines
from jackblack_db.render.output import joined, output_file, write_text

_SECONDS_BEFORE_A_BAR = 0.5


class _TellHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def set_up() -> None:
    """Write UTF-8 whatever the locale, and show the library's warnings."""
    _stand_in_for_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    logger = logging.getLogger("jackblack_db")
    logger.handlers = [_TellHandler()]
    logger.propagate = False


def _stand_in_for_closed_streams() -> None:
    """Closed input is empty and closed messages vanish, but a result that is lost is an error."""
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
    """Write a result, with control characters spelt out unless it is `exact` data for a program."""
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
            # Or Python would fail once more as it flushes on exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            if is_closed_pipe(error):
                return
            raise TrackerError(f"Cannot write to standard output: {error.strerror}.") from None


def is_closed_pipe(error: OSError, platform: str = sys.platform) -> bool:
    """A reader that has had enough, such as `head`, is no failure."""
    return error.errno == errno.EPIPE or (platform == "win32" and error.errno == errno.EINVAL)


def say(line: object) -> None:
    emit([f"{line}\n"])


def tell(message: str) -> None:
    """Write a message that is no part of the result."""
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
    """A bar that appears only on a terminal, and only once the work proves long."""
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
