"""The charts of a report on War."""

from math import ceil

from sqlalchemy import Connection, func, select

from jackblack_db.core.charts import MOST_SERIES, Plot, Series
from jackblack_db.core.runs import Run
from jackblack_db.engine.reporting import Summary
from jackblack_db.games.war.measures import game_results
from jackblack_db.store.queries.aggregates import pairs
from jackblack_db.store.queries.series import first_trial_series, win_rate_chart
from jackblack_db.store.schema.models import HandRow, TrialRow

_MOST_BARS = 20
_BAR_WIDTHS = [step * 10**power for power in range(6) for step in (1, 2, 5)]


def charts(connection: Connection, run: Run, _summary: Summary) -> list[Plot]:
    title = "Cards held in the first game"
    if len(run.players) > MOST_SERIES:
        title += f" (the {MOST_SERIES} who lasted longest)"
    held = first_trial_series(connection, run, HandRow, HandRow.total)
    return [
        Plot("lines", title, "turn", "cards held", held),
        _game_lengths(connection, run),
        win_rate_chart(connection, run, "games", game_results(run)),
    ]


def _game_lengths(connection: Connection, run: Run) -> Plot:
    of_run = TrialRow.run_id == run.id
    longest = connection.scalar(select(func.max(TrialRow.round_count)).where(of_run)) or 1
    width = next(width for width in _BAR_WIDTHS if width * _MOST_BARS >= longest)
    bar = (TrialRow.round_count - 1) // width
    games = pairs(connection, select(bar, func.count()).where(of_run).group_by(bar))
    bars = range(ceil(longest / width))
    series = Series("", [f"{(n + 1) * width:,}" for n in bars], [games.get(n, 0) for n in bars])
    return Plot(
        "histograms",
        "Game lengths",
        f"turns, rounded up to a multiple of {width:,}",
        "games",
        [series],
    )
