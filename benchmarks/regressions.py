"""Everyday commands beside the last release. None may be more than a tenth slower."""

import shutil
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.harness import Cost, Result, fresh, ours, released, side_by_side

_ONE_JOB = "--seed=1 --jobs=1"
_STORING = (
    "simulate",
    "simulate --trials=5000 --seed=1 --quiet",
    "war simulate --trials=300 --seed=1 --quiet",
    "blackjack simulate --table=casino --player=A:100000:1:basic --rounds=200000 --seed=1 --quiet",
    "mahjong simulate --trials=2000 --seed=1 --quiet",
    "doudizhu simulate --trials=3000 --seed=1 --quiet",
    "game simulate own.py --trials=2000 --seed=1 --quiet",
    f"sweep --vary=Dealer=20-29 --trials=100 {_ONE_JOB}",
    f"sweep --vary=Dealer=20-29 --trials=200000 {_ONE_JOB}",
    f"blackjack sweep --table=casino --vary=decks=2,6 --total-rounds=1e7 {_ONE_JOB}",
    f"tournament 20 22 25 27 chase --trials=300 {_ONE_JOB}",
)
_READING = (
    "report 1",
    "report 2 --summary",
    "report 4 --summary",
    "report 1 --format=html",
    "report sweep:1",
    "report tournament:1",
    "runs",
    "sweeps",
    "show 1",
    "compare 2",
    "verify 2",
)
_WITH_NO_DATABASE = ("--help", "odds", "blackjack hand 10 6 --against=9 --table=casino")

Program = Callable[..., Cost]


def regressions(repeats: int) -> Iterator[Result]:
    ours("game", "new", "kuhn", "--output=own.py")
    # Each has a file of its own, since the release cannot open one with a later schema.
    programs: dict[str, Program] = {"ours": ours, "released": released}
    for name, program in programs.items():
        for command in _STORING:
            program(*command.split(), f"--db={name}.db")
        program("simulate", "--quiet", f"--db={name}-small.db")
    for command in (*_STORING, *_READING, *_WITH_NO_DATABASE):
        jobs = {name: partial(_run, program, name, command) for name, program in programs.items()}
        now, before = side_by_side(jobs, repeats).values()
        work = f"`{command}`, {now.seconds:.2f} s"
        # Storing a large run also sums its intervals, and has a tighter bound.
        most = 1.05 if command.endswith("--quiet") else 1.1
        yield Result(work, now.seconds / before.seconds, "× the release's time", most)


def _run(program: Program, name: str, command: str) -> Cost:
    if command in _WITH_NO_DATABASE:
        return program(*command.split())
    file = f"{name}.db"
    if command in _STORING:
        file = shutil.copy(f"{name}-small.db", fresh("scratch.db"))
    return program(*command.split(), f"--db={file}")
