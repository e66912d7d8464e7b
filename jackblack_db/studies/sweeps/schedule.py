"""Playing a sweep's points, as tasks for any `Executor`."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from itertools import islice
from math import inf
from typing import NamedTuple

import numpy as np

from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Setup, setting
from jackblack_db.engine.counting import TrialCounter
from jackblack_db.engine.loops import can_compile, is_worth_compiling
from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.sweeps.grid import Experiment, Seating
from jackblack_db.studies.sweeps.setup_loaders import LoadingCounter
from jackblack_db.studies.sweeps.workers import Workers, open_workers


class CountsSoFar(NamedTuple):
    """The `counts` of a seating's first `trials`, by block and place in the game's flat list."""

    trials: int
    counts: Counts


class Ledger:
    """It keeps no gaps: a task's counts wait until those of all earlier trials are in."""

    def __init__(
        self, experiment: Experiment, blocks: int, saved: Mapping[Seating, CountsSoFar]
    ) -> None:
        self._experiment, self._blocks = experiment, blocks
        self._so_far = dict(saved)
        self._changed = set(saved)
        self._waiting: defaultdict[Seating, dict[int, tuple[dict[int, range], Counts]]]
        self._waiting = defaultdict(dict)
        of_table, maxima = experiment.counting.table_counters, experiment.counting.maxima
        self._maxima = [of_table.index(name) - len(of_table) for name in maxima]

    def add(self, seating: Seating, pieces: dict[int, range], counts: Counts) -> None:
        """`pieces` has adjoining trials by their blocks, and `counts` has a row for each."""
        waiting = self._waiting[seating]
        waiting[min(piece.start for piece in pieces.values())] = pieces, counts
        nothing = CountsSoFar(0, np.zeros((self._blocks, counts.shape[1]), np.int64))
        while (so_far := self._so_far.get(seating, nothing)).trials in waiting:
            self._so_far[seating] = self._extended(so_far, *waiting.pop(so_far.trials))
            self._changed.add(seating)

    def take_changes(self) -> tuple[dict[int, Counts], dict[Seating, CountsSoFar]]:
        """The points that have been finished, and the seatings of others that have got further."""
        finished = {}
        for point_no in {seating.point_no for seating in self._changed}:
            seatings = self._experiment.seatings_at(point_no)
            if all(map(self._is_complete, seatings)):
                finished[point_no] = np.array([self._so_far.pop(s).counts for s in seatings])
        further = {s: self._so_far[s] for s in self._changed if s.point_no not in finished}
        self._changed.clear()
        return finished, further

    def _is_complete(self, seating: Seating) -> bool:
        return seating in self._so_far and self._so_far[seating].trials == self._experiment.trials

    def _extended(self, so_far: CountsSoFar, pieces: dict[int, range], new: Counts) -> CountsSoFar:
        """A copy, since what was handed out earlier may not have been saved yet."""
        counts, blocks = so_far.counts.copy(), list(pieces)
        combined = counts[blocks] + new
        combined[:, self._maxima] = np.maximum(counts[blocks], new)[:, self._maxima]
        counts[blocks] = combined
        return CountsSoFar(so_far.trials + sum(map(len, pieces.values())), counts)


# About a fifth of a second: long enough to hide a task's cost, short enough for Ctrl-C.
_PYTHON_DRAWS_PER_TASK = 30_000
# A user's strategy may be far slower than that, so its tasks are sized by its measured speed.
_MOST_SECONDS_PER_TASK = 0.5
_FEWEST_GROUPS = 4


class Step(NamedTuple):
    """What one task added: the points that it `finished`, and the seatings that got `further`.

    `share_done` and the workers' `seconds` are totals since the start.
    """

    finished: dict[int, Counts]
    further: dict[Seating, CountsSoFar]
    share_done: float
    seconds: float


class _Task(NamedTuple):
    """One piece of work: seatings that are played together, and their trials by block."""

    number: int
    seatings: Sequence[Seating]
    pieces: dict[int, range]
    counter: TrialCounter
    executor: Executor


class _Outcome(NamedTuple):
    """A task's counts, or the error of a setup or a strategy that could not be played."""

    counts: Counts | InputError
    seconds: float


