"""A stored log, and its rows going in and coming out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, insert, select, update

from jackblack_db.core.errors import DamagedError
from jackblack_db.core.runs import Player, Recipe, Record, Setup
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.sessions import Prospects, Session
from jackblack_db.store.queries.lookup import tags_of
from jackblack_db.store.rows.writer import clear_tables, new_identity, store_deck
from jackblack_db.store.schema.families import LOGS, owned_rows
from jackblack_db.store.schema.log_models import LogReadingRow, LogRow, LogSessionRow

_FEWEST_TO_MATCH_WITHOUT_DATES = 3

READ_TABLES = [table for table in LOGS.children if table is not LOGS.tags]
"""The tables that each reading of the file fills anew."""


@dataclass(frozen=True)
class Log:
    """A stored log: its `player`, their `sessions`, and the `prospects` of those."""

    id: int
    uid: str
    created_at: str
    game: str
    label: str | None
    note: str | None
    tags: Sequence[str]
    deck_id: int
    deck_source: str
    rules: Record
    player: Player
    version: str
    file: str
    seed: int
    total_rounds: int
    sessions: Sequence[Session]
    prospects: Prospects
    definition: None = None

    @property
    def trials(self) -> int:
        return len(self.sessions)

    @property
    def recipe(self) -> Recipe:
        players = [self.player, *map(Player, game_of(self).seats[-1:])]
        return Recipe(self.deck_source, players, self.rules, self.seed, self.trials)


def is_part_of(some: Log, sessions: Sequence[Session], file: str) -> bool:
    """Whether all of a log's sessions are among these, in any order.

    A file that is read again may have had its notes and dates retyped, so its sessions are matched
    by rounds and result. One or two could match by chance, so a short log needs its dates too.
    """

    def tally(own: Sequence[Session]) -> Counter[object]:
        if file != some.file:
            return Counter((s.rounds, s.result_cents, s.date or str(s.notes)) for s in own)
        needs_dates = some.trials < _FEWEST_TO_MATCH_WITHOUT_DATES
        return Counter((s.rounds, s.result_cents, needs_dates and s.date) for s in own)

    return tally(some.sessions) <= tally(sessions)


def save_log(connection: Connection, setup: Setup, log_id: int | None) -> int:
    """Store a new log, or else bring up to date what was said of this one's player."""
    player = {"name": setup.players[0].name, "settings": setup.players[0].settings}
    if log_id is not None:
        connection.execute(update(LogRow).filter_by(id=log_id), player)
        return log_id
    row = new_identity() | {"game": setup.game, "rules": setup.rules, **player}
    row |= {"deck_id": store_deck(connection, setup.deck), "deck_source": setup.deck.source}
    return connection.execute(insert(LogRow), row).lastrowid


def save_reading(
    connection: Connection,
    log_id: int,
    reading: Record,
    sessions: Sequence[Session],
    prospects: Prospects,
) -> None:
    clear_tables(connection, READ_TABLES, log_id)
    figures = {"error_cents": prospects.error, "percentile": prospects.percentile}
    connection.execute(insert(LogReadingRow), {"log_id": log_id, **reading, **figures})
    rows: list[Record] = []
    for session, mean, variance in zip(sessions, prospects.means, prospects.variances, strict=True):
        own = {"session_no": len(rows) + 1, "expected_cents": mean, "variance": variance}
        rows.append({"log_id": log_id, **session._asdict(), **own})
    connection.execute(insert(LogSessionRow), rows)


def load_log(connection: Connection, log_id: int) -> Log:
    try:
        row = connection.execute(select(LogRow).where(LogRow.id == log_id)).one()._asdict()
        [reading] = connection.execute(owned_rows(LogReadingRow.__table__, log_id))
        rows = connection.execute(owned_rows(LogSessionRow.__table__, log_id)).all()
        player = Player(row.pop("name"), settings=dict(row.pop("settings")))
        means = [float(one.expected_cents) for one in rows]
        variances = [float(one.variance) for one in rows]
        return Log(
            **row,
            tags=tags_of(connection, LOGS, log_id),
            player=player,
            file=reading.file,
            seed=int(reading.seed),
            total_rounds=int(reading.total_rounds),
            sessions=list(map(_session, rows)),
            prospects=Prospects(
                means, variances, float(reading.error_cents), float(reading.percentile)
            ),
        )
    except (TypeError, ValueError):
        raise DamagedError(f"log {log_id}", "its rows cannot be read") from None


def _session(row: Any) -> Session:
    figures = float(row.hours), int(row.rounds), int(row.result_cents)
    return Session(row.date, *figures, dict(row.overrides), dict(row.notes))
