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
from tests.helpers import DB, ROOT, query, restore, scalar, schema_of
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
