"""Finding stored runs."""

import json
from functools import cache

from sqlalchemy import ColumnElement, Connection, false, func, select

from jackblack_db.core.descriptions import FEWEST_FINGERPRINT_DIGITS
from jackblack_db.core.errors import DamagedError, NotFoundError
from jackblack_db.core.limits import MAX_SEED
from jackblack_db.core.runs import LATEST, GameDefinition, Player, Run
from jackblack_db.core.text import is_whole_number, normalised, printable, quoted
from jackblack_db.store.queries.prepared import OWNER, Prepared, rows_of_owner
from jackblack_db.store.schema.families import FAMILIES, RUNS, Family, owned_rows
from jackblack_db.store.schema.models import DeckRow, PlayerRow, RoundRow, RunRow

RunRef = int | str | Run
"""A run's id, its label, `latest`, or the run itself."""


def as_id(reference: str) -> int | None:
    """Parse `reference` as an id, or return None if it is not a number that SQLite can hold."""
    return int(reference) if is_whole_number(reference) and int(reference) <= MAX_SEED else None


def find_run_id(connection: Connection, reference: RunRef) -> int:
    if isinstance(reference, Run):
        # In another file the same id is another run.
        if (found := run_with_uid(connection, reference.uid)) is None:
            raise NotFoundError(f"The run with uid {reference.uid} is not in this database.")
        return found
    text = printable(normalised(str(reference)).strip())
    if text == LATEST:
        found = connection.scalar(select(func.max(RunRow.id)))
    elif (run_id := as_id(text)) is None:
        found = id_by(RUNS, "label").value(connection, text)
    else:
        found = id_by(RUNS, "id").value(connection, run_id)
    if found is None and text == LATEST:
        raise NotFoundError("The database holds no runs. Store one with `simulate`.")
    if found is None:
        raise NotFoundError(f"There is no run {quoted(text)}. {_where_to_look(connection, text)}")
    return int(found)


def _where_to_look(connection: Connection, label: str) -> str:
    for family in FAMILIES:
        if connection.scalar(select(family.labels.c[0]).filter_by(label=label)):
            return (
                f"That is a {family.noun}'s label; see `jackblack-db {family.parent.name} --help`."
            )
    return "`jackblack-db runs` lists them."


@cache
def id_by(family: Family, column: str) -> Prepared:
    """The query for the id of the one that has a given value in a unique column."""
    return Prepared(select(family.parent.c.id).where(family.parent.c[column] == OWNER))


def run_with_uid(connection: Connection, uid: str) -> int | None:
    return connection.scalar(select(RunRow.id).where(RunRow.uid == uid))


def find_run(connection: Connection, reference: RunRef) -> Run:
    """Load a run. This raises `DamagedError` if its deck, rules or players cannot be read."""
    run_id = find_run_id(connection, reference)
    try:
        run = _load_run(connection, run_id)
        objects = [run.rules, *(player.settings or {} for player in run.players)]
        if run.deck_size and all(isinstance(found, dict) for found in objects):
            return run
    except (TypeError, ValueError):
        pass
    raise DamagedError(f"run {run_id}", "its deck, rules or players cannot be read")


def fingerprint_starts_with(digits: str) -> ColumnElement[bool]:
    if len(digits) < FEWEST_FINGERPRINT_DIGITS:
        return false()
    return func.substr(DeckRow.fingerprint, 1, len(digits)) == printable(digits.lower())


def find_deck(connection: Connection, fingerprint: str) -> tuple[int, str]:
    """Return a stored deck's id, and where it first came from."""
    found = connection.scalars(select(DeckRow.id).where(fingerprint_starts_with(fingerprint))).all()
    if len(found) != 1:
        raise NotFoundError(
            f"{quoted(fingerprint)} is not the start of exactly one stored deck's fingerprint. "
            "`jackblack-db show RUN` gives a run's."
        )
    for users in (family.parent.c for family in FAMILIES):
        first_use = select(users.deck_source).where(users.deck_id == found[0]).order_by(users.id)
        if source := connection.scalar(first_use.limit(1)):
            return found[0], source
    return found[0], "stored deck"


def stored_definition(
    connection: Connection, family: Family, owner_id: int
) -> GameDefinition | None:
    """Load the definition of a user's game, or return None if the run or sweep has none.

    This raises `TypeError` or `ValueError` if another program has damaged the row.
    """
    if (row := connection.execute(owned_rows(family.games, owner_id)).first()) is None:
        return None
    found = GameDefinition(**row._asdict())
    texts = [found.title, found.source, *found.counters, *dict(found.modules).values()]
    is_typed = isinstance(found.house_seats, int) and all(isinstance(text, str) for text in texts)
    if not is_typed or found.goal not in (None, *found.counters):
        raise ValueError("The stored game is not a definition.")
    return found


@cache
def _run_queries() -> tuple[Prepared, Prepared, Prepared]:
    last_round = select(func.max(RoundRow.round_no)).where(RoundRow.run_id == OWNER)
    header = select(
        RunRow.__table__,
        DeckRow.size.label("deck_size"),
        DeckRow.fingerprint.label("deck_fingerprint"),
        func.coalesce(last_round.scalar_subquery(), 0).label("rounds"),
    ).outerjoin(DeckRow, DeckRow.id == RunRow.deck_id)
    players = select(PlayerRow.name, PlayerRow.max_hit, PlayerRow.settings)
    return (
        Prepared(header.where(RunRow.id == OWNER)),
        rows_of_owner(RUNS.tags),
        Prepared(players.where(PlayerRow.run_id == OWNER).order_by(PlayerRow.seat)),
    )


def _load_run(connection: Connection, run_id: int) -> Run:
    header, tags, players = _run_queries()
    stored = dict(zip(header.names, header.row(connection, run_id), strict=True))
    has_definition = rows_of_owner(RUNS.games).row(connection, run_id)
    return Run(
        **stored | {"rules": json.loads(stored["rules"])},
        tags=[tag for (tag,) in tags.rows(connection, run_id)],
        players=[
            Player(name, max_hit, None if settings is None else json.loads(settings))
            for name, max_hit, settings in players.rows(connection, run_id)
        ],
        definition=stored_definition(connection, RUNS, run_id) if has_definition else None,
    )
