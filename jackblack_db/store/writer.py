"""Storing a run."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, literal, select

from jackblack_db.core.batch import Batch, Progress
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import stored_time
from jackblack_db.core.interrupts import stop_if_interrupted
from jackblack_db.core.limits import MAX_NAME_LENGTH
from jackblack_db.core.runs import Naming, Player, Record, Setup
from jackblack_db.core.text import quoted
from jackblack_db.store.aggregates import Query
from jackblack_db.store.bulk import insert_columns
from jackblack_db.store.decks import store_deck
from jackblack_db.store.models import PlayerRow, RunRow, TagRow, TallyRow
from jackblack_db.store.schema import table_named
from jackblack_db.version import __version__

_UID_DIGITS_IN_A_LABEL = 8


def provenance(connection: Connection, setup: Setup) -> Record:
    """The columns that say what was played, when and by which release. Stores the deck."""
    return {
        "uid": str(uuid.uuid4()),
        "created_at": stored_time(datetime.now(UTC)),
        "deck_id": store_deck(connection, setup.deck),
        "deck_source": setup.deck.source,
        "seed": setup.seed,
        "trials": setup.trials,
        "rules": dict(setup.rules),
        "version": __version__,
    }


def insert_run(connection: Connection, setup: Setup, naming: Naming, **overrides: str) -> int:
    refuse_taken_label(connection, naming.label)
    own = {"game": setup.game, "label": naming.label, "note": naming.note, **overrides}
    run_id = connection.execute(insert(RunRow), provenance(connection, setup) | own).lastrowid
    insert_tags(connection, run_id, naming.tags)
    return run_id


def label_owner(connection: Connection, label: str | None) -> int | None:
    if label is None:
        return None
    return connection.scalar(select(RunRow.id).where(RunRow.label == label))


def free_label(connection: Connection, label: str | None, uid: str) -> str | None:
    """The label itself, or if that is taken, the label and the start of the run's uid."""
    free, digits = label, _UID_DIGITS_IN_A_LABEL
    while label_owner(connection, free):
        free = suffixed_label(str(label), uid, digits)
        digits += 1
    return free


def suffixed_label(label: str, uid: str, digits: int = _UID_DIGITS_IN_A_LABEL) -> str:
    suffix = "-" + uid.ljust(digits, "0")[:digits]
    return label[: MAX_NAME_LENGTH - len(suffix)] + suffix


def refuse_taken_label(connection: Connection, label: str | None) -> None:
    if owner := label_owner(connection, label):
        raise InputError(f"Run {owner} already has the label {quoted(str(label))}. Pick another.")


def insert_tags(connection: Connection, run_id: int, tags: Sequence[str]) -> None:
    if tags:
        rows = [{"run_id": run_id, "tag": tag} for tag in tags]
        connection.execute(insert(TagRow).prefix_with("OR IGNORE"), rows)


def insert_players(connection: Connection, run_id: int, players: Sequence[Player]) -> None:
    rows = [
        {"run_id": run_id, "seat": seat, **vars(player)} for seat, player in enumerate(players, 1)
    ]
    connection.execute(insert(PlayerRow), rows)


def insert_batches(
    connection: Connection, run_id: int, batches: Iterable[Batch], progress: Progress
) -> None:
    for batch in batches:
        stop_if_interrupted()
        for name, columns in batch.tables.items():
            insert_columns(connection, table_named(name), {"run_id": run_id}, columns)
        progress(batch.share_done)


def store_tally(connection: Connection, run_id: int, tally: Query) -> None:
    connection.execute(delete(TallyRow).where(TallyRow.run_id == run_id))
    found = tally.subquery().c
    rows = select(literal(run_id), found.seat, found.wins, found.ties, found.losses)
    connection.execute(insert(TallyRow).from_select(list(table_named("tallies").c), rows))
