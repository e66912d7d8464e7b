"""Storing and finding sweeps."""

import json
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, func, insert, select

from jackblack_db.core.errors import DamagedError, InputError, StorageError
from jackblack_db.core.runs import Naming, Player, Record
from jackblack_db.core.text import quoted
from jackblack_db.engine.registry import check_stored_rules, game_of, is_unknown
from jackblack_db.store.queries.aggregates import pairs
from jackblack_db.store.queries.lookup import StudyRef, find_id, stored_definition, tags_of
from jackblack_db.store.rows.bulk import insert_columns
from jackblack_db.store.rows.writer import (
    insert_definition,
    insert_tags,
    load_deck,
    provenance,
    refuse_taken_label,
    store_deck,
)
from jackblack_db.store.schema.families import SWEEPS, table_named
from jackblack_db.store.schema.models import DeckRow
from jackblack_db.store.schema.sweep_models import (
    SweepDetailRow,
    SweepGridRow,
    SweepMeasureRow,
    SweepPlayerRow,
    SweepPointRow,
    SweepRow,
)
from jackblack_db.studies.sweeps.figures import Counts, Figure, figures_of, point_columns
from jackblack_db.studies.sweeps.grid import Experiment, Grid, Point, Sweep


def insert_sweep(
    connection: Connection, experiment: Experiment, naming: Naming, precision: float | None
) -> int:
    refuse_taken_label(connection, naming.label, SWEEPS)
    grid, header = experiment.grid, provenance(connection, experiment.setups_at(1)[0])
    header["deck_source"] = grid.at[1].deck_source
    sweep_id = connection.execute(insert(SweepRow), header).lastrowid
    deck_ids = {key: store_deck(connection, deck) for key, deck in experiment.decks.items()}
    details = {
        "game": experiment.game.name,
        "rotates_seats": grid.rotates_seats,
        "precision": precision,
    }
    figures = figures_of(experiment.counting, rotates_seats=grid.rotates_seats)
    tables: dict[Any, list[Record]] = {
        SweepDetailRow: [details | {"label": naming.label, "note": naming.note}],
        SweepPlayerRow: player_rows(grid),
        SweepGridRow: [_grid_row(n, point, deck_ids) for n, point in grid.at.items()],
        SweepMeasureRow: [
            {"measure_no": n, "name": measure.name, "kind": measure.kind, "scope": scope}
            for n, (scope, measure) in enumerate(figures, 1)
        ],
    }
    for model, rows in tables.items():
        connection.execute(insert(model), [row | {"sweep_id": sweep_id} for row in rows])
    insert_definition(connection, SWEEPS, sweep_id, experiment.game.definition)
    insert_tags(connection, SWEEPS, sweep_id, naming.tags)
    return sweep_id


def player_rows(grid: Grid) -> list[Record]:
    """The rows of `sweep_players`, with the range of max hits that each player has."""
    varied = [grid.seat_of(axis) for axis in grid.varied]
    rows = []
    for seat, player in enumerate(grid.players, 1):
        played = {at[seat - 1] for at in grid.points.values() if seat <= len(at)}
        max_hits = [] if None in played else list(filter(None, played))
        rows.append(
            {
                "seat": seat,
                "name": player.name,
                "first_max_hit": min(max_hits, default=None),
                "last_max_hit": max(max_hits, default=None),
                "vary_no": varied.index(seat) + 1 if seat in varied else None,
            }
        )
    return rows


def _grid_row(point_no: int, point: Point, deck_ids: Mapping[str, int]) -> Record:
    return {
        "point_no": point_no,
        "settings": json.dumps(point.settings, ensure_ascii=False),
        "players": [{"max_hit": p.max_hit, "settings": p.settings} for p in point.players],
        "rules": point.rules,
        "deck_id": deck_ids[point.deck_fingerprint],
        "deck_source": point.deck_source,
    }


def insert_points(
    connection: Connection, sweep: Sweep, experiment: Experiment, points: Mapping[int, Counts]
) -> None:
    """Add finished points, but for any that another process has added meanwhile."""
    if connection.scalar(select(SweepRow.uid).filter_by(id=sweep.id)) != sweep.uid:
        raise StorageError(f"Sweep {sweep.id} was deleted while it was being played.")
    figures = stored_figures(connection, sweep)
    for point_no, counts in sorted(points.items()):
        stored = select(SweepPointRow.seat).filter_by(sweep_id=sweep.id, point_no=point_no)
        if connection.scalar(stored) is None:
            for name, columns in point_columns(experiment, figures, point_no, counts).items():
                insert_columns(connection, table_named(name), {"sweep_id": sweep.id}, columns)


