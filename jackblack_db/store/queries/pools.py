"""The tallies of many runs, seat by seat, ready to be pooled."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, Text, and_, cast, select

from jackblack_db.store.queries.history import among
from jackblack_db.store.schema.models import PlayerRow, RunRow, TallyRow


class Seat(NamedTuple):
    """One player of one run. `rules` and `settings` are JSON text, which can serve as a key."""

    run_id: int
    deck_id: int
    deck: str
    seed: int | None
    rules: str
    seat: int
    player: str
    max_hit: int | None
    settings: str | None
    wins: int
    ties: int
    losses: int


def seats_of(connection: Connection, run_ids: Iterable[int]) -> list[Seat]:
    """Return each seat of these runs that has a tally. A dealer has none."""
    same_seat = and_(PlayerRow.run_id == TallyRow.run_id, PlayerRow.seat == TallyRow.seat)
    query = (
        select(RunRow.id, RunRow.deck_id, RunRow.deck_source, RunRow.seed, cast(RunRow.rules, Text))
        .add_columns(PlayerRow.seat, PlayerRow.name, PlayerRow.max_hit)
        .add_columns(cast(PlayerRow.settings, Text), TallyRow.wins, TallyRow.ties, TallyRow.losses)
        .join_from(RunRow, TallyRow, TallyRow.run_id == RunRow.id)
        .join(PlayerRow, same_seat)
        .where(among(RunRow.id, run_ids))
        .order_by(RunRow.id, PlayerRow.seat)
    )
    return [Seat(*row) for row in connection.execute(query)]
