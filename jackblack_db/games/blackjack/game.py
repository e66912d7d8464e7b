"""Blackjack as a `Game`."""

from jackblack_db.engine.game import Game, Terms
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.blackjack import engine, measures, rules, setup, transcript

GAME = Game(
    terms=Terms("Blackjack"),
    rules=rules.Rules,
    deck=rules.DECK,
    own_tables=("blackjack_bets",),
    tally=measures.tally,
    other_measures=measures.WORKED_OUT,
    add_details=measures.add_details,
    charts=measures.charts,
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
