"""What guarding entrants costs, and how long a class takes to rank."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.harness import PROGRAM, Result, ours, output_of, side_by_side

# So short a strategy is the worst case for the guard, whose cost is the same for any decision.
_STRATEGY = 'def decide(view):\n    return "hit" if view.total <= {} else "stand"\n'
_FAULTY = {
    "crasher": 'def decide(view):\n    return "hit" if view.trial_no < 50 else 1 / 0\n',
    "looper": "def decide(view):\n    while True:\n        pass\n",
}


def guard(repeats: int) -> Iterator[Result]:
    """Two entrants have two tables, which are the two rotations of a sweep."""
    yield from _against_a_sweep("pure", "24", 8_000, repeats, at_least=0.8)
    yield from _against_a_sweep("chancy", "24 + view.random.randrange(2)", 1_000, repeats)


def _against_a_sweep(
    kind: str, limit: str, most: int, repeats: int, at_least: float | None = None
) -> Iterator[Result]:
    ann, bob = _write_class(kind, [limit, f"max({limit} - 2, view.to_beat)"])
    players = [f"--player={file.stem}={file}" for file in (ann, bob)]
    commands = {
        "sweep": ("sweep", *players, "--rotate-seats"),
        "tournament": ("tournament", kind),
    }
    for jobs in (1, 2):
        cost = side_by_side(
            {
                f"{name} {trials}": partial(
                    ours, *words, "--seed=1", "--trials", trials, "--jobs", jobs
                )
                for trials in (1, most)
                for name, words in commands.items()
            },
            repeats,
        )
        swept, ranked = ({r["name"]: r["wins"] for r in _rows(f"{name}s")} for name in commands)
        if swept != ranked:
            raise SystemExit("The sweep and the tournament did not count the same wins.")
        whole = [cost[f"{name} {most}"].seconds for name in commands]
        start_up = [cost[f"{name} 1"].seconds for name in commands]
        speeds = {
            f"Two {kind} entrants, `--jobs {jobs}`": whole[0] / whole[1],
            "The same, leaving out start-up": (whole[0] - start_up[0]) / (whole[1] - start_up[1]),
        }
        for work, speed in speeds.items():
            yield Result(work, speed, "× a sweep's speed", at_least=at_least)


def tournaments(_repeats: int) -> Iterator[Result]:
    """These are long, so each is measured once."""
    limits = [form.format(n) for form in ("{}", "max({}, view.to_beat)") for n in range(15, 29)]
    _write_class("class", limits)
    for name, source in _FAULTY.items():
        Path("class", f"{name}.py").write_text(source, "utf-8")
    cost = ours("tournament", "class", "--precision=0.5%", "--seed=1", "--jobs=2")
    ranked = [row for row in _rows("tournaments") if row["status"] == "ranked"]
    if len(ranked) != len(limits):
        raise SystemExit("The tournament did not put out exactly the faulty entrants.")
    widest = max(row["win_high"] - row["win_low"] for row in ranked) / 2
    yield Result("30 entrants, with a crasher and a loop", cost.seconds, "s", at_most=120)
    yield Result("Their widest interval", 100 * widest, "points", at_most=0.5)
    _write_class("year", [limits[n % len(limits)] for n in range(200)])
    cost = ours("tournament", "year", "--trials=1", "--seed=1", "--jobs=2")
    yield Result("200 entrants, one trial a table", cost.seconds, "s")
    yield Result("Their memory", cost.megabytes, "MB")


def _write_class(folder: str, limits: list[str]) -> list[Path]:
    Path(folder).mkdir()
    files = [Path(folder, f"entrant{number}.py") for number in range(len(limits))]
    for file, limit in zip(files, limits, strict=True):
        file.write_text(_STRATEGY.format(limit), "utf-8")
    return files


def _rows(group: str) -> Any:
    return json.loads(output_of(PROGRAM, group, "show", "latest", "--format=json"))
