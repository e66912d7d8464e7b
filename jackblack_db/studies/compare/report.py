"""A comparison or a leaderboard as text and as flat rows."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter
from typing import NamedTuple

from jackblack_db.core.pages import Section, VerdictCell
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.inputs import Inputs, run_inputs, shared_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.output.tables import Row, paragraph, section_lines
from jackblack_db.stats.measures import NO_FIGURE, OUTCOME_RATES, Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE
from jackblack_db.studies.compare.answers import comparison_answer, leaderboard_answer, run_name
from jackblack_db.studies.compare.leaderboard import Leaderboard
from jackblack_db.studies.compare.runs import Comparison, ComparisonRow

COLUMNS = (
    "kind",
    "run_id",
    "player",
    "measure",
    "setting",
    "value",
    "low",
    "high",
    "difference",
    "difference_low",
    "difference_high",
    "paired",
    "p_value",
    "verdict",
    "against",
)
_EVERYONE = "(all)"


class _FigurePair(NamedTuple):
    """One figure's rows in two runs. A player who is in only one of the runs has only one."""

    measure: str
    is_of_table: bool
    before: ComparisonRow | None
    after: ComparisonRow | None


def comparison_records(comparison: Comparison) -> list[Record]:
    """Return the differing inputs, the measures and the pairs of players, all with `COLUMNS`."""
    inputs = [
        {"run_id": run.id, "measure": name, "setting": None if setting == NO_FIGURE else setting}
        for name, settings in comparison.inputs.items()
        for run, setting in zip(comparison.runs, settings, strict=True)
    ]
    kinds: dict[str, Sequence[Mapping[str, object]]] = {
        "input": inputs,
        "measure": comparison.measures,
        "between": comparison.between,
    }
    blank = dict.fromkeys(COLUMNS)
    return [blank | {"kind": kind} | dict(row) for kind, rows in kinds.items() for row in rows]


def comparison_text(comparison: Comparison) -> Iterator[str]:
    yield paragraph(comparison_answer(comparison)) + "\n"
    sections = list(comparison_sections(comparison))
    if len(comparison.runs) > 1:
        inputs, *differences = sections
        sections = [inputs, *(half for section in differences for half in _halves(section))]
    yield from section_lines(sections)
    yield from map(paragraph, comparison_notes(comparison))
    yield "\n"
    yield from map(paragraph, common_inputs(comparison).sentences)


def common_inputs(comparison: Comparison) -> Inputs:
    return shared_inputs(list(map(run_inputs, comparison.runs)))


def leaderboard_text(board: Leaderboard) -> Iterator[str]:
    caution = " The warnings say why this may mislead." if board.warnings else ""
    yield paragraph(leaderboard_answer(board) + caution) + "\n"
    yield from section_lines(leaderboard_sections(board))


def comparison_notes(comparison: Comparison) -> list[str]:
    """Return the comparison's notes, and one on how to read its intervals if it has any."""
    if not any(row["low"] is not None for row in comparison.measures):
        return comparison.notes
    method = "Brackets are 95% intervals."
    if comparison.tests > 1:
        method += (
            f" Verdicts are corrected for {comparison.tests:,} tests, so an interval can exclude 0 "
            "and still be put down to chance. --measure names the figures to test."
        )
    return [*comparison.notes, method]


def comparison_sections(comparison: Comparison) -> Iterator[Section]:
    first, *others = comparison.runs
    if not others:
        yield from _one_run_sections(comparison)
        return
    yield Section(
        "Inputs that differ",
        ["input", *map(run_name, comparison.runs)],
        [[name, *settings] for name, settings in comparison.inputs.items()],
    )
    yield from (_two_run_section(comparison, first, other) for other in others)


def leaderboard_sections(board: Leaderboard) -> Iterator[Section]:
    for size in dict.fromkeys(row["player_count"] for row in board):
        keys = [key for key in board[0] if key not in ("player_count", "objective", "value")]
        headings = [key.replace("_", " ") for key in keys]
        if board.measure not in OUTCOME_RATES:
            after_name = keys.index("runs")
            keys.insert(after_name, "value")
            headings.insert(after_name, board.measure.label)
        rows = []
        for row in board:
            if row["player_count"] == size:
                shown = {**_with_percentages(row), "value": board.measure.shown(row["value"])}
                rows.append([shown[key] for key in keys])
        title = f"Pooled tallies{f' of {board.of}' if board.of else ''} at tables of {size}"
        yield Section(title, headings, rows)


