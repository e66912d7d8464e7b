"""Choosing runs, sweeps or tournaments by a filter."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, false, func, or_, select

from jackblack_db.core.filters import RunFilter, parse_moment
from jackblack_db.core.text import normalised, printable
from jackblack_db.store.queries.conditions import ids_where
from jackblack_db.store.queries.lookup import as_id, fingerprint_starts_with
from jackblack_db.store.schema.families import RUNS, Family
from jackblack_db.store.schema.models import DeckRow


def _summary_of(family: Family) -> str:
    """Return the SQL of the rows that a user's condition is about."""
    if family is RUNS:
        return "SELECT * FROM run_summary"
    source, own = family.parent.name, f"WHERE {family.key} = o.id"
    if family.labels is not family.parent:
        source += f" JOIN {family.labels.name} ON {family.key} = id"
    return f"""SELECT o.*,
        (SELECT group_concat(tag, ', ') FROM {family.tags.name} {own}) AS tags,
        (SELECT group_concat(name, ', ') FROM {family.players.name}
            WHERE {family.players.c[0].name} = o.id) AS players,
        (SELECT size FROM decks WHERE id = o.deck_id) AS deck_size
        FROM (SELECT * FROM {source}) o"""


def matching_ids(connection: Connection, wanted: RunFilter, family: Family = RUNS) -> list[int]:
    ids = family.parent.c.id
    query = select(ids).where(*conditions(connection, wanted, ids, family))
    return list(connection.scalars(query.order_by(ids)))


def conditions(
    connection: Connection, wanted: RunFilter, ids: Any, family: Family = RUNS
) -> Iterator[ColumnElement[bool]]:
    """Yield the filter as conditions on a column of the family's `ids`."""
    parent, players, decks = family.parent, family.players, family.decks

    def has_row(table: Table, condition: ColumnElement[bool]) -> Any:
        return ids.in_(select(table.c[0]).where(condition).correlate(None))

    if wanted.kinds and family.noun not in wanted.kinds:
        yield false()
    if wanted.game is not None:
        yield has_row(family.labels, family.labels.c.game == wanted.game)
    for tag in as_stored(wanted.tags):
        yield has_row(family.tags, family.tags.c.tag == tag)
    for name in as_stored(wanted.players):
        yield has_row(players, players.c.name == name)
    if wanted.decks:
        yield has_row(decks, or_(*(_uses_deck(decks, deck) for deck in as_stored(wanted.decks))))
    for in_period in _period(parent.c.created_at, wanted):
        yield has_row(parent, in_period)
    if wanted.where is not None:
        yield among(
            ids, ids_where(connection, wanted.where, _summary_of(family), f"{family.noun}_summary")
        )
    for other in wanted.also:
        yield from conditions(connection, other, ids, family)


def _period(created_at: Any, wanted: RunFilter) -> Iterator[ColumnElement[bool]]:
    if wanted.since is not None:
        yield created_at >= parse_moment(wanted.since, "--since")
    if wanted.until is not None:
        yield created_at < parse_moment(wanted.until, "--until")


def as_stored(texts: Iterable[str]) -> list[str]:
    """Normalise tags or names as they were when stored, so that they can be matched."""
    return [printable(normalised(text).strip()) for text in texts]


def among(id_column: Any, ids: Iterable[int]) -> ColumnElement[bool]:
    """Return the condition that the column holds one of these ids."""
    # The ids are bound as one JSON array, because SQLite limits the number of bound values.
    listed = func.json_each(json.dumps(list(ids))).table_valued("value")
    condition: ColumnElement[bool] = id_column.in_(select(listed.c.value))
    return condition


def _uses_deck(table: Table, deck: str) -> ColumnElement[bool]:
    name, source = deck.removeprefix("./"), table.c.deck_source
    return or_(
        table.c.deck_id.in_(
            select(DeckRow.id).where(or_(DeckRow.id == as_id(deck), fingerprint_starts_with(deck)))
        ),
        source == name,
        func.substr(source, -len(name) - 1).in_([f"/{name}", f"\\{name}"]),
    )
