"""Storing and reporting JackBlack runs, against bare SQLite."""

import random
import sqlite3
import string
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks.harness import (
    FOUR_PLAYERS,
    Cost,
    Result,
    fresh,
    measure,
    ours,
    self_timed,
    side_by_side,
    write_deck,
)


def simulate_draws(db: str, trials: int = 5_000) -> Cost:
    """Store 400 draws a trial, from the deck that `write_deck("400.data", 400)` made."""
    options = ["--trials", trials, "--seed", 1, "--quiet", "--db", db]
    return ours("simulate", "400.data", *FOUR_PLAYERS, *options)


def with_schema(db: str) -> str:
    """A database that has been used once, as a user's has."""
    ours("simulate", "--quiet", "--db", fresh(db))
    return db


def storage(repeats: int) -> Iterator[Result]:
    write_deck("400.data", 400)
    write_deck("million.data", 1_000_000)
    _write_varied_deck("varied.data", 1_000_000)
    simulate_draws(fresh("big.db"))
    play = ["simulate", *FOUR_PLAYERS, "--db"]
    cost = side_by_side(
        {
            "B": lambda: self_timed("bare_inserts", "executemany", "big.db", fresh("bare.db")),
            "multi": lambda: self_timed("bare_inserts", "multirow", "big.db", fresh("bare.db")),
            "simulate": lambda: simulate_draws(with_schema("ours.db")),
            "first": lambda: simulate_draws(fresh("ours.db")),
            "summary": lambda: ours("report", 1, "--summary", "--db", "big.db"),
            "full": lambda: ours("report", 1, "--full", "--db", "big.db"),
            "million": lambda: ours(*play, with_schema("ours.db"), "million.data"),
            "varied": lambda: ours(*play, with_schema("ours.db"), "varied.data"),
        },
        repeats,
    )
    with closing(sqlite3.connect("big.db")) as connection:
        (draws,) = connection.execute("SELECT count(*) FROM draws").fetchone()
    b, multirow, simulate = (cost[name].seconds for name in ("B", "multi", "simulate"))
    yield Result(f"B: bare `executemany` of {draws:,} draw rows", b, "s")
    yield Result("M: bare multi-row inserts of all the run's rows", multirow, "s")
    yield Result("`simulate --quiet`", simulate / b, "B", 1)
    yield Result("`simulate --quiet`", simulate / multirow, "M", 1.5)
    yield Result("`simulate --quiet`, creating the database too", cost["first"].seconds / b, "B")
    yield Result("`simulate --quiet`, memory", cost["simulate"].megabytes, "MB", 250)
    yield Result("File size a draw", Path("big.db").stat().st_size / draws, "bytes", 32)
    for name, work, most_b, most_megabytes in (
        ("summary", "`report --summary`", 0.35, 100),
        ("full", "`report --full`", 1.4, 100),
        ("million", "A million-card deck, full output", 2, 300),
        ("varied", "The same with 300,000 different words", 2, 300),
    ):
        yield Result(work, cost[name].seconds / b, "B", most_b)
        yield Result(f"{work}, memory", cost[name].megabytes, "MB", most_megabytes)


def orm(repeats: int) -> Iterator[Result]:
    """Measured once whatever `repeats` is, since it takes minutes."""
    write_deck("400.data", 400)
    simulate_draws(fresh("big.db"))
    simulate = side_by_side({"ours": lambda: simulate_draws(with_schema("ours.db"))}, repeats)
    objects = self_timed("bare_inserts", "orm", "big.db", fresh("bare.db"))
    ratio = objects.seconds / simulate["ours"].seconds
    yield Result("The same run stored as ORM objects", ratio, "× `simulate`")


def startup(repeats: int) -> Iterator[Result]:
    db = with_schema("small.db")
    cost = side_by_side(
        {
            "import": lambda: measure(sys.executable, "-c", "import sqlalchemy.orm, typer"),
            "simulate": lambda: ours("simulate", "--db", db),
            "first": lambda: ours("simulate", "--db", fresh("new.db")),
            "report": lambda: ours("report", 1, "--db", db),
            "help": lambda: ours("--help"),
        },
        3 * repeats,
    )
    imports = cost["import"].seconds
    yield Result("I: `import sqlalchemy.orm, typer`", imports, "s")
    yield Result("`simulate`, default files", cost["simulate"].seconds / imports, "I", 1.1)
    yield Result("`simulate`, creating the database too", cost["first"].seconds / imports, "I")
    yield Result("`report`, default files", cost["report"].seconds / imports, "I", 1.4)
    yield Result("`--help`", cost["help"].seconds / imports, "I", 0.6)


def _write_varied_deck(name: str, size: int) -> None:
    """A hard case for the reader: a third of the cards are words, nearly all different."""
    choose = random.Random(1)
    with Path(name).open("w") as file:
        file.write(f"{size}\n")
        for _ in range(size):
            low = choose.randint(1, 10)
            number = f"N {choose.randint(1, 15)}"
            word = f"W {''.join(choose.choices(string.ascii_lowercase, k=choose.randint(3, 10)))}"
            symbol = f"S {choose.choice('!#$%&*+=@')} {low} {low + choose.randint(1, 10)}"
            file.write(choose.choice([number, word, symbol]) + "\n")
