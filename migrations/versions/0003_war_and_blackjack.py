"""Add the tables of War and Blackjack."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "wars",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("war_no", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("tied_players", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no"],
            ["rounds.run_id", "rounds.round_no"],
            name=op.f("fk_wars_rounds"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", "war_no", name=op.f("pk_wars")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "blackjack_bets",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("bet_cents", sa.Integer(), nullable=False),
        sa.Column("net_cents", sa.Integer(), nullable=False),
        sa.Column("bankroll_cents", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no", "seat"],
            ["hands.run_id", "hands.round_no", "hands.seat"],
            name=op.f("fk_blackjack_bets_hands"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", "seat", name=op.f("pk_blackjack_bets")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "war_draws",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("war_no", sa.Integer(), nullable=False),
        sa.Column("face_up", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no", "seat", "position"],
            ["draws.run_id", "draws.round_no", "draws.seat", "draws.position"],
            name=op.f("fk_war_draws_draws"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "round_no", "seat", "position", name=op.f("pk_war_draws")
        ),
        sqlite_with_rowid=False,
    )


def downgrade() -> None:
    op.drop_table("war_draws")
    op.drop_table("blackjack_bets")
    op.drop_table("wars")
