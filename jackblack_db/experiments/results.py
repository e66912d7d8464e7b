"""A stored sweep's rates and best values, from SQL sums over its blocks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Sums
from jackblack_db.core.measures import WIN_RATE, Measure
from jackblack_db.core.runs import Recipe, Record
from jackblack_db.engine.counting import counting_of
from jackblack_db.engine.registry import game_named
from jackblack_db.experiments.grid import Sweep, blocks_of, setup_at
from jackblack_db.experiments.storage import block_sample, setup_of
from jackblack_db.store.queries.samples import Figure, sum_products, sum_sample


@dataclass(frozen=True)
class SweepResult:
    """A sweep's figures.

    `rows` has one for each finished point and player. `best` has one for each setting of the
    other varied players: the first varied player's best max hit, and those `as_good` that chance
    could not tell from it.
    """

    sweep: Sweep
    rows: list[Record]
    best: list[Record]
    notes: list[str]


def sweep_result(
    connection: Connection, sweep: Sweep, as_command: Callable[[list[str]], str]
) -> SweepResult:
    notes = []
    if left := len(sweep.unfinished):
        resume = as_command(["sweep", "--resume", str(sweep.id)])
        notes.append(
            f"Unfinished, with {left:,} of {len(sweep.grid.points):,} points left: {resume}"
        )
    if reason := intervals.why_no_interval(sweep.trials, sweep.seed):
        notes.append(f"The sweep has no intervals: {reason}.")
    blocks = None if reason else len(blocks_of(sweep.trials))
    counting, setup = counting_of(sweep.game), setup_of(connection, sweep)
    setups = [setup_at(setup, sweep.grid, point_no) for point_no in sweep.finished]
    exact, about_exact = counting.exact(setups or [setup])
    notes.append(about_exact)

    seats = range(1, len(sweep.grid.players) + 1)
    sums = {seat: sum_sample(connection, block_sample(sweep, seat)) for seat in seats}
    best = list(_best_values(connection, sweep, sums[sweep.grid.varied_seats[0]], blocks))
    standing = _standings(best)
    rows = []
    for index, (point_no, point) in enumerate(zip(sweep.finished, setups, strict=True)):
        recipe = Recipe(
            sweep.deck_fingerprint, point.players, point.rules, point.seed, point.trials
        )
        arguments = game_named(sweep.game).arguments(recipe)
        for seat, player in zip(seats, point.players, strict=True):
            found = {measure: sums[seat][point_no, measure] for measure in counting.measures}
            is_subject = seat == sweep.grid.varied_seats[0]
            rows.append(
                {
                    "point": point_no,
                    "seat": seat,
                    "name": player.name,
                    "max_hit": player.max_hit,
                    **_figures(found, blocks, exact[index][seat - 1] if exact else {}),
                    "standing": standing.get(point_no) if is_subject else None,
                    "command": as_command(arguments),
                }
            )
    return SweepResult(sweep, rows, best, notes)


def _figures(sums: dict[Measure, Sums], blocks: int | None, exact: Mapping[str, float]) -> Record:
    figures: Record = {measure.numerator: int(found.x) for measure, found in sums.items()}
    for measure, found in sums.items():
        estimate = intervals.estimate(found, blocks)
        figures[measure.name] = estimate.value
        figures[measure.key("low")], figures[measure.key("high")] = measure.interval(estimate)
        figures[measure.key("exact")] = exact.get(measure.name)
    return figures


def _best_values(
    connection: Connection, sweep: Sweep, sums: dict[Figure, Sums], blocks: int | None
) -> Iterator[Record]:
    grid = sweep.grid
    seat, *other_seats = grid.varied_seats
    wins = {point_no: sums[point_no, WIN_RATE] for point_no in sweep.finished}
    groups = defaultdict(list)
    for point_no in sweep.finished:
        if wins[point_no].y:
            groups[tuple(grid.points[point_no][other - 1] for other in other_seats)].append(
                point_no
            )
    for setting, points in sorted(groups.items()):
        best = max(points, key=lambda point_no: wins[point_no].ratio or 0)
        rest = [point_no for point_no in points if point_no != best]
        close = _as_good(connection, sweep, best, rest, wins, blocks) if blocks else None
        yield {
            "name": grid.players[seat - 1].name,
            "others": dict(zip(list(grid.varied)[1:], setting, strict=True)),
            "point": best,
            "max_hit": grid.points[best][seat - 1],
            "win_rate": wins[best].ratio,
            "as_good": close and [grid.points[point_no][seat - 1] for point_no in close],
            "as_good_points": close,
        }


def _as_good(
    connection: Connection,
    sweep: Sweep,
    best: int,
    rest: list[int],
    wins: dict[int, Sums],
    blocks: int,
) -> list[int]:
    """The points of `rest` whose shortfall from `best` could be chance."""
    if not rest:
        return []
    seat = sweep.grid.varied_seats[0]
    of_best, of_rest = (block_sample(sweep, seat, points) for points in ([best], rest))
    products = sum_products(connection, of_best, of_rest, dict.fromkeys(rest, best))
    differences = (
        intervals.paired_difference(wins[best], wins[point], products[point, WIN_RATE], blocks)
        for point in rest
    )
    p_values = intervals.holm([difference.p_value or 0 for difference in differences])
    return [point for point, p in zip(rest, p_values, strict=True) if p >= intervals.SIGNIFICANCE]


def _standings(best: list[Record]) -> dict[int, str]:
    as_good = {point: "as good" for row in best for point in row["as_good_points"] or ()}
    return as_good | {row["point"]: "best" for row in best}
