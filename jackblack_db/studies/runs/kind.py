"""Runs as a kind of study."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Table, func, select

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import StorageError
from jackblack_db.core.runs import Record, Run, has_own_strategy, recipe_of, run_record
from jackblack_db.engine.inputs import run_inputs
from jackblack_db.engine.registry import game_of, playable_game_of
from jackblack_db.output.tables import paragraph
from jackblack_db.stats.measures import Measure
from jackblack_db.store.file.connection import stream
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.queries.prepared import OWNER, Prepared, rows_of_owner
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.rows.integrity import broken_key
from jackblack_db.store.schema.families import (
    PLAY_TABLES,
    RUNS,
    owned_rows,
    table_named,
    tables_of_run,
)
from jackblack_db.store.schema.models import RoundRow
from jackblack_db.studies.kinds import (
    Description,
    Kind,
    Replayed,
    Replaying,
    blaming_damage,
)
from jackblack_db.studies.references import StudyId
from jackblack_db.studies.row_checks import MismatchError, unplayable_as_mismatch
from jackblack_db.studies.runs.damage import check_tallies, intact_run, replay_run
from jackblack_db.studies.runs.finding import repeat_command, repeat_needs
from jackblack_db.studies.runs.reporting import report
from jackblack_db.studies.runs.standings import (
    standings_of,
    store_tallies,
)
from jackblack_db.studies.showings import Showing

if TYPE_CHECKING:
    from jackblack_db.stats.pooling import Counts

_NOT_ASKED = "It was replayed from its stored decisions; no strategy was asked again."


class _Runs(Kind[Run]):
    family = RUNS
    sums = "tallies"

    def load(self, connection: Connection, study_id: int) -> Run:
        return find_run(connection, study_id)

    def load_to_rank(self, connection: Connection, study_id: int) -> Run:
        """Its tallies are counted already."""
        return self.load(connection, study_id)

    def intact(self, connection: Connection, study_id: int) -> Run:
        return intact_run(connection, study_id)

    def replay(self, study: Run, given: Replaying, progress: Progress) -> Replayed:
        """Without its game nothing is replayed, and the rows are checked against each other."""
        connection, rows = given.connection, 0
        with unplayable_as_mismatch():
            deck = given.verified_deck(study.deck_id)
        if game := playable_game_of(study, given.games):
            rows = replay_run(connection, game, study, deck, progress)
        elif broken := broken_key(connection, RUNS, study.id):
            raise MismatchError(broken)
        seats = [seat for seat, *_ in rows_of_owner(RUNS.players).rows(connection, study.id)]
        if seats != list(study.names):
            raise MismatchError("the seats in players do not count up from 1")
        return Replayed(rows, _NOT_ASKED if any(map(has_own_strategy, study.players)) else None)

    def standings(self, connection: Connection, study: Run) -> list[Record]:
        return [standing._asdict() for standing in standings_of(connection, study)]

    def check_sums(self, connection: Connection, study: Run) -> int:
        return check_tallies(connection, study) + super().check_sums(connection, study)

    def recount(self, connection: Connection, study: Run) -> None:
        store_tallies(connection, study)

    def showings(self, study: Run) -> list[Showing]:
        study_id, table = StudyId(RUNS, study.id), recipe_of(study)
        seats = range(1, len(study.players) - game_of(study).house_seats + 1)
        return [Showing(study_id, study, table, seat) for seat in seats]

    def counts(
        self, connection: Connection, showings: Sequence[Showing], measure: Measure
    ) -> list["Counts"]:
        # That needs NumPy, which few commands on runs do.
        from jackblack_db.studies.runs.counts import counts_by_seat

        run: Any = showings[0].study
        return counts_by_seat(connection, run, [showing.seat for showing in showings], measure)

    def result(self, database: Database, study_id: int) -> Any:
        return report(database, study_id)

    def inputs(self, database: Database, study: Run) -> Mapping[str, str]:
        return run_inputs(study).facts

    def describe(self, database: Database, study: Run) -> Description:
        command, needs = repeat_command(study, database), repeat_needs(study, database)
        return Description(
            {"kind": RUNS.noun, **run_record(study), "command": command, "needs": needs},
            {**super().describe(database, study).facts, "rounds played": study.rounds},
            paragraph(" ".join(["To repeat it, run the command below.", *needs])) + command,
        )

    def compare(self, database: Database, ids: Sequence[int], measures: Sequence[str]) -> Any:
        # Every command on runs loads this module, and few of them compare.
        from jackblack_db.studies.compare.runs import compare_runs

        with database.reading() as connection, blaming_damage(connection, RUNS, ids):
            return compare_runs(connection, [intact_run(connection, n) for n in ids], measures)

    def compare_within(self, database: Database, study_id: int, measures: Sequence[str]) -> Any:
        return self.compare(database, [study_id], measures)

    def tables(self, study: Run) -> Sequence[Table]:
        return tables_of_run(game_of(study).engine.own_tables)

    def has_gone_further(self, copier: Copier, source_id: int, own_id: int) -> bool:
        """That happens to a session that was still being played at an earlier merge."""
        theirs = _last_round().value(copier.source, source_id) or 0
        return bool(theirs > (_last_round().value(copier.target, own_id) or 0))

    def extend(self, copier: Copier, source_id: int, own_id: int) -> None:
        ours = stream(copier.target, owned_rows(table_named("draws"), own_id))
        theirs = stream(copier.source, owned_rows(table_named("draws"), source_id))
        if any(our_row != their_row for our_row, their_row in zip(ours, theirs, strict=False)):
            raise StorageError(
                f"Run {own_id} here and run {source_id} in {copier.source_path} have one uid but "
                "different cards, so nothing was merged. Run `verify` on both files."
            )
        rules = json.loads(copier.source_row(RUNS, source_id)["rules"])
        writer.update_run(copier.target, own_id, rules=rules)
        copier.replace_rows(PLAY_TABLES, source_id, own_id)


@cache
def _last_round() -> Prepared:
    return Prepared(select(func.max(RoundRow.round_no)).where(RoundRow.run_id == OWNER))


KIND = _Runs()
