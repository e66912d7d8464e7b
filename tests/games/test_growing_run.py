import pytest

import jackblack_db as api
from jackblack_db.core.batch import Batch
from jackblack_db.engine.registry import game_named
from jackblack_db.studies.runs.playing import GrowingRun
from tests.helpers import DB, query


def sitting(rounds):
    players = ["Ann:1000:10:basic", "Bob:1000:25:stand-on-17"]
    return api.blackjack_setup(players, table="classroom", seed=3, rounds=rounds)


def rows_of_round(round_no):
    *_, whole = game_named("blackjack").engine.rows(sitting(round_no))
    tables = {}
    for name, columns in whole.tables.items():
        kept = [i for i, number in enumerate(columns.get("round_no", ())) if number == round_no]
        tables[name] = {key: [column[i] for i in kept] for key, column in columns.items()}
    return Batch(tables, 1)


def append(run, *round_numbers):
    for round_no in round_numbers:
        run.append(sitting(round_no), rows_of_round(round_no), "played")


@pytest.fixture
def run():
    return GrowingRun(api.open(DB), "mine", (), None)


@pytest.mark.parametrize(
    "calls", [range(1, 13), [1, 2, 2, 12, 12], [1, 2, 11, 12]], ids=["each", "repeats", "a gap"]
)
def test_appended_rounds_equal_the_run_stored_at_once(cli, run, calls):
    append(run, *calls)
    api.simulate(api.open("whole.db"), sitting(12))
    for table in ("players", "trials", "rounds", "hands", "draws", "tallies", "blackjack_bets"):
        assert query(f"SELECT * FROM {table}") == query(f"SELECT * FROM {table}", db="whole.db")
    cli("verify")


def test_earlier_rounds_are_not_written_again(run):
    append(run, 1, 2)
    query("UPDATE draws SET value = 99")
    append(run, 3)
    assert query("SELECT DISTINCT round_no FROM draws WHERE value = 99") == [(1,), (2,)]


def test_a_deleted_run_comes_back_whole_but_only_with_a_new_round(cli, run):
    append(run, 1, 2)
    cli("delete", "mine", "--yes")
    append(run, 2)
    assert run.find_id() is None
    append(run, 3, 4)
    assert query("SELECT rounds, label LIKE 'mine-%' FROM run_summary") == [(4, 1)]
    cli("verify")
