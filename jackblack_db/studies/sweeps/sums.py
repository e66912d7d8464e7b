"""The sums behind a stored sweep's figures, with the block as the unit of sampling."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from jackblack_db.engine.counting import CountsByCase
from jackblack_db.stats.intervals import Products, Sums
from jackblack_db.store.file.connection import stream
from jackblack_db.store.schema.models import Query
from jackblack_db.store.schema.sweep_models import (
    SweepCaseRow,
    SweepCountRow,
    SweepRotationRow,
    SweepSampleRow,
)
from jackblack_db.studies.sweeps.figures import Figure

Cell = tuple[int, int]
"""A point, and a seat or `WHOLE_TABLE`."""

Blocks = NDArray[np.float64]
"""A row of numerators and a row of denominators."""


class StoredFigures:
    """Reads a sweep's sums, in which every hand, round or game of a point counts equally."""

    def __init__(self, connection: Connection, sweep_id: int, figures: Sequence[Figure]) -> None:
        self._connection, self._sweep_id, self.figures = connection, sweep_id, figures

    def totals(self, figure: Figure) -> dict[Cell, int | None]:
        """The sum of each cell's numerators, which is the figure if it has no denominator."""
        point_no, seat, x, _ = self._rows(figure).subquery().c
        totals = select(point_no, seat, func.sum(x)).group_by(point_no, seat)
        return {(point_no, seat): x for point_no, seat, x in self._connection.execute(totals)}

    def sums(self, figure: Figure) -> dict[Cell, Sums]:
        point_no, seat, x, y = self._rows(figure).subquery().c
        # total() sums as floats, where sum() would fail on overflow.
        totals = map(func.total, (x, y, x * x, x * y, y * y))
        rows = self._connection.execute(select(point_no, seat, *totals).group_by(point_no, seat))
        return {
            (point_no, seat): Sums(x, y, Products(xx, xy, xy, yy))
            for point_no, seat, x, y, xx, xy, yy in rows
        }

    def blocks(self, figure: Figure, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Blocks]]:
        """Yield the blocks of each of these cells, which must share a point or a seat."""
        return self.unweighted_blocks(figure, cells)

    def unweighted_blocks(
        self, figure: Figure, cells: Sequence[Cell]
    ) -> Iterator[tuple[Cell, Blocks]]:
        """Like `blocks`, but always the very counts, with any rotations added together."""
        rows = _of_cells(self._rows(figure), cells)
        in_order = self._connection.execute(rows.order_by("point_no", "seat", "block_no"))
        for cell, own in groupby(in_order, itemgetter(0, 1)):
            yield cell, np.array([row[2:] for row in own], float).T

    def by_case(self) -> dict[Cell, CountsByCase]:
        """Each cell's totals by case, if its game has any. A total that is not stored is 0."""
        row = SweepCaseRow
        key = row.point_no, row.seat, row.case_value
        rows = select(*key, row.counter, row.amount).filter_by(sweep_id=self._sweep_id)
        cells: dict[Cell, dict[int, Counter[str]]] = {}
        for point_no, seat, case, counter, amount in self._connection.execute(rows.order_by(*key)):
            cells.setdefault((point_no, seat), {}).setdefault(case, Counter())[counter] = amount
        return dict(cells)

    def correlation(self, figure: Figure, first: Cell, second: Cell) -> float:
        """The correlation of two cells' figures over the blocks, or 0 if either never varies."""
        blocks = dict(self.blocks(figure, [first, second]))
        one, other = (x - y * x.sum() / max(y.sum(), 1) for x, y in (blocks[first], blocks[second]))
        spread = np.sqrt((one @ one) * (other @ other))
        return float(np.clip(one @ other / spread, -1, 1)) if spread else 0.0

    def _rows(self, figure: Figure) -> Query:
        row: Any = SweepCountRow if figure.is_outcome_rate else SweepSampleRow
        rows: Query = select(row.point_no, row.seat).where(row.sweep_id == self._sweep_id)
        if figure.is_outcome_rate:
            played = (row.wins + row.ties + row.losses).label("played")
            return rows.add_columns(getattr(row, figure.measure.numerator), played)
        rows = rows.where(row.measure_no == self.figures.index(figure) + 1)
        return rows.add_columns(row.numerator, row.denominator)


class RotatedFigures(StoredFigures):
    """Reads sums in which every rotation counts equally, however many hands it held."""

    def sums(self, figure: Figure) -> dict[Cell, Sums]:
        return {cell: sums_of(blocks) for cell, blocks in self._weighted(self._rotations(figure))}

    def blocks(self, figure: Figure, cells: Sequence[Cell]) -> Iterator[tuple[Cell, Blocks]]:
        return self._weighted(_of_cells(self._rotations(figure), cells))

    def _rotations(self, figure: Figure) -> Query:
        row = SweepRotationRow
        rows = select(row.point_no, row.seat, row.rotation_no, row.numerator, row.denominator)
        rows = rows.filter_by(sweep_id=self._sweep_id, measure_no=self.figures.index(figure) + 1)
        return rows.order_by(row.point_no, row.seat, row.rotation_no, row.block_no)

    def _weighted(self, rotations: Query) -> Iterator[tuple[Cell, Blocks]]:
        for cell, own in groupby(stream(self._connection, rotations), itemgetter(0, 1)):
            pairs = [[row[3:] for row in rows] for _, rows in groupby(own, itemgetter(2))]
            yield cell, with_equal_weight(np.array(pairs))


def with_equal_weight(pairs: NDArray[Any]) -> Blocks:
    """Blocks whose ratio is the mean of the rotations' own ratios, and has that mean's error.

    `pairs` has a numerator and a denominator for each rotation and block. The denominators are
    simply added. Each numerator is what the mean would give, plus the block's mean residual.

    >>> sums_of(with_equal_weight(np.array([[(1, 2), (1, 2)], [(0, 8), (4, 8)]]))).ratio
    0.375
    """
    # In sorted order, players who differ only in which rotation gave what get the very same sums.
    in_order = np.lexsort(pairs.reshape(len(pairs), -1).T[::-1])
    x, y = np.moveaxis(pairs[in_order].astype(float), -1, 0)
    counted = y.sum(1) > 0
    if not counted.any():
        return np.array([x.sum(0), y.sum(0)])
    x, y = x[counted], y[counted]
    out_of = y.sum(1, keepdims=True)
    ratios = x.sum(1, keepdims=True) / out_of
    residuals = ((x - ratios * y) / out_of).mean(0)
    return np.array([ratios.mean() * y.sum(0) + y.sum() * residuals, y.sum(0)])


def _of_cells(rows: Query, cells: Sequence[Cell]) -> Query:
    point_no, seat, *_ = rows.selected_columns
    points, seats = map(set, zip(*cells, strict=True))
    return rows.where(point_no.in_(points), seat.in_(seats))


def sums_of(blocks: Blocks) -> Sums:
    x, y = blocks.sum(1).tolist()
    return Sums(x, y, products_of(blocks, blocks))


def products_of(first: Blocks, second: Blocks) -> Products:
    return Products(*(first[:, None] * second).sum(2).ravel().tolist())
