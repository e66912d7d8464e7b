"""Add logs of real sessions, with their rows in `results`, and Blackjack's pace to its rules."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

LOGS = """session_logs w
LEFT JOIN log_readings r ON r.log_id = w.id
LEFT JOIN log_standings s ON s.log_id = w.id"""
LAST_RULE, WITH_PACE = '"below_bets": "lowest"}', '"below_bets": "lowest", "rounds_per_hour": 100}'


def upgrade() -> None:
    old = _revision("0010")
    required, optional = old._required, old._optional
    op.create_table(
        "session_logs",
        *required(sa.Integer(), "id"),
        *required(sa.Text(), "uid", "created_at", "game"),
        *optional(sa.Text(), "label", "note"),
        *required(sa.Integer(), "deck_id"),
        *required(sa.Text(), "deck_source"),
        *required(sa.JSON(), "rules"),
        *required(sa.Text(), "name"),
        *required(sa.JSON(), "settings"),
        *required(sa.Text(), "version"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_session_logs")),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_session_logs_decks")),
        sa.UniqueConstraint("uid", name=op.f("uq_session_logs_uid")),
        sa.UniqueConstraint("label", name=op.f("uq_session_logs_label")),
        sqlite_autoincrement=True,
    )
    _create_child("log_tags", ["tag"], *required(sa.Text(), "tag"))
    _create_child(
        "log_readings",
        [],
        *required(sa.Text(), "file"),
        *required(sa.Integer(), "seed", "total_rounds"),
        *required(sa.Double(), "error_cents", "percentile"),
    )
    _create_child(
        "log_sessions",
        ["session_no"],
        *required(sa.Integer(), "session_no"),
        *optional(sa.Text(), "date"),
        *required(sa.Double(), "hours"),
        *required(sa.Integer(), "rounds", "result_cents"),
        *required(sa.JSON(), "overrides", "notes"),
        *required(sa.Double(), "expected_cents", "variance"),
    )
    _create_child(
        "log_standings",
        [],
        *required(sa.Double(), "value"),
        *required(sa.Boolean(), "is_leader"),
        *optional(sa.Text(), "strategy_hash"),
    )
    results = _revision("0015")
    of_logs = results._select(
        LOGS,
        kind="'log'",
        rules=results._every_rule("w.game", "w.rules"),
        seed="r.seed",
        trials="(SELECT count(*) FROM log_sessions WHERE log_id = w.id)",
        name="w.name",
        strategy=results._strategy("NULL", "w.settings", "'$.strategy'", "w.rules"),
        objective="'win_per_100'",
        better="'higher'",
        **dict.fromkeys(("seat", "low", "high"), "NULL"),
    )
    markings = _revision("0016")
    query = f"{markings._results()}\nUNION ALL\n{of_logs}"
    markings._replace_results(query.replace(LAST_RULE, WITH_PACE))


def downgrade() -> None:
    markings = _revision("0016")
    markings._replace_results(markings._results())
    for part in ("standings", "sessions", "readings", "tags"):
        op.drop_table(f"log_{part}")
    op.drop_table("session_logs")


def _revision(number: str) -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision(number).module


def _create_child(table: str, rest_of_key: list[str], *columns: Any) -> None:
    op.create_table(
        table,
        sa.Column("log_id", sa.Integer(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("log_id", *rest_of_key, name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(
            ["log_id"],
            ["session_logs.id"],
            name=op.f(f"fk_{table}_session_logs"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )
