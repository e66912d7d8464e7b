import pytest

import jackblack_db as api
from jackblack_db.engine.registry import game_named
from tests.helpers import query


def charts_of(setup):
    run = api.simulate(api.open(), setup)
    report = game_named(run.game).report
    with api.open().reading() as connection:
        summary = report.summarise(connection, run)
        return summary, report.charts(connection, run, summary)


def test_jackblacks_charts_agree_with_its_rows():
    summary, (totals, win_rate) = charts_of(api.jackblack_setup(trials=20, seed=1))
    bust_rates = query("SELECT avg(busted) FROM hands GROUP BY seat")
    for seat, row in enumerate(summary.tally):
        played = row["wins"] + row["ties"] + row["losses"]
        running = win_rate.series[seat]
        assert (running.x[-1], running.y[-1]) == (played, row["wins"] / played)
        assert len(running.x) <= 200 < played
        shares = totals.series[seat]
        assert (shares.x[-1], shares.y[-1]) == ("bust", *bust_rates[seat])
        assert sum(shares.y) == pytest.approx(1)


def test_the_bankroll_chart_follows_the_bets():
    _, (bankroll, *_) = charts_of(api.blackjack_setup(["A:9000:1:basic"], rounds=700, seed=1))
    [series] = bankroll.series
    stored = dict(query("SELECT round_no, bankroll_cents / 100.0 FROM blackjack_bets"))
    assert list(series.y) == [stored[round_no] for round_no in series.x]
    assert series.x[-1] == 700


def test_wars_charts_count_finished_games_and_at_most_ten_players():
    _, (held, lengths, _) = charts_of(api.war_setup(13, trials=7, seed=1, max_turns=300))
    assert query("SELECT count(*) FROM trials WHERE ending = 'winner'") == [(6,)]
    assert (len(held.series), sum(lengths.series[0].y)) == (10, 6)
