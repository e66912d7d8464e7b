"""Standard output for results; standard error for everything else."""

import io
import logging
import os
import shutil
import sys
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import TrackerError
from jackblack_db.core.runs import Record
from jackblack_db.core.text import printable
from jackblack_db.render.output import joined, write_text_file
from jackblack_db.render.tables import Rows, TableFormat, render_rows, values_of

_SECONDS_BEFORE_A_BAR = 0.5


class _TellHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        tell(record.getMessage())


def set_up() -> None:
    """Write UTF-8 whatever the locale, and show the library's warnings."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    logger = logging.getLogger("jackblack_db")
    logger.handlers = [_TellHandler()]
    logger.propagate = False


def emit(pieces: Iterable[str], output: Path | None = None, *, unbuffered: bool = False) -> None:
    """Write a result. A reader that has had enough, such as `head`, is no failure."""
    if output is not None:
        write_text_file(output, pieces)
        return
    try:
        for chunk in pieces if unbuffered else joined(pieces):
            sys.stdout.write(chunk)
            sys.stdout.flush()
    except OSError as error:
        # Or Python would fail once more as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise


def emit_rows(
    columns: Sequence[str], rows: Rows, format: TableFormat, output: Path | None = None
) -> None:
    on_terminal = output is None and sys.stdout.isatty()
    width = shutil.get_terminal_size().columns if on_terminal else None
    emit(render_rows(columns, rows, format, width), output)


def emit_records(
    records: Sequence[Record],
    format: TableFormat,
    columns: Sequence[str] | None = None,
    output: Path | None = None,
) -> None:
    columns = columns or [name for record in records[:1] for name in record]
    emit_rows(columns, values_of(records, columns), format, output)


def say(line: object) -> None:
    emit([f"{line}\n"])


def tell(message: str) -> None:
    """Write a message that is no part of the result."""
    with suppress(OSError):
        print(*map(printable, message.split("\n")), sep="\n", file=sys.stderr, flush=True)


def confirm_deletion(what: str, *, yes: bool) -> None:
    if yes:
        return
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

    bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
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
