"""Storing, changing and removing runs and decks, and what all kinds of study share."""

import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime
from functools import lru_cache
from itertools import starmap

from sqlalchemy import Connection, Table, delete, insert, literal, select, union, update

from jackblack_db.core.batch import Batch, Progress, as_arrays, columns_of, ignore_progress
from jackblack_db.core.cards import Card, Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.filters import stored_time
from jackblack_db.core.interrupts import stop_if_interrupted
from jackblack_db.core.limits import MAX_NAME_LENGTH
from jackblack_db.core.runs import GameDefinition, Naming, Player, Record, Setup, stored_fields
from jackblack_db.core.text import quoted
from jackblack_db.store.file.connection import stream
from jackblack_db.store.queries.lookup import label_owner
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.schema.families import FAMILIES, PLAY_TABLES, RUNS, Family, table_named
from jackblack_db.store.schema.models import (
    CardRow,
    DeckRow,
    PlayerRow,
    Query,
    RunRow,
    TallyRow,
    TrialRow,
)
from jackblack_db.store.schema.sweep_models import SweepPointRow, SweepProgressRow
from jackblack_db.version import __version__

CARD_COLUMNS = (CardRow.kind, CardRow.face, CardRow.min_value, CardRow.max_value)
_CARDS_PER_BATCH = 20_000
_SHARED_CARDS = 50_000


def store_deck(connection: Connection, deck: Deck) -> int:
    """Return the deck's id, storing the deck first if it is new."""
    fingerprint = deck.fingerprint
    known = connection.scalar(select(DeckRow.id).where(DeckRow.fingerprint == fingerprint))
    if known is not None:
        return known
    new = insert(DeckRow).values(fingerprint=fingerprint, size=len(deck))
    deck_id = connection.execute(new).lastrowid
    for start in range(0, len(deck), _CARDS_PER_BATCH):
        cards = deck.cards[start : start + _CARDS_PER_BATCH]
        columns = {
            "card_no": range(start + 1, start + len(cards) + 1),
            **columns_of(Card._fields, cards),
        }
        insert_columns(connection, table_named("cards"), {"deck_id": deck_id}, as_arrays(columns))
    return deck_id


def load_deck(connection: Connection, deck_id: int, source: str) -> Deck:
    query = select(*CARD_COLUMNS).where(CardRow.deck_id == deck_id).order_by(CardRow.card_no)
    # A large deck repeats its cards, and equal ones can be one object.
    shared_card = lru_cache(maxsize=_SHARED_CARDS)(Card)
    return Deck(list(starmap(shared_card, stream(connection, query))), source)


_UID_DIGITS_PER_LABEL = 8
_TALLY_COLUMNS = {"win": TallyRow.wins, "tie": TallyRow.ties, "loss": TallyRow.losses}


def new_identity() -> Record:
    """Return the columns that say which study this is, and when and by what it was made."""
    now = stored_time(datetime.now(UTC))
    return {"uid": str(uuid.uuid4()), "created_at": now, "version": __version__}


def provenance(connection: Connection, setup: Setup) -> Record:
    """Store the deck, and return the columns that say what was played and when."""
    return new_identity() | {
        "deck_id": store_deck(connection, setup.deck),
        "deck_source": setup.deck.source,
        "seed": setup.seed,
        "trials": setup.trials,
        "rules": dict(setup.rules),
    }


def insert_run(connection: Connection, setup: Setup, naming: Naming, **overrides: str) -> int:
    refuse_taken_label(connection, naming.label)
    own = {"game": setup.game, "label": naming.label, "note": naming.note, **overrides}
    run_id = connection.execute(insert(RunRow), provenance(connection, setup) | own).lastrowid
    insert_tags(connection, RUNS, run_id, naming.tags)
    return run_id


def insert_definition(
    connection: Connection, family: Family, owner_id: int, definition: GameDefinition | None
) -> None:
    if definition is not None:
        connection.execute(insert(family.games), {family.key: owner_id, **asdict(definition)})


def free_label(
    connection: Connection, label: str | None, uid: str, family: Family = RUNS
) -> str | None:
    """Return the label, with the start of its owner's uid appended if it is taken."""
    free, digits = label, _UID_DIGITS_PER_LABEL
    while label_owner(connection, free, family):
        free = suffixed_label(str(label), uid, digits)
        digits += 1
    return free


def suffixed_label(label: str, uid: str, digits: int = _UID_DIGITS_PER_LABEL) -> str:
    suffix = "-" + uid.ljust(digits, "0")[:digits]
    return label[: MAX_NAME_LENGTH - len(suffix)] + suffix


def refuse_taken_label(connection: Connection, label: str | None, family: Family = RUNS) -> None:
    if owner := label_owner(connection, label, family):
        raise InputError(
            f"{family.noun.capitalize()} {owner} already has the label {quoted(str(label))}. "
            "Pick another."
        )


