"""Create the tables that every game shares, and the views for people."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

# The views use correlated subqueries: GROUP BY would stop a filter on run_id from reaching the
# key, and group_concat has no order of its own before SQLite 3.44.
VIEWS = {
    "run_summary": """
SELECT r.id AS run_id, r.id, r.uid, r.created_at, r.game, r.label, r.note,
    (SELECT group_concat(tag, ', ')
     FROM (SELECT tag FROM tags WHERE run_id = r.id ORDER BY tag)) AS tags,
    r.deck_id, r.deck_source,
    (SELECT size FROM decks WHERE id = r.deck_id) AS deck_size,
    r.seed, r.trials, r.rules,
    (SELECT group_concat(name, ', ')
     FROM (SELECT name FROM players WHERE run_id = r.id ORDER BY seat)) AS players,
    (SELECT count(*) FROM players WHERE run_id = r.id) AS player_count,
    coalesce((SELECT max(round_no) FROM rounds WHERE run_id = r.id), 0) AS rounds,
    (SELECT group_concat(name, ', ')
     FROM (SELECT p.name
           FROM tallies t JOIN players p USING (run_id, seat)
           WHERE t.run_id = r.id AND t.wins > 0
             AND t.wins = (SELECT max(wins) FROM tallies WHERE run_id = r.id)
           ORDER BY t.seat)) AS leader
FROM runs r""",
    "player_results": """
SELECT t.run_id, r.game, r.label, t.seat, p.name, p.max_hit, t.wins, t.ties, t.losses,
    t.wins + t.ties + t.losses AS played,
    1.0 * t.wins / nullif(t.wins + t.ties + t.losses, 0) AS win_rate,
    1.0 * t.ties / nullif(t.wins + t.ties + t.losses, 0) AS tie_rate,
    1.0 * t.losses / nullif(t.wins + t.ties + t.losses, 0) AS loss_rate
FROM tallies t
JOIN players p USING (run_id, seat)
JOIN runs r ON r.id = t.run_id""",
    "hand_details": """
SELECT h.run_id, o.trial_no, h.round_no, h.seat, p.name,
    (SELECT group_concat(face, ' ')
     FROM (SELECT c.face
           FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
           WHERE d.run_id = h.run_id AND d.round_no = h.round_no AND d.seat = h.seat
           ORDER BY d.position)) AS cards,
    h.total, h.card_count, h.busted, h.outcome
FROM hands h
CROSS JOIN runs r ON r.id = h.run_id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat""",
    "draw_details": """
SELECT d.run_id, d.round_no, d.seat, p.name, d.position, d.card_no,
    c.kind, c.face, c.min_value, c.max_value, d.value
FROM draws d
CROSS JOIN runs r ON r.id = d.run_id
CROSS JOIN players p ON p.run_id = d.run_id AND p.seat = d.seat
CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no""",
}


def upgrade() -> None:
    op.create_table(
        "decks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.CheckConstraint("size > 0", name=op.f("ck_decks_size")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_decks")),
        sa.UniqueConstraint("fingerprint", name=op.f("uq_decks_fingerprint")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "cards",
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("card_no", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("face", sa.Text(), nullable=False),
        sa.Column("min_value", sa.Integer(), nullable=True),
        sa.Column("max_value", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["deck_id"], ["decks.id"], name=op.f("fk_cards_decks"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("deck_id", "card_no", name=op.f("pk_cards")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "runs",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uid", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("created_at", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("deck_id", sa.Integer(), nullable=False),
        sa.Column("deck_source", sa.Text(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("trials", sa.Integer(), nullable=False),
        sa.Column("rules", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.CheckConstraint("trials > 0", name=op.f("ck_runs_trials")),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_runs_decks")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_runs")),
        sa.UniqueConstraint("label", name=op.f("uq_runs_label")),
        sa.UniqueConstraint("uid", name=op.f("uq_runs_uid")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "players",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("max_hit", sa.Integer(), nullable=True),
        sa.Column("settings", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_players_runs"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "seat", name=op.f("pk_players")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tags",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("tag", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_tags_runs"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "tag", name=op.f("pk_tags")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "trials",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("trial_no", sa.Integer(), nullable=False),
        sa.Column("first_round", sa.Integer(), nullable=False),
        sa.Column("round_count", sa.Integer(), nullable=False),
        sa.Column("ending", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_trials_runs"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "trial_no", name=op.f("pk_trials")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "rounds",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("trial_no", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "trial_no"],
            ["trials.run_id", "trials.trial_no"],
            name=op.f("fk_rounds_trials"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_rounds_runs"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", name=op.f("pk_rounds")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "tallies",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("wins", sa.Integer(), nullable=False),
        sa.Column("ties", sa.Integer(), nullable=False),
        sa.Column("losses", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "seat"],
            ["players.run_id", "players.seat"],
            name=op.f("fk_tallies_players"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "seat", name=op.f("pk_tallies")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "hands",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=True),
        sa.Column("card_count", sa.Integer(), nullable=False),
        sa.Column("busted", sa.Boolean(), nullable=True),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no"],
            ["rounds.run_id", "rounds.round_no"],
            name=op.f("fk_hands_rounds"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["run_id", "seat"],
            ["players.run_id", "players.seat"],
            name=op.f("fk_hands_players"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", "seat", name=op.f("pk_hands")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "draws",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("round_no", sa.Integer(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("card_no", sa.Integer(), nullable=False),
        sa.Column("value", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no", "seat"],
            ["hands.run_id", "hands.round_no", "hands.seat"],
            name=op.f("fk_draws_hands"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", "seat", "position", name=op.f("pk_draws")),
        sqlite_with_rowid=False,
    )
    for name, query in VIEWS.items():
        op.execute(f"CREATE VIEW {name} AS{query}")


def downgrade() -> None:
    for name in VIEWS:
        op.execute(f"DROP VIEW {name}")
    op.drop_table("draws")
    op.drop_table("hands")
    op.drop_table("tallies")
    op.drop_table("rounds")
    op.drop_table("trials")
    op.drop_table("tags")
    op.drop_table("players")
    op.drop_table("runs")
    op.drop_table("cards")
    op.drop_table("decks")
