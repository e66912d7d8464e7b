"""A stored sweep's figures and best values, from SQL sums over its blocks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from sqlalchemy import Connection

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Estimate, Sums
from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Recipe, Record, Setup
from jackblack_db.engine.registry import game_named
from jackblack_db.engine.user_code import is_own
from jackblack_db.experiments.axes import is_playable
from jackblack_db.experiments.figures import Figure, Scope, main_figure
from jackblack_db.experiments.grid import Experiment, Sweep, blocks_of
from jackblack_db.experiments.own_code import lacking_code
from jackblack_db.experiments.ranking import Ranking, focus_of, rankings
from jackblack_db.experiments.storage import stored_experiment, stored_figures
from jackblack_db.experiments.sums import Cell, StoredFigures
from jackblack_db.store.queries.samples import WHOLE_TABLE

AsCommand = Callable[[list[str]], str]
_NOT_COMPARED = dict.fromkeys(("compared_with", "difference", "difference_low", "difference_high"))


@dataclass(frozen=True)
class SweepResult:
    """A sweep's figures.

    `rows` has one for each finished point and player, and if the seats rotate, `seats` has one
    for each point and seat. `best` has one for each setting of the other axes: the best `value`
    of the first axis that changes a player, or else of the first axis, and those `as_good` that
    chance could not tell from it. `warnings` are the `notes` that bear on that answer.
    """

    sweep: Sweep
    rows: list[Record]
    best: list[Record]
    notes: list[str]
    seats: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def sweep_result(connection: Connection, sweep: Sweep, as_command: AsCommand) -> SweepResult:
    experiment = stored_experiment(connection, sweep)
    counting = experiment.counting
    stored = StoredFigures(connection, sweep.id, stored_figures(connection, sweep))
    reason = intervals.why_no_interval(sweep.trials, sweep.seed)
    blocks = None if reason else len(blocks_of(sweep.trials))
    exact, about_exact = _exact_figures(experiment, sweep.finished)
    sheet = _Sheet(stored, blocks, exact)
    ranked = list(rankings(stored, sweep, counting, sheet.sums[main_figure(counting)], blocks))
    standings = _standings(ranked, is_contest=counting.is_contest)

    rows, seats = [], []
    reviews: dict[str, None] = {}
    for point_no in sweep.finished:
        own = list(_player_rows(experiment, point_no, sheet, standings, as_command))
        reviews |= dict.fromkeys(counting.review(experiment.setups_at(point_no)[0], own))
        rows += own
        if sweep.grid.rotates_seats:
            seats += [_seat_row(row, sheet) for row in own]
    for row, of_seat in zip(rows, seats, strict=False):
        main = counting.main
        row |= {f"seat_{k}": of_seat[k] for k in (main.name, main.key("low"), main.key("high"))}

    best = list(_best_values(experiment, ranked, sheet))
    warnings = [*_if_unfinished(sweep, as_command), *_if_at_an_edge(experiment, best), *reviews]
    if reason:
        warnings.append(f"The sweep has no intervals: {reason}.")
    return SweepResult(sweep, rows, best, warnings + about_exact, seats, warnings)


def resume_command(sweep: Sweep, as_command: AsCommand) -> str:
    files = filter(is_own, lacking_code(sweep.grid, sweep.unfinished))
    prefix = [] if sweep.game == "jackblack" else [sweep.game]
    named = (word for file in files for word in ("--strategy", file))
    return as_command([*prefix, "sweep", "--resume", str(sweep.id), *named])


class _Sheet:
    """Every stored figure of every point."""

    def __init__(
        self, stored: StoredFigures, blocks: int | None, exact: Mapping[Cell, Mapping[str, float]]
    ) -> None:
        self._blocks, self._exact = blocks, exact
        self.sums = {f: stored.sums(f) for f in stored.figures if f.measure.denominator}
        self._totals = {f: stored.totals(f) for f in stored.figures if f not in self.sums}

    def figures(self, scope: Scope, cell: Cell) -> Record:
        sums = {f.measure: cells[cell] for f, cells in self.sums.items() if f.scope == scope}
        figures: Record = {m.numerator: int(s.x) for m, s in sums.items() if scope != "table"}
        figures |= {f.measure.name: t[cell] for f, t in self._totals.items() if f.scope == scope}
        exact = {} if scope == "seat" else self._exact.get((cell[0], cell[1] or 1), {})
        for measure, found in sums.items():
            figures |= self._ratio(measure, found) | {measure.key("exact"): exact.get(measure.name)}
        return figures

    def ratio(self, figure: Figure, cell: Cell) -> Record:
        return self._ratio(figure.measure, self.sums[figure][cell])

    def _ratio(self, measure: Measure, sums: Sums) -> Record:
        estimate = intervals.estimate(sums, self._blocks)
        low, high = measure.interval(estimate)
        return {measure.name: estimate.value, measure.key("low"): low, measure.key("high"): high}


def _player_rows(
    experiment: Experiment,
    point_no: int,
    sheet: _Sheet,
    standings: Mapping[Cell, Record],
    as_command: AsCommand,
) -> Iterator[Record]:
    point, arguments = experiment.grid.at[point_no], game_named(experiment.game).arguments
    commands = [
        as_command(arguments(Recipe(point.deck_fingerprint, s.players, s.rules, s.seed, s.trials)))
        for s in experiment.setups_at(point_no)
    ]
    of_table = sheet.figures("table", (point_no, WHOLE_TABLE))
    for seat, player in enumerate(point.players[: experiment.seats_at(point_no)], 1):
        standing = standings.get((point_no, seat)) or standings.get((point_no, WHOLE_TABLE), {})
        yield {
            "point": point_no,
            "seat": seat,
            "name": player.name,
            "max_hit": player.max_hit,
            **sheet.figures("player", (point_no, seat)),
            **of_table,
            "standing": None,
            "command": commands[0],
            "settings": dict(point.settings),
            **_NOT_COMPARED,
            **standing,
            **({"commands": commands} if experiment.grid.rotates_seats else {}),
        }


def _seat_row(row: Record, sheet: _Sheet) -> Record:
    place = {key: row[key] for key in ("point", "seat", "settings")}
    return place | sheet.figures("seat", (row["point"], row["seat"]))


def _exact_figures(
    experiment: Experiment, points: Sequence[int]
) -> tuple[dict[Cell, Mapping[str, float]], list[str]]:
    """With rotating seats, a player's is the mean over the seats."""
    tables: defaultdict[object, list[tuple[int, int, Setup]]] = defaultdict(list)
    for point_no in points:
        if not (point := experiment.grid.at[point_no]).own_players:
            seatings = enumerate(experiment.setups_at(point_no))
            tables[point.deck_fingerprint, *point.rules.items()] += [
                (point_no, *s) for s in seatings
            ]
    found, notes = defaultdict(list), []
    for table in tables.values():
        figures, note = experiment.counting.exact([setup for *_, setup in table])
        notes.append(note)
        for (point_no, rotation, _), by_seat in zip(table, figures, strict=False):
            for seat, own in enumerate(by_seat):
                found[point_no, (seat + rotation) % experiment.seats_at(point_no) + 1].append(own)
    return {
        cell: {
            name: fmean(own[name] for own in rotations)
            for name in set(rotations[0]).intersection(*rotations)
        }
        for cell, rotations in found.items()
        if len(rotations) == len(experiment.setups_at(cell[0]))
    }, list(filter(None, dict.fromkeys(notes)))


