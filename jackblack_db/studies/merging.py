"""Bringing in the studies of another database."""

import logging
from contextlib import ExitStack
from dataclasses import dataclass, field

from sqlalchemy import select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import DamagedError, InputError, StorageError
from jackblack_db.core.paths import (
    is_same_file,
)
from jackblack_db.core.runs import Record
from jackblack_db.core.text import quoted
from jackblack_db.engine.registry import playable_game_of
from jackblack_db.store.file.connection import explained_errors
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import id_by
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.rows.integrity import broken_key, find_orphans
from jackblack_db.store.schema.families import (
    FAMILIES,
    RUNS,
)
from jackblack_db.studies.kinds import Replaying, kind_of, replay, store_missing_standings
from jackblack_db.studies.references import Selection, StudyId, every_study, require
from jackblack_db.studies.row_checks import MismatchError

log = logging.getLogger(__name__)


@dataclass
class Merged:
    """What a merge did.

    `added` maps each id in the other file to its id here. `updated` does the same for a sweep, a
    tournament or a session at the table that had gone further there. `skipped` counts what was
    here already. All three are keyed by table, such as `sweeps`.
    `relabelled` maps a new run's id to its old and new labels.
    """

    added: dict[str, dict[int, int]] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)
    relabelled: dict[int, tuple[str, str]] = field(default_factory=dict)
    updated: dict[str, dict[int, int]] = field(default_factory=dict)


def merge(
    database: Database,
    other: Database,
    *,
    runs: Selection | None = None,
    verify: bool = False,
    progress: Progress = ignore_progress,
) -> Merged:
    """Bring in, in one transaction, what `other` has and `database` lacks. `other` is only read.

    A damaged study is refused. With `verify`, so is any that differs from its replay. Given
    `runs`, which may name studies of any kind in `other`, only those come in.
    """
    if is_same_file(database.path, other.path):
        raise InputError(f"{other.path} is the database itself. Name another file to bring in.")
    with other.snapshot(leave_unchanged=True):
        pass
    studies = None
    if runs is not None:
        # A mistake in the choice must not leave a new, empty database behind.
        with other.reading(leave_unchanged=True) as source:
            studies = require(source, runs)
    with ExitStack() as held:
        # Locking in the order of the paths keeps opposite merges from waiting for each other.
        both = {other: other.reading(leave_unchanged=True), database: database.writing(create=True)}
        order = sorted(both, key=lambda either: either.path.resolve())
        connections = {either: held.enter_context(both[either]) for either in order}
        source = connections[other]
        if orphans := next(find_orphans(source), None):
            raise StorageError(
                f"{other.path} holds rows of the deleted {orphans}, so nothing was merged. "
                "Run `jackblack-db db repair` on that file first."
            )
        with explained_errors(other.path):
            held_there = list(every_study(source))
        chosen = set(held_there if studies is None else studies)
        merger = _Merger(Copier(source, other.path, connections[database]), verify)
        for done, study in enumerate(filter(chosen.__contains__, held_there), 1):
            merger.bring_in(study)
            progress(done / len(chosen))
        store_missing_standings(connections[database])
        return merger.merged


class _Merger:
    def __init__(self, copier: Copier, replays: bool) -> None:
        self._copier = copier
        self._replaying = Replaying(copier.source) if replays else None
        self.merged = Merged()
        for family in FAMILIES:
            table = family.parent.name
            self.merged.added[table] = {}
            self.merged.updated[table] = {}
            self.merged.skipped[table] = 0

    def bring_in(self, study: StudyId) -> None:
        """Copy a study of the other file if it is new, or extend ours if it has gone further."""
        copier, family, table = self._copier, study.family, study.family.parent.name
        row = copier.source_row(*study)
        own_id = id_by(family, "uid").value(copier.target, row["uid"])
        if own_id is None:
            self._refuse_if_damaged(study)
            own_id = copier.copy_whole(family, study.id, row)
            self._copy_label(study, row, own_id)
            self.merged.added[table][study.id] = own_id
        elif kind_of(family).has_gone_further(copier, study.id, own_id):
            self._refuse_if_damaged(study)
            kind_of(family).extend(copier, study.id, own_id)
            self.merged.updated[table][study.id] = own_id
        else:
            self.merged.skipped[table] += 1

    def _copy_label(self, study: StudyId, row: Record, own_id: int) -> None:
        copier, family = self._copier, study.family
        label = row.get("label")
        if family.labels is not family.parent:
            stored = select(family.labels.c.label).where(family.labels.c[0] == study.id)
            label = copier.source.scalar(stored)
        if label is None:
            return
        free = writer.free_label(copier.target, label, row["uid"], family)
        writer.update_naming(copier.target, family, own_id, label=free)
        if free != label:
            new = StudyId(family, own_id)
            log.warning("The label %s was taken, so %s is labelled '%s'.", quoted(label), new, free)
            if family is RUNS:
                self.merged.relabelled[own_id] = (label, str(free))

    def _refuse_if_damaged(self, study: StudyId) -> None:
        source, path, kind = self._copier.source, self._copier.source_path, kind_of(study.family)
        try:
            with explained_errors(path):
                stored = kind.intact(source, study.id)
                problem = broken_key(source, *study)
                if self._replaying and not problem:
                    replay(kind, stored, self._replaying, ignore_progress)
                    if playable_game_of(stored) is None:
                        log.warning(
                            "Warning: %s of %s was not replayed, for lack of its game.", study, path
                        )
        except DamagedError as error:
            problem = error.cause
        except MismatchError as mismatch:
            problem = str(mismatch)
        if problem:
            raise StorageError(f"{path}: {study} is damaged, so nothing was merged: {problem}.")
