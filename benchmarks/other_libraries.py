"""Baselines: print the seconds that another library takes for one random game, storing nothing.

Usage: other_libraries.py rlcard|openspiel blackjack|doudizhu|mahjong

With `solve GAME`, it is instead the seconds that OpenSpiel takes to find an equilibrium.
"""

import os
import random
import sys
import time
from collections.abc import Callable

SECONDS = 3
EXPLOITABILITY = 0.001


def rlcard_game(name: str) -> Callable[[], object]:
    import rlcard
    from rlcard.agents.random_agent import RandomAgent

    environment = rlcard.make(name, config={"seed": 1})
    environment.set_agents([RandomAgent(environment.num_actions)] * environment.num_players)
    # Training mode is the quicker one: it skips working out each action's probability.
    return lambda: environment.run(is_training=True)


def openspiel_game(name: str) -> Callable[[], object]:
    import pyspiel

    game = pyspiel.load_game({"doudizhu": "dou_dizhu"}.get(name, name))

    def play() -> None:
        state = game.new_initial_state()
        while not state.is_terminal():
            # Every chance outcome in these two games is equally likely.
            state.apply_action(random.choice(state.legal_actions()))

    return play


def seconds_to_solve(name: str) -> float:
    import pyspiel

    solver, seconds = pyspiel.CFRPlusSolver(game := pyspiel.load_game(name)), 0.0
    while pyspiel.exploitability(game, solver.average_policy()) > EXPLOITABILITY:
        started = time.perf_counter()
        for _ in range(10):
            solver.evaluate_and_update_policy()
        seconds += time.perf_counter() - started
    return seconds


def main(library: str, name: str) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    if library == "solve":
        print(seconds_to_solve(name))
        return
    play = {"rlcard": rlcard_game, "openspiel": openspiel_game}[library](name)
    games, started = 0, time.perf_counter()
    while time.perf_counter() - started < SECONDS:
        play()
        games += 1
    print((time.perf_counter() - started) / games)


if __name__ == "__main__":
    main(*sys.argv[1:])
