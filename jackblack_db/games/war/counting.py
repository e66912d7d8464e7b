"""What a sweep of War counts, and what it can vary."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from jackblack_db.core.runs import Record, Setup, numbered_players
from jackblack_db.core.text import whole_number
from jackblack_db.engine.counting import Counting
from jackblack_db.games.war import rules
from jackblack_db.games.war.loop import SeatCounts, TableCounts
from jackblack_db.games.war.measures import SOURCES
from jackblack_db.stats.intervals import FEWEST_TRIALS
from jackblack_db.stats.measures import OUTCOME_RATES
from jackblack_db.store.queries.samples import measures_of


def _with_players(setup: Setup, given: object) -> Setup:
    """Return the setup with this many players, dropping the last or adding numbered ones."""
    count = whole_number(
        "The number of players", str(given), rules.FEWEST_PLAYERS, rules.MOST_PLAYERS
    )
    more = numbered_players(count)[len(setup.players) :]
    return replace(setup, players=[*setup.players[:count], *more])


def _warnings(_setup: Setup, rows: Sequence[Record]) -> Iterator[str]:
    if rows[0]["finished_games"] < rows[0]["games"]:
        yield "The averages leave out the games that cycled or reached the turn limit."
        if sum(row["wins"] for row in rows) < FEWEST_TRIALS:
            yield f"Where under {FEWEST_TRIALS} games finished, their intervals are too narrow."


_MEASURES = measures_of(SOURCES)

COUNTING = Counting(
    counters=SeatCounts._fields,
    measures=OUTCOME_RATES,
    table_counters=TableCounts._fields,
    table_measures=[m for m in _MEASURES.values() if m.numerator in TableCounts._fields],
    maxima=("longest",),
    main=_MEASURES["average_turns_in_finished_games"],
    beside_main=[_MEASURES["cycle_rate"], _MEASURES["turn_limit_rate"]],
    table_axes={"players": _with_players},
    review=_warnings,
)
