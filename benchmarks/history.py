"""Commands on a file with a long history."""

import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial

from benchmarks.harness import (
    Cost,
    Result,
    fresh,
    measure,
    ours,
    side_by_side,
    write_deck,
)
from benchmarks.storage import simulate_draws, with_schema

_STORE_SMALL_RUNS = """
import jackblack_db as api
database, deck = api.open("many.db"), api.new_deck(40, seed=1)
for seed in range({count}):
    api.simulate(database, api.jackblack_setup(deck, seed=seed), tags=[f"week-{{seed % 13}}"])
"""


def listing(repeats: int) -> Iterator[Result]:
    write_deck("400.data", 400)
    with_schema("one.db")
    simulate_draws("many.db")
    measure(sys.executable, "-c", _STORE_SMALL_RUNS.format(count=4_997))
    simulate_draws("many.db")
    simulate_draws("many.db")
    cost = side_by_side(
        {
            "one": lambda: ours("runs", "--db", "one.db"),
            "many": lambda: ours("runs", "--db", "many.db"),
            "sorted": lambda: ours("runs", "--tag=week-3", "--sort=rounds", "--db", "many.db"),
        },
        3 * repeats,
    )
    many, filtered = (cost[name].seconds / cost["one"].seconds for name in ("many", "sorted"))
    yield Result("`runs` on 5,000 runs, three of 2 million draws", many, "× one run", 1.5)
    yield Result("The same, filtered and sorted", filtered, "× one run", 1.5)


def small_runs(repeats: int) -> Iterator[Result]:
    """Time the commands that visit every run, and their memory with ten times the runs."""
    measure(sys.executable, "-c", _STORE_SMALL_RUNS.format(count=2_000))
    ours("merge", "many.db", "--db", "2000.db")
    shutil.copy("2000.db", "copy.db")
    for copy in range(10):
        with closing(sqlite3.connect("copy.db")) as connection, connection:
            connection.execute("UPDATE runs SET uid = ? || '-' || id", [copy])
        ours("merge", "copy.db", "--db", "20000.db")
    for command in ("merge", "verify", "db repair", "export"):
        jobs = {file: partial(_visit, command, file) for file in ("2000.db", "20000.db")}
        few, many = side_by_side(jobs, max(1, repeats // 3)).values()
        growth = many.megabytes / few.megabytes
        yield Result(f"`{command}` on 20,000 runs", many.seconds / 20, "ms a run")
        yield Result("Its time", many.seconds / few.seconds, "× that of 2,000", 11)
        yield Result("Its memory", growth, f"× the {few.megabytes:.0f} MB for 2,000", 1.5)


def _visit(command: str, file: str) -> Cost:
    if command == "merge":
        return ours("merge", file, "--db", fresh("merged.db"))
    choice = ["--game=jackblack", "--output=out", "--force"] if command == "export" else []
    return ours(*command.split(), *choice, "--db", file)
