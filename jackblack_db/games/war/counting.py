"""War in a sweep."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

from jackblack_db.core.checks import seed_of
from jackblack_db.core.intervals import FEWEST_TRIALS
from jackblack_db.core.measures import OUTCOME_RATES
from jackblack_db.core.runs import Record, Setup, numbered_players
from jackblack_db.core.shuffle import long_stream
from jackblack_db.core.text import whole_number
from jackblack_db.engine.counting import Counting
from jackblack_db.engine.loops import PADDING, run_loop, words_for_loop, zeros
from jackblack_db.games.war import loop, rules
from jackblack_db.games.war.measures import SOURCES
from jackblack_db.store.queries.samples import measures_of

_TABLE_COUNTERS = ("games", "finished", "turns", "longest", "wars", "cycles", "cut_short")


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[Sequence[int]]:
    options, seats, size = rules.Rules.read(setup.rules), len(setup.players), len(rules.DECK)
    shuffles_pots = options.return_order == "shuffled"
    ranks = array("q", rules.RANK_OF.values())
    inputs = loop.Inputs(ranks, seats, shuffles_pots, options.max_turns, seed_of(setup))
    scratch = loop.Scratch(
        **{name: zeros(seats * loop.RING + PADDING, "I") for name in ("piles", "laid", "marked")},
        **{name: zeros(size, "I") for name in ("pool", "order")},
        pot=zeros(size + PADDING, "I"),
        **{
            name: zeros(seats + PADDING, "q")
            for name in ("tops", "sizes", "laid_sizes", "showing", "marked_sizes")
        },
    )
    words = words_for_loop(long_stream(0), compiled=compiled)
    for piece in pieces:
        counts = zeros(seats * loop.COUNTS_PER_SEAT + len(_TABLE_COUNTERS) + PADDING, "q")
        arguments = inputs, scratch, words, piece.start, piece.stop, counts
        run_loop(loop.count_games, *arguments, compiled=compiled)
        yield counts[:-PADDING]


def _with_players(setup: Setup, given: object) -> Setup:
    """The first so many, with numbered ones for any seats beyond them."""
    count = whole_number(
        "The number of players", str(given), rules.FEWEST_PLAYERS, rules.MOST_PLAYERS
    )
    more = numbered_players(count)[len(setup.players) :]
    return replace(setup, players=[*setup.players[:count], *more])


def _review(_setup: Setup, rows: Sequence[Record]) -> Iterator[str]:
    if rows[0]["cycle_rate"] or rows[0]["turn_limit_rate"]:
        yield "The averages leave out the games that cycled or reached the turn limit."
        if sum(row["wins"] for row in rows) < FEWEST_TRIALS:
            yield f"Where under {FEWEST_TRIALS} games finished, their intervals are too narrow."


_MEASURES = measures_of(SOURCES)

COUNTING = Counting(
    counters=("wins", "ties", "losses"),
    measures=OUTCOME_RATES,
    table_counters=_TABLE_COUNTERS,
    table_measures=[m for m in _MEASURES.values() if m.numerator in _TABLE_COUNTERS],
    maxima=("longest",),
    main=_MEASURES["average_turns_in_finished_games"],
    beside_main=[_MEASURES["cycle_rate"], _MEASURES["turn_limit_rate"]],
    table_axes={"players": _with_players},
    review=_review,
)
