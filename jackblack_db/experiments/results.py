"""A stored sweep's figures and best values, from SQL sums over its blocks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from statistics import fmean
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core import intervals
from jackblack_db.core.errors import DamagedError, InputError, UnknownRuleError
from jackblack_db.core.intervals import Estimate
from jackblack_db.core.notebooks import data_frame, notebook_html
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Recipe, Record, Setup
from jackblack_db.core.text import counted
from jackblack_db.engine.counting import Finding, Findings
from jackblack_db.engine.registry import game_of
from jackblack_db.experiments import cautions
from jackblack_db.experiments.cautions import AsCommand
from jackblack_db.experiments.figures import Figure, Scope, main_figure
from jackblack_db.experiments.grid import Experiment, Sweep, blocks_of, describe_settings
from jackblack_db.experiments.ranking import Ranking, focus_of, rankings, rivals
from jackblack_db.experiments.storage import figure_reader, stored_experiment
from jackblack_db.experiments.sums import Cell, StoredFigures
from jackblack_db.experiments.worth import Worth, worth_of_axes
from jackblack_db.store.queries.samples import WHOLE_TABLE

_NOT_COMPARED = dict.fromkeys(("compared_with", "difference", "difference_low", "difference_high"))


@dataclass(frozen=True)
class SweepResult:
    """A sweep's figures.

    `rows` has one for each finished point and player, and if the seats rotate, `seats` has one
    for each point and seat. `warnings` are the `notes` that bear on the answer.

    Once the sweep is finished, `best` has a row for each setting of the other axes. It gives the
    best `value` of the first axis that changes a player, or else of the first axis, and those
    `as_good` that chance could not tell from it. Only a lead that `is_clear` is more than chance.

    `best` goes by the game's main figure. Where that would mislead, as it does for a card counter,
    `lead` has the answer to show in its place.

    With two or more axes, `worth` says what each value of each is worth, as a paired difference.
    """

    sweep: Sweep
    rows: list[Record]
    best: list[Record]
    notes: list[str]
    seats: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    lead: Page | None = None
    worth: list[Worth] = field(default_factory=list)

    def to_pandas(self) -> Any:
        """A row for each point and player. Each axis has a column, such as `settings_Me`."""
        return data_frame(
            {"point": row["point"], "settings": describe_settings(row["settings"])}
            | {f"settings_{axis}": value for axis, value in row["settings"].items()}
            | {key: value for key, value in row.items() if key != "settings"}
            for row in self.rows
        )

    def __repr__(self) -> str:
        sweep = self.sweep
        size = f"{counted(len(sweep.grid.at), 'point')} of {counted(sweep.trials, 'trial')}"
        return f"<SweepResult {sweep.id}: {sweep.game}, {size}>"

    def _repr_html_(self) -> str | None:
        return notebook_html(self)


def sweep_result(connection: Connection, sweep: Sweep, as_command: AsCommand) -> SweepResult:
    experiment = stored_experiment(connection, sweep)
    counting = experiment.counting
    stored = figure_reader(connection, sweep)
    reason = intervals.why_no_interval(sweep.trials, sweep.seed)
    blocks = None if reason else len(blocks_of(sweep.trials))
    exact, about_exact, refusals = _exact_figures(experiment, sweep.finished)
    untrusted = untrusted_cells(sweep)
    figures = _PointFigures(stored, blocks, exact, sweep.version, untrusted)
    main_sums = figures.sums[main_figure(counting)]
    ranked = list(rankings(stored, sweep, counting, main_sums, blocks, untrusted))
    standings = _standings(ranked, sweep.version, is_contest=counting.is_contest)

    rows, seats = [], []
    reviews: dict[str, None] = {}
    for point_no in sweep.finished:
        own = list(_player_rows(experiment, point_no, figures, standings, as_command))
        reviews |= dict.fromkeys(counting.review(experiment.setups_at(point_no)[0], own))
        rows += own
        if sweep.grid.rotates_seats:
            seats += [_seat_row(row, figures) for row in own]
    # CSV has only these rows, so each also carries the main figure of its seat.
    for row, of_seat in zip(rows, seats, strict=False):
        main = counting.main
        row |= {f"seat_{k}": of_seat[k] for k in (main.name, main.key("low"), main.key("high"))}

    verdicts = {cell: verdict for ranking in ranked for cell, verdict in ranking.verdicts.items()}
    for row in rows:
        of_table = verdicts.get((row["point"], WHOLE_TABLE))
        row["verdict"] = verdicts.get((row["point"], row["seat"]), of_table)

    best = [] if sweep.unfinished else list(_best_values(experiment, ranked, figures))
    lead = None
    if counting.cases.width:
        groups = rivals(sweep, focus_of(sweep.grid, counting), main_sums)
        lead = counting.appraise(_findings(experiment, sweep, stored, rows, groups, blocks))
    warnings = [
        *cautions.if_unfinished(sweep, as_command),
        *(lead.notes if lead else cautions.if_at_an_edge(experiment, best)),
        *cautions.about_rotation(experiment),
        *dict.fromkeys(untrusted.values() if blocks else ()),
        *reviews,
        *refusals,
    ]
    if reason:
        lacking = "no intervals between points or for rates" if lead else "no intervals"
        warnings.append(f"The sweep has {lacking}: {reason}.")
    worth = worth_of_axes(stored, sweep.grid, counting, main_sums, blocks, untrusted)
    return SweepResult(
        sweep, rows, best, warnings + about_exact, seats, warnings, lead, list(worth)
    )


def headline(connection: Connection, sweep: Sweep) -> tuple[float | None, str | None]:
    """The best main figure, also as a sentence. It solves nothing, so it is quick."""
    counting = game_of(sweep).counting
    try:
        sums = figure_reader(connection, sweep).sums(main_figure(counting))
        untrusted = untrusted_cells(sweep)
    except (DamagedError, InputError):
        # A sweep that is damaged, or of an unknown game, must still be listed to be deleted.
        return None, None
    cells = list(chain(*rivals(sweep, focus_of(sweep.grid, counting), sums)))
    if not cells:
        return None, None
    ranked = [cell for cell in cells if cell not in untrusted]
    if not ranked and len(cells) > 1:
        return None, f"No {counting.main.label} here can be ranked."
    cells = ranked or cells
    merit = counting.main.merit if counting.is_contest else float
    point_no, seat = max(cells, key=lambda cell: merit(sums[cell].ratio or 0))
    point, main, value = sweep.grid.at[point_no], counting.main, sums[point_no, seat].ratio
    whose = f" for {point.players[seat - 1].name}" if seat else ""
    where = f" at {describe_settings(point.settings)}" if point.settings else ""
    if len(cells) > 1 and not counting.is_contest:
        least = min(sums[cell].ratio or 0 for cell in cells)
        return value, f"{main.label.capitalize()}: {main.shown(least)} to {main.shown(value)}."
    label = (
        f"{main.best_end.capitalize()} {main.label}" if len(cells) > 1 else main.label.capitalize()
    )
    return value, f"{label}: {main.shown(value)}{whose}{where}."


def _findings(
    experiment: Experiment,
    sweep: Sweep,
    stored: StoredFigures,
    rows: Sequence[Record],
    groups: Sequence[Sequence[Cell]],
    blocks: int | None,
) -> Findings:
    def cell_of(row: Record) -> Cell:
        return row["point"], row["seat"]

    def correlation(first: Finding, second: Finding) -> float:
        cells = cell_of(first.row), cell_of(second.row)
        return stored.correlation(main_figure(experiment.counting), *cells)

    by_case, setups = stored.by_case(), {n: experiment.setups_at(n)[0] for n in sweep.finished}
    found = {
        cell_of(row): Finding(setups[row["point"]], row, by_case.get(cell_of(row), {}))
        for row in rows
    }
    return Findings(
        every=list(found.values()),
        rivals=[[found[cell] for cell in group] for group in groups],
        rotates_seats=sweep.grid.rotates_seats,
        is_finished=not sweep.unfinished,
        blocks=blocks,
        correlation=correlation,
    )


class _PointFigures:
    """Every stored figure of every point, with its interval and any exact value."""

    def __init__(
        self,
        stored: StoredFigures,
        blocks: int | None,
        exact: Mapping[Cell, Mapping[str, float]],
        version: str,
        untrusted: Collection[Cell],
    ) -> None:
        self._untrusted, self._untrusted_points = untrusted, {point for point, _ in untrusted}
        self._blocks, self._exact, self._version = blocks, exact, version
        self.sums = {f: stored.sums(f) for f in stored.figures if f.measure.denominator}
        self._totals = {f: stored.totals(f) for f in stored.figures}

    def of(self, scope: Scope, cell: Cell) -> Record:
        sums = {f.measure: cells[cell] for f, cells in self.sums.items() if f.scope == scope}
        totals = {f.measure: cells[cell] for f, cells in self._totals.items() if f.scope == scope}
        figures: Record = {m.numerator: totals[m] for m in sums if scope != "table"}
        figures |= {m.name: total for m, total in totals.items() if m not in sums}
        exact = {} if scope == "seat" else self._exact.get((cell[0], cell[1] or 1), {})
        for measure in sums:
            figures |= self.ratio(Figure(scope, measure), cell)
            figures[measure.key("exact")] = exact.get(measure.name)
        return figures

    def ratio(self, figure: Figure, cell: Cell) -> Record:
        measure, blocks = figure.measure, self._blocks
        # As the players rotate, each of them has a part in every seat's figure.
        is_shared = figure.scope == "seat" and cell[0] in self._untrusted_points
        if measure.kind == "return" and (cell in self._untrusted or is_shared):
            blocks = None
        estimate = intervals.estimate(self.sums[figure][cell], blocks).as_given_by(self._version)
        low, high = measure.interval(estimate)
        return {measure.name: estimate.value, measure.key("low"): low, measure.key("high"): high}


def _player_rows(
    experiment: Experiment,
    point_no: int,
    figures: _PointFigures,
    standings: Mapping[Cell, Record],
    as_command: AsCommand,
) -> Iterator[Record]:
    point, arguments = experiment.grid.at[point_no], experiment.game.repeat_arguments
    commands = [
        as_command(arguments(Recipe(point.deck_fingerprint, s.players, s.rules, s.seed, s.trials)))
        for s in experiment.setups_at(point_no)
    ]
    of_table = figures.of("table", (point_no, WHOLE_TABLE))
    for seat, player in enumerate(point.players[: experiment.seats_at(point_no)], 1):
        standing = standings.get((point_no, seat)) or standings.get((point_no, WHOLE_TABLE), {})
        yield {
            "point": point_no,
            "seat": seat,
            "name": player.name,
            "max_hit": player.max_hit,
            **figures.of("player", (point_no, seat)),
            **of_table,
            "standing": None,
            "command": commands[0],
            "settings": dict(point.settings),
            **_NOT_COMPARED,
            **standing,
            **({"commands": commands} if experiment.grid.rotates_seats else {}),
        }


def _seat_row(row: Record, figures: _PointFigures) -> Record:
    place = {key: row[key] for key in ("point", "seat", "settings")}
    return place | figures.of("seat", (row["point"], row["seat"]))


def _exact_figures(
    experiment: Experiment, points: Sequence[int]
) -> tuple[dict[Cell, Mapping[str, float]], list[str], list[str]]:
    """The exact figures of each cell that has any, notes on them, and any solver's refusals.

    With rotating seats, a player's exact figure is the mean over the rotations.
    """
    # The setups that share a deck and rules are solved together, which is much quicker.
    tables: defaultdict[object, list[tuple[int, int, Setup]]] = defaultdict(list)
    for point_no in points:
        if not (point := experiment.grid.at[point_no]).own_players:
            seatings = enumerate(experiment.setups_at(point_no))
            tables[point.deck_fingerprint, *point.rules.items()] += [
                (point_no, *s) for s in seatings
            ]
    found, notes, refusals = defaultdict(list), [], []
    for table in tables.values():
        try:
            figures, note = experiment.counting.exact([setup for *_, setup in table])
        except UnknownRuleError as error:
            refusals.append(str(error))
            continue
        notes.append(note)
        for (point_no, rotation, _), by_seat in zip(table, figures, strict=False):
            for seat, own in enumerate(by_seat):
                found[point_no, (seat + rotation) % experiment.seats_at(point_no) + 1].append(own)
    means: dict[Cell, Mapping[str, float]] = {
        cell: {
            name: fmean(own[name] for own in rotations)
            for name in set(rotations[0]).intersection(*rotations)
        }
        for cell, rotations in found.items()
        if len(rotations) == len(experiment.setups_at(cell[0]))
    }
    return means, list(filter(None, dict.fromkeys(notes))), list(dict.fromkeys(refusals))


def untrusted_cells(sweep: Sweep) -> dict[Cell, str]:
    """The finished cells whose return can have no interval, each with the reason."""
    untrusted_intervals, cells = game_of(sweep).report.untrusted_intervals, {}
    for point_no in sweep.finished:
        at = sweep.grid.at[point_no]
        recipe = Recipe(at.deck_fingerprint, at.players, at.rules, sweep.seed, sweep.trials)
        for seat, reason in untrusted_intervals(recipe).items():
            cells[point_no, seat] = reason
    return cells


def _standings(ranked: Sequence[Ranking], version: str, *, is_contest: bool) -> dict[Cell, Record]:
    """A leader who is not clearly ahead is only "as good" as those close behind."""
    standings: dict[Cell, Record] = {}
    for ranking in ranked:
        leader = ranking.leader
        standings[leader] = {}
        for cell, difference in ranking.differences.items():
            standings[cell] = _compared(leader[0], difference.as_given_by(version))
        if is_contest and ranking.as_good is not None:
            for cell in (leader, *ranking.as_good):
                standings[cell]["standing"] = "best" if ranking.is_clear else "as good"
    return standings


def _compared(point_no: int, difference: Estimate) -> Record:
    values = point_no, difference.value, *difference.interval()
    return dict(zip(_NOT_COMPARED, values, strict=True))


def _best_values(
    experiment: Experiment, ranked: Sequence[Ranking], figures: _PointFigures
) -> Iterator[Record]:
    grid, counting = experiment.grid, experiment.counting
    focus = focus_of(grid, counting)
    if focus.axis is None or not counting.is_contest:
        return
    for ranking in ranked:
        leader, as_good = ranking.leader, ranking.as_good
        point = grid.at[leader[0]]
        close = None if as_good is None else [point_no for point_no, _ in as_good]
        yield {
            "name": point.players[focus.seat - 1].name,
            "others": focus.others(point.settings),
            "point": leader[0],
            "max_hit": point.players[focus.seat - 1].max_hit,
            **figures.ratio(main_figure(counting), leader),
            "as_good": close and [grid.at[point_no].settings[focus.axis] for point_no in close],
            "as_good_points": close,
            "axis": focus.axis,
            "value": point.settings[focus.axis],
            "is_clear": ranking.is_clear,
        }
