"""The report of a study of any kind."""

from typing import Any

from jackblack_db.core.errors import InputError
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.references import find
from jackblack_db.studies.runs import reporting
from jackblack_db.studies.runs.reporting import Rounds


def report(
    database: Database, run: StudyRef = "latest", *, rounds: Rounds = None, trial: int | None = None
) -> Any:
    """A run's report as a dictionary with the keys of `Report`, or another study's result.

    `rounds` is True for all, False for none, or a `range`. `trial` picks that trial's rounds
    instead. The figures always cover the whole run. A sweep gives a `SweepResult`, a
    tournament a `TournamentResult`, a marking a `MarkingResult`, and a log a `LogResult`.
    """
    with database.reading() as connection:
        study = find(connection, run)
    if study.family is RUNS:
        return reporting.report(database, study.id, rounds=rounds, trial=trial)
    if rounds or trial is not None:
        raise InputError(f"A {study.family.noun} keeps no cards, so it has no rounds to show.")
    return kind_of(study.family).result(database, study.id)
