"""Giving standings to the studies that lack them, as after an upgrade or a merge."""

from contextlib import suppress

from sqlalchemy import Connection, select

from jackblack_db.core.errors import DamagedError
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.schema.models import RunRow, RunStandingRow
from jackblack_db.store.schema.sweep_models import SweepRow, SweepStandingRow
from jackblack_db.studies.runs import standings
from jackblack_db.studies.runs.damage import SIGNS_OF_DAMAGE


def store_missing_standings(connection: Connection) -> None:
    """A damaged study gets none. It is reported when it is read."""
    runs = select(RunRow.id).where(RunRow.id.not_in(select(RunStandingRow.run_id)))
    for run_id in connection.scalars(runs).all():
        with suppress(DamagedError, *SIGNS_OF_DAMAGE):
            standings.store_standings(connection, find_run(connection, run_id))
    sweeps = select(SweepRow.id).where(SweepRow.id.not_in(select(SweepStandingRow.sweep_id)))
    for sweep_id in connection.scalars(sweeps).all():
        # These import NumPy, which a file of runs alone does not need.
        from jackblack_db.studies.sweeps import objective, replay

        with suppress(DamagedError, *SIGNS_OF_DAMAGE):
            objective.store_standings(connection, replay.intact_sweep(connection, sweep_id))
