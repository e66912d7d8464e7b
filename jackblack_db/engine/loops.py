"""Loops that are written once, run as Python for small jobs, and compiled for large ones."""

import os
from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from jackblack_db.core.interrupts import interrupts_deferred, stop_if_unwanted
from jackblack_db.core.shuffle import words_of
from jackblack_db.engine.row_logs import Ints as Ints

if TYPE_CHECKING:
    from numpy.random import PCG64


# Unused items that keep the small arrays of two threads out of one cache line.
PADDING = 160
_DRAWS_WORTH_COMPILING = 250_000


def can_compile() -> bool:
    """Whether Numba is switched on. People turn it off to debug, or to measure coverage."""
    return os.environ.get("NUMBA_DISABLE_JIT", "").strip() in ("", "0")


def is_worth_compiling(draws: int) -> bool:
    return draws >= _DRAWS_WORTH_COMPILING and can_compile()


def run_loop(loop: Callable[..., Any], *arguments: Any, compiled: bool) -> Any:
    """Call a loop as it stands, or else its machine code for arguments of these types."""
    stop_if_unwanted()
    return loop_for(loop, *arguments, compiled=compiled)(*arguments)


def loop_for(loop: Callable[..., Any], *arguments: Any, compiled: bool) -> Callable[..., Any]:
    """Return what `run_loop` would call, which saves a millisecond on each of many calls.

    The result must always be given arguments of the same types as these.
    """
    if not (compiled and can_compile()):
        return loop
    # A Ctrl-C inside the compiler's callbacks would be lost.
    with interrupts_deferred():
        from jackblack_db.engine.compiler import machine_code

        return machine_code(loop, arguments)


def words_for_loop(generator: "PCG64", *, compiled: bool) -> Any:
    """The generator's random words, in the form that a loop needs.

    Plain Python gets an iterator. Compiled code steps PCG64 itself, so it gets the high and low
    halves of the generator's state and of its increment.
    """
    if not (compiled and can_compile()):
        return words_of(generator)
    state = generator.state["state"]
    return array(
        "Q", [*divmod(state["state"], 2**64), *divmod(state["inc"], 2**64), *[0] * PADDING]
    )


def zeros(length: int, typecode: str = "i") -> Ints:
    return array(typecode, [0]) * length
