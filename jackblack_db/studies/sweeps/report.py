"""The one description of a sweep: its tables and charts."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from jackblack_db.core.pages import (
    BarCell,
    Command,
    Excerpt,
    FigureCell,
    InText,
    Page,
    Plot,
    Section,
    Series,
    VerdictCell,
    section_of,
)
from jackblack_db.core.text import capitalised, counted
from jackblack_db.engine.registry import game_of
from jackblack_db.output.result import Detail
from jackblack_db.output.tables import Row, fits, text_tables
from jackblack_db.stats.measures import NO_FIGURE, TIE_RATE, Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE, COULD_BE_CHANCE
from jackblack_db.studies.sweeps.answer import (
    SweepFindings,
    SweepFormatter,
    margin_of_error,
    sweep_answer,
)
from jackblack_db.studies.sweeps.grid import describe_settings

_BAR, _EXACT, _VERDICT = "", "exact", "verdict"
_BRIEF_ROWS = 12
_WIDEST_LIST = 20
_MOST_SLICES = 4
_STANDING_MARKS = {"best": "*", "as good": "~"}

_Columns = dict[str, Sequence[object]]
"""The cells of each column, by its heading."""


def describe_sweep(result: SweepFindings, detail: Detail) -> Page:
    sweep, stored = SweepFormatter(result), result.sweep
    facts = {"varied": " ".join(sweep.grid.describe()), **stored.inputs().facts}
    page = Page(
        f"{facts['game']}, sweep {stored.id}" + (f": {stored.label}" if stored.label else ""),
        facts | {"tags": list(stored.tags), "note": stored.note},
        answer=sweep_answer(sweep),
        warnings=result.warnings,
        notes=[note for note in result.notes if note not in result.warnings],
    )
    if result.rows:
        charts = [] if sweep.lead else list(_charts(sweep))
        page = replace(
            page,
            sections=list(_main_sections(sweep)),
            charts=[*charts, *(result.lead.charts if result.lead else ())],
            more=partial(_detail_sections, sweep),
            commands=_commands_section(sweep, of_every_point=detail.commands),
        )
    return replace(page, closing=list(_closing(sweep, page, detail)))


def _closing(sweep: SweepFormatter, page: Page, detail: Detail) -> Iterator[str]:
    stored = sweep.result.sweep
    yield from sweep.input_sentences()
    # The notes that are not warnings are about exact figures.
    if page.notes and (detail.full or any(_EXACT in t.columns for t in text_tables(page))):
        yield from page.notes
    if stored.tags:
        yield f"Tags: {', '.join(stored.tags)}"
    yield from (stored.note or "").splitlines()
    if not (detail.full or detail.commands):
        yield f"For more: report sweep:{stored.id} --full, or --commands to store the cards."


def _main_sections(sweep: SweepFormatter) -> Iterator[Section]:
    """Yield the tables that support the answer."""
    result = sweep.result
    if result.worth:
        yield _worth_section(sweep)
    if not sweep.lead:
        if sweep.focus.axis is None:
            yield from _one_point_sections(sweep)
        else:
            yield _summary_section(sweep) or _points_section(sweep)
    if result.lead:
        yield from result.lead.sections
    if result.seats:
        yield _seats_section(sweep)


def _summary_section(sweep: SweepFormatter) -> Section | None:
    """Sum up a grid of several axes, if it has too many points for a row each."""
    if sweep.lead or not sweep.other_axes or len(sweep.rows) <= _BRIEF_ROWS:
        return None
    if (section := _matrix_section(sweep) or _leaders_section(sweep)) is None:
        return None
    in_text = section.in_text._replace(when="brief")
    if len(section.rows) > _BRIEF_ROWS:
        title = f"{section.title}; {_BRIEF_ROWS} of {len(section.rows):,} rows"
        in_text = in_text._replace(excerpt=Excerpt(title, slice(_BRIEF_ROWS)))
    return section._replace(in_text=in_text)


def _worth_section(sweep: SweepFormatter) -> Section:
    rows, title = sweep.result.worth, "What each axis is worth, averaged over the others"

    def bare(value: float) -> str:
        return sweep.number(sweep.objective, value, sign="+").rstrip("%")

    table: _Columns = {
        "change": [f"{row['axis']}={row['value']}" for row in rows],
        "from": [str(row["against"]) for row in rows],
        "for": [str(row["name"]) for row in rows],
        "difference": list(map(sweep.difference, rows)),
        _VERDICT: [_verdict(sweep, row) or NO_FIGURE for row in rows],
        "range": [f"{bare(row['least'])} to {bare(row['most'])}" for row in rows],
    }
    if len(set(table["for"])) == 1:
        del table["for"]
    in_text = InText(optional=["range"], aligned=["difference"])
    if len(rows) >= _BRIEF_ROWS:
        # There is no room for every value, and the answer has already given the largest.
        in_text = in_text._replace(when="full")
    return section_of(title, table, in_text)


def _verdict(sweep: SweepFormatter, row: Row) -> VerdictCell | str:
    if row["verdict"] == BEYOND_CHANCE:
        # In a contest, every difference is from the best value.
        return VerdictCell(BEYOND_CHANCE, "worse" if sweep.counting.is_contest else "differs")
    if row["verdict"] == COULD_BE_CHANCE:
        return VerdictCell(COULD_BE_CHANCE, "chance")
    return row["verdict"] or ""


def _detail_sections(sweep: SweepFormatter) -> Iterator[Section]:
    """Yield every figure of every point: by player, for the whole table, and by seat."""
    result, counting = sweep.result, sweep.counting
    if _summary_section(sweep):
        yield _points_section(sweep)
    row_per_point = [row for row in result.rows if row["seat"] == 1]
    for title, rows, subject, measures in (
        ("Rates, with 95% intervals", result.rows, {"player": "name"}, counting.measures),
        ("Figures of the whole table", row_per_point, {}, counting.table_measures),
        ("Figures by seat", result.seats, {"seat": "seat"}, counting.measures),
    ):
        if rows and measures:
            table = dict(_detail_columns(sweep, rows, subject, measures))
            exact = [f"{_EXACT} {measure.label}" for measure in measures]
            yield section_of(title, table, InText(aligned=exact))


def _detail_columns(
    sweep: SweepFormatter, rows: Sequence[Row], subject: dict[str, str], measures: Sequence[Measure]
) -> Iterator[tuple[str, Sequence[object]]]:
    """`subject` maps the heading of the column that says whose row it is to its key in a row."""
    for heading, key in {"point": "point", **subject}.items():
        yield heading, [row[key] for row in rows]
    if sweep.grid.varied:
        yield "settings", [describe_settings(row["settings"]) for row in rows]
    for measure in _with_values(measures, rows):
        if measure == TIE_RATE and not game_of(sweep.result.sweep).report.terms.ties:
            continue
        yield measure.label, [sweep.figure(measure, row) for row in rows]
        if exact := _exact_cells(sweep, measure, rows):
            yield f"{_EXACT} {measure.label}", exact


def _commands_section(sweep: SweepFormatter, *, of_every_point: bool) -> Section:
    """Unless they are all asked for, a page has only the leader's, and text has none."""
    title = "To store every card of a point"
    rows = [row for row in sweep.result.rows if row["seat"] == 1]
    if not of_every_point and len(rows) > 1:
        title += "; --commands lists them all"
        point_no = _leading_point(sweep)
        rows = [row for row in rows if row["point"] == point_no]
    cells = []
    for row in rows:
        for command in row.get("commands", [row["command"]]):
            cells.append((row["point"], describe_settings(row["settings"]), Command(command)))
    in_text = InText(when="always" if of_every_point else "never")
    return Section(title, ["point", "settings", "command"], cells, in_text)


