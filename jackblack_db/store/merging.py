"""Copying from one database into another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection, Table, func, select

from jackblack_db.core.batch import Columns, Progress, columns_of
from jackblack_db.core.errors import StorageError
from jackblack_db.core.limits import MAX_NAME_LENGTH
from jackblack_db.core.runs import Record
from jackblack_db.store.aggregates import Query
from jackblack_db.store.bulk import insert_columns
from jackblack_db.store.connection import explained_errors, stream
from jackblack_db.store.decks import load_deck, store_deck
from jackblack_db.store.models import DeckRow
from jackblack_db.store.schema import FAMILIES, Family, owned_rows
from jackblack_db.store.writer import label_owner

_ROWS_IN_MEMORY = 10_000
_UID_DIGITS_IN_A_LABEL = 8


@dataclass
class Merged:
    """What a merge did.

    `added` maps each id in the other file to its id here, and `skipped` counts what was here
    already; both are by table. `relabelled` maps a new run's id to its old and new labels.
    """

    added: dict[str, dict[int, int]] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)
    relabelled: dict[int, tuple[str, str]] = field(default_factory=dict)


@dataclass
class Merger:
    source: Connection
    source_path: Path
    target: Connection
    merged: Merged = field(default_factory=Merged)
    _deck_ids: dict[int, int] = field(default_factory=dict)

    def run(self, progress: Progress) -> Merged:
        for family in FAMILIES:
            name = family.parent.name
            known = set(self.target.scalars(select(family.parent.c.uid)))
            rows = self._parents(family.parent)
            new = [row for row in rows if row["uid"] not in known]
            self.merged.skipped[name] = len(rows) - len(new)
            self.merged.added[name] = added = {}
            for row in new:
                added[row["id"]] = self._copy(family, row)
                progress(len(added) / len(new))
        return self.merged

    def _parents(self, table: Table) -> list[Record]:
        with explained_errors(self.source_path):
            rows = stream(self.source, select(table).order_by(table.c.id))
            return [dict(zip(table.c.keys(), row, strict=True)) for row in rows]

    def _copy(self, family: Family, row: Record) -> int:
        values = {name: value for name, value in row.items() if name != "id"}
        values["deck_id"] = self._deck_id(row["deck_id"])
        if "label" in row:
            values["label"] = self._free_label(row["label"], row["uid"])
        insert_columns(self.target, family.parent, {}, {k: [v] for k, v in values.items()})
        new_id: int = self.target.execute(select(func.last_insert_rowid())).scalar_one()
        if values.get("label") != row.get("label"):
            self.merged.relabelled[new_id] = (row["label"], values["label"])
        for table in family.children:
            for columns in self._chunks(owned_rows(table, row["id"])):
                insert_columns(self.target, table, {family.key: new_id}, columns)
        return new_id

    def _chunks(self, query: Query) -> Iterator[Columns]:
        names = query.selected_columns.keys()
        with explained_errors(self.source_path):
            rows = stream(self.source, query)
            while chunk := list(islice(rows, _ROWS_IN_MEMORY)):
                yield columns_of(names, chunk)

    def _deck_id(self, source_id: int) -> int:
        if source_id not in self._deck_ids:
            with explained_errors(self.source_path):
                deck = load_deck(self.source, source_id, "")
                stated = self.source.scalar(select(DeckRow.fingerprint).filter_by(id=source_id))
            if deck.fingerprint != stated:
                raise StorageError(
                    f"{self.source_path}: the cards of deck {source_id} were changed after it "
                    "was stored, so nothing was merged. Run `verify` on that file."
                )
            self._deck_ids[source_id] = store_deck(self.target, deck)
        return self._deck_ids[source_id]

    def _free_label(self, label: str | None, uid: str) -> str | None:
        free, digits = label, _UID_DIGITS_IN_A_LABEL
        while label_owner(self.target, free):
            suffix = "-" + uid.ljust(digits, "0")[:digits]
            free = str(label)[: MAX_NAME_LENGTH - len(suffix)] + suffix
            digits += 1
        return free
