"""Card counting: its speed, its figures against a separate simulation, and the exact advice."""

import json
from collections.abc import Iterator
from functools import partial
from itertools import product
from math import hypot
from pathlib import Path
from typing import Any

from benchmarks.game_sweeps import latest_row, sweep, time_beside
from benchmarks.harness import (
    PROGRAM,
    Result,
    built,
    measure,
    ours,
    output_of,
    released,
    side_by_side,
)
from benchmarks.sweeps import growth

_RAMP = "[bets]\n-99 = 1\n2 = 2\n3 = 4\n4 = 8\n5 = 12\n"
_HI_LO = f'indices = "illustrious"\n{_RAMP}'
_HABITS = 'estimate = "half-deck"\nrounding = "nearest"\nenter = 2\nleave = -1\n'
_ERRORS_IN_AN_INTERVAL = 2 * 1.96

# The references are from a separate simulation in C, of 1,000 million rounds each. Each has its
# standard error. The house edges are in percent, for the six-deck chart and a full shoe.
_HOUSE_EDGES = {
    "--resplit-aces=yes": (0.3372, 0.0037),
    "--hit-split-aces=yes": (0.2185, 0.0037),
    "--hole-card=none": (0.5741, 0.0037),
    "--hole-card=none --surrender=late": (0.5048, 0.0036),
    "--surrender=early": (0.1036, 0.0036),
}
# A plan, the table's surrender, the units won per 100 rounds, its error, and the SD of a round.
_EARNINGS = {
    "Hi-Lo with indices": (_HI_LO, "none", 1.139, 0.010, 3.029),
    "The same, late surrender": (_HI_LO, "late", 1.459, 0.009, 2.975),
    "The same, sitting out at -2": (
        _HI_LO.replace("-99", "-2 = 0\n-1"),
        "late",
        1.943,
        0.009,
        2.912,
    ),
    "Zen without indices": (f'count = "zen"\n{_RAMP}', "none", 1.621, 0.015, 4.748),
    # These are from 300 million rounds each.
    "By half decks": (f'estimate = "half-deck"\n{_HI_LO}', "none", 1.184, 0.018, 3.147),
    "By decks, toward zero": (
        f'estimate = "deck"\nrounding = "toward-zero"\n{_HI_LO}',
        *("none", 1.172, 0.018, 3.124),
    ),
    "To the nearest": (f'rounding = "nearest"\n{_HI_LO}', "none", 1.395, 0.020, 3.446),
    "Entering at 2, leaving at -1": (
        f"enter = 2\nleave = -1\n{_HI_LO}",
        "none",
        1.756,
        0.016,
        2.849,
    ),
}


def sweep_counter(repeats: int) -> Iterator[Result]:
    sessions, rounds = 100_000, 1_000
    Path("plan.toml").write_text(_HI_LO, "utf-8")
    table = ["blackjack", "sweep", "--table=casino", "--surrender=late", f"--rounds={rounds}"]
    table.append("--player=Ann:10000:1:plan.toml")
    in_c = built("blackjack_counter"), 1, sessions, rounds
    seconds = time_beside(table, sessions, {"C": partial(measure, *in_c, one_core=True)}, repeats)
    _require_same_rounds(output_of(*in_c), latest_row(), sessions * rounds)
    speed = sessions * rounds / seconds["ours"]
    yield Result("100 million rounds with 22 indices, one core", speed / 1e6, "million rounds/s")
    yield Result("Against the same loop in C", seconds["C"] / seconds["ours"], "×", at_least=0.75)
    yield from growth(partial(sweep, table), 2 * sessions, repeats)


