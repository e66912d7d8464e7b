"""Let a sweep vary anything, in any game."""

import json
from contextlib import suppress
from itertools import islice, product
from typing import Any

import sqlalchemy as sa
from alembic import op

from jackblack_db.store.schema.table_rebuild import rebuilding

revision = "0006"
down_revision = "0005"

MAX_HITS = {"sweep_players": ("first_max_hit", "last_max_hit"), "sweep_points": ("max_hit",)}
NEW_TABLES = ("sweep_details", "sweep_tags", "sweep_grid", "sweep_measures", "sweep_samples")
MOST_POINTS = 10_000

SAMPLED = """
    SELECT sweep_id, point_no, measure_no, seat, kind, numerator AS x, denominator AS y
    FROM sweep_samples JOIN sweep_measures USING (sweep_id, measure_no)"""
COUNTED = """
    SELECT sweep_id, point_no, measure_no, seat, kind,
        CASE name WHEN 'win_rate' THEN wins WHEN 'tie_rate' THEN ties
                  WHEN 'loss_rate' THEN losses ELSE busts END AS x,
        wins + ties + losses AS y
    FROM sweep_counts JOIN sweep_measures USING (sweep_id)
    WHERE scope = 'player' AND name IN ('win_rate', 'tie_rate', 'loss_rate', 'bust_rate')"""
# Summed apart, since a filter on sweep_id cannot pass a GROUP BY and then a UNION.
SUM_OF = """
    SELECT sweep_id, point_no, measure_no, seat, kind = 'rate' AS is_rate, count(*) AS n,
        sum(x) AS x, sum(y) AS y, total(x) / total(y) AS r,
        total(x * x) AS xx, total(x * y) AS xy, total(y * y) AS yy
    FROM ({})
    GROUP BY sweep_id, point_no, measure_no, seat"""
SUMS = f"{SUM_OF.format(SAMPLED)}\n    UNION ALL{SUM_OF.format(COUNTED)}"
# The intervals are those of docs/statistics.md: the delta method's, or for a rare rate Wilson's.
Z = 1.959963984540054
VARIANCES = f"""
    SELECT *, iif(n >= 30, max(xx - 2 * r * xy + r * r * yy, 0) * n / (n - 1) / y / y, NULL) AS v
    FROM ({SUMS})"""
SIZES = f"""
    SELECT *, 1.0 * iif(v > 0 AND r > 0 AND r < 1, min(y, r * (1 - r) / v), y) AS m
    FROM ({VARIANCES})"""
RARE = "is_rate AND v IS NOT NULL AND min(r, 1 - r) * m < 30"


def _wilson_low(share: str) -> str:
    p, k = f"({share} - 0.5 / m)", f"({Z**2} / m)"
    return f"iif({p} > 0, ({p} + {k} / 2 - sqrt({k} * ({p} * (1 - {p}) + {k} / 4))) / (1 + {k}), 0)"


SWEEP_RESULTS = f"""
SELECT sweep_id, label, game, point_no, settings, scope,
    CAST(nullif(seat, 0) AS INTEGER) AS seat,
    CAST((SELECT name FROM sweep_players p
          WHERE p.sweep_id = g.sweep_id AND p.seat = player AND scope = 'player') AS TEXT) AS name,
    name AS measure,
    CAST(iif(y IS NULL, x, r) AS REAL) AS value,
    CAST(iif({RARE}, {_wilson_low("r")}, r - {Z} * sqrt(v)) AS REAL) AS low,
    CAST(iif({RARE}, 1 - {_wilson_low("1 - r")}, r + {Z} * sqrt(v)) AS REAL) AS high,
    CAST(x AS INTEGER) AS numerator,
    CAST(y AS INTEGER) AS denominator
FROM (SELECT *, seat AS player FROM ({SIZES}))
CROSS JOIN sweep_details USING (sweep_id)
CROSS JOIN sweep_grid g USING (sweep_id, point_no)
CROSS JOIN sweep_measures USING (sweep_id, measure_no)"""


