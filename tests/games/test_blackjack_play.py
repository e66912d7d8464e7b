import re
import signal

import pytest

from tests.helpers import DB, query
from tests.terminal import answer, on_terminal, rest_of


@pytest.fixture
def in_second_round():
    """With this seed the player is dealt 8♦ Q♣, and the dealer 6♦ J♠ 7♥."""
    terminal = on_terminal("blackjack", "play", "--table=classroom", "--seed=1", "--label=mine")
    answer(terminal, "How many players?", "1")
    answer(terminal, "your bankroll?", "100")
    answer(terminal, "Your bet?", "500")
    assert "0.01 to 100.00, which is your bankroll" in answer(terminal, "Your bet?", "12.50")
    shown = answer(terminal, "Hit or stand?", "perhaps")
    assert ("6♦" in shown, "J♠" in shown) == (True, False)
    answer(terminal, "Hit or stand?", "S")
    assert "6♦ J♠ 7♥" in answer(terminal, "you have 112.50. Your bet?", "1")
    terminal.expect_exact("Hit or stand? [h/s] ")
    yield terminal
    terminal.close(force=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (lambda terminal: terminal.sendline("q"), 0),
        (lambda terminal: terminal.sendeof(), 0),
        (lambda terminal: terminal.sendintr(), 130),
        (lambda terminal: terminal.kill(signal.SIGTERM), -signal.SIGTERM),
        (lambda terminal: terminal.kill(signal.SIGKILL), -signal.SIGKILL),
    ],
    ids=["quit", "end of input", "Ctrl-C", "SIGTERM", "SIGKILL"],
)
def test_finished_rounds_are_kept_however_the_sitting_ends(cli, in_second_round, stop, status):
    assert "Waiting" not in cli("simulate", "--quiet").err
    stop(in_second_round)
    printed, exit_status = rest_of(in_second_round)
    assert (exit_status, "Saved run 1" in printed) == (status, status >= 0)
    assert query("SELECT * FROM blackjack_bets") == [(1, 1, 1, 1250, 1250, 11250)]
    cli("verify", "mine")


def test_a_long_sitting_is_one_run_that_replays_its_decisions(cli):
    # Whichever question comes, one of these answers fits and the others are asked again.
    cli(
        "blackjack",
        "play",
        "--table=classroom",
        "--seed=4",
        "--tag=t",
        stdin="2\n3\n900\n" + "3\nh\n2\ns\n" * 30,
    )
    [(tags, rounds)] = query("SELECT tags, rounds FROM run_summary")
    assert (tags, rounds > 10) == ("t", True)
    cli("verify")
    query("""UPDATE players SET settings = replace(settings, '"h', '"s')""")
    cli("verify", code=1)


def test_nothing_is_stored_before_a_round_ends(cli):
    assert "nothing was stored" in cli("blackjack", "play", stdin="11\n1\n100\n").err
    assert not DB.exists()


def test_a_taken_label_is_refused_before_play(cli):
    cli("simulate", "--label=mine")
    assert cli("blackjack", "play", "--label=mine", stdin="1\n", code=2).out == ""


def test_a_label_taken_during_the_first_round_loses_nothing(cli):
    terminal = on_terminal("blackjack", "play", "--table=classroom", "--seed=1", "--label=mine")
    for question, reply in (("players?", "1"), ("bankroll?", "100"), ("bet?", "5")):
        answer(terminal, question, reply)
    cli("simulate", "--label=mine")
    answer(terminal, "Hit or stand?", "s")
    assert "label was taken" in answer(terminal, "Your bet?", "q")
    assert rest_of(terminal)[1] == 0
    assert query("SELECT rounds FROM run_summary WHERE label LIKE 'mine-%'") == [(1,)]


@pytest.mark.slow
@pytest.mark.parametrize(("answers", "kept"), [("q", []), ("s\nq", [(2,)])])
def test_a_run_deleted_in_play_does_not_come_back_unsaid(cli, in_second_round, answers, kept):
    cli("delete", "mine", "--yes")
    in_second_round.sendline(answers)
    assert "deleted meanwhile" in rest_of(in_second_round)[0]
    assert query("SELECT rounds FROM run_summary WHERE label IS NOT 'mine'") == kept
    assert len(query("SELECT * FROM runs")) == len(kept)


@pytest.mark.slow
def test_a_sitting_merged_in_play_is_brought_up_to_date(cli, in_second_round):
    for copy in ("here.db", "behind.db"):
        cli("merge", DB, "--db", copy)
    cli("edit", 1, "--label=renamed", "--db=here.db")
    in_second_round.sendline("s\nq")
    rest_of(in_second_round)
    assert "Brought 1 run up to date" in cli("merge", DB, "--db=here.db").out
    assert "1 already here" in cli("merge", "behind.db", "--db=here.db").out
    assert cli("report", "renamed", "--db=here.db").out == cli("report", 1).out
    assert "ROUND 2" in cli("report", 1).out
    cli("verify", "--db=here.db")


def test_a_bust_is_shown_before_the_next_player_is_asked():
    terminal = on_terminal("blackjack", "play", "--table=classroom", "--seed=1")
    answer(terminal, "How many players?", "Ann, Bob")
    answer(terminal, "Ann, your bankroll?", "1,000")
    answer(terminal, "Bob, your bankroll?", "100")
    assert "The cards are shuffled." in answer(terminal, "Ann, you have 1000.00. Your bet?", "10")
    answer(terminal, "Bob, you have 100.00. Your bet?", "7")
    table = answer(terminal, "Ann, you have", "?")
    assert all(f"{name}: " in table for name in ("Ann", "Bob", "Dealer"))
    answer(terminal, "The basic play is to", "hit")
    assert re.search(r"Ann draws .*\(BUST\)", answer(terminal, "Bob, you have", "stay"))
    assert "Dealer turns" in answer(terminal, "[Enter bets 10.00]", "")
    answer(terminal, "[Enter bets 7.00]", "exit")
    assert rest_of(terminal)[1] == 0
    assert query("SELECT name, actions, stake_cents FROM blackjack_hands") == [
        ("Ann", "hit", 1000),
        ("Bob", "stand", 700),
    ]


def test_a_casino_sitting_replays_its_doubles_splits_and_surrenders(cli):
    # Whichever question comes, the answers that do not fit it are asked again.
    answers = "900\n" + "5\np\np\nd\nd\ns\n5\np\nr\ns\n" * 40
    table = ["--table=casino", "--surrender=late", "--max-bet=4", "--player=Ann", "--seed=2"]
    shown = cli("blackjack", "play", *table, stdin=answers.replace("5", "5\n4")).out
    assert "0.01 to 4.00, which is the table's limit" in shown
    assert "Ann (hand 2) draws" in shown
    [row] = cli("report", 1, "--format=json").json["tally"]
    assert min(row["doubles"], row["splits"], row["surrenders"]) > 0
    cli("verify")
