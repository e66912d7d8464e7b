"""The other games against RLCard and OpenSpiel, on one core."""

from collections.abc import Iterator

from benchmarks.harness import Result, ours, self_timed, side_by_side
from benchmarks.storage import with_schema


def blackjack(repeats: int) -> Iterator[Result]:
    rounds = 300_000
    options = ["--rounds", str(rounds), "--player", "Ann:1000000:1:basic"]
    yield from _against_others("blackjack", options, rounds, "rounds", 5, repeats)


def doudizhu(repeats: int) -> Iterator[Result]:
    games = 10_000
    options = ["--trials", str(games), "--policy", "random"]
    yield from _against_others("doudizhu", options, games, "games", 10, repeats)


def _against_others(
    game: str, options: list[str], count: int, unit: str, target: int, repeats: int
) -> Iterator[Result]:
    """Our time is the whole process, storing included; theirs is their playing loop alone."""
    command = [game, "simulate", *options, "--seed", "1", "--quiet", "--db"]
    cost = side_by_side(
        {
            "ours": lambda: ours(*command, with_schema("ours.db"), one_core=True),
            "RLCard": lambda: self_timed("other_libraries", "rlcard", game),
            "OpenSpiel": lambda: self_timed("other_libraries", "openspiel", game),
        },
        repeats,
    )
    speed = count / cost["ours"].seconds
    yield Result(f"`{game} simulate`, {count:,} {unit}", speed, f"{unit}/s")
    for name, at_least in (("RLCard", target), ("OpenSpiel", None)):
        work = f"Against {name}'s {1 / cost[name].seconds:,.0f} {unit}/s"
        yield Result(work, speed * cost[name].seconds, "×", at_least=at_least)
