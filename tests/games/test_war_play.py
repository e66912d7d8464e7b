import re
import signal

import pytest

import jackblack_db as api
from tests.games.examples import rows_of_run
from tests.helpers import DB, query
from tests.terminal import answer, on_terminal, rest_of

PACE = "q: stop. "


def names():
    return [name for (name,) in query("SELECT name FROM players WHERE run_id = 1")]


def test_a_game_at_the_terminal_is_the_simulated_game_of_its_seed(cli):
    terminal = on_terminal("war", "play", "--seed=1", "--label=ours")
    assert "Read the rules" in answer(terminal, "Your choice?", "2")
    assert "Aces are high" in answer(terminal, "Your choice?", "1")
    answer(terminal, "How many players?", "53")
    assert "from 2 to 52" in answer(terminal, "How many players?", "3")
    answer(terminal, "Player1, your name?", "Ann")
    answer(terminal, "Player2, your name?", "Ann")
    assert "is taken" in answer(terminal, "Player2, your name?", "李")
    answer(terminal, "Player3, your name?", "")
    assert "17 cards each" in answer(terminal, PACE, "")
    first = answer(terminal, PACE, "perhaps")
    assert ("TURN 1" in first, "TURN 2" in first) == (True, False)
    assert "TURN" not in answer(terminal, PACE, "E")
    printed, status = rest_of(terminal)
    assert (status, "李 wins the game after 93 turns." in printed) == (0, True)
    cli("war", "simulate", "--seed=1", "--player=Ann", "--player=李", "--players=3", "--quiet")
    assert rows_of_run(1) == rows_of_run(2)
    cli("verify", "ours")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda terminal: terminal.sendeof(), 0),
        (lambda terminal: terminal.sendintr(), 130),
        (lambda terminal: terminal.kill(signal.SIGHUP), -signal.SIGHUP),
    ],
    ids=["end of input", "Ctrl-C", "hang-up"],
)
def test_the_turns_played_are_kept_however_the_game_is_left(cli, stop, status):
    terminal = on_terminal("war", "play", "--seed=1", "--player=Ann")
    for question in ("Your choice?", PACE, PACE):
        answer(terminal, question, "")
    terminal.expect_exact(PACE)
    stop(terminal)
    assert rest_of(terminal)[1] == status
    assert query("SELECT round_count, ending FROM trials") == [(2, "stopped")]
    report = cli("report", 1).out
    assert "reached the turn limit: 0.00%" in report
    assert "Stopped after 2 turns, and counted as tied: 1 game.\n" in report
    cli("verify")


@pytest.mark.parametrize("order", ["shuffled", "in-order"])
def test_each_turn_is_shown_as_it_is_stored(cli, order):
    options = ("--seed=2", "--players=4", f"--return={order}")
    shown = cli("war", "play", *options, stdin="\n" * 41 + "exit\n").out
    turns = [text for text in cli("report", 1).out.split("\n\n") if text.startswith("TURN")]
    assert (len(turns), "[" in "".join(turns)) == (40, True)
    assert turns == re.findall(r"^TURN .*?(?=\n\n)", shown, re.MULTILINE | re.DOTALL)
    assert "tie after 40 turns, as the game was stopped" in " ".join(shown.split())


@pytest.mark.parametrize(
    ("option", "why"), [("--players=52", "as they were before"), ("--max-turns=3", "the limit")]
)
def test_a_tie_says_why(cli, option, why):
    shown = cli("war", "play", "--seed=1", "--player=Ann", option, stdin="1\nend\n").out
    assert why in " ".join(shown.split())


@pytest.mark.parametrize("answers", ["", "3\n", "Quit\n", "1\n2\nAnn\n", "\n\n\n\nq\n"])
def test_nothing_is_stored_before_the_first_turn(cli, answers):
    assert "nothing was stored" in cli("war", "play", stdin=answers).err
    assert not DB.exists()


@pytest.mark.parametrize(
    ("options", "seated"),
    [
        ("--player=Ann", ["Ann", "Player2"]),
        ("--player=Ann --player=Bob --player=Cy", ["Ann", "Bob", "Cy"]),
        ("--player=Ann --players=3", ["Ann", "Player2", "Player3"]),
    ],
)
def test_named_players_take_the_first_seats_and_are_in_the_repeat_command(cli, options, seated):
    cli("war", "simulate", *options.split(), "--max-turns=5")
    assert names() == seated
    cli(*cli("show", 1).out.splitlines()[-1].split()[1:])
    assert rows_of_run(1) == rows_of_run(2)


def test_python_takes_names_too():
    api.simulate(api.open(), api.war_setup(["Ann", "Bob"], max_turns=1))
    assert names() == ["Ann", "Bob"]


@pytest.mark.parametrize("command", ["simulate", "play"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--player=Ann", "--player=Ann"], "used twice"),
        (["--player=Ann Lee"], "one word"),
        (["--players=2", "--player=A", "--player=B", "--player=C"], "gives 3 names"),
        (["--players=1"], "from 2 to 52"),
        (["--seed=-1"], "seed"),
    ],
)
def test_a_bad_table_is_refused_before_play(cli, command, options, cause):
    done = cli("war", command, *options, stdin="\ne\n", code=2)
    assert (done.out, cause in done.err, DB.exists()) == ("", True, False)
