"""Stopping cleanly on a signal, wherever it lands."""

import _thread
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

_SECONDS_BEFORE_REPEATING = 0.02
_TERMINATIONS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]

_was_interrupted = False
_this_thread = threading.local()


def never_lose_an_interrupt() -> None:
    """Make Ctrl-C final for this process.

    Python drops an exception that is raised in a finaliser or in a callback from C. So the
    interrupt is also remembered, and sent again if it is seen to be dropped.
    """

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        global _was_interrupted
        _was_interrupted = True
        raise KeyboardInterrupt

    def on_dropped(dropped: "sys.UnraisableHookArgs") -> None:
        if isinstance(dropped.exc_value, KeyboardInterrupt):
            # An exception in this hook would be dropped too, so a timer sends the signal later.
            again = threading.Timer(_SECONDS_BEFORE_REPEATING, _interrupt_main_thread)
            again.daemon = True
            again.start()
        else:
            sys.__unraisablehook__(dropped)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
        sys.unraisablehook = on_dropped


def stop_if_interrupted() -> None:
    """Raise a remembered interrupt again, unless it is being handled already."""
    if _was_interrupted and not isinstance(sys.exception(), KeyboardInterrupt):
        raise KeyboardInterrupt


def stop_this_thread_when(is_unwanted: Callable[[], bool]) -> None:
    """Set the test for `stop_if_unwanted`. A worker thread must poll, as it gets no signals."""
    _this_thread.is_unwanted = is_unwanted


def stop_if_unwanted() -> None:
    """Raise `CancelledError` if this thread's work is no longer wanted."""
    if hasattr(_this_thread, "is_unwanted") and _this_thread.is_unwanted():
        from concurrent.futures import CancelledError

        raise CancelledError


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Deliver a Ctrl-C that comes during the block when the block ends."""
    if not _is_main_thread():
        yield
        return
    received: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        if received:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def cleaning_up(clean_up: Callable[[], object]) -> Iterator[None]:
    """Call `clean_up` when the block ends, or just before a signal ends the process."""
    # Only the main thread may set a handler.
    signals = _TERMINATIONS if _is_main_thread() else []
    fatal = {number: signal.getsignal(number) for number in signals if _ends_process(number)}

    def terminate(number: int, _frame: FrameType | None) -> None:
        clean_up()
        signal.signal(number, fatal[signal.Signals(number)])
        signal.raise_signal(number)

    terminate.ends_process = True  # type: ignore[attr-defined]
    try:
        for number in fatal:
            signal.signal(number, terminate)
        yield
    finally:
        clean_up()
        for number, handler in fatal.items():
            signal.signal(number, handler)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Make a temporary folder that is removed even if a signal ends the process."""
    from tempfile import TemporaryDirectory

    folder = TemporaryDirectory(prefix="jackblack-db-")
    with cleaning_up(folder.cleanup):
        yield Path(folder.name)


def _ends_process(number: signal.Signals) -> bool:
    """Whether the signal has its default action, or the handler of an enclosing `cleaning_up`."""
    handler = signal.getsignal(number)
    return handler is signal.SIG_DFL or hasattr(handler, "ends_process")


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()


def _interrupt_main_thread() -> None:
    if sys.platform == "win32":
        _thread.interrupt_main()
    else:
        # A real signal also breaks a wait for input.
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
