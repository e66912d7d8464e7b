"""In every game, a sweep's counts are the SQL aggregates of the same run stored."""

import json
import shlex
from collections import Counter
from dataclasses import replace
from importlib import import_module

import pytest

import jackblack_db as api
from jackblack_db.engine.counting import counting_of
from jackblack_db.experiments import schedule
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
    counting, compared = counting_of(game), set()
    for row in rows:
        if row["seat"] == 1:
            cli(*shlex.split(row["command"])[1:], "--quiet")
        stored = figures_of_run(row["seat"])
        shared = stored.keys() & row.keys()
        assert {key: row[key] for key in shared} == pytest.approx({k: stored[k] for k in shared})
        compared |= shared
    reported = (m for m in (*counting.measures, *counting.table_measures) if m.is_reported)
    assert compared >= {"name", *(measure.name for measure in reported)}


@pytest.mark.parametrize("game", SWEEPS)
def test_counts_depend_on_neither_the_jobs_nor_the_tasks(cli, monkeypatch, game):
    command = (*SWEEPS[game].split(), "--trials=33", "--seed=4", "--format=json")
    alone = cli(*command, "--jobs=1").json
    small = replace(counting_of(game), draws_per_task=900)
    monkeypatch.setattr(import_module(f"jackblack_db.games.{game}.counting"), "COUNTING", small)
    monkeypatch.setattr(schedule, "_PYTHON_DRAWS_PER_TASK", 900)
    assert cli(*command, "--jobs=3").json == alone


def test_a_block_that_spans_tasks_keeps_its_longest_game(monkeypatch):
    setup = api.war_setup(trials=1_000, seed=1)
    whole = api.sweep(api.open(), setup, {}, jobs=1).rows
    small = replace(counting_of("war"), draws_per_task=3_000)
    monkeypatch.setattr("jackblack_db.games.war.counting.COUNTING", small)
    assert api.sweep(api.open(), setup, {}, jobs=2).rows == whole


@pytest.mark.parametrize("return_order", ["shuffled", "in-order"])
@pytest.mark.parametrize(("players", "max_turns"), [(2, 900), (3, 400), (26, 3), (26, 40), (52, 1)])
def test_wars_loop_ends_each_game_as_the_engine_does(players, max_turns, return_order):
    """With many players, or near the turn limit, cycles are hardest to tell."""
    setup = api.war_setup(
        players, trials=40, seed=7, return_order=return_order, max_turns=max_turns
    )
    api.simulate(api.open(), setup)
    endings = Counter(dict(query("SELECT ending, count(*) FROM trials GROUP BY ending")))
    [counts] = counting_of("war").counter([setup], True)([range(40)])
    _, finished, turns, *_, cycles, cut_short = counts[3 * players :]
    assert Counter({"winner": finished, "cycle": cycles, "turn-limit": cut_short}) == endings
    assert query("SELECT total(round_count) FROM trials WHERE ending = 'winner'") == [(turns,)]
    outcomes = query("SELECT wins, ties, losses FROM tallies ORDER BY seat")
    assert counts[: 3 * players] == [count for seat in outcomes for count in seat]


def test_a_cycle_that_closes_on_the_last_turn_allowed_is_a_cycle():
    setup = api.war_setup(trials=30, seed=1, return_order="in-order")
    api.simulate(api.open(), setup)
    cycled = query("SELECT trial_no, round_count FROM trials WHERE ending = 'cycle'")
    assert cycled
    for trial_no, turns in cycled:
        for limit, endings in ((turns, [1, 0]), (turns - 1, [0, 1])):
            limited = replace(setup, rules={**setup.rules, "max_turns": limit})
            [counts] = counting_of("war").counter([limited], True)([range(trial_no - 1, trial_no)])
            assert counts[-2:] == endings


def test_dou_dizhus_loop_plays_as_the_engine_does():
    for policies in (["greedy"] * 3, ["random"] * 3, ["greedy", "random", "greedy"]):
        setup = api.doudizhu_setup(dict(zip("ABC", policies, strict=True)), seed=2**40)
        counter, pieces = counting_of("doudizhu").counter, [range(50), range(50, 120)]
        assert counter([setup], True)(pieces) == counter([setup], False)(pieces)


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
    counting = counting_of(game)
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
