"""Dou Dizhu in a sweep."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from jackblack_db.core.checks import seed_of
from jackblack_db.core.measures import OUTCOME_RATES, WIN_RATE
from jackblack_db.core.runs import Setup, has_own_strategy
from jackblack_db.core.shuffle import long_stream
from jackblack_db.engine.counting import STRATEGY, Counting
from jackblack_db.engine.loops import PADDING, Ints, run_loop, words_for_loop, zeros
from jackblack_db.engine.user_code import seated
from jackblack_db.games.doudizhu import loop
from jackblack_db.games.doudizhu.cards import ONE, RANK_OF
from jackblack_db.games.doudizhu.engine import play_deal
from jackblack_db.games.doudizhu.measures import SOURCES
from jackblack_db.games.doudizhu.moves import plays_in
from jackblack_db.games.doudizhu.patterns import BOMB, ROCKET
from jackblack_db.games.doudizhu.rules import SEATS
from jackblack_db.games.doudizhu.setup import strategy_text
from jackblack_db.store.queries.samples import measures_of

_BY_SIDE = [f"{what}_as_{side}" for side in ("landlord", "peasant") for what in ("wins", "games")]
_COUNTERS = ("wins", "ties", "losses", *_BY_SIDE)
_TABLE_COUNTERS = ("games", "won", "lost", "plays")
_TIERS = {BOMB: 1, ROCKET: 2}
_GAMES_WORTH_COMPILING = 600


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    is_long = setup.trials >= _GAMES_WORTH_COMPILING
    if compiled or (is_long and not any(map(has_own_strategy, setup.players))):
        return map(_counts, _by_the_loop(setup, pieces))
    return (_counts(_by_the_engine(setup, piece)) for piece in pieces)


def _by_the_engine(setup: Setup, trials: range) -> Ints:
    """What `loop.count_games` counts."""
    counts = zeros(loop.PLAYS_MADE + 1, "q")
    for trial in trials:
        _, landlord, turns = play_deal(setup, trial + 1)
        made = [seat for seat, play in turns if play]
        counts[loop.PLAYS_MADE] += len(made)
        counts[2 * landlord + (made[-1] == landlord)] += 1
    return counts


def _by_the_loop(setup: Setup, pieces: Sequence[range]) -> Iterator[Ints]:
    plays, cards = _every_play(), array("q", (ONE[rank] for rank in RANK_OF.values()))
    is_random = array("q", (strategy_text(p, setup.rules) == "random" for p in setup.players))
    scratch = loop.Scratch(
        pool=zeros(len(cards), "q"),
        order=zeros(len(cards), "q"),
        hands=zeros(SEATS + PADDING, "q"),
        possible=zeros(SEATS * len(plays.packed)),
        possible_counts=zeros(SEATS + PADDING, "q"),
        legal=zeros(len(plays.packed)),
    )
    words = words_for_loop(long_stream(0), compiled=True)
    for piece in pieces:
        counts = zeros(loop.PLAYS_MADE + 1 + PADDING, "q")
        table = plays, cards, is_random, scratch, words, seed_of(setup)
        run_loop(loop.count_games, *table, piece.start, piece.stop, counts, compiled=True)
        yield counts


@cache
def _every_play() -> loop.Plays:
    plays = plays_in(sum(ONE[rank] for rank in RANK_OF.values()))
    kinds = [(play.pattern, play.length, play.size) for play in plays]
    numbers = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
    packed = np.array([play.packed for play in plays])
    # Every play up to the next change in the higher ranks needs as many of this rank, or more.
    higher = 4 * np.arange(1, loop.RANK_COUNT + 1)
    onward = np.searchsorted(packed, (packed[:, None] >> higher) + 1 << higher)
    return loop.Plays(
        packed=array("q", packed.tolist()),
        kind=array("b", map(numbers.__getitem__, kinds)),
        tier=array("b", (_TIERS.get(play.pattern, 0) for play in plays)),
        low=array("b", (play.low for play in plays)),
        size=array("b", (play.size for play in plays)),
        onward=array("H", onward.astype(np.uint16).tobytes()),
    )


def _counts(played: Ints) -> list[int]:
    lost, won = (played[outcome : loop.PLAYS_MADE : 2] for outcome in (0, 1))
    games = sum(lost) + sum(won)
    counts = []
    for seat in range(SEATS):
        as_landlord = won[seat], won[seat] + lost[seat]
        as_peasant = sum(lost) - lost[seat], games - as_landlord[1]
        wins = as_landlord[0] + as_peasant[0]
        counts += [wins, 0, games - wins, *as_landlord, *as_peasant]
    return [*counts, games, sum(won), sum(lost), played[loop.PLAYS_MADE]]


_MEASURES = measures_of(SOURCES)

COUNTING = Counting(
    counters=_COUNTERS,
    measures=[*OUTCOME_RATES, *(m for m in _MEASURES.values() if m.numerator in _BY_SIDE)],
    table_counters=_TABLE_COUNTERS,
    table_measures=[m for m in _MEASURES.values() if m.numerator in _TABLE_COUNTERS],
    main=WIN_RATE,
    beside_main=[_MEASURES[f"win_rate_as_{side}"] for side in ("landlord", "peasant")],
    traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
)
