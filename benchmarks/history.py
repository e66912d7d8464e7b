"""Commands on a file with a long history."""

import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from urllib.request import ProxyHandler, build_opener

from benchmarks.harness import (
    PROGRAM,
    Cost,
    Result,
    fresh,
    measure,
    ours,
    side_by_side,
    write_deck,
)
from benchmarks.storage import simulate_draws

_STORE_SMALL_RUNS = """
import jackblack_db as api
database, deck = api.open("many.db"), api.new_deck(40, seed=1)
for seed in range({count}):
    api.simulate(database, api.jackblack_setup(deck, seed=seed), tags=[f"week-{{seed % 13}}"])
"""


def listing(repeats: int) -> Iterator[Result]:
    """List 5,000 studies, of which three are large in one file and none in the other."""
    write_deck("400.data", 400)
    measure(sys.executable, "-c", _STORE_SMALL_RUNS.format(count=4_997))
    shutil.copy("many.db", "small.db")
    for _ in range(3):
        simulate_draws("many.db")
        ours("simulate", "--db", "small.db")
    commands = {
        "`runs`": ["runs"],
        "`list`": ["list"],
        "`list --limit 0` as CSV": ["list", "--limit=0", "--format=csv"],
        "`SELECT * FROM results`": ["sql", "SELECT * FROM results WHERE game = 'jackblack'"],
    }
    with _serving("many.db") as large, _serving("small.db") as small:
        jobs = {"The front page": (partial(_fetch, large), partial(_fetch, small))}
        for work, words in commands.items():
            jobs[work] = (
                partial(ours, *words, "--db=many.db"),
                partial(ours, *words, "--db=small.db"),
            )
        for work, (with_large, all_small) in jobs.items():
            cost = side_by_side({"large": with_large, "small": all_small}, repeats)
            ratio = cost["large"].seconds / cost["small"].seconds
            yield Result(f"{work}, {cost['large'].seconds:.2f} s", ratio, "× all small", 2)
    for command in ("history Dealer", "compare --by=max-hit"):
        seconds = ours(*command.split(), "--db=small.db").seconds
        yield Result(f"`{command}` over 5,000 small runs", seconds, "s")


@contextmanager
def _serving(file: str) -> Iterator[str]:
    command = [str(PROGRAM), "browse", "--port=0", "--db", file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def _fetch(address: str) -> Cost:
    started = time.perf_counter()
    with build_opener(ProxyHandler({})).open(address) as response:
        response.read()
    return Cost(time.perf_counter() - started, 0)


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
