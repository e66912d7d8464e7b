"""Listing, filtering and pooling many runs. Nothing here reads a hand or a draw."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    column,
    distinct,
    func,
    or_,
    select,
    table,
)

from jackblack_db.core.filters import RunFilter, parse_moment
from jackblack_db.core.runs import Record
from jackblack_db.core.text import check_choice, normalised, printable
from jackblack_db.store.queries.aggregates import records
from jackblack_db.store.queries.conditions import ids_where
from jackblack_db.store.queries.lookup import as_id, fingerprint_starts_with
from jackblack_db.store.schema.models import DeckRow, PlayerRow, RunRow, TagRow, TallyRow

LISTED = (
    "id",
    "created_at",
    "game",
    "label",
    "tags",
    "deck",
    "players",
    "trials",
    "rounds",
    "leader",
    "seed",
)

_SUMMARY_VIEW = table(
    "run_summary",
    *map(column, {*LISTED, "deck_id", "deck_source", "deck_size", "player_count"} - {"deck"}),
)
_SUMMARY = _SUMMARY_VIEW.c
_SORT_KEYS = {
    **{name: _SUMMARY[name] for name in sorted(_SUMMARY.keys())},
    "time": _SUMMARY.created_at,
    "deck": _SUMMARY.deck_source,
}
_POOLS: dict[str, list[Any]] = {
    "player": [PlayerRow.name.label("player")],
    "max-hit": [PlayerRow.max_hit],
    "seat": [PlayerRow.seat],
    "deck": [RunRow.deck_id, func.min(RunRow.deck_source).label("deck")],
}


class RunList(NamedTuple):
    """The runs shown, and how many more the limit left out."""

    rows: list[Record]
    more: int

    @property
    def columns(self) -> tuple[str, ...]:
        return LISTED


def list_runs(
    connection: Connection, wanted: RunFilter, sort: str, descending: bool, limit: int | None
) -> RunList:
    check_choice("--sort", sort, _SORT_KEYS)
    conditions = list(_conditions(connection, wanted))
    special = {
        "tags": _json_list(TagRow.tag, TagRow.run_id, TagRow.tag),
        "players": _json_list(PlayerRow.name, PlayerRow.run_id, PlayerRow.seat),
        "deck": _SUMMARY.deck_source,
    }
    columns = [
        (special[name] if name in special else _SUMMARY[name]).label(name) for name in LISTED
    ]
    key = _SORT_KEYS[sort].desc() if descending else _SORT_KEYS[sort].asc()
    order = [key] if sort == "id" else [key.nulls_last(), _SUMMARY.id.desc()]
    rows = records(connection, select(*columns).where(*conditions).order_by(*order).limit(limit))
    matching = connection.execute(select(func.count(_SUMMARY.id)).where(*conditions)).scalar_one()
    return RunList(rows, matching - len(rows))


def matching_ids(connection: Connection, wanted: RunFilter) -> list[int]:
    query = select(_SUMMARY.id).where(*_conditions(connection, wanted)).order_by(_SUMMARY.id)
    return list(connection.scalars(query))


def games_of(connection: Connection, run_ids: Iterable[int]) -> list[str]:
    query = select(RunRow.game).distinct().where(_among(RunRow.id, run_ids))
    return list(connection.scalars(query.order_by(RunRow.game)))


def pooled_tallies(connection: Connection, run_ids: Iterable[int], by: str) -> list[Record]:
    """A leaderboard for each size of table, since a rate means nothing across sizes."""
    check_choice("--by", by, _POOLS)
    counts = {"win": TallyRow.wins, "tie": TallyRow.ties, "loss": TallyRow.losses}
    played = func.sum(TallyRow.wins + TallyRow.ties + TallyRow.losses)
    rates = [(func.total(c) / played).label(f"{name}_rate") for name, c in counts.items()]
    query = (
        select(
            _SUMMARY.player_count,
            *_POOLS[by],
            func.count(distinct(RunRow.id)).label("runs"),
            played.label("played"),
            *(func.sum(count).label(count.key) for count in counts.values()),
            *rates,
        )
        .join_from(TallyRow, PlayerRow)
        .join(RunRow)
        .join(_SUMMARY_VIEW, _SUMMARY.id == RunRow.id)
        .where(_among(RunRow.id, run_ids))
        .group_by(_SUMMARY.player_count, _POOLS[by][0])
        .order_by(_SUMMARY.player_count, rates[0].desc(), _POOLS[by][0])
    )
    # Players with other strategies have no max hit, and nothing else in common.
    return records(connection, query.where(_POOLS[by][0].is_not(None)))


def _conditions(connection: Connection, wanted: RunFilter) -> Iterator[ColumnElement[bool]]:
    if wanted.game is not None:
        yield _SUMMARY.game == wanted.game
    for tag in _as_stored(wanted.tags):
        yield _SUMMARY.id.in_(select(TagRow.run_id).where(TagRow.tag == tag))
    for name in _as_stored(wanted.players):
        yield _SUMMARY.id.in_(select(PlayerRow.run_id).where(PlayerRow.name == name))
    if wanted.decks:
        yield or_(*map(_uses_deck, _as_stored(wanted.decks)))
    if wanted.since is not None:
        yield _SUMMARY.created_at >= parse_moment(wanted.since, "--since")
    if wanted.until is not None:
        yield _SUMMARY.created_at < parse_moment(wanted.until, "--until")
    if wanted.where is not None:
        yield _among(_SUMMARY.id, ids_where(connection, wanted.where))


def _as_stored(texts: Iterable[str]) -> list[str]:
    return [printable(normalised(text).strip()) for text in texts]


def _uses_deck(deck: str) -> ColumnElement[bool]:
    name = deck.removeprefix("./")
    return or_(
        _SUMMARY.deck_id.in_(
            select(DeckRow.id).where(or_(DeckRow.id == as_id(deck), fingerprint_starts_with(deck)))
        ),
        _SUMMARY.deck_source == name,
        func.substr(_SUMMARY.deck_source, -len(name) - 1).in_([f"/{name}", f"\\{name}"]),
    )


def _among(id_column: Any, ids: Iterable[int]) -> ColumnElement[bool]:
    # One JSON value, because a statement can bind only so many.
    listed = func.json_each(json.dumps(list(ids))).table_valued("value")
    condition: ColumnElement[bool] = id_column.in_(select(listed.c.value))
    return condition


def _json_list(item: Any, run_id: Any, order: Any) -> ColumnElement[Any]:
    items = select(item).where(run_id == _SUMMARY.id).order_by(order).correlate(_SUMMARY_VIEW)
    return select(func.json_group_array(items.subquery().c[0], type_=JSON)).scalar_subquery()
