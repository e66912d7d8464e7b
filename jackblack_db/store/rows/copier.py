"""Copying the rows of studies from one database into another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from sqlalchemy import ColumnElement, Connection, Table, select

from jackblack_db.core.batch import Columns, columns_of
from jackblack_db.core.errors import StorageError
from jackblack_db.core.runs import Record
from jackblack_db.store.file.connection import explained_errors
from jackblack_db.store.queries.lookup import id_by
from jackblack_db.store.queries.prepared import OWNER, Prepared, rows_of_owner
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.rows.writer import (
    clear_tables,
    load_deck,
    store_deck,
)
from jackblack_db.store.schema.families import (
    Family,
    owned_rows,
)
from jackblack_db.store.schema.models import DeckRow

_ROWS_IN_MEMORY = 10_000


@dataclass
class Copier:
    """`source_id` is always a study's id in the `source`, and `own_id` its id in the `target`."""

    source: Connection
    source_path: Path
    target: Connection
    _deck_ids: dict[int, int] = field(default_factory=dict)

    def source_row(self, family: Family, source_id: int) -> Record:
        """Read a study's own row, without its id. JSON stays text."""
        query = rows_of_owner(family.parent)
        with explained_errors(self.source_path):
            return dict(zip(query.names, query.row(self.source, source_id), strict=True))

    def copy_whole(self, family: Family, source_id: int, row: Record) -> int:
        """Copy a study's own `row` and all its others, but not its label. Return its new id."""
        self._insert(family.parent, {}, {name: [value] for name, value in row.items()})
        own_id: int = id_by(family, "uid").value(self.target, row["uid"])
        for table in family.children:
            self.copy_rows(table, source_id, own_id)
        return own_id

    def copy_rows(
        self, table: Table, source_id: int, own_id: int, *conditions: ColumnElement[bool]
    ) -> None:
        rows = rows_of_owner(table)
        if conditions:
            rows = Prepared(owned_rows(table, OWNER).where(*conditions))
        for chunk in self._chunks(rows, source_id):
            self._insert(table, {table.c[0].name: own_id}, chunk)

    def replace_rows(self, tables: Sequence[Table], source_id: int, own_id: int) -> None:
        clear_tables(self.target, tables, own_id)
        for table in tables:
            self.copy_rows(table, source_id, own_id)

    def _insert(self, table: Table, owner: dict[str, int], source_columns: Columns) -> None:
        """Insert rows with this file's deck ids, and without labels, which may be taken here."""
        columns = {name: column for name, column in source_columns.items() if name != "label"}
        if "deck_id" in columns:
            columns["deck_id"] = [deck and self._deck_id(deck) for deck in columns["deck_id"]]
        insert_columns(self.target, table, owner, columns)

    def _chunks(self, query: Prepared, source_id: int) -> Iterator[Columns]:
        with explained_errors(self.source_path):
            rows = query.rows(self.source, source_id)
            while chunk := list(islice(rows, _ROWS_IN_MEMORY)):
                yield columns_of(query.names, chunk)

    def _deck_id(self, source_id: int) -> int:
        """Return the target's id for one of the source's decks, copying the deck if it is new."""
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
