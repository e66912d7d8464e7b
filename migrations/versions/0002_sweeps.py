"""Add the tables of sweeps."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "sweeps",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("deck_source", sa.Text(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("trials", sa.Integer(), nullable=False),
        sa.Column("rules", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.CheckConstraint("trials > 0", name=op.f("ck_sweeps_trials")),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_sweeps_decks")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sweeps")),
        sa.UniqueConstraint("uid", name=op.f("uq_sweeps_uid")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sweep_players",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("first_max_hit", sa.Integer(), nullable=False),
        sa.Column("last_max_hit", sa.Integer(), nullable=False),
        sa.Column("vary_no", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["sweep_id"], ["sweeps.id"], name=op.f("fk_sweep_players_sweeps"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("sweep_id", "seat", name=op.f("pk_sweep_players")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sweep_points",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("point_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("max_hit", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["sweep_id", "seat"],
            ["sweep_players.sweep_id", "sweep_players.seat"],
            name=op.f("fk_sweep_points_sweep_players"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("sweep_id", "point_no", "seat", name=op.f("pk_sweep_points")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "sweep_counts",
        sa.Column("sweep_id", sa.Integer(), nullable=False),
        sa.Column("point_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("block_no", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("ties", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.Column("busts", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["sweep_id", "point_no", "seat"],
            ["sweep_points.sweep_id", "sweep_points.point_no", "sweep_points.seat"],
            name=op.f("fk_sweep_counts_sweep_points"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "sweep_id", "point_no", "seat", "block_no", name=op.f("pk_sweep_counts")
        ),
        sqlite_with_rowid=False,
    )


def downgrade() -> None:
    op.drop_table("sweep_counts")
    op.drop_table("sweep_points")
    op.drop_table("sweep_players")
    op.drop_table("sweeps")
