"""Tallies pooled over runs, and the ways in which such a table can mislead."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.intervals import Sums
from jackblack_db.core.measures import OUTCOME_RATES, WIN_RATE
from jackblack_db.core.runs import Record
from jackblack_db.core.text import check_choice, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import game_of
from jackblack_db.store.queries.history import as_stored
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.queries.pools import Seat, seats_of
from jackblack_db.store.queries.samples import main_figure

_POOLED_BY = {"player": "player", "max-hit": "max_hit", "seat": "seat", "deck": "deck_id"}


class Leaderboard(list[Record]):
    """Rows by size of table, each size's best first. `of` is the player, if only one is pooled."""

    def __init__(
        self, rows: Iterable[Record] = (), of: str | None = None, warnings: Sequence[str] = ()
    ) -> None:
        super().__init__(rows)
        self.of, self.warnings = of, list(warnings)


def pool_runs(
    connection: Connection, run_ids: Sequence[int], by: str, of: str | None
) -> Leaderboard:
    """A leaderboard for each size of table, since a rate means nothing across sizes."""
    check_choice("--by", by, _POOLED_BY)
    key, seats = _POOLED_BY[by], seats_of(connection, run_ids)
    tables = _grouped(seats, lambda seat: seat.run_id)
    if of is not None:
        [of] = as_stored([of])
        if not (seats := [seat for seat in seats if seat.player == of]):
            raise NotFoundError(f"No player of these runs is called {quoted(of)}.")
    # Players with other strategies have no max hit, and nothing else in common.
    seats = [seat for seat in seats if getattr(seat, key) is not None]
    if by == "max-hit" and not seats:
        raise InputError("The players of these runs have no max hits. Pool by something else.")
    rows, warnings = [], list(_measure_warnings(game_of(find_run(connection, run_ids[0]))))
    for size, found in sorted(_grouped(seats, lambda seat: len(tables[seat.run_id])).items()):
        pools = dict(sorted(_grouped(found, lambda seat: getattr(seat, key)).items()))
        board = (_row(size, key, pool) for pool in pools.values())
        rows += sorted(board, key=lambda row: (row["win_rate"] is None, -(row["win_rate"] or 0)))
        warnings += _unlike_rows(list(pools.values()), tables, by, of)
        warnings += _repeated_shuffles(pools.values())
    return Leaderboard(rows, of, list(dict.fromkeys(warnings)))


def _grouped(seats: Iterable[Seat], key: Callable[[Seat], Hashable]) -> dict[Any, list[Seat]]:
    groups = defaultdict(list)
    for seat in seats:
        groups[key(seat)].append(seat)
    return groups


def _row(size: int, key: str, pool: Sequence[Seat]) -> Record:
    counts = {r.numerator: sum(getattr(seat, r.numerator) for seat in pool) for r in OUTCOME_RATES}
    played = sum(counts.values())
    return {
        "player_count": size,
        key: getattr(pool[0], key),
        **({"deck": min(seat.deck for seat in pool)} if key == "deck_id" else {}),
        "runs": len({seat.run_id for seat in pool}),
        "played": played,
        **counts,
        **{rate.name: Sums(counts[rate.numerator], played).ratio for rate in OUTCOME_RATES},
    }


def _measure_warnings(game: Game) -> Iterator[str]:
    _, measure = main_figure(game.report.sources)
    if measure != WIN_RATE:
        yield (
            f"These rows count wins, but the game's main figure is {measure.label}. "
            "`compare` without --by gives it."
        )


def _unlike_rows(
    pools: Sequence[list[Seat]], tables: dict[int, list[Seat]], by: str, of: str | None
) -> Iterator[str]:
    def differ_in(trait: Callable[[Seat], Hashable]) -> bool:
        return len({frozenset(map(trait, pool)) for pool in pools}) > 1

    def opponents(seat: Seat) -> Hashable:
        others = (other for other in tables[seat.run_id] if other.seat != seat.seat)
        return tuple(sorted(str(other.max_hit or other.settings) for other in others))

    # Rows that come from the very same runs met each other, which is a fair contest.
    if differ_in(lambda seat: seat.run_id) and differ_in(opponents):
        mend = (
            "Choose runs in which the other players play alike."
            if of or by == "player"
            else "--of NAME pools only one player's hands."
        )
        yield f"The rows met different opponents, so a row may lead by meeting weak ones. {mend}"
    if differ_in(lambda seat: seat.rules):
        yield "The rows were played under different rules."
    if by != "deck" and differ_in(lambda seat: seat.deck_id):
        yield "The rows were played with different decks."


def _repeated_shuffles(pools: Iterable[list[Seat]]) -> Iterator[str]:
    for pool in pools:
        for same in _grouped(pool, lambda seat: (seat.deck_id, seat.seed)).values():
            if len(run_ids := sorted({seat.run_id for seat in same})) > 1:
                yield (
                    f"A row pools runs that repeat the same shuffles, such as {run_ids[0]} and "
                    f"{run_ids[1]}, so it rests on fewer deals than it seems to."
                )
                return
