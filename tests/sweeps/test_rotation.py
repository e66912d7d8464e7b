"""With --rotate-seats, each seating counts equally."""

import shlex
from statistics import fmean

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.stats.blocks import estimate_of
from tests.helpers import query

CHASE_AND_22 = ("sweep", "--player=A=chase", "--player=B=22", "--rotate-seats", "--seed=1")


def test_the_figure_agrees_with_the_exact_one(cli):
    a, b = cli(*CHASE_AND_22, "--format=json").json
    assert a["win_exact"] == pytest.approx(0.3614, abs=5e-5)
    for row in (a, b):
        assert row["win_low"] < row["win_exact"] < row["win_high"]


@pytest.mark.parametrize(
    ("command", "measure"),
    [
        ("sweep --player=A=chase --player=B=22 --player=C=28", "win_rate"),
        (
            "blackjack sweep --player=A:30:10:stand-on-20 --player=B:99:1:basic",
            "return_per_unit_bet",
        ),
    ],
)
def test_it_is_the_mean_of_the_seatings_own_runs_in_json_and_in_sql(cli, command, measure):
    rows = cli(*command.split(), "--rotate-seats", "--trials=40", "--seed=2", "--format=json").json
    for stores_a_seating in rows[0]["commands"]:
        cli(*shlex.split(stores_a_seating)[1:], "--quiet")
    of_runs = [r for n in range(len(rows)) for r in api.compare(api.open(), [n + 1]).measures]
    stem = measure.partition("_")[0]
    for row in rows:
        own = [r["value"] for r in of_runs if (r["player"], r["measure"]) == (row["name"], measure)]
        assert row[measure] == pytest.approx(fmean(own))
        in_view = "SELECT value, low, high FROM sweep_results WHERE name = ? AND measure = ?"
        [found] = query(in_view, row["name"], measure)
        assert found == pytest.approx((row[measure], row[f"{stem}_low"], row[f"{stem}_high"]))
    assert "Sweep 1 is sound" in cli("verify").out


def test_the_interval_covers_the_mean_of_two_unlike_seatings_95_times_in_100():
    generator, covered = np.random.default_rng(1), 0
    for _ in range(4000):
        hands = generator.poisson([[40], [12]], (2, 30))
        wins = generator.binomial(hands, [[0.1], [0.6]])
        low, high = estimate_of(np.stack([wins, hands], axis=-1)).interval()
        covered += low < 0.35 < high
    assert covered / 4000 == pytest.approx(0.95, abs=0.01)


def test_equal_players_get_the_very_same_figure_and_hear_about_neighbours(cli):
    players = [f"--player={name}=chase" for name in "ABC"]
    rows = cli("sweep", *players, "--rotate-seats", "--trials=50", "--format=json").json
    assert len({row["win_rate"] for row in rows}) == 1
    assert {row["standing"] for row in rows} == {"as good"}
    assert "same neighbours" in cli("sweeps", "show", 1).out
    assert "neighbours" not in cli(*CHASE_AND_22, "--trials=2").out


def test_a_lost_rotation_is_damage(cli):
    cli(*CHASE_AND_22, "--trials=2")
    query("DELETE FROM sweep_rotations WHERE rotation_no = 2")
    assert "Sweep 1 is damaged" in cli("sweeps", "show", 1, code=1).err
