"""Finding, describing, editing and deleting runs."""

import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection

from jackblack_db.analysis.damage import blaming_damage, intact_run
from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import checked_label, checked_note, checked_tags
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.limits import MAX_SEED, check_range
from jackblack_db.core.runs import Run, recipe_of
from jackblack_db.core.text import check_choice, quoted
from jackblack_db.engine.registry import GAME_NAMES, game_named
from jackblack_db.store.file.database import DEFAULT_PATH, IN_MEMORY, Database
from jackblack_db.store.queries.history import RunList, list_runs, matching_ids
from jackblack_db.store.queries.lookup import RunRef, find_deck, find_run, find_run_id
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.decks import load_deck

Selection = Sequence[RunRef] | RunFilter
"""Runs named one by one, or described by a filter."""


def runs(
    database: Database,
    wanted: RunFilter = EVERY_RUN,
    *,
    sort: str | None = None,
    descending: bool = False,
    limit: int | None = None,
) -> RunList:
    """A row for each run that passes the filter, newest first unless `sort` names a column."""
    _check_filter(wanted)
    if limit is not None:
        check_range("--limit", limit, 1, MAX_SEED)
    with database.reading() as connection:
        return list_runs(connection, wanted, sort or "id", descending or not sort, limit)


def get_run(database: Database, run: RunRef = "latest") -> Run:
    """Everything that determined a run, but for its deck's cards."""
    with database.reading() as connection:
        return intact_run(connection, run)


def select_runs(database: Database, selection: Selection) -> list[int]:
    """The ids of the chosen runs."""
    with database.reading() as connection:
        return selected_ids(connection, selection)


def stored_deck(database: Database, fingerprint: str) -> Deck:
    """The stored deck whose fingerprint starts with these 8 or more digits."""
    with database.reading() as connection:
        deck_id, source = find_deck(connection, fingerprint)
        deck = load_deck(connection, deck_id, source)
    if not deck.fingerprint.startswith(fingerprint.lower()):
        raise DamagedError(f"deck {deck_id}", "its cards do not match its fingerprint")
    return deck


def repeat_command(run: Run, database: Database | None = None) -> str:
    """The shell command that plays the run again."""
    return shell_command(game_named(run.game).arguments(recipe_of(run)), database)


def edit(
    database: Database,
    run: RunRef,
    *,
    label: str | None = None,
    note: str | None = None,
    add_tags: Iterable[str] = (),
    remove_tags: Iterable[str] = (),
) -> Run:
    """Change a run's label, note or tags. None leaves a label or note alone; "" removes it."""
    label = label and checked_label(label)
    note = note and checked_note(note)
    add_tags, remove_tags = checked_tags(add_tags), checked_tags(remove_tags)
    with database.writing() as connection:
        found = find_run(connection, run)
        if absent := [tag for tag in remove_tags if tag not in found.tags]:
            raise InputError(f"Run {found.id} has no tag {quoted(absent[0])}.")
        if label is not None and label != found.label:
            writer.refuse_taken_label(connection, label)
            writer.update_run(connection, found.id, label=label or None)
        if note is not None:
            writer.update_run(connection, found.id, note=note or None)
        writer.remove_tags(connection, found.id, remove_tags)
        writer.insert_tags(connection, found.id, add_tags)
        return find_run(connection, found.id)


def delete(database: Database, runs: Sequence[RunRef]) -> list[int]:
    """Delete all of these runs or none, and any deck left unused. Returns their ids."""
    with database.writing(deleting=True) as connection:
        run_ids = selected_ids(connection, runs)
        for run_id in run_ids:
            writer.delete_whole(connection, run_id)
        writer.drop_unused_decks(connection)
    return run_ids


@contextmanager
def reading_run(database: Database, run: RunRef) -> Iterator[tuple[Connection, Run]]:
    with database.reading() as connection:
        found = intact_run(connection, run)
        with blaming_damage(connection, found.id):
            yield connection, found


def selected_ids(connection: Connection, selection: Selection) -> list[int]:
    if isinstance(selection, RunFilter):
        _check_filter(selection)
        return matching_ids(connection, selection)
    return list(dict.fromkeys(find_run_id(connection, reference) for reference in selection))


def shell_command(arguments: Sequence[str], database: Database | None) -> str:
    path = DEFAULT_PATH if database is None or database.is_throwaway else database.path
    name = f"./{path}" if str(path) == IN_MEMORY else str(path)
    place = [] if path == DEFAULT_PATH else ["--db", name]
    return shlex.join(["jackblack-db", *arguments, *place])


def _check_filter(wanted: RunFilter) -> None:
    if wanted.game is not None:
        check_choice("--game", wanted.game, GAME_NAMES)
