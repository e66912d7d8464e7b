"""Migrations that fail, and migrations that rebuild a table."""

import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.store.schema import migration
from jackblack_db.store.schema.families import HEAD
from tests.helpers import DB, ROOT, SAMPLES, query, restore, scalar, schema_of
from tests.reliability.tools import contents

USERS_OWN = """
CREATE TABLE mine (run_id INTEGER REFERENCES runs (id) ON DELETE CASCADE);
INSERT INTO mine VALUES (1);
CREATE VIEW my_view AS SELECT label, total FROM runs JOIN hands ON id = run_id;
CREATE INDEX "my index" ON runs (lower(note)) WHERE note IS NOT NULL;
CREATE TRIGGER my_trigger AFTER INSERT ON runs BEGIN INSERT INTO mine VALUES (new.id); END;
"""
REBUILD = f"""
import sqlalchemy as sa
from jackblack_db.store.schema.table_rebuild import rebuilding

revision, down_revision = "next", "{HEAD}"

def upgrade():
    for table in ("runs", "hands"):
        with rebuilding(table) as batch:
            batch.add_column(sa.Column("added", sa.Text))
"""


def test_a_failed_migration_changes_nothing_and_can_be_retried(cli):
    restore("0001")
    query("CREATE TABLE wars (in_the_way)")
    before = contents()
    assert "table wars already exists" in cli("report", 1, code=1).err
    assert contents() == before
    query("ALTER TABLE wars RENAME TO my_wars")
    cli("report", 1)


@pytest.mark.filterwarnings("ignore:Skipped unsupported reflection of expression-based index")
def test_a_rebuilt_table_loses_nothing(cli, monkeypatch):
    restore(HEAD)
    cli("delete", "latest", "--yes")
    with closing(sqlite3.connect(DB)) as connection:
        connection.executescript(USERS_OWN)
    kept = ["sqlite_sequence", "mine", "my_view", "run_summary", "hand_details", "draw_details"]

    def facts():
        definitions = " ".join(sql or "" for _, _, sql in schema_of())
        features = re.findall(r"CONSTRAINT \w+|AUTOINCREMENT|WITHOUT ROWID|CASCADE", definitions)
        rows = [set(query(f"SELECT * FROM {name}")) for name in kept]
        return sorted(features), [row for row in schema_of() if row[0] != "table"], rows

    before = facts()
    folder = shutil.copytree(ROOT / "migrations", Path("100% mine").resolve())
    (folder / "versions/next.py").write_text(REBUILD)
    monkeypatch.setattr(migration, "shipped_folder", lambda _: folder)
    with api.open().writing() as connection:
        migration.upgrade(connection)

    assert scalar("SELECT count(added) FROM runs") == 0
    assert facts() == before
    with pytest.raises(sqlite3.IntegrityError, match="ck_runs_trials"):
        query("UPDATE runs SET trials = 0")


def test_an_upgrade_keeps_users_triggers_columns_and_checks_however_they_are_written(cli):
    restore("0004")
    columns = [
        "stars INTEGER DEFAULT 3 CHECK (stars > 0)",
        '"my, note" VARCHAR(9) COLLATE NOCASE CONSTRAINT short CHECK ("my, note" != \':x)\')',
        "doubled AS (2 * stars)",
    ]
    for column in columns:
        query(f"ALTER TABLE sweep_points ADD COLUMN {column}")
    query("CREATE TRIGGER Mine BEFORE DELETE ON Sweep_Points BEGIN SELECT raise(FAIL, 'no'); END")
    query("CREATE INDEX my_index ON SWEEP_PLAYERS (name)")
    query("UPDATE sweep_points SET stars = point_no")
    rows, others = query("SELECT * FROM sweep_points"), query("SELECT name FROM sqlite_master")
    cli("db", "upgrade")

    assert query("SELECT * FROM sweep_points") == rows
    assert set(others) <= set(query("SELECT name FROM sqlite_master"))
    definition = scalar("SELECT sql FROM sqlite_master WHERE name = 'sweep_points'")
    assert [definition.count(column) for column in columns] == [1, 1, 1]
    cli("sweep", "--trials=2")


def test_an_upgrade_keeps_checks_in_a_table_that_a_user_rebuilt(cli):
    sample = (SAMPLES / "0004.sql").read_text("utf-8")
    for ours, theirs in (
        ("CONSTRAINT pk_sweep_points", "CHECK (max_hit < 40), CONSTRAINT pk_sweep_points"),
        ("vary_no INTEGER", "vary_no INTEGER check (vary_no < 40)"),
    ):
        sample = sample.replace(ours, theirs)
    with closing(sqlite3.connect(DB)) as connection:
        connection.executescript(sample)
    cli("db", "upgrade")
    for change in ("sweep_points SET max_hit = 40", "sweep_players SET vary_no = 40"):
        with pytest.raises(sqlite3.IntegrityError, match="CHECK"):
            query(f"UPDATE {change}")


@pytest.mark.parametrize(
    ("theirs", "advice"),
    [
        ("TABLE Sweep_Tags (x)", "ALTER TABLE sweep_tags RENAME TO my_sweep_tags"),
        ("VIEW sweep_progress AS SELECT 1", "under another name"),
        ("INDEX sweep_grid ON runs (note)", "under another name"),
    ],
)
def test_a_name_that_an_upgrade_needs_gets_advice(cli, theirs, advice):
    restore("0004")
    query(f"CREATE {theirs}")
    before = contents()
    assert advice in cli("runs", code=1).err
    assert contents() == before


def test_a_trigger_on_a_replaced_view_is_kept(cli):
    restore("0007")
    query("CREATE TRIGGER mine INSTEAD OF DELETE ON Sweep_Results BEGIN SELECT 1; END")
    cli("db", "upgrade")
    query("DELETE FROM sweep_results")
