"""A stored sweep's figures and best values, from SQL sums over its blocks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.notebooks import data_frame
from jackblack_db.core.pages import Page
from jackblack_db.core.runs import Recipe, Record
from jackblack_db.core.text import capitalised, counted
from jackblack_db.engine.counting import Finding, Findings
from jackblack_db.engine.registry import game_of
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.stats.intervals import Estimate, correlation_of
from jackblack_db.stats.ranking import Ranking
from jackblack_db.store.queries.samples import WHOLE_TABLE
from jackblack_db.studies.sweeps import cautions
from jackblack_db.studies.sweeps.answer import SweepFindings
from jackblack_db.studies.sweeps.cautions import AsCommand
from jackblack_db.studies.sweeps.exact import exact_figures
from jackblack_db.studies.sweeps.figures import Figure, Scope
from jackblack_db.studies.sweeps.grid import Experiment, Grid, Sweep, blocks_of, describe_settings
from jackblack_db.studies.sweeps.objective import Cell, MeasuredSweep, StoredFigures
from jackblack_db.studies.sweeps.report import describe_sweep
from jackblack_db.studies.sweeps.storage import stored_experiment

_NOT_COMPARED = dict.fromkeys(("compared_with", "difference", "difference_low", "difference_high"))


class SweepResult(SweepFindings, Result):
    """A sweep's figures.

    `rows` has one for each finished point and player, and if the seats rotate, `seats` has one
    for each point and seat. `warnings` are the `notes` that bear on the answer.

    Once a sweep with an axis is finished, `best` has a row for each setting of the other axes. It
    gives the best `value` of the first axis that changes a player, or else of the first axis, and
    those `as_good` that chance could not tell from it. Only a lead that `is_clear` is more than
    chance.

    `best`, `worth` and each row's `standing` and `difference` all go by the measure that is named
    in `objective`. `lead` holds the answer and tables of a game that words its own.

    With two or more axes, `worth` says what each value of each is worth, as a paired difference.
    """

    def records(self) -> list[Record]:
        return self.rows

    def page(self) -> Page:
        return self.page_in(BRIEF)

    def page_in(self, detail: Detail, /) -> Page:
        return describe_sweep(self, detail)

    def remarks(self) -> list[str]:
        return self.notes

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


def sweep_page(result: SweepResult) -> str:
    """Return a sweep as one self-contained HTML page."""
    return result.as_html()


def sweep_result(connection: Connection, sweep: Sweep, as_command: AsCommand) -> SweepResult:
    experiment = stored_experiment(connection, sweep)
    counting = experiment.counting
    objective = MeasuredSweep(connection, sweep)
    reason = objective.stored.why_no_interval
    blocks = None if reason else len(blocks_of(sweep.trials))
    exact, about_exact, refusals = exact_figures(connection, sweep, experiment)
    untrusted = objective.untrusted_returns
    figures = _PointFigures(objective.stored, exact, untrusted)
    ranked = objective.rankings()
    standings = _standings(objective, ranked)
    rows, seats = [], []
    reviews: dict[str, list[int]] = {}
    for point_no in sweep.finished:
        own = list(_player_rows(experiment, point_no, figures, standings, as_command))
        for warning in counting.review(experiment.setups_at(point_no)[0], own):
            reviews.setdefault(warning, []).append(point_no)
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
        row["objective"] = objective.measure.name

    lead = counting.appraise(_findings(objective, rows, blocks)) if objective.totals else None
    best = [] if sweep.unfinished else list(_best_values(sweep.grid, objective, ranked, rows))
    warnings = [
        *cautions.if_unfinished(sweep, as_command),
        *(() if objective.is_derived else cautions.if_at_an_edge(experiment, best)),
        *(lead.notes if lead else ()),
        *cautions.about_rotation(experiment),
        *dict.fromkeys(untrusted.values() if blocks else ()),
        *_placed(sweep, reviews),
        *refusals,
    ]
    if reason:
        lacking = "no intervals between points or for rates" if lead else "no intervals"
        warnings.append(f"The sweep has {lacking}: {reason}.")
    worth = list(objective.worth_of_axes())
    return SweepResult(
        sweep,
        rows,
        best,
        warnings + about_exact,
        seats,
        warnings,
        lead,
        worth,
        objective.measure.name,
    )


def _placed(sweep: Sweep, warnings: Mapping[str, Sequence[int]]) -> Iterator[str]:
    """A warning that holds at one point of several says which."""
    for warning, (point_no, *others) in warnings.items():
        where = describe_settings(sweep.grid.at[point_no].settings)
        yield warning if others or len(sweep.finished) == 1 else f"At {where}: {warning}"


class Headline(NamedTuple):
    """The name of a sweep's objective, its best value, and a sentence that says where that is."""

    measure: str
    value: float | None = None
    text: str | None = None


