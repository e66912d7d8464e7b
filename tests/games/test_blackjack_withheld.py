"""Figures that would be unsound are left out, in every form."""

import csv
import io
from math import exp, sqrt

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.counting.earnings import RoundSums, earnings
from tests.helpers import query, write

SITTINGS = "--rounds=20", "--trials=30", "--seed=4"
MARTINGALE = "--player=M:100000:martingale-10:basic"
FORMULAS = [
    *("n0", "score", "score_low", "score_high", "win_per_100_low", "win_per_100_high"),
    *("risk_of_ruin", "risk_of_ruin_low", "risk_of_ruin_high"),
]
IN_SQL = """SELECT low, high FROM sweep_results WHERE measure = 'return_per_unit_bet' AND scope = ?
    ORDER BY point_no, seat"""
CHASING = "def bet(view):\n    return 10 + max(9000 - view.bankroll, 0)\n"


def test_a_martingales_sweep_has_no_interval_standing_or_formula(cli):
    [row] = cli("blackjack", "sweep", MARTINGALE, *SITTINGS, "--format=json").json
    withheld = [*FORMULAS, "return_low", "return_high", "standing"]
    assert {row[key] for key in withheld} == {None}
    assert row["return_per_unit_bet"] == pytest.approx(0.122, abs=0.001)
    assert row["win_low"] < row["win_rate"]
    assert query(IN_SQL, "player") == [(None, None)]
    [in_csv] = csv.DictReader(io.StringIO(cli("sweeps", "show", 1, "--format=csv").out))
    assert {in_csv[key] for key in withheld} == {""}
    assert cli("sweeps", "show", 1).out.startswith("Return per unit bet of M: +12.20%.\n")


def test_nor_has_its_run_or_a_comparison(cli):
    options = MARTINGALE, "--player=F:100000:10:basic", "--rounds=40", "--trials=30", "--seed=4"
    cli("blackjack", "simulate", *options)
    martingale, flat = cli("report", 1, "--format=json").json["tally"]
    assert {martingale[key] for key in [*FORMULAS, "return_low", "return_high"]} == {None}
    assert None not in (flat["return_low"], flat["risk_of_ruin"])
    compared = api.compare(api.open(), [1], measures=["return_per_unit_bet"])
    assert [row["low"] is None for row in compared.measures] == [True, False]
    assert [row["difference_low"] for row in compared.between] == [None]


def test_a_lucky_martingale_leads_no_sweep_and_makes_no_rival_the_best(cli):
    vary = "--vary=M.bet=10,martingale-10", "--vary=M=basic,stand-on-21"
    rows = cli("blackjack", "sweep", MARTINGALE, *vary, *SITTINGS, "--format=json").json
    assert {row["standing"] for row in rows} == {None}
    result = api.sweep_report(api.open(), 1)
    assert [(row["value"], row["is_clear"]) for row in result.best] == [(10, False)] * 2
    assert {row["difference_low"] for row in result.worth} == {None}
    assert "martingale" not in api.sweeps(api.open())[0]["result_text"]


@pytest.mark.parametrize(
    ("options", "has_interval"),
    [
        ("--player=A:9000:martingale-10:basic --max-bet=40", True),
        ("--player=A:9000:martingale-10:basic --max-bet=160", False),
        ("--player=A:20:martingale-10:basic --rounds=12", False),
        ("--player=A:20:martingale-10:basic --trials=60", True),
        ("--player=A:20:martingale-10:basic --trials=60 --credit=yes", False),
        ("--player=A:9000:10:counting.py", True),
        ("--player=A:9000:martingale-10:counting.py --max-bet=40", False),
        ("--player=A:9000:10:chasing.py", False),
        ("--player=A:9000:10:helped.py", False),
    ],
)
def test_sql_withholds_just_what_the_report_does(cli, options, has_interval):
    write(
        "counting.py",
        "def bet(view):  # For any bankroll.\n    return view.bet * (1 + (view.true_count > 1))\n",
    )
    write("chasing.py", CHASING)
    write("helped.py", "from chasing import bet\n")
    [row] = cli("blackjack", "sweep", *SITTINGS, *options.split(), "--jobs=1", "--format=json").json
    assert (row["return_low"] is not None) == has_interval
    assert query(IN_SQL, "player") == [pytest.approx((row["return_low"], row["return_high"]))]


