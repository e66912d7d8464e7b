"""Blackjack in a sweep."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.measures import BUST_RATE, OUTCOME_RATES
from jackblack_db.core.runs import Record, Setup
from jackblack_db.engine.counting import STRATEGY, Counting, Exact
from jackblack_db.games.blackjack import cautions
from jackblack_db.games.blackjack.engine import Dealer
from jackblack_db.games.blackjack.measures import AMOUNTS, RETURN, RUIN
from jackblack_db.games.blackjack.odds import odds
from jackblack_db.games.blackjack.rules import Rules
from jackblack_db.games.blackjack.seats import COUNTERS, betting_of
from jackblack_db.games.blackjack.setup import with_bet, with_strategy

# Between these, Python can hear a Ctrl-C.
_HANDS_AT_ONCE = 3_000_000
_ABOUT_EXACT = "The exact return is for a flat bet, with the money for every double and split."


def count(setup: Setup, compiled: bool, pieces: Sequence[range]) -> Iterator[list[int]]:
    dealer = Dealer(setup, compiled=compiled)
    if len(dealer.seats.systems) == 1:
        # A tuple's length is part of its type, so the compiler drops every loop over the seats.
        dealer.seats = dealer.seats._replace(systems=tuple(dealer.seats.systems))
    counts, used = dealer.seats.counts, range(len(COUNTERS) * (len(setup.players) - 1))
    for piece in pieces:
        for _ in dealer.steps(piece, _HANDS_AT_ONCE // len(setup.players)):
            pass
        yield [counts[at] for at in used]
        for at in used:
            counts[at] = 0


def _exact(setups: Sequence[Setup]) -> Exact:
    """There is an exact answer only where every round has a full shoe."""
    if Rules.read(setups[0].rules).cut_card:
        return [], ""
    figures = [
        [
            {} if betting_of(player).system else {RETURN.name: row[RETURN.name]}
            for player, row in zip(setup.players, odds(setup), strict=False)
        ]
        for setup in setups
    ]
    return figures, _ABOUT_EXACT


def _review(setup: Setup, rows: Sequence[Record]) -> Iterator[str]:
    yield from cautions.about(Rules.read(setup.rules), setup.players[:-1], rows)
    yield from cautions.about_own_bets(setup.players)


COUNTING = Counting(
    counters=COUNTERS,
    measures=[RETURN, RUIN, *OUTCOME_RATES, BUST_RATE, *AMOUNTS],
    main=RETURN,
    beside_main=[RUIN],
    traits={STRATEGY: with_strategy, "bet": with_bet},
    exact=_exact,
    review=_review,
)
