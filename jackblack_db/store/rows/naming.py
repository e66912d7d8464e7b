"""Finding a sweep or a tournament by id or label, and changing its label, note and tags."""

from collections.abc import Iterable, Sequence

from sqlalchemy import Connection, Table, delete, func, insert, select, update

from jackblack_db.core.checks import checked_label, checked_note, checked_tags
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import LATEST
from jackblack_db.core.text import normalised, printable, quoted
from jackblack_db.store.queries.lookup import as_id
from jackblack_db.store.schema.families import Family, table_named


def all_ids(connection: Connection, family: Family) -> list[int]:
    return list(connection.scalars(select(family.parent.c.id).order_by(family.parent.c.id)))


def find_id(connection: Connection, family: Family, reference: int | str) -> int:
    text, ids = printable(normalised(str(reference)).strip()), family.parent.c.id
    query = select(func.max(ids))
    if text != LATEST:
        query = query.where(ids == (as_id(text) or label_owner(connection, family, text)))
    found: int | None = connection.scalar(query)
    if found is None:
        raise NotFoundError(
            f"There is no {family.noun} {quoted(text)}. "
            f"`jackblack-db {family.parent.name}` lists them."
        )
    return found


def label_owner(connection: Connection, family: Family, label: str) -> int | None:
    return connection.scalar(select(family.labels.c[0]).where(family.labels.c.label == label))


def refuse_taken_label(connection: Connection, family: Family, label: str | None) -> None:
    if label is not None and (owner := label_owner(connection, family, label)):
        raise InputError(
            f"{family.noun.capitalize()} {owner} already has the label {quoted(label)}. "
            "Pick another."
        )


def tags_of(connection: Connection, family: Family, owner_id: int) -> list[str]:
    owner, tag = _tag_table(family).c
    return list(connection.scalars(select(tag).where(owner == owner_id).order_by(tag)))


def insert_tags(connection: Connection, family: Family, owner_id: int, tags: Sequence[str]) -> None:
    if tags:
        rows = [{family.key: owner_id, "tag": tag} for tag in tags]
        connection.execute(insert(_tag_table(family)), rows)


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
    if label and label_owner(connection, family, label) != owner_id:
        refuse_taken_label(connection, family, label)
    own_row = update(family.labels).where(family.labels.c[0] == owner_id)
    for column, text in {"label": label, "note": note}.items():
        if text is not None:
            connection.execute(own_row.values({column: text or None}))
    tags = _tag_table(family)
    connection.execute(delete(tags).where(tags.c[0] == owner_id, tags.c.tag.in_(added + removed)))
    insert_tags(connection, family, owner_id, added)


def _tag_table(family: Family) -> Table:
    return table_named(f"{family.noun}_tags")
