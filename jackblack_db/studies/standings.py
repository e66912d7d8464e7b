"""Giving standings to the studies that lack them, as after an upgrade or a merge."""

from contextlib import suppress

from sqlalchemy import Connection, select

from jackblack_db.core.errors import DamagedError
from jackblack_db.store.schema.families import FAMILIES
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.row_checks import SIGNS_OF_DAMAGE


def store_missing_standings(connection: Connection) -> None:
    """A damaged study gets none. It is reported when it is read."""
    for family in FAMILIES:
        ids = family.parent.c.id
        lacking = select(ids).where(ids.not_in(select(family.standings.c[0])))
        for study_id in connection.scalars(lacking).all():
            kind = kind_of(family)
            with suppress(DamagedError, *SIGNS_OF_DAMAGE):
                kind.store_standings(connection, kind.load_to_rank(connection, study_id))
