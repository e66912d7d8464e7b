"""JackBlack's strategies against plain max hits."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from benchmarks.harness import FOUR_PLAYERS, Cost, Result, ours, side_by_side, write_deck
from benchmarks.storage import with_schema

_TWO_LINES = """def decide(view):
    return "hit" if view.total <= max(view.to_beat, 22) else "stand"
"""


def strategies(repeats: int) -> Iterator[Result]:
    """Every seat plays the strategy, which is its dearest case."""
    Path("mine.py").write_text(_TWO_LINES)
    yield from _storing(repeats)
    yield _solving(repeats)
    yield _growth(repeats)


def _storing(repeats: int) -> Iterator[Result]:
    play = partial(_simulate, write_deck("400.data", 400), trials=5_000)
    targets = {"chase": 1.5, "best": 1.5, "mine.py": 5}
    tables = {"max hits": FOUR_PLAYERS} | {name: _table(name, 4) for name in targets}
    for name in ("max hits", "chase"):
        play(tables[name])  # Each loop is compiled once, on its first use.
    cost = side_by_side({name: partial(play, table) for name, table in tables.items()}, repeats)
    plain = cost["max hits"].seconds
    yield Result("H: `simulate`, 2 million draws, four max hits", plain, "s")
    for name, at_most in targets.items():
        yield Result(f"Four seats of `{name}`", cost[name].seconds / plain, "H", at_most)


def _solving(repeats: int) -> Result:
    db = with_schema("small.db")
    jobs = {
        "small": lambda: ours("simulate", "--db", db),
        "solved": lambda: ours("odds", *_table("best", 10)),
    }
    cost = side_by_side(jobs, repeats)
    ratio = cost["solved"].seconds / cost["small"].seconds
    return Result("`odds` for ten seats of `best`", ratio, "× a small `simulate`", at_most=6)


def _growth(repeats: int) -> Result:
    """Work that grew with the square of the deck would make this 4."""
    sizes = {"quarter": 250_000, "million": 1_000_000}
    jobs = {
        name: partial(_simulate, write_deck(f"{name}.data", size), _table("mine.py", 4), trials=1)
        for name, size in sizes.items()
    }
    cost = side_by_side(jobs, repeats)
    quarter, million = (cost[name].seconds / size for name, size in sizes.items())
    work = "`mine.py` on a million cards, time a card"
    return Result(work, million / quarter, "× that on 250,000", at_most=1.25)


def _table(strategy: str, seats: int) -> list[str]:
    return [f"--player=P{seat}={strategy}" for seat in range(1, seats + 1)]


def _simulate(deck: str, players: Sequence[str], trials: int) -> Cost:
    options = ["--trials", trials, "--seed", 1, "--quiet", "--db", with_schema("ours.db")]
    return ours("simulate", deck, *players, *options)
