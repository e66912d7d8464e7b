"""Every way of asking who won a study gives the same name, in every game.

The expected name comes from the stored hands, or from how the game was set up.
"""

import re

import pytest
from alembic import command as alembic

import jackblack_db as api
from jackblack_db.store.schema.migration import alembic_config
from tests.helpers import query, scalar, write
from tests.pages.examples import write_examples

MOST_WINS = "SELECT name FROM hand_details GROUP BY seat ORDER BY sum(outcome = 'win') DESC"
MOST_GAMES = """SELECT name FROM hand_details h JOIN trials t USING (run_id, trial_no)
    WHERE round_no = first_round + round_count - 1 AND ending = 'winner'
    GROUP BY seat ORDER BY sum(outcome = 'win') DESC"""
LEAST_SHANTEN = "SELECT name FROM hand_details GROUP BY seat ORDER BY avg(total)"
FEWEST_POINTS = "SELECT name FROM hand_count_details GROUP BY seat ORDER BY avg(amount)"
BEST_RETURN = """SELECT name FROM blackjack_bets JOIN players USING (run_id, seat)
    GROUP BY seat ORDER BY 1.0 * sum(net_cents) / sum(bet_cents) DESC"""
BEST_SCORE = """SELECT name FROM blackjack_bets JOIN players USING (run_id, seat) GROUP BY seat
    ORDER BY sum(net_cents) / sqrt(sum(1.0 * net_cents * net_cents)) DESC"""

# Steady wins the fewest rounds, and ends with the fewest points.
STAKES = """import jackblack_db as jb
def play(trial):
    for seat in trial.seats:
        is_steady = seat.choose(["steady", "bold"]) == "steady"
        seat.total = 1 if is_steady else 10 * (seat.draw().value == 4)
        seat.count("points", seat.total)
    least = min(seat.total for seat in trial.seats)
    trial.end_round([seat for seat in trial.seats if seat.total == least])
GAME = jb.Game("stakes", jb.playing_cards({"2": 2, "3": 3, "4": 4}), play=play,
               seats=["Ann", "Bob"], counters=["points"], goal="points", lower_is_better=True,
               strategies={"steady": lambda view: "steady", "bold": lambda view: "bold"})
"""


@pytest.fixture(autouse=True)
def _examples(_in_empty_folder):
    write_examples()
    write("stakes.py", STAKES)


def first_named(text, names):
    return re.search("|".join(rf"\b{re.escape(name)}\b" for name in names), text)[0]


def page_opening(cli, study):
    page = cli("report", study, "--format=html").out
    return re.sub("<[^>]*>", "", page[page.index('class="answer"') :])


@pytest.mark.parametrize(
    ("command", "ranking"),
    [
        ("simulate --player=Ann=12 --player=Bob=25 --player=Cy=20", MOST_WINS),
        ("war simulate", MOST_GAMES),
        ("doudizhu simulate", MOST_WINS),
        ("mahjong simulate", LEAST_SHANTEN),
        ("game simulate stakes.py --player=Ann=bold --player=Bob=steady", FEWEST_POINTS),
        (
            "blackjack simulate --rounds=40 --player=Ann:9000:1:stand-on-20"
            " --player=Bob:9000:90:basic",
            BEST_RETURN,
        ),
        (
            "blackjack simulate --rounds=150 --player=Ann:90000:hilo-1-1-1-2:stand-on-19"
            " --player=Bob:90000:hilo-1-2-4-8:basic",
            BEST_SCORE,
        ),
    ],
    ids=["jackblack", "war", "doudizhu", "mahjong", "own", "blackjack", "counters"],
)
def test_of_a_run(cli, command, ranking):
    cli(*command.split(), "--trials=31", "--seed=2")
    names = [name for (name,) in query(ranking)]
    [listed] = cli("runs", "--format=json").json
    best = max if ranking not in (LEAST_SHANTEN, FEWEST_POINTS) else min
    values = dict(query("SELECT name, value FROM player_results WHERE value NOT NULL"))
    by_player = cli("compare", 1, "--by=player", "--format=json").json
    routes = {
        "run_summary": scalar("SELECT leader FROM run_summary"),
        "player_results": best(values, key=values.get),
        "runs": listed["leader"],
        "runs, as text": re.search(r"(\w+): ", cli("runs").out)[1],
        "list": cli("list", "--format=json").json[0]["leader"],
        "results": scalar("SELECT name FROM results WHERE is_leader"),
        "page": first_named(page_opening(cli, "run:1"), names),
        "compare": first_named(cli("compare", "run:1").out, names),
        "compare --by": by_player[0]["player"],
    }
    assert routes == dict.fromkeys(routes, names[0])


