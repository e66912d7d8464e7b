"""Files that another program has changed."""

import shutil
import sqlite3
from contextlib import chdir, closing
from pathlib import Path

import pytest

import jackblack_db as api
from jackblack_db.cli.main import run
from tests.helpers import DB, query, scalar
from tests.reliability.tools import contents

RUN_IDS = range(1, 6)


@pytest.fixture(scope="session")
def _every_game(tmp_path_factory):
    with chdir(folder := tmp_path_factory.mktemp("games")):
        database = api.open(DB)
        for setup in (
            api.jackblack_setup(api.new_deck(24, seed=1), seed=1, trials=2),
            api.war_setup(seed=1, max_turns=9),
            api.blackjack_setup(seed=1),
            api.mahjong_setup(seed=1),
            api.doudizhu_setup(seed=1),
        ):
            api.simulate(database, setup)
        api.sweep(database, api.jackblack_setup(seed=1, trials=3), {"Dealer": range(24, 26)})
    return folder / DB


@pytest.fixture(autouse=True)
def _stored(_in_empty_folder, _every_game):
    shutil.copyfile(_every_game, DB)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM cards WHERE card_no = 3",
        "DELETE FROM decks",
        "DELETE FROM players",
        "DELETE FROM trials",
        "DELETE FROM hands",
        "DELETE FROM draws",
        "UPDATE runs SET rules = iif(game = 'mahjong', '[]', '{}')",
        "UPDATE runs SET trials = 'x'",
        """UPDATE players SET settings = '{"odd": 1}'""",
    ],
)
def test_a_report_names_the_damaged_run(cli, change):
    query(change)
    for run_id in RUN_IDS:
        for command in (("report", run_id), ("report", run_id, "--summary"), ("show", run_id)):
            assert f"Run {run_id} is damaged" in cli(*command, code=1).err
    cli("delete", *RUN_IDS, "--yes")


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE hands SET total = NULL, card_count = 'x' WHERE seat = 1",
        "UPDATE hands SET seat = 0 WHERE seat = 1",
        "UPDATE draws SET card_no = 999 WHERE position = 1",
        "UPDATE cards SET min_value = NULL, face = x'00' WHERE card_no % 2",
    ],
)
def test_no_change_gives_a_traceback(capsys, change):
    query(change)
    for run_id in RUN_IDS:
        for format in ("text", "json"):
            code = run(["report", str(run_id), "--full", "--format", format])
            assert code == 0 or f"Run {run_id} is damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM sweep_counts",
        "DELETE FROM sweep_points",
        "DELETE FROM sweep_players",
        "UPDATE sweeps SET rules = '{}'",
    ],
)
def test_a_damaged_sweep_is_named_and_can_be_deleted(cli, change):
    query(change)
    assert "Sweep 1 is damaged" in cli("sweeps", "show", 1, code=1).err
    assert "Sweep 1 FAILS" in cli("verify", code=1).out
    cli("sweeps", "delete", 1, "--yes")
    cli("verify")


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM runs WHERE id = 2",
        "DELETE FROM hands WHERE run_id = 2 AND round_no = 2",
        "DELETE FROM draws WHERE run_id = 1 AND position = 2",
        "UPDATE draws SET card_no = 999 WHERE run_id = 4 AND position = 1",
        "UPDATE rounds SET trial_no = 9 WHERE run_id = 3",
        "DELETE FROM sweep_counts WHERE block_no = 1",
    ],
)
def test_broken_keys_are_not_merged(cli, change):
    query(change)
    assert "nothing was merged" in cli("merge", DB, "--db=here.db", code=1).err
    assert query("SELECT * FROM runs", db="here.db") == []


def test_merge_can_replay_first(cli):
    cli("merge", DB, "--verify", "--db=sound.db")
    query("UPDATE hands SET total = 5 WHERE run_id = 3")
    assert "run 3 is damaged" in cli("merge", DB, "--verify", "--db=here.db", code=1).err
    assert query("SELECT * FROM runs", db="here.db") == []


