import shlex

import pytest

import jackblack_db as api
from tests.helpers import DB, query, scalar, write

TABLE = ("--player=Ann=20", "--player=Bob=25", "--player=Cy=27", "--seed=9")
COUNTS = ("name", "wins", "ties", "losses")


@pytest.fixture
def sweep(cli):
    deck = write("deck", "".join(api.deck_lines(api.new_deck(30, seed=2))))
    return lambda *arguments, code=0: cli("sweep", deck, *TABLE, *arguments, code=code)


@pytest.mark.parametrize("rules", [[], ["--symbols=uniform", "--last-round=drop"]])
def test_each_points_command_stores_the_same_counts(cli, sweep, rules):
    rows = sweep(
        "--vary=Cy=26-27", "--vary=Ann=23-24", "--trials=230", "--format=json", *rules
    ).json
    assert [row["max_hit"] for row in rows] == [23, 25, 26, 24, 25, 26, 23, 25, 27, 24, 25, 27]
    for point in (1, 4):
        own = [row for row in rows if row["point"] == point]
        cli(*shlex.split(own[0]["command"])[1:])
        tally = cli("report", "latest", "--format=json").json["tally"]
        assert [[row[key] for key in COUNTS] for row in own] == [
            [row[key] for key in COUNTS] for row in tally
        ]
        busts = "SELECT sum(busted) FROM hands WHERE run_id = (SELECT max(id) FROM runs)"
        assert sum(row["busts"] for row in own) == scalar(busts)


def test_points_that_share_their_shuffling_count_as_they_would_alone():
    setup = api.jackblack_setup(seed=1, trials=7)
    together = api.sweep(api.open(), setup, {"Dealer": range(18, 31)}).rows
    for max_hit in (18, 20, 22, 30):
        [alone, _] = api.sweep(api.open(), setup, {"Dealer": range(max_hit, max_hit + 1)}).rows
        row = together[2 * (max_hit - 18)]
        assert [row[key] for key in COUNTS] == [alone[key] for key in COUNTS]


def test_intervals_equal_those_of_compare_when_each_block_is_a_trial(cli, sweep):
    rows = sweep("--vary=Ann=23-24", "--trials=100", "--format=json").json
    for row in rows[::3]:
        cli(*shlex.split(row["command"])[1:])
    measured = api.compare(api.open(), [1, 2]).measures[0]
    assert (rows[0]["win_low"], rows[0]["win_high"]) == pytest.approx(
        (measured["low"], measured["high"])
    )


@pytest.mark.slow
def test_a_large_decks_rates_agree_with_the_exact_odds():
    setup = api.jackblack_setup(api.new_deck(20_000, seed=1), seed=1, trials=40)
    for row in api.sweep(api.open(), setup, {"Dealer": range(22, 28)}).rows:
        error = (row["win_high"] - row["win_rate"]) / 1.96
        assert row["win_rate"] == pytest.approx(row["win_exact"], abs=4 * error)


def test_the_best_value_comes_with_those_that_cannot_be_told_from_it():
    setup = api.jackblack_setup(seed=1, trials=300)
    result = api.sweep(api.open(), setup, {"Dealer": range(15, 31), "JackBlack": range(26, 28)})
    assert [best["others"] for best in result.best] == [{"JackBlack": 26}, {"JackBlack": 27}]
    for best in result.best:
        rival = best["others"]["JackBlack"]
        exact = api.odds(api.jackblack_setup(players={"A": 1, "B": rival}))[0]["best_max_hit"]
        assert exact in [best["max_hit"], *best["as_good"]]
        assert not {15, 20, 30} & set(best["as_good"])
    # Against 27, its neighbours are exactly within half a point, which 300 trials cannot show.
    assert {25, 27} <= set(result.best[1]["as_good"])


def test_few_trials_give_no_intervals_and_say_why(sweep):
    printed = sweep("--vary=Ann=23-24", "--trials=29").out
    assert "fewer than 30 trials" in printed
    assert "█" in printed
    assert "±" not in printed


