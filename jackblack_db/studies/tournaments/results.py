"""A stored tournament's standings, its rows, and the notes that go with them."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations
from math import isnan, perm
from pathlib import Path

from sqlalchemy import Connection

from jackblack_db.core.pages import Command, Page
from jackblack_db.core.runs import Record, setting
from jackblack_db.core.text import check_choice, counted
from jackblack_db.engine.user_code import is_own, strategy_hash
from jackblack_db.execution.rosters import is_export, names_a_student
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import page_lines
from jackblack_db.stats import intervals
from jackblack_db.stats.blocks import with_residuals
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import WIN_RATE, Measure
from jackblack_db.stats.precision import half_width, precision_text
from jackblack_db.stats.ranking import beyond_chance, places
from jackblack_db.studies.sweeps.repeatability import HOW_TO_REPEAT
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.designs import balance_of
from jackblack_db.studies.tournaments.report import (
    TournamentFindings,
    TournamentFormatter,
    for_the_class,
    with_short_names,
)
from jackblack_db.studies.tournaments.scores import Score, Scorer
from jackblack_db.studies.tournaments.stored_code import files_changed_since
from jackblack_db.studies.tournaments.tournament import RANKED, Contest, Entrant, Tournament

log = logging.getLogger(__name__)


class Standings:
    """The figures of a tournament whose tables have all been played."""

    def __init__(self, connection: Connection, stored: Tournament, contest: Contest) -> None:
        self._main, self._scorer = contest.game.objective.ratio, Scorer(contest)
        self._by_name = contest.by_name
        self._numbers = storage.entrant_numbers(contest.entrants)
        self.scores = {
            name: self._scorer.score(
                name, storage.table_counts_of(connection, stored, contest, name)
            )
            for name in self._scorer.places
        }
        estimates = {name: score.estimates[self._main] for name, score in self.scores.items()}
        self._places = places(estimates, self._main)

    def stored_rows(self) -> list[Record]:
        """Return the rows of `tournament_standings`."""
        rows = []
        best = self.scores[next(iter(self._places))].estimates[self._main].value
        for name, score in self.scores.items():
            is_leader = best is not None and score.estimates[self._main].value == best
            goal = Estimate(None) if self._main == WIN_RATE else score.estimates[self._main]
            low, high = self._main.interval(goal)
            rows.append(
                {"entrant_no": self._numbers[name], "rank": self._places[name].rank}
                | WIN_RATE.columns(score.estimates[WIN_RATE])
                | {"goal": goal.value, "goal_low": low, "goal_high": high}
                | {
                    "is_leader": is_leader,
                    "strategy_hash": strategy_hash(self._by_name[name].player),
                }
            )
        return rows

    def figures(self) -> dict[str, Record]:
        """Return each survivor's figures by name, from best to worst."""
        # In a balanced design, two entrants share too few tables to even out their company.
        can_tell = self._scorer.is_full and self._scorer.has_intervals
        wins = clear_wins(self.scores, self._main) if can_tell else None
        return {name: self._figures_of(name, wins) for name in self._places}

    def _figures_of(self, name: str, wins: set[tuple[str, str]] | None) -> Record:
        score, place, rivals = self.scores[name], self._places[name], list(self._places)
        against = {rival: float(score.against[self._scorer.places[rival]]) for rival in rivals}
        row: Record = {counter: score.totals[counter] for counter in storage.TALLY}
        for measure, estimate in score.estimates.items():
            row |= measure.columns(estimate)
        return row | {
            "status": RANKED,
            "rank": place.rank,
            "best_place": place.best,
            "worst_place": place.worst,
            "by_seat": {str(seat): value for seat, value in enumerate(score.by_seat, 1)},
            "head_to_head": {rival: None if isnan(x) else x for rival, x in against.items()},
            "beats": None if wins is None else [rival for rival in rivals if (name, rival) in wins],
        }


def clear_wins(scores: Mapping[str, Score], measure: Measure) -> set[tuple[str, str]]:
    """Return each winner and loser whose gap, at the tables that they shared, is beyond chance.

    The `scores` are in the order of the survivors.
    """
    gaps = {}
    for (place, name), (rival_place, rival) in combinations(enumerate(scores), 2):
        own, other = scores[name], scores[rival]
        lead = float(own.against[rival_place] - other.against[place])
        if not isnan(lead):
            residuals = own.residuals_against[rival_place] - other.residuals_against[place]
            pair = (name, rival) if measure.merit(lead) > 0 else (rival, name)
            gaps[pair] = with_residuals(lead, residuals)
    return set(beyond_chance(gaps))