def casino_loop(repeats: int) -> Iterator[Result]:
    """Start-up is taken off, as the time of a sweep a hundredth as long."""
    Path("plan.toml").write_text(_HI_LO, "utf-8")
    Path("habits.toml").write_text(f"{_HABITS}{_HI_LO}", "utf-8")
    jobs = {}
    for strategy, trials in product(("basic", "plan.toml", "habits.toml"), (1_000, 100_000)):
        table = "blackjack", "sweep", "--table=casino", f"--player=Ann:10000:1:{strategy}"
        options = "--rounds=1000", f"--trials={trials}", "--seed=1", "--jobs=1", "--db=:memory:"
        for program in (ours,) if strategy == "habits.toml" else (ours, released):
            job = partial(program, *table, *options, one_core=True)
            jobs[f"{program.__name__} {strategy} {trials}"] = job
    cost = side_by_side(jobs, repeats + 1)

    def seconds(job: str) -> float:
        return cost[f"{job} 100000"].seconds - cost[f"{job} 1000"].seconds

    for work, strategy in (("Flat bets", "basic"), ("Counting", "plan.toml")):
        ratio = seconds(f"released {strategy}") / seconds(f"ours {strategy}")
        yield Result(work, ratio, "× the release's speed", at_least=1.2)
    ratio = seconds("ours habits.toml") / seconds("ours plan.toml")
    yield Result("Counting with all four habits", ratio, "× the time without", at_most=1.1)


def counting_references(_repeats: int) -> Iterator[Result]:
    ours("blackjack", "chart", "--table=casino", "--output=six.csv")
    for rules, (edge, error) in _HOUSE_EDGES.items():
        row = _long_sweep("six.csv", "--reshuffle=every-round", *rules.split())
        found = -100 * row["return_per_unit_bet"]
        interval = 100 * (row["return_high"] - row["return_low"])
        yield _errors_apart(f"`{rules}`: {found:.4f}%", found - edge, interval, error)
    for name, (plan, surrender, win, error, deviation) in _EARNINGS.items():
        Path("plan.toml").write_text(plan, "utf-8")
        row = _long_sweep("plan.toml", f"--surrender={surrender}")
        found, interval = row["win_per_100"], row["win_per_100_high"] - row["win_per_100_low"]
        work = f"{name}: wins {found:.3f}, SCORE {row['score']:.1f}"
        yield _errors_apart(work, found - win, interval, error)
        apart = 100 * abs(row["sd_per_round"] / deviation - 1)
        yield Result(f"{name}: SD {row['sd_per_round']:.3f}", apart, "% apart", at_most=0.2)


def advice(repeats: int) -> Iterator[Result]:
    questions = {
        "hand 10 6 --against=10": 2,
        "hand 2 2 --against=2 --decks=8 --soft-17=hit": 2,
        "hand A A --against=2 --resplit-aces=yes --hit-split-aces=yes --hole-card=none": 2,
        "mistakes --strategy=stand-on-17": None,
        "indices": 60,
    }
    jobs = {words: partial(ours, "blackjack", *words.split()) for words in questions}
    for words, cost in side_by_side(jobs, repeats).items():
        yield Result(f"`blackjack {words}`", cost.seconds, "s", at_most=questions[words])


def _long_sweep(strategy: str, *rules: str) -> Any:
    options = "--table=casino", "--total-rounds=1e9", "--seed=1", "--format=json"
    player = f"--player=Ann:10000:1:{strategy}"
    return json.loads(output_of(PROGRAM, "blackjack", "sweep", player, *options, *rules))[0]


def _errors_apart(work: str, gap: float, our_interval: float, their_error: float) -> Result:
    """Both figures are samples, so the error of their gap combines the errors of both."""
    error = hypot(our_interval / _ERRORS_IN_AN_INTERVAL, their_error)
    return Result(work, abs(gap) / error, "standard errors apart", at_most=3)


def _require_same_rounds(printed_by_c: str, row: Any, rounds: int) -> None:
    """The C loop prints its outcomes, and then a line for each count with its rounds."""
    outcomes, *by_count = (list(map(int, line.split())) for line in printed_by_c.splitlines())
    found = [[result["count"], round(result["share"] * rounds)] for result in row["by_count"]]
    same_outcomes = outcomes == [row[key] for key in ("wins", "ties", "losses", "net_cents")]
    if not same_outcomes or found != [line[:2] for line in by_count]:
        raise SystemExit("The C loop and the sweep did not count the same outcomes.")
