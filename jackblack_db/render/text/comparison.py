"""A comparison or a leaderboard as text and as flat rows."""

from collections.abc import Iterator, Mapping, Sequence
from operator import itemgetter

from jackblack_db.analysis.comparison import REAL, Compared, Comparison
from jackblack_db.analysis.leaderboard import Leaderboard
from jackblack_db.core.measures import NO_FIGURE, OUTCOME_RATES, Measure
from jackblack_db.core.pages import Section, Verdict
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.registry import game_of
from jackblack_db.render.text.answers import comparison_answer, leaderboard_answer, run_name
from jackblack_db.render.text.tables import paragraph, section_lines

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


def comparison_records(comparison: Comparison) -> list[Record]:
    """The differing inputs, the measures and the pairs of players, all with the same keys."""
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
    inputs, *differences = found = list(sections(comparison))
    if len(comparison.runs) > 1:
        found = [inputs, *(half for section in differences for half in _halves(section))]
    yield from section_lines(found)
    yield from map(paragraph, notes(comparison))


def leaderboard_text(board: Leaderboard) -> Iterator[str]:
    caution = " The warnings say why this may mislead." if board.warnings else ""
    yield paragraph(leaderboard_answer(board) + caution) + "\n"
    yield from section_lines(leaderboard_sections(board))


def notes(comparison: Comparison) -> list[str]:
    if not any(row["low"] is not None for row in comparison.measures):
        return comparison.notes
    method = "Brackets are 95% intervals."
    if comparison.tests > 1:
        method += (
            f" Verdicts are corrected for {comparison.tests:,} tests, so an interval can exclude 0 "
            "and still be put down to chance. --measure names the figures to test."
        )
    return [*comparison.notes, method]


def sections(comparison: Comparison) -> Iterator[Section]:
    first, *others = comparison.runs
    if not others:
        yield from _one_run(comparison)
        return
    yield Section(
        "Inputs that differ",
        ["input", *map(run_name, comparison.runs)],
        [[name, *settings] for name, settings in comparison.inputs.items()],
    )
    yield from (_two_runs(comparison, first, other) for other in others)


def leaderboard_sections(board: Leaderboard) -> Iterator[Section]:
    for size in dict.fromkeys(row["player_count"] for row in board):
        _, *keys = board[0]
        rows = [_with_percentages(row) for row in board if row["player_count"] == size]
        yield Section(
            f"Pooled tallies{f' of {board.of}' if board.of else ''} at tables of {size}",
            [key.replace("_", " ") for key in keys],
            [[row[key] for key in keys] for row in rows],
        )


def _one_run(comparison: Comparison) -> Iterator[Section]:
    [run] = comparison.runs
    measures = game_of(run).report.measures
    if comparison.between:
        yield Section(
            "Players against each other",
            ["player", "against", "figure", "difference", "verdict"],
            [
                [row["player"], row["against"], _label(measure), *_change(measure, row)]
                for row in comparison.between
                for measure in [measures[row["measure"]]]
            ],
        )
    yield Section(
        f"Figures of {run_name(run)}",
        ["player", "figure", "value"],
        [
            [row["player"] or _EVERYONE, _label(measure), _value(measure, row)]
            for row in comparison.measures
            for measure in [measures[row["measure"]]]
        ],
    )


def _two_runs(comparison: Comparison, first: Run, other: Run) -> Section:
    measures = game_of(first).report.measures
    lines = []
    for before, after, row in _matched(comparison.measures, first, other):
        measure = measures[row["measure"]]
        names = dict.fromkeys(side["player"] or _EVERYONE for side in (before, after) if side)
        values = _value(measure, before), _value(measure, after)
        lines.append([" / ".join(names), _label(measure), *values, *_change(measure, after)])
    columns = ["player", "figure", run_name(first), run_name(other), "difference", "verdict"]
    return Section(f"Run {other.id} against run {first.id}", columns, lines)


def _halves(section: Section) -> Iterator[Section]:
    """Three intervals do not fit on a line, so the verdicts go first and the figures below."""
    for title, kept in ((section.title, (0, 1, 4, 5)), ("The figures behind it", (0, 1, 2, 3))):
        pick = itemgetter(*kept)
        yield Section(title, pick(section.columns), list(map(pick, section.rows)))


def _matched(
    rows: Sequence[Compared], first: Run, other: Run
) -> list[tuple[Compared | None, Compared | None, Compared]]:
    """Each figure's rows in the two runs, and one that is there. The table's figures come last."""
    waiting = {(row["player"], row["measure"]): row for row in rows if row["run_id"] == first.id}
    matched: list[tuple[Compared | None, Compared | None, Compared]] = [
        (waiting.pop((row["against"], row["measure"]), None), row, row)
        for row in rows
        if row["run_id"] == other.id
    ]
    matched += [(row, None, row) for row in waiting.values()]
    return sorted(matched, key=lambda found: found[2]["player"] is None)


def _label(measure: Measure) -> str:
    return measure.label.removeprefix("average ")


def _value(measure: Measure, row: Compared | None) -> str:
    return (
        NO_FIGURE if row is None else measure.with_interval(row["value"], row["low"], row["high"])
    )


def _change(measure: Measure, row: Compared | None) -> tuple[str, Verdict | str]:
    if row is None:
        return NO_FIGURE, NO_FIGURE
    figures = row["difference"], row["difference_low"], row["difference_high"]
    return measure.with_interval(*figures, signed=True), _verdict(measure, row)


def _verdict(measure: Measure, row: Compared) -> Verdict | str:
    if row["verdict"] != REAL:
        return Verdict(row["verdict"], "chance") if row["verdict"] else NO_FIGURE
    gain = measure.direction * (row["difference"] or 0)
    return Verdict(REAL, "better" if gain > 0 else "worse" if gain < 0 else "differs")


def _with_percentages(row: Record) -> Record:
    return row | {rate.name: rate.shown(row[rate.name]) for rate in OUTCOME_RATES}
