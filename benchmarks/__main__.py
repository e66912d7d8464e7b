"""Run the benchmarks in a scratch folder, and print a Markdown table for each."""

import argparse
import compileall
import contextlib
import sys
import tempfile

from benchmarks import (
    classroom,
    counting,
    game_sweeps,
    games,
    history,
    learning,
    own_games,
    regressions,
    scaling,
    storage,
    strategies,
    sweeps,
    tournaments,
)
from benchmarks.harness import ROOT

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        storage.storage,
        storage.startup,
        regressions.regressions,
        storage.orm,
        history.listing,
        history.small_runs,
        sweeps.sweeps,
        game_sweeps.sweep_strategies,
        game_sweeps.sweep_blackjack,
        counting.sweep_counter,
        counting.casino_loop,
        counting.counting_references,
        counting.advice,
        learning.environments,
        learning.monte_carlo,
        game_sweeps.sweep_war,
        game_sweeps.sweep_doudizhu,
        game_sweeps.sweep_mahjong,
        sweeps.odds,
        tournaments.guard,
        tournaments.tournaments,
        strategies.strategies,
        classroom.marking,
        classroom.programs,
        classroom.classes,
        games.blackjack,
        games.sitting,
        games.doudizhu,
        games.mahjong,
        own_games.own_games,
        own_games.own_environments,
        own_games.solving,
        scaling.scaling,
    )
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; default all")
    parser.add_argument("--repeats", type=int, default=5, help="turns to take the best of")
    options = parser.parse_args()
    if unknown := set(options.names) - set(BENCHMARKS):
        parser.error(f"unknown benchmark: {', '.join(unknown)}")

    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(ROOT / "jackblack_db", quiet=1)
    all_met = True
    for name in options.names or BENCHMARKS:
        print(f"\n## {name}\n\n| Work | Measured | Target |\n|---|---|---|", flush=True)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            for result in BENCHMARKS[name](options.repeats):
                print(result.row(), flush=True)
                all_met &= result.met
    return 0 if all_met else 1


sys.exit(main())
