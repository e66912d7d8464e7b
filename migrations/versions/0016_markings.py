"""Add markings, the view `marks`, and their rows in `results`."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"

PARTS = (
    *("start-up", "dealing", "word-values", "symbols", "hitting", "results", "last-round"),
    *("tally", "analysis"),
)
PART = """CAST((SELECT score FROM marking_parts WHERE marking_id = s.marking_id
        AND student_no = s.student_no AND part = '{0}') AS REAL) AS {1}_score"""
EACH_PART = ",\n    ".join(PART.format(part, part.replace("-", "_")) for part in PARTS)
MARKS = f"""
SELECT s.marking_id, m.label, m.created_at, s.name AS student, s.student_id,
    s.score, s.max_score, s.extra_credit_score,
    {EACH_PART},
    s.matches, s.trouble, s.cause, s.hint, s.reason, s.file, s.source_hash
FROM marking_students s
JOIN markings m ON m.id = s.marking_id"""
MARKINGS = """markings w
LEFT JOIN marking_students p ON p.marking_id = w.id
LEFT JOIN marking_standings s ON s.marking_id = w.id AND s.student_no = p.student_no"""
STUDENT = ["marking_id", "student_no"]


def upgrade() -> None:
    old = _revision("0010")
    required, optional = old._required, old._optional
    op.create_table(
        "markings",
        *required(sa.Integer(), "id"),
        *required(sa.Text(), "uid", "created_at", "game"),
        *optional(sa.Text(), "label", "note"),
        *optional(sa.Integer(), "deck_id"),
        *optional(sa.Text(), "deck_source"),
        *optional(sa.Integer(), "seed"),
        *required(sa.Integer(), "trials"),
        *required(sa.JSON(), "rules", "points", "settings"),
        *required(sa.Text(), "command", "version"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_markings")),
        sa.ForeignKeyConstraint(["deck_id"], ["decks.id"], name=op.f("fk_markings_decks")),
        sa.UniqueConstraint("uid", name=op.f("uq_markings_uid")),
        sa.UniqueConstraint("label", name=op.f("uq_markings_label")),
        sqlite_autoincrement=True,
    )
    _create_child("marking_tags", ["tag"], *required(sa.Text(), "tag"))
    _create_child(
        "marking_students",
        ["student_no"],
        *required(sa.Integer(), "student_no"),
        *required(sa.Text(), "name"),
        *optional(sa.Text(), "student_id"),
        *required(sa.Text(), "file"),
        *optional(sa.Text(), "source_hash"),
        *optional(sa.Double(), "score", "max_score", "extra_credit_score"),
        *optional(sa.Boolean(), "matches"),
        *optional(sa.Text(), "trouble", "cause", "hint", "reason"),
        *optional(sa.JSON(), "details"),
    )
    _create_child(
        "marking_parts",
        ["student_no", "part_no"],
        *required(sa.Integer(), "student_no", "part_no"),
        *required(sa.Text(), "part"),
        *required(sa.Double(), "score", "max_score"),
        *required(sa.Text(), "status"),
        *optional(sa.Text(), "reason", "got"),
        parent="marking_students",
    )
    _create_child(
        "marking_standings",
        ["student_no"],
        *required(sa.Integer(), "student_no", "rank"),
        *required(sa.Boolean(), "is_leader"),
        parent="marking_students",
    )
    _replace_results(_results())
    # Many a teacher has a table called `marks` already, and it stays theirs.
    execute, guide = op.get_bind().exec_driver_sql, _revision("0007").GUIDE
    execute(f"CREATE VIEW marking_results AS{guide}{MARKS}")
    execute(f"CREATE VIEW IF NOT EXISTS marks AS{guide}\nSELECT * FROM marking_results")


def downgrade() -> None:
    views = _revision("0007")
    is_ours = "SELECT 1 FROM sqlite_master WHERE name = 'marks' AND instr(sql, ?)"
    if views._execute(is_ours, views.GUIDE):
        op.execute("DROP VIEW marks")
    op.execute("DROP VIEW marking_results")
    _replace_results(_revision("0015")._results())
    for part in ("standings", "parts", "students", "tags"):
        op.drop_table(f"marking_{part}")
    op.drop_table("markings")


def _revision(number: str) -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision(number).module


def _results() -> str:
    results = _revision("0015")
    of_markings = results._select(
        MARKINGS,
        kind="'marking'",
        rules=results._every_rule("w.game", "w.rules"),
        objective="'mark'",
        better="'higher'",
        value="iif(s.rank IS NULL, NULL, p.score)",
        **dict.fromkeys(("seat", "strategy", "strategy_hash", "low", "high"), "NULL"),
    )
    return f"{results._results()}\nUNION ALL\n{of_markings}"


def _replace_results(query: str) -> None:
    op.execute("DROP VIEW IF EXISTS study_results")
    guide = _revision("0007").GUIDE
    op.get_bind().exec_driver_sql(f"CREATE VIEW study_results AS{guide}\n{query}")


def _create_child(
    table: str, rest_of_key: list[str], *columns: Any, parent: str = "markings"
) -> None:
    own, referred = (["marking_id"], ["id"]) if parent == "markings" else (STUDENT, STUDENT)
    op.create_table(
        table,
        sa.Column("marking_id", sa.Integer(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("marking_id", *rest_of_key, name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(
            own,
            [f"{parent}.{column}" for column in referred],
            name=op.f(f"fk_{table}_{parent}"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )
