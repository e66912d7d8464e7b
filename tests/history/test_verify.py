import pytest

from tests.helpers import query

pytestmark = pytest.mark.usefixtures("history")

ONE_DRAW = "run_id = 2 AND round_no = 3 AND seat = 1 AND position = 2"
PLACE = "draws with round_no 3, seat 1, position 2"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (f"UPDATE draws SET value = 77 WHERE {ONE_DRAW}", f"{PLACE} has value 77"),
        (f"UPDATE draws SET card_no = 'x' WHERE {ONE_DRAW}", f"{PLACE} has card_no 'x'"),
        (f"DELETE FROM draws WHERE {ONE_DRAW}", f"{PLACE} is missing"),
        ("INSERT INTO draws VALUES (2, 1, 1, 40, 1, 1)", "position 40 should not be there"),
        ("INSERT INTO rounds VALUES (2, 9999, 1)", "round_no 9999 should not be there"),
        ("UPDATE hands SET outcome = 'won' WHERE run_id = 2", "has outcome 'won'"),
        ("UPDATE tallies SET wins = wins + 1 WHERE run_id = 2", "tallies with seat 1 has wins"),
        ("UPDATE runs SET seed = 2 WHERE id = 2", "but should have"),
        ("UPDATE runs SET trials = 'x' WHERE id = 2", "number of trials"),
        ("UPDATE runs SET rules = '{' WHERE id = 2", "damaged"),
        ("UPDATE runs SET rules = '{}' WHERE id = 2", "--symbols"),
        ("UPDATE runs SET rules = json_set(rules, '$.decks', 6) WHERE id = 2", "no rule 'decks'"),
        ("UPDATE players SET max_hit = 99 WHERE run_id = 2", "max hit of Ann"),
        ("UPDATE players SET seat = 5 WHERE run_id = 2 AND seat = 2", "seats"),
        ("UPDATE cards SET face = 'x' WHERE deck_id = 1 AND card_no = 7", "cards of deck 1"),
    ],
)
def test_a_changed_row_is_named(cli, change, named):
    query(change)
    assert named in cli("verify", 2, code=1).out
    assert "Run 3 is sound" in cli("verify", code=1).out
