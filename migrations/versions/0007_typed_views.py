"""Add views, and give their computed columns a type."""

from alembic import op

revision = "0007"
down_revision = "0006"

# SQLite keeps a comment that is inside a statement, so `.schema` shows it.
GUIDE = """
-- Every table, view and column is explained by `jackblack-db browse`,
-- and in docs/schema.md of the jackblack-db manual."""

# Without CAST a computed column has no affinity, and then every number in it is less than '0.4',
# which is how Datasette passes a filter's value. As in 0001, correlated subqueries stand in for
# GROUP BY, which would keep a filter on run_id from the key.

MOST_WINS = """SELECT p.name
            FROM tallies t JOIN players p USING (run_id, seat)
            WHERE t.run_id = r.id AND t.wins > 0
              AND t.wins = (SELECT max(wins) FROM tallies WHERE run_id = r.id)
            ORDER BY t.seat"""
# LIMIT keeps SQLite from copying the sum into each place that uses it.
MOST_MONEY = """SELECT name
            FROM (SELECT seat, name, net, max(net) OVER () AS most
                  FROM (SELECT p.seat, p.name,
                            (SELECT sum(net_cents) FROM blackjack_bets
                             WHERE run_id = p.run_id AND seat = p.seat) AS net
                        FROM tallies t JOIN players p USING (run_id, seat)
                        WHERE t.run_id = r.id LIMIT -1))
            WHERE net = most AND net > 0
            ORDER BY seat"""
LAST_ROUND = "t.first_round + t.round_count - 1"
IN_TRIAL = f"""run_id = t.run_id AND seat = p.seat
          AND round_no BETWEEN t.first_round AND {LAST_ROUND}"""
# A trial of War is one game. Whoever holds cards after its last turn wins or ties.
WAR_OUTCOME = f"""CASE WHEN NOT EXISTS (
            SELECT 1 FROM hands
            WHERE run_id = t.run_id AND round_no = {LAST_ROUND}
              AND seat = p.seat AND total > 0)
        THEN 'loss' WHEN t.ending = 'winner' THEN 'win' ELSE 'tie' END"""
DEALT = "(SELECT 52 / count(*) FROM players WHERE run_id = t.run_id)"
# Cards that are won go under the pile, so the first that a player lays are those dealt.
OPENING_CARDS = f"""(
        SELECT c.face, c.min_value AS rank,
            row_number() OVER (ORDER BY d.round_no, d.position) AS place
        FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
        WHERE d.run_id = t.run_id AND d.seat = p.seat AND d.round_no
            BETWEEN t.first_round AND t.first_round + min(t.round_count, {DEALT}) - 1
        ) WHERE place <= {DEALT}"""


def _trial_count(outcome: str) -> str:
    return f"""CAST(CASE r.game WHEN 'war' THEN {WAR_OUTCOME} = '{outcome}'
    ELSE (SELECT count(*) FROM hands WHERE outcome = '{outcome}' AND {IN_TRIAL}) END AS INTEGER)"""


CHANGED = {
    "run_summary": f"""
SELECT r.id AS run_id, r.id, r.uid, r.created_at, r.game, r.label, r.note,
    CAST((SELECT group_concat(tag, ', ')
          FROM (SELECT tag FROM tags WHERE run_id = r.id ORDER BY tag)) AS TEXT) AS tags,
    r.deck_id, r.deck_source,
    CAST((SELECT size FROM decks WHERE id = r.deck_id) AS INTEGER) AS deck_size,
    r.seed, r.trials, r.rules,
    CAST((SELECT group_concat(name, ', ')
          FROM (SELECT name FROM players WHERE run_id = r.id ORDER BY seat)) AS TEXT) AS players,
    CAST((SELECT count(*) FROM players WHERE run_id = r.id) - (r.game = 'blackjack')
         AS INTEGER) AS player_count,
    CAST(coalesce((SELECT max(round_no) FROM rounds WHERE run_id = r.id), 0) AS INTEGER) AS rounds,
    CAST(CASE r.game WHEN 'blackjack'
        THEN (SELECT group_concat(name, ', ') FROM (
            {MOST_MONEY}))
        ELSE (SELECT group_concat(name, ', ') FROM (
            {MOST_WINS}))
    END AS TEXT) AS leader
FROM runs r""",
    "player_results": """
SELECT t.run_id, r.game, r.label, t.seat, p.name, p.max_hit, t.wins, t.ties, t.losses,
    CAST(t.wins + t.ties + t.losses AS INTEGER) AS played,
    CAST(1.0 * t.wins / nullif(t.wins + t.ties + t.losses, 0) AS REAL) AS win_rate,
    CAST(1.0 * t.ties / nullif(t.wins + t.ties + t.losses, 0) AS REAL) AS tie_rate,
    CAST(1.0 * t.losses / nullif(t.wins + t.ties + t.losses, 0) AS REAL) AS loss_rate,
    CAST(coalesce(
        p.max_hit,
        CASE WHEN json_valid(p.settings) THEN json_extract(p.settings, '$.strategy') END,
        CASE WHEN json_valid(r.rules) THEN json_extract(r.rules, '$.policy') END
    ) AS TEXT) AS strategy
FROM tallies t
JOIN players p USING (run_id, seat)
JOIN runs r ON r.id = t.run_id""",
    "hand_details": """
SELECT h.run_id, o.trial_no, h.round_no, h.seat, p.name,
    CAST((SELECT group_concat(face, ' ')
          FROM (SELECT c.face
                FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
                WHERE d.run_id = h.run_id AND d.round_no = h.round_no AND d.seat = h.seat
                ORDER BY d.position)) AS TEXT) AS cards,
    h.total, h.card_count, h.busted, h.outcome, r.game
FROM hands h
CROSS JOIN runs r ON r.id = h.run_id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat""",
    "draw_details": """
SELECT d.run_id, d.round_no, d.seat, p.name, d.position, d.card_no,
    c.kind, c.face, c.min_value, c.max_value, d.value, r.game
FROM draws d
CROSS JOIN runs r ON r.id = d.run_id
CROSS JOIN players p ON p.run_id = d.run_id AND p.seat = d.seat
CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no""",
}

