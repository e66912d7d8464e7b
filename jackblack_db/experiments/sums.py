"""The sums behind a stored sweep's figures, with the block as the unit of sampling."""

from collections.abc import Sequence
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

    def blocks(self, figure: Figure, cell: Cell) -> Blocks:
        rows = self._rows(figure)
        point_no, seat, x, y = rows.selected_columns
        rows = rows.where(point_no == cell[0], seat == cell[1]).with_only_columns(x, y)
        in_order = self._connection.execute(rows.order_by("block_no"))
        return np.array(list(map(tuple, in_order)), float).T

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
