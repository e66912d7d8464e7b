from collections import defaultdict
from statistics import NormalDist

import numpy as np
import pytest

import jackblack_db as api
from tests.helpers import query

DECK = api.new_deck(24, seed=1)


def store(ann, seed, trials=40, **players):
    setup = api.jackblack_setup(DECK, players or {"Ann": ann, "Bob": 25}, seed=seed, trials=trials)
    return api.simulate(api.open(), setup).id


def rows_for(run_id, *runs):
    measures = api.compare(api.open(), [*runs, run_id]).measures
    return {(row["player"], row["measure"]): row for row in measures if row["run_id"] == run_id}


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


def residuals(run_id):
    wins, hands = np.array(
        query(
            "SELECT sum(outcome = 'win'), count(*) FROM hand_details "
            "WHERE run_id = ? AND name = 'Ann' GROUP BY trial_no",
            run_id,
        )
    ).T
    return (wins - wins.sum() / hands.sum() * hands) / hands.mean()


def test_intervals_equal_the_delta_method_worked_by_hand():
    first, second = store(23, 1), store(None, 1, Bob=25, Cy=20, Ann=26)
    row = rows_for(second, first)["Ann", "win_rate"]
    alone, paired = residuals(second), residuals(second) - residuals(first)
    half_width = pytest.approx([1.96 * r.std(ddof=1) / 40**0.5 for r in (alone, paired)], rel=1e-4)
    assert [row["high"] - row["value"], row["difference_high"] - row["difference"]] == half_width


def test_averages_equal_the_reports():
    first, second = store(23, 1), store(26, 2)
    analysis = api.report(api.open(), second)["analysis"]
    averages = {
        name: row["value"] for (who, name), row in rows_for(second, first).items() if not who
    }
    assert len(averages) == 6
    assert averages == pytest.approx({name: analysis[name] for name in averages})


def test_verdicts():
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
        1.96 * np.hypot(*errors), 1e-4
    )


def test_verdicts_are_corrected_together():
    rows = list(rows_for(store(25, 2), store(22, 1)).values())
    alone = [
        2
        * NormalDist().cdf(
            -1.959964 * abs(r["difference"]) / (r["difference_high"] - r["difference"])
        )
        for r in rows
    ]
    smallest = min(row["p_value"] for row in rows)
    assert smallest == pytest.approx(len(rows) * min(alone), rel=1e-4)
    assert [row["verdict"] == "beyond chance" for row in rows] == [
        r["p_value"] < 0.05 for r in rows
    ]


def test_only_the_inputs_that_differ_are_shown(cli):
    store(23, 1), store(26, 1)
    rows = cli("compare", "--player=Ann", "--format=json").json
    assert [(row["measure"], row["setting"]) for row in rows if row["kind"] == "input"] == [
        ("seat 1", "Ann, max hit 23"),
        ("seat 1", "Ann, max hit 26"),
    ]


def test_pooling_sums_the_hands_and_keeps_table_sizes_apart(cli):
    store(23, 1), store(23, 2), store(None, 1, Ann=23, Bob=25, Cy=25)
    rows = cli("compare", "--by=max-hit", "--format=json").json
    assert sorted((r["player_count"], r["max_hit"], r["wins"], r["played"]) for r in rows) == query(
        "SELECT 2 + (run_id = 3), max_hit, sum(outcome = 'win'), count(*) "
        "FROM hands JOIN players USING (run_id, seat) GROUP BY 1, 2"
    )
    for by, groups in (("player", 5), ("seat", 5), ("deck", 2)):
        assert len(cli("compare", 1, 2, 3, "--by", by, "--format=json").json) == groups
