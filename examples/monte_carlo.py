"""Learn JackBlack by Monte Carlo control, and plot the agent's approach to the exact best play.

It needs the extras `learn` and `html`. Run it with: python examples/monte_carlo.py [EPISODES]
"""

import random
import sys
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

import jackblack_db as jb

STAND, HIT = 0, 1
TARGET, LESSONS, EXPLORATION = 31, 40, 0.3

# These are by total, by whether that is ahead of the total to beat, by lowest total and by action.
wins, tries = np.zeros((2, TARGET, 2, TARGET, 2))
# The policy is to hit while the lowest total is at most this. It starts by always standing.
limits = np.zeros((TARGET, 2), int)


def table(strategy: Any) -> jb.Setup:
    return jb.jackblack_setup(players={"Ann": 25, "Me": strategy, "Bob": 27})


def state_of(observation: Any) -> tuple[int, int, int]:
    total, lowest, to_beat = map(int, observation[:3])
    return total, int(total > to_beat), lowest


def policy(observation: Any, _action_mask: Any = None) -> int:
    total, is_ahead, lowest = state_of(observation)
    return HIT if lowest <= limits[total, is_ahead] else STAND


def play_episode(env: Any, dice: random.Random, seed: int | None) -> None:
    (observation, _), is_over = env.reset(seed=seed), False
    taken: list[tuple[int, ...]] = []
    while not is_over:
        action = policy(observation)
        if dice.random() < EXPLORATION:
            # Earlier moves get no credit for what follows a move that the policy would not make.
            action, taken = HIT - action, []
        taken.append((*state_of(observation), action))
        observation, reward, is_over, _, _ = env.step(action)
    for move in taken:
        wins[move] += reward
        tries[move] += 1


def improve_policy() -> None:
    """Choose the limits that would have won most, and then let older results fade."""
    rates = wins / np.maximum(tries, 1)
    gains = (rates[..., HIT] - rates[..., STAND]) * tries.sum(axis=-1)
    # Of limits that are equally good, take the highest.
    limits[:] = TARGET - 1 - gains.cumsum(axis=-1)[..., ::-1].argmax(axis=-1)
    wins[:], tries[:] = 0.95 * wins, 0.95 * tries


def exact_win_rate() -> float:
    """Write the policy as a chart, which has exact odds."""
    rows = [["total", *map(str, range(TARGET + 1))]]
    for total in range(1, TARGET):
        cells = (f"H{limits[total, int(total > to_beat)]}" for to_beat in range(TARGET + 1))
        rows.append([str(total), *cells])
    Path("learnt.csv").write_text("".join(",".join(row) + "\n" for row in rows), "utf-8")
    return float(jb.odds(table("learnt.csv"))[1]["win"])


def main(episodes: int) -> None:
    env, dice = jb.gymnasium_env(table(25), seat=2), random.Random(1)
    best, curve = jb.odds(table("best"))[1]["win"], {}
    for lesson in range(1, LESSONS + 1):
        for episode in range(episodes // LESSONS):
            # Only the first episode is seeded. The others go on from it.
            play_episode(env, dice, seed=1 if (lesson, episode) == (1, 0) else None)
        improve_policy()
        curve[lesson * (episodes // LESSONS)] = rate = exact_win_rate()
    print(f"The agent wins {rate:.2%} of rounds, and best wins {best:.2%}. Both are exact.")

    axes = (figure := Figure()).subplots()
    axes.plot(list(curve), [100 * rate for rate in curve.values()], label="the agent")
    axes.axhline(100 * best, color="black", linestyle="--", label="best")
    axes.set(xlabel="episodes", ylabel="exact chance to win, %", title="Learning JackBlack")
    axes.legend()
    figure.savefig("learning.png")
    print("Its chart is in learnt.csv, and its progress in learning.png.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300_000)
