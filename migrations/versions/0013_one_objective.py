"""Let a game want its goal low, lead a run by its goal, and show the counts that are 0."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

GAME_TABLES = ("run_games", "sweep_games", "tournament_games")

# Every player has a hand in every round, so the best sum is the best average.
BEST_GOAL = """SELECT name
            FROM (SELECT seat, name, merit, max(merit) OVER () AS best
                  FROM (SELECT p.seat, p.name,
                            iif(g.lower_is_better, -1, 1) * (SELECT total(amount) FROM hand_counts
                             WHERE run_id = p.run_id AND seat = p.seat AND counter = g.goal)
                            AS merit
                        FROM run_games g JOIN tallies t USING (run_id)
                        JOIN players p USING (run_id, seat)
                        WHERE g.run_id = r.id LIMIT -1))
            WHERE merit = best
            ORDER BY seat"""
BY_GAME = "CAST(CASE r.game WHEN 'blackjack'\n"
BY_GOAL_OR_GAME = f"""CAST(CASE
    WHEN (SELECT goal FROM run_games WHERE run_id = r.id) IS NOT NULL
        THEN (SELECT group_concat(name, ', ') FROM (
            {BEST_GOAL}))
    WHEN r.game = 'blackjack'
"""
HAND_COUNT_DETAILS = """
SELECT g.run_id, o.trial_no, h.round_no, h.seat, p.name, CAST(c.value AS TEXT) AS counter,
    CAST(coalesce((SELECT amount FROM hand_counts
                   WHERE run_id = h.run_id AND round_no = h.round_no AND seat = h.seat
                     AND counter = c.value), 0) AS INTEGER) AS amount
FROM run_games g
CROSS JOIN json_each(iif(json_valid(g.counters), g.counters, '[]')) c
CROSS JOIN hands h ON h.run_id = g.run_id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat
WHERE h.outcome IS NOT NULL"""


def upgrade() -> None:
    for table in GAME_TABLES:
        op.add_column(
            table, sa.Column("lower_is_better", sa.Boolean(), nullable=False, server_default="0")
        )
    views = _typed_views()
    summary = views.CHANGED["run_summary"].replace(BY_GAME, BY_GOAL_OR_GAME)
    views._replace_view("run_summary", views.GUIDE + summary)
    # A user's own table or view may have the name already, and it stays theirs.
    op.execute(f"CREATE VIEW IF NOT EXISTS hand_count_details AS{views.GUIDE}{HAND_COUNT_DETAILS}")


def downgrade() -> None:
    views = _typed_views()
    is_ours = "SELECT 1 FROM sqlite_master WHERE name = 'hand_count_details' AND instr(sql, ?)"
    if views._execute(is_ours, views.GUIDE):
        op.execute("DROP VIEW hand_count_details")
    views._replace_view("run_summary", views.GUIDE + views.CHANGED["run_summary"])
    for table in GAME_TABLES:
        op.drop_column(table, "lower_is_better")


def _typed_views() -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision("0007").module
