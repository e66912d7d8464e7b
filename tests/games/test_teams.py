"""Partners as one side, in the whist starter."""

from collections import Counter

import pytest

import jackblack_db as api
from tests.helpers import ROOT, query, write

WHIST = ROOT / "data/games/whist.py"
CAREFUL = ("--player=North=careful", "--player=South=careful", "--trials=60", "--seed=1")
SIDES = ["North & South", "East & West"]


def test_every_trick_is_taken_and_partners_share_their_results(cli):
    cli("game", "simulate", WHIST, *CAREFUL)
    tally = cli("report", 1, "--format=json").json["tally"]
    assert [row["team"] for row in tally] == SIDES * 2
    north, east, south, _ = tally
    assert north["average_tricks"] + east["average_tricks"] == pytest.approx(13)
    assert north["wins"] == south["wins"] == east["losses"] > 30
    assert query("SELECT DISTINCT count(DISTINCT action) FROM decisions GROUP BY round_no") == [
        (52,)
    ]


def test_sides_are_compared_and_never_partners(cli):
    cli("game", "simulate", WHIST, *CAREFUL)
    rows = cli("compare", 1, "--format=json").json
    assert {(row["player"], row["against"]) for row in rows if row["against"]} == {(*SIDES[::-1],)}
    for by, groups in (("player", SIDES), ("strategy", ["careful", "random"])):
        rows = cli("compare", 1, f"--by={by}", "--format=json").json
        assert [(row[by], row["played"]) for row in rows] == [(name, 60) for name in groups]


@pytest.mark.slow
def test_an_entrant_takes_both_seats_and_plays_each_deal_from_both_sides(cli):
    write("low.py", "def decide(view):\n    return view.legal[0]\n")
    contest = ("tournament", "careful", "low.py", "--game-file", WHIST, "--trials=40", "--seed=1")
    best, _ = cli(*contest, "--format=json").json
    tricks = []
    for ours, theirs in (("North South", "East West"), ("East West", "North South")):
        players = dict.fromkeys(ours.split(), "careful") | dict.fromkeys(theirs.split(), "low.py")
        run = api.simulate(api.open(), api.game_setup(WHIST, players, trials=40, seed=1))
        tally = api.report(api.open(), run)["tally"]
        tricks += [row["average_tricks"] for row in tally if row["name"] == ours.split()[0]]
    assert (best["name"], best["average_tricks"]) == ("careful", pytest.approx(sum(tricks) / 2))
    cli("verify", "tournament:1", "--game-file", WHIST, "--strategy=low.py")


def test_a_sweep_and_its_run_have_the_same_side_in_the_lead(cli):
    for verb in ("simulate", "sweep"):
        cli("game", verb, WHIST, *CAREFUL)
    assert {row["leader"] for row in api.results(api.open()).rows} == {"North, South"}


def test_a_small_deal_is_solved_by_sides(cli):
    """With one ace each, the side with the trump takes the only trick."""
    rows = cli("game", "odds", WHIST, "--hand=1", "--format=json").json
    assert Counter((row["team"], row["value"]) for row in rows) == {(s, 0.5): 2 for s in SIDES}


def declared(play=None, teams=(["A", "C"], ["B", "D"])):
    seats = list("ABCD")
    return api.Game("teams", play=play, seats=seats, teams=teams, counters=["n"], goal="n")


def test_a_win_for_one_is_a_win_for_the_partner():
    game = declared(lambda trial: trial.end_round(trial.seats[3]))
    assert [row["win"] for row in api.odds(api.game_setup(game))] == [0, 1, 0, 1]


def test_partners_with_different_goals_are_refused():
    game = declared(lambda trial: (trial.seats[0].count("n"), trial.end_round()))
    with pytest.raises(api.InputError, match="A and C"):
        api.simulate(api.open(), api.game_setup(game))


@pytest.mark.parametrize("teams", [["AC", "BD"], [["A", "C"], ["B"]], [list("ABCD")], "AB"])
def test_teams_must_hold_every_player_once(teams):
    with pytest.raises(api.InputError, match="`teams`"):
        declared(print, teams)
