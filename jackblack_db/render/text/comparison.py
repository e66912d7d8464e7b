"""A comparison as text and as flat rows."""

from collections.abc import Iterator

from jackblack_db.analysis.comparison import Compared, Comparison
from jackblack_db.core.measures import NO_FIGURE, OUTCOME_RATES, Measure
from jackblack_db.core.pages import Section
from jackblack_db.core.runs import Record, Run
from jackblack_db.engine.registry import game_named
from jackblack_db.render.text.tables import section_lines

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
    return inputs + [blank | {"kind": "measure"} | dict(row) for row in comparison.measures]


def comparison_text(comparison: Comparison) -> Iterator[str]:
    yield from section_lines(sections(comparison))
    yield from (f"{note}\n" for note in notes(comparison))


def notes(comparison: Comparison) -> list[str]:
    has_intervals = any(row["low"] is not None for row in comparison.measures)
    return [*comparison.notes, METHOD] if has_intervals else comparison.notes


def sections(comparison: Comparison) -> Iterator[Section]:
    first, *others = comparison.runs
    measures = game_named(first.game).measures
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
                    measures[measure].label.removeprefix("average "),
                    _value(measures[measure], before.get((player, measure))),
                    _value(measures[measure], after.get((player, measure))),
                    *_change(measures[measure], after.get((player, measure))),
                ]
                for player, measure in figures
            ],
        )


def run_name(run: Run) -> str:
    return f"run {run.id}" if run.label is None else f"run {run.id} ({run.label})"


def _by_figure(comparison: Comparison, run: Run) -> dict[tuple[str | None, str], Compared]:
    rows = (row for row in comparison.measures if row["run_id"] == run.id)
    return {(row["player"], row["measure"]): row for row in rows}


def _value(measure: Measure, row: Compared | None) -> str:
    return (
        NO_FIGURE if row is None else measure.with_interval(row["value"], row["low"], row["high"])
    )


def _change(measure: Measure, row: Compared | None) -> tuple[str, str]:
    if row is None:
        return NO_FIGURE, NO_FIGURE
    figures = row["difference"], row["difference_low"], row["difference_high"]
    return measure.with_interval(*figures, signed=True), row["verdict"] or NO_FIGURE


def with_percentages(row: Record) -> Record:
    """A leaderboard's row as people read it."""
    return row | {rate.name: rate.shown(row[rate.name]) for rate in OUTCOME_RATES}
