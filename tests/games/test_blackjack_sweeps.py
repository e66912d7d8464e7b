"""Long seeded sweeps of Blackjack, against exact odds and a separate simulation's figures."""

from math import hypot

import pytest

import jackblack_db as api


def swept(player, rounds, trials, vary=None, **rules):
    setup = api.blackjack_setup([player], rounds=rounds, trials=trials, seed=1, **rules)
    return api.sweep(api.open(), setup, vary).rows


def assert_near(row, reference, reference_error=0):
    error = (row["return_high"] - row["return_low"]) / 2 / 1.96
    assert error < 0.0006
    assert abs(row["return_per_unit_bet"] - reference) <= 4 * hypot(error, reference_error)


@pytest.mark.slow
def test_a_full_shoe_gives_the_exact_return():
    rules = {"table": "casino", "decks": 1, "reshuffle": "every-round", "surrender": "late"}
    for row in swept("A:100000:1:basic", 20_000, 250, {"double": ["any", "none"]}, **rules):
        assert_near(row, row["return_exact"])


@pytest.mark.slow
def test_the_cut_card_and_hi_lo_match_the_references():
    bets = {"A.bet": [1, "hilo-1-2-4-6-8"]}
    flat, counting = swept("A:100000:1:basic", 40_000, 250, bets, table="casino")
    assert_near(flat, -0.004240, 0.000026)
    assert_near(counting, 0.002767, 0.000035)
    assert counting["bet_cents"] / flat["bet_cents"] == pytest.approx(1.458, abs=0.006)
    assert flat["return_exact"] is None


@pytest.mark.slow
def test_a_point_of_each_shoe_counts_what_its_stored_run_does(cli):
    players = ["--player=A:60:10:basic", "--player=B:500:hilo-5-20:stand-on-17"]
    vary = ["--vary=decks=1,8", "--vary=A.bet=10,martingale-5", "--vary=table=classroom,casino"]
    options = [*players, *vary, "--rounds=40", "--trials=12", "--seed=3", "--format=json"]
    rows = cli("blackjack", "sweep", *options).json
    assert len(rows) == 16
    for row in rows[::3]:
        cli(*row["command"].split()[1:])
        stored = cli("report", "latest", "--format=json").json["tally"][row["seat"] - 1]
        for name in ("wins", "ties", "losses", "bet_cents", "net_cents", "ruin_rate"):
            assert row[name] == stored[name]
    cli("verify")


def test_sittings_that_end_before_the_cut_card_are_warned_of(cli):
    sweep = ["blackjack", "sweep", "--table=casino", "--trials=30"]
    assert "before the cut card" in " ".join(cli(*sweep).out.split())
    assert "before the cut card" not in " ".join(cli(*sweep, "--rounds=100").out.split())
