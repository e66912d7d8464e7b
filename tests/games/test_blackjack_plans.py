"""Counting plans, a counter's figures, their comparison, and `blackjack ramp`."""

import csv
import io
import tomllib
from math import exp, floor, hypot, log
from pathlib import Path
from statistics import fmean, pvariance, stdev

import pytest

import jackblack_db as api
from jackblack_db.games.blackjack.counting.ramps import RampLimits, best_ramp
from tests.helpers import query, write

RAMP = "[bets]\n-99 = 1\n2 = 2\n3 = 4\n4 = 8\n5 = 12\n"
HI_LO = f'indices = "illustrious"\n{RAMP}'
NO_RAMP = 'count = "hilo"'
HEADER = "hand,dealer,index,from_index,below_index\n"
# From the ace to the ten, as their authors published them.
TAGS = {
    "hilo": [-1, 1, 1, 1, 1, 1, 0, 0, 0, -1],
    "ko": [-1, 1, 1, 1, 1, 1, 1, 0, 0, -1],
    "zen": [-1, 1, 1, 2, 2, 2, 1, 0, 0, -2],
    "hi-opt-2": [0, 1, 1, 2, 2, 1, 1, 0, 0, -2],
    "omega-2": [0, 1, 1, 2, 2, 2, 1, 0, -1, -2],
    "halves": [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1],
}


def swept(plan, rounds, vary=None, seed=1, **rules):
    player = f"Me:1000:1:{write('plan.toml', plan)}"
    setup = api.blackjack_setup([player], table="casino", total_rounds=rounds, seed=seed, **rules)
    return api.sweep(api.open(":memory:"), setup, vary or {}).rows


def plain_counter(tags, decks):
    """The plan of the test below, stated again as a Python strategy."""

    def count(view):
        running = sum(tags[card.min_value - 1] for card in view.seen)
        if in_a_deck := 4 * sum(tags[:9]) + 16 * tags[9]:
            return floor(running - in_a_deck * (decks - 1))
        return floor(running * 52 / view.cards_left)

    def decide(view):
        cell = view.total, view.soft, view.dealer_shows
        if "split" in view.legal and cell == (20, False, 6):
            return "split" if count(view) >= 2 else "stand"
        if view.basic == "split":
            return "split"
        if "surrender" in view.legal and cell == (15, False, 10):
            return "surrender" if count(view) >= 1 else "hit"
        if cell == (16, False, 10) and view.basic != "surrender":
            return "stand" if count(view) >= 0 else "hit"
        if cell == (11, False, 11):
            return "double" if count(view) >= -1 and "double" in view.legal else "hit"
        return view.basic

    decide.bet = lambda view: 0 if count(view) < -2 else 25 if count(view) >= 2 else 10
    decide.insure = lambda view: count(view) >= 3
    return decide


@pytest.mark.sampled
@pytest.mark.parametrize("name", TAGS)
def test_a_plan_plays_as_its_plain_restatement(name):
    Path("plans").mkdir()
    rows = "insurance,A,3,Y,N\nTT,6,2,P,S\nhard 15,10,1,R,\n16,T,0,Stand,Hit\nhard 11,A,-1,Dh,H\n"
    write("plans/mine.csv", HEADER + rows)
    count = f"tags = {TAGS[name]}" if name == "halves" else f'count = "{name}"'
    write("plans/plan.toml", f'{count}\nindices = "mine.csv"\n[bets]\n-3 = 0\n-2 = 1\n+2 = 2.5\n')
    rules = {"table": "casino", "decks": 3, "surrender": "late", "rounds": 2500, "seed": 4}
    for strategy in ("plans/plan.toml", plain_counter(TAGS[name], decks=3)):
        api.simulate(api.open(), api.blackjack_setup([("Me", 90000, 10, strategy)], **rules))
    bets = "SELECT round_no, bet_cents, net_cents FROM blackjack_bets WHERE run_id = ?"
    assert query(bets, 1) == query(bets, 2)
    assert {bet for _, bet, _ in query(bets, 1)} == {0, 1000, 2500}


