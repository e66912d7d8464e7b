"""Add Blackjack's insurance and counts, and the counters that a sweep keeps by case."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

HAND = ["run_id", "round_no", "seat"]
PLAYER_AT_POINT = ["sweep_id", "point_no", "seat"]


def upgrade() -> None:
    _create_child("blackjack_insurance", "hands", HAND, [], _integers("stake_cents", "net_cents"))
    _create_child("blackjack_counts", "hands", HAND, [], _integers("count", "tenths_won"))
    case = [*_integers("case_value"), sa.Column("counter", sa.Text(), nullable=False)]
    _create_child("sweep_cases", "sweep_points", PLAYER_AT_POINT, case, _integers("amount"))


def downgrade() -> None:
    for table in ("sweep_cases", "blackjack_counts", "blackjack_insurance"):
        op.drop_table(table)


def _create_child(
    table: str,
    parent: str,
    parents_key: list[str],
    rest_of_key: list[sa.Column[Any]],
    others: list[sa.Column[Any]],
) -> None:
    key = [*parents_key, *(column.name for column in rest_of_key)]
    op.create_table(
        table,
        *_integers(*parents_key),
        *rest_of_key,
        *others,
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(
            parents_key,
            [f"{parent}.{column}" for column in parents_key],
            name=op.f(f"fk_{table}_{parent}"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )


def _integers(*names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]
