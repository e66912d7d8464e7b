"""Add the tables that all users' own games share."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

HAND = ("run_id", "round_no", "seat")


def upgrade() -> None:
    for noun in ("run", "sweep"):
        _create(
            f"{noun}_games",
            [f"{noun}_id"],
            _link(f"{noun}_games", [f"{noun}_id"], f"{noun}s", ["id"]),
            sa.Column(f"{noun}_id", sa.Integer(), nullable=False),
            sa.Column("title", sa.Text(), nullable=False),
            sa.Column("file", sa.Text(), nullable=True),
            sa.Column("source", sa.Text(), nullable=False),
            sa.Column("modules", sa.JSON(none_as_null=True), nullable=False),
            sa.Column("sha256", sa.Text(), nullable=False),
            sa.Column("counters", sa.JSON(), nullable=False),
            sa.Column("goal", sa.Text(), nullable=True),
            sa.Column("house_seats", sa.Integer(), nullable=False),
        )
    _create(
        "decisions",
        ["run_id", "round_no", "decision_no"],
        _link("decisions", [*HAND], "hands", [*HAND]),
        *_integers("run_id", "round_no", "decision_no", "seat"),
        sa.Column("action", sa.Text(), nullable=False),
        sqlite_with_rowid=False,
    )
    _create(
        "hand_counts",
        [*HAND, "counter"],
        _link("hand_counts", [*HAND], "hands", [*HAND]),
        *_integers(*HAND),
        sa.Column("counter", sa.Text(), nullable=False),
        *_integers("amount"),
        sqlite_with_rowid=False,
    )


def downgrade() -> None:
    for table in ("hand_counts", "decisions", "sweep_games", "run_games"):
        op.drop_table(table)


def _create(table: str, key: list[str], link: Any, *columns: Any, **options: Any) -> None:
    primary_key = sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}"))
    op.create_table(table, *columns, primary_key, link, **options)


def _link(table: str, columns: list[str], parent: str, referred: list[str]) -> sa.Constraint:
    targets = [f"{parent}.{column}" for column in referred]
    name = op.f(f"fk_{table}_{parent}")
    return sa.ForeignKeyConstraint(columns, targets, name=name, ondelete="CASCADE")


def _integers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]
