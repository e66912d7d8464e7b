"""Playing a sweep's points, as tasks for any `Executor`."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from itertools import chain, islice
from math import prod
from operator import add

from jackblack_db.analysis.workers import Workers
from jackblack_db.core.checks import check_sampling, seed_of
from jackblack_db.core.errors import InputError
from jackblack_db.core.limits import MAX_GRID_POINTS, MAX_SWEEP_DRAWS, check_range
from jackblack_db.core.runs import Setup
from jackblack_db.core.sweeps import Counts, Grid, blocks_of
from jackblack_db.core.text import normalised, quoted
from jackblack_db.games.jackblack import engine
from jackblack_db.games.jackblack.loop import COUNTS_A_SEAT
from jackblack_db.games.jackblack.rules import HIGHEST_MAX_HIT
from jackblack_db.games.jackblack.setup import check_setup, draws_a_trial

# About a fifth of a second: long enough to hide a task's cost, short enough for Ctrl-C.
_DRAWS_A_TASK = 16_000_000
_TASKS_QUEUED_A_WORKER = 3
_MOST_POINTS_TOGETHER = 8
_FEWEST_GROUPS = 4

Task = tuple[Sequence[int], dict[int, range]]
"""Some points' numbers, and the trials to play from each of some blocks."""


def checked_grid(setup: Setup, vary: Mapping[str, range]) -> Grid:
    check_sampling(setup)
    check_setup(setup)
    varied = {normalised(name): values for name, values in vary.items()}
    names = [player.name for player in setup.players]
    if not varied:
        raise InputError(f"Say whose max hit to vary, such as --vary {names[0]}=20-30.")
    for name, values in varied.items():
        if name not in names:
            raise InputError(f"No player is called {quoted(name)}; they are {', '.join(names)}.")
        if values.step != 1 or not values:
            raise InputError(f"The max hits for {name} must be a rising range with no gaps.")
        for end in (values[0], values[-1]):
            check_range(f"A max hit for {name}", end, 1, HIGHEST_MAX_HIT)
    points = prod(map(len, varied.values()))
    if points > MAX_GRID_POINTS:
        raise InputError(f"The grid has {points:,} points, and the limit is {MAX_GRID_POINTS:,}.")
    if (draws := points * setup.trials * draws_a_trial(setup)) > MAX_SWEEP_DRAWS:
        raise InputError(f"That is about {draws:,} draws, and the limit is {MAX_SWEEP_DRAWS:,}.")
    # A varied player's own max hit is never played, and so is no part of the sweep.
    players = [
        replace(p, max_hit=varied[p.name][0]) if p.name in varied else p for p in setup.players
    ]
    return Grid(players, varied)


def play_points(
    setup: Setup, grid: Grid, points: Sequence[int], workers: Workers
) -> Iterator[tuple[dict[int, Counts], float]]:
    """As tasks end, yield the points that they finished, if any, and the share of work done."""
    compiled = engine.is_worth_compiling(len(points) * setup.trials * draws_a_trial(setup))
    if workers.are_local:
        engine.load_loop(compiled=compiled, shuffled=True, logged=False)
    table = engine.table_of(setup)
    seed, blocks = seed_of(setup), blocks_of(setup.trials)
    tasks = _tasks(points, blocks, draws_a_trial(setup))
    width = COUNTS_A_SEAT * len(grid.players)
    running: dict[Future[Counts], Task] = {}
    partial: dict[int, Counts] = defaultdict(lambda: [[0] * width] * len(blocks))
    played: Counter[int] = Counter()
    while True:
        for group, pieces in islice(tasks, _TASKS_QUEUED_A_WORKER * workers.cores - len(running)):
            line_ups = array("i", chain.from_iterable(grid.points[point_no] for point_no in group))
            arguments = table._replace(max_hits=line_ups), seed, list(pieces.values()), compiled
            running[workers.executor.submit(engine.count_outcomes, *arguments)] = group, pieces
        if not running:
            return
        finished = {}
        for future in workers.next_done(running):
            group, pieces = running.pop(future)
            for index, point_no in enumerate(group):
                counts = partial[point_no]
                for block, found in zip(pieces, future.result(), strict=True):
                    counts[block] = list(map(add, counts[block], found[index * width :]))
                played[point_no] += sum(map(len, pieces.values()))
                if played[point_no] == setup.trials:
                    finished[point_no] = partial.pop(point_no)
        yield finished, played.total() / (len(points) * setup.trials)


def _tasks(points: Sequence[int], blocks: Sequence[range], trial_draws: int) -> Iterator[Task]:
    """Points go in small groups, one group after another.

    A group shares the cost of shuffling, which is a third of the work. Keeping groups small
    leaves an interrupted sweep whole points to keep.
    """
    size = max(1, min(_MOST_POINTS_TOGETHER, len(points) // _FEWEST_GROUPS))
    trials_a_task = max(1, _DRAWS_A_TASK // (size * trial_draws))
    for first in range(0, len(points), size):
        for start in range(0, blocks[-1].stop, trials_a_task):
            stop = start + trials_a_task
            pieces = (range(max(start, block.start), min(stop, block.stop)) for block in blocks)
            yield points[first : first + size], {n: p for n, p in enumerate(pieces) if p}