def test_a_plan_is_stored_with_its_files_and_listed(cli):
    cli("blackjack", "chart", "--table=casino", "--output=chart.csv")
    write("index.csv", HEADER + "hard 16,10,0,S,H\n")
    write("plan.toml", f'count = "zen"\nchart = "chart.csv"\nindices = "index.csv"\n{RAMP}')
    players = "--player=Me:9000:5:plan.toml", "--player=You:9000:hilo-0-5:basic"
    report = cli("blackjack", "simulate", "--table=casino", "--rounds=99", "--seed=1", *players).out
    assert max(map(len, report.splitlines())) <= 80
    for name in ("chart.csv", "index.csv", "plan.toml"):
        Path(name).unlink()
    cli("verify")
    assert cli("report", 1).out == report
    listed = cli("runs").out
    assert "Me=plan.toml@" in listed
    assert " (Zen, 1 index play, bets -99:1 +2:2 +3:4 +4:8 +5:12)" in listed
    assert "You=basic (hilo-0-5)" in listed


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ('count = "hi-hi"', "key count: 'hi-hi' is not one of"),
        ("count = hilo", "is not TOML"),
        ('cuont = "zen"', "key 'cuont'"),
        ("tags = [1, -1]", "key tags: there are 2 tags"),
        ('count = "zen"\ntags = [1]', "not both"),
        ('chart = "lost.csv"', "key chart: "),
        ('indices = "bad.csv"', "key indices: bad.csv, line 2: 'hard 61' is no hand"),
        ("[bets]\n2 = -1", "key bets.2: a bet is 0 or more"),
        ("[bets]\n1.5 = 2", "key bets.1: a count is a whole number"),
        ('[bets]\n1 = 1\ncount = "ko"', "must come above the line [bets]"),
        ("[bets]\n1 = 0", "would never play"),
    ],
)
def test_a_mistake_in_a_plan_gets_its_file_key_and_cause(cli, plan, message):
    write("bad.csv", HEADER + "hard 61,10,0,S,H\n")
    player = f"--player=Me:100:1:{write('plan.toml', plan)}"
    error = " ".join(cli("blackjack", "simulate", player, code=2).err.split())
    assert "plan.toml" in error
    assert message in error


def test_a_file_with_only_bet_plays_basic(cli):
    write("mine.py", "def bet(view):\n    return view.bet\n")
    for strategy in ("basic", "mine.py"):
        player = f"--player=Me:9000:5:{strategy}"
        cli("blackjack", "simulate", "--table=casino", "--rounds=300", "--seed=1", player)
    draws = "SELECT round_no, seat, card_no FROM draws WHERE run_id = ?"
    assert query(draws, 1) == query(draws, 2)
    assert "deciding by basic" in cli("report", 2).out
    assert "mine.py defines no decide" in cli("sweep", "--vary=Dealer=9,mine.py", code=2).err
    assert query("SELECT * FROM sweeps") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plan", "surrender", "win", "error", "deviation"),
    [
        (HI_LO, "none", 1.139, 0.010, 3.029),
        (HI_LO, "late", 1.459, 0.009, 2.975),
        (HI_LO.replace("-99", "-2 = 0\n-1"), "late", 1.943, 0.009, 2.912),
        (f'count = "zen"\n{RAMP}', "none", 1.621, 0.015, 4.748),
    ],
)
def test_earnings_against_a_separate_simulation(plan, surrender, win, error, deviation):
    """The references are from 1,000 million rounds in C."""
    [row] = swept(plan, 3 * 10**7, surrender=surrender)
    ours = (row["win_per_100_high"] - row["win_per_100"]) / 1.96
    assert row["win_per_100"] == pytest.approx(win, abs=3 * hypot(ours, error))
    assert row["sd_per_round"] == pytest.approx(deviation, abs=0.015)


