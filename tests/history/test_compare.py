"""Comparisons and leaderboards, checked against statistics worked out in the tests."""

from collections import defaultdict
from statistics import NormalDist

import numpy as np
import pytest

import jackblack_db as api
from jackblack_db.engine.registry import BUILT_IN_GAMES
from tests.games.examples import SMALL
from tests.helpers import query

DECK = api.new_deck(24, seed=1)


def store(ann, seed, trials=40, **players):
    setup = api.jackblack_setup(DECK, players or {"Ann": ann, "Bob": 25}, seed=seed, trials=trials)
    return api.simulate(api.open(), setup).id


def rows_for(run_id, *runs):
    """Compare a run with some earlier ones, and return its rows by player and measure."""
    measures = api.compare(api.open(), [*runs, run_id]).measures
    return {(row["player"], row["measure"]): row for row in measures if row["run_id"] == run_id}


@pytest.mark.slow
def test_intervals_cover_the_truth_about_95_times_in_100():
    truth = rows_for(store(26, 1, trials=20_000), store(23, 1, trials=20_000))
    covered = defaultdict(list)
    for seed in range(10, 70):
        first, paired, unpaired = store(23, seed), store(26, seed), store(26, seed + 1_000)
        for row in api.compare(api.open(), [first, paired, unpaired]).measures:
            true = truth[row["player"], row["measure"]]
            if row["run_id"] != first:
                assert row["paired"] == (row["run_id"] == paired)
                covered["value"].append(row["low"] <= true["value"] <= row["high"])
                low, high = row["difference_low"], row["difference_high"]
                covered[row["paired"]].append(low <= true["difference"] <= high)
    assert len(covered) == 3
    for outcomes in covered.values():
        assert 0.92 < np.mean(outcomes) < 0.975


# Student's t at 95%, from tables, by degrees of freedom.
T_39, T_78, T_199 = 2.02269, 1.99085, 1.97196


def residuals(run_id, name="Ann"):
    """Return each trial's term in the delta method's error of a player's win rate."""
    wins, hands = np.array(
        query(
            "SELECT sum(outcome = 'win'), count(*) FROM hand_details "
            "WHERE run_id = ? AND name = ? GROUP BY trial_no",
            run_id,
            name,
        )
    ).T
    return (wins - wins.sum() / hands.sum() * hands) / hands.mean()


def test_intervals_equal_the_delta_method_worked_by_hand():
    first, second = store(23, 1), store(None, 1, Bob=25, Cy=20, Ann=26)
    row = rows_for(second, first)["Ann", "win_rate"]
    alone, paired = residuals(second), residuals(second) - residuals(first)
    half_width = pytest.approx([T_39 * r.std(ddof=1) / 40**0.5 for r in (alone, paired)], rel=1e-4)
    assert [row["high"] - row["value"], row["difference_high"] - row["difference"]] == half_width


def test_averages_equal_the_reports():
    first, second = store(23, 1), store(26, 2)
    analysis = api.report(api.open(), second)["analysis"]
    averages = {
        name: row["value"] for (who, name), row in rows_for(second, first).items() if not who
    }
    assert len(averages) == 6
    assert averages == pytest.approx({name: analysis[name] for name in averages})


def test_a_repeat_a_new_seed_and_a_new_strategy_get_different_verdicts():
    base = store(23, 1, trials=200)
    same = rows_for(store(23, 1, trials=200), base).values()
    assert {row["verdict"] for row in same} == {"no difference"}
    reseeded = rows_for(store(23, 2, trials=200), base).values()
    assert {row["verdict"] for row in reseeded} == {"could be chance"}
    assert (
        rows_for(store(30, 1, trials=200), base)["Ann", "bust_rate"]["verdict"] == "beyond chance"
    )


@pytest.mark.parametrize(
    ("seed", "trials", "reason"),
    [(1, 50, "share only some"), (2, 29, "fewer than 30 trials"), (None, 1, "not shuffled")],
)
def test_no_verdict_comes_with_its_reason(cli, seed, trials, reason):
    first, second = store(23, 1), store(26, seed, trials)
    assert {row["verdict"] for row in rows_for(second, first).values()} == {None}
    assert reason in cli("compare", first, second).out


