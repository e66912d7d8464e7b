"""Storing and finding sweeps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, func, insert, select

from jackblack_db.core.batch import Columns, columns_of
from jackblack_db.core.errors import DamagedError, NotFoundError, StorageError
from jackblack_db.core.runs import LATEST, Player, Setup
from jackblack_db.core.text import quoted
from jackblack_db.engine.counting import counting_of
from jackblack_db.engine.registry import played_rules
from jackblack_db.experiments.grid import Counts, Grid, Sweep, blocks_of
from jackblack_db.store.queries.lookup import as_id
from jackblack_db.store.queries.samples import Sample
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.rows.decks import load_deck
from jackblack_db.store.rows.writer import provenance
from jackblack_db.store.schema.families import table_named
from jackblack_db.store.schema.models import DeckRow
from jackblack_db.store.schema.sweep_models import (
    SweepCountRow,
    SweepPlayerRow,
    SweepPointRow,
    SweepRow,
)

_COUNTERS = ("wins", "ties", "losses", "busts")


def insert_sweep(connection: Connection, setup: Setup, grid: Grid) -> int:
    sweep_id = connection.execute(insert(SweepRow), provenance(connection, setup)).lastrowid
    vary_numbers = {name: number for number, name in enumerate(grid.varied, 1)}
    for seat, player in enumerate(grid.players, 1):
        max_hits = grid.varied.get(player.name, [player.max_hit])
        row = insert(SweepPlayerRow).values(
            sweep_id=sweep_id,
            seat=seat,
            name=player.name,
            first_max_hit=max_hits[0],
            last_max_hit=max_hits[-1],
            vary_no=vary_numbers.get(player.name),
        )
        connection.execute(row)
    return sweep_id


def point_columns(grid: Grid, point_no: int, counts: Counts) -> dict[str, Columns]:
    """A finished point's rows, for each table."""
    max_hits = list(enumerate(grid.points[point_no], 1))
    points = [(point_no, seat, max_hit) for seat, max_hit in max_hits]
    blocks = [
        (point_no, seat, block_no, *block[(seat - 1) * len(_COUNTERS) : seat * len(_COUNTERS)])
        for seat, _ in max_hits
        for block_no, block in enumerate(counts, 1)
    ]
    return {
        "sweep_points": columns_of(("point_no", "seat", "max_hit"), points),
        "sweep_counts": columns_of(("point_no", "seat", "block_no", *_COUNTERS), blocks),
    }


def insert_points(connection: Connection, sweep: Sweep, points: Mapping[int, Counts]) -> None:
    """Add finished points, but for any that another process has added meanwhile."""
    if connection.scalar(select(SweepRow.uid).filter_by(id=sweep.id)) != sweep.uid:
        raise StorageError(f"Sweep {sweep.id} was deleted while it was being played.")
    for point_no, counts in sorted(points.items()):
        stored = select(SweepPointRow.seat).filter_by(sweep_id=sweep.id, point_no=point_no)
        if connection.scalar(stored) is None:
            for name, columns in point_columns(sweep.grid, point_no, counts).items():
                insert_columns(connection, table_named(name), {"sweep_id": sweep.id}, columns)


def sweep_ids(connection: Connection) -> list[int]:
    return list(connection.scalars(select(SweepRow.id).order_by(SweepRow.id)))


def find_sweep_id(connection: Connection, reference: int | str) -> int:
    query = select(func.max(SweepRow.id))
    if reference != LATEST:
        query = query.where(SweepRow.id == as_id(str(reference)))
    if (found := connection.scalar(query)) is None:
        raise NotFoundError(
            f"There is no sweep {quoted(str(reference))}. `jackblack-db sweeps` lists them."
        )
    return found


def find_sweep(connection: Connection, reference: int | str) -> Sweep:
    sweep_id = find_sweep_id(connection, reference)
    header = select(SweepRow.__table__, DeckRow.fingerprint.label("deck_fingerprint"))
    players = select(SweepPlayerRow).filter_by(sweep_id=sweep_id).order_by(SweepPlayerRow.seat)
    finished = select(SweepPointRow.point_no).filter_by(sweep_id=sweep_id, seat=1)
    try:
        sweep = Sweep(
            **connection.execute(header.outerjoin(DeckRow).where(SweepRow.id == sweep_id))
            .one()
            ._asdict(),
            grid=_grid_of(connection.execute(players).all()),
            finished=list(connection.scalars(finished.order_by(SweepPointRow.point_no))),
        )
        dict(sweep.rules)
        return sweep
    except (TypeError, ValueError):
        raise DamagedError(f"sweep {sweep_id}", "its rules or players cannot be read") from None


def has_every_count(connection: Connection, sweep: Sweep) -> bool:
    points = len(sweep.finished) * len(sweep.grid.players)
    found = [
        connection.scalar(select(func.count()).where(model.sweep_id == sweep.id))
        for model in (SweepPointRow, SweepCountRow)
    ]
    is_on_grid = set(sweep.finished) <= sweep.grid.points.keys()
    return is_on_grid and found == [points, points * len(blocks_of(sweep.trials))]


def block_sample(sweep: Sweep, seat: int, points: Iterable[int] | None = None) -> Sample:
    """One player's counts, with the points as subjects and the blocks as trials."""
    row = SweepCountRow
    query = select(
        row.point_no.label("subject"),
        row.block_no.label("trial_no"),
        (row.wins + row.ties + row.losses).label("played"),
        *(row.wins, row.ties, row.losses, row.busts),
    ).where(row.sweep_id == sweep.id, row.seat == seat)
    if points is not None:
        query = query.where(row.point_no.in_(points))
    return Sample(query, counting_of(sweep.game).measures)


def _grid_of(rows: Sequence[Any]) -> Grid:
    varied = sorted((row for row in rows if row.vary_no), key=lambda row: row.vary_no)
    return Grid(
        [Player(row.name, row.first_max_hit) for row in rows],
        {row.name: range(row.first_max_hit, row.last_max_hit + 1) for row in varied},
    )


def setup_of(connection: Connection, sweep: Sweep) -> Setup:
    deck = load_deck(connection, sweep.deck_id, sweep.deck_source)
    rules = played_rules(sweep.game, sweep.version, sweep.rules)
    return Setup(sweep.game, deck, sweep.grid.players, rules, sweep.seed, sweep.trials)
