"""A database of each revision, kept as a SQL dump, must open whole in this release."""

import json

import pytest

from jackblack_db.store.schema.families import HEAD
from tests.helpers import DB, SAMPLES, query, restore, scalar, schema_of


@pytest.mark.parametrize("revision", sorted(path.stem for path in SAMPLES.glob("*.sql")))
def test_an_older_file_reports_the_same_and_ends_with_a_fresh_files_schema(cli, revision):
    restore(revision)
    tables = {name for kind, name, _ in schema_of() if kind == "table"} - {"alembic_version"}
    rows = {table: query(f"SELECT * FROM {table}") for table in tables}
    assert cli("db", "info", "--format=json").json[0]["revision"] == revision

    for command, lines in json.loads((SAMPLES / f"{revision}.json").read_text("utf-8")).items():
        printed = cli(*command.split())
        if command.startswith(("sweeps", "tournaments")):
            for row, pinned in zip(printed.json, json.loads("\n".join(lines)), strict=True):
                # Before 0.3.0 any leader was called the best, even with no interval to show it.
                pinned.pop("standing", None)
                for key, value in pinned.items():
                    has_floats = isinstance(value, float) or key in ("by_seat", "head_to_head")
                    assert row[key] == (pytest.approx(value) if has_floats else value)
        else:
            assert printed.out.split("\n") == lines
    assert scalar("SELECT version_num FROM alembic_version") == HEAD
    assert {table: query(f"SELECT * FROM {table}") for table in tables} == rows
    cli("verify")
    cli("simulate", "--db=fresh.db")
    assert schema_of() == schema_of("fresh.db")


def test_upgrade_says_what_it_did(cli):
    restore("0001")
    assert f"from revision 0001 to {HEAD}" in cli("db", "upgrade").out


def test_an_older_source_is_merged_without_being_upgraded(cli):
    old = restore("0001", DB.with_name("old.db"))
    before = old.read_bytes()
    assert "Added 2 runs" in cli("merge", old).out
    assert old.read_bytes() == before
    cli("verify")


def test_a_released_sweep_is_resumed_merged_and_in_the_view(cli):
    restore("0004")
    counts = query("SELECT * FROM sweep_counts")
    for table in ("sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 2")
    cli("merge", DB, "--db=other.db")
    for db in (DB, "other.db"):
        rows = cli("sweep", "--resume", "--format=json", "--db", db).json
        assert query("SELECT * FROM sweep_counts", db=db) == counts
        in_view = "SELECT settings, name, value FROM sweep_results WHERE measure = 'win_rate'"
        assert query(f"{in_view} ORDER BY point_no, seat", db=db) == [
            (json.dumps(row["settings"]), row["name"], row["win_rate"]) for row in rows
        ]


@pytest.mark.parametrize("name", ["sweep_results", "tournament_results"])
def test_a_users_own_view_with_the_name_of_a_new_one_survives(cli, name):
    restore("0004")
    query(f"CREATE VIEW {name} AS SELECT max(max_hit) FROM sweep_points")
    before = query(f"SELECT * FROM {name}")
    cli("db", "upgrade")
    assert query(f"SELECT * FROM {name}") == before
