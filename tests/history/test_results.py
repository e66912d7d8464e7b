"""The view `results`, held to each study's own report."""

import csv
import io
import json

import pytest

import jackblack_db as api
from jackblack_db.engine.registry import BUILT_IN_GAMES, game_named
from tests.helpers import query, restore, scalar, write
from tests.pages.examples import write_examples

BOT = "def decide(view):\n    return 'hit' if view.lowest <= 24 else 'stand'\n"
COUNTERS = "--player=Ann:90000:hilo-1-2-4-8:basic --player=Bob:90000:5:plan.toml --rounds=150"


@pytest.fixture(autouse=True)
def _examples(_in_empty_folder):
    write_examples()
    write("bot.py", BOT)


def in_view(cli, kind):
    return cli("sql", f"SELECT * FROM results WHERE kind = '{kind}'", "--format=json").json


def figure(row, *keys):
    return pytest.approx([row[key] for key in keys or ("value", "low", "high")])


@pytest.mark.parametrize(
    ("command", "objective"),
    [
        ("simulate --player=Ann=bot.py --player=Bob=20 --player=Cy=30", "win_rate"),
        ("war simulate --max-turns=400", "win_rate"),
        ("doudizhu simulate", "win_rate"),
        ("mahjong simulate", "average_shanten"),
        ("game simulate golf.py", "average_points"),
        (
            "blackjack simulate --player=A:900:5:basic --player=B:900:5:stand-on-15",
            "return_per_unit_bet",
        ),
        (f"blackjack simulate {COUNTERS}", "score"),
    ],
    ids=["jackblack", "war", "doudizhu", "mahjong", "own", "blackjack", "counters"],
)
def test_a_runs_rows_are_its_reports(cli, command, objective):
    cli(*command.split(), "--trials=40", "--seed=1")
    rows, compared = in_view(cli, "run"), cli("compare", 1, "--format=json").json
    reported = [row for row in compared if (row["kind"], row["measure"]) == ("measure", objective)]
    assert [(row["name"], row["objective"]) for row in rows] == [
        (row["player"], objective) for row in reported
    ]
    for row, expected in zip(rows, reported, strict=True):
        assert row["low"] < row["value"] < row["high"]
        assert [row["value"], row["low"], row["high"]] == figure(expected)
    for row, tally in zip(rows, cli("report", 1, "--format=json").json["tally"], strict=True):
        if objective == "win_rate":
            played = tally["wins"] + tally["ties"] + tally["losses"]
            assert row["value"] == tally["wins"] / played
        elif objective == "return_per_unit_bet":
            assert [row["low"], row["high"]] == figure(tally, "return_low", "return_high")


@pytest.mark.parametrize(
    ("command", "stem"),
    [
        ("sweep --vary=Dealer=20,bot.py --vary=target=31,33 --rotate-seats", "win"),
        ("war sweep --vary=players=2,3", "average_turns_in_finished_games"),
        ("doudizhu sweep --vary=Player1=random,greedy", "win"),
        ("mahjong sweep", "average_shanten"),
        ("game sweep golf.py", "average_points"),
        ("blackjack sweep --vary=decks=2,6", "return"),
    ],
    ids=["jackblack", "war", "doudizhu", "mahjong", "own", "blackjack"],
)
def test_a_sweeps_rows_are_its_reports(cli, command, stem):
    reported = cli(*command.split(), "--trials=40", "--seed=1", "--format=json").json
    rows = in_view(cli, "sweep")
    assert len(rows) == len(reported)
    for row, expected in zip(rows, reported, strict=True):
        assert (row["point_no"], row["name"]) == (expected["point"], expected["name"])
        assert json.loads(row["settings"]) == expected["settings"]
        keys = expected["objective"], f"{stem}_low", f"{stem}_high"
        assert [row["value"], row["low"], row["high"]] == figure(expected, *keys)