ADDED = {
    "trial_results": f"""
SELECT run_id, game, label, trial_no, seat, name, max_hit, wins, ties, losses,
    CAST(wins + ties + losses AS INTEGER) AS played,
    CAST(1.0 * wins / nullif(wins + ties + losses, 0) AS REAL) AS win_rate,
    busts, average_total, net_cents, rounds, ending
FROM (
  SELECT t.run_id, r.game, r.label, t.trial_no, p.seat, p.name, p.max_hit,
    {_trial_count("win")} AS wins,
    {_trial_count("tie")} AS ties,
    {_trial_count("loss")} AS losses,
    CAST((SELECT sum(busted) FROM hands WHERE {IN_TRIAL}) AS INTEGER) AS busts,
    CAST((SELECT avg(total) FROM hands WHERE {IN_TRIAL}) AS REAL) AS average_total,
    CAST((SELECT sum(net_cents) FROM blackjack_bets WHERE {IN_TRIAL}) AS INTEGER) AS net_cents,
    t.round_count AS rounds, t.ending
  FROM trials t
  CROSS JOIN runs r ON r.id = t.run_id
  CROSS JOIN tallies y ON y.run_id = t.run_id
  CROSS JOIN players p ON p.run_id = y.run_id AND p.seat = y.seat)""",
    "war_opening_hands": f"""
SELECT t.run_id, t.trial_no, p.seat, p.name,
    CAST((SELECT group_concat(face, ' ') FROM {OPENING_CARDS}) AS TEXT) AS cards,
    CAST({DEALT} AS INTEGER) AS dealt,
    CAST((SELECT CASE count(*) WHEN {DEALT} THEN sum(rank = 14) END
          FROM {OPENING_CARDS}) AS INTEGER) AS aces,
    CAST((SELECT CASE count(*) WHEN {DEALT} THEN avg(rank) END
          FROM {OPENING_CARDS}) AS REAL) AS average_rank,
    CAST({WAR_OUTCOME} AS TEXT) AS outcome,
    t.round_count AS turns
FROM runs r
CROSS JOIN trials t ON t.run_id = r.id
CROSS JOIN players p ON p.run_id = r.id
WHERE r.game = 'war'""",
    "doudizhu_deals": """
SELECT h.run_id, o.trial_no, h.round_no, h.seat AS landlord_seat, p.name AS landlord,
    CAST(CASE h.outcome WHEN 'win' THEN 'landlord' ELSE 'peasants' END AS TEXT) AS winner,
    CAST((SELECT count(*) FROM doudizhu_plays
          WHERE run_id = h.run_id AND round_no = h.round_no AND pattern != 'pass')
         AS INTEGER) AS plays,
    CAST((SELECT count(*) FROM doudizhu_plays
          WHERE run_id = h.run_id AND round_no = h.round_no AND pattern IN ('bomb', 'rocket'))
         AS INTEGER) AS bombs
FROM runs r
CROSS JOIN hands h ON h.run_id = r.id
CROSS JOIN rounds o ON o.run_id = h.run_id AND o.round_no = h.round_no
CROSS JOIN players p ON p.run_id = h.run_id AND p.seat = h.seat
WHERE r.game = 'doudizhu' AND h.card_count > 17""",
    "doudizhu_play_details": """
SELECT y.run_id, o.trial_no, y.round_no, y.play_no, y.seat, p.name,
    CAST(CASE WHEN h.card_count > 17 THEN 'landlord' ELSE 'peasant' END AS TEXT) AS side,
    y.pattern, y.cards, y.low_value, y.length, h.outcome
FROM doudizhu_plays y
CROSS JOIN rounds o ON o.run_id = y.run_id AND o.round_no = y.round_no
CROSS JOIN hands h ON h.run_id = y.run_id AND h.round_no = y.round_no AND h.seat = y.seat
CROSS JOIN players p ON p.run_id = y.run_id AND p.seat = y.seat""",
}


def upgrade() -> None:
    for name, query in CHANGED.items():
        _replace_view(name, GUIDE + query)
    for name, query in ADDED.items():
        # A user's own table or view may have the name already, and it stays theirs.
        _execute(f"CREATE VIEW IF NOT EXISTS {name} AS{GUIDE}{query}")


def downgrade() -> None:
    for name in ADDED:
        if _execute("SELECT 1 FROM sqlite_master WHERE name = ? AND instr(sql, ?)", name, GUIDE):
            _execute(f"DROP VIEW {name}")
    scripts = op.get_context().script
    assert scripts is not None
    for name, query in scripts.get_revision("0001").module.VIEWS.items():
        _replace_view(name, query)


def _replace_view(name: str, query: str) -> None:
    """Dropping a view drops the triggers that users put on it, so those are made again."""
    triggers = _execute(
        "SELECT sql FROM sqlite_master WHERE type = 'trigger' AND lower(tbl_name) = ?", name
    )
    for statement in (f"DROP VIEW IF EXISTS {name}", f"CREATE VIEW {name} AS{query}", *triggers):
        _execute(statement)


def _execute(statement: str, *parameters: str) -> list[str]:
    found = op.get_bind().exec_driver_sql(statement, parameters)
    return list(found.scalars()) if found.returns_rows else []
