"""Stopping a game's `play` that never returns."""

import ctypes
import signal
import sys
import threading
import time
import traceback
from types import FrameType

from jackblack_db.core.limits import MAX_SECONDS_PER_STEP

# Looks are counted, and not seconds, so that time spent suspended or asleep does not count.
_LOOKS_UNTIL_STUCK = 20
_DEBUGGERS = ("bdb", "pdb", "pydevd", "_pydevd")
# The system ignores this signal by default, and hardly any program has a use for it.
_WAKING_SIGNAL = getattr(signal, "SIGURG", None)
_of_thread = threading.local()


class Endless(BaseException):
    """A trial has passed a limit. It is no `Exception`, which the game's loop might swallow."""


class Stuck(Endless):
    def __str__(self) -> str:
        return (
            f"`play` went {MAX_SECONDS_PER_STEP:g} seconds without a draw, a decision or the end "
            "of a round. Does it ever end?"
        )


class Watchdog:
    """Stops a game's `play` that neither returns nor gets any further.

    A loop that never calls the trial can only be stopped from outside. So a thread looks now and
    then at the one that made the watchdog, for as long as that lives, and raises an error in it.
    """

    def __init__(self) -> None:
        self.has_moved = True
        """The trial sets this at each step, and the watchdog clears it at each look."""
        self.is_in_play = False
        """True while the game's own code runs. A strategy or an agent may take any time."""
        self._watched = threading.get_ident()
        self._can_wake = _listen_for_waking()
        self.thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self.thread.start()

    def _watch(self) -> None:
        idle_looks = 0
        while self._watched in sys._current_frames():
            time.sleep(MAX_SECONDS_PER_STEP / _LOOKS_UNTIL_STUCK)
            is_idle = self.is_in_play and not self.has_moved
            if is_idle and not _is_being_debugged(sys._current_frames().get(self._watched)):
                idle_looks += 1
            else:
                idle_looks, self.has_moved = 0, False
            if idle_looks >= _LOOKS_UNTIL_STUCK:
                self._interrupt()

    def _interrupt(self) -> None:
        thread, error = ctypes.c_ulong(self._watched), ctypes.py_object(Stuck)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)
        if self._can_wake and _WAKING_SIGNAL:
            signal.pthread_kill(self._watched, _WAKING_SIGNAL)


def watchdog() -> Watchdog:
    """This thread's watchdog. A forked process needs a new one, since no thread is copied."""
    own: Watchdog | None = getattr(_of_thread, "watchdog", None)
    if own is None or not own.thread.is_alive():
        own = _of_thread.watchdog = Watchdog()
    return own


def _listen_for_waking() -> bool:
    """A thread that waits for a lock meets the exception only if a signal's handler runs in it."""
    if _WAKING_SIGNAL is None or threading.current_thread() is not threading.main_thread():
        return False
    if signal.getsignal(_WAKING_SIGNAL) is signal.SIG_DFL:
        signal.signal(_WAKING_SIGNAL, _wake)
    return signal.getsignal(_WAKING_SIGNAL) is _wake


def _wake(_number: int, _frame: FrameType | None) -> None:
    pass


def _is_being_debugged(innermost: FrameType | None) -> bool:
    frames = traceback.walk_stack(innermost) if innermost else ()
    stopped_in = (str(frame.f_globals.get("__name__")) for frame, _ in frames)
    return any(module.startswith(_DEBUGGERS) for module in stopped_in)
