"""Blackjack, Dou Dizhu and Mahjong, stored on one core, against RLCard and OpenSpiel."""

import subprocess
import time
import timeit
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from statistics import fmean

import jackblack_db as jb
from benchmarks.harness import (
    PROGRAM,
    Cost,
    Result,
    fresh,
    ours,
    self_timed,
    side_by_side,
)
from benchmarks.storage import with_schema

_RICH_PLAYER = "--player=Ann:1000000:1:basic"
_OPTIONS = ("--seed=1", "--quiet")


def blackjack(repeats: int) -> Iterator[Result]:
    rounds, casino = 1_000_000, ["blackjack", "simulate", _RICH_PLAYER, "--table=casino"]
    cost = _with_others(
        "blackjack",
        {
            "classroom": _stored(
                "blackjack", "simulate", _RICH_PLAYER, "--table=classroom", f"--rounds={rounds}"
            ),
            "casino": _stored(*casino, f"--rounds={rounds}"),
            "a quarter": _stored(*casino, f"--rounds={rounds // 4}"),
            "small": _stored("simulate"),
            "odds": partial(ours, "blackjack", "odds", "--table=casino", one_core=True),
        },
        repeats,
    )
    for table, target in (("classroom", 1), ("casino", 0.7)):
        speed = rounds / cost[table].seconds
        yield Result(f"{rounds:,} {table} rounds", speed, "rounds/s")
        yield from _against(cost, speed, "rounds", {"RLCard": 5, "OpenSpiel": target})
    growth = cost["casino"].megabytes / cost["a quarter"].megabytes
    yield Result("Memory, for 4 times the casino rounds", growth, "×", at_most=1.1)
    odds = cost["odds"].seconds / cost["small"].seconds
    yield Result("`blackjack odds`, against a small `simulate`", odds, "×", at_most=10)


def sitting(repeats: int) -> Iterator[Result]:
    cost = side_by_side({str(n): partial(_played, n) for n in (1, 101, 1001)}, repeats)
    early, late = (cost[n].seconds - cost["1"].seconds for n in ("101", "1001"))
    yield Result("`blackjack play`, 1,000 rounds against 100", late / early, "×", at_most=12)


def doudizhu(repeats: int) -> Iterator[Result]:
    deals = 100_000
    command = ["doudizhu", "simulate", f"--trials={deals}", "--policy=random"]
    jobs = {bidding: _stored(*command, f"--bidding={bidding}") for bidding in ("no", "yes")}
    cost = _with_others("doudizhu", jobs, repeats)
    for bidding in ("no", "yes"):
        speed = deals / cost[bidding].seconds
        yield Result(f"`doudizhu simulate --bidding {bidding}`, {deals:,} deals", speed, "deals/s")
        yield from _against(cost, speed, "deals", {"RLCard": 10, "OpenSpiel": 1})


def mahjong(repeats: int) -> Iterator[Result]:
    games = 2_000
    jobs: dict[str, Callable[[], Cost]] = {
        "ours": _stored("mahjong", "simulate", "--play-out=yes", f"--trials={games}"),
        "RLCard": partial(self_timed, "other_libraries", "rlcard", "mahjong"),
    }
    cost = side_by_side(jobs, repeats)
    speed = games / cost["ours"].seconds
    yield Result(f"`mahjong simulate --play-out yes`, {games:,} games", speed, "games/s")
    yield from _against(cost, speed, "games", {"RLCard": 2})
    hand = ["2m", "3m", "4m", "5m", "5m", "5m", "4p", "4p", "5p", "6p", "7s", "8s", "9s", "1z"]
    yield Result("`analyse_hand` of 14 tiles", _microseconds(partial(jb.analyse_hand, hand)), "µs")
    asked = []

    def decide(view: "jb.MahjongView") -> str:
        asked.append(partial(view.outlook, view.legal[0]))
        return view.basic

    setup = jb.mahjong_setup({"East": decide}, play_out="yes", trials=20, seed=1)
    jb.simulate(jb.open(fresh("views.db")), setup)
    yield Result("`view.outlook`", fmean(map(_microseconds, asked)), "µs")


def _microseconds(call: Callable[[], object]) -> float:
    return min(timeit.repeat(call, number=20, repeat=5)) / 20 * 1e6


def _stored(*command: str) -> Callable[[], Cost]:
    return lambda: ours(*command, *_OPTIONS, "--db", with_schema("ours.db"), one_core=True)


def _with_others(game: str, jobs: dict[str, Callable[[], Cost]], repeats: int) -> dict[str, Cost]:
    """Our time is the whole process, storing included; theirs is their playing loop alone."""
    for name in ("RLCard", "OpenSpiel"):
        jobs[name] = partial(self_timed, "other_libraries", name.lower(), game)
    return side_by_side(jobs, repeats)


def _against(
    cost: Mapping[str, Cost], speed: float, unit: str, targets: Mapping[str, float | None]
) -> Iterator[Result]:
    """Compare our speed with each other library's, whose cost is for one game or round."""
    for name, at_least in targets.items():
        work = f"Against {name}'s {1 / cost[name].seconds:,.0f} {unit}/s"
        yield Result(work, speed * cost[name].seconds, "×", at_least=at_least)


def _played(rounds: int) -> Cost:
    """Time `blackjack play`, for a person who always bets 1 and stands."""
    # A hand that is not asked about leaves its "s" to the next bet, which asks again.
    answers = "1\n1000000\n" + "1\ns\n" * rounds
    command = [
        str(PROGRAM),
        "blackjack",
        "play",
        "--table=classroom",
        "--seed=1",
        "--db",
        fresh("play.db"),
    ]
    started = time.perf_counter()
    subprocess.run(command, input=answers, text=True, check=True, capture_output=True)
    return Cost(time.perf_counter() - started, 0)
