"""A log of real sessions: reading it, judging its luck, and keeping it."""

import csv
import shutil
from pathlib import Path

import pytest
from numpy import interp
from scipy.stats import kstest

import jackblack_db as api
from jackblack_db.games.blackjack.review.log_files import sessions_in
from tests.games.test_blackjack_habits import plan
from tests.helpers import DB, query, write

LOG = """\
date,casino,hours,result
2026-03-01,Riverside,3.5,-420
2026-03-08,Riverside,2,+1150.50
2026-03-09,Quay,1.25,0
"""
READ = [(350, -42000), (200, 115050), (125, 0)]
LUCK = ("blackjack", "luck", "log.csv", "--player=Me:9000:10:basic", "--total-rounds=1e4")


@pytest.fixture(autouse=True)
def _few_histories(monkeypatch, request):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr("jackblack_db.games.blackjack.review.luck._FEWEST_HISTORIES", 5)


def read(content, **rules):
    return sessions_in(Path(write("log.csv", content)), api.blackjack_setup(**rules))


@pytest.mark.parametrize(
    "content",
    [
        LOG,
        LOG.replace("\n", "\r\n").encode("utf-8-sig"),
        LOG.replace(",", "\t").encode("utf-16"),
        LOG.replace(",", ";").replace(".", ",").replace("+1150,50", "1.150,50 €"),
        LOG.replace("-420", "(420)").replace("+1150.50", '"$1,150.50"').replace(",0\n", ", $ - \n"),
        LOG.replace("-420", "−$420").replace("3.5", "3:30").replace("1.25", "1h 15m"),
        f"My year,,,\n,,,\n{LOG.title()},,,\nTotal,,6.75,730.50\n,,,0\n",
        f"{LOG},,6.75,730.5\n",
        LOG.replace("2026-03-09", "Subtotal,,5.5,730.50\n2026-03-09") + "Grand total:,,,730.50",
        LOG.replace("Quay", "total disaster"),
        LOG.replace("2026-03-09", ""),
        LOG.replace("2026-03-09", ",60/h,5.5,730.5\nApril,,,\n2026-03-09") + "Summe,,6.75,730.5",
        LOG.replace("result\n", "result\n,,6.75,730.5\n"),
        f"{LOG}2026,Total,6.75,730.5",
        "Hours,Mins,Buy in,Rebuy,Out\n3,30,100,400,80\n2,120,0,,1150.5\n1,15,5,,5",
        "Hands,Buy-in ($),Cash out\n350,500,80\n200,1000,2150.5\n125,300,300\n675,1800,2530.5",
        "Win/Loss,Running total,Minutes\n-420,-420,210\n1150.5,730.5,120\n0,730.5,75",
    ],
)
def test_a_log_is_read_as_a_spreadsheet_saves_it(content):
    assert [(one.rounds, one.result_cents) for one in read(content)] == READ


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (LOG.replace("-420", "lost a lot"), "line 2.*not an amount"),
        (LOG.replace("-420", ""), "line 2.*no result"),
        (LOG.replace("3.5", ""), "line 2.*neither hours"),
        (LOG.replace("3.5", "-3.5"), "line 2"),
        (LOG.replace("+1150.50", "1,150.50"), "line 3.*more cells"),
        (LOG.replace("-420", '"-420,5"'), "decimal comma"),
        ("hours;result\n2;1.150", "line 2.*thousands or decimals"),
        (f"{LOG}Total,,6.75,700\n", "line 5.*730.50, not 700.00"),
        (f"{LOG},,9,730.50\n", "line 5.*hours add up to 6.75"),
        (f"{LOG}Average,,2.25,243.5\n", "line 5.*neither a session"),
        ("hours,buy-in,cash-out,result\n2,100,300,250", "line 2.*200.00"),
        ("hours,result,decks\n2,5,6\n2,5,nine", "line 3.*--decks"),
        ("hours,profit,net\n2,5,6", "Both 'profit' and 'net'"),
        ("hours,Profit ($),Losses\n2,5,6", "column each"),
        ("hours,result\n1,5\n2,6\n3,11\n1,0", "line 4.*sum of the rows above"),
        (f"{LOG}Per hour,,1,108\n", "line 5.*neither a session"),
        ("duration,result\n90,5", "line 2.*no unit"),
        ("hours,result\n3 30,5", "line 2"),
        ("hours,hands,result\n3,2,5", "line 2.*2 rounds in 3 hours"),
        ("hours,result (units)\n3,5", "no row of headings"),
        ("date,result\n1,2", "no row of headings"),
        ("hours,result\n", "no sessions"),
    ],
)
def test_what_cannot_be_read_is_named_and_nothing_is_stored(content, cause):
    with pytest.raises(api.InputError, match=cause):
        api.luck(api.open(), write("log.csv", content), api.blackjack_setup())
    assert not DB.exists()