def _leading_point(sweep: SweepFormatter) -> int:
    result = sweep.result
    return int((sweep.leader(result.best) if result.best else result.rows[0])["point"])


def _one_point_sections(sweep: SweepFormatter) -> Iterator[Section]:
    """Yield a table of the players, and one of any figures that belong to the whole table."""
    counting, rows = sweep.counting, sweep.player_rows
    ratios = [measure for measure in counting.measures if measure.denominator]
    measures = [m for m in (sweep.main, *counting.beside_main) if m in ratios] or ratios
    table: _Columns = {
        "player": [row["name"] for row in rows],
        **_figure_columns(sweep, measures, rows),
    }
    # The first three columns and any verdict always stay, and the rest go from the right.
    optional = [heading for heading in reversed(list(table)[3:]) if heading != _VERDICT]
    in_text = InText(optional=optional, aligned=_headings_of(measures))
    yield section_of("Each player, with 95% intervals", table, in_text)
    if counting.table_measures:
        figures = [(m.label, sweep.figure(m, rows[0])) for m in counting.table_measures]
        yield Section("The whole table", ["figure", "value"], figures)


def _points_section(sweep: SweepFormatter) -> Section:
    """Make a table with a row for each point. Of many, its excerpt has those near the leader."""
    axes = [*sweep.other_axes, str(sweep.focus.axis)]
    rows, secondary = _in_axis_order(sweep, axes), sweep.counting.beside_main
    has_intervals = any(margin_of_error(sweep.main, row) is not None for row in rows)
    intervals = ", with 95% intervals" if has_intervals else ""
    table = _axis_columns(axes, [row["settings"] for row in rows])
    table |= _figure_columns(sweep, [sweep.main, *secondary], rows)
    values = [row[sweep.main.name] or 0 for row in rows]
    # A bar's length cannot show a loss.
    if sweep.main.kind != "return" and len(rows) > 1 and min(values) >= 0:
        table[_BAR] = list(map(BarCell, values))
    in_text = InText(
        optional=[*(measure.label for measure in reversed(secondary)), _BAR, _EXACT],
        aligned=_headings_of([sweep.main, *secondary]),
    )
    if len(rows) > _BRIEF_ROWS:
        title = f"{sweep.title}, at {_BRIEF_ROWS} of {len(rows):,} points{intervals}"
        in_text = in_text._replace(excerpt=Excerpt(title, _near_leader(rows)))
    return section_of(sweep.title + intervals, table, in_text)


