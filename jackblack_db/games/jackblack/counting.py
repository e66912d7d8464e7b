"""JackBlack in a sweep."""

from jackblack_db.engine.counting import Counting
from jackblack_db.games.jackblack import engine, measures
from jackblack_db.games.jackblack.chances import exact_rates

COUNTING = Counting(measures.OUTCOMES.measures, engine.counter, exact_rates)