def draws_per_task(experiment: Experiment, points: Sequence[int]) -> int:
    """How many draws one task should have, going by the slowest of these points."""
    is_python = _needs_python(experiment, points)
    return _PYTHON_DRAWS_PER_TASK if is_python else experiment.game.engine.draws_per_task


def workers_for(
    experiment: Experiment,
    points: Sequence[int],
    jobs: int | None = None,
    scheduler: str | None = None,
) -> AbstractContextManager[Workers]:
    draws = experiment.trials * experiment.draws_per_trial(points)
    is_long = draws > draws_per_task(experiment, points)
    runs_python = experiment.game.engine.calls_python or _needs_python(experiment, points)
    return open_workers(jobs, scheduler, runs_python=runs_python, is_long=is_long)


def play_points(
    experiment: Experiment,
    points: Sequence[int],
    workers: Workers,
    *,
    saved: Mapping[Seating, CountsSoFar] | None = None,
    is_pilot: bool = False,
) -> Iterator[Step]:
    """Yield a step whenever tasks end, going on from any `saved` counts.

    A point that fails does not stop the others: the first `InputError` is raised after them.
    Guarded workers stop at a failure instead, since their caller then changes the points.
    A pilot is compiled, like the job that it stands for.
    """
    saved = saved or {}
    trials = {
        seating: range(saved[seating].trials if seating in saved else 0, experiment.trials)
        for point_no in points
        for seating in experiment.seatings_at(point_no)
    }
    return _Schedule(experiment, trials, workers, is_pilot=is_pilot).play(saved)


def play_first_trials(
    experiment: Experiment, trials: Mapping[Seating, int], workers: Workers
) -> Iterator[Step]:
    """Play so many trials of each of these seatings."""
    ranges = {seating: range(count) for seating, count in trials.items()}
    return _Schedule(experiment, ranges, workers).play({})


