import random
import re

import pytest

import jackblack_db as api
from tests.classroom import student
from tests.helpers import write

SIGNS = {
    "tie": r"TIED",
    "all-bust": r"BUST\)\.\n\n",
    "thirty-one": r"TOTAL: 31\.",
    "bust-by-one": r"TOTAL: 32 ",
}
SLIPS = (
    *("uniform", "drop", "stand", "greedy", "top", "no-deal", "y", "no-plus", "no-wrap", "fixed"),
    *("lowering", "raising", "always-low", "all-win", "31-busts", "refill-backwards"),
)


def reached(rows):
    return {row["case"]: (row["round"], row["player"]) for row in rows if row["reached"]}


@pytest.mark.slow
@pytest.mark.parametrize(
    "max_hits",
    [(25, 27), (30, 30), (1, 2), (30, 1), (16, 15), (29, 28, 29), range(3, 31, 3)],
    ids=str,
)
@pytest.mark.parametrize("edition", [set(), {"uniform", "drop"}], ids=["standard", "course"])
def test_the_edge_case_deck_catches_every_slip(cli, max_hits, edition):
    seats = [f"P{seat} {max_hit}\n" for seat, max_hit in enumerate(max_hits)]
    write("players", f"{len(seats)}\n{''.join(seats)}")
    rules = ["--players=players", *(["--edition=course"] if edition else [])]
    assert not cli("deck", "new", "--edge-cases", *rules, "--output=deck").err
    assert len(api.read_deck("deck")) <= 100 * len(seats)
    right = student.output("deck", "players", *edition)
    assert [case for case, sign in SIGNS.items() if not re.search(sign, right)] == []
    # The course edition never plays from a refilled deck.
    for slip in SLIPS[:-1] if edition else SLIPS:
        assert student.output("deck", "players", *edition ^ {slip}) != right, slip
    assert all(
        case["reached"] for case in cli("deck", "show", "deck", *rules, "--format=json").json
    )


@pytest.mark.slow
def test_symbols_changed_in_turn_are_caught_and_named_at_any_table():
    chance = random.Random(1)
    for _ in range(20):
        seats = [f"P{seat} {chance.randint(12, 30)}\n" for seat in range(chance.randint(2, 10))]
        players = api.read_players(write("players", f"{len(seats)}\n{''.join(seats)}"))
        write("deck", "".join(api.deck_lines(api.edge_case_deck(players))))
        setup = api.jackblack_setup("deck", players)
        for slip in ("lowering", "raising"):
            verdict = api.check_text(setup, student.output("deck", "players", slip))
            assert f"{slip} symbols one at a time" in verdict["hint"], seats


@pytest.mark.slow
def test_a_table_that_cannot_meet_a_case_is_told(cli):
    new = ("deck", "new", "--edge-cases", "--player=A=1")
    assert cli(*new, "--player=B=1").err.count("cannot meet a high symbol that must turn low") == 1
    assert not cli(*new, "--player=B=chase").err
    assert "cannot be foreseen" in cli(*new, "--player=B=best", code=2).err
    assert "Add --edge-cases" in cli("deck", "new", "--player=A=1", code=2).err


def test_the_cases_that_the_courses_example_reaches(cli, small):
    assert reached(api.edge_cases(small)) == {
        "tie": (2, None),
        "bust-by-one": (2, "Simon"),
        "symbol-turns-low": (1, "Simon"),
        "bust-with-symbol": (1, "Simon"),
        "mixed-symbols": (2, "James"),
        "equal-choices": (2, "James"),
        "outlasts-deck": (2, None),
    }
    shown = cli("deck", "show", "deck", "--players=players", "--last-round=drop").out
    assert shown.startswith("These players reach 3 of 14 edge cases.")
    assert re.search(r"^a tie +no$", shown, re.MULTILINE)


def test_a_trials_deck_plays_that_trial_again(cli, small):
    run = api.simulate(api.open(), api.jackblack_setup("deck", "players", trials=3, seed=9))
    rounds = api.report(api.open(), run, rounds=True)["rounds"]

    def faces(rounds):
        return [[card["face"] for h in played["hands"] for card in h["cards"]] for played in rounds]

    for trial in (1, 3):
        done = cli("deck", "export", run.id, "--trial", trial)
        assert not done.err
        again = api.simulate(api.open(), api.jackblack_setup(write("again", done.out), "players"))
        wanted = [played for played in rounds if played["trial_no"] == trial]
        assert faces(api.report(api.open(), again)["rounds"]) == faces(wanted)
    assert "has 3 trials" in cli("deck", "export", run.id, "--trial=4", code=2).err
    assert "unshuffled deck" in cli("deck", "export", run.id).err
    assert cli("deck", "export", again.id) == cli("deck", "export", again.id, "--trial=1")
