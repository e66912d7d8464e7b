"""Add the view `results`, and what it needs in each kind's standings."""

import hashlib
import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

ADDED = {
    "run_standings": {"low": sa.Double, "high": sa.Double, "strategy_hash": sa.Text},
    "sweep_standings": {"better": sa.Text, "is_leader": sa.Boolean, "strategy_hash": sa.Text},
    "tournament_standings": {"is_leader": sa.Boolean, "strategy_hash": sa.Text},
}

# A study does not store a rule that was added later while it has its usual value.
USUAL_RULES = {
    "jackblack": {"symbols": "mixed", "last_round": "finish", "target": 31},
    "war": {"return": "shuffled", "max_turns": 100000, "stop_after": 0},
    "blackjack": {
        **{"rounds": 10, "payout": "casino", "reshuffle": "cut", "table": "casino", "decks": 6},
        **{"soft_17": "stand", "penetration": 0.75, "max_bet": None, "natural_pays": "3:2"},
        **{"double": "any", "das": "yes", "split_hands": 4, "surrender": "none"},
        **{"resplit_aces": "no", "hit_split_aces": "no", "hole_card": "peek", "credit": "no"},
        "below_bets": "lowest",
    },
}

TYPES = {
    **{"kind": "TEXT", "id": "INTEGER", "label": "TEXT", "created_at": "TEXT", "game": "TEXT"},
    **{"rules": "TEXT", "deck_id": "INTEGER", "seed": "INTEGER", "trials": "INTEGER"},
    **{"point_no": "INTEGER", "settings": "TEXT", "seat": "INTEGER", "name": "TEXT"},
    **{"strategy": "TEXT", "strategy_hash": "TEXT", "objective": "TEXT", "better": "TEXT"},
    **{"value": "REAL", "low": "REAL", "high": "REAL", "is_leader": "INTEGER"},
}

RUNS = """runs w
LEFT JOIN run_standings s ON s.run_id = w.id
LEFT JOIN players p ON p.run_id = w.id AND p.seat = s.seat"""
# A figure of the whole table is stored under seat 0, and is given with every player.
SWEEPS = """sweeps w
CROSS JOIN sweep_details d ON d.sweep_id = w.id
LEFT JOIN sweep_points a ON a.sweep_id = w.id
LEFT JOIN sweep_grid g ON g.sweep_id = w.id AND g.point_no = a.point_no
LEFT JOIN sweep_players p ON p.sweep_id = w.id AND p.seat = a.seat
LEFT JOIN sweep_standings s
    ON s.sweep_id = w.id AND s.point_no = a.point_no AND s.seat IN (a.seat, 0)"""
TOURNAMENTS = """tournaments w
LEFT JOIN tournament_games g ON g.tournament_id = w.id
LEFT JOIN tournament_entrants p ON p.tournament_id = w.id
LEFT JOIN tournament_standings s ON s.tournament_id = w.id AND s.entrant_no = p.entrant_no"""

LEADERS_OF_TOURNAMENTS = """
WITH merits AS (
    SELECT tournament_id, entrant_no,
        coalesce(s.goal * iif(lower_is_better, -1, 1), win_rate) AS merit
    FROM tournament_standings s LEFT JOIN tournament_games USING (tournament_id))
UPDATE tournament_standings SET is_leader = (tournament_id, entrant_no) IN (
    SELECT tournament_id, entrant_no
    FROM (SELECT *, max(merit) OVER (PARTITION BY tournament_id) AS best FROM merits)
    WHERE merit = best)"""


def upgrade() -> None:
    for table, columns in ADDED.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind()))
    # These need a game's own figures, so `env.py` has the program work them out again.
    op.execute("DELETE FROM run_standings")
    op.execute("DELETE FROM sweep_standings")
    op.execute(LEADERS_OF_TOURNAMENTS)
    _hash_entrants()
    execute, guide = op.get_bind().exec_driver_sql, _revision("0007").GUIDE
    execute(f"CREATE VIEW study_results AS{guide}\n{_results()}")
    # Many a user has a table of this name already, and it stays theirs.
    execute(f"CREATE VIEW IF NOT EXISTS results AS{guide}\nSELECT * FROM study_results")


