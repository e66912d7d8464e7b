"""A sweep's tables, and the sweep as text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from jackblack_db.core.measures import Measure
from jackblack_db.core.pages import Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted, printable
from jackblack_db.experiments.grid import describe_settings
from jackblack_db.experiments.results import SweepResult
from jackblack_db.render.text.layout import span, width_of
from jackblack_db.render.text.sweep_answer import PLUS_MINUS, Reading, capitalised, margin
from jackblack_db.render.text.tables import WIDTH, paragraph, section_lines

_MOST_ROWS = 12
_BAR_WIDTH = 12
_WIDEST_LIST = 20
_EIGHTHS = " ▏▎▍▌▋▊▉"
_MARKS = {"best": "*", "as good": "~", None: " "}
BAR, AGAINST_THE_BEST, AGAINST_THE_HIGHEST = "", "against the best", "against the highest"

Table = dict[str, list[str]]
"""Columns by their headings."""


def sweep_text(result: SweepResult, *, full: bool = False, commands: bool = False) -> Iterator[str]:
    lines = _lines(Reading(result), full=full, commands=commands)
    return (line.replace(PLUS_MINUS, " ±") for line in lines)


def _lines(reading: Reading, *, full: bool, commands: bool) -> Iterator[str]:
    result = reading.result
    yield paragraph(reading.answer)
    yield from map(_note, result.warnings)
    yield "\n"
    sections = list(main_sections(reading, None if full else _MOST_ROWS)) if result.rows else []
    sections += every_figure(reading) if full else ()
    yield from section_lines(sections)
    constants = ", ".join(f"{name} {value}" for name, value in reading.constants.items())
    yield paragraph(f"{reading.inputs} {capitalised(constants)}{'.' if constants else ''}".strip())
    if full or any("exact" in section.columns for section in sections):
        yield from (paragraph(note) for note in result.notes if note not in result.warnings)
    if result.sweep.tags:
        yield paragraph(f"Tags: {', '.join(result.sweep.tags)}")
    yield from map(paragraph, (result.sweep.note or "").splitlines())
    if commands:
        yield "\nTo store every card of a point:\n"
        for point_no, settings, command in commands_section(reading).rows:
            yield printable(f"# {point_no}: {settings}".rstrip(": ")) + f"\n{printable(command)}\n"
    elif not full:
        yield f"For more: sweeps show {result.sweep.id} --full, or --commands to store the cards.\n"


def main_sections(reading: Reading, most_rows: int | None) -> Iterator[Section]:
    """The evidence for the answer."""
    if reading.focus.axis is None:
        yield from _one_point(reading, reading.result.rows)
    elif most_rows and reading.others and len(reading.rows) > most_rows:
        yield _cut(_matrix(reading) or _best_of_each(reading), most_rows)
    else:
        yield _along_the_axes(reading, most_rows)
    if reading.result.seats:
        yield _by_seat(reading)


def every_figure(reading: Reading) -> Iterator[Section]:
    result, counting = reading.result, reading.counting
    of_table = [row for row in result.rows if row["seat"] == 1]
    for title, rows, subject, measures in (
        ("Rates, with 95% intervals", result.rows, {"player": "name"}, counting.measures),
        ("Figures of the whole table", of_table, {}, counting.table_measures),
        ("Figures by seat", result.seats, {"seat": "seat"}, counting.measures),
    ):
        if rows and measures:
            keys = {"point": "point", **subject}
            columns = [(heading, [row[key] for row in rows]) for heading, key in keys.items()]
            if reading.grid.varied:
                columns.append(("settings", [describe_settings(row["settings"]) for row in rows]))
            for measure in measures:
                columns.append((measure.label, [reading.figure(measure, row) for row in rows]))
                exact = _exact(reading, measure, rows).values()
                columns += ((f"exact {measure.label}", cells) for cells in exact)
            headings, cells = zip(*columns, strict=True)
            yield Section(title, headings, list(zip(*cells, strict=True)))


def commands_section(reading: Reading) -> Section:
    rows = [
        (row["point"], describe_settings(row["settings"]), command)
        for row in reading.result.rows
        if row["seat"] == 1
        for command in row.get("commands", [row["command"]])
    ]
    return Section("To store every card of a point", ["point", "settings", "command"], rows)


def _note(text: str) -> str:
    """A command in it gets a line of its own, whole."""
    words, found, command = text.partition(": jackblack-db ")
    if not found:
        return paragraph(text)
    return paragraph(f"{words}:") + f"  jackblack-db {printable(command)}\n"


def _one_point(reading: Reading, rows: Sequence[Record]) -> Iterator[Section]:
    """A row a player; and then a row for each figure of the whole table."""
    counting = reading.counting
    ratios = [measure for measure in counting.measures if measure.denominator]
    shown = [m for m in (reading.main, *counting.beside_main) if m in ratios] or ratios
    table = {"player": [row["name"] for row in rows], **_figures(reading, shown, rows)}
    yield _section("Each player, with 95% intervals", table, spare=list(table)[:2:-1])
    if counting.table_measures:
        figures = [(m.label, reading.figure(m, rows[0])) for m in counting.table_measures]
        yield Section("The whole table", ["figure", "value"], figures)


def _along_the_axes(reading: Reading, most_rows: int | None) -> Section:
    """A row a point; if they are too many, those round the highest."""
    axes = [*reading.others, str(reading.focus.axis)]
    places = {axis: {v: n for n, v in enumerate(vs)} for axis, vs in reading.grid.varied.items()}
    rows = sorted(reading.rows, key=lambda row: [places[a][row["settings"][a]] for a in axes])
    title = capitalised(reading.subject)
    if most_rows and len(rows) > most_rows:
        leads = (n for n, row in enumerate(rows) if row["standing"] and not row["compared_with"])
        first = min(max(next(leads, 0) - most_rows // 2, 0), len(rows) - most_rows)
        title += f", at {most_rows} of {len(rows):,} points"
        rows = rows[first : first + most_rows]
    beside = reading.counting.beside_main
    table = _settings(axes, rows) | _figures(reading, [reading.main, *beside], rows)
    spare = [*(measure.label for measure in reversed(beside)), BAR, "exact"]
    if reading.main.kind != "return":
        table[BAR] = _bars([row[reading.main.name] or 0 for row in rows])
    has_intervals = any(margin(reading.main, row) is not None for row in rows)
    return _section(title + ", with 95% intervals" * has_intervals, table, spare)


def _figures(reading: Reading, measures: Sequence[Measure], rows: Sequence[Record]) -> Table:
    first, *rest = measures
    table = {first.label: _aligned([reading.figure(first, row) for row in rows])}
    table |= _exact(reading, first, rows)
    if first == reading.main and any(row["standing"] or row["compared_with"] for row in rows):
        cells = (f"{reading.difference(row)} {row['standing'] or ''}".strip() for row in rows)
        table[_difference_heading(reading, rows)] = list(cells)
    return table | {m.label: _aligned([reading.number(m, r[m.name]) for r in rows]) for m in rest}


def _difference_heading(reading: Reading, rows: Sequence[Record]) -> str:
    if not reading.counting.is_contest:
        return "against the first"
    standings = {row["standing"] for row in rows} - {None}
    return AGAINST_THE_BEST if standings == {"best"} else AGAINST_THE_HIGHEST


def _exact(reading: Reading, measure: Measure, rows: Sequence[Record]) -> Table:
    values = [row.get(measure.key("exact")) for row in rows]
    if all(value is None for value in values):
        return {}
    return {"exact": _aligned([reading.number(measure, value) for value in values])}


def _matrix(reading: Reading) -> Section | None:
    """A column for each value of the focus, unless that is too wide."""
    axis, main = str(reading.focus.axis), reading.main
    lines: defaultdict[tuple[object, ...], dict[object, Record]] = defaultdict(dict)
    for row in reading.rows:
        lines[tuple(row["settings"][other] for other in reading.others)][row["settings"][axis]] = (
            row
        )
    columns = [*_settings(reading.others, [next(iter(x.values())) for x in lines.values()]).items()]
    for value in reading.grid.varied[axis]:
        rows = [line.get(value) for line in lines.values()]
        cells = [
            reading.number(main, r[main.name]) + _MARKS[r["standing"]] if r else "" for r in rows
        ]
        heading, *cells = _aligned([f"{value} ", *cells])
        columns.append((heading, cells))
    if span([max(map(width_of, [heading, *cells])) for heading, cells in columns]) > WIDTH:
        return None
    widest = max(margin(main, row) or 0 for row in reading.rows)
    title = capitalised(reading.subject)
    title += f" ±{reading.number(main, widest).rstrip('%')}" if widest else ""
    title += f"; {axis} goes across"
    standings = {row["standing"] for row in reading.rows}
    if key := [f"{mark} {name}" for name, mark in _MARKS.items() if name and name in standings]:
        title += f" ({', '.join(key)})"
    headings, cells_by_column = zip(*columns, strict=True)
    return Section(title, headings, list(zip(*cells_by_column, strict=True)))


def _best_of_each(reading: Reading) -> Section:
    if not (best := [row for row in reading.result.best if row["as_good"] is not None]):
        return _along_the_axes(reading, _MOST_ROWS)
    table = _settings(reading.others, [{"settings": row["others"]} for row in best]) | {
        f"highest {reading.focus.axis}": [str(row["value"]) for row in best],
        reading.main.label: _aligned([reading.figure(reading.main, row) for row in best]),
        "as good": [_some_of(row["as_good"]) for row in best],
    }
    return _section(f"Highest for {reading.name}, with 95% intervals", table, spare=[])


def _some_of(values: Sequence[object]) -> str:
    """As many as fit in a narrow column, or else their number."""
    listed = ", ".join(map(str, values))
    return listed if len(listed) <= _WIDEST_LIST else counted(len(values), "other")


def _by_seat(reading: Reading) -> Section:
    """At the highest point; every point's is among `every_figure`."""
    result, main = reading.result, reading.main
    top = max(result.best, key=lambda row: row[main.name]) if result.best else result.rows[0]
    rows = [row for row in result.seats if row["point"] == top["point"]]
    place = f", at {describe_settings(rows[0]['settings'])}" if reading.grid.varied else ""
    cells = [(row["seat"], reading.figure(main, row)) for row in rows]
    return Section(f"Each seat, whoever sat there{place}", ["seat", main.label], cells)


