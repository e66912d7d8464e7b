"""Add a game's teams and a sweep's exact figures, and allow a game with no cards."""

import sqlalchemy as sa
from alembic import op

from jackblack_db.store.schema.table_rebuild import rebuilding

revision = "0017"
down_revision = "0016"

GAMES = ("run_games", "sweep_games", "tournament_games")
POINT = ["sweep_id", "point_no"]


def upgrade() -> None:
    for table in GAMES:
        op.add_column(table, sa.Column("teams", sa.JSON()))
    op.create_table(
        "sweep_exact",
        *(sa.Column(name, sa.Integer(), nullable=False) for name in (*POINT, "seat")),
        sa.Column("measure", sa.Text(), nullable=False),
        sa.Column("value", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint(*POINT, "seat", "measure", name=op.f("pk_sweep_exact")),
        sa.ForeignKeyConstraint(
            POINT,
            [f"sweep_grid.{column}" for column in POINT],
            name=op.f("fk_sweep_exact_sweep_grid"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )
    _limit_decks("size >= 0")


def downgrade() -> None:
    _limit_decks("size > 0")
    op.drop_table("sweep_exact")
    for table in GAMES:
        op.drop_column(table, "teams")


def _limit_decks(condition: str) -> None:
    with rebuilding("decks") as decks:
        decks.drop_constraint(op.f("ck_decks_size"), type_="check")
        decks.create_check_constraint(op.f("ck_decks_size"), condition)
