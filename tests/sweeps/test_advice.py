"""No "best", star or "try higher" comes from noise."""

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.stats.blocks import estimate_of
from jackblack_db.stats.measures import WIN_RATE
from jackblack_db.stats.ranking import Rivals, rank
from tests.helpers import query

ADVICE = ("best", "try higher", "try lower", "*")
NOISE = "blackjack sweep --table=casino --vary=decks=1,6 --vary=soft-17=stand,hit --trials=50"


def advice_in(text):
    return [words for words in ADVICE if words in text.lower()]


def equal_rivals(generator, trials):
    """Ten equal players, one of whom wins each round."""
    wins = generator.multinomial(30, [0.1] * 10, trials).T
    counts = np.stack([wins, np.full_like(wins, 30)], axis=-1)
    return Rivals({seat: estimate_of(own[None]) for seat, own in enumerate(counts, 1)})


def test_of_ten_equal_players_one_seems_worse_in_at_most_5_of_100_sweeps():
    generator, repeats, misled = np.random.default_rng(1), 2000, 0
    for _ in range(repeats):
        [ranking] = rank([equal_rivals(generator, trials=30)], WIN_RATE, is_contest=True)
        misled += len(ranking.as_good) < 9
    # With 1.96 in place of Student's t it is 7%, and with no correction 62%.
    assert 0.02 < misled / repeats <= 0.05


@pytest.mark.slow
@pytest.mark.usefixtures("_always_compiled")
def test_equal_players_at_a_real_table_are_seldom_told_apart():
    players, misled = [f"{name}:1000:1:basic" for name in "ABCDEFGHIJ"], 0
    for seed in range(30):
        setup = api.blackjack_setup(players, table="casino", trials=30, seed=seed)
        misled += any(row["standing"] is None for row in api.sweep(api.open(), setup, {}).rows)
    assert misled <= 2


def test_a_lead_that_could_be_chance_gives_no_advice(cli):
    text = cli(*NOISE.split(), "--seed=1").out
    assert "No clear lead for Player." in " ".join(text.split())
    assert "beyond chance" not in text
    assert advice_in(text) == []
    assert 'class="best"' not in cli("sweeps", "show", 1, "--format=html").out
    assert {row["standing"] for row in api.sweep_report(api.open()).rows} == {"as good"}


def test_a_clear_lead_gives_advice_until_a_point_is_missing(cli):
    text = cli("sweep", "--vary=Dealer=10,15,20", "--trials=200", "--seed=1").out
    assert advice_in(text) == ["best", "try higher"]
    assert 'class="best"' in cli("sweeps", "show", 1, "--format=html").out
    for table in ("sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 1")
    assert advice_in(cli("sweeps", "show", 1).out) == []
    assert 'class="best"' not in cli("sweeps", "show", 1, "--format=html").out
    assert api.sweep_report(api.open()).best == []


@pytest.mark.parametrize(
    "arguments",
    [
        "--vary=Dealer=10,20 --trials=29",
        "--player=A=10 --player=B=25 --trials=29",
        "--player=A=25 --player=B=25 --trials=100",
        "--vary=Dealer=25-28 --vary=JackBlack=25-28 --trials=30",
        "--vary=Dealer=16-30 --vary=JackBlack=25-27 --trials=30",
    ],
)
def test_no_layout_gives_advice_without_evidence(cli, arguments):
    assert advice_in(cli("sweep", *arguments.split(), "--seed=1").out) == []


def test_a_lone_player_is_not_the_best(cli):
    assert advice_in(cli("blackjack", "sweep", "--trials=30").out) == []
    assert 'class="best"' not in cli("sweeps", "show", 1, "--format=html").out


def test_a_grid_says_where_its_lead_is_clear(cli):
    grid = ("--vary=Dealer=10,25,26", "--vary=JackBlack=5,27", "--trials=100", "--seed=1")
    cli("sweep", *grid)
    assert [row["is_clear"] for row in api.sweep_report(api.open()).best] == [True, False]
    answer = " ".join(cli("sweeps", "show", 1).out.split())
    assert answer.startswith("Best for Dealer: 25, at 1 of 2 settings of JackBlack.")


def test_a_comparison_has_a_star_only_beyond_chance(cli):
    for max_hit, seed in ((26, 1), (26, 2), (12, 3)):
        table = (f"--player=A={max_hit}", "--player=B=25", "--trials=40")
        cli("simulate", *table, f"--seed={seed}", "--quiet")
    assert 'class="best"' not in cli("compare", 1, 2, "--format=html").out
    assert 'class="best"' in cli("compare", 1, 3, "--format=html").out
    assert 'class="best"' not in cli("compare", "--by=max-hit", "--format=html").out
