"""Changing and removing what is stored."""

from collections.abc import Sequence

from sqlalchemy import Connection, Table, delete, select, union, update

from jackblack_db.store.models import CardRow, DeckRow, RunRow, TagRow
from jackblack_db.store.schema import FAMILIES, PLAY_TABLES, RUNS, Family


def update_run(connection: Connection, run_id: int, **values: object) -> None:
    connection.execute(update(RunRow).where(RunRow.id == run_id).values(values))


def remove_tags(connection: Connection, run_id: int, tags: Sequence[str]) -> None:
    connection.execute(delete(TagRow).where(TagRow.run_id == run_id, TagRow.tag.in_(tags)))


def delete_whole(connection: Connection, owner_id: int, family: Family = RUNS) -> None:
    """Delete by key range, which is many times quicker than a cascade."""
    _delete_from(connection, family.children, owner_id)
    connection.execute(delete(family.parent).where(family.parent.c.id == owner_id))


def clear_play(connection: Connection, run_id: int) -> None:
    """Remove what playing a run stored, and keep what its owner wrote about it."""
    _delete_from(connection, PLAY_TABLES, run_id)


def drop_unused_decks(connection: Connection) -> None:
    in_use = union(*(select(family.parent.c.deck_id) for family in FAMILIES))
    for deck_id in connection.scalars(select(DeckRow.id).where(DeckRow.id.not_in(in_use))).all():
        connection.execute(delete(CardRow).where(CardRow.deck_id == deck_id))
        connection.execute(delete(DeckRow).where(DeckRow.id == deck_id))


def _delete_from(connection: Connection, tables: Sequence[Table], owner_id: int) -> None:
    # Children first, so that none is left for a cascade to find.
    for table in reversed(tables):
        connection.execute(delete(table).where(table.c[0] == owner_id))