def downgrade() -> None:
    views = _revision("0007")
    is_ours = "SELECT 1 FROM sqlite_master WHERE name = 'results' AND instr(sql, ?)"
    if views._execute(is_ours, views.GUIDE):
        op.execute("DROP VIEW results")
    op.execute("DROP VIEW study_results")
    for table, columns in ADDED.items():
        for name in columns:
            op.drop_column(table, name)


def _revision(number: str) -> Any:
    scripts = op.get_context().script
    assert scripts is not None
    return scripts.get_revision(number).module


def _hash_entrants() -> None:
    def hashed(text: str) -> str:
        return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()

    execute = op.get_bind().exec_driver_sql
    entrants = "SELECT tournament_id, entrant_no, settings FROM tournament_entrants"
    change = "UPDATE tournament_standings SET strategy_hash = ?"
    for tournament_id, entrant_no, stored in execute(entrants).all():
        with suppress(*_revision("0012").DAMAGE):
            settings = json.loads(stored)
            text = settings["source"]
            if modules := settings.get("modules"):
                text += hashed(json.dumps(modules, sort_keys=True))
            values = hashed(text), tournament_id, entrant_no
            execute(f"{change} WHERE tournament_id = ? AND entrant_no = ?", values)


def _results() -> str:
    of_a_sweep = "'$[' || (a.seat - 1) || '].settings.strategy'"
    sweep_rules = "coalesce(g.rules, w.rules)"
    parts = [
        _select(
            RUNS,
            kind="'run'",
            rules=_every_rule("w.game", "w.rules"),
            strategy=_strategy("p.max_hit", "p.settings", "'$.strategy'", "w.rules"),
        ),
        _select(
            SWEEPS,
            kind="'sweep'",
            label="d.label",
            game="d.game",
            rules=_every_rule("d.game", sweep_rules),
            deck_id="coalesce(g.deck_id, w.deck_id)",
            point_no="a.point_no",
            settings="g.settings",
            strategy=_strategy("a.max_hit", "g.players", of_a_sweep, sweep_rules),
        ),
        _select(
            TOURNAMENTS,
            kind="'tournament'",
            rules=_every_rule("w.game", "w.rules"),
            seat="NULL",
            strategy=_strategy("p.max_hit", "p.settings", "'$.strategy'", "w.rules"),
            objective="coalesce('average_' || g.goal, 'win_rate')",
            better="iif(g.lower_is_better, 'lower', 'higher')",
            value="iif(g.goal IS NULL, s.win_rate, s.goal)",
            low="iif(g.goal IS NULL, s.win_low, s.goal_low)",
            high="iif(g.goal IS NULL, s.win_high, s.goal_high)",
        ),
    ]
    return "\nUNION ALL\n".join(parts)


def _select(source: str, **special: str) -> str:
    """Every column is cast, or a filter that is given as text would match nothing."""
    of_study = ("id", "label", "created_at", "game", "deck_id", "seed", "trials")
    columns = {name: f"{'w' if name in of_study else 's'}.{name}" for name in TYPES}
    columns |= {"point_no": "NULL", "settings": "NULL", "seat": "p.seat", "name": "p.name"}
    columns |= special
    # A cast would keep a filter on the id from reaching the key.
    typed = {name: f"CAST({columns[name]} AS {kind})" for name, kind in TYPES.items()}
    typed["id"] = columns["id"]
    listed = ",\n    ".join(f"{value} AS {name}" for name, value in typed.items())
    return f"SELECT\n    {listed}\nFROM {source}"


def _every_rule(game: str, rules: str) -> str:
    usual = "".join(f"\n        WHEN '{g}' THEN '{json.dumps(r)}'" for g, r in USUAL_RULES.items())
    whole = f"json_patch(CASE {game}{usual}\n        ELSE '{{}}' END, {rules})"
    return f"iif(json_valid({rules}), {whole}, NULL)"


def _strategy(max_hit: str, settings: str, path: str, rules: str) -> str:
    return f"""coalesce({max_hit},
        iif(json_valid({settings}), json_extract({settings}, {path}), NULL),
        iif(json_valid({rules}), json_extract({rules}, '$.policy'), NULL))"""
