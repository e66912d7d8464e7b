"""JackBlack in a sweep."""

from dataclasses import replace

from jackblack_db.core.cards import Deck
from jackblack_db.core.measures import BUST_RATE, TIE_RATE, WIN_RATE
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Setup
from jackblack_db.engine.counting import STRATEGY, Counting
from jackblack_db.games.jackblack import engine, measures
from jackblack_db.games.jackblack.chances import exact_rates
from jackblack_db.games.jackblack.files import read_deck
from jackblack_db.games.jackblack.setup import seated


def _with_deck(setup: Setup, deck: Deck | FilePath) -> Setup:
    return replace(setup, deck=deck if isinstance(deck, Deck) else read_deck(deck))


COUNTING = Counting(
    counter=engine.counter,
    # They share the cost of shuffling, which is a third of the work.
    most_together=8,
    compiles=True,
    counters=("wins", "ties", "losses", "busts"),
    measures=measures.OUTCOMES.measures,
    main=WIN_RATE,
    beside_main=(TIE_RATE, BUST_RATE),
    traits={STRATEGY: lambda player, strategy: seated(player.name, strategy)},
    table_axes={"deck": _with_deck},
    exact=exact_rates,
    exact_label="exact, with replacement",
)
