"""One default table, a ramp's lowest bet, a whole command from `ramp`, and insured hands."""

import re
import shlex
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.counting import indices
from jackblack_db.games.blackjack.play import engine
from tests.games.blackjack_shoes import play_stacked, words_dealing
from tests.helpers import query, write

RAMP = "--bankroll=90000", "--spread=1-20", "--total-rounds=1e6", "--seed=1", "--jobs=1"


@pytest.mark.parametrize(
    "command", ["simulate --seed=1", "play --seed=1", "chart", "hand 8 8 --against=9"]
)
def test_every_command_is_at_the_casino_table(cli, command):
    assert "Casino table: 6 decks" in " ".join(cli("blackjack", *command.split()).out.split())


def test_python_and_sweeps_are_at_the_casino_table(cli):
    assert api.blackjack_setup(seed=1) == api.blackjack_setup(table="casino", seed=1)
    cli("blackjack", "sweep", "--trials=2")
    assert query("SELECT json_extract(rules, '$.table') FROM sweeps") == [("casino",)]


def test_our_own_chart_has_no_mistakes(cli):
    cli("blackjack", "chart", "--output=c.csv")
    assert cli("blackjack", "mistakes", "--strategy=c.csv", "--format=json").json == []


def test_a_classroom_runs_rules_and_command_give_it_again(cli):
    cli("blackjack", "simulate", "--table=classroom", "--payout=casino", "--seed=1")
    shown = cli("show", 1, "--format=json").json
    cli(*shlex.split(shown["command"])[1:])
    api.simulate(api.open(), api.blackjack_setup(seed=1, **shown["rules"]))
    cards = "SELECT round_no, seat, card_no FROM draws WHERE run_id = ?"
    assert query(cards, 1) == query(cards, 2) == query(cards, 3)
    assert max(card_no for *_, card_no in query(cards, 1)) <= 52


@pytest.mark.parametrize("option", ["--payout=any-21", "--vary=payout=casino,any-21"])
def test_what_only_the_classroom_allows_names_it(cli, option):
    assert "needs --table classroom" in cli("blackjack", "sweep", option, code=2).err


def bets_by_count(cli, bets):
    write("plan.toml", f"[bets]\n{bets}")
    options = "--player=Me:9000:10:plan.toml", "--decks=1", "--rounds=150", "--seed=1"
    cli("blackjack", "simulate", *options)
    both = "blackjack_bets JOIN blackjack_shoes USING (run_id, round_no)"
    return query(f"SELECT true_count, bet_cents FROM {both}")


@pytest.mark.parametrize(("bets", "high"), [("1 = 2\n3 = 5", 5000), ("1 = 2", 2000)])
def test_below_the_lowest_count_its_bet_holds(cli, bets, high):
    played = bets_by_count(cli, bets)
    assert {bet for count, bet in played if count < 1} == {2000}
    assert {bet for count, bet in played if count >= 3} == {high}
    assert "sits out" not in cli("report", 1).out


@pytest.mark.parametrize("seat", ["10:plan.toml", "hilo-0-10:basic", "10:wong.py"])
def test_every_answer_gives_the_share_of_rounds_played(cli, seat):
    write("plan.toml", "[bets]\n1 = 0\n2 = 1\n")
    write("wong.py", "def bet(view):\n    return 10 if view.true_count >= 2 else 0\n")
    options = f"--player=Me:9000:{seat}", "--decks=1", "--rounds=200", "--seed=1"
    run = cli("blackjack", "simulate", *options).out
    sweep = cli("blackjack", "sweep", *options, "--trials=1", "--jobs=1").out
    [(share,)] = query("SELECT avg(true_count >= 2) FROM blackjack_shoes")
    assert 0 < share < 0.5
    for text in (run, sweep, api.run_page(api.open()).answer):
        assert f"plays {share:.1%} of the rounds" in " ".join(text.split())
    [of_sweep] = cli("sweeps", "show", 1, "--format=json").json
    assert api.report(api.open())["tally"][0]["share_played"] == of_sweep["share_played"] == share


@pytest.mark.slow
def test_ramp_gives_a_plan_that_fits_and_a_command_that_plays_it(cli):
    done = cli("blackjack", "ramp", "--table=european", "--sit-out=-1", *RAMP)
    assert "illustrious" not in done.out + done.err + Path("ramp.toml").read_text()
    # With no hole card, 11 is doubled against a ten only at a high count.
    assert re.search("hard 11,10,[2-5],Dh,H", Path("ramp-indices.csv").read_text())
    again = cli(*shlex.split(done.out.splitlines()[-1])[1:]).out
    figures = r"wins (\S+) per 100 rounds .* plays (\S+) of the rounds"
    said = [re.search(figures, " ".join(text.split())).groups() for text in (done.out, again)]
    assert said[0] == said[1]


def test_ramps_command_names_its_table_and_its_plan_sits_out_by_a_0(cli, monkeypatch):
    """Working out the indices is slow, and has tests of its own."""
    row = {"hand": "hard 16", "dealer": "10", "index": 0, "from_index": "S", "below_index": "H"}
    monkeypatch.setattr(indices, "blackjack_indices", lambda *_, **__: [row])
    asked = "--table=european", "--decks=2", "--sit-out=0", *RAMP, "--format=json"
    [found] = cli("blackjack", "ramp", *asked).json
    assert Path("ramp-indices.csv").read_text().endswith("hard 16,10,0,S,H\n")
    assert (found["bets"]["0"], found["share_played"] < 0.5) == (0, True)
    [again] = cli(*shlex.split(found["command"])[1:], "--format=json").json
    assert again["win_per_100"] == found["win_per_100"]


def insuring(view):
    return view.basic


insuring.insure = lambda view: True


def test_an_insured_hand_that_meets_a_natural_is_lost_and_its_insurance_won(cli):
    [played] = play_stacked("TAT K", ("A", 1000, 20, insuring))
    seat = played["hands"][0]
    assert (seat["outcome"], seat["hand_net_cents"], seat["net_cents"]) == ("loss", -2000, 0)
    text = cli("report", 1).out
    assert (
        "BET: 20.00. LOSES 20.00. BANKROLL: 1000.00.\n  INSURANCE: 10.00, which wins 20.00" in text
    )
    assert "PUSH." not in text
    assert query("SELECT outcome, net_cents FROM blackjack_hands") == [("loss", -2000)]


def test_a_page_gives_insurance_in_money(cli):
    play_stacked("TAT K", ("A", 1000, 20, insuring))
    page = cli("report", 1, "--format=html").out
    for figure in ("bet 20.00", "hand net -20.00", "insurance 10.00", "insurance net 20.00"):
        assert f"<span>{figure}</span>" in page


def test_at_the_terminal_too_an_insured_hand_is_lost(cli, monkeypatch):
    monkeypatch.setattr(engine, "words_for_loop", lambda *_, **__: words_dealing("TATK", 6))
    shown = cli("blackjack", "play", "--insurance", stdin="1\n100\n20\ny\n").out
    assert "LOSES 20.00. BANKROLL: 100.00." in shown
    assert "PUSH." not in shown
