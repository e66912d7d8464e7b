"""What differs between sweeps, point by point, and whether it could be chance."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError
from jackblack_db.core.pages import Page, Section
from jackblack_db.core.text import capitalised, counted
from jackblack_db.engine.inputs import differing_inputs, shared_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.output.result import Result
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.ranking import BEYOND_CHANCE, judged
from jackblack_db.store.queries.samples import WHOLE_TABLE
from jackblack_db.studies.compare.differences import match_seats
from jackblack_db.studies.compare.wording import (
    BRACKETS,
    DIFFERENCE_COLUMNS,
    VERDICT_SENTENCES,
    chosen_by_name,
    difference_cells,
    inputs_section,
    require_shared_figures,
)
from jackblack_db.studies.sweeps.figures import Figure, figures_of
from jackblack_db.studies.sweeps.grid import Sweep, Value, describe_settings, focus_of, point_inputs
from jackblack_db.studies.sweeps.objective import Cell, MeasuredSweep

_MOST_VALUES_NAMED = 3


class SweepDifference(TypedDict):
    """One figure of a later sweep, and its `difference` from the first sweep's, which is `base`.

    `player` is None for a figure of the whole table, and `against` is the first sweep's player.
    """

    sweep_id: int
    settings: dict[str, Value]
    player: str | None
    against: str | None
    measure: str
    base: float | None
    value: float | None
    difference: float | None
    difference_low: float | None
    difference_high: float | None
    paired: bool
    p_value: float | None
    verdict: str | None


@dataclass(frozen=True)
class SweepComparison(Result):
    """Sweeps set against the first of them, at the points that they share.

    `inputs` maps each input that differs to its value in each sweep. The verdicts of the `rows`
    are corrected for their number, and `notes` says how each sweep was treated.
    """

    sweeps: list[Sweep]
    inputs: dict[str, list[str]]
    rows: list[SweepDifference]
    notes: list[str]

    def records(self) -> list[SweepDifference]:
        return self.rows

    def page(self) -> Page:
        inputs = shared_inputs([sweep.inputs() for sweep in self.sweeps])
        names, others = [sweep.name for sweep in self.sweeps], self.sweeps[1:]
        sections, notes = [inputs_section(names, self.inputs)], list(self.notes)
        for other in others:
            sections += _difference_sections(self, other)
        if any(row["difference_low"] is not None for row in self.rows):
            notes.append(f"{BRACKETS} Verdicts are corrected for their number.")
        return Page(
            f"{inputs.sample['game']}: {', '.join(names)} compared",
            {name: value for name, value in inputs.facts.items() if name not in self.inputs},
            answer=" ".join(_describe(self, other) for other in others),
            sections=sections,
            notes=notes,
        )

    def __repr__(self) -> str:
        return f"<SweepComparison: {counted(len(self.sweeps), 'sweep')}>"


def _figures_of(measured: MeasuredSweep) -> list[Figure]:
    ratios = (f for f in measured.stored.figures if f.scope != "seat" and f.measure.denominator)
    return [measured.figure, *ratios]


def _estimate(measured: MeasuredSweep, figure: Figure, cell: Cell) -> Estimate:
    if figure == measured.figure:
        return measured.paired([cell])[cell]
    return measured.stored.paired(figure, [cell])[cell]


def _names_at(sweep: Sweep, point_no: int) -> dict[int, str]:
    """The players who have figures, by seat. A dealer has none."""
    players = sweep.grid.at[point_no].players
    seats = len(players) - game_of(sweep).house_seats
    return {seat: player.name for seat, player in enumerate(players[:seats], 1)}


def compare_stored_sweeps(
    connection: Connection, sweeps: Sequence[Sweep], measures: Sequence[str]
) -> SweepComparison:
    every = [MeasuredSweep(connection, sweep) for sweep in sweeps]
    # A counter's sweep is set against a flat bettor's by the counter's objective.
    if any(measured.is_derived for measured in every):
        for measured in every:
            measured.use_derived()
    first, *others = every
    figures = _chosen_figures(first, others, measures)
    found = [pair for other in others for pair in _differences(first, other, figures)]
    for number, judgement in judged(dict(enumerate(gap for _, gap in found))).items():
        row, _ = found[number]
        row["p_value"], row["verdict"] = judgement
    notes = [note for measured in (first, *others) for note in _notes_on_sweep(measured)]
    notes += [note for other in others for note in _notes_on_pair(first.sweep, other.sweep)]
    inputs = _differing_inputs(sweeps)
    return SweepComparison(
        list(sweeps), inputs, [row for row, _ in found], list(dict.fromkeys(notes))
    )


def _measures_by_name(sweep: Sweep) -> dict[str, Measure]:
    counting = game_of(sweep).counting
    measures = [figure.measure for figure in figures_of(counting, rotates_seats=False)]
    if derived := game_of(sweep).objective.derived:
        measures.append(derived.measure)
    return {measure.name: measure for measure in measures}


def _differing_inputs(sweeps: Sequence[Sweep]) -> dict[str, list[str]]:
    """Map each input that differs between matched points to its values there, in each sweep."""
    first, *others = sweeps
    found: dict[str, list[dict[str, None]]] = {}
    for column, other in enumerate(others, 1):
        for ours, theirs in _matched_points(first, other):
            pair = (
                point_inputs(first, ours, with_unused=True),
                point_inputs(other, theirs, with_unused=True),
            )
            for name, (before, after) in differing_inputs(pair).items():
                values = found.setdefault(name, [{} for _ in sweeps])
                values[0][before] = values[column][after] = None
    return {name: list(map(_either, values)) for name, values in found.items()}


def _either(values: Collection[str]) -> str:
    return "varied" if len(values) > _MOST_VALUES_NAMED else " or ".join(values) or "as the first"


def _chosen_figures(
    first: MeasuredSweep, others: Sequence[MeasuredSweep], names: Sequence[str]
) -> list[Figure]:
    """Return the named figures, or else the objective. Every sweep must have them."""
    known = {}
    for figure in _figures_of(first):
        if all(figure in _figures_of(other) for other in others):
            known[figure.measure.name] = figure
    require_shared_figures(known, [measured.sweep for measured in (first, *others)])
    return chosen_by_name(known, names or list(known)[:1])


def _matched_points(first: Sweep, other: Sweep) -> list[tuple[int, int]]:
    """Pair the points that have the same settings. A sweep's only point pairs with every one."""
    if 1 in (len(first.grid.at), len(other.grid.at)):
        return [(ours, theirs) for ours in first.finished for theirs in other.finished]
    by_settings = {frozenset(_settings(first, n).items()): n for n in first.finished}
    keys = {n: frozenset(_settings(other, n).items()) for n in other.finished}
    return [(by_settings[key], n) for n, key in keys.items() if key in by_settings]