def test_a_counters_figures_follow_from_the_stored_bets(cli):
    write("plan.toml", HI_LO.replace("-99", "-1 = 0\n0"))
    player = "--player=Me:400:1:plan.toml"
    cli("blackjack", "simulate", "--table=casino", "--total-rounds=20000", "--seed=2", player)
    rounds = query(
        "SELECT true_count, bet_cents / 100.0, net_cents / 100.0 "
        "FROM blackjack_bets JOIN blackjack_shoes USING (run_id, round_no)"
    )
    nets = [net for *_, net in rounds]
    mean, variance = fmean(nets), stdev(nets) ** 2
    assert (len(nets), mean > 0) == (20000, True)
    [row] = cli("report", 1, "--format=json").json["tally"]
    expected = {
        "win_per_100": 100 * mean,
        "sd_per_round": variance**0.5,
        "n0": variance / mean**2,
        "score": 1e6 * mean**2 / variance,
        "risk_of_ruin": exp(-2 * mean * 400 / variance),
    }
    assert {key: row[key] for key in expected} == pytest.approx(expected)
    at_3 = [net / bet for count, bet, net in rounds if count == 3]
    [found] = (result for result in row["by_count"] if result["count"] == 3)
    figures = [found[key] for key in ("share", "edge", "variance")]
    assert figures == pytest.approx([len(at_3) / 20000, fmean(at_3), pvariance(at_3)])
    text = cli("report", 1).out
    assert text.index(f"Me wins {100 * mean:.2f} per 100 rounds") < text.index("FINAL TALLY")
    assert "Ruined in" not in text
    assert f"Sat out {sum(bet == 0 for _, bet, _ in rounds):,} rounds" in text
    assert "SCORE" in cli("compare", 1).out
    page = cli("report", 1, "--format=html").out
    assert "Return of Me by true count" in page
    assert "Range of bankrolls over time for Me" in page


def test_a_loser_has_no_score_and_is_sure_of_ruin():
    [row] = swept(NO_RAMP, 10**6)
    assert (row["n0"], row["score"], row["risk_of_ruin"]) == (None, None, 1)


def test_a_seat_that_always_sits_out_is_reported(cli):
    write("plan.toml", "[bets]\n39 = 0\n40 = 1")
    player = "--player=Me:9:1:plan.toml"
    for command in ("simulate", "sweep"):
        options = "--table=casino", "--trials=30", player
        assert "Me sat out every round" in cli("blackjack", command, *options).out
        cli("runs")
    cli("report", 1, "--format=html")
    cli("sweeps", "show", 1, "--format=html")


def test_plans_are_ranked_by_score_and_not_by_the_return(cli):
    """Betting only at +7 has the best return for each unit, and earns little."""
    write("timid.toml", 'indices = "illustrious"\n[bets]\n6 = 0\n7 = 1\n')
    write("bold.toml", HI_LO.replace("-99", "0 = 0\n1"))
    options = "--table=casino", "--player=Me:1000:1:basic", "--total-rounds=2e7", "--seed=1"
    text = cli("blackjack", "sweep", *options, "--vary=Me=timid.toml,bold.toml,basic").out
    assert text.startswith("Me=bold.toml is best by SCORE, beyond chance. Me wins ")
    assert max(map(len, text.splitlines())) <= 80
    timid, bold, flat = cli("sweeps", "show", 1, "--format=json").json
    assert timid["return_per_unit_bet"] > bold["return_per_unit_bet"]
    assert [row["standing"] for row in (bold, timid, flat)] == ["best", None, None]
    assert flat["difference"] < timid["difference"]
    assert [row["value"] for row in api.sweep_report(api.open(), 1).best] == ["bold.toml"]
    [listed] = api.sweeps(api.open())
    assert (listed["measure"], listed["result"]) == ("score", pytest.approx(bold["score"]))
    gap = timid["score"] - bold["score"]
    assert timid["difference_low"] < gap < timid["difference_high"] < 0
    assert timid["difference"] == pytest.approx(gap)
    rows = list(csv.DictReader(io.StringIO(cli("sweeps", "show", 1, "--format=csv").out)))
    assert float(rows[1]["score"]) == bold["score"]
    assert "SCORE of each plan" in cli("sweeps", "show", 1, "--format=html").out


