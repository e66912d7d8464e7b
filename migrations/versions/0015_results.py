"""Add the view `results`, and what it needs in each kind's standings."""

import json
from collections import defaultdict
from contextlib import suppress
from statistics import StatisticsError, correlation, fmean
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

# For each round that tells them apart, whether no winner had more of the goal than any loser.
WINNERS_HAD_LESS = """
SELECT max(goal) FILTER (WHERE outcome = 'win') <= min(goal) FILTER (WHERE outcome = 'loss') AS less
FROM (SELECT h.round_no, outcome, coalesce(amount, 0) AS goal
      FROM hands h LEFT JOIN hand_counts c
          ON (c.run_id, c.round_no, c.seat, counter) = (h.run_id, h.round_no, h.seat, ?2)
      WHERE h.run_id = ?1 AND h.round_no <= 1000 AND outcome IN ('win', 'loss'))
GROUP BY round_no HAVING less NOT NULL AND min(goal) < max(goal)"""
BLOCKS_OF_A_SWEEP = """
SELECT c.point_no, c.seat, 1.0 * wins / denominator, 1.0 * numerator / denominator
FROM sweep_measures m
JOIN sweep_samples s USING (sweep_id, measure_no)
JOIN sweep_counts c USING (sweep_id, point_no, seat, block_no)
WHERE m.sweep_id = ?1 AND m.name = 'average_' || ?2 AND m.scope = 'player' AND denominator > 0"""
FEWEST_ROUNDS, FEWEST_BLOCKS, PLAIN_CORRELATION = 20, 60, -0.5


def upgrade() -> None:
    for table, columns in ADDED.items():
        for name, kind in columns.items():
            op.add_column(table, sa.Column(name, kind()))
    _turn_goals_round()
    # `env.py` has the program work out again all standings that say nothing of a leader.
    op.execute("DELETE FROM run_standings")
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


def _turn_goals_round() -> None:
    """Mark as `lower_is_better` each game whose stored winners plainly had the least of its goal.

    There was no way to say so, and such a game would now be led by its worst player.
    """
    execute, low = op.get_bind().exec_driver_sql, set()
    tests = {"run": _run_shows_it, "sweep": _sweep_shows_it, "tournament": _tournament_shows_it}
    for noun, shows_it in tests.items():
        games = f"SELECT {noun}_id, goal, sha256 FROM {noun}_games WHERE goal NOT NULL"
        for study_id, goal, sha256 in execute(f"{games} AND NOT lower_is_better").all():
            with suppress(StatisticsError, ArithmeticError, *_revision("0012").DAMAGE):
                if sha256 not in low and shows_it(study_id, goal):
                    low.add(sha256)
    for noun in tests:
        for sha256 in low:
            execute(f"UPDATE {noun}_games SET lower_is_better = 1 WHERE sha256 = ?", (sha256,))


def _run_shows_it(run_id: int, goal: str) -> bool:
    rounds = op.get_bind().exec_driver_sql(WINNERS_HAD_LESS, (run_id, goal)).scalars().all()
    return len(rounds) >= FEWEST_ROUNDS and all(rounds)


def _sweep_shows_it(sweep_id: int, goal: str) -> bool:
    blocks = defaultdict(list)
    rows = op.get_bind().exec_driver_sql(BLOCKS_OF_A_SWEEP, (sweep_id, goal))
    for point_no, seat, win_rate, average in rows:
        blocks[point_no, seat].append((win_rate, average))
    return _wins_come_with_less(list(blocks.values()))


def _tournament_shows_it(tournament_id: int, goal: str) -> bool:
    seats = "SELECT by_block FROM tournament_seats WHERE tournament_id = ? AND by_block NOT NULL"
    every = []
    for (stored,) in op.get_bind().exec_driver_sql(f"{seats} LIMIT 500", (tournament_id,)):
        counts, own = json.loads(stored), []
        for block, wins in enumerate(counts["wins"]):
            if played := wins + counts["ties"][block] + counts["losses"][block]:
                own.append((wins / played, counts[goal][block] / played))
        every.append(own)
    return _wins_come_with_less(every)


def _wins_come_with_less(seats: list[list[tuple[float, float]]]) -> bool:
    """With only totals to go by, see if a seat's luckier blocks had less of the goal."""
    wins, goals = [], []
    for blocks in filter(None, seats):
        usual_wins, usual_goal = map(fmean, zip(*blocks, strict=True))
        wins += [win_rate - usual_wins for win_rate, _ in blocks]
        goals += [average - usual_goal for _, average in blocks]
    return len(wins) >= FEWEST_BLOCKS and correlation(wins, goals) <= PLAIN_CORRELATION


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
