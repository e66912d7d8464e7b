"""Store each player's objective, and turn what old releases meant into plain values.

From here on no code and no view asks which release stored a row. The standings themselves need a
game's own figures, so `env.py` has the program fill them in once the schema is the newest.
"""

import json
import re
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

BEFORE_0_3 = "version IN ('0.1.0', '0.2.0')"
BEFORE_0_4 = "version IN ('0.1.0', '0.2.0', '0.3.0')"
# The first release stored, and ignored, any other rule. Revision 0012 added Blackjack's table.
FIRST_RULES = {
    "jackblack": {"symbols", "last_round"},
    "war": {"return", "max_turns"},
    "blackjack": {"rounds", "payout", "reshuffle", "table", "decks", "double", "split_hands"},
    "mahjong": set(),
    "doudizhu": {"policy"},
}

LEADER = """CAST((SELECT group_concat(name, ', ') FROM (
            SELECT p.name FROM run_standings s JOIN players p USING (run_id, seat)
            WHERE s.run_id = r.id AND s.is_leader
            ORDER BY s.seat)) AS TEXT) AS leader"""
OWN_STANDING = "FROM run_standings s WHERE (s.run_id, s.seat) = (t.run_id, t.seat)"
OBJECTIVE_OF_A_PLAYER = f""" AS strategy,
    CAST((SELECT objective {OWN_STANDING}) AS TEXT) AS objective,
    CAST((SELECT value {OWN_STANDING}) AS REAL) AS value
FROM tallies t"""
IS_THAT_FIGURE = """FROM sweep_standings s
          WHERE (s.sweep_id, s.point_no, s.seat) = (g.sweep_id, g.point_no, player)
            AND s.objective = sweep_measures.name AND scope != 'seat'"""
STANDING_OF_A_RATIO = f""" AS denominator,
    CAST(EXISTS (SELECT 1 {IS_THAT_FIGURE}) AS INTEGER) AS is_objective,
    CAST((SELECT standing {IS_THAT_FIGURE}) AS TEXT) AS standing
"""
# An objective that is no ratio, such as SCORE, is not among the sweep's measures.
DERIVED_OBJECTIVES = """
UNION ALL
SELECT sweep_id, label, game, point_no, settings, CAST('player' AS TEXT), CAST(seat AS INTEGER),
    CAST(name AS TEXT), objective, CAST(value AS REAL), CAST(low AS REAL), CAST(high AS REAL),
    CAST(NULL AS INTEGER), CAST(NULL AS INTEGER), CAST(1 AS INTEGER), CAST(standing AS TEXT)
FROM sweep_standings s
CROSS JOIN sweep_details USING (sweep_id)
CROSS JOIN sweep_grid USING (sweep_id, point_no)
CROSS JOIN sweep_players USING (sweep_id, seat)
WHERE objective NOT IN (SELECT name FROM sweep_measures WHERE sweep_id = s.sweep_id)"""


def upgrade() -> None:
    _create_standings(
        "run_standings",
        ("run_id", "seat"),
        sa.Column("better", sa.Text(), nullable=False),
        sa.Column("value", sa.Double()),
        sa.Column("weight", sa.Double(), nullable=False),
        sa.Column("is_leader", sa.Boolean(), nullable=False),
        parent="players",
    )
    _create_standings(
        "sweep_standings",
        ("sweep_id", "point_no", "seat"),
        *(sa.Column(name, sa.Double()) for name in ("value", "low", "high")),
        sa.Column("standing", sa.Text()),
        parent="sweep_grid",
    )
    for column, releases in (("keeps_rotations", BEFORE_0_3), ("keeps_cases", BEFORE_0_4)):
        flag: Any = sa.Column(column, sa.Boolean(), nullable=False, server_default="1")
        op.add_column("sweep_details", flag)
        op.execute(f"UPDATE sweep_details SET {column} = 0 WHERE {_of('sweep', releases)}")
    _set_aside_what_was_ignored()
    _mark_unknown_modules()
    _name_blackjack_faults()
    views = _revision("0007")
    for name, query in _changed_views().items():
        views._replace_view(name, views.GUIDE + query)
    _revision("0008")._replace_sweep_results(_revision("0012")._sweep_results(), _sweep_results())


def downgrade() -> None:
    """The rows keep what they now say outright."""
    views, earlier = _revision("0007"), _revision("0013")
    summary = views.CHANGED["run_summary"].replace(earlier.BY_GAME, earlier.BY_GOAL_OR_GAME)
    views._replace_view("run_summary", views.GUIDE + summary)
    views._replace_view("player_results", views.GUIDE + views.CHANGED["player_results"])
    _revision("0008")._replace_sweep_results(_sweep_results(), _revision("0012")._sweep_results())
    for column in ("keeps_cases", "keeps_rotations"):
        op.drop_column("sweep_details", column)
    op.drop_table("sweep_standings")
    op.drop_table("run_standings")


def _revision(number: str) -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision(number).module


def _of(noun: str, condition: str) -> str:
    return f"{noun}_id IN (SELECT id FROM {noun}s WHERE {condition})"


