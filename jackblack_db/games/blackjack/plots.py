"""The plots on the page of a Blackjack run."""

from sqlalchemy import Connection, func, select

from jackblack_db.core.charts import Plot, Series, series_of
from jackblack_db.core.runs import Run
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.blackjack.measures import (
    RETURN,
    PlayerTally,
    final_bankrolls,
    player_tallies,
    true_count_label,
)
from jackblack_db.games.blackjack.rules import TARGET
from jackblack_db.store.queries.series import first_trial_series, totals_chart, win_rate_chart
from jackblack_db.store.schema.game_models import BlackjackBetRow as BetRow

_MOST_BINS = 16
_ROUND_NUMBERS = [digit * 10**power for power in range(20) for digit in (1, 2, 5)]


def plots(connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    found = [_bankroll_over_time(connection, run)]
    if run.trials > 1:
        found.append(_spread_of_bankrolls(connection, run))
    card_counters = (row for row in player_tallies(summary) if "by_true_count" in row)
    found += map(_return_by_true_count, card_counters)
    found.append(win_rate_chart(connection, run, "rounds"))
    found.append(totals_chart(connection, run, TARGET))
    return found


def _bankroll_over_time(connection: Connection, run: Run) -> Plot:
    bankrolls = first_trial_series(connection, run, BetRow, BetRow.bankroll_cents / 100.0)
    title = "Bankroll over time, in the first sitting" if run.trials > 1 else "Bankroll over time"
    return Plot("lines", title, "round", "bankroll", bankrolls)


def _return_by_true_count(row: PlayerTally) -> Plot:
    keys = "true_count", RETURN.name, RETURN.key("low"), RETURN.key("high")
    returns = series_of("return", row["by_true_count"], *keys)
    title = f"Return of {row['name']} by true count"
    ticks = {count: true_count_label(count) for count in returns.x if count % 3 == 0}
    return Plot("lines", title, "true count", "return", [returns], are_rates=True, x_ticks=ticks)


def _spread_of_bankrolls(connection: Connection, run: Run) -> Plot:
    """Plot each player's final bankrolls, in bins whose width is a round number of cents."""
    finals = final_bankrolls(run).c
    least, most = connection.execute(select(func.min(finals.value), func.max(finals.value))).one()
    width = next(width for width in _ROUND_NUMBERS if most // width - least // width < _MOST_BINS)
    query = select(finals.subject, finals.value // width, func.count())
    rows = connection.execute(query.group_by(finals.subject, finals.value // width))
    shares = {(seat, bin_no): count / run.trials for seat, bin_no, count in rows}
    bins = range(least // width, most // width + 1)
    labels = [f"{bin_no * width / 100:.12g}" for bin_no in bins]
    series = [
        Series(player.name, labels, [shares.get((seat, bin_no), 0) for bin_no in bins])
        for seat, player in enumerate(run.players[:-1], 1)
    ]
    title, x_label = "Spread of final bankrolls", "final bankroll, from this to the next"
    return Plot("histograms", title, x_label, "share of sittings", series, are_rates=True)
