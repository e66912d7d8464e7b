"""The sums behind a stored sweep's figures, with the block as the unit of sampling."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, func, select

from jackblack_db.core.intervals import Products, Sums
from jackblack_db.experiments.figures import Figure
from jackblack_db.store.schema.models import Query
from jackblack_db.store.schema.sweep_models import SweepCountRow, SweepSampleRow

Cell = tuple[int, int]
"""A point, and a seat or `WHOLE_TABLE`."""

Blocks = NDArray[np.float64]
"""A row of numerators and a row of denominators."""


class StoredFigures:
    def __init__(self, connection: Connection, sweep_id: int, figures: Sequence[Figure]) -> None:
        self._connection, self._sweep_id, self.figures = connection, sweep_id, figures

    def totals(self, figure: Figure) -> dict[Cell, int | None]:
        """Of a measure that has no denominator."""
        rows = self._connection.execute(self._rows(figure))
        return {(point_no, seat): total for point_no, seat, total, _ in rows}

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
        """For cells that share a point or a seat."""
        rows = self._rows(figure)
        point_no, seat, *_ = rows.selected_columns
        points, seats = map(set, zip(*cells, strict=True))
        rows = rows.where(point_no.in_(points), seat.in_(seats))
        in_order = self._connection.execute(rows.order_by(point_no, seat, "block_no"))
        for cell, own in groupby(in_order, itemgetter(0, 1)):
            yield cell, np.array([row[2:] for row in own], float).T

    def _rows(self, figure: Figure) -> Query:
        row: Any = SweepCountRow if figure.is_outcome_rate else SweepSampleRow
        rows: Query = select(row.point_no, row.seat).where(row.sweep_id == self._sweep_id)
        if figure.is_outcome_rate:
            played = (row.wins + row.ties + row.losses).label("played")
            return rows.add_columns(getattr(row, figure.measure.numerator), played)
        rows = rows.where(row.measure_no == self.figures.index(figure) + 1)
        return rows.add_columns(row.numerator, row.denominator)


def sums_of(blocks: Blocks) -> Sums:
    x, y = blocks.sum(1).tolist()
    return Sums(x, y, products_of(blocks, blocks))


def products_of(first: Blocks, second: Blocks) -> Products:
    return Products(*(first[:, None] * second).sum(2).ravel().tolist())
