import subprocess
import sys

import pytest
from alembic.script import ScriptDirectory

from jackblack_db.store.schema.catalogue import load_catalogue
from jackblack_db.store.schema.families import REVISIONS
from jackblack_db.store.schema.migration import alembic_config
from tests.helpers import ROOT, query, scalar, write
from tests.jackblack import example

CATALOGUE = load_catalogue()


def test_alembics_own_commands_work_and_the_models_match_the_migrations(cli):
    for command in (["upgrade", "head"], ["check"]):
        subprocess.run(
            [sys.executable, "-m", "alembic", "-c", ROOT / "alembic.ini", *command], check=True
        )
    assert cli("simulate", "--quiet").out == "1\n"


def test_the_listed_revisions_are_alembics():
    scripts = ScriptDirectory.from_config(alembic_config()).walk_revisions()
    assert tuple(reversed([script.revision for script in scripts])) == REVISIONS


def test_a_new_file_is_marked_and_tuned(cli):
    cli("simulate")
    pragmas = [scalar(f"PRAGMA {name}") for name in ("application_id", "page_size", "journal_mode")]
    assert pragmas == [1248543339, 16384, "wal"]


def test_the_views_show_the_example(cli):
    cli("simulate", write("deck", example.DECK), write("players", example.PLAYERS))
    assert query("SELECT deck_size, rounds, leader FROM run_summary") == [(17, 2, "James")]
    assert query("SELECT win_rate, tie_rate FROM player_results WHERE seat = 3") == [(0, 0.5)]
    simon = "WHERE run_id = 1 AND round_no = 1 AND name = 'Simon'"
    assert query(f"SELECT cards, total, busted FROM hand_details {simon}") == [("¦ i h j", 34, 1)]
    assert query(f"SELECT face, value FROM draw_details {simon} AND position = 2") == [("i", 9)]


@pytest.mark.parametrize("view", CATALOGUE.views)
def test_a_filter_on_run_id_reaches_the_key(cli, view):
    cli("simulate")
    steps = [row[-1] for row in query(f"EXPLAIN QUERY PLAN SELECT * FROM {view} WHERE run_id = 1")]
    assert any(step.startswith("SEARCH") for step in steps)
    assert not [step for step in steps if step.startswith("SCAN") and "subquery" not in step]


@pytest.mark.parametrize("name", CATALOGUE.queries)
def test_each_documented_query_finds_rows(cli, name):
    cli("simulate")
    assert query(CATALOGUE.queries[name]["sql"])


def test_every_table_and_column_is_described():
    assert all(CATALOGUE.tables.values())
    assert all(meaning for columns in CATALOGUE.columns.values() for meaning in columns.values())
