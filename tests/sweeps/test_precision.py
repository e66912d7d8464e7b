"""`--precision` chooses the number of trials."""

import pytest

import jackblack_db as api
from tests.helpers import query, write

# Each round has one card a player, from ten values twice over. Two differ with chance 18/19.
DECK = api.Deck([api.Card("number", str(n), n, n) for n in range(2, 12)] * 2)
EXACT = 9 / 19


def test_over_many_seeds_the_intervals_are_as_wide_as_asked_and_cover_the_answer():
    database, covered = api.open(), 0
    for seed in range(15):
        setup = api.jackblack_setup(DECK, {"A": 1, "B": 1}, seed=seed)
        rows = api.sweep(database, setup, {}, precision=0.002, jobs=1).rows
        widest = max(row["win_high"] - row["win_low"] for row in rows) / 2
        assert widest == pytest.approx(0.002, rel=0.2)
        covered += rows[0]["win_low"] <= EXACT <= rows[0]["win_high"]
    assert covered >= 12


@pytest.mark.slow
def test_a_mean_is_held_to_a_share_of_itself_at_the_worst_point(cli):
    done = cli("war", "sweep", "--vary=players=2,9", "--precision=2%", "--seed=1", "--format=json")
    name = "average_turns_in_finished_games"
    widest = max((row[f"{name}_high"] - row[name]) / row[name] for row in done.json)
    assert widest == pytest.approx(0.02, rel=0.2)
    [(trials,)] = query("SELECT trials FROM sweeps")
    assert done.err.startswith(f"That precision takes {trials:,} trials a point, and about ")


def test_the_same_seed_gives_the_same_sweep_and_its_command_resumes_it(cli):
    command = ("sweep", "--vary=Dealer=25-26", "--precision=1%", "--seed=5", "--format=json")
    rows = cli(*command).json
    assert cli(*command, "--jobs=1").json == rows
    for table in ("sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 2 AND sweep_id = 2")
    assert cli(*command, "--resume").json == rows
    assert [row["finished"] for row in api.sweeps(api.open())] == [2, 2]


@pytest.mark.slow
def test_a_figure_that_never_comes_has_no_precision(cli):
    assert "Give --trials" in cli("war", "sweep", "--max-turns=1", "--precision=1%", code=2).err


def test_the_pilot_is_dealt_other_cards_than_the_trials_that_count():
    first_hands = []

    def decide(view):
        if view.trial_no == 1 and len(view.cards) == 1:
            first_hands.append((view.round_no, view.cards))
        return "stand"

    setup = api.jackblack_setup(DECK, {"A": decide, "B": 1}, seed=1)
    api.sweep(api.open(), setup, {}, precision=0.05, jobs=1)
    # A trial has ten rounds. The pilot comes first, and the sweep itself last.
    assert first_hands[:10] != first_hands[-10:]


# A seat wins or loses a chip on the turn of a card: a mean of 0, and a deviation of 1.
TOSS = """\
import jackblack_db as jb
def play(trial):
    first, second = trial.seats
    has_called = first.choose(["call", "wait"]) == "call"
    won = 1 if has_called == (first.draw().value == 2) else -1
    first.count("chips", won)
    second.count("chips", -won)
    trial.end_round(first if won > 0 else second)
CARDS = jb.playing_cards({"2": 2, "3": 3})
GAME = jb.Game(
    "toss", CARDS, play=play, counters=["chips"], goal="chips",
    strategies={"call": lambda view: "call"},
)
"""


@pytest.mark.parametrize("written", ["0.1", "±0.1 chips"])
def test_a_counter_is_held_to_a_number_in_its_own_unit(cli, monkeypatch, written):
    monkeypatch.setattr("jackblack_db.studies.sweeps.sweeping._MOST_TRIALS", 400)
    command = ("game", "sweep", write("toss.py", TOSS), "--precision", written, "--seed=1")
    cli(*command, "--jobs=1")
    assert query("SELECT trials FROM sweeps") == [(pytest.approx((1.96 / 0.1) ** 2, rel=0.2),)]
    assert "finished already" in cli(*command, "--resume").err


@pytest.mark.slow
def test_a_tournament_holds_a_counter_to_its_own_unit():
    game = write("toss.py", TOSS)
    result = api.tournament(api.open(), ["call", "random"], game=game, precision=0.1, seed=1)
    for row in result.rows:
        assert 0.07 < (row["average_chips_high"] - row["average_chips_low"]) / 2 <= 0.1


@pytest.mark.parametrize("written", ["1%", "0", "-1", "nan", "inf", "0.1 points"])
def test_a_counter_takes_no_other_form_of_precision(cli, written):
    write("toss.py", TOSS)
    for command in ("game sweep toss.py", "tournament call random --game toss.py"):
        assert "a number of chips" in cli(*command.split(), f"--precision={written}", code=2).err
