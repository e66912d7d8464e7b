"""Copying from one database into another."""

import json
import logging
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from sqlalchemy import Connection, Table, bindparam, delete, func, select, update

from jackblack_db.core.batch import Columns, Progress, columns_of
from jackblack_db.core.errors import StorageError
from jackblack_db.core.limits import MAX_TRIALS
from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.store.file.connection import explained_errors, stream
from jackblack_db.store.queries.filtering import among
from jackblack_db.store.queries.lookup import id_by
from jackblack_db.store.queries.prepared import OWNER, Prepared, rows_of_owner
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.rows.decks import load_deck, store_deck
from jackblack_db.store.rows.naming import all_ids
from jackblack_db.store.rows.writer import (
    clear_play,
    clear_tables,
    drop_progress_of_finished_points,
    free_label,
    update_run,
)
from jackblack_db.store.schema.families import (
    FAMILIES,
    FIELD_TABLES,
    PLAY_TABLES,
    POINT_TABLES,
    RUNS,
    SWEEPS,
    TOURNAMENTS,
    Family,
    owned_rows,
    table_named,
)
from jackblack_db.store.schema.models import DeckRow, RoundRow
from jackblack_db.store.schema.sweep_models import SweepPointRow, SweepProgressRow
from jackblack_db.store.schema.tournament_models import (
    TournamentRow,
    TournamentSeatRow,
    TournamentStandingRow,
)

log = logging.getLogger(__name__)

_ROWS_IN_MEMORY = 10_000


@dataclass
class Merged:
    """What a merge did.

    `added` maps each id in the other file to its id here. `updated` does the same for a sweep, a
    tournament or a session at the table that had gone further there. `skipped` counts what was
    here already. All three are keyed by table, and have `tournaments` only if the other file does.
    `relabelled` maps a new run's id to its old and new labels.
    """

    added: dict[str, dict[int, int]] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)
    relabelled: dict[int, tuple[str, str]] = field(default_factory=dict)
    updated: dict[str, dict[int, int]] = field(default_factory=dict)


