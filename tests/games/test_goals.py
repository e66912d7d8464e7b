"""A game's goal names one winner, whichever way the question is asked."""

import pytest

import jackblack_db as api
from tests.helpers import query, scalar, write

# Steady loses two rounds in three by a point, and wins the third by nine. So it has the fewest
# points on average, and Bold the most wins.
GOLF = """import jackblack_db as jb
def play(trial):
    for seat in trial.seats:
        is_steady = seat.choose(["steady", "bold"]) == "steady"
        seat.count("points", 1 if is_steady else 10 * (trial.number % 3 == 0))
        seat.total = 1 if is_steady else 10 * (trial.number % 3 == 0)
    least = min(seat.total for seat in trial.seats)
    trial.end_round([seat for seat in trial.seats if seat.total == least])
GAME = jb.Game("golf", jb.playing_cards({"2": 2}), play=play, seats=["Ann", "Bob"],
               strategies={"steady": lambda view: "steady", "bold": lambda view: "bold"},
               counters=["points"], goal="points", lower_is_better=True)
"""
SAMPLE = "--trials=90", "--seed=1"
PLAYERS = "--player=Ann=bold", "--player=Bob=steady"


@pytest.fixture(autouse=True)
def _golf(_in_empty_folder):
    write("golf.py", GOLF)


def test_every_route_names_one_winner_of_a_run(cli):
    cli("game", "simulate", "golf.py", *PLAYERS, *SAMPLE)
    assert query("SELECT name, wins FROM player_results") == [("Ann", 60), ("Bob", 30)]
    assert scalar("SELECT leader FROM run_summary") == "Bob"
    assert cli("runs", "--format=json").json[0]["leader"] == "Bob"
    assert "Bob: points 1.00" in cli("runs").out
    assert cli("compare", 1).out.startswith("Bob is ahead")
    assert "Bob has the lowest average points" in cli("report", 1, "--format=html").out


def test_the_view_of_counters_has_the_zeros(cli):
    cli("game", "simulate", "golf.py", *PLAYERS, *SAMPLE)
    averages = "SELECT name, avg(amount) FROM hand_count_details WHERE run_id = 1 GROUP BY name"
    assert query(averages) == [("Ann", pytest.approx(10 / 3)), ("Bob", 1)]


def test_every_route_names_one_winner_of_a_sweep(cli):
    vary = "--vary=Ann=bold,steady", "--vary=Bob=bold,steady"
    assert cli("game", "sweep", "golf.py", *vary, *SAMPLE).out.startswith("Best for Ann: steady")
    result = api.sweep_report(api.open(), 1)
    assert {row["value"] for row in result.best} == {"steady"}
    assert {row["settings"]["Ann"] for row in result.rows if row["standing"]} == {"steady"}
    assert {row["against"] for row in result.worth} == {"steady"}
    assert api.sweeps(api.open())[0]["result_text"].startswith("Lowest average points: 1.00")
    assert "Best for Ann: steady" in cli("sweeps", "show", 1, "--format=html").out


def test_a_tournament_ranks_the_lowest_first(cli):
    rows = cli("tournament", "bold", "steady", "--game-file=golf.py", *SAMPLE, "--format=json").json
    assert [(row["name"], row["rank"], row["beats"]) for row in rows] == [
        ("steady", 1, ["bold"]),
        ("bold", 2, []),
    ]
    assert scalar("SELECT name FROM tournament_results WHERE rank = 1") == "steady"


def test_an_agent_is_paid_minus_the_goal():
    env = api.gymnasium_env(api.game_setup("golf.py"))
    env.reset(seed=1)
    assert env.step(env.unwrapped.action_names.index("steady"))[1] == -1


@pytest.mark.parametrize(
    "command",
    ["game simulate golf.py", "game sweep golf.py", "tournament bold steady --game-file=golf.py"],
)
@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ((", lower_is_better=True", ""), "Write Game(lower_is_better=True)"),
        (("min(", "max("), "Take out"),
    ],
)
def test_a_goal_that_points_the_wrong_way_is_refused(cli, command, change, advice):
    write("golf.py", GOLF.replace(*change))
    assert advice in cli(*command.split(), code=2).err