def test_a_sweep_without_rounds_has_no_rates(cli):
    arguments = (write("one", "N 1"), "--last-round=drop", "--vary=Dealer=20-21", "--trials=40")
    assert {row["win_rate"] for row in cli("sweep", *arguments, "--format=json").json} == {None}
    assert "Best for" not in cli("sweeps", "show", 1).out


@pytest.mark.parametrize("how", ["alone", "by id", "same command"])
def test_resume_plays_only_what_is_missing(cli, sweep, how):
    arguments = ("--vary=Ann=22-24", "--trials=50")
    whole = sweep(*arguments).out
    for table in ("sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 2")
    assert "1 of 3 points left" in cli("sweeps", "show", 1).out
    if how == "same command":
        assert "No stored sweep" in sweep(*arguments, "--trials=51", "--resume", code=2).err
        assert sweep(*arguments, "--resume").out == whole
    else:
        assert cli("sweep", "--resume", *([1] if how == "by id" else [])).out == whole
    assert [row["finished"] for row in cli("sweeps", "--format=json").json] == [3]


def test_sweeps_are_merged_and_verified(cli, sweep):
    rows = sweep("--vary=Ann=22-24", "--trials=50", "--format=json").json
    here = DB.rename("other.db")
    cli("simulate")
    assert "Added 1 sweep" in cli("merge", here).out
    assert "Added 0 sweeps; 1 already" in cli("merge", here).out
    assert cli("sweeps", "show", 1, "--format=json").json == rows
    assert "Sweep 1 is sound" in cli("verify").out
    query("UPDATE sweep_counts SET ties = 99 WHERE point_no = 2 AND seat = 3 AND block_no = 7")
    assert "point_no 2, seat 3, block_no 7 has ties 99" in cli("verify", "--sweep=1", code=1).out


def test_a_sweep_merged_unfinished_is_brought_up_to_date(cli, sweep):
    whole = sweep("--vary=Ann=22-24", "--trials=50").out
    other = DB.rename("other.db")
    cli("merge", other)
    for table in ("sweep_counts", "sweep_points"):
        query(f"DELETE FROM {table} WHERE point_no = 2")
    assert "Brought 1 sweep up to date" in cli("merge", other).out
    assert cli("sweeps", "show", 1).out == whole


def test_a_deck_stays_until_its_last_sweep_goes(cli, sweep):
    sweep("--vary=Ann=22", "--trials=5")
    cli("simulate", "deck")
    cli("delete", 1, "--yes")
    cli("sweeps", "delete", 1, stdin="n\n", code=1)
    assert scalar("SELECT count(*) FROM cards") == 30
    cli("sweeps", "delete", "latest", "--yes")
    assert query("SELECT 1 FROM cards UNION SELECT 1 FROM sweep_counts") == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--vary Ann=20,19-21", "the value '20' twice"),
        ("--vary Ann=20,,21", "an empty value"),
        ("--vary Ann=1-99999999999", "from 1 to 10,000 values"),
        ("--vary Ann=chase,bold", "With Ann=bold: A strategy is"),
        ("--vary symbols=mixed,odd", "With symbols=odd: --symbols must be one of"),
        ("--vary last_round=drop --vary last-round=finish", "twice"),
        ("--vary deck=deck,absent", "With deck=absent"),
        ("--precision 0.5", "a percentage"),
        ("--precision 0%", "a percentage"),
        ("--precision 1% --trials 5", "together"),
        ("--precision 0.000001%", "the limit is 1,000,000,000"),
        ("--label 7", "all digits"),
        ("--vary Zed=1-3", "No player is called 'Zed'"),
        ("--vary Ann", "NAME=A-B"),
        ("--vary Ann=20-31", "from 1 to 30"),
        ("--vary Ann=20-10", "backwards"),
        ("--vary Ann=1-2 --vary Ann=3", "twice"),
        ("--vary Ann=1-2 --trials 0", "number of trials"),
        ("--vary Ann=1-2 --jobs 0", "--jobs"),
        ("--vary Ann=1-2 --jobs 2 --scheduler x", "together"),
    ],
)
def test_a_bad_sweep_stores_nothing(sweep, arguments, cause):
    assert cause in sweep(*arguments.split(), code=2).err
    assert not DB.exists()