def test_a_row_may_have_its_own_table_bet_and_pace():
    content = "hours,result,Soft 17,bet,rounds-per-hour,who\n2,5,H17,$25,60,Al\n2,5,,,,"
    own, usual = read(content, rounds_per_hour=80)
    assert own.overrides == {"soft_17": "hit", "bet": "25.00", "rounds_per_hour": 60}
    assert (own.rounds, own.notes, usual.rounds, usual.overrides) == (120, {"who": "Al"}, 160, {})


@pytest.mark.slow
def test_each_row_expects_what_its_own_table_gives():
    write("log.csv", "rounds,result,table,bet\n30000,0,,\n30000,0,classroom,20")
    setup = api.blackjack_setup(seed=1, soft_17="hit", reshuffle="every-round")
    first, second = api.luck(api.open(), "log.csv", setup, total_rounds=30_000_000).sessions
    for row, bet, table in ((first, 10, "casino"), (second, 20, "classroom")):
        [exact] = api.odds(api.blackjack_setup(table=table, soft_17="hit"))
        expected = 30000 * bet * exact["return_per_unit_bet"]
        assert row["expected"] == pytest.approx(expected, abs=30000 * bet * 0.0012)


@pytest.mark.slow
def test_the_reference(cli):
    """A separate simulation in C gives 2,278 ± 20 and 4,284."""
    write("log.csv", "hours,result\n" + "4,-60\n" * 50)
    options = f"--player=Me:10000:10:{plan('')}", "--format=json"
    [row] = cli("blackjack", "luck", "log.csv", *options).json
    assert (row["sessions"], row["rounds"], row["result"]) == (50, 20000, -3000)
    assert row["expected"] == pytest.approx(2278, abs=3 * 64)
    assert row["sd"] == pytest.approx(4284, rel=0.005)
    assert row["percentile"] == pytest.approx(0.11, abs=0.01)
    assert row["more_hours"] == pytest.approx(200 * (2 * row["sd"] / row["expected"]) ** 2 - 200)


@pytest.mark.slow
@pytest.mark.parametrize(("rounds", "sessions"), [(60, 1), (300, 3)])
def test_the_percentile_is_uniform_over_simulated_logs(rounds, sessions):
    """A log's percentile rises with its result, so a few logs show where all the others fall."""
    player, table = f"Me:10000:1:{plan('')}", {"rounds": rounds, "credit": "yes"}
    api.simulate(api.open(), api.blackjack_setup([player], trials=400 * sessions, seed=7, **table))
    each_log = "SELECT sum(net_cents) FROM blackjack_bets GROUP BY (round_no - 1) / ? ORDER BY 1"
    results = [net for (net,) in query(each_log, rounds * sessions)]
    percentiles = []
    for result in (known := [results[0], *results[20::40], results[-1]]):
        write(
            "log.csv",
            f"rounds,result\n{rounds},{result / 100}\n" + f"{rounds},0\n" * (sessions - 1),
        )
        setup = api.blackjack_setup([player], seed=1)
        found = api.luck(api.open(":memory:"), "log.csv", setup, total_rounds=10**6)
        percentiles.append(found.totals["percentile"])
    assert kstest(interp(results, known, percentiles), "uniform").pvalue > 0.01


