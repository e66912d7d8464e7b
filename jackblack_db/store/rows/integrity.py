"""Finding rows that refer to missing rows. Only another program can leave them."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, case, exists, func, literal, null, select

from jackblack_db.store.queries.prepared import OWNER, Prepared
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


def broken_key(
    connection: Connection, family: Family, owner_id: int, but: tuple[str, ...] = ()
) -> str | None:
    """Describe the first row of a run or sweep that refers to a missing row, if there is one.

    The tables named in `but` are not checked.
    """
    broken: str | None = _first_broken_key(family, but).value(connection, owner_id)
    return broken


def deck_is_whole(connection: Connection, deck_id: int) -> bool:
    return bool(_has_every_card().value(connection, deck_id))


@cache
def _first_broken_key(family: Family, but: tuple[str, ...]) -> Prepared:
    faults = []
    for table in (table for table in family.children if table.name not in but):
        for key in sorted(table.foreign_key_constraints, key=lambda key: key.referred_table.name):
            if (parent := key.referred_table) is not family.parent:
                has_parent = exists().where(*(link.parent == link.column for link in key.elements))
                stray = select(literal(1)).where(table.c[0] == OWNER, ~has_parent).exists()
                faults.append(
                    (stray, f"a row of {table.name} refers to a missing row of {parent.name}")
                )
    if family is RUNS:
        faults += _broken_draw_links()
    return Prepared(select(case(*faults) if faults else null()))


def _broken_draw_links() -> list[tuple[Any, str]]:
    """Check the two links that no foreign key declares: draws to cards, and hands to draws."""
    size = select(DeckRow.size).join(RunRow).where(RunRow.id == OWNER).scalar_subquery()
    draws = select(func.count()).where(DrawRow.run_id == OWNER)
    strays = draws.where(~DrawRow.card_no.between(1, func.coalesce(size, 0)))
    held = select(func.total(HandRow.card_count)).where(HandRow.run_id == OWNER)
    return [
        (strays.scalar_subquery() > 0, "a row of draws refers to a missing row of cards"),
        (
            held.scalar_subquery() != draws.scalar_subquery(),
            "its hands and its draws differ in number",
        ),
    ]


@cache
def _has_every_card() -> Prepared:
    numbered = CardRow.deck_id == DeckRow.id, CardRow.card_no.between(1, DeckRow.size)
    cards = select(func.count()).where(*numbered).correlate(DeckRow).scalar_subquery()
    return Prepared(select(cards == DeckRow.size).where(DeckRow.id == OWNER))


def _owners_in(connection: Connection, table: Table) -> Iterator[int]:
    """Yield each distinct value of the key's first column, by seeking rather than scanning."""
    owners = table.c[0]
    following = Prepared(select(func.min(owners)).where(owners > OWNER))
    owner = connection.scalar(select(func.min(owners)))
    while owner is not None:
        yield owner
        owner = following.value(connection, owner)
