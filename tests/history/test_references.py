"""Naming sweeps and tournaments where runs are named, and saying what made a result."""

import re

import pytest

from tests.helpers import query


@pytest.fixture
def stored(cli):
    cli("sweep", "--vary=Dealer=24-25", "--target=33", "--trials=30", "--seed=1", "--label=grid")
    cli("tournament", 20, 25, "--trials=3", "--seed=1", "--label=cup")


def words(done):
    return " ".join(done.out.split())


@pytest.mark.parametrize(("label", "noun"), [("grid", "sweep"), ("cup", "tournament")])
def test_a_label_of_any_kind_is_reported_shown_and_compared(cli, stored, label, noun):
    own = cli(f"{noun}s", "show", 1).out
    assert cli("report", label).out == cli("compare", f"{noun}:1").out == own
    shown = cli("show", label, "--format=json").json
    assert (shown["kind"], shown["seed"], shown["inputs"]["symbols"]) == (noun, 1, "mixed")
    assert f"{noun} 1: {label}</h1>" in cli("report", label, "--format=html").out
    assert f"give {noun}:1." in cli("report", 1, code=2).err


def test_a_run_keeps_a_label_that_a_sweep_shares(cli, stored):
    played = cli("simulate", "--label=grid").out
    done = cli("report", "grid")
    assert (played.endswith(done.out), "give sweep:1" in done.err) == (True, True)
    assert "A run cannot be compared with a tournament" in cli("compare", 1, "cup", code=2).err


def test_two_tournaments_are_set_side_by_side_and_not_tested(cli, stored):
    cli("tournament", 25, 5, "--trials=3", "--seed=1")
    text = words(cli("compare", "cup", "tournament:2"))
    assert "not tested against each other" in text
    assert re.search(r" 5 - \d \(\d+\.\d\d%\)", text)


def test_the_list_of_sweeps_says_what_was_played_and_found(cli, stored):
    [(created_at,)] = query("SELECT created_at FROM sweeps")
    rows = cli("report", "grid", "--format=json").json
    best = max(row["win_rate"] for row in rows if row["name"] == "Dealer")
    text = words(cli("sweeps"))
    assert f"{created_at[:10]} jackblack grid" in text
    assert "Players: Dealer, JackBlack. Rules: target 33." in text
    assert f"Highest win rate: {best:.2%} for Dealer at Dealer=2" in text


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        (["--player=Dealer"], [1]),
        (["--deck=defaultDeck.data"], [1]),
        (["--since=1d"], [2, 1]),
        (["--until=2020-01-01"], []),
        (["--where=trials < 10"], [2]),
        (["--where=players LIKE '%Jack%' AND label = 'grid'", "--game=jackblack"], [1]),
    ],
)
def test_sweeps_take_the_filters_of_runs(cli, stored, filters, ids):
    cli("war", "sweep", "--trials=2")
    assert [row["id"] for row in cli("sweeps", *filters, "--format=json").json] == ids


def test_a_rule_at_its_usual_value_is_named(cli):
    table = ("blackjack", "simulate", "--table=casino", "--trials=2", "--seed=5")
    report = words(cli(*table, "--label=usual"))
    assert "Played: Blackjack, seed 5, trials 2." in report
    cli(*table, "--soft-17=hit")
    text = words(cli("compare", 1, 2))
    assert "soft 17 stand hit" in text
    for shown in (report, text):
        assert all(part in shown for part in ("natural pays 3:2", "penetration 0.75", "bet 10.00"))
    page = cli("compare", 1, 2, "--format=html").out
    assert "<h1>Blackjack: run 1 (usual), run 2 compared" in page
    assert "<dt>trials</dt><dd>2</dd>" in page


def test_a_return_is_always_a_signed_percentage_and_cents_say_so(cli):
    table = ("--table=casino", "--trials=30", "--seed=1")
    report = cli("blackjack", "simulate", *table).out
    [(net, bet)] = query("SELECT sum(net_cents), sum(bet_cents) FROM blackjack_bets")
    for text in (report, cli("compare", 1).out, cli("blackjack", "sweep", *table).out):
        assert f" {net / bet:+.2%}" in text
    [row] = cli("report", "sweep:1", "--format=json").json
    assert (row["net_cents"], row["bet_cents"]) == (net, bet)
    assert "net" not in row
    assert "return of basic is -0.4059%" in cli("blackjack", "odds", "--table=casino").out
