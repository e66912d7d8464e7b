"""What each axis is worth, and how two sweeps differ."""

from statistics import fmean, stdev

import pytest

import jackblack_db as api
from tests.helpers import query, write

RULES = "--vary=soft-17=stand,hit --vary=natural-pays=3:2,6:5"
TABLE = "blackjack sweep --table=casino --rounds=40 --credit=yes --trials=60 --seed=1"


def nets_by_trial(**rules):
    setup = api.blackjack_setup(table="casino", rounds=40, credit="yes", trials=60, seed=1, **rules)
    run = api.simulate(api.open(), setup)
    by_trial = """SELECT 1.0 * sum(net_cents) / sum(bet_cents) FROM blackjack_bets
        JOIN rounds USING (run_id, round_no) WHERE run_id = ? GROUP BY trial_no"""
    return [share for (share,) in query(by_trial, run.id)]


def paired(gaps):
    """The mean and the margin of 60 differences. 2.001 is Student's t for 59 degrees of freedom."""
    return pytest.approx((fmean(gaps), 2.001 * stdev(gaps) / 60**0.5), rel=1e-3)


def value_and_margin(row):
    return row["difference"], row["difference_high"] - row["difference"]


def test_the_second_axis_is_priced_as_stored_runs_of_its_points_price_it(cli):
    text = " ".join(cli(*TABLE.split(), *RULES.split()).out.split())
    dealer, payout = api.sweep_report(api.open()).worth
    gaps = [
        [worse - usual for usual, worse in zip(*pair, strict=True)]
        for pair in (
            [nets_by_trial(soft_17=rule, natural_pays=pays) for pays in ("3:2", "6:5")]
            for rule in ("stand", "hit")
        )
    ]
    assert value_and_margin(payout) == paired(list(map(fmean, zip(*gaps, strict=True))))
    assert (payout["least"], payout["most"]) == pytest.approx(sorted(map(fmean, gaps)))
    assert (dealer["verdict"], payout["verdict"]) == ("could be chance", "beyond chance")
    assert text.startswith("soft-17=")
    assert "natural-pays=6:5 instead of 3:2 changes it by -1." in text.partition("Best")[0]


def test_an_axis_that_changes_a_player_is_priced_for_that_player(cli):
    done = cli("sweep", "--vary=Dealer=15,25", "--vary=JackBlack=15,27", "--trials=40", "--seed=1")
    assert "JackBlack=15 27 JackBlack -" in " ".join(done.out.split())
    found = api.sweep_report(api.open()).worth
    assert [(row["name"], row["against"]) for row in found] == [("Dealer", 25), ("JackBlack", 27)]


@pytest.mark.slow
def test_the_interval_of_a_worth_covers_the_exact_difference():
    # The deck is so large that a pass through it is very near to drawing with replacement.
    deck, covered = api.new_deck(1_000, seed=1), 0
    for seed in range(40):
        setup = api.jackblack_setup(deck, {"A": 25, "B": 25}, trials=30, seed=seed)
        result = api.sweep(api.open(":memory:"), setup, {"A": [18, 25], "B": [22, 27]}, jobs=1)
        exact = [row["win_exact"] for row in result.rows if row["name"] == "A"]
        row = result.worth[0]
        covered += (
            row["difference_low"] < fmean(exact[:2]) - fmean(exact[2:]) < row["difference_high"]
        )
    assert covered >= 35