def insert_tags(connection: Connection, family: Family, owner_id: int, tags: Sequence[str]) -> None:
    if tags:
        rows = [{family.key: owner_id, "tag": tag} for tag in tags]
        connection.execute(insert(family.tags).prefix_with("OR IGNORE"), rows)


def insert_players(connection: Connection, run_id: int, players: Sequence[Player]) -> None:
    rows = [
        {"run_id": run_id, "seat": seat, **stored_fields(player)}
        for seat, player in enumerate(players, 1)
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


def is_next(connection: Connection, run_id: int, batch: Batch) -> bool:
    """Whether the batch starts just after the last stored round of a run of one trial."""
    stored = connection.scalar(select(TrialRow.round_count).where(TrialRow.run_id == run_id))
    return stored == int(batch.tables["rounds"]["round_no"][0]) - 1


def append_rounds(
    connection: Connection, run_id: int, setup: Setup, batch: Batch, ending: str
) -> None:
    """Lengthen a run of one trial, and bring its rules, players and tallies up to date."""
    insert_batches(connection, run_id, [batch], ignore_progress)
    trial = {"round_count": int(batch.tables["rounds"]["round_no"][-1]), "ending": ending}
    connection.execute(update(TrialRow).where(TrialRow.run_id == run_id), trial)
    update_run(connection, run_id, rules=dict(setup.rules))
    hands = batch.tables["hands"]
    outcomes = Counter(zip(hands["seat"], hands["outcome"], strict=True))
    for seat, player in enumerate(setup.players, 1):
        own = {"run_id": run_id, "seat": seat}
        connection.execute(update(PlayerRow).filter_by(**own), {"settings": player.settings})
        sums = {
            column: column + outcomes[seat, outcome] for outcome, column in _TALLY_COLUMNS.items()
        }
        connection.execute(update(TallyRow).filter_by(**own).values(sums))


def store_tally(connection: Connection, run_id: int, tally: Query) -> None:
    """Replace a run's rows in `tallies` with the results of the query."""
    connection.execute(delete(TallyRow).where(TallyRow.run_id == run_id))
    found = tally.subquery().c
    rows = select(literal(run_id), found.seat, found.wins, found.ties, found.losses)
    connection.execute(insert(TallyRow).from_select(list(table_named("tallies").c), rows))


def update_run(connection: Connection, run_id: int, **values: object) -> None:
    connection.execute(update(RunRow).where(RunRow.id == run_id).values(values))


def remove_tags(connection: Connection, family: Family, owner_id: int, tags: Sequence[str]) -> None:
    owner, tag = family.tags.c
    connection.execute(delete(family.tags).where(owner == owner_id, tag.in_(tags)))


def update_naming(
    connection: Connection, family: Family, owner_id: int, **texts: str | None
) -> None:
    """Set a study's `label` or `note`."""
    connection.execute(update(family.labels).where(family.labels.c[0] == owner_id).values(texts))


def store_standings(
    connection: Connection, family: Family, owner_id: int, rows: Sequence[Record]
) -> None:
    """Replace a study's standings."""
    clear_tables(connection, [family.standings], owner_id)
    if rows:
        connection.execute(insert(family.standings).values({family.key: owner_id}), rows)


def delete_whole(connection: Connection, family: Family, owner_id: int) -> None:
    """Delete it table by table, which is many times quicker than a cascade."""
    clear_tables(connection, family.children, owner_id)
    connection.execute(delete(family.parent).where(family.parent.c.id == owner_id))


def clear_play(connection: Connection, run_id: int) -> None:
    """Remove what playing a run stored, and keep what its owner wrote about it."""
    clear_tables(connection, PLAY_TABLES, run_id)


def drop_progress_of_finished_points(connection: Connection, sweep_id: int) -> None:
    finished = select(SweepPointRow.point_no).filter_by(sweep_id=sweep_id)
    progress = delete(SweepProgressRow).filter_by(sweep_id=sweep_id)
    connection.execute(progress.where(SweepProgressRow.point_no.in_(finished)))


def drop_unused_decks(connection: Connection) -> None:
    users = {family.parent for family in FAMILIES} | {family.decks for family in FAMILIES}
    in_use = union(*(select(t.c.deck_id).where(t.c.deck_id.is_not(None)) for t in users))
    for deck_id in connection.scalars(select(DeckRow.id).where(DeckRow.id.not_in(in_use))).all():
        connection.execute(delete(CardRow).where(CardRow.deck_id == deck_id))
        connection.execute(delete(DeckRow).where(DeckRow.id == deck_id))


def clear_tables(connection: Connection, tables: Sequence[Table], owner_id: int) -> None:
    # Child tables are cleared first, so that a cascade finds nothing to do.
    for table in reversed(tables):
        connection.execute(delete(table).where(table.c[0] == owner_id))
