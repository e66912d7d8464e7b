"""Options of Blackjack that can have no effect get a warning, and no others do."""

import shlex

import pytest

from tests.helpers import restore

# Release 0.2.0 surrendered 8,8 against an ace at this table, where splitting is better.
MISPLAYED = "--table=casino --decks=2 --soft-17=hit --surrender=late"


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("chart --table=casino --natural-pays=6:5", "--natural-pays"),
        ("chart --payout=casino", "--payout"),
        ("chart --table=casino --as-in=0.2.0", "--as-in"),
        ("odds --decks=2 --as-in=0.2.0", "--as-in"),
        ("simulate --as-in=0.2.0", "--as-in"),
        ("simulate --below-bets=sit-out", "--below-bets"),
        ("simulate --table=casino --player=A:90:hilo-1-2:basic --as-in=0.2.0", "--as-in"),
        ("sweep --table=casino --trials=2 --vary=as-in=latest,0.2.0", "--as-in"),
        ("play --table=casino --as-in=0.2.0", "--as-in"),
    ],
)
def test_an_option_with_no_effect_is_warned_of(cli, command, option):
    assert f"Warning: {option} has no effect" in cli("blackjack", *command.split()).err


@pytest.mark.parametrize(
    "command",
    [
        "chart --table=casino --decks=8 --soft-17=stand --das=no --double=9-11 --surrender=late",
        *(f"{verb} {MISPLAYED} --as-in=0.2.0" for verb in ("chart", "odds", "simulate", "play")),
        "odds --table=casino --double=none --as-in=0.2.0",
        "simulate --table=classroom --player=A:90:hilo-1-2:basic --as-in=0.2.0",
        "simulate --table=classroom --decks=2 --as-in=0.2.0",
        "sweep --table=casino --trials=2 --vary=double=any,none --as-in=0.2.0",
    ],
)
def test_an_option_that_matters_is_not(cli, command):
    assert "no effect" not in cli("blackjack", *command.split()).err


@pytest.mark.parametrize("run_id", [1, 2, 3])
def test_the_repeat_command_of_a_run_of_0_2_0_gets_no_warning(cli, run_id):
    restore("corrected/0.2.0")
    command = cli("show", run_id, "--format=json").json["command"]
    assert "no effect" not in cli(*shlex.split(command)[1:]).err
