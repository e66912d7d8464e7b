"""Counting as people do it: judging the cards left, rounding, watching, and hours."""

import math
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

import jackblack_db as api
from tests.helpers import query, write

RAMP = {1: 1, 2: 2, 3: 4, 4: 8, 5: 12}
BETS = "[bets]\n" + "".join(f"{count} = {bet}\n" for count, bet in RAMP.items())
STEPS = {"exact": 1, "quarter-deck": 13, "half-deck": 26, "deck": 52}
HALF = Fraction(1, 2)
ROUNDINGS = {"down": math.floor, "toward-zero": int, "nearest": lambda x: math.floor(x + HALF)}
HABITS = [
    'estimate = "half-deck"',
    'estimate = "deck"\nrounding = "toward-zero"',
    'estimate = "quarter-deck"\nrounding = "nearest"',
    "enter = 2\nleave = -1",
    "enter = 1",
    "leave = -2",
]


def plan(keys, name="plan.toml"):
    return write(name, f'indices = "illustrious"\n{keys}\n{BETS}')


def judged(running, left, habits):
    step = STEPS[habits.get("estimate", "exact")]
    cards = max(math.floor(Fraction(left, step) + HALF), 1) * step
    return ROUNDINGS[habits.get("rounding", "down")](Fraction(52 * running, cards))


@pytest.mark.parametrize("keys", HABITS)
def test_each_bet_is_the_one_that_such_a_person_makes(keys):
    players = ["Other:9000:1:illustrious", f"Me:90000:1:{plan(keys)}"]
    setup = api.blackjack_setup(players, rounds=700, trials=2, seed=3, decks=2, penetration=0.9)
    api.simulate(api.open(), setup)
    habits, is_watching, sat_out = tomllib.loads(keys), None, 0
    for running, left, bet, count in query(
        "SELECT running_count, cards_left, bet_cents, count FROM blackjack_shoes "
        "JOIN blackjack_bets USING (run_id, round_no) "
        "JOIN blackjack_counts USING (run_id, round_no, seat) "
        "WHERE seat = 2"
    ):
        assert count == judged(running, left, habits)
        if left == 104:
            is_watching = "enter" in habits
        if count >= habits.get("enter", math.inf):
            is_watching = False
        if count <= habits.get("leave", -math.inf):
            is_watching = True
        assert bet == (0 if is_watching else 100 * RAMP[min(max(count, 1), 5)])
        sat_out += is_watching
    assert api.report(api.open())["tally"][1]["share_played"] == (1400 - sat_out) / 1400
    assert api.verify(api.open())


def test_index_plays_go_by_the_judged_count():
    habits = {"estimate": "deck", "rounding": "nearest"}

    def decide(view):
        if (view.total, view.soft, view.dealer_shows) == (16, False, 10) and view.basic != "split":
            return "stand" if judged(view.running_count, view.cards_left, habits) >= 0 else "hit"
        return view.basic

    write("one.csv", "hand,dealer,index,from_index,below_index\nhard 16,10,0,S,H\n")
    write("plan.toml", 'indices = "one.csv"\nestimate = "deck"\nrounding = "nearest"')
    nets = []
    for strategy in (decide, "plan.toml"):
        setup = api.blackjack_setup([("Me", 90000, 1, strategy)], rounds=3000, seed=1)
        run = api.simulate(api.open(), setup)
        nets.append(query("SELECT net_cents FROM blackjack_bets WHERE run_id = ?", run.id))
    assert nets[0] == nets[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "win", "error", "deviation"),
    [
        (HABITS[0], 1.184, 0.018, 3.147),
        (HABITS[1], 1.172, 0.018, 3.124),
        ('rounding = "nearest"', 1.395, 0.020, 3.446),
        (HABITS[3], 1.756, 0.016, 2.849),
    ],
)
def test_the_compiled_loop_meets_a_separate_simulation(cli, keys, win, error, deviation):
    """The references are from 300 million rounds each, in C."""
    player = f"--player=Me:10000:1:{plan(keys)}"
    options = "--total-rounds=6e7", "--seed=1", "--format=json"
    [row] = cli("blackjack", "sweep", player, *options).json
    ours = (row["win_per_100_high"] - row["win_per_100"]) / 1.96
    assert row["win_per_100"] == pytest.approx(win, abs=3 * math.hypot(ours, error))
    assert row["sd_per_round"] == pytest.approx(deviation, rel=0.006)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('estimate = "third"', "key estimate.*half-deck"),
        ("rounding = 1", "key rounding"),
        ("enter = 1.5", "key enter.*whole"),
        ("enter = 1\nleave = 1", "below enter"),
        ('count = "ko"\nestimate = "deck"', "running count"),
        (f"{BETS}enter = 2", "above the line"),
    ],
)
def test_a_wrong_key_is_named(keys, cause):
    with pytest.raises(api.InputError, match=cause):
        api.blackjack_setup([f"Me:100:1:{write('plan.toml', keys)}"])


