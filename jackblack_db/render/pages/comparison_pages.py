"""Comparisons and leaderboards as pages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jackblack_db.analysis.comparison import REAL, Compared, Comparison
from jackblack_db.analysis.leaderboard import Leaderboard
from jackblack_db.core.charts import MOST_SERIES, Plot, series_of
from jackblack_db.core.measures import Measure
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Record
from jackblack_db.engine.registry import game_of
from jackblack_db.render.pages.html import page_html
from jackblack_db.render.text import comparison as compared
from jackblack_db.render.text.answers import comparison_answer, leaderboard_answer, run_name

_MOST_BARS = 30


def comparison_page(comparison: Comparison) -> str:
    """A comparison as one self-contained HTML page."""
    return page_html(page_of_comparison(comparison))


def leaderboard_page(rows: Leaderboard | Sequence[Record]) -> str:
    """A leaderboard as one self-contained HTML page."""
    return page_html(
        page_of_leaderboard(rows if isinstance(rows, Leaderboard) else Leaderboard(rows))
    )


def page_of_comparison(comparison: Comparison) -> Page:
    runs, notes = comparison.runs, compared.notes(comparison)
    title = f"Runs {', '.join(str(run.id) for run in runs)} compared"
    if len(runs) == 1:
        title = f"The players of run {runs[0].id} compared"
    elif len(runs) > MOST_SERIES:
        title = f"{len(runs)} runs compared"
        notes = [*notes, f"The charts show the first {MOST_SERIES} runs."]
    return Page(
        title,
        answer=comparison_answer(comparison),
        sections=list(compared.sections(comparison)),
        notes=notes,
        charts=list(_interval_charts(comparison)),
    )


def page_of_leaderboard(board: Leaderboard) -> Page:
    _, by, *_ = board[0]
    label = by.replace("_", " ")
    scored = [row for row in board if row["win_rate"] is not None]
    charts = []
    for size in dict.fromkeys(row["player_count"] for row in scored):
        rows = [row for row in scored if row["player_count"] == size][:_MOST_BARS]
        bars = [series_of("", rows, by, "win_rate")]
        charts.append(Plot("bars", f"Leaders at tables of {size}", "win rate", label, bars, True))
    return Page(
        f"Leaderboard by {label}",
        answer=" Warning: ".join([leaderboard_answer(board), *board.warnings]),
        sections=list(compared.leaderboard_sections(board)),
        charts=charts,
    )


def _interval_charts(comparison: Comparison) -> Iterator[Plot]:
    of_players = [row for row in comparison.measures if row["player"] is not None]
    for name in dict.fromkeys(row["measure"] for row in of_players):
        measure = game_of(comparison.runs[0]).report.measures[name]
        rows = [row for row in of_players if row["measure"] == name]
        series = [
            series_of(
                run_name(run),
                [row for row in rows if row["run_id"] == run.id],
                *("player", "value", "low", "high"),
            )
            for run in comparison.runs[:MOST_SERIES]
        ]
        has_intervals = any(row["low"] is not None for row in rows)
        title = measure.label.capitalize() + ", with 95% intervals" * has_intervals
        best = _clear_leaders(comparison, rows, measure)
        marked = [
            replace(one, best=[row["player"] for row in best if row["run_id"] == run.id])
            for run, one in zip(comparison.runs, series, strict=False)
        ]
        yield Plot("intervals", title, measure.label, "player", marked, measure.kind == "rate")


def _clear_leaders(
    comparison: Comparison, rows: Sequence[Compared], measure: Measure
) -> list[Compared]:
    """Each player's best run, or a lone run's best player, if it beats every rival beyond chance.

    Later runs are tested only against the first, so of three or more only the first can lead.
    """
    first_id = comparison.runs[0].id
    rivals, beaten = Counter[object](), Counter[object]()
    for test in comparison.between or rows:
        if test["measure"] == measure.name and test["against"] is not None:
            one, other = (test["run_id"], test["player"]), (first_id, test["against"])
            rivals.update([one, other])
            gain = measure.direction * (test["difference"] or 0)
            if test["verdict"] == REAL and gain:
                beaten[one if gain > 0 else other] += 1
    fewest = max(len(comparison.runs) - 1, 1)
    return [
        row
        for row in rows
        if beaten[row["run_id"], row["player"]] == rivals[row["run_id"], row["player"]] >= fewest
    ]
