"""Playing a sweep's points, as tasks for any `Executor`."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from typing import NamedTuple

import numpy as np

from jackblack_db.core.runs import Setup
from jackblack_db.engine import counting
from jackblack_db.engine.loops import is_worth_compiling
from jackblack_db.engine.registry import game_named
from jackblack_db.engine.user_code import printing_to_stderr
from jackblack_db.experiments.figures import Counts
from jackblack_db.experiments.grid import MOST_BLOCKS, Experiment, blocks_of
from jackblack_db.experiments.workers import Workers, open_workers

# About a fifth of a second: long enough to hide a task's cost, short enough for Ctrl-C.
_PYTHON_DRAWS_PER_TASK = 30_000
_FEWEST_GROUPS = 4


class Step(NamedTuple):
    """What some tasks brought. The share of the work and the workers' seconds are so far."""

    finished: dict[int, Counts]
    share_done: float
    seconds: float


class _Seating(NamedTuple):
    """One rotation at one point."""

    point_no: int
    rotation: int
    rotations: int
    setup: Setup


class _Task(NamedTuple):
    """Some seatings, and the trials to play from each of some blocks."""

    seatings: Sequence[_Seating]
    pieces: dict[int, range]
    counter: counting.Counter
    has_own_code: bool
    executor: Executor


class _Ledger:
    """Adds up the tasks' counts, and lets go of each point once all its trials are in."""

    def __init__(self, experiment: Experiment, blocks: int) -> None:
        self.played: Counter[int] = Counter()
        self._trials, self._blocks = experiment.trials, blocks
        self._counts: dict[int, Counts] = {}
        of_table, maxima = experiment.counting.table_counters, experiment.counting.maxima
        self._maxima = [of_table.index(name) - len(of_table) for name in maxima]

    def add(self, task: _Task, results: Counts) -> dict[int, Counts]:
        """Returns the points that this finishes."""
        blocks, finished = list(task.pieces), {}
        shares = np.split(results, len(task.seatings), axis=1)
        for (point_no, rotation, rotations, _), found in zip(task.seatings, shares, strict=True):
            if point_no not in self._counts:
                self._counts[point_no] = np.zeros((rotations, self._blocks, found.shape[1]), "q")
            before = self._counts[point_no][rotation, blocks]
            after = before + found
            after[:, self._maxima] = np.maximum(before, found)[:, self._maxima]
            self._counts[point_no][rotation, blocks] = after
            self.played[point_no] += sum(map(len, task.pieces.values()))
            if self.played[point_no] == self._trials * rotations:
                finished[point_no] = self._counts.pop(point_no)
        return finished


def draws_per_task(experiment: Experiment, points: Sequence[int]) -> int:
    """In a long job, at the slowest of these points."""
    is_python = _needs_python(experiment, points)
    return _PYTHON_DRAWS_PER_TASK if is_python else experiment.counting.draws_per_task


def workers_for(
    experiment: Experiment,
    points: Sequence[int],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> AbstractContextManager[Workers]:
    draws = experiment.trials * experiment.draws_per_trial(points)
    is_long = draws > draws_per_task(experiment, points)
    return open_workers(
        jobs, scheduler, runs_python=_needs_python(experiment, points), is_long=is_long
    )


def play_points(
    experiment: Experiment, points: Sequence[int], workers: Workers, *, pilot_blocks: int = 0
) -> Iterator[Step]:
    """Yield a step whenever tasks end. A pilot is compiled, like the job that it stands for."""
    blocks = blocks_of(experiment.trials, pilot_blocks or MOST_BLOCKS)
    draws = experiment.trials * experiment.draws_per_trial(points)
    repays_compiling = bool(pilot_blocks) or is_worth_compiling(draws)
    tasks = _tasks(experiment, points, blocks, workers, repays_compiling)
    ledger = _Ledger(experiment, len(blocks))
    work = experiment.trials * sum(len(experiment.setups_at(point_no)) for point_no in points)
    running: dict[Future[tuple[Counts, float]], _Task] = {}
    seconds = 0.0
    while True:
        for task in islice(tasks, workers.room - len(running)):
            arguments = task.counter, list(task.pieces.values()), task.has_own_code
            running[task.executor.submit(_count, *arguments)] = task
        if not running:
            return
        finished: dict[int, Counts] = {}
        for future in workers.next_done(running):
            counts, spent = future.result()
            finished |= ledger.add(running.pop(future), counts)
            seconds += spent
        yield Step(finished, ledger.played.total() / work, seconds)


def _count(
    counter: counting.Counter, pieces: Sequence[range], has_own_code: bool
) -> tuple[Counts, float]:
    started = time.perf_counter()
    with printing_to_stderr() if has_own_code else nullcontext():
        return np.array(counter(pieces), np.int64), time.perf_counter() - started


def _needs_python(experiment: Experiment, points: Sequence[int]) -> bool:
    has_own_code = any(experiment.grid.at[point_no].own_players for point_no in points)
    return has_own_code or not experiment.counting.compiles


def _tasks(
    experiment: Experiment,
    points: Sequence[int],
    blocks: Sequence[range],
    workers: Workers,
    repays_compiling: bool,
) -> Iterator[_Task]:
    for group in _groups(experiment, points):
        setups, point_no = [seating.setup for seating in group], group[0].point_no
        compiled = repays_compiling and not _needs_python(experiment, [point_no])
        executor, counter = workers.executor, experiment.counting.counter(setups, compiled)
        if has_own_code := bool(experiment.grid.at[point_no].own_players):
            executor, counter = workers.for_own_code(counter)
        draws = len(setups) * game_named(experiment.game).draws_per_trial(setups[0])
        trials_per_task = max(1, draws_per_task(experiment, [point_no]) // draws)
        for start in range(0, experiment.trials, trials_per_task):
            stop = start + trials_per_task
            pieces = (range(max(start, block.start), min(stop, block.stop)) for block in blocks)
            own = {block: piece for block, piece in enumerate(pieces) if piece}
            yield _Task(group, own, counter, has_own_code, executor)


def _groups(experiment: Experiment, points: Sequence[int]) -> Iterator[list[_Seating]]:
    """Seatings that can be played together. Small groups leave a stopped sweep whole points."""
    points_together = max(1, len(points) // _FEWEST_GROUPS)
    waiting: defaultdict[object, list[_Seating]] = defaultdict(list)
    for point_no in points:
        point, setups = experiment.grid.at[point_no], experiment.setups_at(point_no)
        size = min(experiment.counting.most_together, points_together * len(setups))
        table = point.deck_fingerprint, len(point.players), *point.rules.items()
        for rotation, setup in enumerate(setups):
            seating = _Seating(point_no, rotation, len(setups), setup)
            if point.own_players:
                yield [seating]
                continue
            waiting[table].append(seating)
            if len(waiting[table]) >= size:
                yield waiting.pop(table)
    yield from waiting.values()