def test_a_seat_that_a_martingale_rotates_through_has_no_interval(cli):
    cli("blackjack", "sweep", MARTINGALE, "--player=F:9000:10:basic", *SITTINGS, "--rotate-seats")
    assert [row["return_low"] for row in api.sweep_report(api.open(), 1).seats] == [None, None]
    assert query(IN_SQL, "seat") == [(None, None)] * 2
    assert [low is None for low, _ in query(IN_SQL, "player")] == [True, False]


@pytest.mark.parametrize("command", ["simulate", "sweep"])
def test_a_users_bet_that_chases_losses_gets_no_formula(cli, command):
    player = f"--player=A:9000:10:{write('chasing.py', CHASING)}"
    text = cli("blackjack", command, player, "--rounds=40", "--trials=30", "--seed=1").out
    assert "SCORE is" not in text
    assert "risk of ruin is" not in text
    assert "so A has none" in " ".join(text.split())


@pytest.mark.parametrize("command", ["simulate", "sweep"])
def test_the_ruin_that_was_seen_comes_before_the_lifetime_risk(cli, command):
    options = "--player=Me:100:hilo-10-40:basic", "--rounds=60", "--trials=30", "--seed=5"
    text = " ".join(cli("blackjack", command, *options).out.split())
    is_sweep = command == "sweep"
    [row] = api.sweep_report(api.open(), 1).rows if is_sweep else api.report(api.open())["tally"]
    seen = text.index(f"Me was ruined in {row['ruin_rate']:.1%} of these sittings")
    assert row["ruin_rate"] > 0
    assert seen < text.index(" per 100 rounds") < text.index("lifetime")


@pytest.mark.parametrize("repeats", [1, 4])
def test_repeated_shuffles_count_once(repeats):
    """10,000 rounds with a mean of 0.5 and a variance of 100 have an error of 0.1."""
    setup = api.blackjack_setup(["A:400:1:basic"])
    sums = RoundSums(10_000, 0, 500_000, (100 * 9_999 + 10_000 * 0.25) * 100**2)
    found = earnings(setup, setup.players[0], sums, repeats=repeats)
    assert found["win_per_100_high"] == pytest.approx(50 + 19.59964 * sqrt(repeats))
    assert (found["n0"], found["score"]) == pytest.approx((400, 2500))
    assert found["risk_of_ruin"] == pytest.approx(exp(-4))


@pytest.mark.parametrize(("rounds", "repeats"), [(999, 1), (3_999, 4)])
def test_too_few_fresh_rounds_give_no_formula(rounds, repeats):
    setup = api.blackjack_setup(["A:400:1:basic"])
    few, enough = (
        earnings(setup, setup.players[0], RoundSums(n, 0, 9_000, 10**8), repeats=repeats)
        for n in (rounds, rounds + 1)
    )
    assert {few[key] for key in FORMULAS} == {None}
    assert None not in [enough[key] for key in FORMULAS]


def test_a_lead_is_not_claimed_where_nothing_was_ranked(cli):
    vary = "--vary=M=basic,stand-on-21", "--vary=M.bet=10,20,martingale-10"
    text = cli("blackjack", "sweep", MARTINGALE, *vary, *SITTINGS).out
    assert text.startswith("Best for M: basic, at 2 of 3 settings of M.bet.")


@pytest.mark.parametrize("command", ["simulate", "sweep"])
def test_a_counter_who_never_reaches_the_cut_card_gets_no_formula(cli, command):
    players = "--player=Me:20000:hilo-10-80:basic", "--player=Flat:20000:10:basic"
    cli("blackjack", command, *players, "--trials=100", "--seed=1")
    is_sweep = command == "sweep"
    counter, flat = (
        api.sweep_report(api.open(), 1).rows if is_sweep else api.report(api.open())["tally"]
    )
    assert {counter[key] for key in FORMULAS} == {None}
    assert flat["risk_of_ruin"] is not None
