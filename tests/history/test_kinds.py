"""Each verb works alike on a run, a sweep and a tournament."""

import csv
import io
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.cli.main import run
from tests.helpers import query, scalar

COMMANDS = {
    "run": ["simulate", "--quiet"],
    "sweep": ["sweep", "--vary=Dealer=20,25"],
    "tournament": ["tournament", "20", "25"],
}
each_kind = pytest.mark.parametrize("kind", COMMANDS)


@pytest.fixture(scope="module")
def _folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    with chdir(folder):
        for kind, command in COMMANDS.items():
            for seed, naming in ((1, [f"--label=my-{kind}", "--tag=first"]), (2, [])):
                options = ["--trials=30", f"--seed={seed}", "--db=jackblack.db", *naming]
                assert run([*command, *options]) == 0
    return folder


@pytest.fixture(autouse=True)
def _two_of_each(_folder, tmp_path, capsys):
    shutil.copytree(_folder, tmp_path, dirs_exist_ok=True)
    capsys.readouterr()


def listed(cli, *options):
    rows = cli("list", *options, "--format=json").json
    return list(dict.fromkeys(f"{row['kind']}:{row['id']}" for row in rows))


def test_one_list_has_all_kinds_newest_first(cli):
    for table, day in (("runs", 3), ("sweeps", 1), ("tournaments", 2)):
        query(f"UPDATE {table} SET created_at = '2024-0' || id || '-0{day} 12:00:00'")
    order = ["run:2", "tournament:2", "sweep:2", "run:1", "tournament:1", "sweep:1"]
    assert listed(cli) == order
    assert listed(cli, "--limit=2") == order[:2]
    assert listed(cli, "--tag=first") == order[3:]
    assert listed(cli, "--kind=sweep", "--since=2024-02-01") == ["sweep:2"]
    lines = cli("list").out.splitlines()
    assert [line.split()[0] for line in lines[1::2]] == order
    assert max(map(len, lines)) <= 80
    assert listed(cli, "--where=rounds > 0") == ["run:2", "run:1"]
    assert "no such column" in cli("list", "--where=nope > 0", code=2).err


@each_kind
def test_a_label_and_a_reference_are_the_same_study(cli, kind):
    for verb in ("report", "show", "verify"):
        by_label = cli(verb, f"my-{kind}").out
        assert by_label == cli(verb, f"{kind}:1").out != cli(verb, f"{kind}:latest").out
    assert f"no {kind} '3'" in cli("report", f"{kind}:3", code=2).err


@each_kind
def test_csv_has_the_figures_of_json(cli, kind):
    report = cli("report", f"{kind}:1", "--format=json").json
    rows = report["tally"] if kind == "run" else report
    table = csv.DictReader(io.StringIO(cli("report", f"{kind}:1", "--format=csv").out))
    assert [(row["name"], int(row["wins"])) for row in table] == [
        (row["name"], row["wins"]) for row in rows
    ]


@each_kind
def test_an_edit_changes_that_study_alone(cli, kind):
    cli("edit", f"{kind}:2", "--label=second", "--note=Again", "--tag=kept")
    assert listed(cli, "--tag=kept") == [f"{kind}:2"]
    shown = cli("show", "second", "--format=json").json
    assert (shown["kind"], shown["id"], shown["note"]) == (kind, 2, "Again")
    assert not api.edit(api.open(), "second", remove_tags=["kept"]).tags


@each_kind
def test_a_delete_removes_that_study_alone(cli, kind):
    before = listed(cli)
    cli("delete", f"my-{kind}", "--yes")
    assert listed(cli) == [study for study in before if study != f"{kind}:1"]
    cli("verify")


def test_one_bad_reference_deletes_nothing(cli):
    cli("delete", "run:1", "sweep:1", "tournament:9", "--yes", code=2)
    assert len(listed(cli)) == 6


def test_a_label_that_two_kinds_share_changes_neither(cli):
    query("UPDATE tournaments SET label = 'my-run' WHERE id = 1")
    for verb in (["delete", "--yes"], ["edit", "--tag=x"]):
        assert "run:1 or tournament:1" in cli(*verb, "my-run", code=2).err
    assert (len(listed(cli)), listed(cli, "--tag=x")) == (6, [])


def test_a_reference_is_never_taken_for_a_label(cli):
    assert "another study" in cli("edit", "sweep:1", "--label=sweep:2", code=2).err
    query("UPDATE sweep_details SET label = 'sweep:2' WHERE sweep_id = 1")
    assert cli("show", "sweep:2", "--format=json").json["id"] == 2
    assert "give sweep:1 another label" in cli("delete", "sweep:2", "--yes", code=2).err


def test_a_filter_deletes_other_kinds_only_when_asked(cli):
    assert "1 sweep and 1 tournament" in cli("delete", "--tag=first", "--yes").err
    assert sorted(listed(cli, "--tag=first")) == ["sweep:1", "tournament:1"]
    cli("delete", "--tag=first", "--kind=sweep", "--yes")
    assert listed(cli, "--tag=first") == ["tournament:1"]


@each_kind
def test_an_export_has_every_row_of_that_study(cli, kind):
    cli("export", f"{kind}:2", "--output=out")
    tables = query(
        "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND c.name = ?",
        f"{kind}_id",
    )
    counts = {}
    for (table,) in tables:
        if stored := scalar(f"SELECT count(*) FROM {table} WHERE {kind}_id = 2"):
            with Path("out", f"{table}.csv").open(encoding="utf-8", newline="") as file:
                counts[table] = (
                    stored,
                    sum(row[f"{kind}_id"] == "2" for row in csv.DictReader(file)),
                )
    assert len(counts) > 2
    assert all(stored == exported for stored, exported in counts.values()), counts


@each_kind
def test_a_merge_brings_in_that_study_alone(cli, kind):
    cli("merge", "jackblack.db", f"{kind}:1", "--db=other.db", "--verify")
    assert listed(cli, "--db=other.db") == [f"{kind}:1"]
    assert cli("list", "--db=other.db", "--format=json").json == (
        cli("list", f"--kind={kind}", "--tag=first", "--format=json").json
    )
    cli("verify", "--db=other.db")


@pytest.mark.parametrize(
    ("kind", "change"), [("run", "value"), ("sweep", "value"), ("tournament", "win_rate")]
)
def test_changed_standings_are_noticed_and_recounted(cli, kind, change):
    before = cli("list", "--format=json").json
    query(f"UPDATE {kind}_standings SET {change} = 1 - {change} WHERE {kind}_id = 1")
    assert "FAILS" in cli("verify", f"{kind}:1", code=1).out
    cli("verify", f"{kind}:2")
    assert f"of {kind} 1" in cli("db", "repair").out
    assert cli("list", "--format=json").json == before
    cli("verify")


@each_kind
def test_two_of_a_kind_are_compared(cli, kind):
    text = " ".join(cli("compare", f"my-{kind}", f"{kind}:2").out.lower().split())
    assert f"{kind} 1 (my-{kind})" in text
    assert f"{kind} 2" in text