@pytest.mark.parametrize(
    ("command", "keys"),
    [
        ("tournament bot.py 20 chase", ("win_rate", "win_low", "win_high")),
        (
            "tournament random a.py b.py --game-file=golf.py",
            ("average_points", "average_points_low", "average_points_high"),
        ),
    ],
)
def test_a_tournaments_rows_are_its_reports(cli, command, keys):
    write("a.py", BOT)
    write("b.py", BOT)
    reported = cli(*command.split(), "--trials=30", "--seed=1", "--format=json").json
    rows = {row["name"]: row for row in in_view(cli, "tournament")}
    assert len(rows) == len(reported)
    for expected in reported:
        row = rows[expected["name"]]
        assert (row["objective"], row["strategy"]) == (keys[0], expected["strategy"])
        assert [row["value"], row["low"], row["high"]] == figure(expected, *keys)


def test_a_martingale_gets_no_interval(cli):
    cli("blackjack", "simulate", "--player=A:100000:martingale-1:basic", "--trials=40", "--seed=1")
    assert query("SELECT value NOT NULL, low, high FROM results") == [(1, None, None)]


def test_a_hash_follows_the_text_and_its_modules_in_every_kind(cli):
    def hashes():
        for command in ("simulate", "sweep"):
            cli(command, "--player=Ann=bot.py", "--player=Bob=20", "--trials=2")
        cli("tournament", "bot.py", 20, "--trials=2")
        newest = "SELECT max(id) FROM runs"
        return query(f"SELECT DISTINCT strategy_hash FROM results WHERE id = ({newest}) ORDER BY 1")

    write("bot.py", f"import limit\n{BOT}")
    write("limit.py", "A = 1\n")
    first, again = hashes(), hashes()
    write("limit.py", "A = 2\n")
    edited = hashes()
    assert (len(first), len(edited), first[0]) == (2, 2, (None,))
    assert first == again != edited


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
def test_rules_has_every_rule_even_at_its_usual_value(cli, game):
    """A new rule needs a migration that adds its usual value to the view."""
    cli(*game_named(game).command("simulate"), "--quiet")
    usual = {r.key: r.default for r in game_named(game).rules.offered() if not r.is_shorthand}
    assert json.loads(scalar("SELECT DISTINCT rules FROM results")) == usual


def test_lists_and_frames_have_the_views_rows_and_a_column_for_each_rule(cli):
    cli("simulate", "--player=Ann=17", "--player=Bob=18", "--target=21", "--trials=30")
    cli("sweep", "--vary=target=31,33", "--trials=30")
    cli("blackjack", "simulate", "--decks=2")
    view = cli("sql", "SELECT * FROM results ORDER BY kind, id", "--format=json").json
    listed = sorted(cli("list", "--format=json").json, key=lambda row: (row["kind"], row["id"]))
    assert [{key: row[key] for key in view[0]} for row in listed] == view
    assert [row["target"] for row in listed] == [21, 21, None, 31, 31, 33, 33]
    assert [row["decks"] for row in listed][:3] == [None, None, 2]
    table = list(csv.DictReader(io.StringIO(cli("list", "--format=csv").out)))
    frame = api.results(api.open()).to_pandas()
    assert list(frame.columns) == list(table[0]) == list(listed[0])
    assert list(frame.value) == [float(row["value"]) for row in table]
    of_runs = api.runs(api.open(), api.RunFilter(game="jackblack")).to_pandas()
    for column in ("value", "low", "high", "target"):
        assert list(of_runs[column]) == [row[column] for row in listed[:2]]


def test_the_text_tells_versions_and_rules_apart(cli):
    for target, remark in ((31, ""), (33, "# Edited.\n")):
        write("bot.py", BOT + remark)
        cli("simulate", "--player=P1=bot.py", "--player=P2=20", "--target", target)
    text = cli("list").out
    for hashed, rules in query("SELECT strategy_hash, rules FROM results WHERE name = 'P1'"):
        assert f"P1=bot.py@{hashed[:7]}, P2=20; target {json.loads(rules)['target']}\n" in text
    assert "symbols" not in text


def test_a_users_own_table_called_results_stays_theirs(cli):
    restore("0011")
    query("CREATE TABLE results AS SELECT 7 AS mine")
    assert len(cli("list", "--format=json").json) == scalar("SELECT count(*) FROM study_results")
    assert query("SELECT * FROM results") == [(7,)]
