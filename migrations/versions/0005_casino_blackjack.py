"""Add what casino Blackjack stores, and a view of every Blackjack hand."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

# A hand with no row in blackjack_moves hit for each card after its second. Below 21 it then
# stood, unless the dealer had peeked at a natural.
_BLACKJACK_HANDS = """
SELECT b.run_id, b.round_no, b.seat, CAST(coalesce(m.hand_no, 1) AS INTEGER) AS hand_no, p.name,
    (SELECT group_concat(face, ' ')
     FROM (SELECT c.face
           FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
           WHERE d.run_id = b.run_id AND d.round_no = b.round_no AND d.seat = b.seat
               AND (m.hand_no IS NULL
                    OR d.position - m.first_position BETWEEN 0 AND m.card_count - 1)
           ORDER BY d.position)) AS cards,
    CAST(coalesce(m.total, h.total) AS INTEGER) AS total,
    coalesce(m.actions, rtrim(
        replace(hex(zeroblob(h.card_count - 2)), '00', 'hit ') ||
        CASE WHEN h.total >= 21 THEN ''
             WHEN dealer.total = 21 AND dealer.card_count = 2
                 AND json_extract(r.rules, '$.table') = 'casino' THEN ''
             ELSE 'stand' END)) AS actions,
    CAST(coalesce(m.stake_cents, b.bet_cents) AS INTEGER) AS stake_cents,
    CAST(coalesce(m.net_cents, b.net_cents) AS INTEGER) AS net_cents,
    CASE WHEN m.net_cents > 0 THEN 'win' WHEN m.net_cents < 0 THEN 'loss'
         WHEN m.net_cents = 0 THEN 'tie' ELSE h.outcome END AS outcome,
    CAST((SELECT c.max_value
          FROM draws d CROSS JOIN cards c ON c.deck_id = r.deck_id AND c.card_no = d.card_no
          WHERE d.run_id = b.run_id AND d.round_no = b.round_no AND d.seat = dealer.seat
              AND d.position = 1) AS INTEGER) AS dealer_shows
FROM blackjack_bets b
CROSS JOIN runs r ON r.id = b.run_id
CROSS JOIN players p ON p.run_id = b.run_id AND p.seat = b.seat
CROSS JOIN hands h ON h.run_id = b.run_id AND h.round_no = b.round_no AND h.seat = b.seat
CROSS JOIN hands dealer
    ON dealer.run_id = b.run_id AND dealer.round_no = b.round_no AND dealer.outcome IS NULL
LEFT JOIN blackjack_moves m
    ON m.run_id = b.run_id AND m.round_no = b.round_no AND m.seat = b.seat"""


def _integers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "blackjack_moves",
        *_integers("run_id", "round_no", "seat", "hand_no", "first_position", "card_count"),
        *_integers("total", "stake_cents", "net_cents"),
        sa.Column("actions", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no", "seat"],
            ["hands.run_id", "hands.round_no", "hands.seat"],
            name=op.f("fk_blackjack_moves_hands"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint(
            "run_id", "round_no", "seat", "hand_no", name=op.f("pk_blackjack_moves")
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "blackjack_shoes",
        *_integers("run_id", "round_no", "cards_left", "running_count", "true_count"),
        sa.Column("shuffled_after", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["run_id", "round_no"],
            ["rounds.run_id", "rounds.round_no"],
            name=op.f("fk_blackjack_shoes_rounds"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("run_id", "round_no", name=op.f("pk_blackjack_shoes")),
        sqlite_with_rowid=False,
    )
    # A user's own table or view may have the name already, and it stays theirs.
    op.execute(f"CREATE VIEW IF NOT EXISTS blackjack_hands AS {_BLACKJACK_HANDS}")


def downgrade() -> None:
    op.execute("DROP VIEW blackjack_hands")
    op.drop_table("blackjack_shoes")
    op.drop_table("blackjack_moves")
