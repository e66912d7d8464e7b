"""A comparison as text and as flat rows."""

from collections.abc import Iterator

from jackblack_db.analysis.compare import Comparison
from jackblack_db.core.runs import Record, Run
from jackblack_db.render.numbers import NO_FIGURE, heading, with_interval
from jackblack_db.render.tables import Section, section_lines

METHOD = (
    "Brackets are 95% intervals. Verdicts are corrected for the number of comparisons, so an "
    "interval can exclude 0 and still be put down to chance."
)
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
)


def comparison_records(comparison: Comparison) -> list[Record]:
    """The differing inputs, then the measures, all with the same keys."""
    blank = dict.fromkeys(COLUMNS)
    inputs = [
        blank | {"kind": "input", "run_id": run.id, "measure": name, "setting": setting}
        for name, settings in comparison.inputs.items()
        for run, setting in zip(comparison.runs, settings, strict=True)
    ]
    return inputs + [blank | {"kind": "measure"} | row for row in comparison.measures]


def comparison_text(comparison: Comparison) -> Iterator[str]:
    yield from section_lines(sections(comparison))
    yield from (f"{note}\n" for note in notes(comparison))


def notes(comparison: Comparison) -> list[str]:
    has_intervals = any(row["low"] is not None for row in comparison.measures)
    return [*comparison.notes, METHOD] if has_intervals else comparison.notes


def sections(comparison: Comparison) -> Iterator[Section]:
    first, *others = comparison.runs
    yield Section(
        "Inputs that differ",
        ["input", *map(run_name, comparison.runs)],
        [[name, *settings] for name, settings in comparison.inputs.items()],
    )
    before = _by_figure(comparison, first)
    for other in others:
        after = _by_figure(comparison, other)
        figures = sorted(before | after, key=lambda figure: figure[0] is None)
        yield Section(
            f"Run {other.id} against run {first.id}",
            ["player", "figure", run_name(first), run_name(other), "difference", "verdict"],
            [
                [
                    player or "(all)",
                    heading(measure).removeprefix("average "),
                    _value(before.get((player, measure))),
                    _value(after.get((player, measure))),
                    *_change(after.get((player, measure))),
                ]
                for player, measure in figures
            ],
        )


def run_name(run: Run) -> str:
    return f"run {run.id}" if run.label is None else f"run {run.id} ({run.label})"


def _by_figure(comparison: Comparison, run: Run) -> dict[tuple[str | None, str], Record]:
    rows = (row for row in comparison.measures if row["run_id"] == run.id)
    return {(row["player"], row["measure"]): row for row in rows}


def _value(row: Record | None) -> str:
    if row is None:
        return NO_FIGURE
    return with_interval(row["measure"], row["value"], row["low"], row["high"])


def _change(row: Record | None) -> tuple[str, str]:
    if row is None:
        return NO_FIGURE, NO_FIGURE
    figures = (row[key] for key in ("difference", "difference_low", "difference_high"))
    return with_interval(row["measure"], *figures, signed=True), row["verdict"] or NO_FIGURE