def upgrade() -> None:
    _let_max_hits_be_null(nullable=True)
    _create(
        "sweep_details",
        (),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("rotates_seats", sa.Boolean(), nullable=False),
        sa.Column("precision", sa.Double(), nullable=True),
        sa.UniqueConstraint("label", name=op.f("uq_sweep_details_label")),
        _owned_by_a_sweep("sweep_details"),
    )
    _create(
        "sweep_tags",
        ("tag",),
        sa.Column("tag", sa.Text(), nullable=False),
        _owned_by_a_sweep("sweep_tags"),
    )
    _create(
        "sweep_grid",
        ("point_no",),
        sa.Column("point_no", sa.Integer(), nullable=False),
        sa.Column("settings", sa.Text(), nullable=False),
        sa.Column("players", sa.JSON(), nullable=False),
        sa.Column("rules", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("deck_source", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_sweep_grid_decks")),
        _owned_by_a_sweep("sweep_grid"),
    )
    _create(
        "sweep_measures",
        ("measure_no",),
        sa.Column("measure_no", sa.Integer(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("name", "kind", "scope")),
        _owned_by_a_sweep("sweep_measures"),
    )
    key = ("point_no", "measure_no", "seat", "block_no")
    _create(
        "sweep_samples",
        key,
        *(sa.Column(name, sa.Integer(), nullable=False) for name in key),
        *(sa.Column(name, sa.Integer(), nullable=True) for name in ("numerator", "denominator")),
        *(
            sa.ForeignKeyConstraint(
                ["sweep_id", column],
                [f"{parent}.sweep_id", f"{parent}.{column}"],
                name=op.f(f"fk_sweep_samples_{parent}"),
                ondelete="CASCADE",
            )
            for parent, column in (("sweep_grid", "point_no"), ("sweep_measures", "measure_no"))
        ),
    )
    _describe_earlier_sweeps()
    # A user's own table or view may have the name already, and it stays theirs.
    op.execute(f"CREATE VIEW IF NOT EXISTS sweep_results AS{SWEEP_RESULTS}")


def downgrade() -> None:
    op.execute("DROP VIEW sweep_results")
    for table in reversed(NEW_TABLES):
        op.drop_table(table)
    _let_max_hits_be_null(nullable=False)


def _let_max_hits_be_null(*, nullable: bool) -> None:
    for table, columns in MAX_HITS.items():
        with rebuilding(table) as batch:
            for column in columns:
                batch.alter_column(column, existing_type=sa.Integer(), nullable=nullable)


def _create(table: str, rest_of_key: tuple[str, ...], *parts: Any) -> None:
    op.create_table(
        table,
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        *parts,
        sa.PrimaryKeyConstraint("sweep_id", *rest_of_key, name=op.f(f"pk_{table}")),
        sqlite_with_rowid=False,
    )


def _owned_by_a_sweep(table: str) -> sa.ForeignKeyConstraint:
    name = op.f(f"fk_{table}_sweeps")
    return sa.ForeignKeyConstraint(["sweep_id"], ["sweeps.id"], name=name, ondelete="CASCADE")


def _describe_earlier_sweeps() -> None:
    """They were all of JackBlack, over ranges of max hits."""
    execute = op.get_bind().exec_driver_sql
    execute("INSERT INTO sweep_details SELECT id, 'jackblack', NULL, NULL, 0, NULL FROM sweeps")
    for measure in enumerate(("win_rate", "tie_rate", "loss_rate", "bust_rate"), 1):
        execute("INSERT INTO sweep_measures SELECT id, ?, ?, 'rate', 'player' FROM sweeps", measure)
    seats = "SELECT * FROM sweep_players WHERE sweep_id = ? ORDER BY seat"
    add_point = (
        "INSERT INTO sweep_grid "
        "SELECT id, ?, ?, ?, rules, deck_id, deck_source FROM sweeps WHERE id = ?"
    )
    for (sweep_id,) in execute("SELECT id FROM sweeps").all():
        # A sweep that another program has damaged gets no grid, and is reported when it is read.
        with suppress(TypeError):
            for point in _points(execute(seats, (sweep_id,)).all()):
                execute(add_point, (*point, sweep_id))


def _points(players: Any) -> list[tuple[int, str, str]]:
    varied = sorted((player for player in players if player.vary_no), key=lambda p: p.vary_no)
    ranges = (range(p.first_max_hit, p.last_max_hit + 1)[:MOST_POINTS] for p in varied)
    points = []
    for point_no, values in enumerate(islice(product(*ranges), MOST_POINTS), 1):
        chosen = {player.name: value for player, value in zip(varied, values, strict=True)}
        seats = [
            {"max_hit": chosen.get(p.name, p.first_max_hit), "settings": None} for p in players
        ]
        points.append((point_no, json.dumps(chosen, ensure_ascii=False), json.dumps(seats)))
    return points
