"""Options of Blackjack that can have no effect get a warning, and no others do."""

import shlex

import pytest

from tests.helpers import restore


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("chart --table=casino --natural-pays=6:5", "--natural-pays"),
        ("chart --payout=casino", "--payout"),
        ("simulate --below-bets=sit-out", "--below-bets"),
    ],
)
def test_an_option_with_no_effect_is_warned_of(cli, command, option):
    assert f"Warning: {option} has no effect" in cli("blackjack", *command.split()).err


@pytest.mark.parametrize(
    "command",
    [
        "chart --table=casino --decks=8 --soft-17=stand --das=no --double=9-11 --surrender=late",
        "odds --table=casino --double=none",
        "simulate --table=classroom --player=A:90:hilo-1-2:basic",
        "sweep --table=casino --trials=2 --vary=double=any,none",
    ],
)
def test_an_option_that_matters_is_not(cli, command):
    assert "no effect" not in cli("blackjack", *command.split()).err


@pytest.mark.parametrize("run_id", [1, 2, 3])
def test_the_repeat_command_of_a_run_of_0_2_0_gets_no_warning(cli, run_id):
    restore("corrected/0.2.0")
    command = cli("show", run_id, "--format=json").json["command"]
    assert "no effect" not in cli(*shlex.split(command)[1:]).err