def _one_run_sections(comparison: Comparison) -> Iterator[Section]:
    [run] = comparison.runs
    measures = game_of(run).report.measures

    def with_measures(rows: Sequence[ComparisonRow]) -> list[tuple[Measure, ComparisonRow]]:
        return [(measures[row["measure"]], row) for row in rows]

    if comparison.between:
        yield Section(
            "Players against each other",
            ["player", "against", "figure", "difference", "verdict"],
            [
                [row["player"], row["against"], _label(measure), *difference_cells(measure, row)]
                for measure, row in with_measures(comparison.between)
            ],
        )
    yield Section(
        f"Figures of {run_name(run)}",
        ["player", "figure", "value"],
        [
            [row["player"] or _EVERYONE, _label(measure), _value(measure, row)]
            for measure, row in with_measures(comparison.measures)
        ],
    )


def _two_run_section(comparison: Comparison, first: Run, other: Run) -> Section:
    measures = game_of(first).report.measures
    lines = []
    for name, _, before, after in _figure_pairs(comparison.measures, first, other):
        measure = measures[name]
        names = dict.fromkeys(side["player"] or _EVERYONE for side in (before, after) if side)
        values = _value(measure, before), _value(measure, after)
        difference, verdict = difference_cells(measure, after)
        lines.append([" / ".join(names), _label(measure), *values, difference, verdict])
    columns = ["player", "figure", run_name(first), run_name(other), "difference", "verdict"]
    return Section(f"Run {other.id} against run {first.id}", columns, lines)


def _halves(section: Section) -> Iterator[Section]:
    """Split a table of two runs in two, because three intervals do not fit on a line."""
    player, figure, before, after, difference, verdict = range(len(section.columns))
    for title, pick in (
        (section.title, itemgetter(player, figure, difference, verdict)),
        ("The figures behind it", itemgetter(player, figure, before, after)),
    ):
        yield Section(title, pick(section.columns), list(map(pick, section.rows)))


def _figure_pairs(rows: Sequence[ComparisonRow], first: Run, other: Run) -> list[_FigurePair]:
    """Pair up the rows of two runs. The figures of the whole table come last."""
    unmatched = {(row["player"], row["measure"]): row for row in rows if row["run_id"] == first.id}
    pairs = []
    for after in (row for row in rows if row["run_id"] == other.id):
        before = unmatched.pop((after["against"], after["measure"]), None)
        pairs.append(_FigurePair(after["measure"], after["player"] is None, before, after))
    for (player, measure), before in unmatched.items():
        pairs.append(_FigurePair(measure, player is None, before, None))
    return sorted(pairs, key=lambda pair: pair.is_of_table)


def _label(measure: Measure) -> str:
    return measure.label.removeprefix("average ")


def _value(measure: Measure, row: ComparisonRow | None) -> str:
    if row is None:
        return NO_FIGURE
    return measure.with_interval(row["value"], row["low"], row["high"])


def difference_cells(measure: Measure, row: Row | None) -> tuple[str, VerdictCell | str]:
    if row is None:
        return NO_FIGURE, NO_FIGURE
    figures = row["difference"], row["difference_low"], row["difference_high"]
    return measure.with_interval(*figures, signed=True), _verdict(measure, row)


def _verdict(measure: Measure, row: Row) -> VerdictCell | str:
    if row["verdict"] != BEYOND_CHANCE:
        return VerdictCell(row["verdict"], "chance") if row["verdict"] else NO_FIGURE
    gain = measure.direction * (row["difference"] or 0)
    if gain == 0:
        return VerdictCell(BEYOND_CHANCE, "differs")
    return VerdictCell(BEYOND_CHANCE, "better" if gain > 0 else "worse")


def _with_percentages(row: Row) -> Row:
    return dict(row) | {rate.name: rate.shown(row[rate.name]) for rate in OUTCOME_RATES}