def headline(connection: Connection, sweep: Sweep) -> Headline:
    """Sum up a sweep for a list. No exact figure is worked out, so this is quick."""
    try:
        objective = MeasuredSweep(connection, sweep)
    except (DamagedError, InputError):
        # A sweep that is damaged, or of an unknown game, must still be listed to be deleted.
        return Headline(game_of(sweep).counting.main.name)
    measure = objective.measure
    if not (values := objective.contenders()):
        text = f"No {measure.label} here can be ranked." if objective.groups else None
        return Headline(measure.name, None, text)
    label, least, most = capitalised(measure.label), min(values.values()), max(values.values())
    if len(values) > 1 and not objective.is_contest:
        extent = f"{measure.shown(least)} to {measure.shown(most)}"
        return Headline(measure.name, most, f"{label}: {extent}.")
    (point_no, seat), value = max(values.items(), key=lambda item: measure.merit(item[1]))
    point = sweep.grid.at[point_no]
    whose = f" for {point.players[seat - 1].name}" if seat else ""
    where = f" at {describe_settings(point.settings)}" if point.settings else ""
    if len(values) > 1:
        label = f"{capitalised(measure.best_end)} {measure.label}"
    label += " so far" if sweep.unfinished else ""
    return Headline(measure.name, value, f"{label}: {measure.shown(value)}{whose}{where}.")


def _findings(objective: MeasuredSweep, rows: Sequence[Record], blocks: int | None) -> Findings:
    def cell_of(row: Record) -> Cell:
        return row["point"], row["seat"]

    def correlation(first: Finding, second: Finding) -> float:
        cells = cell_of(first.row), cell_of(second.row)
        return correlation_of(*objective.stored.paired(objective.main, cells).values())

    def best_first(cell: Cell) -> float:
        is_ranked = cell not in objective.untrusted
        return -objective.measure.merit(objective.values[cell] if is_ranked else None)

    found = {cell_of(row): Finding(row, objective.totals[cell_of(row)]) for row in rows}
    groups = [[found[cell] for cell in sorted(g, key=best_first)] for g in objective.groups]
    return Findings(list(found.values()), groups, blocks, correlation)


class _PointFigures:
    """Every stored figure of every point, with its interval and any exact value."""

    def __init__(
        self,
        stored: StoredFigures,
        exact: Mapping[Cell, Mapping[str, float]],
        untrusted: Collection[Cell],
    ) -> None:
        self._untrusted, self._untrusted_points = untrusted, {point for point, _ in untrusted}
        self._exact = exact
        self._ratios = {f: stored.estimates(f) for f in stored.figures if f.measure.denominator}
        self._totals = {f: stored.totals(f) for f in stored.figures}

    def of(self, scope: Scope, cell: Cell) -> Record:
        ratios = [figure.measure for figure in self._ratios if figure.scope == scope]
        totals = {f.measure: cells[cell] for f, cells in self._totals.items() if f.scope == scope}
        figures: Record = {m.numerator: totals[m] for m in ratios if scope != "table"}
        figures |= {m.name: total for m, total in totals.items() if m not in ratios}
        exact = {} if scope == "seat" else self._exact.get((cell[0], cell[1] or 1), {})
        for measure in ratios:
            figures |= self.ratio(Figure(scope, measure), cell)
            figures[measure.key("exact")] = exact.get(measure.name)
        return figures

    def ratio(self, figure: Figure, cell: Cell) -> Record:
        measure, estimate = figure.measure, self._ratios[figure][cell]
        # As the players rotate, each of them has a part in every seat's figure.
        is_shared = figure.scope == "seat" and cell[0] in self._untrusted_points
        if measure.kind == "return" and (cell in self._untrusted or is_shared):
            estimate = Estimate(estimate.value)
        return measure.columns(estimate)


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


def _standings(objective: MeasuredSweep, ranked: Sequence[Ranking[Cell]]) -> dict[Cell, Record]:
    standings: defaultdict[Cell, Record] = defaultdict(dict)
    for ranking in ranked if objective.stored.has_intervals else ():
        for cell, difference in ranking.differences.items():
            standings[cell] = _compared(ranking.leader[0], difference)
    for cell, standing in objective.standings(ranked).items():
        standings[cell]["standing"] = standing
    return standings


def _compared(point_no: int, difference: Estimate) -> Record:
    values = point_no, difference.value, *difference.interval()
    return dict(zip(_NOT_COMPARED, values, strict=True))


def _best_values(
    grid: Grid, objective: MeasuredSweep, ranked: Sequence[Ranking[Cell]], rows: Sequence[Record]
) -> Iterator[Record]:
    focus = objective.focus
    if focus.axis is None or not objective.is_contest:
        return
    measures = (objective.main.measure, objective.measure)
    keys = [key for m in measures for key in (m.name, m.key("low"), m.key("high"))]
    by_cell = {(row["point"], row["seat"]): row for row in rows}
    for ranking in ranked:
        leader, as_good = ranking.leader, objective.as_good(ranking)
        point = grid.at[leader[0]]
        close = None if as_good is None else [point_no for point_no, _ in as_good]
        yield {
            "name": point.players[focus.seat - 1].name,
            "others": focus.others(point.settings),
            "point": leader[0],
            "max_hit": point.players[focus.seat - 1].max_hit,
            **{key: by_cell[leader][key] for key in keys},
            "as_good": close and [grid.at[point_no].settings[focus.axis] for point_no in close],
            "as_good_points": close,
            "axis": focus.axis,
            "value": point.settings[focus.axis],
            "is_clear": as_good is not None and ranking.is_clear,
        }
