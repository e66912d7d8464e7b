"""A stored marking, and its rows going in and coming out."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import DamagedError, StorageError
from jackblack_db.core.runs import Naming, Record
from jackblack_db.store.queries.lookup import tags_of
from jackblack_db.store.rows.writer import insert_tags, new_identity, refuse_taken_label, store_deck
from jackblack_db.store.schema.families import MARKINGS, owned_rows
from jackblack_db.store.schema.marking_models import MarkingPartRow, MarkingRow, MarkingStudentRow
from jackblack_db.store.schema.models import DeckRow

WHOSE = ("student", "student_id", "file", "source_hash")
_SCORES = ("score", "max_score", "extra_credit_score")
_VERDICT_COLUMNS = (*_SCORES, "matches", "trouble", "cause", "hint", "reason")


class Terms(NamedTuple):
    """All that decides the marks, but for the work."""

    game: str
    seed: int | None
    trials: int
    rules: Record
    points: Record
    settings: Record
    deck: Deck | None


@dataclass(frozen=True)
class Marking:
    """A stored marking. Each of its `students` is a verdict, or only says whose work is waiting."""

    id: int
    uid: str
    created_at: str
    game: str
    label: str | None
    note: str | None
    tags: Sequence[str]
    deck_id: int | None
    deck_source: str | None
    deck_fingerprint: str | None
    seed: int | None
    trials: int
    rules: Record
    points: Record
    settings: Record
    command: str
    version: str
    students: Sequence[Record]
    definition: None = None

    @property
    def verdicts(self) -> list[Record]:
        return [student for student in self.students if "score" in student]

    @property
    def is_finished(self) -> bool:
        return len(self.verdicts) == len(self.students)


def insert_marking(
    connection: Connection, terms: Terms, command: str, naming: Naming, students: Sequence[Record]
) -> int:
    refuse_taken_label(connection, naming.label, MARKINGS)
    row: Record = terms._asdict() | new_identity() | {"label": naming.label, "note": naming.note}
    if deck := row.pop("deck"):
        row |= {"deck_id": store_deck(connection, deck), "deck_source": deck.source}
    marking_id: int = connection.execute(insert(MarkingRow), row | {"command": command}).lastrowid
    insert_tags(connection, MARKINGS, marking_id, naming.tags)
    rows = []
    for number, student in enumerate(students, 1):
        whose = {name: student[name] for name in WHOSE}
        rows.append({"student_no": number, "name": whose.pop("student"), **whose})
    connection.execute(insert(MarkingStudentRow).values(marking_id=marking_id), rows)
    return marking_id


def save_verdict(
    connection: Connection, marking_id: int, student_no: int, verdict: Mapping[str, Any]
) -> None:
    own = {"marking_id": marking_id, "student_no": student_no}
    details = {name: value for name, value in verdict.items() if name not in (*WHOSE, "marks")}
    columns = {name: details.pop(name) for name in _VERDICT_COLUMNS} | {"details": details}
    if not connection.execute(update(MarkingStudentRow).filter_by(**own), columns).rowcount:
        raise StorageError(f"Marking {marking_id} was deleted while it was being made.")
    # Another command may be resuming the same marking.
    connection.execute(delete(MarkingPartRow).filter_by(**own))
    parts = [{**own, "part_no": n, **mark} for n, mark in enumerate(verdict["marks"], 1)]
    connection.execute(insert(MarkingPartRow), parts)


def load_marking(connection: Connection, marking_id: int) -> Marking:
    header = select(MarkingRow, DeckRow.fingerprint.label("deck_fingerprint"))
    header = header.outerjoin(DeckRow).where(MarkingRow.id == marking_id)
    try:
        return Marking(
            **connection.execute(header).one()._asdict(),
            tags=tags_of(connection, MARKINGS, marking_id),
            students=_students(connection, marking_id),
        )
    except (TypeError, ValueError):
        raise DamagedError(f"marking {marking_id}", "its rows cannot be read") from None


def _students(connection: Connection, marking_id: int) -> list[Record]:
    marks = defaultdict(list)
    for part in connection.execute(owned_rows(MarkingPartRow.__table__, marking_id)):
        mark = _with_whole_scores(part._asdict())
        del mark["part_no"]
        marks[mark.pop("student_no")].append(mark)
    students = []
    for found in connection.execute(owned_rows(MarkingStudentRow.__table__, marking_id)):
        row = _with_whole_scores({"student": found.name, **found._asdict()})
        student = {name: row[name] for name in WHOSE}
        if row["score"] is not None:
            student |= {name: row[name] for name in _VERDICT_COLUMNS}
            student |= {**row["details"], "marks": marks[found.student_no]}
        students.append(student)
    return students


def _with_whole_scores(row: Record) -> Record:
    """A whole score then prints as 10, and not as 10.0."""
    whole = (name for name in _SCORES if row.get(name) is not None and row[name] % 1 == 0)
    return row | {name: int(row[name]) for name in whole}
