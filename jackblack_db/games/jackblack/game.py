"""JackBlack as a `Game`."""

from collections.abc import Mapping, Sequence

from jackblack_db.core.runs import Setup
from jackblack_db.engine.game import Counting, Game, Terms
from jackblack_db.games.jackblack import engine, entries, measures, replay, rules, setup, transcript


def _exact(setups: Sequence[Setup]) -> tuple[list[list[Mapping[str, float]]], str]:
    # A small run has no use for NumPy, which the odds import.
    from jackblack_db.games.jackblack.chances import exact_rates

    return exact_rates(setups)


GAME = Game(
    terms=Terms("JackBlack", shows_values=True),
    rules=rules.Rules,
    deck=entries.check_deck,
    counting=Counting(measures.OUTCOMES.measures, engine.counter, _exact),
    stored_decisions=replay.stored_decisions,
    tally=measures.tally,
    add_details=measures.add_words,
    charts=measures.charts,
    round_texts=transcript.round_texts,
    check_players=setup.check_players,
    draws_per_trial=setup.draws_per_trial,
    play=engine.play,
    arguments=setup.arguments,
    sources=measures.SOURCES,
    opening_text=transcript.opening_text,
    closing_text=transcript.closing_text,
)
