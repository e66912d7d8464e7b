"""Markings as a kind of study."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from math import fsum, isclose

from sqlalchemy import Connection, func, select

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Record
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.schema.families import MARKINGS
from jackblack_db.store.schema.marking_models import MarkingStudentRow
from jackblack_db.studies.kinds import Kind, Replayed, Replaying, reading, warn_of_measures
from jackblack_db.studies.markings.comparison import MarkingComparison
from jackblack_db.studies.markings.report import MarkingResult, inputs_of
from jackblack_db.studies.markings.storage import Marking, load_marking
from jackblack_db.studies.row_checks import MismatchError

# Each part's score is rounded to four places.
_ROUNDING = 1e-3


class _Markings(Kind[Marking]):
    family = MARKINGS

    def load(self, connection: Connection, study_id: int) -> Marking:
        return load_marking(connection, study_id)

    def intact(self, connection: Connection, study_id: int) -> Marking:
        marking = load_marking(connection, study_id)
        if damage := _damage_in(marking):
            raise DamagedError(f"marking {study_id}", damage)
        return marking

    def replay(self, study: Marking, given: Replaying, progress: Progress) -> Replayed:
        if damage := _damage_in(study):
            raise MismatchError(damage)
        if study.deck_id is not None:
            given.verified_deck(study.deck_id)
        note = "Only the sums were checked. To check the marks, mark the class again and `compare`."
        return Replayed(len(study.verdicts), note)

    def standings(self, connection: Connection, study: Marking) -> list[Record] | None:
        if not study.is_finished:
            return None
        scores = sorted(verdict["score"] for verdict in study.verdicts)
        rows = []
        for number, verdict in enumerate(study.verdicts, 1):
            rank = len(scores) - bisect_right(scores, verdict["score"]) + 1
            is_leader = rank == 1 and verdict["score"] > 0
            rows.append({"student_no": number, "rank": rank, "is_leader": is_leader})
        return rows

    def result(self, database: Database, study_id: StudyRef) -> MarkingResult:
        with reading(database, self, study_id) as (_, marking):
            return MarkingResult(marking)

    def inputs(self, database: Database, study: Marking) -> Mapping[str, str]:
        return inputs_of(study)

    def compare(
        self, database: Database, ids: Sequence[int], measures: Sequence[str]
    ) -> MarkingComparison:
        warn_of_measures(measures, "for markings")
        return MarkingComparison([self.result(database, study_id).marking for study_id in ids])

    def has_gone_further(self, copier: Copier, source_id: int, own_id: int) -> bool:
        return _number_marked(copier.source, source_id) > _number_marked(copier.target, own_id)

    def extend(self, copier: Copier, source_id: int, own_id: int) -> None:
        tables = [table for table in MARKINGS.children if table is not MARKINGS.tags]
        copier.replace_rows(tables, source_id, own_id)


def _damage_in(marking: Marking) -> str | None:
    if not marking.students:
        return "it has no students"
    for verdict in marking.verdicts:
        parts = {mark["part"]: mark["score"] for mark in verdict["marks"]}
        total = verdict["score"] + (verdict["extra_credit_score"] or 0)
        is_whole = parts.keys() == dict(marking.points).keys()
        if not (is_whole and isclose(fsum(parts.values()), total, abs_tol=_ROUNDING)):
            return f"the parts of {verdict['student']} do not add up to their score"
    return None


def _number_marked(connection: Connection, marking_id: int) -> int:
    marked = select(func.count(MarkingStudentRow.score)).filter_by(marking_id=marking_id)
    return connection.scalar(marked) or 0


KIND = _Markings()
