"""In every game, a sweep's counts are the SQL aggregates of the same run stored."""

import json
import shlex

import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from jackblack_db.studies.sweeps import schedule
from tests.helpers import query, write

SWEEPS = {
    "jackblack": "sweep --vary Dealer=chase,mine.py --vary edition=standard,course",
    "war": "war sweep --vary players=2,17 --vary return=shuffled,in-order --max-turns 60",
    "blackjack": "blackjack sweep --table=casino --player=A:50:9:basic --vary=A.bet=5,martingale-5",
    "mahjong": "mahjong sweep",
    "doudizhu": "doudizhu sweep --vary Player2=random,mine.py",
}


@pytest.fixture(autouse=True)
def _strategy(_in_empty_folder):
    write("mine.py", "def decide(view):\n    return view.random.choice(view.legal)\n")


def figures_of_run(seat):
    report = api.report(api.open())
    return report["analysis"] | report["tally"][seat - 1]


@pytest.mark.parametrize("game", SWEEPS)
def test_each_figure_is_that_of_the_stored_run(cli, game):
    rows = cli(*SWEEPS[game].split(), "--trials=7", "--seed=4", "--format=json").json
    counting, compared = game_named(game).counting, set()
    for row in rows:
        if row["seat"] == 1:
            cli(*shlex.split(row["command"])[1:], "--quiet")
        stored = figures_of_run(row["seat"])
        shared = stored.keys() & row.keys()
        assert row.get("by_count") == stored.get("by_count")
        shared -= {"by_count"}
        assert {key: row[key] for key in shared} == pytest.approx({k: stored[k] for k in shared})
        compared |= shared
    reported = (m for m in (*counting.measures, *counting.table_measures) if m.is_reported)
    assert compared >= {"name", *(measure.name for measure in reported)}


@pytest.mark.sampled
@pytest.mark.parametrize("game", SWEEPS)
def test_counts_depend_on_neither_the_jobs_nor_the_tasks(cli, monkeypatch, game):
    command = (*SWEEPS[game].split(), "--trials=33", "--seed=4", "--format=json")
    alone = cli(*command, "--jobs=1").json
    monkeypatch.setattr(schedule, "draws_per_task", lambda *_: 900)
    assert cli(*command, "--jobs=3").json == alone


@pytest.mark.slow
def test_a_block_that_spans_tasks_keeps_its_longest_game(monkeypatch):
    setup = api.war_setup(trials=1_000, seed=1)
    whole = api.sweep(api.open(), setup, {}, jobs=1).rows
    monkeypatch.setattr(schedule, "draws_per_task", lambda *_: 3_000)
    assert api.sweep(api.open(), setup, {}, jobs=2).rows == whole


def test_rotations_are_averaged_by_player_and_by_seat(cli):
    table = ("--player=A=20", "--player=B=chase", "--player=C=28", "--trials=35", "--seed=3")
    rows = cli("sweep", *table, "--rotate-seats", "--format=json").json
    for command in rows[0]["commands"]:
        cli(*shlex.split(command)[1:], "--quiet")
    seatings = query("SELECT name FROM players ORDER BY run_id, seat")
    assert "".join(name for (name,) in seatings) == "ABCBCACAB"
    rates = "SELECT avg(win_rate) FROM player_results GROUP BY {0} ORDER BY {0}"
    assert [pytest.approx((row["win_rate"],)) for row in rows] == query(rates.format("name"))
    assert [pytest.approx((row["seat_win_rate"],)) for row in rows] == query(rates.format("seat"))
    rotations = ({"A": 20, "B": "chase", "C": 28}, {"B": "chase", "C": 28, "A": 20})
    rotations += ({"C": 28, "A": 20, "B": "chase"},)
    odds = [row for order in rotations for row in api.odds(api.jackblack_setup(players=order))]
    exact = sum(row["win"] for row in odds if row["name"] == "B") / 3
    assert rows[1]["win_exact"] == pytest.approx(exact)
    assert "Each seat" in cli("sweeps", "show", 1).out


def test_blackjacks_dealer_keeps_the_last_seat(cli):
    table = ("--player=A:100:5:basic", "--player=B:100:5:stand-on-12", "--trials=3")
    rows = cli("blackjack", "sweep", *table, "--rotate-seats", "--format=json").json
    assert [row["name"] for row in rows] == ["A", "B"]
    cli(*shlex.split(rows[0]["commands"][1])[1:], "--quiet")
    assert query("SELECT name FROM players ORDER BY seat") == [("B",), ("A",), ("Dealer",)]
    assert "two or more" in cli("blackjack", "sweep", "--rotate-seats", code=2).err


@pytest.mark.parametrize("game", SWEEPS)
def test_the_view_has_the_figures_of_the_json(cli, game):
    rows = cli(*SWEEPS[game].split(), "--trials=31", "--seed=4", "--format=json").json
    counting = game_named(game).counting
    columns = "point_no, settings, name, measure, value, low, high"
    in_view = {(*row[:1], *row[2:4]): row for row in query(f"SELECT {columns} FROM sweep_results")}
    seen = set()
    for row in rows:
        for m in (*counting.measures, *counting.table_measures):
            seen.add(key := (row["point"], row["name"] if m in counting.measures else None, m.name))
            expected = row[m.name], row.get(m.key("low")), row.get(m.key("high"))
            assert in_view[key][4:] == pytest.approx(expected, abs=1e-7)
            assert json.loads(in_view[key][1]) == row["settings"]
    assert seen == in_view.keys()