def test_two_counters_sweeps_are_compared_by_score(cli):
    write("timid.toml", "[bets]\n4 = 0\n5 = 1\n")
    write("bold.toml", "[bets]\n0 = 0\n1 = 1\n2 = 2\n3 = 4\n4 = 8\n")
    size = "--total-rounds=4e6", "--seed=1", "--format=json"
    timid, bold = (
        cli("blackjack", "sweep", f"--player=Me:1000:1:{plan}.toml", *size).json[0]
        for plan in ("timid", "bold")
    )
    [row] = cli("compare", "sweep:1", "sweep:2", "--format=json").json
    assert row["measure"] == "score"
    assert row["difference"] == pytest.approx(bold["score"] - timid["score"])


def test_each_group_of_plans_has_its_own_table_and_axes_are_priced_in_score(cli):
    vary = "--vary=decks=2,6", "--vary=penetration=0.5,0.85"
    player = "--player=Me:1000:hilo-0-2-4-8:basic"
    text = cli("blackjack", "sweep", player, *vary, "--total-rounds=2e6", "--seed=1").out
    assert text.count("Ranked by SCORE, with 95% intervals, at penetration=") == 2
    result = api.sweep_report(api.open(), 1)
    scores = {tuple(row["settings"].values()): row["score"] for row in result.rows}
    gaps = [scores[6, cut] - scores[2, cut] for cut in result.sweep.grid.varied["penetration"]]
    assert result.worth[0]["difference"] == pytest.approx(fmean(gaps))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_scaling_the_bet_ties_on_score(seed):
    rows = swept(HI_LO, 10**6, {"Me.bet": [5, 10, 25]}, seed)
    assert [row["standing"] for row in rows] == ["as good"] * 3


def test_a_martingale_gets_no_standing_by_score():
    rows = swept(NO_RAMP, 10**6, {"Me.bet": ["hilo-1-9", "martingale-1"]})
    assert [row["standing"] for row in rows] == [None, None]


@pytest.mark.slow
def test_ramp_says_when_none_is_within_the_risk(cli):
    asked = "--bankroll=500", "--bet=10", "--spread=12", "--total-rounds=1e7", "--seed=1"
    assert cli("blackjack", "ramp", *asked).out.startswith(
        "No ramp is within a lifetime risk of 5%."
    )


@pytest.mark.slow
def test_the_intervals_cover_as_they_claim():
    """The mean of all the samples stands for the truth."""
    bets = {"Me.bet": ["hilo-0-1-2-3", "hilo-0-1-1-6"]}
    samples = [swept(NO_RAMP, 400_000, bets, seed, decks=1) for seed in range(150)]
    wins = [fmean(rows[n]["win_per_100"] for rows in samples) for n in (0, 1)]
    deviations = [fmean(rows[n]["sd_per_round"] for rows in samples) for n in (0, 1)]
    scores = [100 * (win / deviation) ** 2 for win, deviation in zip(wins, deviations, strict=True)]
    covered = {"win_per_100": 0, "score": 0, "win_difference": 0, "difference": 0}
    for rows in samples:
        rival = int(rows[1]["difference"] is not None)
        truths = wins[rival], scores[rival], *(of[rival] - of[1 - rival] for of in (wins, scores))
        for key, truth in zip(covered, truths, strict=True):
            covered[key] += rows[rival][f"{key}_low"] <= truth <= rows[rival][f"{key}_high"]
    assert all(135 <= times < 150 for times in covered.values()), covered


@pytest.mark.parametrize(
    "other", ["--trials=5", "--rounds=5", "--precision=1%", "--vary=rounds=1,2"]
)
def test_total_rounds_stands_alone(cli, other):
    assert "but not both" in cli("blackjack", "sweep", "--total-rounds=9", other, code=2).err


def test_with_total_rounds_nobody_goes_broke(cli):
    options = "--player=Me:10:10:stand-on-21", "--total-rounds=12,000", "--format=json"
    [row] = cli("blackjack", "sweep", *options).json
    assert (row["wins"] + row["ties"] + row["losses"], row["ruin_rate"]) == (12000, None)
    assert "ruin rate" not in cli("sweeps", "show", 1, "--full").out


