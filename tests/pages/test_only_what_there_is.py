"""A page shows what a run has, under the game's own words, and its charts say what they count."""

from collections import Counter

import pytest

import jackblack_db as api
from tests.helpers import query
from tests.pages.reading import chart_texts, table

CASINO = ("blackjack", "simulate", "--table=casino", "--seed=1")


@pytest.mark.parametrize("game", ["blackjack", "war", "mahjong", "doudizhu"])
def test_one_trial_has_no_dashes_quantiles_or_lone_bars(cli, load, game):
    players = ["--player=A:99:1:basic", "--player=B:99:1:basic"] if game == "blackjack" else []
    cli(game, "simulate", "--seed=1", *players)
    page = load("report", 1, "--rounds=1")
    assert "-" not in page.locator(".tables td").all_text_contents()
    text = page.locator("main").inner_text()
    assert not [w for w in ("at or below", "end within", "Lengths of", "compare") if w in text]
    assert ("as it was dealt" in text) == (game == "doudizhu")


def test_each_of_ten_players_has_a_row(cli, load):
    names = [f"P{n}" for n in range(10)]
    cli(*CASINO, "--trials=30", *(f"--player={name}:900:5:basic" for name in names))
    assert [row[0] for row in table(load("report", 1, "--rounds=1"), "Tally")] == names


def test_splits_and_pushes_are_marked_and_counted(cli, load):
    cli(*CASINO, "--rounds=200")
    page = load("report", 1, "--full")
    [(splits, pushes)] = query(
        "SELECT sum(total IS NULL), sum(outcome = 'tie') FROM hands WHERE seat = 1"
    )
    marks = Counter(page.locator("article > .hand > p em").all_text_contents())
    assert (marks["split"], marks["push"], marks["tie"]) == (splits, pushes, 0)
    rounds = cli("report", 1, "--full", "--format=json").json["rounds"]
    seats = [played["hands"][0] for played in rounds]
    totals = [hand["total"] for seat in seats for hand in seat.get("split_hands", [seat])]
    drawn = api.run_page(api.open(), 1).charts[-1].series[0]
    assert len(totals) > 200
    assert drawn.y[drawn.x.index("20")] == totals.count(20) / len(totals)


def test_a_large_grid_keeps_its_differences_one_scale_and_every_name(cli, load):
    strategies = ["basic", *(f"stand-on-{total}" for total in range(12, 20))]
    axes = f"Player={','.join(strategies)}", "decks=1,2", "natural-pays=3:2,6:5"
    varied = (f"--vary={axis}" for axis in axes)
    page = load("blackjack", "sweep", "--table=casino", *varied, "--trials=30", "--seed=1")
    assert len(table(page, "Return per unit bet of Player, with 95% intervals")) == 36
    assert page.locator("td", has_text="jackblack-db blackjack").count() == 1
    assert set(strategies) <= set(chart_texts(page.locator("figure").first))
    result = api.sweep_report(api.open())
    returns = [row["return_per_unit_bet"] for row in result.rows]
    scales = [chart.z_range for chart in result.page().charts if chart.kind == "heatmap"]
    assert scales == [(min(returns), max(returns))] * 2


def test_a_charts_headings_stay_in_sight_on_a_phone(cli, open_file):
    cli("blackjack", "chart", "--table=casino", "--output=chart.html")
    page = open_file("chart.html")
    page.evaluate("scrollTo(0, document.documentElement.scrollHeight)")
    assert page.locator(".grid tbody tr").first.bounding_box()["y"] < 0
    assert page.locator(".grid thead th").last.bounding_box()["y"] == pytest.approx(0, abs=2)
