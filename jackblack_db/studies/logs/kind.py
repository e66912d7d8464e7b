"""Logs as a kind of study."""

import logging
from collections.abc import Mapping, Sequence
from math import isclose, isfinite

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Record, Setup
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import strategy_hash
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.schema.families import LOGS
from jackblack_db.studies.kinds import Kind, Replayed, Replaying, reading, warn_of_measures
from jackblack_db.studies.logs.report import LogComparison, LogResult, inputs_of
from jackblack_db.studies.logs.storage import READ_TABLES, Log, is_part_of, load_log
from jackblack_db.studies.references import StudyId
from jackblack_db.studies.row_checks import MismatchError, unplayable_as_mismatch
from jackblack_db.studies.showings import Showing

log = logging.getLogger(__name__)


class _Logs(Kind[Log]):
    family = LOGS

    def load(self, connection: Connection, study_id: int) -> Log:
        return load_log(connection, study_id)

    def intact(self, connection: Connection, study_id: int) -> Log:
        stored = load_log(connection, study_id)
        means, variances, error, percentile = stored.prospects
        is_sound = all(one.rounds > 0 and 0 < one.hours < float("inf") for one in stored.sessions)
        is_sound &= all(map(isfinite, [*means, *variances, error])) and 0 <= percentile <= 1
        if not (is_sound and any(variances) and min(variances) >= 0):
            raise DamagedError(f"log {study_id}", "its sessions have impossible figures")
        return stored

    def replay(self, study: Log, given: Replaying, progress: Progress) -> Replayed:
        """Only the expectations can be checked. The results are the player's word."""
        game, deck = game_of(study), given.verified_deck(study.deck_id)
        assert game.log_judge
        setup = Setup(study.game, deck, study.recipe.players, study.rules, study.seed, 1)
        with unplayable_as_mismatch():
            again = game.log_judge().prospects(setup, study.sessions, study.total_rounds, progress)
        stored, found = (
            [*p.means, *p.variances, p.error, p.percentile] for p in (study.prospects, again)
        )
        if not all(isclose(a, b, abs_tol=1e-9) for a, b in zip(stored, found, strict=True)):
            raise MismatchError("its expectations differ from those that its seed gives")
        return Replayed(study.trials)

    def standings(self, connection: Connection, study: Log) -> list[Record]:
        result, rounds = (LogResult(study).totals[key] for key in ("result", "rounds"))
        hashed = strategy_hash(study.player)
        return [{"value": 100 * result / rounds, "is_leader": True, "strategy_hash": hashed}]

    def showings(self, study: Log) -> Sequence[Showing]:
        return [Showing(StudyId(LOGS, study.id), study, study.recipe, seat=1)]

    def result(self, database: Database, study_id: StudyRef) -> LogResult:
        with reading(database, self, study_id) as (_, stored):
            return LogResult(stored)

    def inputs(self, database: Database, study: Log) -> Mapping[str, str]:
        return inputs_of(study)

    def compare(
        self, database: Database, ids: Sequence[int], measures: Sequence[str]
    ) -> LogComparison:
        warn_of_measures(measures, "for logs")
        return LogComparison([self.result(database, study_id) for study_id in ids])

    def has_gone_further(self, copier: Copier, source_id: int, own_id: int) -> bool:
        theirs, ours = load_log(copier.source, source_id), load_log(copier.target, own_id)
        if is_part_of(theirs, ours.sessions, ours.file):
            return False
        if not (is_longer := is_part_of(ours, theirs.sessions, theirs.file)):
            log.warning(
                "Warning: log %d has gone on differently in %s, and stays as it is here. Read a "
                "file with the sessions of both.",
                *(own_id, copier.source_path),
            )
        return is_longer

    def extend(self, copier: Copier, source_id: int, own_id: int) -> None:
        copier.replace_rows(READ_TABLES, source_id, own_id)


KIND = _Logs()
