"""The plots on the page of a Blackjack run."""

from dataclasses import replace

from sqlalchemy import Connection, func, select

from jackblack_db.core.pages import Plot, Series
from jackblack_db.core.runs import Run
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.blackjack.counting.earnings import earnings_plots
from jackblack_db.games.blackjack.measures import (
    final_bankrolls,
    player_tallies,
)
from jackblack_db.games.blackjack.rules import TARGET, Rules
from jackblack_db.store.queries.aggregates import (
    final_totals,
    first_trial_series,
    totals_chart,
    win_rate_chart,
)
from jackblack_db.store.schema.game_models import BlackjackBetRow as BetRow
from jackblack_db.store.schema.game_models import BlackjackMoveRow as MoveRow
from jackblack_db.store.schema.models import HandRow

_MOST_BINS = 16
_ROUND_NUMBERS = [digit * 10**power for power in range(20) for digit in (1, 2, 5)]


def plots(connection: Connection, run: Run, summary: Summary) -> list[Plot]:
    found: list[Plot] = []
    for row, player in zip(player_tallies(summary), run.players, strict=False):
        if row["by_count"]:
            found += earnings_plots(player.name, player, row)
    found.append(_bankroll_over_time(connection, run))
    if run.trials > 1:
        found.append(_spread_of_bankrolls(connection, run))
    found.append(win_rate_chart(connection, run, "rounds"))
    found.append(_final_totals(connection, run))
    return found


def _final_totals(connection: Connection, run: Run) -> Plot:
    """A seat that split has no total of its own, so each of its hands counts in its place."""
    of_splits = select(MoveRow.seat, MoveRow.total).join(HandRow)
    of_splits = of_splits.where(MoveRow.run_id == run.id, HandRow.total.is_(None))
    chart = totals_chart(connection, run, TARGET, final_totals(run).union_all(of_splits).subquery())
    if Rules.read(run.rules).split_hands == 1:
        return chart
    return replace(chart, title=f"{chart.title}, with each hand of a split counted")


def _bankroll_over_time(connection: Connection, run: Run) -> Plot:
    bankrolls = first_trial_series(connection, run, BetRow, BetRow.bankroll_cents / 100.0)
    title = "Bankroll over time, in the first sitting" if run.trials > 1 else "Bankroll over time"
    return Plot("lines", title, "round", "bankroll", bankrolls)


def _spread_of_bankrolls(connection: Connection, run: Run) -> Plot:
    """Plot each player's final bankrolls, in bins whose width is a round number of cents."""
    finals = final_bankrolls(run).c
    least, most = connection.execute(select(func.min(finals.value), func.max(finals.value))).one()
    width = next(width for width in _ROUND_NUMBERS if most // width - least // width < _MOST_BINS)
    # SQLite divides towards 0, so a bankroll in debt is first measured from the lowest bin.
    above_first = (finals.value - least // width * width) // width
    query = select(finals.subject, above_first, func.count())
    rows = connection.execute(query.group_by(finals.subject, above_first))
    shares = {(seat, least // width + n): count / run.trials for seat, n, count in rows}
    bins = range(least // width, most // width + 1)
    labels = [f"{bin_no * width / 100:.12g}" for bin_no in bins]
    series = [
        Series(player.name, labels, [shares.get((seat, bin_no), 0) for bin_no in bins])
        for seat, player in enumerate(run.players[:-1], 1)
    ]
    title, x_label = "Spread of final bankrolls", "final bankroll, from this to the next"
    return Plot("histograms", title, x_label, "share of sittings", series, are_rates=True)
