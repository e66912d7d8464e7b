"""The files that a strategy reads from beside it are part of it."""

import base64
import hashlib
import json
import os
from pathlib import Path

import pytest

import jackblack_db as api
from tests.helpers import DB, query, write

HERE = "import os, pathlib\nHERE = pathlib.Path(__file__).parent\n"
DECIDE = "def decide(view):\n    return 'hit' if view.total <= int({}) else 'stand'\n"
READERS = {
    "on loading": "LIMIT = (HERE / 'limit.txt').read_text()\n" + DECIDE.format("LIMIT"),
    "in play": DECIDE.format("(HERE / 'limit.txt').read_text()"),
    "from the working folder": DECIDE.format("open('bot/limit.txt').read()"),
    "by a pattern, in play": DECIDE.format("(HERE / f'lim{\"it\"}.txt').read_text()"),
    "by a computed name": "LIMIT = (HERE / 'txt.timil'[::-1]).read_text()\n"
    + DECIDE.format("LIMIT"),
}
PLAYERS = ("--player=Ann=bot/main.py", "--player=Bob=20", "--seed=1", "--trials=2")


def write_bot(source=READERS["on loading"], limit="27"):
    Path("bot").mkdir(exist_ok=True)
    write("bot/main.py", HERE + source)
    write("bot/limit.txt", limit)
    write("bot/notes.txt", "Nothing reads this.")


def stored_files(run=1):
    return api.get_run(api.open(DB), run).players[0].settings.get("modules", {})


@pytest.mark.sampled
@pytest.mark.parametrize("source", READERS.values(), ids=READERS)
def test_a_change_to_its_data_is_a_change_to_the_strategy(cli, source):
    write_bot(source)
    cli("simulate", *PLAYERS)
    cli("sweep", *PLAYERS)
    assert stored_files() == {"limit.txt": "27"}
    assert "changed" not in cli("show", 1).out
    cli("sweep", *PLAYERS, "--resume")

    write("bot/limit.txt", "12")
    assert "bot/limit.txt has changed" in cli("show", 1).out.replace("\n", " ")
    assert "limit.txt" in cli("sweep", *PLAYERS, "--resume", code=2).err
    assert "limit.txt" in cli("verify", "--sweep=1", "--strategy=bot/main.py", code=2).err
    cli("simulate", *PLAYERS)
    assert "limit.txt" in cli("compare", 1, 2).out
    cli("sweep", *PLAYERS, "--output=bot/limit.txt", "--format=csv", code=2)
    assert Path("bot/limit.txt").read_text() == "12"


def test_show_says_when_the_strategy_itself_has_changed(cli):
    write_bot()
    cli("simulate", *PLAYERS)
    write("bot/main.py", DECIDE.format(5))
    [need] = cli("show", 1, "--format=json").json["needs"]
    assert "bot/main.py has changed" in need
    assert READERS["on loading"] in cli("show", 1, "--source").out


def test_small_files_are_stored_whole_and_large_ones_by_their_hash(cli):
    write_bot(
        "for n in ('a.bin', 'big.bin', 'c.txt'): (HERE / n).read_bytes()\n" + DECIDE.format(9)
    )
    write("bot/a.bin", b"\0\xff")
    write("bot/big.bin", big := bytes(100_000))
    write("bot/c.txt", "é\r\n")
    cli("simulate", *PLAYERS)
    assert stored_files() == {
        "a.bin": f"base64:{base64.b64encode(bytes([0, 255])).decode()}",
        "big.bin": f"sha256:{hashlib.sha256(big).hexdigest()}",
        "c.txt": "é\r\n",
    }


def test_a_log_that_it_only_writes_is_no_part_of_it(cli):
    logs = "LOG = HERE / 'log.txt'\ndef note():\n    with open(LOG, 'a') as log: log.write('.')\n"
    write_bot(logs + DECIDE.format("note() or 20"))
    for _ in range(2):
        cli("simulate", *PLAYERS)
    assert stored_files(2) == {}


def test_a_file_that_appears_later_is_a_change_too(cli):
    write_bot(DECIDE.format("20 + os.path.exists('bot/bolder.txt')"))
    cli("sweep", *PLAYERS)
    write("bot/bolder.txt", "")
    assert "bolder.txt" in cli("sweep", *PLAYERS, "--resume", code=2).err


def test_data_that_changes_during_a_sweep_stops_it():
    write_bot()
    setup = api.jackblack_setup(players={"Ann": "bot/main.py", "Bob": 20}, seed=1, trials=2)
    write("bot/limit.txt", "12")
    with pytest.raises(api.StrategyError, match=r"limit\.txt has changed"):
        api.sweep(DB, setup, {})


def test_a_sweep_that_noted_no_data_still_verifies(cli):
    write_bot()
    cli("sweep", *PLAYERS)
    [(players,)] = query("SELECT players FROM sweep_grid")
    players = json.loads(players)
    for key in ("modules", "modules_sha256", "data_files"):
        del players[0]["settings"][key]
    query("UPDATE sweep_grid SET players = ?", json.dumps(players))
    cli("db", "repair")  # It hashes the strategy again, as an upgrade does.
    assert "is sound" in cli("verify", "--sweep=1", f"--strategy={os.curdir}/bot/main.py").out
    cli("sweep", *PLAYERS, "--resume")


def test_a_games_data_is_part_of_the_game(cli):
    write("ante.txt", "1")
    write("kuhn.py", cli("game", "new", "kuhn").out + "ANTE = open('ante.txt').read()\n")
    sweeping = ("game", "sweep", "kuhn.py", "--seed=1", "--trials=2")
    cli(*sweeping)
    write("ante.txt", "2")
    assert "has changed" in cli(*sweeping, "--resume", code=2).err


@pytest.mark.parametrize(
    "source",
    [
        "LOG = HERE / 'out.csv'\ndef log(path=LOG):\n    open(path, 'a').write('.')\nlog()\n",
        "def log(path):\n    open(path, 'a').write('.')\nlog(HERE / 'out.csv')\n",
        "UNUSED = 'out.csv'\n",
        "if __name__ == '__main__':\n    open(HERE / 'out.csv').read()\n",
    ],
)
def test_a_file_that_it_names_but_never_reads_is_no_part_of_it(cli, source):
    write_bot(source + DECIDE.format(20))
    write("bot/out.csv", "")
    cli("simulate", *PLAYERS)
    assert stored_files() == {}


def test_a_hidden_file_is_only_hashed(cli):
    write_bot("KEY = (HERE / '.env').read_text()\n" + DECIDE.format(20))
    write("bot/.env", "hunter2")
    cli("simulate", *PLAYERS)
    assert stored_files() == {".env": f"sha256:{hashlib.sha256(b'hunter2').hexdigest()}"}
