"""Playing a tournament's tables, and drawing them again whenever an entrant is put out."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np

from jackblack_db.core.batch import Progress
from jackblack_db.core.limits import check_counted_draws
from jackblack_db.core.text import counted
from jackblack_db.execution.entrants import BreakdownError
from jackblack_db.stats.intervals import FEWEST_TRIALS
from jackblack_db.stats.precision import half_width, pilot_seed, trials_needed
from jackblack_db.store.file.database import Database
from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.sweeps.saving import save_as_played
from jackblack_db.studies.sweeps.schedule import play_points
from jackblack_db.studies.sweeps.workers import Workers
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.qualifying import put_out
from jackblack_db.studies.tournaments.scores import Scorer, Showing, counts_by_seat
from jackblack_db.studies.tournaments.stored_code import lacking_code
from jackblack_db.studies.tournaments.tournament import Contest, Entrant, Tournament

log = logging.getLogger(__name__)

_PILOT_TRIALS_IN_ALL, _MOST_PILOT_TRIALS = 20_000, 1_000
# The pilot's interval is only an estimate, so it is taken to be this much wider than it came out.
_MARGIN = 1.15


class Referee:
    """Plays a `contest`, which it replaces whenever it puts an entrant out."""

    def __init__(self, contest: Contest, workers: Workers, progress: Progress) -> None:
        self.contest, self._workers, self._progress = contest, workers, progress
        self._given_a_second_chance: set[str] = set()

    def draw_tables(self) -> None:
        """Seat the survivors, and for a precision choose the trials that they need."""
        while True:
            self.contest = contest = self.contest.seated()
            pilot = _pilot_of(contest)
            try:
                trials = (
                    self._trials_for(pilot, contest.precision)
                    if contest.precision
                    else contest.trials
                )
                break
            except BreakdownError as error:
                self._put_out(error, pilot.seed)
        draws = contest.game.engine.draws_per_trial(contest.setup_of(contest.tables[0]))
        check_counted_draws(draws * trials * len(contest.tables))
        self.contest = replace(contest, trials=trials)

    def play(self, database: Database, tournament_id: int) -> Tournament:
        """Play the tables that are left. However that ends, those finished are saved."""
        while True:
            with database.reading() as connection:
                stored = storage.find_tournament(connection, tournament_id)
            unplayed = sorted(set(range(1, len(stored.tables) + 1)) - set(stored.played))
            if not unplayed:
                return stored
            try:
                steps = play_points(self.contest.experiment(), unplayed, self._workers)
                save_as_played(steps, partial(self._save, database, stored), self._progress)
            except BreakdownError as error:
                self._put_out(error, self.contest.seed)
                self.draw_tables()
                with database.writing() as connection:
                    storage.replace_field(connection, stored, self.contest)

    def _save(
        self,
        database: Database,
        stored: Tournament,
        finished: Mapping[int, Counts],
        _further: object,
    ) -> None:
        if finished:
            with database.writing() as connection:
                storage.save_counts(connection, stored, self.contest, finished)

    def _put_out(self, error: BreakdownError, seed: int) -> None:
        contest = self.contest
        table = tuple(error.names[: contest.seats])
        culprit = table[error.breakdown.seat - 1]
        entrants = [
            put_out(entrant, error.breakdown, table, seed, contest.game.definition)
            if entrant.name == culprit
            else self._without_fault_caused_by(culprit, entrant)
            for entrant in contest.entrants
        ]
        self.contest = replace(contest, entrants=entrants)

    def _without_fault_caused_by(self, culprit: str, entrant: Entrant) -> Entrant:
        """One that failed at the culprit's table might not have without it, so it is let back in.

        That happens only once, or two could take turns for ever.
        """
        met_culprit = entrant.fault and culprit in (entrant.fault.table or ())
        if (
            not met_culprit
            or entrant.name in self._given_a_second_chance
            or lacking_code([entrant])
        ):
            return entrant
        self._given_a_second_chance.add(entrant.name)
        return replace(entrant, fault=None)

    def _trials_for(self, pilot: Contest, precision: float) -> int:
        widest = _MARGIN * self._widest_interval(pilot)
        trials = _rounded_up(trials_needed(pilot.trials, widest, precision))
        tables = counted(len(pilot.tables), "table")
        log.warning("That precision takes %s at each of %s.", counted(trials, "trial"), tables)
        return trials

    def _widest_interval(self, pilot: Contest) -> float:
        tables: defaultdict[str, dict[int, Counts]] = defaultdict(dict)
        numbers = range(1, len(pilot.tables) + 1)
        for step in play_points(pilot.experiment(), numbers, self._workers):
            self._progress(step.share_done)
            for table_no, counts in step.finished.items():
                by_seat = counts_by_seat(pilot, counts)
                for name, own in zip(pilot.tables[table_no - 1], by_seat, strict=True):
                    tables[name][table_no] = own
        main = pilot.game.counting.main
        scorer, widths = Scorer(pilot, [main]), []
        for name, by_table in tables.items():
            in_order = sorted(by_table)
            showing = Showing(in_order, np.array([by_table[table_no] for table_no in in_order]))
            widths.append(half_width(main, scorer.score(name, showing).estimates[main]) or 0)
        return max(widths)


def _pilot_of(contest: Contest) -> Contest:
    """It has its own seed, since trials that chose their own number would bias the intervals."""
    trials = min(
        max(_PILOT_TRIALS_IN_ALL // len(contest.tables), FEWEST_TRIALS), _MOST_PILOT_TRIALS
    )
    return replace(contest, seed=pilot_seed(contest.seed), trials=trials)


def _rounded_up(trials: int) -> int:
    """Round up to two significant digits.

    When an entrant is put out, the rest then often need the same number of trials as before, so
    the tables that were played already can be kept.

    >>> _rounded_up(1_210), _rounded_up(31)
    (1300, 31)
    """
    unit: int = 10 ** (len(str(trials)) - 2)
    return ceil(trials / unit) * unit
