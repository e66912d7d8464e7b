"""A sweep as a page."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from jackblack_db.core.charts import Plot, Series
from jackblack_db.core.pages import Page, Section, Verdict
from jackblack_db.core.runs import Record
from jackblack_db.experiments.grid import describe_settings
from jackblack_db.experiments.pilot import is_in_points
from jackblack_db.experiments.results import SweepResult
from jackblack_db.render.pages.html import page_html
from jackblack_db.render.text.sweep_answer import Reading, capitalised
from jackblack_db.render.text.sweep_report import (
    AGAINST_THE_BEST,
    AGAINST_THE_HIGHEST,
    BAR,
    commands_section,
    every_figure,
    main_sections,
)

_MOST_SLICES = 4
_MOST_MAIN_ROWS = 30
_MOST_ROWS = 2_000


def sweep_page(result: SweepResult) -> str:
    """A sweep as one self-contained HTML page."""
    return page_html(page_of_sweep(result))


def page_of_sweep(result: SweepResult) -> Page:
    reading, sweep = Reading(result), result.sweep
    facts = {"varied": sweep.grid.describe(), **reading.constants}
    page = Page(
        f"Sweep {sweep.id}",
        facts | {"tags": list(sweep.tags), "note": sweep.note},
        notes=[reading.inputs, *(note for note in result.notes if note not in result.warnings)],
        answer=" ".join([reading.answer, *result.warnings]),
    )
    if not result.rows:
        return page
    sections = [_for_a_page(s, reading) for s in main_sections(reading, _MOST_MAIN_ROWS)]
    page = replace(page, sections=sections, charts=list(_charts(reading)))
    if len(result.rows) > _MOST_ROWS:
        too_many = f"The {len(result.rows):,} rows are too many for a page; use --format csv."
        return replace(page, notes=[*page.notes, too_many])
    return replace(page, details=[*every_figure(reading), commands_section(reading)])


def _for_a_page(section: Section, reading: Reading) -> Section:
    """Charts take the place of the text's bars, and a shortfall gets the look of a verdict."""
    kept = [place for place, heading in enumerate(section.columns) if heading != BAR]
    judged = () if reading.sweep.unfinished else (AGAINST_THE_BEST, AGAINST_THE_HIGHEST)
    looks = {n: _verdict for n in kept if section.columns[n] in judged}
    rows = [[looks.get(n, str)(row[n]) for n in kept] for row in section.rows]
    return Section(section.title, [section.columns[n] for n in kept], rows)


def _verdict(cell: str) -> Verdict | str:
    if cell in ("", "best"):
        return cell
    return Verdict(cell, "chance" if cell.endswith("as good") else "worse")


def _charts(reading: Reading) -> Iterator[Plot]:
    result, title = reading.result, capitalised(reading.main.label)
    if reading.focus.axis is not None:
        yield from _heatmaps(reading)
        yield from _curves(reading, reading.focus.axis)
        return
    rows = result.rows if reading.name else result.rows[:1]
    names = [row["name"] if reading.name else "all" for row in rows]
    yield _intervals(reading, title, "player", names, rows)
    if result.seats:
        seats = [str(row["seat"]) for row in result.seats]
        yield _intervals(reading, f"{title} by seat", "seat", seats, result.seats)


def _slices(reading: Reading, fixed: Sequence[str]) -> Iterator[tuple[str, list[Record]]]:
    """A title and the subject's rows, for a few settings of the `fixed` axes."""
    slices = defaultdict(list)
    for row in reading.rows:
        slices[describe_settings({axis: row["settings"][axis] for axis in fixed})].append(row)
    every = -(-len(slices) // _MOST_SLICES)
    for setting, rows in islice(slices.items(), 0, None, every):
        yield capitalised(reading.subject) + (setting and f", with {setting}"), rows


def _curves(reading: Reading, axis: str) -> Iterator[Plot]:
    main, label = reading.main, _axis_label(reading, axis)
    for title, rows in _slices(reading, reading.others):
        if not all(isinstance(value, int) for value in reading.grid.varied[axis]):
            yield _intervals(reading, title, label, [str(r["settings"][axis]) for r in rows], rows)
            continue
        rows.sort(key=lambda row: row["settings"][axis])
        series = _series(reading, [row["settings"][axis] for row in rows], rows, "band")
        yield Plot("lines", title, label, main.label, series, is_in_points(main))


def _intervals(
    reading: Reading, title: str, label: str, names: Sequence[str], rows: Sequence[Record]
) -> Plot:
    series = _series(reading, names, rows, "interval")
    # An exact figure is an interval of no width.
    series = [each if each.low else replace(each, low=each.y, high=each.y) for each in series]
    return Plot("intervals", title, reading.main.label, label, series, is_in_points(reading.main))


def _series(
    reading: Reading, places: Sequence[object], rows: Sequence[Record], spread: str
) -> list[Series]:
    main = reading.main
    keys = main.name, main.key("low"), main.key("high"), main.key("exact")
    values, lows, highs, exact = ([row[key] for row in rows] for key in keys)
    best = [x for x, row in zip(places, rows, strict=True) if row.get("standing") == "best"]
    label = "played" if set(lows) == {None} else f"played, with its 95% {spread}"
    played = Series(label, places, values, lows, highs, best)
    if set(exact) == {None}:
        return [played]
    return [played, Series(reading.counting.exact_label, places, exact)]


def _heatmaps(reading: Reading) -> Iterator[Plot]:
    if not reading.others:
        return
    main, varied = reading.main, reading.grid.varied
    across, (down, *fixed) = str(reading.focus.axis), reading.others
    labels = _axis_label(reading, across), _axis_label(reading, down)
    for title, rows in _slices(reading, fixed):
        cells = {(row["settings"][across], row["settings"][down]): row for row in rows}
        series = [
            Series(
                str(y),
                varied[across],
                [cells.get((x, y), {}).get(main.name) for x in varied[across]],
                best=[x for x in varied[across] if cells.get((x, y), {}).get("standing") == "best"],
            )
            for y in varied[down]
        ]
        yield Plot("heatmap", title, *labels, series, is_in_points(main), main.label)


def _axis_label(reading: Reading, axis: str) -> str:
    seat = reading.grid.seat_of(axis)
    has_max_hits = seat and all(hits[seat - 1] for hits in reading.grid.points.values())
    return f"max hit of {axis}" if has_max_hits else axis
