"""Marking a class on every core, and saving each student's verdict as it comes."""

from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import as_completed
from contextlib import closing
from functools import partial
from typing import Any, Protocol, Self

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.runs import Naming, Record
from jackblack_db.core.text import printable
from jackblack_db.execution.processes import process_pool
from jackblack_db.execution.rosters import Work
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import all_ids
from jackblack_db.store.schema.families import MARKINGS
from jackblack_db.studies.listing import some_of
from jackblack_db.studies.markings.kind import KIND
from jackblack_db.studies.markings.report import MarkingResult
from jackblack_db.studies.markings.storage import Marking, Terms, insert_marking, save_verdict
from jackblack_db.studies.resuming import (
    check_storable,
    offering_to_resume,
    warn_that_it_is_finished,
)
from jackblack_db.studies.runs.finding import shell_command


class Marker(Protocol):
    """What marks one student's work. A copy of it goes to each worker."""

    @property
    def terms(self) -> Terms: ...

    def with_seed(self, seed: int | None) -> Self: ...

    def arguments(self) -> list[str]:
        """The options of `check` that give these terms."""

    def verdict(self, work: Work, progress: Progress = ignore_progress) -> Mapping[str, Any]: ...


_markers_here: list[Marker] = []


def whose(work: Work) -> Record:
    names = {"student": work.student, "student_id": work.student_id}
    return names | {"file": work.file, "source_hash": work.source_hash()}


def verdicts_on(
    marker: Marker, works: Sequence[Work], processes: int, progress: Progress
) -> Generator[tuple[int, Mapping[str, Any]], None, None]:
    """Yield each verdict as soon as it is reached, with its work's place in the list."""
    if min(processes, len(works)) <= 1:
        for place, work in enumerate(works):
            yield place, marker.verdict(work, partial(_advance, progress, place, len(works)))
        return
    with process_pool(min(processes, len(works)), partial(_take_up, marker)) as pool:
        places = {pool.submit(_verdict_here, work): place for place, work in enumerate(works)}
        for done, future in enumerate(as_completed(places), 1):
            yield places.pop(future), future.result()
            progress(done / len(works))


def _advance(progress: Progress, done: int, total: int, share: float) -> None:
    progress((done + share) / total)


def _take_up(marker: Marker) -> None:
    _markers_here.append(marker)


def _verdict_here(work: Work) -> Mapping[str, Any]:
    return _markers_here[-1].verdict(work)


def start(
    database: Database, marker: Marker, works: Sequence[Work], paths: Sequence[str], naming: Naming
) -> Marking:
    """Store the class, with nobody marked yet. `paths` are where the user said that it is."""
    check_storable(database, MARKINGS, naming)
    students = list(map(whose, works))
    command = printable(shell_command(["check", *paths, *marker.arguments()], database))
    terms = marker.terms
    with database.writing(create=True) as connection:
        return KIND.load(connection, insert_marking(connection, terms, command, naming, students))


def stopped_marking(
    database: Database, terms: Terms, works: Sequence[Work], seed: int | None
) -> Marking:
    """Find the newest marking of this work on these terms, an unfinished one first."""
    wanted = terms.rules, terms.points, terms.settings, terms.deck and terms.deck.fingerprint
    with database.reading() as connection:
        stored = [KIND.intact(connection, n) for n in reversed(all_ids(connection, MARKINGS))]
    handed_in = [(work.student, work.source_hash()) for work in works]
    refusal = None
    for old in sorted(stored, key=lambda marking: marking.is_finished):
        terms_then = old.rules, old.points, old.settings, old.deck_fingerprint
        if terms_then != wanted or (old.seed is not None and seed not in (None, old.seed)):
            continue
        then = [(student["student"], student["source_hash"]) for student in old.students]
        if then == handed_in:
            return old
        changed = some_of(sorted({name for name, _ in set(then) ^ set(handed_in)}))
        refusal = refusal or InputError(
            f"The class has changed since marking {old.id} began: see {changed or 'its order'}. "
            "Leave out --resume to mark it afresh."
        )
    raise refusal or NotFoundError(
        "No stored marking has these options. Leave out --resume to start one."
    )


def finish(
    database: Database,
    marking: Marking,
    marker: Marker,
    works: Sequence[Work],
    processes: int,
    progress: Progress,
) -> MarkingResult:
    """Mark those who are still waiting."""
    waiting = [n for n, student in enumerate(marking.students) if "score" not in student]
    if not waiting:
        warn_that_it_is_finished(MARKINGS, marking)
    verdicts = verdicts_on(marker, [works[n] for n in waiting], processes, progress)
    with (
        offering_to_resume("students", lambda: f"{marking.command} --resume", unless=()),
        closing(verdicts),
    ):
        for place, verdict in verdicts:
            with database.writing() as connection:
                save_verdict(connection, marking.id, waiting[place] + 1, verdict)
        with database.writing() as connection:
            KIND.store_standings(connection, KIND.load(connection, marking.id))
    return KIND.result(database, marking.id)
