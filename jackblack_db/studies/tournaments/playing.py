"""Playing a tournament: each entrant is tried alone, and one that fails at a table is put out."""

import io
import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path
from typing import TypeVar

import numpy as np

from jackblack_db.core.batch import Progress
from jackblack_db.core.errors import StrategyError
from jackblack_db.core.limits import MAX_SECONDS_PER_STEP, check_counted_draws
from jackblack_db.core.runs import GameDefinition, Player, Record, has_source, modules_of, setting
from jackblack_db.core.text import counted, normalised, printable
from jackblack_db.engine.registry import game_of
from jackblack_db.execution.entrant_process import ANSWERED_ILLEGALLY, FAILED_TO_LOAD
from jackblack_db.execution.entrants import Breakdown, BreakdownError, EntrantCode, Terms
from jackblack_db.stats.intervals import FEWEST_TRIALS
from jackblack_db.stats.precision import half_width, pilot_seed, trials_needed
from jackblack_db.store.file.database import Database
from jackblack_db.studies.sweeps.figures import Counts
from jackblack_db.studies.sweeps.repeatability import play_twice
from jackblack_db.studies.sweeps.saving import save_as_played
from jackblack_db.studies.sweeps.schedule import play_points
from jackblack_db.studies.sweeps.setup_loaders import LoadingCounter, SetupLoader
from jackblack_db.studies.sweeps.workers import Workers
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.entrants import Entry
from jackblack_db.studies.tournaments.scores import Scorer, TableCounts, counts_by_seat
from jackblack_db.studies.tournaments.stored_code import lacking_code
from jackblack_db.studies.tournaments.tournament import Contest, Entrant, Fault, LineUp, Tournament

log = logging.getLogger(__name__)


_TRIALS_ALONE = 10
# A game that is stuck is stopped sooner than this, so no entrant is blamed for it.
_SECONDS_BEFORE_CALLED_SLOW = MAX_SECONDS_PER_STEP + 10
# An error's message or a line of code can be of any length.
_LONGEST_TEXT = 500


Result = TypeVar("Result")


def qualified(entries: Sequence[Entry], contest: Contest, workers: Workers) -> list[Entrant]:
    """Return the entrants, with all that can be learnt of each at a table of its own copies."""
    futures = [workers.executor.submit(_tried_aloud, entry, contest, workers) for entry in entries]
    running = set(futures)
    while running:
        running -= workers.next_done(running)
    return [future.result() for future in futures]


def put_out(
    entrant: Entrant, breakdown: Breakdown, table: LineUp, seed: int, game: GameDefinition | None
) -> Entrant:
    place = _own_line(entrant.player, breakdown, game)
    fault = Fault(breakdown.status, _shortened(breakdown.reason), breakdown.trial_no, *place)
    if breakdown.trial_no:
        fault = fault._replace(table=table, seed=seed)
    return replace(entrant, fault=fault)


def _tried_aloud(entry: Entry, contest: Contest, workers: Workers) -> Entrant:
    """One that is slow, but within the limit, would otherwise keep everybody waiting unnamed."""
    warning = (
        f"Warning: {entry.entrant.name} is so slow that the tournament may take hours. "
        "Leave it out, or lower --time-limit."
    )
    timer = threading.Timer(_SECONDS_BEFORE_CALLED_SLOW, log.warning, ("%s", warning))
    timer.daemon = True
    timer.start()
    try:
        return _tried(entry, contest, workers)
    finally:
        timer.cancel()


