"""Playing a run and storing it."""

import logging
import uuid
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import Connection

from jackblack_db.core.batch import Batch, Progress, ignore_progress
from jackblack_db.core.checks import checked_naming
from jackblack_db.core.errors import NotFoundError
from jackblack_db.core.runs import Run, Setup
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import checked_setup
from jackblack_db.engine.rules import warn_of_unused_rules
from jackblack_db.engine.strategies import keeping_prints_out
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import find_run, run_with_uid
from jackblack_db.store.rows import writer
from jackblack_db.store.schema.families import RUNS
from jackblack_db.studies.runs.reporting import with_report
from jackblack_db.studies.runs.standings import store_standings, store_tallies

log = logging.getLogger(__name__)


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
    game, setup = checked_setup(setup)
    naming = checked_naming(label, tags, note)
    warn_of_unused_rules([(game.rules.read(setup.rules), setup.players)])
    with database.writing(create=True) as connection:
        run_id = writer.insert_run(connection, setup, naming)
        run = _store_play(connection, run_id, game, setup, progress)
    return with_report(database, run)


class GrowingRun:
    """A run that people are still playing. No lock is held between one write and the next."""

    def __init__(
        self, database: Database, label: str | None, tags: Iterable[str], note: str | None
    ) -> None:
        self.database = database
        self._naming = checked_naming(label, tags, note)
        self._uid = str(uuid.uuid4())
        self._stored: Setup | None = None
        # Find out now, not after someone has played a round, that the run cannot be stored.
        if database.check_writable(create=True):
            with database.reading() as connection:
                writer.refuse_taken_label(connection, self._naming.label)

    def store(self, setup: Setup) -> None:
        """Make the stored run equal `setup`, whole or not at all, by playing it from the start."""
        if setup == self._stored:
            return
        with self.database.writing(create=True) as connection:
            self._rewrite(connection, setup)
        self._stored = setup

    def append(self, setup: Setup, batch: Batch, ending: str) -> None:
        """Add the newest round of the run's one trial, without touching the earlier rounds.

        `setup` must replay the sitting so far, and not change afterwards. `batch` is the round's
        rows, from one `Recorder` that lasts the sitting and never ends its trial: the trial's row
        is written here, with this `ending`. The tallies grow by the `outcome` of each hand.

        Repeating a call, as after Ctrl-C, is harmless. If the file lacks earlier rounds, such as
        when the run was deleted meanwhile, `setup` is stored whole.
        """
        if setup == self._stored:
            return
        with self.database.writing(create=True) as connection:
            run_id = run_with_uid(connection, self._uid)
            if run_id and writer.is_next(connection, run_id, batch):
                writer.append_rounds(connection, run_id, setup, batch, ending)
                store_standings(connection, find_run(connection, run_id))
            else:
                self._rewrite(connection, setup)
        self._stored = setup

    @property
    def was_stored(self) -> bool:
        return self._stored is not None

    def find_id(self) -> int | None:
        """None if the run has been deleted since it was last stored."""
        with suppress(NotFoundError), self.database.reading() as connection:
            return run_with_uid(connection, self._uid)
        return None

    def _rewrite(self, connection: Connection, setup: Setup) -> None:
        game, setup = checked_setup(setup)
        run_id = run_with_uid(connection, self._uid)
        if run_id is None:
            run_id = self._start(connection, setup)
        else:
            writer.clear_play(connection, run_id)
            writer.update_run(connection, run_id, rules=dict(setup.rules))
        _store_play(connection, run_id, game, setup, ignore_progress)

    def _start(self, connection: Connection, setup: Setup) -> int:
        wanted = self._naming.label
        if self._stored is None:
            label, why = writer.free_label(connection, wanted, self._uid), "Its label was taken"
        else:
            self._uid = str(uuid.uuid4())
            label = writer.suffixed_label(wanted or "sitting", self._uid)
            why = "Its run was deleted"
        naming = replace(self._naming, label=label)
        run_id = writer.insert_run(connection, setup, naming, uid=self._uid)
        if label != wanted:
            log.warning("%s meanwhile, so the sitting is kept as run %d, '%s'.", why, run_id, label)
        return run_id


def _store_play(
    connection: Connection, run_id: int, game: Game, setup: Setup, progress: Progress
) -> Run:
    writer.insert_definition(connection, RUNS, run_id, game.definition)
    writer.insert_players(connection, run_id, setup.players)
    writer.insert_batches(
        connection, run_id, keeping_prints_out(setup, game.engine.rows(setup)), progress
    )
    run = find_run(connection, run_id)
    store_tallies(connection, run)
    return run
