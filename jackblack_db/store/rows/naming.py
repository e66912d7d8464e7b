"""Finding a sweep or a tournament by id or label, to rename it, tag it or delete it."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, delete, func, insert, select, update

from jackblack_db.core.checks import checked_label, checked_note, checked_tags
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import LATEST
from jackblack_db.core.text import normalised, printable, quoted
from jackblack_db.store.queries.lookup import as_id
from jackblack_db.store.rows.writer import (
    delete_whole,
    drop_unused_decks,
    label_owner,
    refuse_taken_label,
)
from jackblack_db.store.schema.families import Family


def all_ids(connection: Connection, family: Family) -> list[int]:
    return list(connection.scalars(select(family.parent.c.id).order_by(family.parent.c.id)))


def find_id(connection: Connection, family: Family, reference: int | str) -> int:
    text, ids = printable(normalised(str(reference)).strip()), family.parent.c.id
    query = select(func.max(ids))
    if text != LATEST:
        query = query.where(ids == (as_id(text) or label_owner(connection, text, family)))
    found: int | None = connection.scalar(query)
    if found is None:
        raise NotFoundError(
            f"There is no {family.noun} {quoted(text)}. "
            f"`jackblack-db {family.parent.name}` lists them."
        )
    return found


def find_ids(connection: Connection, family: Family, references: Iterable[int | str]) -> list[int]:
    return sorted({find_id(connection, family, reference) for reference in references})


def delete_named(
    connection: Connection, family: Family, references: Iterable[int | str]
) -> list[int]:
    """Delete them, and any deck left unused. Return their ids."""
    ids = find_ids(connection, family, references)
    for owner_id in ids:
        delete_whole(connection, owner_id, family)
    drop_unused_decks(connection)
    return ids


def tags_of(connection: Connection, family: Family, owner_id: int) -> list[str]:
    owner, tag = family.tags.c
    return list(connection.scalars(select(tag).where(owner == owner_id).order_by(tag)))


def insert_tags(connection: Connection, family: Family, owner_id: int, tags: Sequence[str]) -> None:
    if tags:
        rows = [{family.key: owner_id, "tag": tag} for tag in tags]
        connection.execute(insert(family.tags), rows)


def edit_naming(
    connection: Connection,
    family: Family,
    owner_id: int,
    label: str | None,
    note: str | None,
    add_tags: Iterable[str],
    remove_tags: Iterable[str],
) -> None:
    """None leaves a label or a note alone, and an empty text removes it."""
    label, note = label and checked_label(label), note and checked_note(note)
    added, removed = checked_tags(add_tags), checked_tags(remove_tags)
    present = tags_of(connection, family, owner_id)
    if absent := [tag for tag in removed if tag not in present]:
        raise InputError(f"{family.noun.capitalize()} {owner_id} has no tag {quoted(absent[0])}.")
    if label and label_owner(connection, label, family) != owner_id:
        refuse_taken_label(connection, label, family)
    own_row = update(family.labels).where(family.labels.c[0] == owner_id)
    for column, text in {"label": label, "note": note}.items():
        if text is not None:
            connection.execute(own_row.values({column: text or None}))
    tags = family.tags
    connection.execute(delete(tags).where(tags.c[0] == owner_id, tags.c.tag.in_(added + removed)))
    insert_tags(connection, family, owner_id, added)