def _standings(ranked: Sequence[Ranking], *, is_contest: bool) -> dict[Cell, Record]:
    standings: dict[Cell, Record] = {}
    for leader, differences, as_good in ranked:
        standings[leader] = {"standing": "best" if is_contest else None}
        for cell, difference in differences.items():
            standing = "as good" if is_contest and cell in (as_good or ()) else None
            standings[cell] = {"standing": standing} | _compared(leader[0], difference)
    return standings


def _compared(point_no: int, difference: Estimate) -> Record:
    values = point_no, difference.value, *difference.interval()
    return dict(zip(_NOT_COMPARED, values, strict=True))


def _best_values(
    experiment: Experiment, ranked: Sequence[Ranking], sheet: _Sheet
) -> Iterator[Record]:
    grid, counting = experiment.grid, experiment.counting
    focus = focus_of(grid, counting)
    if focus.axis is None or not counting.is_contest:
        return
    for leader, _, as_good in ranked:
        point = grid.at[leader[0]]
        close = None if as_good is None else [point_no for point_no, _ in as_good]
        yield {
            "name": point.players[focus.seat - 1].name,
            "others": focus.others(point.settings),
            "point": leader[0],
            "max_hit": point.players[focus.seat - 1].max_hit,
            **sheet.ratio(main_figure(counting), leader),
            "as_good": close and [grid.at[point_no].settings[focus.axis] for point_no in close],
            "as_good_points": close,
            "axis": focus.axis,
            "value": point.settings[focus.axis],
        }


def _if_unfinished(sweep: Sweep, as_command: AsCommand) -> Iterator[str]:
    if left := len(sweep.unfinished):
        resume = resume_command(sweep, as_command)
        yield f"Unfinished, with {left:,} of {len(sweep.grid.at):,} points left: {resume}"


def _if_at_an_edge(experiment: Experiment, best: Sequence[Record]) -> Iterator[str]:
    """Only where a number beyond the edge could be played."""
    if not best:
        return
    axis = best[0]["axis"]
    numbers = [value for value in experiment.grid.varied[axis] if not isinstance(value, str)]
    if len(numbers) < 2:
        return
    for edge, step, beyond in ((min(numbers), -1, "lower"), (max(numbers), 1, "higher")):
        points = [row["point"] for row in best if row["value"] == edge]
        next_value = edge + step if isinstance(edge, int) else round(edge + step / 100, 2)
        if points and is_playable(experiment.setups_at(points[0])[0], {axis: [next_value]}):
            where = f" in {len(points)} of {len(best)} cases" if len(points) < len(best) else ""
            yield f"{axis}={edge} is best{where}, but at the edge of the range: try {beyond}."
