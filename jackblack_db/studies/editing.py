"""Editing and deleting studies of any kind."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core.checks import checked_label, checked_note, checked_tags
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import RunFilter
from jackblack_db.core.text import quoted
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef, label_owner, tags_of
from jackblack_db.store.rows import writer
from jackblack_db.store.schema.families import Family
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.references import Selection, StudyId, how_many, require, select


class Changes:
    """What to change about studies. None leaves a label or note alone, and "" removes it."""

    def __init__(
        self,
        label: str | None,
        note: str | None,
        add_tags: Iterable[str],
        remove_tags: Iterable[str],
    ) -> None:
        self._label = label and checked_label(label)
        self._note = note and checked_note(note)
        self._added = checked_tags(add_tags)
        self._removed = checked_tags(remove_tags)

    def apply(self, connection: Connection, studies: Sequence[StudyId]) -> None:
        self._check(connection, studies)
        for family, study_id in studies:
            if self._label is not None:
                if label_owner(connection, self._label, family) != study_id:
                    writer.refuse_taken_label(connection, self._label, family)
                writer.update_naming(connection, family, study_id, label=self._label or None)
            if self._note is not None:
                writer.update_naming(connection, family, study_id, note=self._note or None)
            writer.remove_tags(connection, family, study_id, self._removed)
            writer.insert_tags(connection, family, study_id, self._added)

    def _check(self, connection: Connection, studies: Sequence[StudyId]) -> None:
        if self._label and len(studies) > 1:
            raise InputError(
                f"A label names one {_noun_for(studies)}, and {how_many(studies)} are chosen. "
                "Use a tag."
            )
        for tag in self._removed:
            if not any(tag in tags_of(connection, *study) for study in studies):
                lack = f"{str(studies[0]).capitalize()} has no"
                if len(studies) > 1:
                    lack = f"None of these {how_many(studies)} has the"
                raise InputError(f"{lack} tag {quoted(tag)}.")


def _noun_for(studies: Sequence[StudyId]) -> str:
    nouns = {study.family.noun for study in studies}
    return nouns.pop() if len(nouns) == 1 else "study"


def edit(
    database: Database,
    run: StudyRef | Selection,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> Any:
    """Change the label, note or tags of a run, a sweep or a tournament, and return it.

    None leaves a label or note alone; "" removes it. Given a list or a filter, it changes all
    of those or none, and returns a list.
    """
    edited = edit_and_load(database, run, Changes(label, note, add_tags, remove_tags))
    return edited if isinstance(run, list | tuple | RunFilter) else edited[0]


def edit_and_load(
    database: Database, chosen: StudyRef | Selection, changes: Changes, only: Family | None = None
) -> list[Any]:
    with database.writing() as connection:
        studies = require(connection, chosen, only, to_change=True)
        changes.apply(connection, studies)
        return [kind_of(study.family).load(connection, study.id) for study in studies]


def delete(database: Database, runs: Sequence[StudyRef]) -> list[int]:
    """Delete all of these runs, sweeps and tournaments or none, and any deck left unused.

    Returns their ids.
    """
    return delete_chosen(database, runs)


def delete_chosen(
    database: Database, chosen: Sequence[StudyRef], only: Family | None = None
) -> list[int]:
    with database.writing(deleting=True) as connection:
        studies = select(connection, chosen, only, to_change=True)
        delete_found(connection, studies)
    return [study.id for study in studies]


def delete_found(connection: Connection, studies: Iterable[StudyId]) -> None:
    for study in studies:
        writer.delete_whole(connection, *study)
    writer.drop_unused_decks(connection)
