"""Add the table of Dou Dizhu's plays."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "doudizhu_plays",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("play_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("pattern", sa.Text(), nullable=False),
        sa.Column("cards", sa.Text(), nullable=False),
        sa.Column("low_value", sa.Integer(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no", "seat"],
            ["hands.run_id", "hands.round_no", "hands.seat"],
            name=op.f("fk_doudizhu_plays_hands"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", "play_no", name=op.f("pk_doudizhu_plays")),
        sqlite_with_rowid=False,
    )


def downgrade() -> None:
    op.drop_table("doudizhu_plays")
