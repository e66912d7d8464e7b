"""Finding stored runs."""

from sqlalchemy import Connection, func, select

from jackblack_db.core.errors import NotFoundError
from jackblack_db.core.limits import MAX_SEED
from jackblack_db.core.runs import LATEST, Player, Run
from jackblack_db.core.text import is_whole_number, normalised, printable, quoted
from jackblack_db.store.models import DeckRow, PlayerRow, RoundRow, RunRow, TagRow

RunRef = int | str
"""A run's id, its label, or `latest`."""


def as_id(reference: str) -> int | None:
    """The id that `reference` spells, if it is one that SQLite can hold."""
    return int(reference) if is_whole_number(reference) and int(reference) <= MAX_SEED else None


def find_run_id(connection: Connection, reference: RunRef) -> int:
    text = printable(normalised(str(reference)).strip())
    query = select(func.max(RunRow.id))
    if text != LATEST:
        run_id = as_id(text)
        query = query.where(RunRow.label == text if run_id is None else RunRow.id == run_id)
    found = connection.scalar(query)
    if found is None and text == LATEST:
        raise NotFoundError("The database holds no runs. Store one with `simulate`.")
    if found is None:
        raise NotFoundError(f"There is no run {quoted(text)}. `jackblack-db runs` lists them.")
    return found


def find_run(connection: Connection, reference: RunRef) -> Run:
    run_id = find_run_id(connection, reference)
    last_round = select(func.max(RoundRow.round_no)).where(RoundRow.run_id == run_id)
    header = select(
        RunRow.__table__,
        DeckRow.size.label("deck_size"),
        DeckRow.fingerprint.label("deck_fingerprint"),
        func.coalesce(last_round.scalar_subquery(), 0).label("rounds"),
    ).outerjoin(DeckRow, DeckRow.id == RunRow.deck_id)
    tags = select(TagRow.tag).where(TagRow.run_id == run_id).order_by(TagRow.tag)
    players = select(PlayerRow.name, PlayerRow.max_hit, PlayerRow.settings).where(
        PlayerRow.run_id == run_id
    )
    return Run(
        **connection.execute(header.where(RunRow.id == run_id)).one()._asdict(),
        tags=list(connection.scalars(tags)),
        players=[Player(*row) for row in connection.execute(players.order_by(PlayerRow.seat))],
    )
