"""Comparisons, odds and sweeps as pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from jackblack_db.analysis.compare import Comparison
from jackblack_db.analysis.sweep_results import SweepResult
from jackblack_db.core.charts import MOST_SERIES, Chart, Series
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.text import counted
from jackblack_db.render import comparison as compared
from jackblack_db.render import strategy
from jackblack_db.render.html import Page, page_html
from jackblack_db.render.numbers import heading, with_percentages
from jackblack_db.render.tables import Section

_MOST_SLICES = 4
_MOST_SWEEP_ROWS = 2_000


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
    table = [list(with_percentages(row).values()) for row in rows]
    _, by, *_ = columns = list(rows[0])
    by_size = defaultdict(list)
    for row in rows:
        by_size[row["player_count"]].append(row)
    charts = (
        Chart(
            "bars",
            f"Leaders at tables of {size}",
            "win rate",
            heading(by),
            [_series("", found[:30], by, "win_rate")],
            True,
        )
        for size, found in by_size.items()
    )
    sections = [Section("Pooled tallies", list(map(heading, columns)), table)]
    return page_html(Page(f"Leaderboard by {heading(by)}", sections=sections, charts=charts))


def odds_page(setup: Setup, rows: Sequence[Record]) -> str:
    """The rows of `odds` or of `equilibria` as one self-contained HTML page."""
    facts = {
        "deck": f"{setup.deck.source} ({counted(len(setup.deck), 'card')})",
        "symbols": setup.rules["symbols"],
    }
    notes = [strategy.ABOUT_ODDS]
    if "max_hits" in rows[0]:
        return page_html(
            Page("Equilibria", facts, None, strategy.equilibrium_sections(rows), notes)
        )
    curves = [
        Series(row["name"], *zip(*row["win_by_max_hit"].items(), strict=True)) for row in rows
    ]
    chances, totals = strategy.odds_sections(rows)
    title = "Each player's chance to win, if they alone changed their max hit"
    chart = Chart("lines", title, "max hit", "exact chance to win", curves, are_rates=True)
    return page_html(Page("Exact odds", facts, None, [chances], notes, [chart], [totals]))


def sweep_page(result: SweepResult) -> str:
    """A sweep as one self-contained HTML page."""
    notes = [strategy.sweep_title(result), *result.notes]
    details = [strategy.rates_section(result), strategy.commands_section(result)]
    if len(result.rows) > _MOST_SWEEP_ROWS:
        details = []
        notes.append(f"The {len(result.rows):,} rates are too many for a page; use --format csv.")
    charts = [*_heatmaps(result), *_curves(result)]
    sections = [strategy.best_section(result)]
    return page_html(Page(f"Sweep {result.sweep.id}", {}, None, sections, notes, charts, details))


def _series(label: str, rows: Sequence[Record], *keys: str) -> Series:
    return Series(label, *([row[key] for row in rows] for key in keys))


def _interval_charts(comparison: Comparison) -> Iterator[Chart]:
    of_players = [row for row in comparison.measures if row["player"] is not None]
    for measure in dict.fromkeys(row["measure"] for row in of_players):
        rows = [row for row in of_players if row["measure"] == measure]
        series = [
            _series(
                compared.run_name(run),
                [row for row in rows if row["run_id"] == run.id],
                *("player", "value", "low", "high"),
            )
            for run in comparison.runs[:MOST_SERIES]
        ]
        name = heading(measure)
        has_intervals = any(row["low"] is not None for row in rows)
        title = name.capitalize() + ", with 95% intervals" * has_intervals
        yield Chart("intervals", title, name, "player", series, measure.endswith("_rate"))


def _slices(result: SweepResult, free: int) -> Iterator[tuple[str, list[Record]]]:
    """The first varied player's rows, for a few settings of those after the first `free`."""
    grid = result.sweep.grid
    fixed = grid.varied_seats[free:]
    slices = defaultdict(list)
    for row in result.rows:
        if row["seat"] == grid.varied_seats[0]:
            slices[tuple(grid.points[row["point"]][seat - 1] for seat in fixed)].append(row)
    every = -(-len(slices) // _MOST_SLICES) or 1
    for setting, rows in islice(slices.items(), 0, None, every):
        others = zip(list(grid.varied)[free:], setting, strict=True)
        yield "".join(f", with {name} at {max_hit}" for name, max_hit in others), rows


def _curves(result: SweepResult) -> Iterator[Chart]:
    for setting, rows in _slices(result, free=1):
        has_band = rows[0]["win_low"] is not None
        label = "played, with its 95% band" if has_band else "played"
        series = [_series(label, rows, "max_hit", "win_rate", "win_low", "win_high")]
        if rows[0]["win_exact"] is not None:
            series.append(_series("exact, with replacement", rows, "max_hit", "win_exact"))
        title = f"Win rate of {rows[0]['name']}{setting}"
        yield Chart("lines", title, "max hit", "win rate", series, are_rates=True)


def _heatmaps(result: SweepResult) -> Iterator[Chart]:
    grid = result.sweep.grid
    if len(grid.varied) < 2:
        return
    (name, across), (rival, down), *_ = grid.varied.items()
    for setting, rows in _slices(result, free=2):
        rival_seat = grid.varied_seats[1]
        rates = {
            (r["max_hit"], grid.points[r["point"]][rival_seat - 1]): r["win_rate"] for r in rows
        }
        series = [Series(str(y), across, [rates.get((x, y)) for x in across]) for y in down]
        labels = f"max hit of {name}", f"max hit of {rival}"
        yield Chart("heatmap", f"Win rate of {name}{setting}", *labels, series, True, "win rate")
