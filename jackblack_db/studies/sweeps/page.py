"""A sweep as a page."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jackblack_db.core.charts import Plot, Series
from jackblack_db.core.pages import Page, Section, VerdictCell
from jackblack_db.core.text import capitalised
from jackblack_db.output.html import page_html
from jackblack_db.output.tables import Row
from jackblack_db.stats.ranking import BEYOND_CHANCE, COULD_BE_CHANCE
from jackblack_db.studies.sweeps.answer import SweepFormatter, sweep_answer
from jackblack_db.studies.sweeps.grid import describe_settings
from jackblack_db.studies.sweeps.report import (
    AGAINST_THE_LEADER,
    BAR_HEADING,
    VERDICT,
    commands_section,
    detail_sections,
    main_sections,
    points_section,
)
from jackblack_db.studies.sweeps.results import SweepResult

_MOST_SLICES = 4
_MOST_MAIN_ROWS = 30
_MOST_ROWS = 2_000


def sweep_page(result: SweepResult) -> str:
    """Return a sweep as one self-contained HTML page."""
    return page_html(page_of_sweep(result))


def page_of_sweep(result: SweepResult, *, commands: bool = False) -> Page:
    """With `commands`, it lists the command of every point, and otherwise only the leader's."""
    sweep, stored = SweepFormatter(result), result.sweep
    facts = {"varied": " ".join(sweep.grid.describe()), **stored.inputs().facts}
    page = Page(
        f"{facts['game']}, sweep {stored.id}" + (f": {stored.label}" if stored.label else ""),
        facts | {"tags": list(stored.tags), "note": stored.note},
        notes=[note for note in result.notes if note not in result.warnings],
        answer=" ".join([sweep_answer(sweep), *result.warnings]),
    )
    if not result.rows:
        return page
    sections = [_styled_section(s, sweep) for s in main_sections(sweep, _MOST_MAIN_ROWS)]
    charts = result.lead.charts if result.lead else _charts(sweep)
    page = replace(page, sections=sections, charts=list(charts))
    if len(result.rows) > _MOST_ROWS:
        too_many = f"The {len(result.rows):,} rows are too many for a page; use --format csv."
        return replace(page, notes=[*page.notes, too_many])
    details = [
        *detail_sections(sweep),
        commands_section(sweep) if commands else _one_command(sweep),
    ]
    if len(sweep.rows) > _MOST_MAIN_ROWS and not result.lead:
        # The main table had no room for every point's difference.
        details.insert(0, _styled_section(points_section(sweep, None), sweep))
    return replace(page, details=details)


def _one_command(sweep: SweepFormatter) -> Section:
    section = commands_section(sweep)
    if len(sweep.rows) == 1:
        return section
    point_no = (sweep.leader(sweep.best) if sweep.best else sweep.result.rows[0])["point"]
    return section._replace(
        title=f"{section.title}; --commands lists them all",
        rows=[row for row in section.rows if row[0] == point_no],
    )


def _styled_section(section: Section, sweep: SweepFormatter) -> Section:
    """Drop the text's bars, which the charts replace, and style the differences as verdicts."""

    def styled(heading: str, cell: str) -> VerdictCell | str:
        if heading == VERDICT and cell == COULD_BE_CHANCE:
            return VerdictCell(cell, "chance")
        if heading == VERDICT and cell == BEYOND_CHANCE:
            # In a contest, every difference is from the best value.
            return VerdictCell(cell, "worse" if sweep.counting.is_contest else "differs")
        is_difference = heading in AGAINST_THE_LEADER.values()
        if not (is_difference and sweep.is_finished) or cell in ("", "best"):
            return cell
        return VerdictCell(cell, "chance" if cell.endswith("as good") else "worse")

    kept = {
        index: heading for index, heading in enumerate(section.columns) if heading != BAR_HEADING
    }
    rows = [[styled(heading, str(row[n])) for n, heading in kept.items()] for row in section.rows]
    return Section(section.title, list(kept.values()), rows)