def _tried(entry: Entry, contest: Contest, workers: Workers) -> Entrant:
    entrant, line_up = entry.entrant, (entry.entrant.name,) * contest.seats
    if entrant.fault:
        return entrant
    setup = replace(contest, entrants=[entrant]).setup_of(line_up)
    if not (workers.terms and (entrant.player.code or contest.game.definition)):
        return replace(entrant, behind_best=contest.game.counting.behind_best(setup))
    from jackblack_db.studies.sweeps.guarded_tables import guarded_loader

    try:
        # Each copy must answer for itself, to show whether the copies agree.
        load_setup = guarded_loader(setup, workers.terms._replace(answers_last=False))
    except Exception as error:
        reason = f"It cannot be sent to another process: {error}"
        return replace(entrant, fault=Fault(FAILED_TO_LOAD, _shortened(reason)))
    try:
        entrant = _with_the_files_it_uses(entry, workers)
        _guarded(workers, LoadingCounter(load_setup), [range(min(contest.trials, _TRIALS_ALONE))])
    except BreakdownError as error:
        return put_out(entrant, error.breakdown, line_up, contest.seed, contest.game.definition)
    except StrategyError as error:
        # A strategy file is data, and so is read here. All other strategies fail in a sandbox.
        if entrant.player.code or not has_source(entrant.player):
            raise
        return replace(entrant, fault=Fault(ANSWERED_ILLEGALLY, _shortened(str(error))))
    # These two ask what no table might ask, so a failure in them puts nobody out.
    with suppress(StrategyError):
        if _guarded(workers, play_twice, load_setup):
            return replace(entrant, is_repeatable=False)
        return replace(entrant, behind_best=_guarded(workers, _behind_best, load_setup))
    return entrant


def _with_the_files_it_uses(entry: Entry, workers: Workers) -> Entrant:
    """Only loading a file shows all the modules and data that it takes from beside it."""
    player = entry.entrant.player
    if entry.belongings is None:
        return entry.entrant
    assert player.code
    report = _guarded(workers, _report_on_loading, player.code.decide, workers.terms)
    for warning in _texts_in(report, "warnings"):
        log.warning("%s", _shortened(warning))
    return Entrant(entry.belongings.with_files(_texts_in(report, "files")).given_to(player))


def _texts_in(report: Record, key: str) -> list[str]:
    """The entrant's own process wrote the report, so it may hold anything."""
    return list(map(str, report[key])) if isinstance(report.get(key), list) else []


def _guarded(workers: Workers, task: Callable[..., Result], *arguments: object) -> Result:
    assert workers.strategy_executor
    bound = partial(task, *arguments)
    return workers.strategy_executor.submit(_run_guarded, bound).result()


def _run_guarded(task: Callable[[], Result]) -> Result:
    from jackblack_db.execution.guard import guarding

    with guarding():
        return task()


def _report_on_loading(code: EntrantCode, terms: Terms) -> Record:
    from jackblack_db.execution.guard import GuardedSeat

    return GuardedSeat(1, code, terms).sit_down()


def _behind_best(load_setup: SetupLoader) -> float | None:
    setup = load_setup()
    return game_of(setup).counting.behind_best(setup)


def _own_line(
    player: Player, breakdown: Breakdown, game: GameDefinition | None
) -> tuple[str | None, int | None, str | None]:
    """Return the innermost call that is in the entrant's own files: its file, number and text."""
    file, source = setting(player, "strategy"), setting(player, "source")
    modules = modules_of(player)
    if source is None and game:
        file, source, modules = game.file, game.source, game.modules
    path = Path(file or "")
    texts = {str(path.parent / name): text for name, text in modules.items()} | {str(path): source}
    for file, line_no in breakdown.frames:
        if (shown := printable(normalised(file))) in texts:
            lines = list(io.StringIO(texts[shown]))[line_no - 1 : line_no]
            return shown, line_no, _shortened("".join(lines))
    return None, None, None


def _shortened(text: str) -> str:
    line = " ".join(text.strip().splitlines())
    return printable(line if len(line) <= _LONGEST_TEXT else f"{line[:_LONGEST_TEXT]}...")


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
        table = tuple(error.names[side[0] - 1] for side in contest.sides)
        [culprit] = [
            n for n, s in zip(table, contest.sides, strict=True) if error.breakdown.seat in s
        ]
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
            showing = TableCounts(in_order, np.array([by_table[table_no] for table_no in in_order]))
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
