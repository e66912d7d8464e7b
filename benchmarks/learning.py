"""Training an agent: the speed of an environment, and how well the shipped example learns."""

import random
import re
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import jackblack_db as jb
from benchmarks.harness import Cost, Result, output_of, side_by_side

_STEPS = 50_000
_EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "monte_carlo.py"


def environments(repeats: int) -> Iterator[Result]:
    import gymnasium

    envs = {
        "Blackjack-v1": gymnasium.make("Blackjack-v1"),
        "classroom Blackjack": jb.gymnasium_env(jb.blackjack_setup(table="classroom")),
        "casino Blackjack": jb.gymnasium_env(jb.blackjack_setup(table="casino")),
        "JackBlack": jb.gymnasium_env(jb.jackblack_setup()),
    }
    costs = side_by_side({name: partial(_steps, env) for name, env in envs.items()}, repeats)
    for name, cost in costs.items():
        yield Result(f"{name}, random moves", _STEPS / cost.seconds, "steps/s")
    for name in ("classroom Blackjack", "casino Blackjack"):
        ratio = costs["Blackjack-v1"].seconds / costs[name].seconds
        yield Result(f"{name} against Blackjack-v1", ratio, "×", at_least=1)


def monte_carlo(_repeats: int) -> Iterator[Result]:
    start = time.perf_counter()
    agent, best = map(float, re.findall(r"([\d.]+)%", output_of(sys.executable, _EXAMPLE)))
    yield Result("`examples/monte_carlo.py`", time.perf_counter() - start, "s", at_most=60)
    yield Result("Its exact win rate, behind `best`", best - agent, "points", at_most=0.5)


def _steps(env: Any) -> Cost:
    """Hit or stand at random. Every environment here numbers those two actions alike."""
    actions = random.Random(1).choices((0, 1), k=_STEPS)
    env.reset(seed=1)
    start = time.perf_counter()
    for action in actions:
        if env.step(action)[2]:
            env.reset()
    return Cost(time.perf_counter() - start, 0)