AsCommand = Callable[[list[str]], str]

UNFINISHED = "unfinished"


class TournamentResult(TournamentFindings, Result):
    """A tournament's standings.

    `rows` has one for each entrant, from best to worst, and then any that were put out. `design`
    says which tables were played, and `warnings` are the `notes` that bear on the answer.
    """

    def records(self) -> list[Record]:
        return self.rows

    def page(self) -> Page:
        return TournamentFormatter(for_the_class(self)).page()

    def remarks(self) -> list[str]:
        return self.notes

    def as_text(self, detail: Detail = BRIEF) -> Iterator[str]:
        """The same description, for the teacher: with paths, and with names that fit."""
        return page_lines(TournamentFormatter(with_short_names(self)).page(), full=detail.full)

    def __repr__(self) -> str:
        stored, entrants = self.tournament, counted(len(self.rows), "entrant")
        return f"<TournamentResult {stored.id}: {stored.game}, {entrants}>"


def tournament_page(result: TournamentResult) -> str:
    """Return a tournament as one self-contained HTML page."""
    return result.as_html()


def tournament_result(
    connection: Connection, stored: Tournament, as_command: AsCommand
) -> TournamentResult:
    contest = storage.stored_contest(connection, stored)
    standings = Standings(connection, stored, contest) if stored.is_finished else None
    figures = standings.figures() if standings else {e.name: {} for e in contest.survivors}
    blank = _blank_row(contest, list(figures))
    in_order = [
        *map(contest.by_name.__getitem__, figures),
        *(e for e in contest.entrants if e.fault),
    ]
    rows = [
        blank | _about(entrant, contest, as_command) | figures.get(entrant.name, {})
        for entrant in in_order
    ]
    warnings = [
        *_if_unfinished(stored, as_command),
        *_about_intervals(contest, standings.scores if standings else {}),
        *_if_a_rank_is_wide(rows),
        *_if_unrepeatable(contest),
    ]
    design = _design(contest)
    return TournamentResult(stored, rows, design, warnings, [*warnings, design])


def table_rows(
    connection: Connection, stored: Tournament, entrants: set[str], as_command: AsCommand
) -> list[Record]:
    """Return a row for each table that has all these entrants, with lists in seat order."""
    contest = storage.stored_contest(connection, stored)
    for name in sorted(entrants):
        check_choice("The entrant", name, [entrant.name for entrant in contest.survivors])
    tables = {n: table for n, table in enumerate(stored.tables, 1) if entrants <= set(table)}
    if changed := files_changed_since(contest, set().union(*tables.values())):
        log.warning(
            "Warning: these files have changed or moved, so their commands will not give these "
            "counts: %s.",
            ", ".join(changed),
        )
    main = contest.game.counting.main
    tallies = storage.tallies_of(connection, stored, None if main == WIN_RATE else main.numerator)
    figures = storage.TALLY if main == WIN_RATE else (*storage.TALLY, "goal")
    return [
        {
            "table": table_no,
            "names": list(line_up),
            **{
                counter: [tallies[table_no, seat][counter] for seat in range(1, stored.seats + 1)]
                for counter in figures
            },
            "command": as_command(contest.arguments_for(line_up, stored.seed, stored.trials)),
        }
        for table_no, line_up in tables.items()
    ]


def resume_command(stored: Tournament, as_command: AsCommand, options: Sequence[str] = ()) -> str:
    """It names the entrants' folders and the game again, since stored code is never run."""
    files = filter(is_own, (setting(entrant.player, "strategy") for entrant in stored.entrants))
    words = ["tournament", "--resume", str(stored.id)]
    for folder in dict.fromkeys(str(_export_of(Path(file))) for file in files):
        words += ["--strategy", folder]
    if stored.definition and stored.definition.file:
        words += ["--game-file", stored.definition.file]
    return as_command([*words, *options])


