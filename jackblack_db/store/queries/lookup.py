"""Finding a study of a known kind, and loading a run."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Protocol, runtime_checkable

from sqlalchemy import ColumnElement, Connection, false, func, select

from jackblack_db.core.errors import DamagedError, NotFoundError
from jackblack_db.core.limits import MAX_SEED
from jackblack_db.core.runs import FEWEST_FINGERPRINT_DIGITS, LATEST, GameDefinition, Player, Run
from jackblack_db.core.text import is_whole_number, normalised, printable, quoted
from jackblack_db.store.queries.prepared import OWNER, Prepared, rows_of_owner
from jackblack_db.store.schema.families import FAMILIES, RUNS, Family, owned_rows
from jackblack_db.store.schema.models import DeckRow, PlayerRow, RoundRow, RunRow

RunRef = int | str | Run
"""A run's id, its label, `latest`, or the run itself."""


@runtime_checkable
class Study(Protocol):
    """What a stored run, sweep and tournament have in common."""

    @property
    def id(self) -> int: ...
    @property
    def uid(self) -> str: ...
    @property
    def game(self) -> str: ...
    @property
    def rules(self) -> Mapping[str, Any]: ...
    @property
    def created_at(self) -> str: ...
    @property
    def version(self) -> str: ...
    @property
    def label(self) -> str | None: ...
    @property
    def note(self) -> str | None: ...
    @property
    def tags(self) -> Sequence[str]: ...
    @property
    def seed(self) -> int | None: ...
    @property
    def trials(self) -> int: ...
    @property
    def definition(self) -> GameDefinition | None: ...


StudyRef = int | str | Study
"""An id, a label or `latest`, alone or after its kind as in `sweep:3`; or the study itself."""


def as_id(reference: str) -> int | None:
    """Parse `reference` as an id, or return None if it is not a number that SQLite can hold."""
    return int(reference) if is_whole_number(reference) and int(reference) <= MAX_SEED else None


def reference_text(reference: int | str) -> str:
    """Normalise a reference as a label is when it is stored."""
    return printable(normalised(str(reference)).strip())


def find_id(connection: Connection, family: Family, reference: StudyRef) -> int:
    """Find the id of a study that must be of this kind."""
    if not isinstance(reference, int | str):
        # In another file the same id is another study.
        found: int | None = id_by(family, "uid").value(connection, reference.uid)
        if found is None:
            raise NotFoundError(f"No {family.noun} in this database has the uid {reference.uid}.")
        return found
    text = reference_text(reference)
    found = id_named(connection, family, text)
    if found is None and text.startswith(f"{family.noun}:"):
        text = text.partition(":")[2].strip()
        found = id_named(connection, family, text)
    if found is None:
        raise not_found(connection, family, text)
    return found


def id_named(connection: Connection, family: Family, text: str) -> int | None:
    """Return the id of the one whose id or label this is, or of the `latest`, if there is one."""
    found: int | None
    if text == LATEST:
        found = connection.scalar(select(func.max(family.parent.c.id)))
    elif (number := as_id(text)) is not None:
        found = id_by(family, "id").value(connection, number)
    else:
        found = label_owner(connection, text, family)
    return found


def not_found(connection: Connection, family: Family, text: str) -> NotFoundError:
    """Say that there is no such study, and point to any of another kind that has the name."""
    hints = []
    for other in FAMILIES:
        if id_named(connection, other, text) is not None:
            hints.append(f"For the {other.noun}, give {other.noun}:{text}.")
    if text == LATEST:
        return NotFoundError(" ".join([f"The database holds no {family.parent.name}.", *hints]))
    advice = " ".join(hints) or f"`jackblack-db {family.parent.name}` lists them."
    return NotFoundError(f"There is no {family.noun} {quoted(text)}. {advice}")


def label_owner(connection: Connection, label: str | None, family: Family = RUNS) -> int | None:
    """Return the id of the study of this kind that has the label, if any."""
    if label is None:
        return None
    owner: int | None = connection.scalar(select(family.labels.c[0]).filter_by(label=label))
    return owner


def all_ids(connection: Connection, family: Family) -> list[int]:
    return list(connection.scalars(select(family.parent.c.id).order_by(family.parent.c.id)))


def tags_of(connection: Connection, family: Family, owner_id: int) -> list[str]:
    return [tag for (tag,) in rows_of_owner(family.tags).rows(connection, owner_id)]


@cache
def id_by(family: Family, column: str) -> Prepared:
    """The query for the id of the one that has a given value in a unique column."""
    return Prepared(select(family.parent.c.id).where(family.parent.c[column] == OWNER))


def run_with_uid(connection: Connection, uid: str) -> int | None:
    return connection.scalar(select(RunRow.id).where(RunRow.uid == uid))


def find_run(connection: Connection, reference: RunRef) -> Run:
    """Load a run. This raises `DamagedError` if its deck, rules or players cannot be read."""
    run_id = find_id(connection, RUNS, reference)
    try:
        run = _load_run(connection, run_id)
        objects = [run.rules, *(player.settings or {} for player in run.players)]
        if run.deck_size is not None and all(isinstance(found, dict) for found in objects):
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
    seats = sorted(seat for team in found.teams or () for seat in team)
    if (
        not is_typed
        or seats != list(range(1, len(seats) + 1))
        or found.goal not in (None, *found.counters)
    ):
        raise ValueError("The stored game is not a definition.")
    return found


@cache
def _run_queries() -> tuple[Prepared, Prepared]:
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
        Prepared(players.where(PlayerRow.run_id == OWNER).order_by(PlayerRow.seat)),
    )


def _load_run(connection: Connection, run_id: int) -> Run:
    header, players = _run_queries()
    stored = dict(zip(header.names, header.row(connection, run_id), strict=True))
    has_definition = rows_of_owner(RUNS.games).row(connection, run_id)
    return Run(
        **stored | {"rules": json.loads(stored["rules"])},
        tags=tags_of(connection, RUNS, run_id),
        players=[
            Player(name, max_hit, None if settings is None else json.loads(settings))
            for name, max_hit, settings in players.rows(connection, run_id)
        ],
        definition=stored_definition(connection, RUNS, run_id) if has_definition else None,
    )
