"""War as a `Game`."""

from jackblack_db.engine.game import Game, Terms
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.war import (
    charts,
    engine,
    faces,
    lengths,
    measures,
    rules,
    setup,
    transcript,
)

GAME = Game(
    terms=Terms("War", round="Turn", total="holds", face=faces.face),
    rules=rules.Rules,
    deck=rules.DECK,
    own_tables=("wars", "war_draws"),
    tally=measures.tally,
    other_measures=list(lengths.QUANTILES.values()),
    add_details=measures.add_lengths,
    charts=charts.charts,
    round_records=measures.round_records,
    round_texts=as_texts(measures.round_records, transcript.round_text),
    check_players=setup.check_players,
    draws_per_trial=setup.draws_per_trial,
    play=engine.play,
    arguments=setup.arguments,
    sources=measures.SOURCES,
    opening_text=transcript.opening_text,
    closing_text=transcript.closing_text,
)
