"""Copying from one database into another."""

import json
import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import count, islice
from pathlib import Path

from sqlalchemy import Connection, Table, bindparam, func, select

from jackblack_db.core.batch import Columns, Progress, columns_of
from jackblack_db.core.errors import StorageError
from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.store.file.connection import explained_errors, stream
from jackblack_db.store.queries.aggregates import pairs
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.rows.decks import load_deck, store_deck
from jackblack_db.store.rows.writer import (
    clear_play,
    drop_progress_of_finished_points,
    free_label,
    suffixed_label,
    update_run,
)
from jackblack_db.store.schema.families import (
    FAMILIES,
    PLAY_TABLES,
    POINT_TABLES,
    RUNS,
    SWEEPS,
    Family,
    owned_rows,
    table_named,
)
from jackblack_db.store.schema.models import DeckRow, Query, RoundRow
from jackblack_db.store.schema.sweep_models import SweepDetailRow, SweepPointRow, SweepRow

log = logging.getLogger(__name__)

_ROWS_IN_MEMORY = 10_000
_UID_DIGITS = 8


@dataclass
class Merged:
    """What a merge did.

    `added` maps each id in the other file to its id here. `updated` does the same for a sweep or a
    session at the table that had gone further there. `skipped` counts what was here already. All
    three are keyed by table. `relabelled` maps a new run's id to its old and new labels.
    """

    added: dict[str, dict[int, int]] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)
    relabelled: dict[int, tuple[str, str]] = field(default_factory=dict)
    updated: dict[str, dict[int, int]] = field(default_factory=dict)


@dataclass
class Merger:
    """Copies the runs and sweeps that `target` lacks from `source`.

    `vet` is called with each one before it is copied, and may refuse it by raising an error. If
    `run_ids` is given, only those runs are copied, and no sweeps.
    """

    source: Connection
    source_path: Path
    target: Connection
    vet: Callable[[Family, int], None]
    run_ids: Collection[int] | None = None
    merged: Merged = field(default_factory=Merged)
    _deck_ids: dict[int, int] = field(default_factory=dict)

    def run(self, progress: Progress) -> Merged:
        for family in FAMILIES:
            name, columns = family.parent.name, family.parent.c
            known = pairs(self.target, select(columns.uid, columns.id))
            rows = self._source_rows(family.parent)
            if self.run_ids is not None:
                rows = [row for row in rows if family is RUNS and row["id"] in self.run_ids]
            added = self.merged.added[name] = {}
            updated = self.merged.updated[name] = {}
            extend = self._extend_run if family is RUNS else self._extend_sweep
            for done, row in enumerate(rows, 1):
                here = known.get(row["uid"])
                if here is None:
                    added[row["id"]] = self._copy(family, row)
                elif extend(row, here):
                    updated[row["id"]] = here
                progress(done / len(rows))
            self.merged.skipped[name] = len(rows) - len(added) - len(updated)
        return self.merged

    def _source_rows(self, table: Table) -> list[Record]:
        with explained_errors(self.source_path):
            rows = stream(self.source, select(table).order_by(table.c.id))
            return [dict(zip(table.c.keys(), row, strict=True)) for row in rows]

    def _copy(self, family: Family, row: Record) -> int:
        """Copy a run or a sweep with all of its rows, and return its new id."""
        self.vet(family, row["id"])
        values = {name: value for name, value in row.items() if name != "id"}
        values["deck_id"] = self._deck_id(row["deck_id"])
        if "label" in row:
            values["label"] = free_label(self.target, row["label"], row["uid"])
        insert_columns(self.target, family.parent, {}, {k: [v] for k, v in values.items()})
        new_id: int = self.target.execute(select(func.last_insert_rowid())).scalar_one()
        if values.get("label") != row.get("label"):
            self.merged.relabelled[new_id] = (row["label"], values["label"])
        for table in family.children:
            self._copy_rows(table, owned_rows(table, row["id"]), new_id)
        return new_id

    def _extend_run(self, row: Record, run_id: int) -> bool:
        """Replace a run's rounds if the source has more, and return whether it had.

        This happens to a session that was still being played at an earlier merge. The label, tags
        and note in the target stay.
        """
        last = select(func.max(RoundRow.round_no)).where(RoundRow.run_id == bindparam("id"))
        theirs = self.source.scalar(last, {"id": row["id"]}) or 0
        if theirs <= (self.target.scalar(last, {"id": run_id}) or 0):
            return False
        self.vet(RUNS, row["id"])
        self._require_same_first_rows(table_named("draws"), row["id"], run_id)
        clear_play(self.target, run_id)
        update_run(self.target, run_id, rules=json.loads(row["rules"]))
        for table in PLAY_TABLES:
            self._copy_rows(table, owned_rows(table, row["id"]), run_id)
        return True

    def _extend_sweep(self, row: Record, sweep_id: int) -> bool:
        """Copy the points that only the source has finished, and return whether there were any."""
        points = select(SweepPointRow.point_no).where(SweepPointRow.sweep_id == bindparam("id"))
        new = set(self.source.scalars(points, {"id": row["id"]}))
        new -= set(self.target.scalars(points, {"id": sweep_id}))
        if new:
            self.vet(SWEEPS, row["id"])
            for table in POINT_TABLES:
                rows = owned_rows(table, row["id"]).where(table.c.point_no.in_(new))
                self._copy_rows(table, rows, sweep_id)
            drop_progress_of_finished_points(self.target, sweep_id)
        return bool(new)

    def _require_same_first_rows(self, table: Table, source_id: int, run_id: int) -> None:
        ours = stream(self.target, owned_rows(table, run_id))
        theirs = stream(self.source, owned_rows(table, source_id))
        if any(our_row != their_row for our_row, their_row in zip(ours, theirs, strict=False)):
            raise StorageError(
                f"Run {run_id} here and run {source_id} in {self.source_path} have one uid but "
                "different cards, so nothing was merged. Run `verify` on both files."
            )

    def _copy_rows(self, table: Table, rows: Query, owner_id: int) -> None:
        for chunk in self._chunks(rows):
            columns = dict(chunk)
            if "deck_id" in columns:
                columns["deck_id"] = list(map(self._deck_id, columns["deck_id"]))
            if table is SweepDetailRow.__table__:
                columns["label"] = [self._free_sweep_label(owner_id, *columns["label"])]
            insert_columns(self.target, table, {table.c[0].name: owner_id}, columns)

    def _free_sweep_label(self, sweep_id: int, label: str | None) -> str | None:
        taken = set(self.target.scalars(select(SweepDetailRow.label)))
        if label is None or label not in taken:
            return label
        uid = str(self.target.scalar(select(SweepRow.uid).filter_by(id=sweep_id)))
        candidates = (suffixed_label(label, uid, digits) for digits in count(_UID_DIGITS))
        free = next(candidate for candidate in candidates if candidate not in taken)
        log.warning("The label %s was taken, so sweep %d is '%s'.", quoted(label), sweep_id, free)
        return free

    def _chunks(self, query: Query) -> Iterator[Columns]:
        names = query.selected_columns.keys()
        with explained_errors(self.source_path):
            rows = stream(self.source, query)
            while chunk := list(islice(rows, _ROWS_IN_MEMORY)):
                yield columns_of(names, chunk)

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
