"""Judging a run, or a person at the terminal, by a plan."""

import math
import re
from collections import Counter
from statistics import fmean

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.review import judge
from tests.games.test_blackjack_habits import BETS, plan
from tests.helpers import query, write


@pytest.fixture(autouse=True)
def _short_simulations(monkeypatch, request):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(judge, "_FEWEST_ROUNDS", 2_000)
        monkeypatch.setattr(judge, "_ROUNDS_FOR_EACH", 1)


def review(*players, plan=None, bet=None, **options):
    run = api.simulate(api.open(), api.blackjack_setup(players, credit="yes", **options))
    return api.blackjack_review(api.open(), run.id, plan=plan, bet=bet).players


@pytest.mark.parametrize(
    ("keys", "rules"),
    [
        ("", {"surrender": "late"}),
        ('count = "zen"\nestimate = "deck"\nenter = 1\nleave = -1', {"surrender": "early"}),
        ('count = "ko"', {"table": "european", "max_bet": "35"}),
    ],
)
def test_a_plan_played_perfectly_has_no_mistakes(keys, rules):
    players = f"A:900:7.5:{plan(keys)}", "B:900:hilo-0-5-9:illustrious", "C:900:5:basic"
    for player in review(*players, rounds=600, seed=1, **rules):
        assert (player["mistakes"], player["cost"]) == ([], 0)
        assert player["luck"] == pytest.approx(player["net"] - player["expected"])


def test_a_mistake_is_priced_for_the_cards_that_were_left():
    gone = {}

    def decide(view):
        if len(view.cards) > 2 or view.basic == "stand" or view.run_round_no in gone:
            return view.basic
        seen = Counter(card.max_value for card in view.seen)
        seen.subtract([view.dealer_shows, *(card.max_value for card in view.cards)])
        gone[view.run_round_no] = " ".join(map(str, seen.elements())).replace("11", "A")
        return "stand"

    [me] = review(("Me", 900, 1, decide), rounds=150, seed=2, decks=2)
    assert {"hit", "double", "split"} == {mistake["best"] for mistake in me["mistakes"]}
    for mistake in me["mistakes"]:
        question = mistake["cards"], mistake["dealer"]
        setup = api.blackjack_setup(decks=2)
        rows = api.blackjack_hand(setup, *question, gone=gone[mistake["round_no"]])
        values = {row["move"]: row["value"] for row in rows}
        assert mistake["cost"] == pytest.approx(values[mistake["best"]] - values["stand"])


def test_another_plan_finds_each_kind_of_mistake(cli):
    [me] = review("Me:900:10:basic", plan=plan(""), bet=5, rounds=900, seed=1)
    kinds = Counter(mistake["kind"] for mistake in me["mistakes"])
    counts = [count for (count,) in query("SELECT true_count FROM blackjack_shoes")]
    assert kinds["bet too high"] == sum(count < 2 for count in counts)
    assert kinds["bet too low"] == sum(count > 2 for count in counts)
    assert kinds.keys() == {"bet too high", "bet too low", "index play", "insurance"}
    insurance = [mistake for mistake in me["mistakes"] if mistake["kind"] == "insurance"]
    assert min(mistake["count"] for mistake in insurance) >= 3
    assert me["net"] == pytest.approx(me["expected"] - me["cost"] + me["luck"])
    rows = cli("blackjack", "mistakes", 1, "--plan=plan.toml", "--bet=5", "--format=json").json
    assert Counter(row["kind"] for row in rows) == kinds


def test_late_mistakes_cost_the_same_on_average(monkeypatch):
    def cost():
        return api.blackjack_review(api.open(), 1).players[0]["cost"]

    review("Me:900:1:stand-on-13", rounds=400, seed=1)
    exact = cost()
    monkeypatch.setattr(judge, "MOST_PRICED_EXACTLY", 0)
    assert exact != cost() == pytest.approx(exact, rel=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("player", ["A:900:1:plan.toml", "A:900:hilo-8-4-1:stand-on-14"])
def test_luck_averages_zero(player, monkeypatch):
    """Insurance is the only move here that is priced exactly, which keeps this quick."""
    monkeypatch.setattr(judge, "MOST_PRICED_EXACTLY", 0)
    # A deep single deck gives a counter an edge that even a few runs can show.
    table = {"decks": 1, "penetration": 0.7, "rounds": 30_000}
    name = plan("enter = 3\nleave = 2")
    reviews = [review(player, plan=name, bet=1, seed=seed, **table)[0] for seed in range(3)]
    error = math.hypot(*(one["usual_luck"] for one in reviews)) / len(reviews)
    assert abs(fmean(one["luck"] for one in reviews)) < 3 * error
    assert fmean(one["expected"] + one["cost"] for one in reviews) > 4 * error


@pytest.mark.slow
def test_flat_bets_expect_the_house_edge_of_a_cut_shoe():
    """The cut card adds about 0.02 points to the exact 0.406%."""
    [me] = review("Me:900:1:basic", rounds=10_000, seed=1)
    assert me["expected"] == pytest.approx(-42.6, abs=8)


def sit(cli, *options, bet=10, rounds=40):
    answers = "Ann\n5000\n" + f"{bet}\nn\ns\n" * rounds
    out = cli("blackjack", "play", "--coach", "--seed=4", "--decks=1", *options, stdin=answers).out
    return " ".join(out.split())


def test_the_coach_goes_by_the_plan_and_so_does_the_review(cli):
    text = sit(cli, f"--plan={plan('count = ' + repr('zen'))}", "--bet=5")
    assert "the Zen running count" in text
    assert "the plan is to bet 5.00" in text
    rows = cli("blackjack", "mistakes", 1, "--format=json").json
    assert len(rows) == text.count("Coach: A mistake")
    assert {"bet too high", "bet too low", "chart play"} <= {row["kind"] for row in rows}
    assert "kinds of mistake" in text
    counts = dict(query("SELECT round_no, count FROM blackjack_counts"))
    assert all(row["count"] == counts[row["round_no"]] for row in rows if row["hand"] == "bet")
    cli("verify")
    assert "--plan plan.toml --bet 5.00" in cli("show", 1, "--format=json").json["command"]


def test_the_coach_asks_for_that_plans_running_count(cli):
    write("ko.toml", 'count = "ko"')
    said = re.search(r"It is ([-+]\d+)\.", sit(cli, "--plan=ko.toml", "--decks=6", rounds=9))
    faces = [face[:-1] for (face,) in query("SELECT face FROM draw_details WHERE round_no < 5")]
    assert int(said[1]) == -20 + sum((face in "234567") - (face in "10JQKA") for face in faces)


def test_the_first_bet_gives_the_unit(cli):
    text = sit(cli, f"--plan={write('plan.toml', BETS)}", bet=25)
    assert "unit to be 25.00" in text
    rows = cli("blackjack", "mistakes", 1, "--format=json").json
    assert {row["kind"] for row in rows if row["hand"] == "bet"} == {"bet too low"}
    assert len(rows) == text.count("Coach: A mistake")
