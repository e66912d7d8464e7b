"""JackBlack as a `Game`."""

from jackblack_db.engine.game import Game, Terms
from jackblack_db.games.jackblack import (
    engine,
    entries,
    faces,
    measures,
    replay,
    rules,
    setup,
    transcript,
)

GAME = Game(
    terms=Terms("JackBlack", face=faces.face),
    rules=rules.Rules,
    deck=entries.check_deck,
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
