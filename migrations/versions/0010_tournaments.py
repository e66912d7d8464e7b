"""Add the tables and views of tournaments."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

ENTRANT = ["tournament_id", "entrant_no"]
FIGURES = ("win_rate", "win_low", "win_high", "goal", "goal_low", "goal_high")

GUIDE = """
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual."""

# As in 0007, CAST gives a computed column the affinity that a filter on it needs.
TOTAL = """CAST((SELECT sum({0}) FROM tournament_seats
          WHERE tournament_id = e.tournament_id AND entrant_no = e.entrant_no) AS INTEGER) AS {0}"""
VIEWS = {
    "tournament_results": f"""
SELECT e.tournament_id, t.label, t.game, s.rank, e.name,
    CAST(iif(e.status = 'ranked' AND s.rank IS NULL, 'unfinished', e.status) AS TEXT) AS status,
    {TOTAL.format("wins")},
    {TOTAL.format("ties")},
    {TOTAL.format("losses")},
    s.win_rate, s.win_low, s.win_high, s.goal, s.goal_low, s.goal_high, e.behind_best,
    e.reason, e.trial_no, e.file, e.line_no, e.line
FROM tournament_entrants e
JOIN tournaments t ON t.id = e.tournament_id
LEFT JOIN tournament_standings s
    ON s.tournament_id = e.tournament_id AND s.entrant_no = e.entrant_no""",
    "tournament_table_results": """
SELECT s.tournament_id, s.table_no, s.seat, e.name, s.wins, s.ties, s.losses,
    CAST(1.0 * s.wins / (s.wins + s.ties + s.losses) AS REAL) AS win_rate
FROM tournament_seats s
JOIN tournament_entrants e ON e.tournament_id = s.tournament_id AND e.entrant_no = s.entrant_no""",
}


def upgrade() -> None:
    op.create_table(
        "tournaments",
        *_required(sa.Integer(), "id"),
        *_required(sa.Text(), "uid", "created_at", "game"),
        *_optional(sa.Text(), "label", "note"),
        *_required(sa.Integer(), "deck_id"),
        *_required(sa.Text(), "deck_source"),
        *_required(sa.Integer(), "seed", "trials"),
        *_required(sa.JSON(none_as_null=True), "rules"),
        *_required(sa.Text(), "version"),
        *_required(sa.Integer(), "seats"),
        *_required(sa.JSON(), "house"),
        *_required(sa.Integer(), "blocks"),
        *_optional(sa.Double(), "precision"),
        *_required(sa.Double(), "time_limit"),
        sa.CheckConstraint("trials > 0", name=op.f("ck_tournaments_trials")),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_tournaments_decks")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tournaments")),
        sa.UniqueConstraint("label", name=op.f("uq_tournaments_label")),
        sa.UniqueConstraint("uid", name=op.f("uq_tournaments_uid")),
        sqlite_autoincrement=True,
    )
    _create_child(
        "tournament_games",
        [],
        *_required(sa.Text(), "title"),
        *_optional(sa.Text(), "file"),
        *_required(sa.Text(), "source"),
        *_required(sa.JSON(none_as_null=True), "modules"),
        *_required(sa.Text(), "sha256"),
        *_required(sa.JSON(), "counters"),
        *_optional(sa.Text(), "goal"),
        *_required(sa.Integer(), "house_seats"),
    )
    _create_child("tournament_tags", ["tag"], *_required(sa.Text(), "tag"))
    _create_child(
        "tournament_entrants",
        ["entrant_no"],
        *_required(sa.Integer(), "entrant_no"),
        *_required(sa.Text(), "name"),
        *_optional(sa.Integer(), "max_hit"),
        *_optional(sa.JSON(none_as_null=True), "settings"),
        *_optional(sa.Double(), "behind_best"),
        *_required(sa.Boolean(), "is_repeatable"),
        *_required(sa.Text(), "status"),
        *_optional(sa.Text(), "reason"),
        *_optional(sa.Integer(), "trial_no"),
        *_optional(sa.Text(), "file"),
        *_optional(sa.Integer(), "line_no"),
        *_optional(sa.Text(), "line"),
        *_optional(sa.JSON(none_as_null=True), "failed_at"),
    )
    _create_child(
        "tournament_seats",
        ["entrant_no", "table_no"],
        *_required(sa.Integer(), "entrant_no", "table_no", "seat"),
        *_optional(sa.Integer(), "wins", "ties", "losses"),
        *_optional(sa.Text(), "by_block"),
        parent="tournament_entrants",
    )
    _create_child(
        "tournament_standings",
        ["entrant_no"],
        *_required(sa.Integer(), "entrant_no", "rank"),
        *_optional(sa.Double(), *FIGURES),
        parent="tournament_entrants",
    )
    for name, query in VIEWS.items():
        # A user's own table or view may have the name already, and it stays theirs.
        op.execute(f"CREATE VIEW IF NOT EXISTS {name} AS{GUIDE}{query}")


def downgrade() -> None:
    for name in VIEWS:
        op.execute(f"DROP VIEW IF EXISTS {name}")
    for part in ("standings", "seats", "entrants", "tags", "games"):
        op.drop_table(f"tournament_{part}")
    op.drop_table("tournaments")


def _create_child(
    table: str, rest_of_key: list[str], *columns: Any, parent: str = "tournaments"
) -> None:
    own, referred = (["tournament_id"], ["id"]) if parent == "tournaments" else (ENTRANT, ENTRANT)
    op.create_table(
        table,
        *_required(sa.Integer(), "tournament_id"),
        *columns,
        sa.PrimaryKeyConstraint("tournament_id", *rest_of_key, name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(
            own,
            [f"{parent}.{column}" for column in referred],
            name=op.f(f"fk_{table}_{parent}"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=not rest_of_key,
    )


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=True) for name in names]
