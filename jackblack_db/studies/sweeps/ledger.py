"""Adding up the counts of a sweep's tasks, in whatever order they end."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.sweeps.grid import Experiment, Seating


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
