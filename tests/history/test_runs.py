import shlex
from pathlib import Path

import pytest

import jackblack_db as api
from tests.helpers import DB, query, write

pytestmark = pytest.mark.usefixtures("history")


def ids(cli, *arguments):
    return [row["id"] for row in cli("runs", "--format=json", *arguments).json]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", [3, 2, 1]),
        ("--tag a --tag 'b, c'", [2]),
        ("--tag %", []),
        ("--player Ann", [2, 1]),
        ("--player An", []),
        ("--deck small.deck", [3]),
        ("--deck 1 --game jackblack", [2, 1]),
        ("--since 1d", [3, 2]),
        ("--since 2020-01-01T12:00+01:00", [3, 2, 1]),
        ("--where \"leader = 'Ann' AND label IS NULL -- :why\"", [2]),
        ("--where '1 OR 1' --tag a", [2, 1]),
        ("--until 2020-01-01T11:00:01Z", [1]),
        ("--until 2020-01-01", []),
        ("--until 1d --since 2019-12-31", [1]),
        ("--sort trials", [3, 2, 1]),
        ("--sort rounds --desc --limit 2", [1, 2]),
        ("--sort label", [1, 3, 2]),
    ],
)
def test_filters_and_order(cli, arguments, expected):
    query("UPDATE runs SET created_at = '2020-01-01 11:00:00' WHERE id = 1")
    assert ids(cli, *shlex.split(arguments)) == expected


def test_a_deck_file_matches_by_its_cards_too(cli):
    assert ids(cli, "--deck", Path("small.deck").rename("renamed.deck")) == [3]


