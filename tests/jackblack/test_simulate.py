import hashlib
from pathlib import Path

import pytest

from tests.helpers import DB, finish, query, scalar, start, write
from tests.jackblack import example
from tests.jackblack.example import TWO

NO_DECK = "No deck file provided. Using default deck file instead.\n"
NO_PLAYERS = "No players file provided. Using default players file instead.\n"


@pytest.fixture
def files():
    return write("deck", example.DECK), write("players", example.PLAYERS)


def test_the_example_prints_exactly_and_again_without_its_files(files):
    assert finish(start("simulate", *files)) == (example.OUTPUT, "Saved run 1 to jackblack.db.\n")
    for name in files:
        Path(name).unlink()
    assert finish(start("report", 1)) == (example.OUTPUT, "")


def test_missing_files_fall_back_on_the_defaults(cli):
    printed = cli("simulate", "no.deck", "no.players").out
    notices = (
        f"File does not exist: no.deck.\n{NO_DECK}File does not exist: no.players.\n{NO_PLAYERS}"
    )
    assert printed == notices + cli("report", "latest").out
    assert "Dealer (Max Hit: 25)\nJackBlack (Max Hit: 27)\n" in printed


def test_the_current_folders_defaults_come_first(cli):
    write("defaultDeck.data", example.DECK)
    write("defaultPlayers.data", example.PLAYERS)
    assert cli("simulate").out == NO_DECK + NO_PLAYERS + example.OUTPUT


def test_quiet_prints_only_the_id(cli):
    assert cli("simulate", "--quiet", *TWO) == ("1\n", NO_DECK)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["no.deck", "--strict"], "File does not exist: no.deck."),
        (["deck", "players", *TWO], "not both"),
        (["--player", "A=20"], "2 to 10 players, not 1"),
        (["--player", "A=20", "--player", "A=21"], "'A' is used twice"),
        (["--player", "A", "--player", "B=3"], "NAME=MAX_HIT"),
        (["--player", "A=31", "--player", "B=3"], "1 to 30"),
        (["--player", "A B=20", "--player", "B=3"], "one word"),
        (["--trials", 0], "number of trials"),
        (["--seed", -1], "seed"),
        (["--seed", 2**63], "seed"),
        (["--label", "12"], "all digits"),
        (["--label", "latest"], "latest"),
        (["--tag", "a\x1b[31m"], "control character"),
        (["--note", "\udcff"], "U+DCFF"),
        (["--summary", "--full"], "cannot be used together"),
        (["players", "deck"], "wrong order"),
        (["deck", "deck"], "wrong order"),
        (["."], "is a folder"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(cli, files, arguments, cause):
    assert cause in cli("simulate", *arguments, code=2).err
    assert not DB.exists()


def test_label_tags_and_note_are_stored_and_a_label_is_unique(cli):
    cli("simulate", "--label", "base", "--tag", "b", "--tag", "a", "--tag", "a", "--note", "x\ny")
    assert "Run 1 already has" in cli("simulate", "--label", "base", code=2).err
    assert query("SELECT label, tags, note FROM run_summary") == [("base", "a, b", "x\ny")]
    assert cli("report", "base").out == cli("report", 1).out


def test_a_seed_is_chosen_only_when_shuffling_and_repeats_the_run(cli):
    for arguments in ([], ["--shuffle"], ["--trials", 2]):
        cli("simulate", *arguments)
    assert query("SELECT seed IS NULL FROM runs") == [(1,), (0,), (0,)]
    cli("simulate", "--seed", scalar("SELECT seed FROM runs WHERE id = 2"))
    assert cli("report", 4).out == cli("report", 2).out != cli("report", 1).out


def test_a_deck_is_stored_once_under_its_documented_fingerprint(cli):
    for name, text in (("a", "2\nN 5\nS # 1 2\n"), ("b", "n,5\r\ns,#,1,2")):
        cli("simulate", write(name, text))
    expected = hashlib.sha256(b"symbol\t#\t1\t2\nnumber\t5\t5\t5\n").hexdigest()
    assert query("SELECT fingerprint, size FROM decks") == [(expected, 2)]


def test_the_environment_names_the_database_unless_the_option_does(cli, monkeypatch):
    monkeypatch.setenv("JACKBLACK_DB", "env.db")
    cli("simulate")
    cli("simulate", "--db", "option.db")
    assert sorted(path.name for path in Path().iterdir()) == ["env.db", "option.db"]
