import codecs
import csv
import json
import sys
from pathlib import Path

import pytest
from pyarrow import parquet

from tests.helpers import DB, query, scalar

pytestmark = pytest.mark.usefixtures("history")


def test_sql_prints_each_format(cli):
    statement = "SELECT 10 AS n, NULL AS n, x'ff' AS raw, 1e999 AS big, 'é' || char(27) AS text"
    assert cli("sql", statement, "--format=json").json == [
        {"n": 10, "n:2": None, "raw": "ff", "big": "inf", "text": "é\x1b"}
    ]
    assert cli("sql", statement, "--format=csv").out == "n,n:2,raw,big,text\r\n10,,ff,inf,é\x1b\r\n"
    assert cli("sql", statement).out == " n  n:2  raw  big  text\n10       ff   inf  é\\x1b\n"
    assert cli("sql", "SELECT 1 WHERE 0", "--format=json").json == []


@pytest.mark.parametrize(
    ("statement", "rows"),
    [
        ("SELECT key FROM runs, json_each(rules) WHERE runs.id = 1", 2),
        ("SELECT name FROM pragma_table_info('tags')", 2),
        ("PRAGMA integrity_check", 1),
        (
            "WITH n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n LIMIT 2500) SELECT i FROM n",
            2500,
        ),
    ],
)
def test_sql_allows_any_reading(cli, statement, rows):
    assert len(cli("sql", statement).out.splitlines()) == 1 + rows


@pytest.mark.parametrize(
    "statement", ["SELEC 1", "", "SELECT ?", "SELECT json('{')", "SELECT 1; SELECT 2"]
)
def test_bad_sql_is_a_clear_error(cli, statement):
    assert cli("sql", statement, code=2).err.startswith("Error: Bad SQL: ")


def test_exports_hold_the_rows(cli):
    for format in ("csv", "parquet"):
        cli("export", 3, "--format", format, "--output=out/3")
    for table, condition in (("draws", "run_id = 3"), ("cards", "deck_id = 2"), ("runs", "id = 3")):
        exported = parquet.read_table(f"out/3/{table}.parquet").to_pylist()
        stored = query(f"SELECT * FROM {table} WHERE {condition}")
        assert [tuple(row.values()) for row in exported] == stored
    with Path("out/3/cards.csv").open(encoding="utf-8", newline="") as file:
        assert [row["face"] for row in csv.DictReader(file)] == ["15", "'=", "fig", "9"]


def test_export_replaces_files_only_when_forced(cli):
    Path("players.csv").write_text("mine")
    assert "--force" in cli("export", 1, "--output=.", code=2).err
    assert [path.read_text() for path in Path().glob("*.csv")] == ["mine"]
    cli("export", 1, "--output=.", "--force")
    assert "Ann" in Path("players.csv").read_text()


def test_several_runs_share_a_file_a_table(cli):
    cli("war", "simulate", "--max-turns=30", "--seed=1")
    cli("export", "--where=id != 3", "--format=json", "--output=out")
    for table, kept in (("runs", "id != 3"), ("draws", "run_id != 3"), ("cards", "deck_id != 2")):
        exported = json.loads(Path(f"out/{table}.json").read_text("utf-8"))
        assert [tuple(r.values()) for r in exported] == query(f"SELECT * FROM {table} WHERE {kept}")
    assert Path("out/war_draws.json").exists()
    cli("export", 1, "--format=json", "--output=out", "--force")
    assert not Path("out/war_draws.json").exists()


def test_bom_starts_each_csv_file_and_changes_nothing_else(cli):
    for mark, options in (("plain", []), ("marked", ["--bom"])):
        cli("export", 3, "--output", mark, *options)
        cli("sql", "SELECT '雀'", "--format=csv", "--output", f"{mark}/answer.csv", *options)
    for plain in Path("plain").iterdir():
        assert Path("marked", plain.name).read_bytes() == codecs.BOM_UTF8 + plain.read_bytes()
    assert cli("sql", "SELECT 1 AS n", "--format=csv", "--bom").out == "\ufeffn\r\n1\r\n"


