"""A run's objective trial by trial, so that it can be pooled with other studies."""

from collections.abc import Sequence

import numpy as np
from sqlalchemy import Connection

from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import game_of
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.pooling import Counts, pairs_like, root_of
from jackblack_db.store.file.connection import stream
from jackblack_db.store.queries.samples import counts_by_unit


def counts_by_seat(
    connection: Connection, run: Run, seats: Sequence[int], measure: Measure
) -> list[Counts]:
    game = game_of(run)
    (ratio, derived), by_round = game.objective, game.report.is_sampled_by_round(run)
    units = max(run.rounds, 1) if by_round else run.trials
    source = next(source for source in game.report.sources if ratio in source.measures)
    sample = source._replace(measures=[ratio]).sample(run, by_round=by_round)
    pairs = {seat: np.zeros((units, 2)) for seat in seats}
    for seat, unit, *pair in stream(connection, counts_by_unit(sample, ratio)):
        if seat in pairs:
            pairs[seat][unit - 1] = pair

    unsound = set(game.report.untrusted_intervals(run))
    is_derived = derived is not None and measure == derived.measure
    if derived and is_derived:
        tangents = derived.in_run(connection, run)
        unsound = set(seats) - tangents.keys()
        for seat in seats:
            if tangent := tangents.get(seat):
                residuals = tangent.slope * (pairs[seat][:, 0] - pairs[seat][:, 0].mean())
                pairs[seat] = pairs_like(
                    root_of(Estimate(tangent.value, residuals=residuals)), tangent.weight
                )
            else:
                pairs[seat][:] = 0
    shuffles = run.deck_fingerprint, run.seed, by_round
    is_random = run.seed is not None
    return [
        Counts(shuffles, units, pairs[s], is_random and s not in unsound, is_derived) for s in seats
    ]
