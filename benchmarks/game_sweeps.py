"""Each game's sweep: against C or another program, on two cores, and at 100 times the length."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from benchmarks.harness import (
    PROGRAM,
    Cost,
    Result,
    built,
    measure,
    ours,
    output_of,
    self_timed,
    side_by_side,
)
from benchmarks.sweeps import growth

_NPM_SIMULATOR = "@blackjacktrainer/blackjack-simulator@0.34.0"
_NPM_HANDS = 10_000_000
_NPM_TABLE = (
    "--player-strategy basic-strategy --player-bet-spread '$10,$10,$10,$10,$10' "
    "--deck-count 6 --hit-soft17 false"
)


def sweep_blackjack(repeats: int) -> Iterator[Result]:
    sessions, rounds = 100_000, 1_000
    table = ["blackjack", "sweep", "--table=casino", "--player=Ann:10000:1:basic"]
    table.append(f"--rounds={rounds}")
    in_c = built("blackjack"), 1, sessions, rounds
    measure("npm", "install", "--prefix", ".", "--ignore-scripts", _NPM_SIMULATOR)
    npm = (
        f"CORES=1 node_modules/.bin/blackjack-simulator simulate --hands {_NPM_HANDS} {_NPM_TABLE}"
    )
    rivals = {
        "C": partial(measure, *in_c, one_core=True),
        "npm": partial(measure, "sh", "-c", npm, one_core=True),
    }
    seconds = time_beside(table, sessions, rivals, repeats)
    row = latest_row()
    _require_same(in_c, [row[key] for key in ("wins", "ties", "losses", "net_cents")])
    speed = sessions * rounds / seconds["ours"]
    yield Result("100 million casino rounds, one core", speed / 1e6, "million rounds/s")
    yield Result("Against the same loop in C", seconds["C"] / seconds["ours"], "×", at_least=0.6)
    against_npm = speed * seconds["npm"] / _NPM_HANDS
    yield Result("Against `blackjack-simulator` from npm", against_npm, "×", at_least=8)
    yield from growth(partial(sweep, table), 2 * sessions, repeats)


def sweep_war(repeats: int) -> Iterator[Result]:
    games, table = 1_000_000, ["war", "sweep"]
    in_c = built("war"), 1, games, 2
    seconds = time_beside(table, games, {"C": partial(measure, *in_c, one_core=True)}, repeats)
    row = latest_row()
    finished = row["wins"] + row["losses"]
    means = (row[f"average_{what}_in_finished_games"] for what in ("turns", "wars"))
    _require_same(in_c, [row["wins"], *(round(mean * finished) for mean in means)])
    yield Result("A million games of War, one core", games / seconds["ours"], "games/s")
    yield Result("Against the same loop in C", seconds["C"] / seconds["ours"], "×", at_least=0.5)
    yield from growth(partial(sweep, table), 3 * games, repeats)


def sweep_doudizhu(repeats: int) -> Iterator[Result]:
    games, table = 100_000, ["doudizhu", "sweep", "--policy=random"]
    rival = partial(self_timed, "other_libraries", "openspiel", "doudizhu")
    seconds = time_beside(table, games, {"a game": rival}, repeats)
    speed = games / seconds["ours"]
    yield Result("100,000 random games of Dou Dizhu, one core", speed, "games/s")
    yield Result("Against OpenSpiel", speed * seconds["a game"], "×", at_least=0.5)
    yield from growth(partial(sweep, table), 10 * games, repeats)


def sweep_mahjong(repeats: int) -> Iterator[Result]:
    deals, table = 100_000, ["mahjong", "sweep"]
    seconds = time_beside(table, deals, {}, repeats)
    yield Result("100,000 Mahjong deals, one core", deals / seconds["ours"], "deals/s")
    yield from growth(partial(sweep, table), 20 * deals, repeats)


def sweep_strategies(repeats: int) -> Iterator[Result]:
    """Time the shipped table with each strategy in the second seat."""
    trials, targets = 2_000_000, {"chase": 0.8, "best": 0.3, "best.csv": 0.7}
    line_up = "--player=Ann=25", "--player=Me=best", "--player=Bob=27"
    ours("strategy", "chart", *line_up, "--for=Me", "--output=best.csv", "--force")
    tables = {name: ["sweep", f"--vary=JackBlack={name}"] for name in ("27", *targets)}
    sweep(tables["chase"], trials // 100, jobs=1)
    rivals = {name: partial(sweep, tables[name], trials, jobs=1) for name in targets}
    seconds = time_beside(tables["27"], trials, rivals, repeats)
    for name, at_least in targets.items():
        ratio = seconds["ours"] / seconds[name]
        yield Result(f"JackBlack with `{name}`", ratio, "× max hits", at_least=at_least)


def sweep(table: Sequence[str], trials: int, jobs: int) -> Cost:
    return ours(*table, "--seed=1", "--trials", trials, "--jobs", jobs, one_core=jobs == 1)


def time_beside(
    table: Sequence[str], trials: int, rivals: Mapping[str, Callable[[], Cost]], repeats: int
) -> dict[str, float]:
    """Return the seconds that our sweep and each rival take on one core.

    A short sweep compiles the loop first. Ours runs last, so that `latest_row` can read it.
    """
    sweep(table, trials // 100, jobs=1)
    jobs: dict[str, Callable[[], Cost]] = {**rivals, "ours": partial(sweep, table, trials, jobs=1)}
    return {name: cost.seconds for name, cost in side_by_side(jobs, repeats).items()}


def latest_row() -> Any:
    return json.loads(output_of(PROGRAM, "sweeps", "show", "latest", "--format=json"))[0]


def _require_same(in_c: Sequence[object], counts: Sequence[int]) -> None:
    if list(map(int, output_of(*in_c).split())) != counts:
        raise SystemExit("The C loop and the sweep did not count the same outcomes.")