def test_parquet_from_sql_takes_its_types_from_every_row(cli, monkeypatch):
    monkeypatch.setattr("jackblack_db.output.parquet._ROWS_PER_GROUP", 1)
    values = "VALUES (1, 1, NULL, 1, x'ff', NULL), (2, 0.5, 7, '=x', NULL, NULL)"
    cli("sql", values, "--format=parquet", "--output=out.parquet")
    table = parquet.read_table("out.parquet")
    types = ["int64", "double", "int64", "string", "binary", "string"]
    assert list(map(str, table.schema.types)) == types
    assert [tuple(row.values()) for row in table.to_pylist()] == [
        (1, 1.0, None, "1", b"\xff", None),
        (2, 0.5, 7, "=x", None, None),
    ]
    cli("sql", "SELECT id FROM runs WHERE 0", "--format=parquet", "--output=out.parquet")
    assert parquet.read_table("out.parquet").to_pydict() == {"id": []}


@pytest.mark.parametrize("choice", [["--tag=a"], [1, 2]])
def test_merge_brings_only_the_chosen_runs(cli, choice):
    cli("sweep", "--vary=Dealer=25", "--trials=1")
    assert cli("merge", DB, *choice, "--db=here.db").out == "Added 2 runs; 0 already here.\n"
    assert query("SELECT uid FROM runs ORDER BY id", db="here.db") == query(
        "SELECT uid FROM runs WHERE id < 3"
    )
    counts = "SELECT (SELECT count(*) FROM decks), (SELECT count(*) FROM sweeps)"
    assert query(counts, db="here.db") == [(1, 0)]


def test_a_missing_extra_gives_its_install_line(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    failure = cli("export", 1, "--format=parquet", "--output=out", code=1)
    assert "pip install '.[parquet]'" in failure.err


def test_merge_adds_once_keeps_every_run_and_leaves_the_source_alone(cli):
    cli("simulate", "small.deck", "--label=ten", "--db=here.db")
    before = DB.read_bytes()
    merged = cli("merge", DB, "--db=here.db")
    new_label = "ten-" + scalar("SELECT substr(uid, 1, 8) FROM runs WHERE id = 1")
    assert merged.out == "Added 3 runs; 0 already here.\n"
    assert f"run 2 is labelled '{new_label}'" in merged.err
    assert cli("merge", DB, "--db=here.db").out == "Added 0 runs; 3 already here.\n"

    assert DB.read_bytes() == before
    kept = "SELECT uid, created_at, tags, note, rules, leader FROM run_summary"
    assert query(kept, db="here.db")[1:] == query(kept)
    assert scalar("SELECT count(*) FROM decks", db="here.db") == 2
    assert cli("report", new_label, "--db=here.db").out == cli("report", "ten").out
    cli("verify", "--db=here.db")


def test_merge_refuses_itself_a_missing_file_and_a_changed_deck(cli):
    assert "itself" in cli("merge", DB, code=2).err
    assert "no database" in cli("merge", "absent.db", "--db=here.db", code=2).err
    assert not Path("here.db").exists()
    query("UPDATE cards SET face = 'x' WHERE deck_id = 2")
    assert "nothing was merged" in cli("merge", DB, "--db=here.db", code=1).err
    assert query("SELECT * FROM runs", db="here.db") == []


def test_info_upgrade_and_backup(cli):
    [facts] = cli("db", "info", "--format=json").json
    assert (facts["runs"], facts["decks"], facts["bytes"]) == (3, 2, DB.stat().st_size)
    assert "already at the newest" in cli("db", "upgrade").out
    cli("db", "backup", "copy.db")
    assert cli("runs", "--db=copy.db").out == cli("runs").out
    assert "--force" in cli("db", "backup", "copy.db", code=2).err
    assert "in use" in cli("db", "backup", DB, "--force", code=2).err
