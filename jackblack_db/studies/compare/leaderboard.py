"""Tallies pooled over runs, and the ways in which such a table can mislead."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.notebooks import data_frame, notebook_html
from jackblack_db.core.text import check_choice, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import game_of
from jackblack_db.stats.intervals import Sums
from jackblack_db.stats.measures import WIN_RATE
from jackblack_db.store.queries.filtering import as_stored
from jackblack_db.store.queries.history import Seat, seats_of
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.queries.samples import main_figure

_POOLED_BY = {"player": "player", "max-hit": "max_hit", "seat": "seat", "deck": "deck_id"}


class _PoolColumns(TypedDict, total=False):
    """A row has only the column that it was pooled by. `deck_id` comes with the name, `deck`."""

    player: str
    max_hit: int | None
    seat: int
    deck_id: int
    deck: str


class LeaderboardRow(_PoolColumns):
    player_count: int
    runs: int
    played: int
    wins: int
    ties: int
    losses: int
    win_rate: float | None
    tie_rate: float | None
    loss_rate: float | None


class Leaderboard(list[LeaderboardRow]):
    """Pooled tallies, sorted by the size of the table and then by win rate, highest first.

    `of` names the player, if only one player's hands are pooled. `game` is the game's title.
    """

    def __init__(
        self,
        rows: Iterable[LeaderboardRow] = (),
        of: str | None = None,
        warnings: Sequence[str] = (),
        game: str = "",
    ) -> None:
        super().__init__(rows)
        self.of, self.game = of, game
        self.warnings = list(warnings)

    def to_pandas(self) -> Any:
        return data_frame(self)

    def _repr_html_(self) -> str | None:
        return notebook_html(self)


def pooled_column(row: Mapping[str, Any]) -> str:
    """Return the name of the column that a leaderboard's rows were pooled by."""
    return next(column for column in _POOLED_BY.values() if column in row)


def pool_runs(
    connection: Connection, run_ids: Sequence[int], by: str, of: str | None
) -> Leaderboard:
    """Pool the tallies for each size of table apart, since a rate means nothing across sizes."""
    check_choice("--by", by, _POOLED_BY)
    key, seats = _POOLED_BY[by], seats_of(connection, run_ids)
    seats_by_run = _grouped(seats, lambda seat: seat.run_id)
    if of is not None:
        [of] = as_stored([of])
        if not (seats := [seat for seat in seats if seat.player == of]):
            raise NotFoundError(f"No player of these runs is called {quoted(of)}.")
    # Players with other strategies have no max hit, and nothing else in common.
    seats = [seat for seat in seats if getattr(seat, key) is not None]
    if by == "max-hit" and not seats:
        raise InputError("The players of these runs have no max hits. Pool by something else.")
    rows: list[LeaderboardRow] = []
    game = game_of(find_run(connection, run_ids[0]))
    warnings = list(_measure_warnings(game))
    for size, of_size in sorted(
        _grouped(seats, lambda seat: len(seats_by_run[seat.run_id])).items()
    ):
        pools = [pool for _, pool in sorted(_grouped(of_size, attrgetter(key)).items())]
        board = (_row(size, by, pool) for pool in pools)
        rows += sorted(board, key=lambda row: (row["win_rate"] is None, -(row["win_rate"] or 0)))
        warnings += _fairness_warnings(pools, seats_by_run, by, of)
        warnings += _shuffle_warnings(pools)
    return Leaderboard(rows, of, list(dict.fromkeys(warnings)), game.shown_name)


def _grouped(seats: Iterable[Seat], key: Callable[[Seat], Hashable]) -> dict[Any, list[Seat]]:
    groups = defaultdict(list)
    for seat in seats:
        groups[key(seat)].append(seat)
    return groups


def _row(size: int, by: str, pool: Sequence[Seat]) -> LeaderboardRow:
    pool_columns: dict[str, _PoolColumns] = {
        "player": {"player": pool[0].player},
        "max-hit": {"max_hit": pool[0].max_hit},
        "seat": {"seat": pool[0].seat},
        "deck": {"deck_id": pool[0].deck_id, "deck": min(seat.deck for seat in pool)},
    }
    wins = sum(seat.wins for seat in pool)
    ties = sum(seat.ties for seat in pool)
    losses = sum(seat.losses for seat in pool)
    played = wins + ties + losses
    return {
        "player_count": size,
        **pool_columns[by],
        "runs": len({seat.run_id for seat in pool}),
        "played": played,
        "wins": wins,
        "ties": ties,
        "losses": losses,
        "win_rate": Sums(wins, played).ratio,
        "tie_rate": Sums(ties, played).ratio,
        "loss_rate": Sums(losses, played).ratio,
    }


def _measure_warnings(game: Game) -> Iterator[str]:
    _, measure = main_figure(game.report.sources)
    if measure != WIN_RATE:
        yield (
            f"These rows count wins, but the game's main figure is {measure.label}. "
            "`compare` without --by gives it."
        )


def _fairness_warnings(
    pools: Sequence[list[Seat]], seats_by_run: dict[int, list[Seat]], by: str, of: str | None
) -> Iterator[str]:
    """Warn where the rows differ in more than what they were pooled by."""

    def differ_in(trait: Callable[[Seat], Hashable]) -> bool:
        return len({frozenset(map(trait, pool)) for pool in pools}) > 1

    def opponents(seat: Seat) -> Hashable:
        others = (other for other in seats_by_run[seat.run_id] if other.seat != seat.seat)
        return tuple(sorted(str(other.max_hit or other.settings) for other in others))

    # Rows that come from the very same runs met each other, which is a fair contest.
    if differ_in(lambda seat: seat.run_id) and differ_in(opponents):
        remedy = (
            "Choose runs in which the other players play alike."
            if of or by == "player"
            else "--of NAME pools only one player's hands."
        )
        yield f"The rows met different opponents, so a row may lead by meeting weak ones. {remedy}"
    if differ_in(lambda seat: seat.rules):
        yield "The rows were played under different rules."
    if by != "deck" and differ_in(lambda seat: seat.deck_id):
        yield "The rows were played with different decks."


def _shuffle_warnings(pools: Iterable[list[Seat]]) -> Iterator[str]:
    for pool in pools:
        for same in _grouped(pool, lambda seat: (seat.deck_id, seat.seed)).values():
            if len(run_ids := sorted({seat.run_id for seat in same})) > 1:
                yield (
                    f"A row pools runs that repeat the same shuffles, such as {run_ids[0]} and "
                    f"{run_ids[1]}, so it rests on fewer deals than it seems to."
                )
                return