def _create_standings(table: str, key: tuple[str, ...], *rest: Any, parent: str) -> None:
    op.create_table(
        table,
        *(sa.Column(name, sa.Integer(), nullable=False) for name in key),
        sa.Column("objective", sa.Text(), nullable=False),
        *rest,
        sa.ForeignKeyConstraint(
            key[:2],
            [f"{parent}.{name}" for name in key[:2]],
            name=op.f(f"fk_{table}_{parent}"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(*key, name=op.f(f"pk_{table}")),
        sqlite_with_rowid=False,
    )


def _changed_views() -> dict[str, str]:
    earlier = _revision("0007").CHANGED
    summary = re.sub(r"(?s)CAST\(CASE r\.game .* AS leader", LEADER, earlier["run_summary"])
    results = earlier["player_results"].replace(
        " AS strategy\nFROM tallies t", OBJECTIVE_OF_A_PLAYER
    )
    return {"run_summary": summary, "player_results": results}


def _sweep_results() -> str:
    """The view of revision 0012, with Student's t for every sweep, and with the standings."""
    earlier = _revision("0008")
    query: str = _revision("0012")._sweep_results()
    query = query.replace(f"iif({earlier.IS_EARLIER}, 0, {earlier.T_SERIES})", earlier.T_SERIES)
    return query.replace(" AS denominator\n", STANDING_OF_A_RATIO) + DERIVED_OBJECTIVES


def _set_aside_what_was_ignored() -> None:
    """Move to a run's note the rules and settings that the first release stored and never read."""
    execute = op.get_bind().exec_driver_sql
    runs = execute("SELECT id, game, rules FROM runs WHERE version = '0.1.0'").all()
    for run_id, game, stored in runs:
        with suppress(*_revision("0012").DAMAGE):
            rules = json.loads(stored)
            ignored = {name: rules.pop(name) for name in sorted(rules.keys() - FIRST_RULES[game])}
            unread = {"jackblack": ["settings"], "blackjack": ["max_hit"]}
            for column in unread.get(game, ["settings", "max_hit"]):
                place = f"WHERE run_id = {run_id} AND {column} IS NOT NULL"
                for name, value in execute(f"SELECT name, {column} FROM players {place}").all():
                    ignored[f"{column} of {name}"] = value
                execute(f"UPDATE players SET {column} = NULL {place}")
            if ignored:
                remark = f"Stored, but with no effect on play: {json.dumps(ignored)}"
                note = "coalesce(note || char(10), '') || ?"
                change = f"UPDATE runs SET rules = ?, note = {note} WHERE id = ?"
                execute(change, (json.dumps(rules), remark, run_id))


def _mark_unknown_modules() -> None:
    """Before 0.3.0, the modules that a strategy imports were not stored."""

    def marked(settings: dict[str, Any] | None) -> dict[str, Any] | None:
        return settings | {"modules": None} if settings and "sha256" in settings else settings

    def each_marked(players: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [player | {"settings": marked(player["settings"])} for player in players]

    rewrite = _revision("0012")._rewrite
    rewrite("players", "settings", _of("run", BEFORE_0_3), marked)
    rewrite("sweep_grid", "players", _of("sweep", BEFORE_0_3), each_marked)


def _name_blackjack_faults() -> None:
    """Release 0.2.0 had two faults, and later ones could repeat them with the rule `as_in`."""
    execute, rewrite = op.get_bind().exec_driver_sql, _revision("0012")._rewrite
    was_faulty = "(version = '0.2.0' OR instr({}, '\"as_in\"'))"
    runs = f"""SELECT id, (SELECT group_concat(settings) FROM players WHERE run_id = id)
        FROM runs WHERE game = 'blackjack' AND {was_faulty.format("rules")}"""
    for run_id, players in execute(runs).all():
        rewrite("runs", "rules", f"id = {run_id}", _WithFaults(players or ""))
    points = f"""SELECT id, point_no, players
        FROM sweeps JOIN sweep_details d ON d.sweep_id = id JOIN sweep_grid g ON g.sweep_id = id
        WHERE game = 'blackjack' AND {was_faulty.format("g.rules")}"""
    for sweep_id, point_no, players in execute(points).all():
        change = _WithFaults(players)
        rewrite("sweep_grid", "rules", f"sweep_id = {sweep_id} AND point_no = {point_no}", change)
        if point_no == 1:
            rewrite("sweeps", "rules", f"id = {sweep_id}", change)


class _WithFaults:
    """Gives a table's rules each fault that could show there. `players` is their stored JSON."""

    def __init__(self, players: str) -> None:
        self.has_own_code = '"sha256"' in players
        self.has_system = any(sign in players for sign in ('"hilo', '"martingale', '"plan"'))

    def __call__(self, stored: dict[str, Any]) -> dict[str, Any]:
        rules = {name: value for name, value in stored.items() if name != "as_in"}
        # Only flat bettors at the plainest table have no counts among their rows.
        is_plainest = rules.keys() == FIRST_RULES["blackjack"] and rules["decks"] == 1
        stores_counts = self.has_system or not is_plainest or rules["table"] != "classroom"
        if self.has_own_code or (rules["reshuffle"] == "empty" and stores_counts):
            rules["count_restarts"] = True
        may_surrender_eights = rules["decks"] == 2 and rules.get("surrender", "none") != "none"
        if rules["split_hands"] > 1 and (rules["double"] == "none" or may_surrender_eights):
            rules["misplays_pairs"] = True
        return rules
