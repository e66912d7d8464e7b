"""Playing a sweep's points, as tasks for any `Executor`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from itertools import islice
from operator import add
from typing import NamedTuple

from jackblack_db.core.runs import Setup
from jackblack_db.engine import counting
from jackblack_db.engine.counting import counting_of
from jackblack_db.engine.loops import is_worth_compiling
from jackblack_db.engine.registry import game_named
from jackblack_db.experiments.grid import Counts, Grid, blocks_of, setup_at
from jackblack_db.experiments.workers import Workers

# About a fifth of a second: long enough to hide a task's cost, short enough for Ctrl-C.
_DRAWS_PER_TASK = 16_000_000
_TASKS_QUEUED_PER_WORKER = 3
_MOST_POINTS_TOGETHER = 8
_FEWEST_GROUPS = 4


class _Task(NamedTuple):
    """Some points, and the trials to play from each of some blocks."""

    points: Sequence[int]
    pieces: dict[int, range]
    counter: counting.Counter


class _Ledger:
    """Adds up the tasks' counts, and lets go of each point once all its trials are in."""

    def __init__(self, trials: int) -> None:
        self.played: Counter[int] = Counter()
        self._trials = trials
        self._counts: dict[int, Counts] = {}

    def add(self, task: _Task, results: list[list[int]]) -> dict[int, Counts]:
        """Returns the points that this finishes."""
        width, finished = len(results[0]) // len(task.points), {}
        blank = [[0] * width] * len(blocks_of(self._trials))
        for index, point_no in enumerate(task.points):
            counts = self._counts.setdefault(point_no, blank.copy())
            for block, found in zip(task.pieces, results, strict=True):
                counts[block] = list(map(add, counts[block], found[index * width :]))
            self.played[point_no] += sum(map(len, task.pieces.values()))
            if self.played[point_no] == self._trials:
                finished[point_no] = self._counts.pop(point_no)
        return finished


def play_points(
    setup: Setup, grid: Grid, points: Sequence[int], workers: Workers
) -> Iterator[tuple[dict[int, Counts], float]]:
    """As tasks end, yield the points that they finished, if any, and the share of work done."""
    tasks, ledger = _tasks(setup, grid, points), _Ledger(setup.trials)
    running: dict[Future[Counts], _Task] = {}
    while True:
        for task in islice(tasks, _TASKS_QUEUED_PER_WORKER * workers.cores - len(running)):
            running[workers.executor.submit(task.counter, list(task.pieces.values()))] = task
        if not running:
            return
        finished: dict[int, Counts] = {}
        for future in workers.next_done(running):
            finished |= ledger.add(running.pop(future), future.result())
        yield finished, ledger.played.total() / (len(points) * setup.trials)


def _tasks(setup: Setup, grid: Grid, points: Sequence[int]) -> Iterator[_Task]:
    """Points go in small groups, one group after another.

    A group shares the cost of shuffling, which is a third of the work. Keeping groups small
    leaves an interrupted sweep whole points to keep.
    """
    draws, blocks = game_named(setup.game).draws_per_trial(setup), blocks_of(setup.trials)
    compiled = is_worth_compiling(len(points) * setup.trials * draws)
    size = max(1, min(_MOST_POINTS_TOGETHER, len(points) // _FEWEST_GROUPS))
    trials_per_task = max(1, _DRAWS_PER_TASK // (size * draws))
    for first in range(0, len(points), size):
        group = points[first : first + size]
        setups = [setup_at(setup, grid, point_no) for point_no in group]
        counter = counting_of(setup.game).counter(setups, compiled)
        for start in range(0, setup.trials, trials_per_task):
            stop = start + trials_per_task
            pieces = (range(max(start, block.start), min(stop, block.stop)) for block in blocks)
            yield _Task(group, {n: piece for n, piece in enumerate(pieces) if piece}, counter)
