"""Users' own Python at the Blackjack table."""

from pathlib import Path

import pytest

import jackblack_db as api
from tests.helpers import DB, query, write

TABLE = {"table": "casino", "surrender": "late", "rounds": 150, "trials": 2, "seed": 5}
PLAYED = ("hands", "draws", "blackjack_bets", "blackjack_moves", "blackjack_shoes")


def stored(run):
    return [
        [row[1:] for row in query(f"SELECT * FROM {t} WHERE run_id = ?", run.id)] for t in PLAYED
    ]


def simulate(*players):
    return api.simulate(api.open(), api.blackjack_setup(players, **TABLE))


def test_a_copy_of_basic_and_of_hi_lo_gives_the_same_rows():
    chart = {row["hand"]: row for row in api.blackjack_chart(api.blackjack_setup(table="casino"))}
    words = {"h": "hit", "s": "stand", "d": "double", "p": "split", "r": "surrender"}

    def decide(view):
        view.random.random()
        row = f"{'soft' if view.soft else 'hard'} {view.total}"
        if "split" in view.legal:
            row = f"pair {view.cards[0].max_value}".replace("11", "A")
        code = chart[row][str(view.dealer_shows).replace("11", "A")]
        return next(words[letter] for letter in code.lower() if words[letter] in view.legal)

    decide.bet = lambda view: (0.29, 2, 4)[min(max(view.true_count, 1), 3) - 1]
    copy = simulate(("A", 900, 1, decide), "B:50:5:basic")
    assert stored(copy) == stored(simulate("A:900:hilo-0.29-2-4:basic", "B:50:5:basic"))


def test_a_view_has_every_card_turned_since_the_shuffle_and_never_the_hole_card():
    views = []
    simulate(("A", 900, 1, lambda view: views.append(view) or "stand"))
    rounds = api.report(api.open(), rounds=True)["rounds"]
    first_views = {(view.trial_no - 1) * 150 + view.round_no: view for view in reversed(views)}
    assert len(first_views) > 200
    for played in rounds:
        seen = [] if played["shuffled"] else seen  # noqa: F821
        mine, dealers = ([card["face"] for card in hand["cards"]] for hand in played["hands"])
        if view := first_views.get(played["round_no"]):
            assert sorted(card.face for card in view.seen) == sorted(seen + mine + dealers[:1])
            tags = [(card.max_value <= 6) - (card.max_value >= 10) for card in view.seen]
            assert view.running_count == sum(tags)
            assert view.cards_left == 312 - len(view.seen) - 1
            assert not hasattr(view.seen, "append")
        seen = seen + mine + dealers


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE draws SET card_no = card_no % 312 + 1 WHERE round_no = 9 AND position = 1",
        "UPDATE hands SET total = total - 1 WHERE round_no = 9",
        "UPDATE blackjack_bets SET bet_cents = 700 WHERE round_no = 9",
        "UPDATE blackjack_moves SET actions = 'hit' WHERE actions = 'double'",
        "DELETE FROM blackjack_moves WHERE stake_cents > 1000",
        "UPDATE blackjack_shoes SET true_count = 9 WHERE round_no = 9",
    ],
)
def test_the_starter_verifies_without_its_file_until_a_row_is_changed(cli, change):
    cli("strategy", "new", "blackjack", "-o", "mine.py")
    simulate("A:9000:10:mine.py")
    Path("mine.py").unlink()
    cli("verify")
    query(change)
    cli("verify", code=1)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def decide(view): return 'double'", "but the legal actions are hit, stand"),
        ("def decide(view): return 'stand'\ndef bet(view): return -1", "It bet -1"),
        ("def decide(view): return 'stand'\ndef bet(view): return float('nan')", "It bet nan"),
        ("def decide(view): return 'stand'\ndef bet(view): return 1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_wrong_answer_is_placed_and_stores_nothing(cli, source, cause):
    player = f"--player=A:100:1:{write('bad.py', source)}"
    error = cli("blackjack", "simulate", "--table=classroom", player, "--seed=1", code=2).err
    assert cause in error
    assert "trial 1, round 1, seat 1" in error
    assert not DB.exists() or not query("SELECT * FROM runs")
