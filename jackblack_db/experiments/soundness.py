"""Quick checks that a stored sweep's tables fit together. Each returns what does not, if any."""

from collections import Counter
from math import prod
from typing import Any

from sqlalchemy import Connection, func, select

from jackblack_db.experiments.grid import Experiment, Sweep, blocks_of
from jackblack_db.experiments.storage import player_rows, stored_figures
from jackblack_db.store.queries.aggregates import records
from jackblack_db.store.schema.families import owned_rows, table_named
from jackblack_db.store.schema.sweep_models import (
    SweepCountRow,
    SweepPointRow,
    SweepRotationRow,
    SweepSampleRow,
)


def misfit_inputs(connection: Connection, sweep: Sweep) -> str | None:
    grid = sweep.grid
    if stray := set(sweep.finished) - grid.at.keys():
        return f"sweep_points has the point_no {stray.pop()!r}, which is off the grid"
    if (sweep.rules, sweep.deck_fingerprint) != (grid.at[1].rules, grid.at[1].deck_fingerprint):
        return "its rules or its deck are not those of its first point"
    stored = records(connection, owned_rows(table_named("sweep_players"), sweep.id))
    # Which axis names a player has no bearing on what was played.
    ours, theirs = ([row | {"vary_no": 0} for row in rows] for rows in (player_rows(grid), stored))
    is_whole = prod(map(len, grid.varied.values())) == len(grid.at) == max(grid.at)
    return None if ours == theirs and is_whole else "its players and its grid do not fit together"


def misfit_counts(connection: Connection, sweep: Sweep, experiment: Experiment) -> str | None:
    blocks, figures = len(blocks_of(sweep.trials)), stored_figures(connection, sweep)
    expected: Counter[Any] = Counter()
    for seats in map(experiment.seats_at, sweep.finished):
        expected[SweepPointRow] += seats
        if any(figure.is_outcome_rate for figure in figures):
            expected[SweepCountRow] += seats * blocks
        for figure in figures:
            subjects = 1 if figure.scope == "table" else seats
            if not figure.is_outcome_rate:
                expected[SweepSampleRow] += subjects * (blocks if figure.measure.denominator else 1)
            if figure.measure.denominator and experiment.keeps_rotations_apart:
                expected[SweepRotationRow] += subjects * seats * blocks
    for model in (SweepPointRow, SweepCountRow, SweepSampleRow, SweepRotationRow):
        found = connection.scalar(select(func.count()).where(model.sweep_id == sweep.id))
        if found != expected[model]:
            return "its points and its counts do not fit together"
    return None