class _Schedule:
    """Tasks are made only when there is room, so that each can allow for what has happened."""

    def __init__(
        self,
        experiment: Experiment,
        trials: Mapping[Seating, range],
        workers: Workers,
        *,
        is_pilot: bool = False,
    ) -> None:
        self._experiment, self._trials, self._workers = experiment, trials, workers
        self._points = list(dict.fromkeys(seating.point_no for seating in trials))
        self._blocks = experiment.blocks
        draws = experiment.trials * experiment.draws_per_trial(self._points)
        self._repays_compiling = is_pilot or is_worth_compiling(draws)
        self._seconds_per_trial: dict[Seating, float] = {}
        self._seconds_with_player: dict[object, float] = {}
        self._failed_points: set[int] = set()
        self._tasks_made = 0

    def play(self, saved: Mapping[Seating, CountsSoFar]) -> Iterator[Step]:
        ledger = Ledger(self._experiment, len(self._blocks), saved)
        work = sum(trials.stop for trials in self._trials.values()) or 1
        done, seconds = sum(so_far.trials for so_far in saved.values()), 0.0
        errors: dict[int, InputError] = {}
        yield Step(*ledger.take_changes(), done / work, seconds)
        for task, (counts, spent) in self._ended_tasks():
            trials = sum(map(len, task.pieces.values()))
            done, seconds = done + trials * len(task.seatings), seconds + spent
            self._note_speed(task.seatings[0], spent / trials)
            if isinstance(counts, InputError):
                errors[task.number] = counts
                self._failed_points.update(seating.point_no for seating in task.seatings)
                continue
            shares = np.split(counts, len(task.seatings), axis=1)
            for seating, share in zip(task.seatings, shares, strict=True):
                ledger.add(seating, task.pieces, share)
            yield Step(*ledger.take_changes(), done / work, seconds)
        if errors:
            # The earliest is the same on any number of cores.
            raise errors[min(errors)]

    def _ended_tasks(self) -> Iterator[tuple[_Task, _Outcome]]:
        tasks = (task for group in self._groups() for task in self._tasks_of(group))
        running: dict[Future[_Outcome], _Task] = {}
        stop_after = inf
        while True:
            room = self._workers.queue_length - len(running) if stop_after == inf else 0
            for task in islice(tasks, room):
                running[task.executor.submit(_count, task.counter, [*task.pieces.values()])] = task
            if not running:
                return
            for future in self._workers.next_done(running):
                task, outcome = running.pop(future), future.result()
                yield task, outcome
                if self._workers.terms and isinstance(outcome.counts, InputError):
                    stop_after = min(stop_after, task.number)
            # Earlier tasks go on, so that the failure to be raised is the same on any cores.
            running = {f: t for f, t in running.items() if t.number < stop_after or not f.cancel()}

    def _groups(self) -> Iterator[dict[Seating, Setup]]:
        """Yield seatings that can be played together. Groups are small, so points finish early."""
        experiment = self._experiment
        points_together = max(1, len(self._points) // _FEWEST_GROUPS)
        waiting: defaultdict[object, dict[Seating, Setup]] = defaultdict(dict)
        for point_no in self._points:
            point, setups = experiment.grid.at[point_no], experiment.setups_at(point_no)
            size = min(experiment.game.engine.most_together, points_together * len(setups))
            table = point.deck_fingerprint, len(point.players), *point.rules.items()
            for seating, setup in zip(experiment.seatings_at(point_no), setups, strict=True):
                if not (trials := self._trials.get(seating)):
                    continue
                waiting[table, trials][seating] = setup
                if experiment.runs_own_code(point_no):
                    yield {seating: waiting[table, trials].pop(seating)}
                elif len(waiting[table, trials]) >= size:
                    yield waiting.pop((table, trials))
        yield from filter(None, waiting.values())

    def _tasks_of(self, group: Mapping[Seating, Setup]) -> Iterator[_Task]:
        seatings, setups = list(group), list(group.values())
        points = {seating.point_no for seating in seatings}
        if points <= self._failed_points:
            return
        executor, counter = self._counter_of(setups, seatings[0].point_no)
        draws = len(setups) * self._experiment.game.engine.draws_per_trial(setups[0])
        usual_length = draws_per_task(self._experiment, list(points)) // draws
        left = self._trials[seatings[0]]
        while left and not points <= self._failed_points:
            length = usual_length
            if isinstance(counter, LoadingCounter):
                length = min(length, self._affordable_trials(seatings[0]))
            length = max(length, 1)
            trials, left = left[:length], left[length:]
            self._tasks_made += 1
            yield _Task(self._tasks_made, seatings, self._by_block(trials), counter, executor)

    def _counter_of(self, setups: Sequence[Setup], point_no: int) -> tuple[Executor, TrialCounter]:
        experiment = self._experiment
        if experiment.runs_own_code(point_no):
            return self._workers.for_own_code(setups[0])
        compiled = self._repays_compiling and not _needs_python(experiment, [point_no])
        return self._workers.executor, experiment.game.engine.counter(setups, compiled)

    def _note_speed(self, seating: Seating, seconds_per_trial: float) -> None:
        self._seconds_per_trial[seating] = seconds_per_trial
        self._seconds_with_player |= dict.fromkeys(self._own_players(seating), seconds_per_trial)

    def _affordable_trials(self, seating: Seating) -> int:
        """How many trials fit in a task at the seating's last speed; one until that is known.

        A new seating is taken to be as slow as the slowest of its players was elsewhere.
        """
        seconds = self._seconds_per_trial.get(seating)
        if seconds is None:
            elsewhere = (self._seconds_with_player.get(p, inf) for p in self._own_players(seating))
            seconds = max(elsewhere, default=inf)
        return int(_MOST_SECONDS_PER_TASK / seconds) if seconds else 1

    def _own_players(self, seating: Seating) -> list[object]:
        """Each user's strategy there, with what else decides how long it takes over a trial."""
        point = self._experiment.grid.at[seating.point_no]
        table = point.deck_fingerprint, *point.rules.items()
        return [(player.name, setting(player, "strategy"), table) for player in point.own_players]

    def _by_block(self, trials: range) -> dict[int, range]:
        pieces = (range(max(trials.start, b.start), min(trials.stop, b.stop)) for b in self._blocks)
        return {block: piece for block, piece in enumerate(pieces) if piece}


def _count(counter: TrialCounter, pieces: Sequence[range]) -> _Outcome:
    started = time.perf_counter()
    try:
        return _Outcome(np.array(counter(pieces), np.int64), time.perf_counter() - started)
    except InputError as error:
        return _Outcome(error, time.perf_counter() - started)


def _needs_python(experiment: Experiment, points: Sequence[int]) -> bool:
    has_own_code = any(map(experiment.runs_own_code, points))
    return has_own_code or not (experiment.game.engine.compiles and can_compile())