def _matched_seats(
    first: MeasuredSweep, other: MeasuredSweep, points: tuple[int, int]
) -> list[tuple[int, int]]:
    """Pair the players by name, or else by seat. Where a grid varies a player, only that one."""
    ours, theirs = _names_at(first.sweep, points[0]), _names_at(other.sweep, points[1])
    pairs = sorted((before, after) for after, before in match_seats(ours, theirs).items())
    for side, sweep in enumerate((first.sweep, other.sweep)):
        if len(sweep.grid.at) > 1 and sweep.grid.varied_seats:
            seat = focus_of(sweep.grid, game_of(sweep).counting).seat
            return [pair for pair in pairs if pair[side] == seat] or pairs
    return pairs


def _differences(
    first: MeasuredSweep, other: MeasuredSweep, figures: Sequence[Figure]
) -> Iterator[tuple[SweepDifference, Estimate]]:
    matched = _matched_points(first.sweep, other.sweep)
    if not matched:
        ours, theirs = (" ".join(m.sweep.grid.describe()) or "nothing" for m in (first, other))
        raise InputError(
            f"Sweeps {first.sweep.id} and {other.sweep.id} have no finished point in common: "
            f"one varies {ours}, and the other {theirs}. Give both the same --vary."
        )
    for figure in figures:
        for points in matched:
            seats = [(WHOLE_TABLE, WHOLE_TABLE)]
            if figure.scope == "player":
                seats = _matched_seats(first, other, points)
            for before, after in seats:
                yield _difference(first, other, figure, (points[0], before), (points[1], after))


def _difference(
    first: MeasuredSweep, other: MeasuredSweep, figure: Figure, ours: Cell, theirs: Cell
) -> tuple[SweepDifference, Estimate]:
    before, after = _estimate(first, figure, ours), _estimate(other, figure, theirs)
    paired = _are_paired(first.sweep, other.sweep)
    estimate = figure.measure.difference(before, after, None if paired else 0)
    overlap = first.sweep.seed == other.sweep.seed and not paired
    is_untrusted = ours in first.untrusted_returns or theirs in other.untrusted_returns
    if overlap or (is_untrusted and figure.measure.kind == "return"):
        estimate = estimate.unsure()
    low, high = estimate.interval()
    row = SweepDifference(
        sweep_id=other.sweep.id,
        settings={**_settings(first.sweep, ours[0]), **_settings(other.sweep, theirs[0])},
        player=_names_at(other.sweep, theirs[0]).get(theirs[1]),
        against=_names_at(first.sweep, ours[0]).get(ours[1]),
        measure=figure.measure.name,
        base=before.value,
        value=after.value,
        difference=estimate.value,
        difference_low=low,
        difference_high=high,
        paired=paired,
        p_value=None,
        verdict=None,
    )
    return row, estimate


