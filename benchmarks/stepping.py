"""Print the seconds that one step takes in the environment of a user's game, with legal moves.

Usage: stepping.py gymnasium|pettingzoo FILE.py
"""

import os
import runpy
import sys
import time
from typing import Any

import jackblack_db as jb

STEPS = 40_000


def in_gymnasium(setup: Any) -> float:
    env = jb.gymnasium_env(setup)
    _, info = env.reset(seed=1)
    started = time.perf_counter()
    for step in range(STEPS):
        legal = info["action_mask"].nonzero()[0]
        _, _, is_over, _, info = env.step(legal[step % len(legal)])
        if is_over:
            _, info = env.reset()
    return time.perf_counter() - started


def in_pettingzoo(setup: Any) -> float:
    env = jb.pettingzoo_env(setup)
    env.reset(seed=1)
    started, step = time.perf_counter(), 0
    while step < STEPS:
        observation, _, is_over, _, _ = env.last()
        if is_over:
            env.reset()
        else:
            legal = observation["action_mask"].nonzero()[0]
            env.step(legal[(step := step + 1) % len(legal)])
    return time.perf_counter() - started


def main(library: str, file: str) -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    setup = jb.game_setup(runpy.run_path(file)["GAME"])
    print({"gymnasium": in_gymnasium, "pettingzoo": in_pettingzoo}[library](setup) / STEPS)


if __name__ == "__main__":
    main(*sys.argv[1:])
