"""Timing whole processes, and printing the results."""

import compileall
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

PROGRAM = Path(sys.executable).with_name("jackblack-db")
ROOT = Path(__file__).resolve().parent.parent
_LAST_RELEASE = "d9a2919"
FOUR_PLAYERS = [f"--player={seat}" for seat in ("Ann=25", "Bob=21", "Cy=18", "Di=24")]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Result(NamedTuple):
    """A measured figure, with the bound that it should keep to if it has one."""

    work: str
    figure: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        too_high = self.at_most is not None and self.figure > self.at_most
        too_low = self.at_least is not None and self.figure < self.at_least
        return not (too_high or too_low)

    def row(self) -> str:
        bounds = {"≤": self.at_most, "≥": self.at_least}
        target = "".join(f"{sign} {bound:g}" for sign, bound in bounds.items() if bound)
        figure = f"{self.figure:,.0f}" if self.figure >= 100 else f"{self.figure:.2f}"
        return f"| {self.work} | {figure} {self.unit} | {target}{'' if self.met else ' MISSED'} |"


def measure(*command: object, one_core: bool = False) -> Cost:
    """Run a command to its end, discarding its output."""
    core = {min(os.sched_getaffinity(0))}
    started = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        preexec_fn=(lambda: os.sched_setaffinity(0, core)) if one_core else None,
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return Cost(seconds, usage.ru_maxrss * 1024 / 1e6)


def ours(*arguments: object, one_core: bool = False) -> Cost:
    return measure(PROGRAM, *arguments, one_core=one_core)


def released(*arguments: object, one_core: bool = False) -> Cost:
    return measure(*released_python(), "-m", "jackblack_db", *arguments, one_core=one_core)


def released_python() -> tuple[str, ...]:
    """The command for this Python and its libraries, but with the last release, 0.4.0."""
    return "env", f"PYTHONPATH={_released_source().name}", sys.executable, "-P"


@cache
def _released_source() -> TemporaryDirectory[str]:
    folder = TemporaryDirectory(prefix="jackblack-db-released-")
    archive = Path(folder.name, "source.tar")
    measure("git", "-C", ROOT, "archive", "--output", archive, _LAST_RELEASE)
    measure("tar", "-xf", archive, "-C", folder.name)
    compileall.compile_dir(Path(folder.name, "jackblack_db"), quiet=1)
    return folder


def built(program: str) -> str:
    """Compile one of the C baselines into the working folder."""
    measure("gcc", "-O2", "-o", program, ROOT / "benchmarks" / f"{program}.c")
    return f"./{program}"


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def self_timed(module: str, *arguments: object) -> Cost:
    """Run a baseline that prints its own seconds, which leave out its start-up and preparation."""
    seconds = output_of(sys.executable, ROOT / "benchmarks" / f"{module}.py", *arguments)
    return Cost(float(seconds), 0)


def side_by_side(jobs: Mapping[str, Callable[[], Cost]], repeats: int) -> dict[str, Cost]:
    """Each job's best time and worst memory.

    The jobs take turns, and other load on the machine only ever adds time.
    """
    turns = [{name: job() for name, job in jobs.items()} for _ in range(repeats)]
    return {
        name: Cost(
            min(turn[name].seconds for turn in turns), max(turn[name].megabytes for turn in turns)
        )
        for name in jobs
    }


def fresh(name: str) -> str:
    """The name of a database, once any older one of that name is gone."""
    for suffix in ("", "-wal", "-shm"):
        Path(name + suffix).unlink(missing_ok=True)
    return name


def write_deck(name: str, size: int) -> str:
    # In a process of its own: a child's peak memory starts from that of its parent.
    ours("deck", "new", "--size", size, "--seed", 1, "--output", name, "--force")
    return name
