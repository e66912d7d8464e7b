"""Tournaments as a kind of study, and the checks and the replay that verify one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, update

from jackblack_db.core.batch import Progress
from jackblack_db.core.checks import check_sampling
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.runs import Recipe, Record, has_own_strategy
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of, is_unknown, playable_game_of
from jackblack_db.engine.user_code import check_source
from jackblack_db.execution.entrants import BreakdownError
from jackblack_db.stats import pooling
from jackblack_db.stats.measures import Measure
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.rows.integrity import deck_is_whole
from jackblack_db.store.schema.families import FIELD_TABLES, TOURNAMENTS
from jackblack_db.store.schema.sweep_models import (
    TournamentRow,
    TournamentSeatRow,
    TournamentStandingRow,
)
from jackblack_db.studies.compare.side_by_side import TournamentComparison
from jackblack_db.studies.kinds import (
    Kind,
    Replayed,
    Replaying,
    Unplayed,
    reading,
    warn_of_measures,
)
from jackblack_db.studies.references import StudyId
from jackblack_db.studies.row_checks import MismatchError, unplayable_as_mismatch
from jackblack_db.studies.runs.finding import shell_command
from jackblack_db.studies.showings import Showing
from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.sweeps.repeatability import why_a_replay_differs
from jackblack_db.studies.sweeps.schedule import play_points
from jackblack_db.studies.sweeps.workers import guarded_workers
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.finding import Found, found_in
from jackblack_db.studies.tournaments.report import TournamentFormatter
from jackblack_db.studies.tournaments.results import Standings, TournamentResult, tournament_result
from jackblack_db.studies.tournaments.scores import Scorer
from jackblack_db.studies.tournaments.storage import (
    find_tournament,
    stored_contest,
    table_counts_of,
)
from jackblack_db.studies.tournaments.stored_code import lacking_code, with_code
from jackblack_db.studies.tournaments.tournament import Contest, Tournament, checked_time_limit


class TournamentReplay:
    """Its tables are played again, but for those `skipped` for lack of their code.

    An entrant that was put out is not tried again.
    """

    def __init__(self, stored: Tournament, given: Replaying, found: Sequence[Found]) -> None:
        self.stored = stored
        self._connection = connection = given.connection
        with unplayable_as_mismatch():
            _check_intact(connection, stored)
            given.verified_deck(stored.deck_id)
            contest = storage.stored_contest(connection, stored)
        game = playable_game_of(stored, given.games)
        contest = replace(contest, game=game or contest.game, confinement=given.confinement)
        self._contest = with_code(contest, found)
        self.lacking = [entrant.name for entrant in lacking_code(self._contest.survivors)]
        lacking = set(self.lacking)
        self.skipped = [
            n for n in stored.played if game is None or not lacking.isdisjoint(stored.tables[n - 1])
        ]

    def compare(self, progress: Progress) -> int:
        """Return the number of rows that match. Raise `MismatchError` at one that does not."""
        contest, tables = self._contest, sorted(set(self.stored.played) - set(self.skipped))
        try:
            with guarded_workers(None, None, contest.terms if tables else None) as workers:
                for step in play_points(contest.experiment(), tables, workers):
                    for table_no, counts in step.finished.items():
                        self._compare_table(table_no, counts)
                    progress(step.share_done)
        except BreakdownError as error:
            raise MismatchError(f"on a replay, {str(error).rstrip('.')}") from None
        return len(tables) * contest.seats

    def _compare_table(self, table_no: int, counts: Counts) -> None:
        contest, numbers = self._contest, storage.entrant_numbers(self._contest.entrants)
        seat = select(*(getattr(TournamentSeatRow, column) for column in storage.COUNT_COLUMNS))
        seat = seat.filter_by(
            tournament_id=self.stored.id, table_no=table_no, entrant_no=bindparam("n")
        )
        for name, replayed in storage.count_columns(contest, table_no, counts):
            if self._connection.execute(seat, {"n": numbers[name]}).one()._asdict() != replayed:
                place = f"the counts of {name} at table {table_no} differ from its replay"
                raise MismatchError(place + self._likely_cause(contest.tables[table_no - 1]))

    def _likely_cause(self, line_up: Sequence[str]) -> str:
        entrants = [self._contest.by_name[name] for name in line_up]
        varying = [entrant.name for entrant in entrants if not entrant.is_repeatable]
        has_own_code = any(has_own_strategy(entrant.player) for entrant in entrants)
        return why_a_replay_differs(varying) if has_own_code else ""


def intact_tournament(connection: Connection, tournament_id: int) -> Tournament:
    """Return the tournament, once it is known to have playable inputs and rows that fit."""
    stored = storage.find_tournament(connection, tournament_id)
    _check_intact(connection, stored)
    return stored


def _check_intact(connection: Connection, stored: Tournament) -> None:
    try:
        if not deck_is_whole(connection, stored.deck_id):
            raise InputError(f"cards of its deck {stored.deck_id} are missing")
        if not is_unknown(stored):
            _check_fit(stored, storage.stored_contest(connection, stored))
    except InputError as error:
        raise DamagedError(f"tournament {stored.id}", str(error)) from None


def _check_fit(stored: Tournament, contest: Contest) -> None:
    names = [entrant.name for entrant in contest.survivors]
    sittings = Counter(place for table in stored.tables for place in enumerate(table))
    every_place = {(seat, name) for seat in range(stored.seats) for name in names}
    if not sittings or sittings.keys() != every_place or len(set(sittings.values())) > 1:
        raise InputError("its entrants and its tables do not fit together")
    check_sampling(contest.setup_of(stored.tables[0]))
    checked_time_limit(stored.time_limit)
    has_gaps = stored.is_finished and len(stored.played) < len(stored.tables)
    if has_gaps or stored.blocks != contest.blocks:
        raise InputError("its tables and its counts do not fit together")
    rules = contest.game.rules.read(contest.rules)
    for entrant in contest.entrants:
        check_source(entrant.player)
        if entrant.fault is None:
            contest.game.check_seats(contest.players_of((entrant.name,) * stored.seats), rules)
        elif not set(entrant.fault.table or ()) <= contest.by_name.keys():
            raise InputError(f"the table at which {entrant.name} failed has no such entrants")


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
        with found_in(given.strategies, game_of(study)) as found:
            replay = TournamentReplay(study, given, found)
            rows, tables = replay.compare(progress), counted(len(study.played), "table")
        unplayed = Unplayed(len(replay.skipped), tables, replay.lacking)
        return Replayed(rows, unplayed=unplayed if replay.skipped else None)

    def standings(self, connection: Connection, study: Tournament) -> list[Record] | None:
        """Having standings is what marks it as finished, so only playing gives it its first."""
        if is_unknown(study) or not study.is_finished:
            return None
        return Standings(connection, study, stored_contest(connection, study)).stored_rows()

    def showings(self, study: Tournament) -> list[Showing]:
        """An entrant's table is the whole field, since its figure depends on all of them."""
        study_id, seating = StudyId(TOURNAMENTS, study.id), f"each of {study.seats}"
        ranked = [entrant.player for entrant in study.entrants if entrant.fault is None]
        table = Recipe(study.deck_fingerprint, ranked, study.rules, study.seed, study.trials)
        showings = []
        for seat in range(1, len(ranked) + 1):
            showings.append(Showing(study_id, study, table, seat, seating=seating))
        for entrant in study.entrants:
            if entrant.fault:
                alone = table._replace(players=[entrant.player])
                showings.append(Showing(study_id, study, alone, 1, seating=seating))
        return showings

    def counts(
        self, connection: Connection, showings: Sequence[Showing], measure: Measure
    ) -> list[pooling.Counts]:
        stored: Any = showings[0].study
        contest = stored_contest(connection, stored)
        scorer, counts = Scorer(contest, [measure]), []
        # A balanced design adds the luck of its draw, which two tournaments do not share.
        shuffles = stored.deck_fingerprint, stored.seed, not scorer.is_full and stored.uid
        for name in (showing.player.name for showing in showings):
            score = scorer.score(name, table_counts_of(connection, stored, contest, name))
            estimate = score.estimates[measure]
            pairs = pooling.pairs_like(estimate, estimate.out_of or 1)
            counts.append(pooling.Counts(shuffles, stored.trials, pairs, scorer.has_intervals))
        return counts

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
