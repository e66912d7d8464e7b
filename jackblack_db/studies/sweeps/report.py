"""A sweep's tables, and the whole sweep as text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from jackblack_db.core.pages import Section
from jackblack_db.core.text import counted, printable
from jackblack_db.engine.registry import game_of
from jackblack_db.output.layout import table_width, width_of
from jackblack_db.output.tables import WIDTH, Row, paragraph, section_lines
from jackblack_db.stats.measures import NO_FIGURE, TIE_RATE, Measure
from jackblack_db.studies.sweeps.answer import (
    PLUS_MINUS,
    SweepFormatter,
    margin_of_error,
    sweep_answer,
)
from jackblack_db.studies.sweeps.grid import describe_settings
from jackblack_db.studies.sweeps.results import SweepResult

BAR_HEADING, VERDICT = "", "verdict"
AGAINST_THE_LEADER = {end: f"against the {end}" for end in ("best", "highest", "lowest")}

_MOST_ROWS = 12
_BAR_WIDTH = 12
_WIDEST_LIST = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"
_STANDING_MARKS = {"best": "*", "as good": "~"}

TextTable = dict[str, list[str]]
"""The cells of each column, by its heading."""


def sweep_text(result: SweepResult, *, full: bool = False, commands: bool = False) -> Iterator[str]:
    # The no-break space before ± is needed only while the lines are being wrapped.
    lines = _lines(SweepFormatter(result), full=full, commands=commands)
    return (line.replace(PLUS_MINUS, " ±") for line in lines)


def _lines(sweep: SweepFormatter, *, full: bool, commands: bool) -> Iterator[str]:
    result = sweep.result
    yield paragraph(sweep_answer(sweep))
    yield from map(_warning_text, result.warnings)
    yield "\n"
    sections = list(main_sections(sweep, None if full else _MOST_ROWS)) if result.rows else []
    if full:
        sections += detail_sections(sweep)
    yield from section_lines(sections)
    yield from map(paragraph, sweep.input_sentences())
    if full or any("exact" in section.columns for section in sections):
        yield from (paragraph(note) for note in result.notes if note not in result.warnings)
    if result.sweep.tags:
        yield paragraph(f"Tags: {', '.join(result.sweep.tags)}")
    yield from map(paragraph, (result.sweep.note or "").splitlines())
    if commands:
        yield "\nTo store every card of a point:\n"
        for point_no, settings, command in commands_section(sweep).rows:
            yield printable(f"# {point_no}: {settings}".rstrip(": ")) + f"\n{printable(command)}\n"
    elif not full:
        yield f"For more: sweeps show {result.sweep.id} --full, or --commands to store the cards.\n"


def _warning_text(warning: str) -> str:
    """Wrap a warning. If it ends with a command, put that whole on a line of its own."""
    words, has_command, arguments = warning.partition(": jackblack-db ")
    if not has_command:
        return paragraph(warning)
    return paragraph(f"{words}:") + f"  jackblack-db {printable(arguments)}\n"


def main_sections(sweep: SweepFormatter, most_rows: int | None) -> Iterator[Section]:
    """Yield the tables that support the answer, each with at most `most_rows` points."""
    # Where there is no room for every value, the answer has already given the largest.
    if sweep.result.worth and (most_rows is None or len(sweep.result.worth) < most_rows):
        yield _worth_section(sweep)
    if lead := sweep.result.lead:
        yield from lead.sections
    elif sweep.focus.axis is None:
        yield from _one_point_sections(sweep)
    elif most_rows and sweep.other_axes and len(sweep.rows) > most_rows:
        yield _truncated(_matrix_section(sweep) or _leaders_section(sweep), most_rows)
    else:
        yield points_section(sweep, most_rows)
    if sweep.result.seats:
        yield _seats_section(sweep)


def _worth_section(sweep: SweepFormatter) -> Section:
    rows, title = sweep.result.worth, "What each axis is worth, averaged over the others"

    def bare(value: float) -> str:
        return sweep.number(sweep.objective, value, sign="+").rstrip("%")

    table = {
        "change": [f"{row['axis']}={row['value']}" for row in rows],
        "from": [str(row["against"]) for row in rows],
        "for": [str(row["name"]) for row in rows],
        "difference": _aligned(list(map(sweep.difference, rows))),
        VERDICT: [row["verdict"] or NO_FIGURE for row in rows],
        "range": [f"{bare(row['least'])} to {bare(row['most'])}" for row in rows],
    }
    if len(set(table["for"])) == 1:
        del table["for"]
    return _fitted_section(title, table, ["range"])


def detail_sections(sweep: SweepFormatter) -> Iterator[Section]:
    """Yield every figure of every point: by player, for the whole table, and by seat."""
    result, counting = sweep.result, sweep.counting
    row_per_point = [row for row in result.rows if row["seat"] == 1]
    for title, rows, subject, measures in (
        ("Rates, with 95% intervals", result.rows, {"player": "name"}, counting.measures),
        ("Figures of the whole table", row_per_point, {}, counting.table_measures),
        ("Figures by seat", result.seats, {"seat": "seat"}, counting.measures),
    ):
        if rows and measures:
            yield _section(title, _detail_columns(sweep, rows, subject, measures))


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
            yield f"exact {measure.label}", exact


def commands_section(sweep: SweepFormatter) -> Section:
    rows: Sequence[Row] = [row for row in sweep.result.rows if row["seat"] == 1]
    commands = [
        (row["point"], describe_settings(row["settings"]), command)
        for row in rows
        for command in row.get("commands", [row["command"]])
    ]
    return Section("To store every card of a point", ["point", "settings", "command"], commands)


def _one_point_sections(sweep: SweepFormatter) -> Iterator[Section]:
    """Yield a table of the players, and one of any figures that belong to the whole table."""
    counting, rows = sweep.counting, sweep.player_rows
    ratios = [measure for measure in counting.measures if measure.denominator]
    measures = [m for m in (sweep.main, *counting.beside_main) if m in ratios] or ratios
    table = {"player": [row["name"] for row in rows], **_figure_columns(sweep, measures, rows)}
    # The first three columns and any verdict always stay, and the rest go from the right.
    optional = [heading for heading in reversed(list(table)[3:]) if heading != VERDICT]
    yield _fitted_section("Each player, with 95% intervals", table, optional)
    if counting.table_measures:
        figures = [(m.label, sweep.figure(m, rows[0])) for m in counting.table_measures]
        yield Section("The whole table", ["figure", "value"], figures)


def points_section(sweep: SweepFormatter, most_rows: int | None) -> Section:
    """Make a table with a row for each point, or for those near the leader if there are many."""
    axes = [*sweep.other_axes, str(sweep.focus.axis)]
    rows, title = _in_axis_order(sweep, axes), sweep.title
    if most_rows and len(rows) > most_rows:
        title += f", at {most_rows} of {len(rows):,} points"
        rows = _rows_near_leader(rows, most_rows)
    if any(margin_of_error(sweep.main, row) is not None for row in rows):
        title += ", with 95% intervals"
    secondary = sweep.counting.beside_main
    table = _axis_columns(axes, [row["settings"] for row in rows])
    table |= _figure_columns(sweep, [sweep.main, *secondary], rows)
    if sweep.main.kind != "return" and len(rows) > 1:
        table[BAR_HEADING] = _bars([row[sweep.main.name] or 0 for row in rows])
    optional = [*(measure.label for measure in reversed(secondary)), BAR_HEADING, "exact"]
    return _fitted_section(title, table, optional)


def _in_axis_order(sweep: SweepFormatter, axes: Sequence[str]) -> Sequence[Row]:
    """Sort the rows by these axes, with each axis's values in the order that they were given."""
    order = {axis: {value: n for n, value in enumerate(sweep.grid.varied[axis])} for axis in axes}
    return sorted(sweep.rows, key=lambda row: [order[axis][row["settings"][axis]] for axis in axes])


