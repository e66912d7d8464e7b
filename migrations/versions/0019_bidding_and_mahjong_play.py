"""Add Dou Dizhu's bids and scores, and Mahjong's moves and final hands."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

TABLES = ("doudizhu_bids", "doudizhu_scores", "mahjong_moves", "mahjong_hands")

# A tournament of a built-in game has no row in `tournament_games` to name its goal.
BY_WINS = "g.goal IS NULL"
BIDDING = """w.game = 'doudizhu'
        AND iif(json_valid(w.rules), json_extract(w.rules, '$.bidding'), NULL) IS 'yes'"""
CHANGES_TO_RESULTS = {
    f"iif({BY_WINS},": f"iif({BY_WINS} AND NOT ({BIDDING}),",
    "g.goal, 'win_rate')": f"g.goal, iif({BIDDING}, 'average_points', 'win_rate'))",
    "WHEN 'war' THEN": """WHEN 'doudizhu' THEN '{"bidding": "no"}'
        WHEN 'mahjong' THEN '{"play_out": "no", "policy": "efficient"}'
        WHEN 'war' THEN""",
}
CHANGES_TO_DEALS = {
    " AS bombs\n": " AS bombs,\n    s.bid, s.is_spring, s.stake, s.points AS landlord_points\n",
    "WHERE r.game": """LEFT JOIN doudizhu_scores s
    ON s.run_id = h.run_id AND s.round_no = h.round_no AND s.seat = h.seat
WHERE r.game""",
}
CHANGES_TO_TABLES = {
    " AS win_rate\nFROM tournament_seats s\n": f""" AS win_rate,
    CAST((SELECT 1.0 * sum(value) / (s.wins + s.ties + s.losses)
          FROM json_each(iif(json_valid(s.by_block), s.by_block, NULL),
                         '$.' || coalesce(g.goal, iif({BIDDING}, 'points', NULL))))
         AS REAL) AS goal
FROM tournament_seats s
JOIN tournaments w ON w.id = s.tournament_id
LEFT JOIN tournament_games g ON g.tournament_id = s.tournament_id
""",
}
CHANGED_VIEWS = {
    "study_results": CHANGES_TO_RESULTS,
    "doudizhu_deals": CHANGES_TO_DEALS,
    "tournament_table_results": CHANGES_TO_TABLES,
}


def upgrade() -> None:
    old = _revision("0010")
    required, optional = old._required, old._optional
    _create("doudizhu_bids", "bid_no", *required(sa.Integer(), "bid_no", "seat", "bid"))
    _create(
        "doudizhu_scores",
        "seat",
        *required(sa.Integer(), "seat"),
        *required(sa.Boolean(), "is_landlord"),
        *required(sa.Integer(), "bid"),
        *required(sa.Boolean(), "is_spring"),
        *required(sa.Integer(), "stake", "points"),
    )
    _create(
        "mahjong_moves",
        "move_no",
        *required(sa.Integer(), "move_no", "seat"),
        *required(sa.Text(), "action", "tile"),
        *optional(sa.Text(), "meld"),
    )
    _create(
        "mahjong_hands",
        "seat",
        *required(sa.Integer(), "seat"),
        *required(sa.Text(), "concealed", "melds"),
        *required(sa.Integer(), "turns"),
        *optional(sa.Integer(), "turns_to_ready"),
        *optional(sa.Text(), "won_by"),
        *required(sa.Boolean(), "dealt_in"),
    )
    for name, changes in CHANGED_VIEWS.items():
        _change_view(name, changes)


def downgrade() -> None:
    for name, changes in CHANGED_VIEWS.items():
        _change_view(name, {new: old for old, new in changes.items()})
    for table in TABLES:
        op.drop_table(table)


def _revision(number: str) -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision(number).module


def _create(table: str, last_of_key: str, *columns: Any) -> None:
    hand = ["run_id", "round_no", "seat"]
    op.create_table(
        table,
        *(sa.Column(name, sa.Integer(), nullable=False) for name in hand[:2]),
        *columns,
        sa.PrimaryKeyConstraint(*hand[:2], last_of_key, name=op.f(f"pk_{table}")),
        sa.ForeignKeyConstraint(
            hand,
            [f"hands.{name}" for name in hand],
            name=op.f(f"fk_{table}_hands"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )


def _change_view(name: str, changes: dict[str, str]) -> None:
    """Edit the text of a view, unless a user's own table or view has the name."""
    views = _revision("0007")
    ours = "SELECT sql FROM sqlite_master WHERE name = ? AND instr(sql, ?)"
    for statement in views._execute(ours, name, views.GUIDE):
        query = statement[statement.index(views.GUIDE) :]
        for old, new in changes.items():
            query = query.replace(old, new)
        views._replace_view(name, query)
