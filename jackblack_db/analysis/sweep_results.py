"""A stored sweep's rates and best values, from SQL sums over its blocks."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sqlalchemy import Connection

from jackblack_db.core import intervals
from jackblack_db.core.intervals import Sums
from jackblack_db.core.runs import Record, Setup
from jackblack_db.core.sweeps import Sweep, blocks_of
from jackblack_db.games.jackblack.odds import Odds
from jackblack_db.games.jackblack.setup import simulate_arguments
from jackblack_db.games.jackblack.totals import TooManyStatesError
from jackblack_db.store.decks import load_deck
from jackblack_db.store.samples import Measure, sum_products, sum_sample
from jackblack_db.store.sweeps import RATES, block_sample

_ABOUT_EXACT = (
    "Exact figures are for cards drawn with replacement, so a real deck differs slightly."
)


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


def setup_of(connection: Connection, sweep: Sweep) -> Setup:
    deck = load_deck(connection, sweep.deck_id, sweep.deck_source)
    return Setup("jackblack", deck, sweep.grid.players, sweep.rules, sweep.seed, sweep.trials)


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
    try:
        odds = Odds(setup_of(connection, sweep))
        notes.append(_ABOUT_EXACT)
    except TooManyStatesError:
        odds = None
        notes.append("This deck's symbols make too many different hands for exact figures.")

    seats = range(1, len(sweep.grid.players) + 1)
    sums = {seat: sum_sample(connection, block_sample(sweep.id, seat)) for seat in seats}
    best = list(_best_values(connection, sweep, sums[sweep.grid.varied_seats[0]], blocks))
    standing = _standings(best)
    rows = []
    for point_no in sweep.finished:
        players = sweep.grid.players_at(point_no)
        arguments = simulate_arguments(
            sweep.deck_fingerprint, players, sweep.rules, sweep.seed, sweep.trials
        )
        for seat, player in zip(seats, players, strict=True):
            exact = odds.of_seat(sweep.grid.points[point_no], seat) if odds else {}
            is_subject = seat == sweep.grid.varied_seats[0]
            rows.append(
                {
                    "point": point_no,
                    "seat": seat,
                    "name": player.name,
                    "max_hit": player.max_hit,
                    **_figures(sums[seat], point_no, blocks, exact),
                    "standing": standing.get(point_no) if is_subject else None,
                    "command": as_command(arguments),
                }
            )
    return SweepResult(sweep, rows, best, notes)


def _figures(
    sums: dict[Measure, Sums], point_no: int, blocks: int | None, exact: dict[str, float]
) -> Record:
    figures: Record = {count: int(sums[point_no, rate].x) for rate, count in RATES.items()}
    for rate in RATES:
        outcome = rate.removesuffix("_rate")
        estimate = intervals.estimate(sums[point_no, rate], blocks)
        figures[rate] = estimate.value
        figures[f"{outcome}_low"], figures[f"{outcome}_high"] = estimate.interval(is_rate=True)
        figures[f"{outcome}_exact"] = exact.get(outcome)
    return figures


def _best_values(
    connection: Connection, sweep: Sweep, sums: dict[Measure, Sums], blocks: int | None
) -> Iterator[Record]:
    grid = sweep.grid
    seat, *other_seats = grid.varied_seats
    wins = {point_no: sums[point_no, "win_rate"] for point_no in sweep.finished}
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
    of_best, of_rest = (block_sample(sweep.id, seat, points) for points in ([best], rest))
    products = sum_products(connection, of_best, of_rest, dict.fromkeys(rest, best))
    differences = (
        intervals.paired_difference(wins[best], wins[point], products[point, "win_rate"], blocks)
        for point in rest
    )
    p_values = intervals.holm([difference.p_value or 0 for difference in differences])
    return [point for point, p in zip(rest, p_values, strict=True) if p >= intervals.SIGNIFICANCE]


def _standings(best: list[Record]) -> dict[int, str]:
    as_good = {point: "as good" for row in best for point in row["as_good_points"] or ()}
    return as_good | {row["point"]: "best" for row in best}