def _rows_near_leader(rows: Sequence[Row], count: int) -> Sequence[Row]:
    # The leader is the row that the others are compared with.
    leaders = (n for n, row in enumerate(rows) if row["standing"] and not row["compared_with"])
    start = min(max(next(leaders, 0) - count // 2, 0), len(rows) - count)
    return rows[start : start + count]


def _matrix_section(sweep: SweepFormatter) -> Section | None:
    """Make a table with a column for each value of the focus axis, unless that is too wide."""
    axis = str(sweep.focus.axis)
    lines: defaultdict[tuple[object, ...], dict[object, str]] = defaultdict(dict)
    for row in sweep.rows:
        others = tuple(row["settings"][other] for other in sweep.other_axes)
        mark = _STANDING_MARKS.get(row["standing"], " ")
        lines[others][row["settings"][axis]] = sweep.number(sweep.main, row[sweep.main.name]) + mark
    columns = [
        (other, [str(settings[n]) for settings in lines])
        for n, other in enumerate(sweep.other_axes)
    ]
    for value in sweep.grid.varied[axis]:
        # The space after the heading stands above the marks.
        heading, *cells = _aligned([f"{value} ", *(line.get(value, "") for line in lines.values())])
        columns.append((heading, cells))
    return _section(_matrix_title(sweep), columns) if _fits(columns) else None


def _matrix_title(sweep: SweepFormatter) -> str:
    title = sweep.title
    if widest := max(margin_of_error(sweep.main, row) or 0 for row in sweep.rows):
        title += f" ±{sweep.margin(sweep.main, widest)}"
    title += f"; {sweep.focus.axis} goes across"
    standings = {row["standing"] for row in sweep.rows}
    if legend := [f"{mark} {name}" for name, mark in _STANDING_MARKS.items() if name in standings]:
        title += f" ({', '.join(legend)})"
    return title


def _leaders_section(sweep: SweepFormatter) -> Section:
    """Make a table of the leading value at each setting of the other axes, if they are ranked."""
    leaders = [row for row in sweep.best if row["as_good"] is not None]
    if not leaders:
        return points_section(sweep, _MOST_ROWS)
    end = sweep.main.best_end
    table = _axis_columns(sweep.other_axes, [row["others"] for row in leaders]) | {
        f"{end} {sweep.focus.axis}": [str(row["value"]) for row in leaders],
        sweep.main.label: _aligned([sweep.main_figure(row) for row in leaders]),
        "as good": [_list_or_count(row["as_good"]) for row in leaders],
    }
    if not any(table["as good"]):
        del table["as good"]
    return _section(f"{end.capitalize()} for {sweep.player}, with 95% intervals", table.items())


def _list_or_count(values: Sequence[object]) -> str:
    listed = ", ".join(map(str, values))
    return listed if len(listed) <= _WIDEST_LIST else counted(len(values), "other")


def _seats_section(sweep: SweepFormatter) -> Section:
    """Make a table of the seats at the leading point. `detail_sections` has every point's."""
    result = sweep.result
    top = sweep.leader(result.best) if result.best else result.rows[0]
    rows = [row for row in result.seats if row["point"] == top["point"]]
    where = f", at {describe_settings(rows[0]['settings'])}" if sweep.grid.varied else ""
    cells = [(row["seat"], sweep.main_figure(row)) for row in rows]
    return Section(f"Each seat, whoever sat there{where}", ["seat", sweep.main.label], cells)


def _axis_columns(axes: Sequence[str], settings: Sequence[Row]) -> TextTable:
    return {axis: [str(point[axis]) for point in settings] for axis in axes}


def _figure_columns(
    sweep: SweepFormatter, measures: Sequence[Measure], rows: Sequence[Row]
) -> TextTable:
    """Give the first measure with its interval, exact value and difference, and the rest bare."""
    first, *rest = measures
    table = {first.label: _aligned([sweep.figure(first, row) for row in rows])}
    if exact := _exact_cells(sweep, first, rows):
        table["exact"] = exact
    if first == sweep.main and any(row["standing"] or row["compared_with"] for row in rows):
        cells = [f"{sweep.difference(row)} {row['standing'] or ''}".strip() for row in rows]
        table[_difference_heading(sweep, rows)] = cells
        if not sweep.counting.is_contest:
            table[VERDICT] = [row["verdict"] or "" for row in rows]
    for measure in _with_values(rest, rows):
        table[measure.label] = _aligned([sweep.number(measure, row[measure.name]) for row in rows])
    return table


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
    return AGAINST_THE_LEADER["best" if standings == {"best"} else sweep.main.best_end]


def _exact_cells(sweep: SweepFormatter, measure: Measure, rows: Sequence[Row]) -> list[str]:
    """Return no cells at all if no row has an exact value."""
    values = [row.get(measure.key("exact")) for row in rows]
    if all(value is None for value in values):
        return []
    return _aligned([sweep.number(measure, value) for value in values])


def _section(title: str, columns: Iterable[tuple[str, Sequence[object]]]) -> Section:
    headings, cells = zip(*columns, strict=True)
    return Section(title, headings, list(zip(*cells, strict=True)))


def _fitted_section(title: str, table: TextTable, optional: Iterable[str]) -> Section:
    """Drop the `optional` columns, in the order given, until the table fits the width."""
    for heading in optional:
        if not _fits(table.items()):
            table.pop(heading, None)
    return _section(title, table.items())


def _fits(columns: Iterable[tuple[str, Sequence[str]]]) -> bool:
    widths = [max(map(width_of, [heading, *cells])) for heading, cells in columns]
    return table_width(widths) <= WIDTH


def _truncated(section: Section, most_rows: int) -> Section:
    if len(section.rows) <= most_rows:
        return section
    title = f"{section.title}; {most_rows} of {len(section.rows):,} rows"
    return section._replace(title=title, rows=section.rows[:most_rows])


def _aligned(cells: Sequence[str]) -> list[str]:
    """Pad the cells on the left, so that the numbers before any ± end in the same column."""
    parts = [cell.partition(PLUS_MINUS) for cell in cells]
    width = max(len(number) for number, _, _ in parts)
    return [number.rjust(width) + sign + margin for number, sign, margin in parts]


def _bars(values: Sequence[float]) -> list[str]:
    """Draw each value as a bar of block characters, to the nearest eighth of a character."""
    largest, bars = max(values) or 1, []
    for value in values:
        whole, eighths = divmod(round(max(value / largest, 0) * _BAR_WIDTH * 8), 8)
        bars.append(("█" * whole + _EIGHTHS[eighths]).rstrip())
    return bars
