"""The charts of a page on Blackjack."""

from sqlalchemy import Connection, func, select

from jackblack_db.core.charts import Plot, Series, series_of
from jackblack_db.core.runs import Run
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.blackjack.measures import RETURN, final_bankrolls, true_count_label
from jackblack_db.games.blackjack.rules import TARGET
from jackblack_db.store.queries.series import first_trial_series, totals_chart, win_rate_chart
from jackblack_db.store.schema.game_models import BlackjackBetRow as Bet

_MOST_BINS = 16


def charts(connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    bankrolls = first_trial_series(connection, run, Bet, Bet.bankroll_cents / 100.0)
    title = "Bankroll over time" + (", in the first sitting" if run.trials > 1 else "")
    found = [Plot("lines", title, "round", "bankroll", bankrolls)]
    if run.trials > 1:
        found.append(_spread_of_bankrolls(connection, run))
    for row in (row for row in summary.tally if "by_true_count" in row):
        keys = "true_count", RETURN.name, RETURN.key("low"), RETURN.key("high")
        series = [series_of("return", row["by_true_count"], *keys)]
        title = f"Return of {row['name']} by true count"
        ticks = {count: true_count_label(count) for count in series[0].x if count % 3 == 0}
        found.append(Plot("lines", title, "true count", "return", series, True, x_ticks=ticks))
    found.append(win_rate_chart(connection, run, "rounds"))
    return [*found, totals_chart(connection, run, TARGET)]


def _spread_of_bankrolls(connection: Connection, run: Run) -> Plot:
    finals = final_bankrolls(run).c
    least, most = connection.execute(select(func.min(finals.value), func.max(finals.value))).one()
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if most // step - least // step < _MOST_BINS)
    query = select(finals.subject, finals.value // step, func.count())
    rows = connection.execute(query.group_by(finals.subject, finals.value // step))
    shares = {(seat, number): count / run.trials for seat, number, count in rows}
    bins = range(least // step, most // step + 1)
    labels = [f"{number * step / 100:.12g}" for number in bins]
    series = [
        Series(player.name, labels, [shares.get((seat, number), 0) for number in bins])
        for seat, player in enumerate(run.players[:-1], 1)
    ]
    title, x_label = "Spread of final bankrolls", "final bankroll, from this to the next"
    return Plot("histograms", title, x_label, "share of sittings", series, are_rates=True)
