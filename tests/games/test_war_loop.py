"""War's array loop, plain and compiled, against the plain restatement of its rules."""

from collections import Counter
from dataclasses import replace

import pytest

import jackblack_db as api
from jackblack_db.games.war import loop
from jackblack_db.games.war.game import GAME
from tests.games import war_oracle
from tests.games.examples import rows_of_run

both_ways = pytest.mark.parametrize("compiled", [False, True], ids=["plain", "compiled"])


def assert_rows_equal(expected, setup):
    stored = rows_of_run(api.simulate(api.open(), setup).id)
    for table, rows in expected.items():
        assert stored[table] == rows, table


def counted(setup, trials, compiled):
    """Return a sweep's counts by seat and name, with 0 for the whole table."""
    seats = range(1, len(setup.players) + 1)
    keys = [(seat, name) for seat in seats for name in GAME.counting.counters]
    keys += [(0, name) for name in GAME.counting.table_counters]
    [counts] = GAME.engine.counter([setup], compiled)([trials])
    return Counter(dict(zip(keys, counts, strict=True)))


@pytest.mark.sampled
@both_ways
@pytest.mark.parametrize("return_order", ["shuffled", "in-order"])
@pytest.mark.parametrize(
    ("players", "max_turns", "trials"),
    [(2, 900, 12), (3, 400, 8), (17, 60, 20), (26, 3, 60), (26, 40, 60), (52, 1, 2), (52, 9, 2)],
)
def test_rows_and_counts_equal_the_oracles(
    monkeypatch, players, max_turns, trials, return_order, compiled
):
    """With many players, or near the turn limit, cycles are hardest to tell."""
    monkeypatch.setattr(loop, "is_worth_compiling", lambda _draws: compiled)
    setup = api.war_setup(
        players, trials=trials, seed=7, return_order=return_order, max_turns=max_turns
    )
    expected = war_oracle.rows_of(setup)
    assert_rows_equal(expected, setup)
    assert counted(setup, range(trials), compiled) == war_oracle.counts_of(expected, players)


def test_rows_are_the_same_if_games_overflow_the_log_and_compiling_starts_midway(monkeypatch):
    setup = api.war_setup(3, trials=12, seed=2, return_order="in-order")
    answers = iter([False] * 8 + [True])
    monkeypatch.setattr(loop, "is_worth_compiling", lambda _draws: next(answers))
    monkeypatch.setattr(loop, "_CARDS_PER_BATCH", 50)
    assert_rows_equal(war_oracle.rows_of(setup), setup)
    assert next(answers, None) is None


@both_ways
def test_a_cycle_that_closes_on_the_last_turn_allowed_is_a_cycle(compiled):
    setup = api.war_setup(trials=30, seed=1, return_order="in-order")
    trials = war_oracle.rows_of(setup)["trials"]
    cycled = [(trial_no, turns) for trial_no, _, turns, ending in trials if ending == "cycle"]
    assert cycled
    for trial_no, turns in cycled:
        for limit, counter in ((turns, "cycles"), (turns - 1, "cut_short")):
            limited = replace(setup, rules={**setup.rules, "max_turns": limit})
            assert counted(limited, range(trial_no - 1, trial_no), compiled)[0, counter] == 1


@pytest.mark.parametrize("turns_past_the_repeat", [-1, 0, 1, 10_000])
def test_a_stored_game_stops_at_its_first_repeat(turns_past_the_repeat):
    setup = api.war_setup(seed=9, return_order="in-order")
    [(*_, turns, ending)] = war_oracle.rows_of(setup)["trials"]
    assert ending == "cycle"
    limited = replace(setup, rules={**setup.rules, "max_turns": turns + turns_past_the_repeat})
    assert_rows_equal(war_oracle.rows_of(limited), limited)