def test_runs_of_different_decks_are_not_paired():
    other = api.jackblack_setup(api.new_deck(24, seed=2), {"Ann": 23, "Bob": 25}, seed=1, trials=40)
    first, second = store(23, 1), api.simulate(api.open(), other).id
    row = rows_for(second, first)["Ann", "win_rate"]
    errors = [residuals(run).std(ddof=1) / 40**0.5 for run in (first, second)]
    assert row["paired"] is False
    assert row["difference_high"] - row["difference"] == pytest.approx(
        T_78 * np.hypot(*errors), 1e-3
    )


def test_verdicts_are_corrected_together():
    rows = list(rows_for(store(25, 2, 200), store(22, 1, 200)).values())
    alone = [
        2
        * NormalDist().cdf(
            -1.959964 * abs(r["difference"]) / (r["difference_high"] - r["difference"])
        )
        for r in rows
    ]
    # Of the 14 figures, the two players' tie rates are one test.
    assert min(row["p_value"] for row in rows) == pytest.approx(13 * min(alone), rel=1e-4)
    assert [row["verdict"] == "beyond chance" for row in rows] == [
        r["p_value"] < 0.05 for r in rows
    ]


def test_only_the_inputs_that_differ_are_shown(cli):
    store(23, 1)
    store(26, 1)
    rows = cli("compare", "--player=Ann", "--format=json").json
    assert [(row["measure"], row["setting"]) for row in rows if row["kind"] == "input"] == [
        ("seat 1", "Ann, max hit 23"),
        ("seat 1", "Ann, max hit 26"),
    ]


def test_pooling_sums_the_hands_and_keeps_table_sizes_apart(cli):
    store(23, 1)
    store(23, 2)
    store(None, 1, Ann=23, Bob=25, Cy=25)
    rows = cli("compare", "--by=max-hit", "--format=json").json
    assert sorted((r["player_count"], r["max_hit"], r["wins"], r["played"]) for r in rows) == query(
        "SELECT 2 + (run_id = 3), max_hit, sum(outcome = 'win'), count(*) "
        "FROM hands JOIN players USING (run_id, seat) GROUP BY 1, 2"
    )
    for by, groups in (("player", 5), ("seat", 5), ("deck", 2)):
        assert len(cli("compare", 1, 2, 3, "--by", by, "--format=json").json) == groups


def test_wins_and_losses_are_one_test_where_nobody_ties():
    runs = [api.simulate(api.open(), api.doudizhu_setup(trials=30, seed=n)) for n in (1, 2)]
    wins, both = (
        api.compare(api.open(), runs, measures=["win_rate", *more]) for more in ([], ["loss_rate"])
    )
    assert wins.tests == both.tests == 3
    assert {row["p_value"] for row in wins.measures} == {row["p_value"] for row in both.measures}


def test_only_the_named_measures_are_given_and_the_first_is_the_answer(cli):
    store(23, 1)
    store(29, 1)
    named = ("compare", 1, 2, "--measure=bust-rate,average_hits_per_hand")
    rows = cli(*named, "--format=json").json
    assert {row["measure"] for row in rows[2:]} == {"bust_rate", "average_hits_per_hand"}
    assert cli(*named).out.startswith("Run 1 is ahead on Ann's bust rate")


def test_the_first_sentence_is_about_the_player_who_changed(cli):
    store(None, 1, 200, Bob=25, Ann=15)
    store(None, 1, 200, Bob=25, Ann=26)
    [(low,), (high,)] = query("SELECT win_rate FROM player_results WHERE name = 'Ann'")
    assert " ".join(cli("compare", 1, 2).out.split("\n\n")[0].split()) == (
        f"Run 2 is ahead on Ann's win rate, by {100 * (high - low):.2f} points: "
        f"{high:.2%} against {low:.2%} for run 1. That is beyond chance."
    )


def test_players_are_matched_by_name_and_then_by_seat(cli):
    store(23, 1)
    store(None, 1, Cy=26, Bob=25)
    store(26, 1)
    store(None, 1, Bob=25, Di=9, Ed=9)
    renamed, same = rows_for(2, 1)["Cy", "win_rate"], rows_for(3, 1)["Ann", "win_rate"]
    assert renamed | {"run_id": 3, "player": "Ann"} == same
    assert "matched by seat: Cy with Ann." in cli("compare", 1, 2).out
    assert "Nobody in run 1 matches Di, Ed of run 4" in cli("compare", 1, 4).out
    assert "'-," not in cli("compare", 1, 4, "--format=csv").out


