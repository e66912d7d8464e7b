"""What changed between a strategy's versions, and whether it helped."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import jackblack_db as api
from jackblack_db.browse.front import front
from jackblack_db.stats.intervals import difference
from jackblack_db.stats.pooling import Counts, pooled
from tests.helpers import query, write
from tests.pages.examples import GOLF

DECK = api.new_deck(40, seed=1)
DIFFERENCE = ("difference", "difference_low", "difference_high")


def edit(limit, remark=""):
    body = f"def decide(view):\n    return 'hit' if view.lowest <= {limit} else 'stand'\n"
    write("bot.py", remark + body)


def setup(seed, trials=40, rival=25, me="bot.py", **rules):
    return api.jackblack_setup(DECK, {"Rival": rival, "Me": me}, seed=seed, trials=trials, **rules)


def play(seed, **terms):
    return api.simulate(api.open(), setup(seed, **terms)).id


def versions(cli, *options, name="bot.py"):
    return cli("history", name, *options, "--format=json").json


def of_me(first, second):
    rows = api.compare(api.open(), [first, second], measures=["win_rate"]).measures
    return pytest.approx([rows[-1][key] for key in DIFFERENCE])


def interval_by_hand(run_ids):
    """The delta method, over every trial of these runs."""
    listed = ", ".join(map(str, run_ids))
    rows = f"SELECT wins, wins + ties + losses FROM trial_results WHERE run_id IN ({listed})"
    wins, played = np.array(query(f"{rows} AND name = 'Me'")).T
    rate = wins.sum() / played.sum()
    margin = stats.t.ppf(0.975, len(wins) - 1) * stats.sem(wins - rate * played) / played.mean()
    return pytest.approx([rate, rate - margin, rate + margin])


def test_each_version_has_its_edit_figure_and_difference(cli):
    for limit, remark in ((12, ""), (24, ""), (24, "# One.\n# Two.\n")):
        edit(limit, remark)
        play(1)
        play(2)
    edit(12)
    play(3)
    rows = versions(cli)
    assert [(row["added"], row["removed"]) for row in rows] == [(None, None), (1, 1), (2, 0)]
    assert [row["verdict"] for row in rows] == [None, "beyond chance", "no difference"]
    for row, run_ids in zip(rows, ([1, 2, 7], [3, 4], [5, 6]), strict=True):
        assert row["studies"] == [f"run:{n}" for n in run_ids]
        assert [row["value"], row["low"], row["high"]] == interval_by_hand(run_ids)
    assert "+# Two." in cli("history", "bot.py", "--diff").out
    assert max(map(len, cli("history", "bot.py").out.splitlines())) <= 80


@pytest.mark.parametrize(("seed", "paired"), [(1, True), (2, False)])
def test_a_difference_is_that_of_compare(cli, seed, paired):
    edit(22)
    first = play(1)
    if paired:
        play(5)
    edit(24)
    second = play(seed)
    row = versions(cli)[1]
    assert ([row[key] for key in DIFFERENCE], row["paired"]) == (of_me(first, second), paired)


@pytest.mark.parametrize(
    ("change", "said"), [({"target": 33}, "target (31 to 33)"), ({"rival": 10}, "the opponents")]
)
def test_only_like_is_compared_with_like(cli, change, said):
    edit(22)
    first = play(1)
    edit(24)
    play(1, **change)
    row = versions(cli)[1]
    assert (row["difference"], row["verdict"], row["also_changed"]) == (None, None, [said])
    assert said in " ".join(cli("history", "bot.py").out.split())
    second = play(1)
    row = versions(cli)[1]
    assert ([row[key] for key in DIFFERENCE], row["studies"]) == (of_me(first, second), ["run:3"])


def test_a_sweep_is_paired_with_a_run_on_its_shuffles(cli):
    edit(22)
    play(1, trials=400)
    edit(22, "# The same play.\n")
    api.sweep(api.open(), setup(1, trials=400), {"Rival": [20, 25]}, jobs=1)
    row = versions(cli)[1]
    assert (row["studies"], row["paired"], row["verdict"]) == (["sweep:1"], True, "no difference")


def test_tournaments_are_alike_if_the_field_is(cli):
    for limit, field in ((12, [20, 25]), (24, [20, 25]), (25, [20, 26])):
        edit(limit)
        cli("tournament", "bot.py", *field, "--trials=30", "--seed=1")
    rows = versions(cli)
    assert [row["verdict"] for row in rows] == [None, "beyond chance", None]
    assert [(row["value"],) for row in rows] == query(
        "SELECT value FROM results WHERE name = 'bot'"
    )


def test_a_plan_goes_by_score_as_compare_does(cli):
    table = "--player=Me:90000:1:plan.toml", "--rounds=150", "--trials=40", "--seed=1"
    for top in (2, 8):
        write("plan.toml", f"[bets]\n0 = 1\n2 = {top}\n")
        cli("blackjack", "simulate", *table)
    row = versions(cli, name="plan.toml")[1]
    [compared] = api.compare(api.open(), [1, 2], measures=["score"]).measures[1:]
    assert (row["objective"], row["added"], row["also_changed"]) == ("score", 1, [])
    for key in ("value", "low", "high", *DIFFERENCE):
        assert row[key] == pytest.approx(compared[key])


def test_a_few_shared_shuffles_do_not_hide_the_rest(cli):
    for limit, seed, trials in ((20, 1, 30), (21, 1, 400), (20, 2, 400)):
        edit(limit)
        play(seed, trials=trials)
    first, second = versions(cli)
    assert second["difference"] == pytest.approx(second["value"] - first["value"])


def test_sweeps_of_one_seed_and_other_lengths_get_a_verdict(cli):
    for limit, trials in ((12, 400), (24, 1_000)):
        edit(limit)
        api.sweep(api.open(), setup(1, trials=trials), {}, jobs=1)
    row = versions(cli)[1]
    assert (row["verdict"], row["paired"]) == ("beyond chance", False)


def test_an_edit_after_an_undo_is_set_against_what_it_came_from(cli):
    for limit in (20, 24, 12, 24):
        edit(limit)
        play(1)
    assert api.history(api.open(), "bot.py").current == 2
    edit(25)
    last = play(1)
    rows = versions(cli)
    assert [row["compared_with"] for row in rows] == [None, 1, 2, 2]
    assert [rows[3][key] for key in DIFFERENCE] == of_me(2, last)
    cli("history", "~nobody-here/bot.py", code=2)


def test_a_pooled_score_is_that_of_the_pooled_rounds(cli):
    write("plan.toml", "[bets]\n0 = 1\n2 = 4\n")
    table = "--player=Me:90000:1:plan.toml", "--rounds=50", "--trials=30"
    for seed in range(12):
        cli("blackjack", "simulate", *table, f"--seed={seed}", "--quiet")
    nets = np.array(query("SELECT net_cents FROM blackjack_bets"))
    z, margin = nets.mean() / nets.std(), 1.96 / len(nets) ** 0.5
    [row] = versions(cli, name="plan.toml")
    roots = [np.sign(row[key]) * abs(row[key]) ** 0.5 / 1_000 for key in ("low", "value", "high")]
    assert roots == pytest.approx([z - margin, z, z + margin], abs=margin / 8)


def test_a_rule_of_ones_own_game_makes_groups(cli):
    write("kuhn.py", cli("game", "new", "kuhn").out)
    for ante in (1, 2):
        cli("game", "simulate", "kuhn.py", f"--ante={ante}", "--trials=30", "--seed=1")
    rows = cli("compare", "--by=ante", "--format=json").json
    assert sorted((row["ante"], row["rules"]) for row in rows) == [(1, None), (2, None)]


def test_a_diff_is_not_hidden_by_a_copy_of_the_old_file(cli):
    edit(20)
    cli("tournament", "bot.py", 25, "--trials=30", "--seed=1")
    write("old.py", Path("bot.py").read_text())
    edit(24)
    cli("tournament", "bot.py", "old.py", 25, "--trials=30", "--seed=1")
    rows = cli("compare", "tournament:1", "tournament:2", "--diff", "--format=json").json
    assert [(row["file"], row["added"]) for row in rows if row["kind"] == "diff"] == [("bot.py", 1)]


def test_the_front_page_ranks_by_the_figure_of_whoever_was_looked_for():
    for limit in (20, 1, 24):
        edit(limit)
        play(1)
    found = front(api.open(), {"q": "bot.py", "sort": "best"}).studies
    assert [(study.id, study.best["value"]) for study in found] == query(
        "SELECT id, value FROM results WHERE name = 'Me' ORDER BY value DESC"
    )


def test_a_file_is_found_however_it_is_named(cli):
    edit(22)
    play(1)
    edit(24)
    play(1, me=Path("bot.py").resolve())
    play(1, me=26)
    assert len(versions(cli, name="./bot.py")) == 2
    assert [row["strategy"] for row in versions(cli, name="Me")][::2] == ["bot.py", "26"]
    assert "'nobody.py'" in cli("history", "nobody.py", code=2).err
    edit(25)
    assert "has not been played" in " ".join(cli("history", "bot.py").out.split())
    for folder in ("ann", "bob"):
        Path(folder).mkdir()
        play(1, me=shutil.copy("bot.py", f"{folder}/mine.py"))
    assert "ann/mine.py, bob/mine.py" in cli("history", "mine.py", code=2).err


def test_groups_get_intervals_and_count_no_shuffle_twice(cli):
    edit(24)
    own = [play(1), play(2)]
    play(1)
    play(2, trials=35)
    edit(12)
    play(1)
    done = cli("compare", "--by=strategy", "--of=Me", "--format=json")
    best, worst = done.json
    assert [best["value"], best["low"], best["high"]] == interval_by_hand(own)
    assert (best["runs"], best["verdict"], worst["verdict"]) == (2, None, "beyond chance")
    assert "same shuffles" in done.err


def test_any_rule_makes_groups_and_the_others_keep_runs_apart(cli):
    for target in (31, 40):
        for symbols in ("mixed", "uniform"):
            play(1, me=24, target=target, symbols=symbols)
    rows = cli("compare", "--by=target", "--of=Me", "--format=json").json
    assert sorted((row["rules"], row["target"], row["runs"]) for row in rows) == [
        (f"symbols {symbols}", target, 1) for symbols in ("mixed", "uniform") for target in (31, 40)
    ]
    leader = {31: 1, 40: 3}[rows[0]["target"]]
    assert [rows[1][key] for key in DIFFERENCE] == of_me(leader, 4 - leader)
    assert len(cli("compare", "--by=max-hit", "--of=Me", "--format=json").json) == 4
    assert "target" in cli("compare", "--by=decks", code=2).err


def test_runs_of_one_trial_pool_into_an_interval(cli):
    run_ids = [play(seed, trials=1, me=24) for seed in range(100)]
    [row] = cli("compare", "--by=player", "--of=Me", "--format=json").json
    assert [row["value"], row["low"], row["high"]] == interval_by_hand(run_ids)


def test_a_difference_covers_the_truth_when_only_some_shuffles_are_shared():
    """The first pool has one series of shuffles twice, and the second has only part of it."""
    random, covered = np.random.default_rng(1), 0
    for _ in range(1_000):
        luck = {seed: random.normal(size=60) for seed in "abc"}

        def counts(seed, trials, luck=luck):
            numerators = luck[seed][:trials] + random.normal(scale=0.3, size=trials)
            return Counts(seed, trials, np.stack([numerators, np.ones(trials)], axis=-1))

        first = [counts("a", 60), counts("a", 60), counts("b", 20)]
        estimates = pooled({1: first, 2: [counts("a", 40), counts("c", 10)]})
        low, high = difference(*estimates.values()).interval()
        covered += low < 0 < high
    assert 935 <= covered <= 965


@pytest.mark.parametrize("kind", ["run", "sweep", "tournament"])
def test_a_diff_has_the_changed_lines_of_a_strategy_and_its_modules(cli, kind):
    commands = {"run": "simulate", "sweep": "sweep", "tournament": "tournament bot.py 20"}
    players = [] if kind == "tournament" else ["--player=Me=bot.py", "--player=Rival=20"]
    for limit in (22, 24):
        write("limits.py", f"USUAL = 1\nTOP = {limit}\n")
        edit("limits.TOP", "import limits\n")
        cli(*commands[kind].split(), *players, "--trials=2", "--seed=1")
    both = "compare", f"{kind}:1", f"{kind}:2", "--diff"
    assert cli(*both).out.endswith(" USUAL = 1\n-TOP = 22\n+TOP = 24\n")
    [row] = [row for row in cli(*both, "--format=json").json if row["kind"] == "diff"]
    assert (row["file"], row["added"], row["removed"]) == ("limits.py", 1, 1)
    assert "<ins>+TOP = 24" in cli(*both, "--format=html").out

    cli("show", f"{kind}:1", "--source", "--output=back")
    assert {file.name: file.read_text() for file in Path("back").iterdir()} == {
        "bot.py": Path("bot.py").read_text(),
        "limits.py": "USUAL = 1\nTOP = 22\n",
    }
    assert "TOP = 22" in cli("show", f"{kind}:1", "--source").out
    assert "--force" in cli("show", f"{kind}:1", "--source", "--output=.", code=2).err
    assert "TOP = 24" in Path("limits.py").read_text()


def test_a_diff_of_a_game_and_of_a_chart(cli):
    for remark in ("", "# New.\n"):
        write("golf.py", GOLF + remark)
        cli("game", "simulate", "golf.py")
    assert cli("compare", 1, 2, "--diff").out.endswith("\n+# New.\n")
    cli("blackjack", "chart", "--output=chart.csv")
    cli("blackjack", "simulate", "--player=Me:100:1:chart.csv")
    write("chart.csv", Path("chart.csv").read_text().replace("hard 12,H", "hard 12,S"))
    cli("blackjack", "simulate", "--player=Me:100:1:chart.csv")
    changed = [line[:10] for line in cli("compare", 3, 4, "--diff").out.splitlines()[-8:]]
    assert [line for line in changed if line.startswith(("+", "-"))] == ["-hard 12,H", "+hard 12,S"]


def test_files_of_one_name_are_written_apart_and_none_leaves_the_folder(cli):
    for folder, limit in (("ann", 20), ("bob", 24)):
        edit(limit)
        Path(folder).mkdir()
        shutil.copy("bot.py", folder)
    cli("simulate", "--player=Ann=ann/bot.py", "--player=Bob=bob/bot.py")
    stray = """json_set(settings, '$.modules', json('{"../../up.txt": "x"}'))"""
    query(f"UPDATE players SET settings = {stray} WHERE seat = 1")
    written = api.write_sources(api.open(), 1, "back")
    assert sorted(file.name for file in written) == ["bot.py", "bot.py", "up.txt"]
    assert all(file.resolve().is_relative_to(Path("back").resolve()) for file in written)
