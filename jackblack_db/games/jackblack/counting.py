"""JackBlack in a sweep."""

from collections.abc import Sequence
from dataclasses import replace

from jackblack_db.core.cards import Deck
from jackblack_db.core.measures import BUST_RATE, TIE_RATE, WIN_RATE
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import STRATEGY, Counting, Exact
from jackblack_db.games.jackblack import measures
from jackblack_db.games.jackblack.files import read_deck
from jackblack_db.games.jackblack.setup import seated


def _with_deck(setup: Setup, deck: Deck | FilePath) -> Setup:
    return replace(setup, deck=deck if isinstance(deck, Deck) else read_deck(deck))


def _exact(setups: Sequence[Setup]) -> Exact:
    # The solver needs NumPy, which a small `simulate` must not pay for.
    from jackblack_db.games.jackblack.chances import exact_rates

    return exact_rates(setups)


COUNTING = Counting(
    counters=("wins", "ties", "losses", "busts"),
    measures=measures.OUTCOMES.measures,
    main=WIN_RATE,
    beside_main=(TIE_RATE, BUST_RATE),
    traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
    table_axes={"deck": _with_deck},
    exact=_exact,
    exact_label="exact, with replacement",
)