def test_the_best_ramp_is_kellys_where_no_limit_binds():
    """Kelly's bet is the bankroll times edge / variance, and its risk of ruin is e to the -2."""
    edges = {1: 0.005, 2: 0.01, 3: 0.02}
    results = [{"count": n, "share": 0.1, "edge": e, "variance": 1.25} for n, e in edges.items()]
    limits = RampLimits(1_000_000, exp(-2), spread=50, chip=100, max_bet=10**9)
    bets = best_ramp(results, limits).bets
    assert [bets[2], bets[3]] == pytest.approx([8000, 16000], rel=0.02)
    # The win hardly depends on the least bet, which takes up the risk that whole chips leave.
    win = sum(edges[count] * bet for count, bet in bets.items())
    assert win == pytest.approx(0.005 * 4000 + 0.01 * 8000 + 0.02 * 16000, rel=0.01)


@pytest.mark.slow
def test_ramp_writes_a_plan_and_tests_it_on_fresh_shuffles(cli):
    Path("old").mkdir()
    write("old/mine.csv", HEADER + "insurance,A,3,Y,N\n")
    write("old/plan.toml", 'indices = "mine.csv"\n')
    table = "--decks=2", "--total-rounds=2e7", "--seed=1"
    asked = "--plan=old/plan.toml", "--bankroll=20000", "--spread=1-8", "--chip=5", "--risk=10%"
    [found] = cli("blackjack", "ramp", *asked, *table, "--format=json").json
    bets = list(found["bets"].values())
    assert bets == sorted(bets)
    assert bets[-1] == 8 * bets[0]
    assert all(bet % 5 == 0 for bet in bets)
    assert found["risk_of_ruin"] == pytest.approx(0.1, abs=0.025)
    needed = 20000 * log(0.1) / log(found["risk_of_ruin"])
    assert found["bankroll_needed"] == pytest.approx(needed, abs=1)
    assert tomllib.loads(Path("ramp.toml").read_text())["indices"] == "old/mine.csv"

    player = f"--player=Me:20000:{found['bet']}:ramp.toml"
    [again] = cli("blackjack", "sweep", "--table=casino", player, *table, "--format=json").json
    assert again["win_per_100"] == found["win_per_100"]
    own = "--plan=ramp.toml", f"--bet={found['bet']}", "--bankroll=900", "--risk=10%"
    text = " ".join(cli("blackjack", "ramp", *own, *table).out.split())
    assert text.startswith("The lifetime risk is above the 10% asked for.")
    assert f"takes a bankroll of {found['bankroll_needed']:,}." in text
    assert "already exists" in cli("blackjack", "ramp", *asked, *table, code=2).err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--spread=1-2", "--natural-pays=6:5"], "No ramp with this spread wins"),
        (["--spread=0-12"], "--sit-out"),
        (["--spread=8", "--risk=100%"], "--risk is a share"),
        (["--spread=8", "--bet=7", "--chip=5"], "whole chips"),
        (["--spread=8", "--output=plan.toml"], "--write"),
        ([], "Give a --spread"),
    ],
)
def test_ramp_refuses(cli, options, message):
    given = "--bankroll=9000", "--total-rounds=1e6", "--seed=1", *options
    assert message in " ".join(cli("blackjack", "ramp", *given, code=2).err.split())
    assert not Path("ramp.toml").exists()


@pytest.mark.parametrize("command", ["simulate", "sweep"])
@pytest.mark.parametrize(("decks", "fits"), [(1, False), (2, False), (3, True), (6, True)])
def test_the_illustrious_indices_are_said_not_to_fit_one_or_two_decks(cli, command, decks, fits):
    player = "--player=Me:9000:10:illustrious"
    done = cli("blackjack", command, player, f"--decks={decks}", "--rounds=5", "--trials=2")
    assert ("`blackjack indices`" in " ".join((done.out + done.err).split())) != fits
