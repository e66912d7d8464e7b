"""Finding rows that refer to missing rows. Only another program can leave them."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import Connection, Table, exists, func, literal, select

from jackblack_db.store.schema.families import DECKS, FAMILIES, RUNS, Family
from jackblack_db.store.schema.models import CardRow, DeckRow, DrawRow, HandRow, RunRow


class Orphans(NamedTuple):
    """The rows that are left of a run, sweep or deck whose own row was deleted."""

    family: Family
    owner_id: int

    def __str__(self) -> str:
        return f"{self.family.noun} {self.owner_id}"

    def row_count(self, connection: Connection) -> int:
        counts = (select(func.count()).where(t.c[0] == self.owner_id) for t in self.family.children)
        return sum(connection.scalar(count) or 0 for count in counts)


def find_orphans(connection: Connection) -> Iterator[Orphans]:
    for family in (*FAMILIES, DECKS):
        owners = {owner for table in family.children for owner in _owners_in(connection, table)}
        owners -= set(connection.scalars(select(family.parent.c.id)))
        yield from (Orphans(family, owner) for owner in sorted(owners, key=str))


def broken_key(connection: Connection, family: Family, owner_id: int, but: str = "") -> str | None:
    """Describe the first row of a run or sweep that refers to a missing row, if there is one.

    The table named by `but` is not checked.
    """
    for table in (table for table in family.children if table.name != but):
        for key in sorted(table.foreign_key_constraints, key=lambda key: key.referred_table.name):
            has_parent = exists().where(*(link.parent == link.column for link in key.elements))
            stray = select(literal(1)).where(table.c[0] == owner_id, ~has_parent).limit(1)
            if key.referred_table is not family.parent and connection.scalar(stray):
                return f"a row of {table.name} refers to a missing row of {key.referred_table.name}"
    return _broken_draw_link(connection, owner_id) if family is RUNS else None


def deck_is_whole(connection: Connection, deck_id: int) -> bool:
    size = connection.scalar(select(DeckRow.size).where(DeckRow.id == deck_id))
    numbered = CardRow.deck_id == deck_id, CardRow.card_no.between(1, size or 0)
    return connection.scalar(select(func.count()).where(*numbered)) == size


def _broken_draw_link(connection: Connection, run_id: int) -> str | None:
    """Check the two links that no foreign key declares: draws to cards, and hands to draws."""
    size = connection.scalar(select(DeckRow.size).join(RunRow).where(RunRow.id == run_id))
    strays = func.count().filter(~DrawRow.card_no.between(1, size or 0))
    draws = select(func.count(), strays).where(DrawRow.run_id == run_id)
    drawn, stray = connection.execute(draws).one()
    if stray:
        return "a row of draws refers to a missing row of cards"
    held = select(func.total(HandRow.card_count)).where(HandRow.run_id == run_id)
    return None if connection.scalar(held) == drawn else "its hands and its draws differ in number"


def _owners_in(connection: Connection, table: Table) -> Iterator[int]:
    """Yield each distinct value of the key's first column, by seeking rather than scanning."""
    owners = table.c[0]
    owner = connection.scalar(select(func.min(owners)))
    while owner is not None:
        yield owner
        owner = connection.scalar(select(func.min(owners)).where(owners > owner))
