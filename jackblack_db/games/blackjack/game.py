"""Blackjack as a `Game`."""

from sqlalchemy import Connection

from jackblack_db.core.runs import Run
from jackblack_db.engine.game import Breakdown, Game, Summary, Terms
from jackblack_db.games.blackjack import (
    cautions,
    engine,
    measures,
    plots,
    records,
    replay,
    rules,
    setup,
    transcript,
)


def _add_details(connection: Connection, run: Run, summary: Summary) -> None:
    measures.add_details(connection, run, summary)
    transcript.add_words(run, summary)


GAME = Game(
    terms=Terms(
        "Blackjack",
        breakdowns={
            "dealer_ends_on": Breakdown("total", "rounds"),
            "by_true_count": Breakdown("true count", named=measures.true_count_label),
        },
    ),
    rules=rules.Rules,
    deck=rules.DECK,
    own_tables=("blackjack_bets", "blackjack_moves", "blackjack_shoes"),
    stored_decisions=replay.stored_decisions,
    tally=measures.tally,
    other_measures=measures.WORKED_OUT,
    add_details=_add_details,
    untrusted_intervals=cautions.untrusted_intervals,
    charts=plots.charts,
    round_records=records.round_records,
    round_texts=transcript.round_texts,
    check_players=setup.check_players,
    draws_per_trial=setup.draws_per_trial,
    play=engine.play,
    correction=cautions.correction,
    arguments=setup.arguments,
    sources=measures.SOURCES,
    opening_text=transcript.opening_text,
    closing_text=transcript.closing_text,
)
