"""Having Linux hold a process, and all that it starts, to its own folder."""

import ctypes
import errno
import os
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

# The first version of Landlock that governs each of these. Linux 6.12 has version 6.
_TRUNCATING, _SIGNALS, _LOCAL_SOCKETS = 3, 6, 9
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_CAPABILITY_VERSION = 0x20080522
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")


@cache
def landlock_version() -> int:
    """It is 0 on a system that has no Landlock, or has it switched off."""
    if sys.platform != "linux":
        return 0
    import landlockpy

    try:
        return landlockpy.abi_version()
    except OSError:
        return 0


@cache
def _can_filter_calls() -> bool:
    if not landlock_version() or os.uname().machine not in ("x86_64", "aarch64"):
        return False
    import seccompy

    return seccompy.supported()


def what_is_left_open() -> str | None:
    """Say in one line what this system cannot keep a program from, if anything."""
    if not landlock_version():
        return "This system cannot confine programs, so they can do all that you can."
    if not _can_filter_calls():
        return "This system confines programs to their files, but not off the network."
    if landlock_version() < _SIGNALS:
        return "Before Linux 6.12, a confined program can still stop your processes."
    return None


def load_libraries() -> None:
    """Import Landlock's and seccomp's libraries now, so that each fork need not."""
    _can_filter_calls()


def confine(folder: Path, readable: Iterable[str]) -> None:
    """From now on, write only in the folder, read only there and in `readable`, and call nobody."""
    if not landlock_version():
        return
    from landlockpy import AccessFS, Ruleset, Scope

    reading = AccessFS.READ_FILE | AccessFS.EXECUTE
    with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
        rules.allow_path(folder, rules.handled_fs & ~(AccessFS.MAKE_CHAR | AccessFS.MAKE_BLOCK))
        # A program may open its own terminal again, as /dev/stdout.
        for device in (*_DEVICES, os.ttyname(1)) if os.isatty(1) else _DEVICES:
            with suppress(FileNotFoundError):
                rules.allow_path(device, AccessFS.READ_FILE | AccessFS.WRITE_FILE)
        for path in readable:
            # A path that has gone, or that we may not open ourselves, just stays closed.
            with suppress(OSError):
                is_folder = os.path.isdir(path)  # noqa: PTH112 (this runs for every path of every run)
                rules.allow_path(path, reading | AccessFS.READ_DIR if is_folder else reading)
        rules.restrict()
    _give_up_privileges()
    if _can_filter_calls():
        _refuse_what_landlock_misses()


def _give_up_privileges() -> None:
    """An autograder runs as root, whose privileges would reach past any rule about files."""
    header, nothing = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    if _libc().capset(header, nothing):
        raise OSError(ctypes.get_errno(), "its privileges cannot be dropped")


def _refuse_what_landlock_misses() -> None:
    from seccompy import Action, ArgCmp, CmpOp, Filter

    calls = Filter(default=Action.ALLOW)
    # Landlock knows only some protocols. A ring could open a socket without the call.
    if landlock_version() >= _LOCAL_SOCKETS:
        calls.allow("socket", args={0: socket.AF_UNIX})
    calls.errno("socket", errno.EACCES)
    calls.errno("io_uring_setup", errno.ENOSYS)
    # These could starve a rival. A process id of 0 means the caller itself.
    calls.errno("prlimit64", errno.EPERM, args=[ArgCmp(0, CmpOp.NE, 0)])
    calls.errno("setpriority", errno.EPERM)
    if landlock_version() < _TRUNCATING:
        calls.errno("truncate", errno.EACCES)
    calls.load()


def adopt_orphans() -> None:
    """Become the parent of any descendant whose own parent ends, so that none can slip away."""
    if sys.platform == "linux":
        _libc().prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def signal_when_orphaned(number: int) -> None:
    if sys.platform == "linux":
        _libc().prctl(_PR_SET_PDEATHSIG, number, 0, 0, 0)


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
