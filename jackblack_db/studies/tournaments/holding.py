"""Holding and resuming tournaments, and the public functions that are for them alone."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import TypedDict

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import checked_naming
from jackblack_db.core.errors import GameError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.limits import USUAL_TIME_LIMIT, USUAL_TRIALS_PER_TABLE
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Naming, Record
from jackblack_db.engine.game import Game
from jackblack_db.engine.game_setup import check_direction
from jackblack_db.engine.registry import any_game
from jackblack_db.execution.confinement import USUAL_MEMORY_LIMIT, Confinement, checked_confinement
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import StudyRef
from jackblack_db.store.schema.families import TOURNAMENTS
from jackblack_db.studies.editing import Changes, delete_chosen, edit_and_load
from jackblack_db.studies.kinds import reading
from jackblack_db.studies.listing import StudyList, listed_studies, newest_first, table_of
from jackblack_db.studies.references import select_ids
from jackblack_db.studies.resuming import (
    Wanted,
    check_storable,
    first_match,
    offering_to_resume,
    warn_that_it_is_finished,
)
from jackblack_db.studies.runs.finding import shell_command
from jackblack_db.studies.sweeps.workers import guarded_workers
from jackblack_db.studies.tournaments import storage
from jackblack_db.studies.tournaments.entrants import Entry, entries_of
from jackblack_db.studies.tournaments.finding import Given, found_in
from jackblack_db.studies.tournaments.kind import KIND
from jackblack_db.studies.tournaments.playing import Referee, qualified
from jackblack_db.studies.tournaments.results import (
    Standings,
    TournamentResult,
    resume_command,
    table_rows,
)
from jackblack_db.studies.tournaments.stored_code import playable
from jackblack_db.studies.tournaments.tournament import (
    Contest,
    TooFewEntrantsError,
    Tournament,
    contest_of,
)

_SHOWN = ("id", "game", "label", "entrants", "put_out", "trials", "tables", "played", "leader")


class ListedTournament(TypedDict):
    """A row of `tournaments`. `entrants`, `put_out`, `tables` and `played` are numbers."""

    id: int
    created_at: str
    game: str
    label: str | None
    tags: Sequence[str]
    note: str | None
    entrants: int
    put_out: int
    seats: int
    trials: int
    seed: int
    tables: int
    played: int
    is_finished: bool
    leader: str | None


def tournament(
    database: Database,
    entrants: Sequence[Given],
    *,
    game: Game | FilePath = "jackblack",
    rules: Record | None = None,
    deck: Deck | FilePath | None = None,
    seats: int | None = None,
    trials: int = USUAL_TRIALS_PER_TABLE,
    precision: float | str | None = None,
    seed: int | None = None,
    time_limit: float = USUAL_TIME_LIMIT,
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    label: str | None = None,
    tags: Iterable[str] = (),
    note: str | None = None,
    resume: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> TournamentResult:
    """Rank strategies, given as folders, zips, `.py` files, functions or built-in names.

    The `game` is a name, a file or a `Game`. `trials` is for each table, unless a pilot chooses it
    for a `precision`. An entrant that fails, takes over `time_limit` seconds for a decision or
    uses over `memory_limit` megabytes is put out. A file is confined to a copy of its own work, and
    the paths in `allow`. `resume` finishes the newest with these inputs.
    """
    naming = checked_naming(label, tags, note)
    contest = contest_of(
        any_game(game), rules or {}, deck, seats, trials, precision, seed, time_limit
    )
    confinement = checked_confinement(allow, memory_limit)
    with found_in(entrants, contest.game) as found:
        entries = entries_of(found, contest := replace(contest, confinement=confinement))
        contest = replace(contest, entrants=[entry.entrant for entry in entries])
        if not resume:
            return _hold(database, contest, entries, naming, jobs, scheduler, progress)
    wanted = Wanted(contest.game, seed, contest.trials, contest.precision)
    stopped = first_match(database, KIND, wanted, lambda old: _terms(old) == _terms(contest))
    return _resume(
        database, stopped.id, entrants, [contest.game], confinement, jobs, scheduler, progress
    )


def _hold(
    database: Database,
    contest: Contest,
    entries: Sequence[Entry],
    naming: Naming,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress,
) -> TournamentResult:
    check_storable(database, TOURNAMENTS, naming)
    check_direction(contest.game, contest.setup_of((entries[0].entrant.name,) * contest.seats))
    with guarded_workers(jobs, scheduler, contest.terms) as workers:
        # The files are on this machine, so they are tried here even if a cluster plays the tables.
        here = guarded_workers(None, None, contest.terms) if scheduler else nullcontext(workers)
        with here as local_workers:
            contest = replace(contest, entrants=qualified(entries, contest, local_workers))
        referee = Referee(contest, workers, progress)
        referee.draw_tables()
        with database.writing(create=True) as connection:
            tournament_id = storage.insert_tournament(connection, referee.contest, naming)
            started = storage.find_tournament(connection, tournament_id)
        try:
            _finish(database, started, referee)
        except (GameError, TooFewEntrantsError):
            # Once its inputs are mended it is another tournament, so it could never be resumed.
            delete_tournaments(database, [tournament_id])
            raise
    return tournament_report(database, tournament_id)


def resume_tournament(
    database: Database,
    tournament: StudyRef = "latest",
    *,
    strategies: Sequence[Given] = (),
    game: Game | FilePath | None = None,
    memory_limit: int = USUAL_MEMORY_LIMIT,
    allow: Iterable[FilePath] = (),
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = ignore_progress,
) -> TournamentResult:
    """Play the tables that a stored tournament lacks.

    Name your `strategies` and `game` again, and any `memory_limit` and paths to `allow`.
    """
    confinement = checked_confinement(allow, memory_limit)
    games = [] if game is None else [any_game(game)]
    return _resume(database, tournament, strategies, games, confinement, jobs, scheduler, progress)


def tournament_report(database: Database, tournament: StudyRef = "latest") -> TournamentResult:
    """The standings of a stored tournament. An unfinished one has no ranks or figures."""
    return KIND.result(database, tournament)


def tournament_tables(
    database: Database, tournament: StudyRef = "latest", *, entrants: Iterable[str] = ()
) -> list[Record]:
    """A row for each table at which all those `entrants` sit, with the command for its cards."""
    with reading(database, KIND, tournament) as (connection, found):
        return table_rows(
            connection, found, set(entrants), partial(shell_command, database=database)
        )


def tournaments(
    database: Database,
    wanted: RunFilter = EVERY_RUN,
    *,
    game: str | None = None,
    tags: Iterable[str] = (),
) -> StudyList[ListedTournament]:
    """A row for each tournament that passes the filter, `game` and `tags`, newest first."""
    with database.reading() as connection:
        found = newest_first(connection, TOURNAMENTS, wanted, game, tags)
        listed = listed_studies(connection, {TOURNAMENTS: [one.id for one in found]}, None)
    leaders = {study.id: study.leader for study in listed.studies}
    rows = [_listed(one, leaders[one.id]) for one in found]
    return StudyList(rows, table_of("Tournaments", rows, _SHOWN))


def _listed(found: Tournament, leader: str | None) -> ListedTournament:
    return {
        "id": found.id,
        "created_at": found.created_at,
        "game": found.game,
        "label": found.label,
        "tags": found.tags,
        "note": found.note,
        "entrants": len(found.entrants),
        "put_out": sum(entrant.fault is not None for entrant in found.entrants),
        "seats": found.seats,
        "trials": found.trials,
        "seed": found.seed,
        "tables": len(found.tables),
        "played": len(found.played),
        "is_finished": found.is_finished,
        "leader": leader,
    }


def select_tournaments(database: Database, tournaments: Sequence[StudyRef]) -> list[int]:
    """The ids of these tournaments."""
    return sorted(select_ids(database, tournaments, TOURNAMENTS))


def edit_tournament(
    database: Database,
    tournament: StudyRef,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> Tournament:
    """Change its label, note or tags. None leaves a label or note alone; "" removes it."""
    changes = Changes(label, note, add_tags, remove_tags)
    edited: Tournament = edit_and_load(database, tournament, changes, TOURNAMENTS)[0]
    return edited


def delete_tournaments(database: Database, tournaments: Sequence[StudyRef]) -> list[int]:
    """Delete all of these tournaments or none, and any deck left unused. Returns their ids."""
    return sorted(delete_chosen(database, tournaments, TOURNAMENTS))


def _terms(either: Tournament | Contest) -> object:
    names = [entrant.name for entrant in either.entrants]
    return either.rules, either.deck_fingerprint, either.seats, either.time_limit, names


def _resume(
    database: Database,
    reference: StudyRef,
    strategies: Sequence[Given],
    games: Sequence[Game],
    confinement: Confinement,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress,
) -> TournamentResult:
    with reading(database, KIND, reference) as (connection, found):
        contest = replace(storage.stored_contest(connection, found), confinement=confinement)
    if found.is_finished:
        warn_that_it_is_finished(TOURNAMENTS, found)
    else:
        resume = resume_command(found, partial(shell_command, database=database))
        with found_in(strategies, contest.game) as code:
            contest = playable(found, contest, code, games, resume)
            with guarded_workers(jobs, scheduler, contest.terms) as workers:
                _finish(database, found, Referee(contest, workers, progress))
    return tournament_report(database, found.id)


def _finish(database: Database, started: Tournament, referee: Referee) -> None:
    as_command = partial(shell_command, database=database)
    command = partial(resume_command, started, as_command, referee.contest.confinement.arguments())
    with offering_to_resume("tables", command, unless=(GameError, TooFewEntrantsError)):
        played = referee.play(database, started.id)
        with database.reading() as connection:
            rows = Standings(connection, played, referee.contest).stored_rows()
        with database.writing() as connection:
            storage.save_standings(connection, played, rows)
