"""Dou Dizhu in a sweep."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import STRATEGY, Counting
from jackblack_db.engine.user_code import seated
from jackblack_db.games.doudizhu.engine import DealRunner
from jackblack_db.games.doudizhu.loop import SeatTotals
from jackblack_db.games.doudizhu.measures import BY_SIDE, LANDLORD_RESULTS, PLAYS_PER_GAME
from jackblack_db.games.doudizhu.rules import SEATS
from jackblack_db.stats.measures import OUTCOME_RATES, WIN_RATE

# A sweep judges by the cards dealt, but a deal is slow for its cards, so compiling pays sooner.
_DEALS_WORTH_COMPILING = 600


class PlayerCounts(NamedTuple):
    wins: int
    ties: int
    losses: int
    wins_as_landlord: int
    games_as_landlord: int
    wins_as_peasant: int
    games_as_peasant: int


class TableCounts(NamedTuple):
    """`won` and `lost` are the landlord's games, and `plays` leaves out passes."""

    games: int
    won: int
    lost: int
    plays: int


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    runner = DealRunner(setup, compiled=compiled or setup.trials >= _DEALS_WORTH_COMPILING)
    for piece in pieces:
        totals = runner.play(piece)
        players = [number for seat in range(SEATS) for number in _player_counts(totals, seat)]
        yield [*players, *_table_counts(totals)]


def _player_counts(totals: SeatTotals, seat: int) -> PlayerCounts:
    wins = totals.wins_as_landlord[seat] + totals.wins_as_peasant[seat]
    games = totals.games_as_landlord[seat] + totals.games_as_peasant[seat]
    return PlayerCounts(
        wins=wins,
        ties=0,
        losses=games - wins,
        wins_as_landlord=totals.wins_as_landlord[seat],
        games_as_landlord=totals.games_as_landlord[seat],
        wins_as_peasant=totals.wins_as_peasant[seat],
        games_as_peasant=totals.games_as_peasant[seat],
    )


def _table_counts(totals: SeatTotals) -> TableCounts:
    games, won = sum(totals.games_as_landlord[:SEATS]), sum(totals.wins_as_landlord[:SEATS])
    return TableCounts(games=games, won=won, lost=games - won, plays=sum(totals.plays[:SEATS]))


COUNTING = Counting(
    counters=PlayerCounts._fields,
    measures=[*OUTCOME_RATES, *BY_SIDE.measures],
    table_counters=TableCounts._fields,
    table_measures=[*LANDLORD_RESULTS.measures, *PLAYS_PER_GAME.measures],
    main=WIN_RATE,
    beside_main=[measure for measure in BY_SIDE.measures if measure.kind == "rate"],
    traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
    entrant=seated,
)
