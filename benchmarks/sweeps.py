"""Sweeps against the same loop in C, and exact odds against a small run."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    FOUR_PLAYERS,
    PROGRAM,
    ROOT,
    Cost,
    Result,
    built,
    measure,
    ours,
    output_of,
    side_by_side,
    write_deck,
)
from benchmarks.storage import with_schema

# 16 points of 400 cards each: 400 million draws.
_TRIALS = 62_500

_WRITE_C_INPUT = f"""
import numpy, jackblack_db
pcg = numpy.random.PCG64(1).state["state"]
cards = jackblack_db.read_deck("400.data").cards
print(*divmod(pcg["state"], 2**64), *divmod(pcg["inc"], 2**64), {_TRIALS}, len(cards))
print(*(value for card in cards for value in card[2:]), 4, 16)
print(*(max_hit for first in range(15, 31) for max_hit in (first, 21, 18, 24)))
"""


def _sweep(trials: int, jobs: int) -> Cost:
    options = ["--vary=Ann=15-30", "--seed=1", "--trials", trials, "--jobs", jobs]
    return ours("sweep", "400.data", *FOUR_PLAYERS, *options, one_core=jobs == 1)


def sweeps(repeats: int) -> Iterator[Result]:
    write_deck("400.data", 400)
    in_c = built("loop") + " {} < input.txt > counts.txt"
    Path("input.txt").write_text(output_of(sys.executable, "-c", _WRITE_C_INPUT))
    _sweep(1_000, jobs=1)
    cost = side_by_side(
        {
            "short": lambda: _sweep(_TRIALS // 100, jobs=1),
            "c alone": lambda: measure("sh", "-c", in_c.format(1), one_core=True),
            "c": lambda: measure("sh", "-c", in_c.format(4), one_core=True),
            "ours": lambda: _sweep(_TRIALS, jobs=1),
        },
        repeats,
    )
    _check_same_counts()
    seconds = {name: found.seconds for name, found in cost.items()}
    once_started = (seconds["ours"] - seconds["short"]) / 0.99
    yield Result("`sweep` of 400 million draws, one core", seconds["ours"], "s")
    for work, ratio, at_least in (
        ("Its speed against the same loop in C", seconds["c"] / seconds["ours"], 0.75),
        ("The same, leaving out our start-up", seconds["c"] / once_started, None),
        ("Against C that shuffles for every point", seconds["c alone"] / seconds["ours"], None),
    ):
        yield Result(work, ratio, "× C", at_least=at_least)
    yield from growth(_sweep, 10 * _TRIALS, repeats)


def growth(sweep: Callable[[int, int], Cost], trials: int, repeats: int) -> Iterator[Result]:
    """`sweep` is given the trials and the jobs."""
    sizes = {"short": (trials // 100, 1), "one": (trials, 1), "two": (trials, 2)}
    cost = side_by_side({name: partial(sweep, *size) for name, size in sizes.items()}, repeats)
    yield Result(f"{trials:,} trials, one job", cost["one"].seconds, "s")
    speed = cost["one"].seconds / cost["two"].seconds
    yield Result("Their speed on two jobs", speed, "×", at_least=1.7)
    memory = cost["one"].megabytes / cost["short"].megabytes
    yield Result("Memory for 100 times the trials", memory, "×", at_most=1.1)


def odds(repeats: int) -> Iterator[Result]:
    """The shipped deck, and each deck file named in the variable BENCHMARK_DECKS."""
    db = with_schema("small.db")
    decks = [
        ROOT / "data" / "defaultDeck.data",
        *map(Path, os.getenv("BENCHMARK_DECKS", "").split()),
    ]
    for deck in decks:
        yield _odds_of(deck, db, repeats)


def _odds_of(deck: Path, db: str, repeats: int) -> Result:
    table = (deck, *FOUR_PLAYERS, "--strict")
    jobs = {
        "odds": lambda: ours("odds", *table),
        "run": lambda: ours("simulate", *table, "--db", db),
    }
    cost = side_by_side(jobs, repeats)
    ratio = cost["odds"].seconds / cost["run"].seconds
    return Result(f"`odds` on `{deck.name}`", ratio, "× `simulate`", at_most=3)


def _check_same_counts() -> None:
    rows = json.loads(output_of(PROGRAM, "sweeps", "show", "latest", "--format=json"))
    counts = ["{wins} {ties} {losses} {busts}".format_map(row) for row in rows]
    if counts != Path("counts.txt").read_text().splitlines():
        raise SystemExit("The C loop and the sweep did not count the same outcomes.")