def _export_of(file: Path) -> Path:
    """Return a file's folder, or the zip or the export that it was unpacked from."""
    is_unpacked = any(up.is_file() or names_a_student(up) for up in file.parents)
    return next(filter(is_export, file.parents), file.parent) if is_unpacked else file.parent


def _blank_row(contest: Contest, survivors: Sequence[str]) -> Record:
    """Every row has the same keys, in the same order, as CSV needs."""
    row: Record = {"name": None, "rank": None, "status": UNFINISHED}
    for measure in contest.game.counting.measures:
        row |= measure.columns(Estimate(None)) if measure.denominator else {}
    row |= dict.fromkeys((*storage.TALLY, "best_place", "worst_place", "behind_best", "strategy"))
    row |= {"exploitability": None} if contest.game.definition else {}
    row |= dict.fromkeys(("reason", "trial", "file", "line", "code", "command", "beats"))
    row["by_seat"] = dict.fromkeys(map(str, range(1, contest.seats + 1)))
    row["head_to_head"] = dict.fromkeys(survivors)
    return row


def _about(entrant: Entrant, contest: Contest, as_command: AsCommand) -> Record:
    """Return what is known without any counts. The command repeats the fault, if there was one."""
    player, fault = entrant.player, entrant.fault
    row = {"name": player.name, "strategy": str(setting(player, "strategy") or player.max_hit)}
    if fault is None:
        key = "exploitability" if contest.game.definition else "behind_best"
        return row | {key: entrant.behind_best}
    if fault.table and fault.trial_no and fault.seed is not None:
        row["command"] = as_command(contest.arguments_for(fault.table, fault.seed, fault.trial_no))
    place = {"trial": fault.trial_no, "file": fault.file, "line": fault.line_no, "code": fault.line}
    return row | {"status": fault.status, "reason": fault.reason} | place


def _design(contest: Contest) -> str:
    scorer, played = Scorer(contest), counted(len(contest.tables), "table")
    size = f"{played} of {contest.seats}, with the same {counted(contest.trials, 'trial')} at each"
    if scorer.is_full:
        return f"Every ordered table is played: {size}."
    before, just_before = map(_times, balance_of(scorer.tables.tolist(), len(scorer.places)))
    return (
        f"There are too many ordered tables ({perm(len(scorer.places), contest.seats):,}), so a "
        f"balanced design is played: {size}. Every entrant has every seat equally often. It sits "
        f"before each other {before}, and directly before {just_before}. The intervals allow for "
        "the luck of the draw."
    )


def _times(extremes: tuple[int, int]) -> str:
    fewest, most = extremes
    return counted(most, "time") if fewest == most else f"{fewest:,} to {most:,} times"


def _if_unfinished(stored: Tournament, as_command: AsCommand) -> Iterator[str]:
    if not stored.is_finished:
        left = len(stored.tables) - len(stored.played)
        yield f"It is unfinished, with {left:,} of {len(stored.tables):,} tables left. To go on:"
        yield Command(resume_command(stored, as_command))


def _about_intervals(contest: Contest, scores: Mapping[str, Score]) -> Iterator[str]:
    if reason := intervals.why_no_interval(contest.trials, contest.seed):
        yield f"There are no intervals, so all share one rank: {reason} a table."
    main = contest.game.counting.main
    widest = max((half_width(main, s.estimates[main]) or 0 for s in scores.values()), default=0)
    if contest.precision and widest > contest.precision:
        yield (
            f"The widest interval is {precision_text(main, widest)}, which is more than the "
            f"{precision_text(main, contest.precision)} that the pilot aimed at."
        )


def _if_a_rank_is_wide(rows: Sequence[Record]) -> Iterator[str]:
    if any((row["best_place"] or 0) > (row["rank"] or 0) for row in rows):
        yield (
            "Some share a rank though one is likely ahead, since a new rank needs a clear gap "
            "between all above and all below. See which places each could have, or play more "
            "trials."
        )


def _if_unrepeatable(contest: Contest) -> Iterator[str]:
    if names := [entrant.name for entrant in contest.survivors if not entrant.is_repeatable]:
        yield (
            f"{', '.join(names)} answered differently when the same trials were replayed, so "
            f"everybody's figures will differ a little each time, and will not verify. "
            f"{HOW_TO_REPEAT}"
        )
