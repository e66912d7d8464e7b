"""Users' games on one core: played beside the last release, and solved beside OpenSpiel."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    ROOT,
    Cost,
    Result,
    fresh,
    ours,
    output_of,
    released,
    released_python,
    self_timed,
    side_by_side,
)

# Each game's file, its trials, and a seat with a named strategy.
_GAMES = {
    "Leduc": (ROOT / "examples/leduc.py", 200_000, "Ann=tight"),
    "Hearts": (ROOT / "benchmarks/hearts.py", 20_000, "North=first"),
}


def own_games(repeats: int) -> Iterator[Result]:
    for name, (file, trials, player) in _GAMES.items():
        for work, command in (
            ("stored", ("simulate", file, "--quiet")),
            ("swept", ("sweep", file, "--jobs=1")),
            (f"swept with {player}", ("sweep", file, "--jobs=1", f"--player={player}")),
        ):
            words = "game", *command, f"--trials={trials}", "--seed=1"
            jobs = {"ours": partial(_run, ours, words), "released": partial(_run, released, words)}
            now, before = side_by_side(jobs, repeats).values()
            work = f"{name}, {work}, {trials / now.seconds:,.0f} trials/s"
            yield Result(work, before.seconds / now.seconds, "× the release's speed", at_least=3)


def own_environments(repeats: int) -> Iterator[Result]:
    for name, (file, *_) in _GAMES.items():
        for library in ("gymnasium", "pettingzoo"):
            pythons = {"ours": (sys.executable,), "released": released_python()}
            jobs = {who: partial(_step, python, library, file) for who, python in pythons.items()}
            now, before = side_by_side(jobs, repeats).values()
            work = f"{name} in {library}, {1 / now.seconds:,.0f} steps/s"
            yield Result(work, before.seconds / now.seconds, "× the release's speed", at_least=4)


def solving(repeats: int) -> Iterator[Result]:
    """Our time is the whole process. Theirs is the iterations alone, without measuring them."""
    jobs = {
        "ours": partial(ours, "game", "solve", _GAMES["Leduc"][0], one_core=True),
        "OpenSpiel": partial(self_timed, "other_libraries", "solve", "leduc_poker"),
    }
    now, theirs = side_by_side(jobs, repeats).values()
    work = f"Leduc to an exploitability of 0.001, {now.seconds:.1f} s"
    yield Result(work, now.seconds / theirs.seconds, "× the time of `CFRPlusSolver`", at_most=0.5)
    baccarat = ours("game", "odds", ROOT / "data/games/baccarat.py", one_core=True)
    yield Result("`game odds` of eight-deck Baccarat", baccarat.seconds, "s")


def _run(program: Callable[..., Cost], words: tuple[object, ...]) -> Cost:
    return program(*words, "--db", fresh("own.db"), one_core=True)


def _step(python: tuple[str, ...], library: str, file: Path) -> Cost:
    return Cost(float(output_of(*python, ROOT / "benchmarks/stepping.py", library, file)), 0)
