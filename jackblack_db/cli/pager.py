"""Showing a long transcript a screen at a time."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

from jackblack_db.cli.console import emit, is_closed_pipe, tell
from jackblack_db.core.text import printable_lines
from jackblack_db.output.files import write_text

_MOST_SCREENS_WITHOUT_PAGER = 2
# Like git, we have less leave the text on the screen. Our text is UTF-8 in any locale.
_LESS_DEFAULTS = {"LESS": "FX", "LESSCHARSET": "utf-8"}


def emit_paged(pieces: Iterable[str], output: Path | None = None) -> None:
    """Like `emit`, but a person at a terminal gets a long text in their pager."""
    if output is not None or not _is_interactive():
        emit(pieces, output)
        return
    rest = iter(pieces)
    start, is_long = _read_ahead(
        rest, _MOST_SCREENS_WITHOUT_PAGER * shutil.get_terminal_size().lines
    )
    if is_long and (pager := _start_pager()):
        _feed(pager, chain(start, rest))
    else:
        emit(chain(start, rest), unbuffered=True)


def _is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _read_ahead(pieces: Iterator[str], lines: int) -> tuple[list[str], bool]:
    """Take pieces until they pass this many lines. Return them, and whether they did pass it."""
    start = []
    for piece in pieces:
        start.append(piece)
        lines -= piece.count("\n")
        if lines < 0:
            return start, True
    return start, False


def _start_pager() -> "subprocess.Popen[bytes] | None":
    command = os.environ.get("PAGER", "less" if shutil.which("less") else "")
    try:
        if words := shlex.split(command, posix=os.name == "posix"):
            words[0] = shutil.which(words[0]) or words[0]
            environment = _LESS_DEFAULTS | dict(os.environ)
            return subprocess.Popen(words, stdin=subprocess.PIPE, env=environment)
    except (OSError, ValueError):
        tell(f"Cannot start the pager {command}. Check the variable PAGER.")
    return None


def _feed(pager: "subprocess.Popen[bytes]", pieces: Iterable[str]) -> None:
    assert pager.stdin is not None
    with _leaving_ctrl_c_to_the_pager():
        try:
            write_text(cast(BinaryIO, pager.stdin), map(printable_lines, pieces))
        except OSError as error:
            if not is_closed_pipe(error):
                raise
        finally:
            with suppress(OSError):
                pager.stdin.close()
            pager.wait()


@contextmanager
def _leaving_ctrl_c_to_the_pager() -> Iterator[None]:
    """Ignore Ctrl-C, which in a pager only stops a search.

    If we exited first, the pager and the shell would both be using the terminal.
    """
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
