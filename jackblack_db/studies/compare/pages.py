"""Comparisons and leaderboards as pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jackblack_db.core.charts import MOST_SERIES, Plot, series_of
from jackblack_db.core.pages import Page
from jackblack_db.engine.registry import game_of
from jackblack_db.output.html import page_html
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE
from jackblack_db.studies.compare.answers import comparison_answer, leaderboard_answer, run_name
from jackblack_db.studies.compare.leaderboard import Leaderboard, LeaderboardRow, pooled_column
from jackblack_db.studies.compare.report import (
    common_inputs,
    comparison_notes,
    comparison_sections,
    leaderboard_sections,
)
from jackblack_db.studies.compare.runs import Comparison, ComparisonRow

_MOST_BARS = 30


def comparison_page(comparison: Comparison) -> str:
    """Return a comparison as one self-contained HTML page."""
    return page_html(page_of_comparison(comparison))


def leaderboard_page(rows: Leaderboard | Sequence[LeaderboardRow]) -> str:
    """Return a leaderboard as one self-contained HTML page."""
    board = rows if isinstance(rows, Leaderboard) else Leaderboard(rows)
    return page_html(page_of_leaderboard(board))


def page_of_comparison(comparison: Comparison) -> Page:
    runs, notes = comparison.runs, comparison_notes(comparison)
    title = f"{', '.join(map(run_name, runs))} compared"
    if len(runs) == 1:
        title = f"the players of {run_name(runs[0])} compared"
    elif len(runs) > MOST_SERIES:
        title = f"{len(runs)} runs compared"
        notes = [*notes, f"The charts show the first {MOST_SERIES} runs."]
    return Page(
        f"{game_of(runs[0]).shown_name}: {title}",
        common_inputs(comparison).facts,
        answer=comparison_answer(comparison),
        sections=list(comparison_sections(comparison)),
        notes=notes,
        charts=list(_interval_charts(comparison)),
    )


def page_of_leaderboard(board: Leaderboard) -> Page:
    by = pooled_column(board[0])
    label = by.replace("_", " ")
    scored = [row for row in board if row["value"] is not None]
    charts = []
    for size in dict.fromkeys(row["player_count"] for row in scored):
        rows = [row for row in scored if row["player_count"] == size][:_MOST_BARS]
        bars = [series_of("", rows, by, "value")]
        title = f"Leaders at tables of {size}"
        charts.append(
            Plot("bars", title, board.measure.label, label, bars, board.measure.is_percentage)
        )
    return Page(
        f"{board.game} leaderboard by {label}" if board.game else f"Leaderboard by {label}",
        answer=" Warning: ".join([leaderboard_answer(board), *board.warnings]),
        sections=list(leaderboard_sections(board)),
        charts=charts,
    )


def _interval_charts(comparison: Comparison) -> Iterator[Plot]:
    """Yield a chart for each of the players' measures, with a series for each run."""
    of_players = [row for row in comparison.measures if row["player"] is not None]
    for name in dict.fromkeys(row["measure"] for row in of_players):
        measure = game_of(comparison.runs[0]).report.measures[name]
        rows = [row for row in of_players if row["measure"] == name]
        leaders = _clear_leaders(comparison, rows, measure)
        series = []
        for run in comparison.runs[:MOST_SERIES]:
            of_run = [row for row in rows if row["run_id"] == run.id]
            best = [row["player"] for row in leaders if row["run_id"] == run.id]
            points = series_of(run_name(run), of_run, "player", "value", "low", "high")
            series.append(replace(points, best=best))
        title = measure.label.capitalize()
        if any(row["low"] is not None for row in rows):
            title += ", with 95% intervals"
        yield Plot("intervals", title, measure.label, "player", series, measure.is_percentage)


def _clear_leaders(
    comparison: Comparison, rows: Sequence[ComparisonRow], measure: Measure
) -> list[ComparisonRow]:
    """Find each player's best run, or a lone run's best player, where no lead could be chance.

    Later runs are tested only against the first, so of three or more only the first can lead.
    """
    first_id = comparison.runs[0].id
    contests, wins = Counter[object](), Counter[object]()
    for test in comparison.between or rows:
        if test["measure"] == measure.name and test["against"] is not None:
            one, other = (test["run_id"], test["player"]), (first_id, test["against"])
            contests.update([one, other])
            gain = measure.direction * (test["difference"] or 0)
            if test["verdict"] == BEYOND_CHANCE and gain:
                wins[one if gain > 0 else other] += 1
    contests_needed = max(len(comparison.runs) - 1, 1)

    def is_leader(row: ComparisonRow) -> bool:
        entrant = row["run_id"], row["player"]
        return contests[entrant] >= contests_needed and wins[entrant] == contests[entrant]

    return list(filter(is_leader, rows))
