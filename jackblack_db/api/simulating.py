"""Playing a run and storing it."""

from collections.abc import Iterable

from sqlalchemy import Connection

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.runs import Run, Setup, checked_label, checked_note, checked_tags
from jackblack_db.games.protocol import Game
from jackblack_db.games.registry import game_for
from jackblack_db.store import writer
from jackblack_db.store.database import Database
from jackblack_db.store.lookup import find_run


def simulate(
    database: Database,
    setup: Setup,
    *,
    label: str | None = None,
    tags: Iterable[str] = (),
    note: str | None = None,
    progress: Progress = ignore_progress,
) -> Run:
    """Play `setup` and store every card, in one transaction. Creates the database if need be."""
    game = game_for(setup)
    label = None if label is None else checked_label(label)
    note = checked_note(note) if note else None
    tags = checked_tags(tags)
    with database.writing(create=True) as connection:
        run_id = writer.insert_run(connection, setup, label, note)
        writer.insert_tags(connection, run_id, tags)
        return _store_play(connection, run_id, game, setup, progress)


def _store_play(
    connection: Connection, run_id: int, game: Game, setup: Setup, progress: Progress
) -> Run:
    writer.insert_players(connection, run_id, setup.players)
    writer.insert_batches(connection, run_id, game.play(setup), progress)
    run = find_run(connection, run_id)
    writer.insert_tally(connection, run_id, game.tally(run))
    return run