def _settings(sweep: Sweep, point_no: int) -> dict[str, Value]:
    """An axis with only one value is among the sweep's inputs, and tells no points apart."""
    settings = sweep.grid.at[point_no].settings
    return {axis: value for axis, value in settings.items() if len(sweep.grid.varied[axis]) > 1}


def _are_paired(first: Sweep, other: Sweep) -> bool:
    return (first.seed, first.trials) == (other.seed, other.trials)


def _notes_on_sweep(measured: MeasuredSweep) -> Iterator[str]:
    sweep = measured.sweep
    if measured.stored.why_no_interval:
        yield f"Sweep {sweep.id} has no intervals: {measured.stored.why_no_interval}."
    if sweep.unfinished:
        yield f"Sweep {sweep.id} is unfinished, so only its finished points are compared."
    for warning in dict.fromkeys(measured.untrusted_returns.values()):
        yield f"Sweep {sweep.id}: {warning} So it gets no verdict."


def _notes_on_pair(first: Sweep, other: Sweep) -> Iterator[str]:
    both = f"Sweeps {first.id} and {other.id}"
    if _are_paired(first, other):
        yield f"{both} have the same seed and trials, so they are paired."
    elif first.seed == other.seed:
        yield (
            f"{both} share only some of their trials, so there is no verdict. "
            "Give them the same number of trials, or different seeds."
        )
    else:
        yield f"{both} are treated as independent samples; the same --seed would be sharper."
    matched = len(_matched_points(first, other))
    if matched < max(len(first.finished), len(other.finished)):
        yield f"{both} have only {counted(matched, 'point')} in common."


def _describe(comparison: SweepComparison, other: Sweep) -> str:
    """Give the largest difference in the first figure, and how many are beyond chance."""
    first = comparison.sweeps[0]
    rows = [r for r in _rows_of(comparison, other) if r["difference"] is not None]
    if not rows:
        return f"{capitalised(other.name)} and {first.name} have no such figure in common."
    rows = [row for row in rows if row["measure"] == rows[0]["measure"]]
    measure = _measures_by_name(first)[rows[0]["measure"]]
    if not any(row["difference"] for row in rows):
        return f"{capitalised(other.name)} is level with {first.name} on {measure.label}."
    row = max(rows, key=lambda row: abs(row["difference"] or 0))
    whose = f"{row['player']}'s" if row["player"] else "The"
    where = f" at {describe_settings(row['settings'])}" if row["settings"] else ""
    sentence = (
        f"{whose} {measure.label}{where} is {measure.with_interval(row['value'])} in {other.name} "
        f"against {measure.with_interval(row['base'])} in {first.name}. "
        f"{VERDICT_SENTENCES[row['verdict']]}"
    )
    if len(rows) == 1 or row["verdict"] is None:
        return sentence
    real = [row["verdict"] for row in rows].count(BEYOND_CHANCE)
    return (
        f"{sentence} It is the largest of {len(rows):,} differences, of which {real:,} "
        f"{'is' if real == 1 else 'are'} beyond chance."
    )


def _rows_of(comparison: SweepComparison, other: Sweep) -> list[SweepDifference]:
    return [row for row in comparison.rows if row["sweep_id"] == other.id]


def _difference_sections(comparison: SweepComparison, other: Sweep) -> Iterator[Section]:
    first, rows = comparison.sweeps[0], _rows_of(comparison, other)
    for name in dict.fromkeys(row["measure"] for row in rows):
        measure = _measures_by_name(first)[name]
        own = [row for row in rows if row["measure"] == name]
        players = [
            " / ".join(dict.fromkeys(filter(None, (r["against"], r["player"])))) for r in own
        ]
        has_several = len(set(players)) > 1
        columns = [*own[0]["settings"], *(["player"] if has_several else [])]
        columns += [f"sweep {first.id}", f"sweep {other.id}", *DIFFERENCE_COLUMNS]
        cells = [
            [
                *map(str, row["settings"].values()),
                *([player] if has_several else []),
                *map(measure.cell, (row["base"], row["value"])),
                *difference_cells(measure, row),
            ]
            for row, player in zip(own, players, strict=True)
        ]
        whose = f" of {players[0]}" if players[0] and not has_several else ""
        yield Section(f"{capitalised(measure.label)}{whose}", columns, cells)
