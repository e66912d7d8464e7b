"""Listing many studies. Nothing here reads a hand or a draw."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import (
    JSON,
    ColumnElement,
    Connection,
    Table,
    column,
    func,
    select,
    table,
    union,
)

from jackblack_db.core.filters import RunFilter
from jackblack_db.core.runs import Record
from jackblack_db.core.text import check_choice
from jackblack_db.store.file.connection import driver_of
from jackblack_db.store.queries.aggregates import records
from jackblack_db.store.queries.conditions import compare
from jackblack_db.store.queries.filtering import among, conditions
from jackblack_db.store.schema.families import FAMILIES, RUNS, Family
from jackblack_db.store.schema.models import PlayerRow, TagRow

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
    "strategies",
    "measure",
    "results",
)

_SUMMARY_VIEW = table(
    "run_summary",
    *map(column, ("id", "created_at", "game", "label", "tags", "players", "trials", "rounds")),
    *map(column, ("leader", "seed", "deck_id", "deck_source", "deck_size", "player_count")),
)
_SUMMARY = _SUMMARY_VIEW.c
_SORT_KEYS = {
    **{name: _SUMMARY[name] for name in sorted(_SUMMARY.keys())},
    "deck": _SUMMARY.deck_source,
}
_TEXT_COLUMNS = {"label", "tags", "players", "leader", "deck_source"}
_RESULTS = table("player_results", *map(column, ("run_id", "seat", "strategy"))).c
RESULT_COLUMNS = (
    "kind", "id", "label", "created_at", "game", "rules", "deck_id", "seed", "trials", "point_no",
    "settings", "seat", "name", "strategy", "strategy_hash", "objective", "better", "value", "low",
    "high", "is_leader",
)  # fmt: skip
# This is `results` under a name that no user's own table is likely to have taken.
_STUDY_RESULTS = table("study_results", *map(column, RESULT_COLUMNS))
_IDS_PER_QUERY = 500
_DIGITS = re.compile("([0-9]+)")


def list_runs(
    connection: Connection, wanted: RunFilter, sort: str, descending: bool, limit: int | None
) -> tuple[list[Record], int]:
    """List the runs, and count those beyond the limit. The rows lack `measure` and `results`."""
    check_choice("--sort", sort, _SORT_KEYS)
    key: Any = _SORT_KEYS[sort]
    if key.name in _TEXT_COLUMNS:
        driver_of(connection).create_collation("natural_order", _compare_naturally)
        key = key.collate("natural_order")
    key = key.desc() if descending else key.asc()
    order = [key] if sort == "id" else [key.nulls_last(), _SUMMARY.id.desc()]
    matching = select(_SUMMARY.id).where(*conditions(connection, wanted, _SUMMARY.id))
    # The ids are found first, so that no leader is worked out for a run beyond the limit.
    shown = connection.scalars(matching.order_by(*order).limit(limit)).all()
    special = {
        "tags": _json_list(TagRow.tag, TagRow.run_id, TagRow.tag),
        "players": _json_list(PlayerRow.name, PlayerRow.run_id, PlayerRow.seat),
        "strategies": _json_list(_RESULTS.strategy, _RESULTS.run_id, _RESULTS.seat),
        "deck": _SUMMARY.deck_source,
    }
    known = {**_SUMMARY, **special}
    columns = [known[name].label(name) for name in LISTED if name in known]
    rows = records(connection, select(*columns).where(among(_SUMMARY.id, shown)).order_by(*order))
    count = connection.execute(matching.with_only_columns(func.count(_SUMMARY.id))).scalar_one()
    return rows, count - len(rows)


def newest_studies(
    connection: Connection, family: Family, ids: Iterable[int], limit: int | None
) -> list[Record]:
    """Return the columns that every kind has, for the newest of these studies."""
    parent, labels = family.parent, family.labels
    query = select(parent.c.id, parent.c.created_at, labels.c.game, labels.c.label, labels.c.note)
    if labels is not parent:
        # A study that has lost this row must still be listed, so that it can be deleted.
        query = query.outerjoin_from(parent, labels, labels.c[0] == parent.c.id)
    query = query.where(among(parent.c.id, ids)).limit(limit)
    rows = connection.execute(query.order_by(parent.c.created_at.desc(), parent.c.id.desc())).all()
    tags = rows_by_owner(connection, family.tags, [row.id for row in rows])
    return [
        {"kind": family.noun, **row._asdict(), "tags": [own.tag for own in tags[row.id]]}
        for row in rows
    ]


def results_of(
    connection: Connection,
    family: Family,
    ids: Iterable[int],
    having: Mapping[str, Sequence[str]] | None = None,
) -> Iterator[Record]:
    """Yield these studies' rows of the view `results`, if each column has one of those values."""
    view = _STUDY_RESULTS.c
    chosen = [view[name].in_(values) for name, values in (having or {}).items()]
    query = select(_STUDY_RESULTS).where(view.kind == family.noun, *chosen)
    # A list of values reaches the key through the view, where a subquery would not.
    remaining = iter(ids)
    while some := list(islice(remaining, _IDS_PER_QUERY)):
        in_order = query.where(view.id.in_(some)).order_by(view.id, view.point_no, view.seat)
        yield from records(connection, in_order)


def strategies_played(connection: Connection) -> list[str]:
    strategy = _STUDY_RESULTS.c.strategy
    return list(connection.scalars(select(strategy).distinct().where(strategy.is_not(None))))


def rows_by_owner(
    connection: Connection, table: Table, ids: Iterable[int], *columns: str
) -> dict[int, list[Any]]:
    """Return each study's rows of a table in key order, with these columns or else with all."""
    owner = table.c[0]
    query = select(owner, *table.c[columns]) if columns else select(table)
    found = defaultdict(list)
    for row in connection.execute(query.where(among(owner, ids)).order_by(*table.primary_key)):
        found[row[0]].append(row)
    return found


def games_of(connection: Connection, ids: Iterable[int], family: Family = RUNS) -> list[str]:
    columns = family.labels.c
    query = select(columns.game).distinct().where(among(columns[0], ids))
    return list(connection.scalars(query.order_by(columns.game)))


def stored_games(connection: Connection) -> list[str]:
    """Return the name of every game that has a run, a sweep or a tournament."""
    return list(connection.scalars(union(*(select(family.labels.c.game) for family in FAMILIES))))


def _json_list(item: Any, run_id: Any, order: Any) -> ColumnElement[Any]:
    """Return a subquery that gathers a listed run's items into a JSON array."""
    items = select(item).where(run_id == _SUMMARY.id).order_by(order).correlate(_SUMMARY_VIEW)
    return select(func.json_group_array(items.subquery().c[0], type_=JSON)).scalar_subquery()


def _compare_naturally(first: str, second: str) -> int:
    return compare(_natural_key(first), _natural_key(second))


def _natural_key(text: str) -> tuple[list[tuple[int, str]], str]:
    """Return a sort key that ignores case and reads digits as a number: run2, Run3, run10."""
    key = []
    for piece in _DIGITS.split(text.casefold()):
        if _DIGITS.fullmatch(piece):
            # Numbers are ordered by length and then as text, since `int` refuses very long ones.
            digits = piece.lstrip("0")
            key.append((len(digits), digits))
        else:
            key.append((0, piece))
    return key, text