def _headings_of(measures: Iterable[Measure]) -> list[str]:
    return [_EXACT, *(measure.label for measure in measures)]


def _in_axis_order(sweep: SweepFormatter, axes: Sequence[str]) -> Sequence[Row]:
    """Sort the rows by these axes, with each axis's values in the order that they were given."""
    order = {axis: {value: n for n, value in enumerate(sweep.grid.varied[axis])} for axis in axes}
    return sorted(sweep.rows, key=lambda row: [order[axis][row["settings"][axis]] for axis in axes])


def _near_leader(rows: Sequence[Row]) -> slice:
    # The leader is the row that the others are compared with.
    leaders = (n for n, row in enumerate(rows) if row["standing"] and not row["compared_with"])
    start = min(max(next(leaders, 0) - _BRIEF_ROWS // 2, 0), len(rows) - _BRIEF_ROWS)
    return slice(start, start + _BRIEF_ROWS)


def _matrix_section(sweep: SweepFormatter) -> Section | None:
    """Make a table with a column for each value of the focus axis, unless that is too wide."""
    axis = str(sweep.focus.axis)
    lines: defaultdict[tuple[object, ...], dict[object, str]] = defaultdict(dict)
    for row in sweep.rows:
        others = tuple(row["settings"][other] for other in sweep.other_axes)
        mark = _STANDING_MARKS.get(row["standing"], " ")
        lines[others][row["settings"][axis]] = sweep.number(sweep.main, row[sweep.main.name]) + mark
    headings, rows = list(sweep.other_axes), [list(map(str, others)) for others in lines]
    for value in sweep.grid.varied[axis]:
        # The space after the heading stands above the marks.
        heading, cells = f"{value} ", [line.get(value, "") for line in lines.values()]
        width = max(map(len, [heading, *cells]))
        headings.append(heading.rjust(width))
        for row_of_cells, cell in zip(rows, cells, strict=True):
            row_of_cells.append(cell.rjust(width))
    section = Section(_matrix_title(sweep), headings, rows)
    return section if fits(section) else None


def _matrix_title(sweep: SweepFormatter) -> str:
    title = sweep.title
    if widest := max(margin_of_error(sweep.main, row) or 0 for row in sweep.rows):
        title += f" ±{sweep.margin(sweep.main, widest)}"
    title += f"; {sweep.focus.axis} goes across"
    standings = {row["standing"] for row in sweep.rows}
    if legend := [f"{mark} {name}" for name, mark in _STANDING_MARKS.items() if name in standings]:
        title += f" ({', '.join(legend)})"
    return title


def _leaders_section(sweep: SweepFormatter) -> Section | None:
    """Make a table of the leading value at each setting of the other axes, if they are ranked."""
    leaders = [row for row in sweep.best if row["as_good"] is not None]
    if not leaders:
        return None
    end = sweep.main.best_end
    table = _axis_columns(sweep.other_axes, [row["others"] for row in leaders])
    table |= {
        f"{end} {sweep.focus.axis}": [str(row["value"]) for row in leaders],
        sweep.main.label: [sweep.main_figure(row) for row in leaders],
        "as good": [_list_or_count(row["as_good"]) for row in leaders],
    }
    if not any(table["as good"]):
        del table["as good"]
    title = f"{end.capitalize()} for {sweep.player}, with 95% intervals"
    return section_of(title, table, InText(aligned=[sweep.main.label]))


def _list_or_count(values: Sequence[object]) -> str:
    listed = ", ".join(map(str, values))
    return listed if len(listed) <= _WIDEST_LIST else counted(len(values), "other")


def _seats_section(sweep: SweepFormatter) -> Section:
    """Make a table of the seats at the leading point. `_detail_sections` has every point's."""
    point_no = _leading_point(sweep)
    rows = [row for row in sweep.result.seats if row["point"] == point_no]
    where = f", at {describe_settings(rows[0]['settings'])}" if sweep.grid.varied else ""
    cells = [(row["seat"], sweep.main_figure(row)) for row in rows]
    return Section(f"Each seat, whoever sat there{where}", ["seat", sweep.main.label], cells)


def _axis_columns(axes: Sequence[str], settings: Sequence[Row]) -> _Columns:
    return {axis: [str(point[axis]) for point in settings] for axis in axes}


def _figure_columns(
    sweep: SweepFormatter, measures: Sequence[Measure], rows: Sequence[Row]
) -> _Columns:
    """Give the first measure with its interval, exact value and difference, and the rest bare."""
    first, *rest = measures
    table: _Columns = {first.label: [sweep.figure(first, row) for row in rows]}
    if exact := _exact_cells(sweep, first, rows):
        table[_EXACT] = exact
    if first == sweep.main and any(row["standing"] or row["compared_with"] for row in rows):
        table[_difference_heading(sweep, rows)] = [_gap(sweep, row) for row in rows]
        if not sweep.counting.is_contest:
            table[_VERDICT] = [_verdict(sweep, row) for row in rows]
    for measure in _with_values(rest, rows):
        table[measure.label] = [
            FigureCell(sweep.number(measure, row[measure.name])) for row in rows
        ]
    return table


def _gap(sweep: SweepFormatter, row: Row) -> VerdictCell | str:
    """How far a row is behind the leader, and whether it is as good for all that."""
    text = f"{sweep.difference(row)} {row['standing'] or ''}".strip()
    if row["standing"] == "as good":
        return VerdictCell(text, "chance")
    is_behind = sweep.is_finished and sweep.counting.is_contest and row["difference"] is not None
    return VerdictCell(text, "worse") if is_behind else text


def _with_values(measures: Sequence[Measure], rows: Sequence[Row]) -> list[Measure]:
    """Leave out a figure that no row has, and a count of something that never happened."""

    def has_value(measure: Measure) -> bool:
        blanks = (None, 0) if measure.kind == "count" else (None,)
        return any(row.get(measure.name) not in blanks for row in rows)

    return list(filter(has_value, measures))


def _difference_heading(sweep: SweepFormatter, rows: Sequence[Row]) -> str:
    if not sweep.counting.is_contest:
        return "against the first"
    standings = {row["standing"] for row in rows} - {None}
    return "against the " + ("best" if standings == {"best"} else sweep.main.best_end)


def _exact_cells(sweep: SweepFormatter, measure: Measure, rows: Sequence[Row]) -> list[FigureCell]:
    """Return no cells at all if no row has an exact value."""
    values = [row.get(measure.key("exact")) for row in rows]
    if all(value is None for value in values):
        return []
    return [FigureCell(sweep.number(measure, value)) for value in values]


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
