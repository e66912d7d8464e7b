"""Dou Dizhu in a sweep."""

from collections import Counter
from collections.abc import Iterator, Sequence

from jackblack_db.core.measures import OUTCOME_RATES, WIN_RATE
from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import STRATEGY, Counting, one_by_one
from jackblack_db.games.doudizhu.engine import play_deal
from jackblack_db.games.doudizhu.game import GAME
from jackblack_db.games.doudizhu.rules import SEATS
from jackblack_db.games.doudizhu.setup import seated

_BY_SIDE = [f"{what}_as_{side}" for side in ("landlord", "peasant") for what in ("wins", "games")]
_COUNTERS = ("wins", "ties", "losses", *_BY_SIDE)
_TABLE_COUNTERS = ("games", "won", "lost", "plays")


def _count(setup: Setup, _compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    for piece in pieces:
        endings, plays = Counter[tuple[int, bool]](), 0
        for trial in piece:
            _, landlord, turns = play_deal(setup, trial + 1)
            made = [seat for seat, play in turns if play]
            plays += len(made)
            endings[landlord, made[-1] == landlord] += 1
        yield _counts(endings, plays)


def _counts(endings: Counter[tuple[int, bool]], plays: int) -> list[int]:
    """From the number of games by their landlord, and whether the landlord won."""
    games, won = endings.total(), sum(endings[seat, True] for seat in range(SEATS))
    counts = []
    for seat in range(SEATS):
        as_landlord = endings[seat, True], endings[seat, True] + endings[seat, False]
        as_peasant = games - won - endings[seat, False], games - as_landlord[1]
        wins = as_landlord[0] + as_peasant[0]
        counts += [wins, 0, games - wins, *as_landlord, *as_peasant]
    return [*counts, games, won, games - won, plays]


COUNTING = Counting(
    counter=one_by_one(_count),
    counters=_COUNTERS,
    measures=[*OUTCOME_RATES, *(m for m in GAME.measures.values() if m.numerator in _BY_SIDE)],
    table_counters=_TABLE_COUNTERS,
    table_measures=[m for m in GAME.measures.values() if m.numerator in _TABLE_COUNTERS],
    main=WIN_RATE,
    beside_main=[GAME.measures[f"win_rate_as_{side}"] for side in ("landlord", "peasant")],
    traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
)