@pytest.mark.parametrize(
    ("command", "values", "best"),
    [
        ("sweep --trials=60", "Dealer=5,25,30", "25"),
        ("doudizhu sweep --trials=200", "Player1=random,greedy", "greedy"),
        ("game sweep stakes.py --trials=200", "Ann=bold,steady", "steady"),
        ("blackjack sweep --total-rounds=1e5", "Player=stand-on-20,basic", "basic"),
        (
            "blackjack sweep --player=Me:1000:1:basic --total-rounds=1e7",
            "Me=timid.toml,plan.toml",
            "plan.toml",
        ),
    ],
    ids=["jackblack", "doudizhu", "own", "blackjack", "counters"],
)
def test_of_a_sweep(cli, command, values, best):
    write("timid.toml", "[bets]\n6 = 0\n7 = 1\n")
    text = cli(*command.split(), "--vary", values, "--seed=1").out
    player, names = values.split("=")[0], values.split("=")[1].split(",")
    rows = cli("report", "sweep:1", "--format=json").json
    [marked] = [row for row in rows if row["standing"] == "best" and row["name"] == player]
    in_sql = "SELECT settings FROM sweep_results WHERE standing = 'best' AND name = ?"
    routes = {
        "text": text,
        "page": page_opening(cli, "sweep:1"),
        "standing": str(marked["settings"][player]),
        "sweep_results": scalar(in_sql, player),
        "best": str(api.report(api.open(), "sweep:1").best[0]["value"]),
        "sweeps": cli("sweeps", "--format=json").json[0]["result_text"].split(" at ")[-1],
        "list": cli("list", "--format=json").json[0]["leader"],
        "results": scalar("SELECT settings FROM results WHERE is_leader"),
        "compare": cli("compare", "sweep:1").out,
    }
    named = {route: first_named(answer, names) for route, answer in routes.items()}
    assert named == dict.fromkeys(routes, best)


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("", ["chase", "5"]),
        ("--game-file=stakes.py", ["steady", "bold"]),
        ("--game=doudizhu", ["greedy", "random", "first.py"]),
    ],
    ids=["jackblack", "own", "doudizhu"],
)
def test_of_a_tournament(cli, options, names):
    write("first.py", "def decide(view):\n    return view.legal[0]\n")
    text = cli("tournament", *names[::-1], *options.split(), "--trials=60", "--seed=1").out
    routes = {
        "text": first_named(text, names),
        "page": first_named(page_opening(cli, "tournament:1"), names),
        "json": cli("report", "tournament:1", "--format=json").json[0]["name"],
        "tournaments": cli("tournaments", "--format=json").json[0]["leader"],
        "results": scalar("SELECT name FROM results WHERE is_leader"),
        "tournament_results": scalar("SELECT name FROM tournament_results WHERE rank = 1"),
        "list": cli("list", "--format=json").json[0]["leader"],
    }
    assert routes == dict.fromkeys(routes, names[0])


@pytest.mark.parametrize(
    "command",
    [
        "game simulate stakes.py --player=bold=bold --player=steady=steady",
        "game sweep stakes.py --player=bold=bold --player=steady=steady",
        "tournament bold steady --game-file=stakes.py",
    ],
)
@pytest.mark.parametrize(("least_wins", "leader"), [(True, "steady"), (False, "bold")])
def test_an_upgrade_notices_a_goal_that_is_wanted_low(cli, command, least_wins, leader):
    """Such a game could once be stored with no way to say so."""
    if not least_wins:
        write("stakes.py", STAKES.replace("min(", "max(").replace("better=True", "better=False"))
    cli(*command.split(), "--trials=200", "--seed=1")
    with api.open().writing() as connection:
        config = alembic_config()
        config.attributes["connection"] = connection
        alembic.downgrade(config, "0011")
    assert cli("list", "--format=json").json[0]["leader"] == leader
    cli("verify")


def test_a_counters_report_gives_the_score_of_a_flat_bettor_who_leads(cli):
    players = "--player=Me:90000:hilo-1-2:stand-on-20", "--player=Flat:90000:5:basic"
    text = cli("blackjack", "simulate", *players, "--rounds=1500", "--seed=2", "--summary").out
    scores = dict(query("SELECT name, value FROM results"))
    page = cli("report", 1, "--format=html").out
    for shown in (" ".join(text.split()), page):
        assert f"Flat has the highest SCORE, {scores['Flat']:.1f}." in shown
        assert f"ranked as a SCORE of {scores['Me']:.1f}." in shown
    assert "score low" not in page


def test_nobody_leads_by_being_the_only_one_with_a_sound_figure(cli):
    players = "--player=M:100000:martingale-10:basic", "--player=F:100000:10:basic"
    cli("blackjack", "sweep", *players, "--rounds=20", "--trials=30", "--seed=1")
    assert cli("list", "--format=json").json[0]["leader"] is None