def test_one_runs_players_are_paired_with_each_other(cli):
    run = store(None, 1, 200, Ann=24, Bob=25, Cy=12)
    between = api.compare(api.open(), [run], measures=["win_rate"]).between
    pairs = [(row["player"], row["against"]) for row in between]
    assert pairs == [("Bob", "Ann"), ("Cy", "Ann"), ("Cy", "Bob")]
    error = (residuals(run, "Bob") - residuals(run, "Ann")).std(ddof=1) / 200**0.5
    reach = between[0]["difference_high"] - between[0]["difference"]
    assert reach == pytest.approx(T_199 * error, rel=1e-4)
    assert between[2]["verdict"] == "beyond chance"
    real = [row["verdict"] for row in between].count("beyond chance")
    assert f" {real} of 3." in cli("compare", run, "--measure=win_rate").out.replace("\n", " ")
    assert [row["kind"] for row in cli("compare", run, "--format=json").json].count("between") == 12


def test_one_long_session_has_the_reports_interval(cli):
    table = ["Rich:9000:10:basic", "Poor:40:10:stand-on-21"]
    for reshuffle in ("every-round", "empty"):
        setup = api.blackjack_setup(table, rounds=200, reshuffle=reshuffle, seed=1)
        run = api.simulate(api.open(), setup)
        rows = api.compare(api.open(), [run], measures=["return_per_unit_bet"]).measures
        tally = api.report(api.open(), run)["tally"]
        assert [(r["low"], r["high"]) for r in rows] == [
            (r["return_low"], r["return_high"]) for r in tally
        ]
        assert (rows[0]["low"] is not None) == (reshuffle == "every-round")


@pytest.mark.parametrize("game", BUILT_IN_GAMES)
@pytest.mark.parametrize("trials", [1, 30])
def test_every_game_has_an_answer_that_fits_80_columns(cli, game, trials):
    for seed in (1, 2):
        cli(*SMALL[game].split(), "--trials", trials, "--seed", seed, "--quiet")
    for arguments in ([1], [1, 2], ["--by=player"]):
        printed = cli("compare", *arguments).out
        assert printed.split("\n\n")[0].endswith(".")
        assert max(map(len, printed.splitlines())) <= 80


def test_a_leaderboard_warns_of_weak_opponents_and_pools_one_player(cli):
    for max_hit in (12, 14, 16, 26):
        store(max_hit, 1)
    mixed = cli("compare", "--by=max-hit", "--player=Ann", "--format=json")
    assert mixed.json[0]["max_hit"] == 25
    assert all(text in mixed.err for text in ("different opponents", "--of"))
    own = cli("compare", "--by=max-hit", "--of=Ann", "--format=json")
    assert (own.json[0]["max_hit"], len(own.json), own.err) == (26, 4, "")
    assert "for Ann, max hit 26 has the highest" in cli("compare", "--by=max-hit", "--of=Ann").out
    page = api.leaderboard_page(api.leaderboard(api.open(), "max-hit"))
    assert page.index("max hit 25 has the highest") < page.index("different opponents")


def test_players_who_only_met_each_other_need_no_warning(cli):
    store(23, 1)
    store(23, 2)
    assert cli("compare", "--by=player").err == ""
    cli(
        "simulate", "--player=Ann=24", "--player=Bob=25", "--symbols=uniform", "--seed=3", "--quiet"
    )
    assert "other rules are kept apart" in " ".join(cli("compare", "--by=max-hit").out.split())
    cli("simulate", "--player=Ann=24", "--player=Bob=25", "--seed=3", "--quiet")
    assert "different decks" in cli("compare", "--by=max-hit", "--of=Ann").err


def test_the_answer_is_about_the_player_whose_policy_really_changed(cli):
    seats = ("--player=Player1=random", "--player=Player2=greedy", "--player=Player3=random")
    for way in (["--policy=random"], seats):
        cli("doudizhu", "simulate", *way, "--trials=30", "--seed=1", "--quiet")
    assert "Player2's win rate" in cli("compare", 1, 2).out.splitlines()[0]


def test_the_headline_is_the_changed_strategy_and_not_the_changed_bankroll(cli):
    table = ("blackjack", "simulate", "--rounds=10", "--trials=30", "--seed=1")
    cli(*table, "--player=Rich:500:5:basic", "--player=Rash:500:5:basic")
    cli(*table, "--player=Rich:900:5:basic", "--player=Rash:500:5:stand-on-20")
    headline = cli("compare", 1, 2).out.partition("\n\n")[0]
    assert "Rash" in headline
    assert "Rich" not in headline