def test_a_listing_names_its_leader_and_what_it_left_out(cli):
    listed = cli("runs", "--limit=2", "--format=json")
    assert "1 more run" in listed.err
    row = listed.json[1]
    assert (row["tags"], row["players"], row["leader"]) == (["a", "b, c"], ["Ann", "Cy"], "Ann")
    assert cli("runs", "--limit=0").out.splitlines()[0].split()[:3] == ["id", "created_at", "game"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("runs --where 'nope > 1'", "no such column: nope"),
        ("runs --sort nope", "--sort must be one of"),
        ("runs --since yesterday", "--since takes"),
        ("runs --game chess", "--game must be one of"),
        ("runs --limit -1", "--limit"),
        ("show 99999999999999999999999", "There is no run"),
        ("edit nope --note x", "There is no run, sweep, tournament, marking or log 'nope'"),
        ("edit 2 --label ten --note x", "Run 1 already has the label"),
        ("edit 2 --untag nope --note x", "has no tag 'nope'"),
        ("edit 2", "Say what to change"),
        ("delete 1 9 --yes", "There is no run '9'"),
        ("delete --yes", "Name the studies"),
        ("delete 1 --tag a --yes", "not both"),
        ("delete --where '1; DELETE FROM runs' --yes", "one statement"),
        ("compare 1 --measure luck", "--measure must be one of win_rate, tie_rate"),
        ("compare 1 2 --of Ann", "needs --by"),
        ("compare --by seat --of Zoe", "called 'Zoe'"),
        ("compare --by seat --measure win_rate", "cannot be used together"),
        ("edit --tag a --note x", "such as --tagged"),
        ("edit --tagged a --label x", "A label names one run"),
        ("edit --tagged a --note x --untag nope", "None of these 2 runs has the tag"),
        ("edit --tagged nope --note x", "No run matches"),
        ("export --output out", "Name the studies"),
        ("export --tag nope --output out", "No run matches"),
        ("export 1 --format json --bom --output out", "only for CSV"),
        ("sql 'SELECT 1' --bom", "only for CSV"),
        ("sql 'SELECT 1' --format parquet", "--output"),
        ("sql 'SELEC 1' --format parquet --output out", "Bad SQL"),
        ("merge jackblack.db --tag nope --db new.db", "No run matches"),
        ("compare --tag nope", "No run matches"),
        ("export 9 --output out", "There is no run"),
        ("simulate --stored-deck 0123456789", "stored deck"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(cli, arguments, cause):
    before, files = DB.read_bytes(), set(Path().iterdir())
    assert cause in cli(*shlex.split(arguments), code=2).err
    assert (DB.read_bytes(), set(Path().iterdir())) == (before, files)


@pytest.mark.parametrize("run", [1, 3])
def test_the_shown_command_repeats_the_run_without_its_files(cli, run):
    Path("small.deck").unlink()
    db = DB.rename("my runs.db")
    command = cli("show", run, "--db", db).out.splitlines()[-1]
    assert cli(*shlex.split(command)[1:]).out == cli("report", run, "--db", db).out


def test_labels_sort_as_people_sort_them(cli):
    for run_id, label in enumerate(["run10", "Run9", "run2"], 1):
        cli("edit", run_id, "--label", label)
    assert ids(cli, "--sort=label") == [3, 2, 1]
    assert ids(cli, "--sort=label", "--desc", "--limit=2") == [1, 2]


def test_a_listing_gives_strategies_and_the_main_result(cli):
    rates = [rate for (rate,) in query("SELECT win_rate FROM player_results WHERE run_id = 2")]
    row = cli("runs", "--player=Cy", "--format=json").json[0]
    assert (row["strategies"], row["measure"], row["results"]) == (["24", "5"], "win_rate", rates)
    line = cli("runs", "--player=Cy").out.splitlines()[1]
    assert "Ann=24, Cy=5" in line
    assert line.endswith(f"Ann: win rate {rates[0]:.2%}")


def test_a_command_for_the_shipped_deck_works_for_anyone(cli, monkeypatch):
    shown, report = cli("show", 1, "--format=json").json, cli("report", 1).out
    assert shown["needs"] == []
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    write("defaultDeck.data", "N 1")
    assert cli(*shlex.split(shown["command"])[1:]).out == report


def test_a_command_for_another_deck_says_what_it_needs(cli):
    shown = cli("show", 3, "--format=json").json
    assert "deck export 3" in shown["needs"][0]
    _, simulate, *arguments = shlex.split(shown["command"])
    assert "deck export" in cli(simulate, *arguments, "--db=theirs.db", code=2).err
    cli("deck", "export", 3, "--output=sent.deck")
    assert cli(simulate, "sent.deck", *arguments[2:], "--db=theirs.db").out == cli("report", 3).out


def test_edit_changes_every_run_that_the_filters_choose(cli):
    assert "2 runs" in cli("edit", "--tagged=a", "--tag=new", "--untag=b, c", "--note=y").err
    assert query("SELECT tags, note FROM run_summary") == [("a, new", "y")] * 2 + [(None, "x")]


def test_edit_sets_and_removes(cli):
    cli("edit", 2, "--label=two", "--note=why", "--tag=new", "--tag=a", "--untag=b, c")
    shown = cli("show", "two", "--format=json").json
    assert (shown["id"], shown["note"], shown["tags"]) == (2, "why", ["a", "new"])
    cli("edit", "two", "--label=", "--note=")
    assert query("SELECT label, note FROM runs WHERE id = 2") == [(None, None)]


def test_delete_asks_first(cli):
    assert "ten" in cli("delete", "--tag=a", "--dry-run").out
    for answer in ("n\n", ""):
        assert "Delete 2 runs?" in cli("delete", "--tag=a", stdin=answer, code=1).err
    assert ids(cli) == [3, 2, 1]
    cli("delete", "--tag=a", stdin="y\n")
    assert ids(cli) == [3]


def test_delete_drops_only_unused_decks_and_leaves_no_rows(cli):
    kept = cli("report", 2, "--full").out
    cli("delete", "ten", "latest", "--yes")
    assert query("SELECT DISTINCT deck_id FROM cards") == query("SELECT id FROM decks") == [(1,)]
    assert query("PRAGMA foreign_key_check") == []
    assert cli("report", 2, "--full").out == kept


def test_a_lone_reference_is_not_taken_apart():
    with pytest.raises(api.NotFoundError):
        api.delete(api.open(), "12")


def test_an_exported_deck_plays_the_same(cli):
    cli("deck", "export", 3, "--output=out.deck")
    assert api.read_deck("out.deck") == api.read_deck("small.deck")
    assert "--force" in cli("deck", "export", 1, "--output=out.deck", code=2).err


def test_a_new_deck_has_the_size_and_mix_asked_for(cli):
    arguments = ("deck", "new", "--size=10", "--mix=3:0:2", "--seed=5")
    assert cli(*arguments).out == cli(*arguments).out != cli(*arguments, "--seed=6").out
    make_up = cli("deck", "show", write("new.deck", cli(*arguments).out), "--format=json").json
    assert {row["kind"]: row["cards"] for row in make_up} == {"number": 6, "symbol": 4, "all": 10}
    assert "three shares" in cli("deck", "new", "--mix=0:0:0", code=2).err