def is_finished(connection: Connection, sweep: Sweep) -> bool:
    """Ask the file, since other processes may be playing the same sweep."""
    points = select(func.count()).where(SweepPointRow.sweep_id == sweep.id, SweepPointRow.seat == 1)
    return connection.scalar(points) == len(sweep.grid.at)


def find_sweep(connection: Connection, reference: StudyRef) -> Sweep:
    sweep_id = find_id(connection, SWEEPS, reference)
    header = select(SweepRow.__table__, DeckRow.fingerprint.label("deck_fingerprint"))
    header = header.outerjoin(DeckRow).where(SweepRow.id == sweep_id)
    finished = select(SweepPointRow.point_no).filter_by(sweep_id=sweep_id, seat=1)
    try:
        [details] = connection.execute(select(SweepDetailRow).filter_by(sweep_id=sweep_id))
        sweep = Sweep(
            **connection.execute(header).one()._asdict(),
            **{name: getattr(details, name) for name in ("game", "label", "note", "precision")},
            grid=Grid(
                _points(connection, sweep_id),
                details.rotates_seats,
                details.keeps_rotations,
                details.keeps_cases,
            ),
            finished=list(connection.scalars(finished.order_by(SweepPointRow.point_no))),
            tags=tags_of(connection, SWEEPS, sweep_id),
            definition=stored_definition(connection, SWEEPS, sweep_id),
        )
        # These raise now, and not later, if another program has stored nonsense.
        dict(sweep.rules)
        sweep.grid.describe()
        return sweep
    except (LookupError, TypeError, ValueError):
        raise DamagedError(f"sweep {sweep_id}", "its rules or players cannot be read") from None


def stored_figures(connection: Connection, sweep: Sweep) -> list[Figure]:
    """The sweep's figures, in the order of `measure_no`. A later release may count more."""
    if is_unknown(sweep):
        raise InputError(
            f"Sweep {sweep.id} is of {quoted(sweep.game)}, which this release does not know. "
            "The view sweep_results has its figures."
        )
    figures = figures_of(game_of(sweep).counting, rotates_seats=sweep.grid.rotates_seats)
    known = {(figure.scope, figure.measure.name): figure for figure in figures}
    stored = select(SweepMeasureRow).filter_by(sweep_id=sweep.id).order_by("measure_no")
    found = [known.get((row.scope, row.name)) for row in connection.execute(stored)]
    if not found or None in found:
        raise DamagedError(f"sweep {sweep.id}", "its measures are not those of its game")
    return list(filter(None, found))


def stored_decks(connection: Connection, sweep: Sweep) -> dict[str, int]:
    """The id of each of its decks, by fingerprint."""
    decks = select(DeckRow.fingerprint, DeckRow.id).join(SweepGridRow).distinct()
    return pairs(connection, decks.where(SweepGridRow.sweep_id == sweep.id))


def stored_experiment(connection: Connection, sweep: Sweep) -> Experiment:
    """The sweep as an experiment, without the code of any user's game or strategy."""
    game = game_of(sweep)
    decks = {
        fingerprint: load_deck(connection, deck_id, sweep.deck_source)
        for fingerprint, deck_id in stored_decks(connection, sweep).items()
    }
    for point in sweep.grid.at.values():
        check_stored_rules(game, point.rules)
    return Experiment(game, sweep.grid, decks, sweep.seed, sweep.trials)


def _points(connection: Connection, sweep_id: int) -> dict[int, Point]:
    seats = select(SweepPlayerRow.name).filter_by(sweep_id=sweep_id).order_by(SweepPlayerRow.seat)
    names = connection.scalars(seats).all()
    rows = select(SweepGridRow.__table__, DeckRow.fingerprint).join(DeckRow)
    rows = rows.where(SweepGridRow.sweep_id == sweep_id).order_by(SweepGridRow.point_no)
    return {
        row.point_no: Point(
            dict(json.loads(row.settings)),
            [_player(names[seat], **stored) for seat, stored in enumerate(row.players)],
            dict(row.rules),
            row.fingerprint,
            row.deck_source,
        )
        for row in connection.execute(rows)
    }


def _player(name: str, max_hit: int | None, settings: Record | None) -> Player:
    return Player(name, max_hit, None if settings is None else dict(settings))
