"""The sums behind a stored sweep's figures, with the block as the unit of sampling."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from jackblack_db.engine.objective import CountsByCase
from jackblack_db.stats.blocks import estimate_of
from jackblack_db.stats.intervals import Estimate, Products, Sums, estimate, why_no_interval
from jackblack_db.store.file.connection import stream
from jackblack_db.store.schema.models import Query
from jackblack_db.store.schema.sweep_models import (
    SweepCaseRow,
    SweepCountRow,
    SweepRotationRow,
    SweepSampleRow,
)
from jackblack_db.studies.sweeps.figures import Figure
from jackblack_db.studies.sweeps.grid import Sweep, blocks_of

Cell = tuple[int, int]
"""A point, and a seat or `WHOLE_TABLE`."""


class StoredFigures:
    """Reads a sweep's figures. Where the seats rotate, each rotation has equal weight."""

    def __init__(self, connection: Connection, sweep: Sweep, figures: Sequence[Figure]) -> None:
        self._connection = connection
        self._sweep_id = sweep.id
        self._is_by_rotation = sweep.grid.keeps_rotations_apart
        self._blocks = len(blocks_of(sweep.trials))
        self._estimates: dict[Figure, dict[Cell, Estimate]] = {}
        self.figures = figures
        self.why_no_interval = why_no_interval(sweep.trials, sweep.seed)
        self.has_intervals = self.why_no_interval is None

    def totals(self, figure: Figure) -> dict[Cell, int | None]:
        """The sum of each cell's numerators, which is the figure if it has no denominator."""
        point_no, seat, x, _ = self._rows(figure).subquery().c
        totals = select(point_no, seat, func.sum(x)).group_by(point_no, seat)
        return {(point_no, seat): x for point_no, seat, x in self._connection.execute(totals)}

    def estimates(self, figure: Figure) -> Mapping[Cell, Estimate]:
        """Estimate a ratio at every cell, with no residuals, which would fill the memory."""
        if figure not in self._estimates:
            self._estimates[figure] = dict(self._estimated(figure))
        return self._estimates[figure]

    def paired(self, figure: Figure, cells: Sequence[Cell]) -> dict[Cell, Estimate]:
        """Estimate a ratio with its residuals, at cells that share a point or a seat."""
        found = dict.fromkeys(cells, Estimate(None))
        for cell, counts in self.counts(figure, cells):
            found[cell] = estimate_of(counts, has_interval=self.has_intervals)
        return found

    def counts(
        self, figure: Figure, cells: Sequence[Cell] = ()
    ) -> Iterator[tuple[Cell, NDArray[np.float64]]]:
        """Yield the numerator and denominator by rotation and block, of these cells or of all."""
        rows = self._rotations(figure) if self._is_by_rotation else self._rows(figure)
        point_no, seat, *_ = rows.selected_columns
        if cells:
            points, seats = map(set, zip(*cells, strict=True))
            rows = rows.where(point_no.in_(points), seat.in_(seats))
        keys = ["rotation_no", "block_no"] if self._is_by_rotation else ["block_no"]
        in_order = stream(self._connection, rows.order_by(point_no, seat, *keys))
        for cell, own in groupby(in_order, itemgetter(0, 1)):
            yield cell, np.array([row[2:] for row in own], float).reshape(-1, self._blocks, 2)

    def by_case(self) -> dict[Cell, CountsByCase]:
        """Each cell's totals by case, if its game has any. A total that is not stored is 0."""
        row = SweepCaseRow
        key = row.point_no, row.seat, row.case_value
        rows = select(*key, row.counter, row.amount).filter_by(sweep_id=self._sweep_id)
        cells: dict[Cell, dict[int, Counter[str]]] = {}
        for point_no, seat, case, counter, amount in self._connection.execute(rows.order_by(*key)):
            cells.setdefault((point_no, seat), {}).setdefault(case, Counter())[counter] = amount
        return dict(cells)

    def _estimated(self, figure: Figure) -> Iterator[tuple[Cell, Estimate]]:
        if self._is_by_rotation:
            for cell, counts in self.counts(figure):
                found = estimate_of(counts, has_interval=self.has_intervals)
                yield cell, replace(found, residuals=None)
            return
        point_no, seat, x, y = self._rows(figure).subquery().c
        # total() sums as floats, where sum() would fail on overflow.
        totals = select(point_no, seat, *map(func.total, (x, y, x * x, x * y, y * y)))
        for row in self._connection.execute(totals.group_by(point_no, seat)):
            sum_x, sum_y, xx, xy, yy = row[2:]
            sums = Sums(sum_x, sum_y, Products(xx, xy, xy, yy))
            yield (row[0], row[1]), estimate(sums, self._blocks if self.has_intervals else None)

    def _rows(self, figure: Figure) -> Query:
        row: Any = SweepCountRow if figure.is_outcome_rate else SweepSampleRow
        rows: Query = select(row.point_no, row.seat).where(row.sweep_id == self._sweep_id)
        if figure.is_outcome_rate:
            played = (row.wins + row.ties + row.losses).label("played")
            return rows.add_columns(getattr(row, figure.measure.numerator), played)
        rows = rows.where(row.measure_no == self.figures.index(figure) + 1)
        return rows.add_columns(row.numerator, row.denominator)

    def _rotations(self, figure: Figure) -> Query:
        row = SweepRotationRow
        rows = select(row.point_no, row.seat, row.numerator, row.denominator)
        return rows.filter_by(sweep_id=self._sweep_id, measure_no=self.figures.index(figure) + 1)