def _settings(axes: Sequence[str], rows: Sequence[Record]) -> Table:
    return {axis: [str(row["settings"][axis]) for row in rows] for axis in axes}


def _section(title: str, table: Table, spare: Sequence[str]) -> Section:
    """Without as many of the `spare` columns, from the first, as keep it from fitting."""
    for heading in spare:
        if span([max(map(width_of, [name, *cells])) for name, cells in table.items()]) > WIDTH:
            table.pop(heading, None)
    return Section(title, list(table), list(zip(*table.values(), strict=True)))


def _cut(section: Section, most_rows: int) -> Section:
    if len(section.rows) <= most_rows:
        return section
    title = f"{section.title}; {most_rows} of {len(section.rows):,} rows"
    return section._replace(title=title, rows=section.rows[:most_rows])


def _aligned(cells: Sequence[str]) -> list[str]:
    """On the end of each one's first number."""
    parts = [cell.partition(PLUS_MINUS) for cell in cells]
    width = max(len(number) for number, _, _ in parts)
    return [number.rjust(width) + sign + half for number, sign, half in parts]


def _bars(values: Sequence[float]) -> list[str]:
    longest = max(values) or 1
    eighths = (round(max(value / longest, 0) * _BAR_WIDTH * len(_EIGHTHS)) for value in values)
    parts = (divmod(length, len(_EIGHTHS)) for length in eighths)
    return [("█" * full + _EIGHTHS[part]).rstrip() for full, part in parts]
