"""Whether cost stays flat as runs and files grow."""

from collections.abc import Iterator

from benchmarks.harness import Cost, Result, fresh, ours, side_by_side, write_deck
from benchmarks.storage import simulate_draws, with_schema


def scaling(repeats: int) -> Iterator[Result]:
    """The large runs are measured once whatever `repeats` is, since they take minutes."""
    write_deck("400.data", 400)
    simulate_draws(fresh("warm.db"), trials=1_000)
    small, large = _life_of_a_run(5_000), _life_of_a_run(50_000)
    for work in small:
        seconds, megabytes = (a / b for a, b in zip(large[work], small[work], strict=True))
        yield Result(f"`{work}`, time", seconds, "×", 12)
        yield Result(f"`{work}`, memory", megabytes, "×", 1.25)

    ours("simulate", "--quiet", "--db", "run.db")
    with_schema("alone.db")
    cost = side_by_side(
        {
            "alone": lambda: ours("report", "latest", "--db", "alone.db"),
            "crowded": lambda: ours("report", "latest", "--db", "run.db"),
        },
        3 * repeats,
    )
    ratio = cost["crowded"].seconds / cost["alone"].seconds
    yield Result("A small run's report, beside 20 million other draws", ratio, "× alone", 1.2)


def _life_of_a_run(trials: int) -> dict[str, Cost]:
    """Leaves the run in `run.db`."""
    return {
        "simulate": simulate_draws(with_schema("run.db"), trials),
        "report --full": ours("report", 2, "--full", "--db", "run.db"),
        "export": ours("export", 2, "--output", "exported", "--force", "--db", "run.db"),
        "verify": ours("verify", "--db", "run.db"),
        "merge": ours("merge", "run.db", "--db", with_schema("merged.db")),
        "delete": ours("delete", "latest", "--yes", "--db", "merged.db"),
    }