@pytest.mark.slow
def test_a_few_rounds_are_not_taken_to_be_normal():
    """About 48% of rounds are lost and 9% pushed, where a normal curve puts half at or below 0."""
    write("log.csv", "rounds,result\n1,0")
    found = api.luck(api.open(), "log.csv", api.blackjack_setup(seed=1), total_rounds=10**6)
    assert found.totals["percentile"] == pytest.approx(0.566, abs=0.012)


def test_a_log_is_a_study_like_any_other(cli):
    write("log.csv", LOG.replace("Quay", "=1+1 <b>"))
    [first] = cli(*LUCK, "--label=spring", "--format=json").json
    assert (first["sessions"], first["rounds"], first["result"]) == (3, 675, 730.5)
    assert cli("report", "spring", "--format=json").json == [first]
    assert [api.report(api.open(), "log:1").totals] == [first]
    [row] = csv.DictReader(cli("report", "log:1", "--format=csv").out.splitlines())
    assert float(row["expected"]) == first["expected"]
    [(expected,)] = query("SELECT sum(expected_cents) / 100 FROM log_sessions")
    assert expected == pytest.approx(first["expected"])
    assert query("SELECT kind, name, value FROM results") == [("log", "Me", 100 * 730.5 / 675)]
    assert "log:1" in cli("list", "--where=players = 'Me'").out
    assert "<b>" not in cli("report", "log:1", "--format=html").out.partition("<main>")[2]
    _, running = api.report(api.open(), "log:1").page().charts[0].series
    assert (running.x, running.y) == ([0, 3.5, 5.5, 6.75], [0, -420, 730.5, 730.5])
    cli("export", "log:1", "--output=out")
    assert len(Path("out/log_sessions.csv").read_text("utf-8").splitlines()) == 4
    cli("verify", "log:1")
    query("UPDATE log_sessions SET expected_cents = 5")
    cli("verify", "log:1", code=1)
    cli("delete", "spring", "--yes")
    assert query("SELECT count(*) FROM log_sessions") == [(0,)]


def test_a_longer_file_counts_no_session_twice(cli):
    def stored(db=DB):
        return query("SELECT log_id, count(*) FROM log_sessions GROUP BY log_id", db=db)

    write("log.csv", LOG)
    cli(*LUCK)
    shutil.copy(DB, "laptop.db")
    write("log.csv", LOG + "2026-03-09,Quay,1.25,0\n2026-03-15,Quay,1,75\n")
    for bankroll in (9000, 9805):
        cli(*LUCK, f"--player=Me:{bankroll}:10:basic")
        assert stored() == [(1, 5)]
    for _ in range(2):
        cli("merge", DB, "--db=laptop.db")
        assert stored("laptop.db") == [(1, 5)]
    here, there = (cli("report", "log:1", "--format=json", "--db", db) for db in (DB, "laptop.db"))
    assert here.json == there.json
    write("log.csv", LOG.replace("-420", "-440"))
    assert "delete log:1" in cli(*LUCK).err
    assert stored() == [(1, 5), (2, 3)]
    assert [row["result"] for row in cli("compare", "log:1", "log:2", "--format=json").json] == [
        805.5,
        710.5,
    ]


def test_another_trip_with_a_like_session_is_another_log(cli):
    for name, rows in (("jan", "5 Jan,2,-500"), ("jun", "1 Jun,3,200\n2 Jun,2,-500")):
        cli(*LUCK[:2], write(f"{name}.csv", f"date,hours,result\n{rows}"), *LUCK[3:])
    assert query("SELECT log_id, date FROM log_sessions") == [
        (1, "5 Jan"),
        (2, "1 Jun"),
        (2, "2 Jun"),
    ]


def test_a_martingale_is_refused(cli):
    write("log.csv", LOG)
    assert "martingale" in cli(*LUCK, "--player=Me:900:martingale-5:basic", code=2).err