def test_a_plan_cannot_enter_by_one_count_and_bet_by_another():
    write("plan.toml", 'count = "ko"\nenter = -4')
    with pytest.raises(api.InputError, match="its own count"):
        api.simulate(api.open(), api.blackjack_setup(["Me:100:hilo-1-2:plan.toml"]))


def test_answers_come_in_hours(cli):
    table = "--player=Me:9000:hilo-1-50:basic", "--total-rounds=3000", "--seed=2"
    cli("blackjack", "simulate", *table, "--rounds-per-hour=60")
    [stored] = api.report(api.open())["tally"]
    [swept] = cli("blackjack", "sweep", *table, "--rounds-per-hour=60", "--format=json").json
    for row in (stored, swept):
        assert row["win_per_hour"] == pytest.approx(0.6 * row["win_per_100"])
        assert row["n0_hours"] == pytest.approx(row["n0"] / 60)
    assert "60 rounds an hour" in " ".join(cli("report", "sweep:1").out.split())


@pytest.mark.slow
def test_a_page_names_the_count_at_which_the_edge_turns_and_marks_zero(cli):
    """Each count adds about half a point to a house edge of 0.4, so +1 is the first that wins."""
    cli("blackjack", "sweep", f"--player=Me:9000:1:{plan('')}", "--total-rounds=2e7", "--seed=1")
    page = api.report(api.open(), "sweep:1").page()
    assert "at a true count of +1" in page.answer
    assert [plot.marks_zero for plot in page.charts if "from +1" in plot.title] == [True]
    cli("blackjack", "sweep", "--player=Me:9000:1:plan.toml", "--total-rounds=5000", "--seed=1")
    assert "edge turns" not in api.report(api.open(), "sweep:2").page().answer


@pytest.mark.slow
def test_indices_suit_the_rounding_and_the_counts_played():
    def indices(keys):
        rows = api.blackjack_indices(api.blackjack_setup(), plan=write("plan.toml", keys))
        return {(r["hand"], r["dealer"], r["from_index"]): r["index"] for r in rows}

    down, toward_zero = (
        indices('rounding = "down"'),
        indices('rounding = "toward-zero"\nleave = -5'),
    )
    # A count of -1.5 is -2 when it is rounded down, and -1 when it is cut short.
    shared = [play for play in down if play in toward_zero and down[play]]
    assert {toward_zero[play] - down[play] for play in shared if down[play] > 1} == {0}
    assert {toward_zero[play] - down[play] for play in shared if down[play] < -1} == {1}
    assert min(down.values()) < -5 <= min(toward_zero.values())


@pytest.mark.slow
def test_a_ramp_keeps_the_habits_and_allows_for_watching(cli):
    def ramp(keys):
        limits = "--bankroll=10000", "--spread=1-8", "--chip=1", "--total-rounds=4e7", "--seed=1"
        [row] = cli(
            "blackjack", "ramp", f"--plan={plan(keys)}", *limits, "--force", "--format=json"
        ).json
        assert keys in Path("ramp.toml").read_text("utf-8")
        return row

    playing, watching = ramp('rounding = "nearest"'), ramp("enter = 3\nleave = 0")
    assert watching["share_played"] < 0.25 < playing["share_played"]
    assert max(watching["bets"].values()) > 1.3 * max(playing["bets"].values())
    assert 0.02 < watching["risk_of_ruin"] < 0.09
