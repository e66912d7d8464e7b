"""A sweep as a page."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from jackblack_db.core.charts import Chart, Series, series_of
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Record
from jackblack_db.experiments.results import SweepResult
from jackblack_db.render.pages.html import page_html
from jackblack_db.render.text import sweep_report

_MOST_SLICES = 4


_MOST_SWEEP_ROWS = 2_000


def sweep_page(result: SweepResult) -> str:
    """A sweep as one self-contained HTML page."""
    notes = [sweep_report.sweep_title(result), *result.notes]
    details = [sweep_report.rates_section(result), sweep_report.commands_section(result)]
    if len(result.rows) > _MOST_SWEEP_ROWS:
        details = []
        notes.append(f"The {len(result.rows):,} rates are too many for a page; use --format csv.")
    charts = [*_heatmaps(result), *_curves(result)]
    sections = [sweep_report.best_section(result)]
    return page_html(Page(f"Sweep {result.sweep.id}", {}, None, sections, notes, charts, details))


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
        series = [series_of(label, rows, "max_hit", "win_rate", "win_low", "win_high")]
        if rows[0]["win_exact"] is not None:
            series.append(series_of("exact, with replacement", rows, "max_hit", "win_exact"))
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
