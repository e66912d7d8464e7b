"""Tournaments as a kind of study."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, func, select, update

from jackblack_db.core.batch import Progress
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import is_unknown
from jackblack_db.stats.measures import WIN_RATE
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import rows_by_owner
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.schema.families import FIELD_TABLES, TOURNAMENTS
from jackblack_db.store.schema.tournament_models import (
    TournamentRow,
    TournamentSeatRow,
    TournamentStandingRow,
)
from jackblack_db.studies.compare.side_by_side import TournamentComparison
from jackblack_db.studies.kinds import (
    Headline,
    Kind,
    Replayed,
    Replaying,
    Unplayed,
    games_by_id,
    reading,
    warn_of_measures,
)
from jackblack_db.studies.row_checks import SIGNS_OF_DAMAGE
from jackblack_db.studies.runs.finding import shell_command
from jackblack_db.studies.tournaments.replay import TournamentReplay, intact_tournament
from jackblack_db.studies.tournaments.report import TournamentFormatter
from jackblack_db.studies.tournaments.results import TournamentResult, tournament_result
from jackblack_db.studies.tournaments.standings import Standings
from jackblack_db.studies.tournaments.storage import find_tournament, stored_contest
from jackblack_db.studies.tournaments.tournament import Tournament


class _Tournaments(Kind[Tournament]):
    family = TOURNAMENTS
    takes_strategies = True

    def load(self, connection: Connection, study_id: int) -> Tournament:
        return find_tournament(connection, study_id)

    def intact(self, connection: Connection, study_id: int) -> Tournament:
        return intact_tournament(connection, study_id)

    def replay(self, study: Tournament, given: Replaying, progress: Progress) -> Replayed:
        if is_unknown(study):
            return Replayed()
        replay = TournamentReplay(study, given)
        rows, tables = replay.compare(progress), counted(len(study.played), "table")
        unplayed = Unplayed(len(replay.skipped), tables, replay.lacking)
        return Replayed(rows, unplayed=unplayed if replay.skipped else None)

    def standings(self, connection: Connection, study: Tournament) -> list[Record] | None:
        """Having standings is what marks it as finished, so only playing gives it its first."""
        if is_unknown(study) or not study.is_finished:
            return None
        return Standings(connection, study, stored_contest(connection, study)).stored_rows()

    def headlines(self, connection: Connection, games: Mapping[int, str]) -> dict[int, Headline]:
        standings = rows_by_owner(connection, TOURNAMENTS.standings, games)
        entrants = rows_by_owner(connection, TOURNAMENTS.players, games, "entrant_no", "name")
        headlines = {}
        for tournament_id, game in games_by_id(connection, TOURNAMENTS, games).items():
            measure = game.objective.ratio
            names = {row.entrant_no: row.name for row in entrants[tournament_id]}
            values = {}
            for row in standings[tournament_id]:
                values[row.entrant_no] = row.win_rate if measure == WIN_RATE else row.goal
            # A damaged tournament is still listed, so that it can be found and deleted.
            with suppress(*SIGNS_OF_DAMAGE):
                if values:
                    best, value = max(values.items(), key=lambda own: measure.merit(own[1]))
                    headlines[tournament_id] = Headline(measure, names[best], value)
        return headlines

    def result(self, database: Database, study_id: StudyRef) -> TournamentResult:
        with reading(database, self, study_id) as (connection, found):
            return tournament_result(connection, found, partial(shell_command, database=database))

    def inputs(self, database: Database, study: Tournament) -> Mapping[str, str]:
        return TournamentFormatter(self.result(database, study.id)).inputs().facts

    def compare(
        self, database: Database, ids: Sequence[int], measures: Sequence[str]
    ) -> TournamentComparison:
        warn_of_measures(measures, "for tournaments")
        return TournamentComparison([self.result(database, study_id) for study_id in ids])

    def has_gone_further(self, copier: Copier, source_id: int, own_id: int) -> bool:
        return _progress_of(copier.source, source_id) > _progress_of(copier.target, own_id)

    def extend(self, copier: Copier, source_id: int, own_id: int) -> None:
        """The tables are taken whole, since other entrants may have been put out there."""
        theirs = copier.source_row(TOURNAMENTS, source_id)
        own_row = update(TournamentRow).filter_by(id=own_id)
        copier.target.execute(own_row.values(trials=theirs["trials"], blocks=theirs["blocks"]))
        copier.replace_rows(FIELD_TABLES, source_id, own_id)


def _progress_of(connection: Connection, tournament_id: int) -> tuple[bool, int]:
    """Return whether a tournament is finished, and if not, how many seats have been played."""
    if connection.scalar(select(TournamentStandingRow.rank).filter_by(tournament_id=tournament_id)):
        return True, 0
    played = select(func.count(TournamentSeatRow.wins)).filter_by(tournament_id=tournament_id)
    return False, connection.scalar(played) or 0


KIND = _Tournaments()