def test_stored_control_characters_never_print_raw(cli):
    nasty = "\x1b[2J\x9b\r\u202e"
    query("UPDATE players SET name = name || ? WHERE seat = 1", nasty + "\nforged")
    query("UPDATE sweep_players SET name = name || ?", nasty)
    query("UPDATE runs SET label = id || ?1, note = ?1, deck_source = ?1", nasty)
    query("UPDATE cards SET face = face || ? WHERE deck_id = 1", nasty)
    commands = [f"{verb} {n}" for n in RUN_IDS for verb in ("report --full", "show")]
    commands += ["runs", "runs --format=csv", "compare --game=war --by=player", "sweeps show 1"]
    commands += ["report 1 --format=html", "report 1 --full --format=json"]
    printed = "".join(cli(*command.split()).out for command in commands)
    assert not set(nasty) - set("[2J") & set(printed.replace("\r\n", ""))
    assert "\nforged" not in "".join(api.render_report(api.open(), 1, rounds=True))
    assert cli("show", 1, "--format=json").json["note"] == nasty


def test_repair_removes_orphans_and_recounts_tallies(cli):
    shutil.copyfile(DB, "clean.db")
    for command in (("delete", 2), ("sweeps", "delete", 1)):
        cli(*command, "--yes", "--db=clean.db")
    query("DELETE FROM runs WHERE id = 2")
    query("DELETE FROM sweeps")
    query("UPDATE tallies SET wins = 99 WHERE run_id = 3")
    found = cli("verify", code=1).out
    assert "deleted run 2, sweep 1; `jackblack-db db repair`" in found
    before = DB.read_bytes()
    planned = cli("db", "repair", "--dry-run").out
    assert ("deleted run 2" in planned, "recount the tallies of run 3" in planned) == (True, True)
    assert DB.read_bytes() == before
    cli("db", "repair")
    assert contents() == contents("clean.db")
    assert "nothing to repair" in cli("db", "repair").out


def test_repair_leaves_a_run_that_has_lost_rows(cli):
    query("DELETE FROM hands WHERE run_id = 1 AND round_no = 1")
    before = query("SELECT * FROM tallies")
    assert "Run 1 is damaged" in cli("db", "repair", code=1).out
    assert query("SELECT * FROM tallies") == before


def test_the_keys_of_users_own_tables_hold(cli):
    with closing(sqlite3.connect(DB)) as connection:
        connection.executescript(
            """
            CREATE TABLE notes (run REFERENCES Runs ON DELETE CASCADE,
                                sweep REFERENCES sweeps ON DELETE SET NULL);
            CREATE TABLE flags (a, b, c, FOREIGN KEY (a, b, c) REFERENCES hands ON DELETE CASCADE);
            CREATE TABLE pinned (run REFERENCES runs);
            INSERT INTO notes VALUES (1, 1), (2, 1);
            INSERT INTO flags VALUES (1, 1, 1), (2, 1, 1);
            INSERT INTO pinned VALUES (3);
            """
        )
    cli("delete", 1, "--yes")
    cli("sweeps", "delete", 1, "--yes")
    assert query("SELECT * FROM notes, flags") == [(2, None, 2, 1, 1)]
    assert "of your own" in cli("delete", 3, "--yes", code=1).err
    assert scalar("SELECT count(*) FROM runs") == 4
    cli("verify")


@pytest.mark.parametrize(
    "change",
    [
        "DELETE FROM draws WHERE round_no = 1 AND position = 1",
        "DELETE FROM hands WHERE round_no = 1 AND seat = 1",
        "DELETE FROM cards WHERE card_no = 3",
        "UPDATE tallies SET wins = wins + 1",
    ],
)
def test_a_damaged_run_is_not_exported(cli, change):
    query(change)
    assert "Run 1 is damaged" in cli("export", 1, "--output=out", code=1).err
    assert not Path("out").exists()


@pytest.mark.parametrize("table", ["sweep_counts", "sweep_grid", "sweep_players", "sweep_details"])
def test_repair_names_a_damaged_sweep(cli, table):
    query(f"DELETE FROM {table}")
    assert cli("db", "repair", code=1).out.startswith("Sweep 1 is damaged")
