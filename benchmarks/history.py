"""Commands on a file with a long history."""

import sys
from collections.abc import Iterator

from benchmarks.harness import Result, measure, ours, side_by_side, write_deck
from benchmarks.storage import simulate_draws, with_schema

_STORE_SMALL_RUNS = """
import jackblack_db as api
database, deck = api.open("many.db"), api.new_deck(40, seed=1)
for seed in range(4_997):
    api.simulate(database, api.jackblack_setup(deck, seed=seed), tags=[f"week-{seed % 13}"])
"""


def listing(repeats: int) -> Iterator[Result]:
    write_deck("400.data", 400)
    with_schema("one.db")
    simulate_draws("many.db")
    measure(sys.executable, "-c", _STORE_SMALL_RUNS)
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