def test_two_sweeps_of_one_seed_are_paired(cli):
    cli(*TABLE.split(), "--vary=soft-17=stand,hit", "--label=usual")
    cli(*TABLE.split(), "--vary=soft-17=hit,stand", "--natural-pays=6:5", "--label=mean")
    hit, stand = cli("compare", "usual", "mean", "--format=json").json
    usual, mean = nets_by_trial(soft_17="hit"), nets_by_trial(soft_17="hit", natural_pays="6:5")
    assert value_and_margin(hit) == paired([b - a for a, b in zip(usual, mean, strict=True)])
    assert (hit["settings"], stand["verdict"]) == ({"soft-17": "hit"}, "beyond chance")
    text = cli("compare", "usual", "mean").out
    assert "natural pays 3:2 6:5" in " ".join(text.split())
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize(
    ("other", "is_paired", "verdict"),
    [
        ("--seed=1 --trials=40", True, "no difference"),
        ("--seed=2 --trials=40", False, "could be chance"),
        ("--seed=1 --trials=50", False, None),
        ("--seed=2 --trials=5", False, None),
    ],
)
def test_a_verdict_needs_samples_that_are_paired_or_independent(cli, other, is_paired, verdict):
    cli("sweep", "--seed=1", "--trials=40")
    cli("sweep", *other.split())
    rows = api.compare_sweeps(api.open(), [1, 2]).rows
    assert [(row["paired"], row["verdict"]) for row in rows] == [(is_paired, verdict)] * 2


def test_sweeps_with_nothing_in_common_are_refused(cli):
    for command in ("sweep --vary=Dealer=20-21", "sweep --vary=Dealer=22-23", "war sweep"):
        cli(*command.split(), "--trials=2")
    assert "no finished point in common" in cli("compare", "sweep:1", "sweep:2", code=2).err
    assert "different games" in cli("compare", "sweep:1", "sweep:3", code=2).err


def test_differences_that_are_no_contest_get_a_verdict(cli):
    war = cli("war", "sweep", "--vary=players=2,40", "--trials=60", "--seed=1").out
    assert "(beyond chance)" in " ".join(war.split())
    assert "Players: Player1; Player2; and others that differ." in war
    # The dealer's fourteenth tile is a real advantage, and the first seat is the reference.
    rows = cli("mahjong", "sweep", "--trials=400", "--seed=1", "--format=json").json
    assert [row["verdict"] for row in rows] == [None, *["beyond chance"] * 3]
    assert "tie rate" not in cli("doudizhu", "sweep", "--trials=3", "--full").out


def test_an_edited_deck_or_strategy_is_an_input_that_differs(cli):
    for card, limit in (("N 5", 20), ("N 6", 25)):
        write("my.deck", f"N 9\nN 12\n{card}\n" * 5)
        write("v.py", f"def decide(view):\n    return 'hit' if view.total < {limit} else 'stand'\n")
        cli("sweep", "my.deck", "--vary=JackBlack=27,v.py", "--trials=2", "--seed=1")
    inputs = api.compare_sweeps(api.open(), [1, 2]).inputs
    assert list(inputs) == ["deck", "seat 2"]
    assert all("v.py" in player for player in inputs["seat 2"])


def test_a_rule_that_follows_an_axis_is_named_with_its_values(cli):
    cli("blackjack", "sweep", "--table=casino", "--trials=2")
    text = cli("blackjack", "sweep", "--vary=table=casino,european", "--trials=2").out
    assert "double any or 9-11" in " ".join(text.split())
    assert api.compare_sweeps(api.open(), [1, 2]).inputs["double"] == ["any", "9-11"]


def test_an_axis_of_one_value_or_a_new_player_does_not_stop_a_comparison(cli):
    trio = "--player=Dealer=25 --player=JackBlack=27 --player=Cy=20 --vary=Cy=24-25"
    for options in ("--vary=JackBlack=24-25", "--vary=JackBlack=24-25 --vary=Dealer=25", "", trio):
        cli("sweep", *options.split(), "--trials=30", "--seed=1")
    same = api.compare_sweeps(api.open(), [1, 2]).rows
    assert [row["verdict"] for row in same] == ["no difference"] * 2
    assert {row["player"] for row in api.compare_sweeps(api.open(), [3, 4]).rows} == {
        "Dealer",
        "JackBlack",
    }


def test_games_that_were_stopped_are_warned_of(cli):
    text = cli("war", "sweep", "--vary=stop-after=200,0", "--trials=30", "--seed=1").out
    assert "The averages leave out" in text
