"""Comparisons and leaderboards as pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from jackblack_db.analysis.comparison import Comparison
from jackblack_db.core.charts import MOST_SERIES, Chart, series_of
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.engine.registry import game_named
from jackblack_db.render.pages.html import page_html
from jackblack_db.render.text import comparison as compared


def comparison_page(comparison: Comparison) -> str:
    """A comparison as one self-contained HTML page."""
    inputs, *figures = compared.sections(comparison)
    runs = comparison.runs
    title = f"Runs {', '.join(str(run.id) for run in runs)} compared"
    notes = compared.notes(comparison)
    if len(runs) > MOST_SERIES:
        title = f"{len(runs)} runs compared"
        notes = [*notes, f"The charts show the first {MOST_SERIES} runs."]
    charts = _interval_charts(comparison)
    return page_html(Page(title, sections=[inputs], notes=notes, charts=charts, details=figures))


def leaderboard_page(rows: Sequence[Record]) -> str:
    """A leaderboard as one self-contained HTML page."""
    table = [list(compared.with_percentages(row).values()) for row in rows]
    _, by, *_ = columns = list(rows[0])
    by_size = defaultdict(list)
    for row in rows:
        by_size[row["player_count"]].append(row)
    charts = (
        Chart(
            "bars",
            f"Leaders at tables of {size}",
            "win rate",
            _spaced(by),
            [series_of("", found[:30], by, "win_rate")],
            True,
        )
        for size, found in by_size.items()
    )
    sections = [Section("Pooled tallies", list(map(_spaced, columns)), table)]
    return page_html(Page(f"Leaderboard by {_spaced(by)}", sections=sections, charts=charts))


def _interval_charts(comparison: Comparison) -> Iterator[Chart]:
    of_players = [row for row in comparison.measures if row["player"] is not None]
    for measure in dict.fromkeys(row["measure"] for row in of_players):
        rows = [row for row in of_players if row["measure"] == measure]
        series = [
            series_of(
                compared.run_name(run),
                [row for row in rows if row["run_id"] == run.id],
                *("player", "value", "low", "high"),
            )
            for run in comparison.runs[:MOST_SERIES]
        ]
        declared = game_named(comparison.runs[0].game).measures[measure]
        name = declared.label
        has_intervals = any(row["low"] is not None for row in rows)
        title = name.capitalize() + ", with 95% intervals" * has_intervals
        yield Chart("intervals", title, name, "player", series, declared.kind == "rate")


def _spaced(name: str) -> str:
    return name.replace("_", " ")