def _charts(sweep: SweepFormatter) -> Iterator[Plot]:
    result, title = sweep.result, capitalised(sweep.main.label)
    if sweep.focus.axis is not None:
        yield from _heatmaps(sweep)
        yield from _curves(sweep, sweep.focus.axis)
        return
    rows = sweep.player_rows if sweep.player else result.rows[:1]
    names = [row["name"] if sweep.player else "all" for row in rows]
    yield _interval_plot(sweep, title, "player", names, rows)
    if result.seats:
        seats = [str(row["seat"]) for row in result.seats]
        yield _interval_plot(sweep, f"{title} by seat", "seat", seats, result.seats)


def _slices(sweep: SweepFormatter, fixed: Sequence[str]) -> Iterator[tuple[str, list[Row]]]:
    """Yield a title and the rows for each of a few evenly spaced settings of the `fixed` axes."""
    slices = defaultdict(list)
    for row in sweep.rows:
        slices[describe_settings({axis: row["settings"][axis] for axis in fixed})].append(row)
    step = math.ceil(len(slices) / _MOST_SLICES)
    for settings, rows in list(slices.items())[::step]:
        yield f"{sweep.title}, with {settings}" if settings else sweep.title, rows


def _curves(sweep: SweepFormatter, axis: str) -> Iterator[Plot]:
    """Plot the main figure along the axis: as a line if its values are whole numbers."""
    main, label = sweep.main, _axis_label(sweep, axis)
    for title, rows in _slices(sweep, sweep.other_axes):
        if not all(isinstance(value, int) for value in sweep.grid.varied[axis]):
            names = [str(row["settings"][axis]) for row in rows]
            yield _interval_plot(sweep, title, label, names, rows)
            continue
        rows.sort(key=lambda row: row["settings"][axis])
        series = _series(sweep, [row["settings"][axis] for row in rows], rows, "band")
        yield Plot("lines", title, label, main.label, series, main.is_percentage)


def _interval_plot(
    sweep: SweepFormatter, title: str, label: str, names: Sequence[str], rows: Sequence[Row]
) -> Plot:
    series = _series(sweep, names, rows, "interval")
    # An exact figure is an interval of no width.
    series = [each if each.low else replace(each, low=each.y, high=each.y) for each in series]
    return Plot("intervals", title, sweep.main.label, label, series, sweep.main.is_percentage)


def _series(
    sweep: SweepFormatter, places: Sequence[object], rows: Sequence[Row], spread: str
) -> list[Series]:
    """Return the played figures, and any exact ones. `spread` names the error in the legend."""
    main = sweep.main
    keys = main.name, main.key("low"), main.key("high"), main.key("exact")
    values, lows, highs, exact = ([row[key] for row in rows] for key in keys)
    best = [x for x, row in zip(places, rows, strict=True) if row.get("standing") == "best"]
    label = "played" if set(lows) == {None} else f"played, with its 95% {spread}"
    played = Series(label, places, values, lows, highs, best)
    if set(exact) == {None}:
        return [played]
    return [played, Series(sweep.counting.exact_label, places, exact)]


def _heatmaps(sweep: SweepFormatter) -> Iterator[Plot]:
    """Plot the focus axis against the next one, for a few settings of any further axes."""
    if not sweep.other_axes:
        return
    main, varied = sweep.main, sweep.grid.varied
    across, (down, *fixed) = str(sweep.focus.axis), sweep.other_axes
    labels = _axis_label(sweep, across), _axis_label(sweep, down)
    figures = [row[main.name] for row in sweep.rows if row[main.name] is not None]
    scale = (min(figures), max(figures)) if figures else None
    for title, rows in _slices(sweep, fixed):
        cells = {(row["settings"][across], row["settings"][down]): row for row in rows}
        series = []
        for y in varied[down]:
            # An unfinished sweep has no row for some points.
            line = {x: cells.get((x, y), {}) for x in varied[across]}
            values = [row.get(main.name) for row in line.values()]
            best = [x for x, row in line.items() if row.get("standing") == "best"]
            series.append(Series(str(y), varied[across], values, best=best))
        yield Plot("heatmap", title, *labels, series, main.is_percentage, main.label, z_range=scale)


def _axis_label(sweep: SweepFormatter, axis: str) -> str:
    seat = sweep.grid.seat_of(axis)
    has_max_hits = seat and all(hits[seat - 1] for hits in sweep.grid.points.values())
    return f"max hit of {axis}" if has_max_hits else axis