@dataclass
class Merger:
    """Copies the runs, sweeps and tournaments that `target` lacks from `source`.

    `vet` is called with each one before it is copied, and may refuse it by raising an error. If
    `run_ids` is given, only those runs are copied.
    """

    source: Connection
    source_path: Path
    target: Connection
    vet: Callable[[Family, int], None]
    run_ids: Collection[int] | None = None
    merged: Merged = field(default_factory=Merged)
    _deck_ids: dict[int, int] = field(default_factory=dict)

    def run(self, progress: Progress) -> Merged:
        extenders = self._extend_run, self._extend_sweep, self._extend_tournament
        for family, extend in zip(FAMILIES, extenders, strict=True):
            name, ids = family.parent.name, self._source_ids(family)
            if family is TOURNAMENTS and not ids:
                continue
            added = self.merged.added[name] = {}
            updated = self.merged.updated[name] = {}
            for done, row in enumerate(self._source_rows(family.parent, ids), 1):
                here = id_by(family, "uid").value(self.target, row["uid"])
                if here is None:
                    added[row["id"]] = self._copy(family, row)
                elif extend(row, here):
                    updated[row["id"]] = here
                progress(done / len(ids))
            self.merged.skipped[name] = len(ids) - len(added) - len(updated)
        return self.merged

    def _source_ids(self, family: Family) -> list[int]:
        if self.run_ids is not None:
            return sorted(self.run_ids) if family is RUNS else []
        with explained_errors(self.source_path):
            return all_ids(self.source, family)

    def _source_rows(self, table: Table, ids: list[int]) -> Iterator[Record]:
        query = rows_of_owner(table)
        for source_id in ids:
            with explained_errors(self.source_path):
                row = query.row(self.source, source_id)
            yield {"id": source_id, **dict(zip(query.names, row, strict=True))}

    def _copy(self, family: Family, row: Record) -> int:
        """Copy a run, sweep or tournament with all of its rows, and return its new id."""
        self.vet(family, row["id"])
        values = {name: value for name, value in row.items() if name != "id"}
        self._insert(family.parent, {}, {name: [value] for name, value in values.items()})
        new_id: int = id_by(family, "uid").value(self.target, row["uid"])
        for table in family.children:
            self._copy_rows(table, rows_of_owner(table), row["id"], new_id)
        if family is not RUNS or row["label"] is not None:
            self._copy_label(family, row, new_id)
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
            self._copy_rows(table, rows_of_owner(table), row["id"], run_id)
        return True

    def _extend_sweep(self, row: Record, sweep_id: int) -> bool:
        """Copy each point that has gone further in the source, and return whether any had."""
        points = select(SweepPointRow.point_no).where(SweepPointRow.sweep_id == bindparam("id"))
        finished_here = set(self.target.scalars(points, {"id": sweep_id}))
        new = set(self.source.scalars(points, {"id": row["id"]})) - finished_here
        here = _trials_so_far(self.target, sweep_id)
        further = [
            (point_no, rotation_no)
            for (point_no, rotation_no), trials in _trials_so_far(self.source, row["id"]).items()
            if point_no not in finished_here and trials > here.get((point_no, rotation_no), 0)
        ]
        if not new and not further:
            return False
        self.vet(SWEEPS, row["id"])
        for table in POINT_TABLES:
            rows = Prepared(owned_rows(table, OWNER).where(among(table.c.point_no, new)))
            self._copy_rows(table, rows, row["id"], sweep_id)
        progress = table_named("sweep_progress")
        for point_no, rotation_no in further:
            key = progress.c.point_no == point_no, progress.c.rotation_no == rotation_no
            self.target.execute(delete(progress).where(progress.c.sweep_id == sweep_id, *key))
            rows = Prepared(owned_rows(progress, OWNER).where(*key))
            self._copy_rows(progress, rows, row["id"], sweep_id)
        drop_progress_of_finished_points(self.target, sweep_id)
        return True

    def _extend_tournament(self, row: Record, tournament_id: int) -> bool:
        """Take the source's tables if it has got further, and return whether it had.

        They are taken whole, since other entrants may have been put out there.
        """
        if _progress_of(self.source, row["id"]) <= _progress_of(self.target, tournament_id):
            return False
        self.vet(TOURNAMENTS, row["id"])
        clear_tables(self.target, FIELD_TABLES, tournament_id)
        own_row = update(TournamentRow).filter_by(id=tournament_id)
        self.target.execute(own_row.values(trials=row["trials"], blocks=row["blocks"]))
        for table in FIELD_TABLES:
            self._copy_rows(table, rows_of_owner(table), row["id"], tournament_id)
        return True

    def _require_same_first_rows(self, table: Table, source_id: int, run_id: int) -> None:
        ours = stream(self.target, owned_rows(table, run_id))
        theirs = stream(self.source, owned_rows(table, source_id))
        if any(our_row != their_row for our_row, their_row in zip(ours, theirs, strict=False)):
            raise StorageError(
                f"Run {run_id} here and run {source_id} in {self.source_path} have one uid but "
                "different cards, so nothing was merged. Run `verify` on both files."
            )

    def _copy_rows(self, table: Table, rows: Prepared, source_id: int, owner_id: int) -> None:
        for chunk in self._chunks(rows, source_id):
            self._insert(table, {table.c[0].name: owner_id}, chunk)

    def _insert(self, table: Table, owner: dict[str, int], source_columns: Columns) -> None:
        """Insert rows with this file's deck ids, and without labels, which may be taken here."""
        columns = {name: column for name, column in source_columns.items() if name != "label"}
        if "deck_id" in columns:
            columns["deck_id"] = list(map(self._deck_id, columns["deck_id"]))
        insert_columns(self.target, table, owner, columns)

    def _copy_label(self, family: Family, row: Record, new_id: int) -> None:
        owner = family.labels.c[0]
        label = self.source.scalar(select(family.labels.c.label).where(owner == row["id"]))
        free = free_label(self.target, label, row["uid"], family)
        self.target.execute(update(family.labels).where(owner == new_id).values(label=free))
        if free != label and family is RUNS:
            self.merged.relabelled[new_id] = (label, str(free))
        elif free != label:
            taken = quoted(label)
            log.warning(
                "The label %s was taken, so %s %d is '%s'.", taken, family.noun, new_id, free
            )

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


def _trials_so_far(connection: Connection, sweep_id: int) -> dict[tuple[int, int], int]:
    """How many trials each rotation of each unfinished point has had."""
    columns = SweepProgressRow.point_no, SweepProgressRow.rotation_no, SweepProgressRow.trials
    # A damaged row must reach `vet`, which names it, and not fail in a comparison.
    rows = connection.execute(select(*columns).filter_by(sweep_id=sweep_id))
    return {
        (point_no, rotation_no): trials if isinstance(trials, int) else MAX_TRIALS
        for point_no, rotation_no, trials in rows
    }


def _progress_of(connection: Connection, tournament_id: int) -> tuple[bool, int]:
    """Return whether a tournament is finished, and if not, how many seats have been played."""
    if connection.scalar(select(TournamentStandingRow.rank).filter_by(tournament_id=tournament_id)):
        return True, 0
    played = select(func.count(TournamentSeatRow.wins)).filter_by(tournament_id=tournament_id)
    return False, connection.scalar(played) or 0
