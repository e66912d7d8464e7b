"""Blackjack as a `Game`."""

from sqlalchemy import Connection

from jackblack_db.core.runs import Run
from jackblack_db.engine.counting import Engine, one_by_one
from jackblack_db.engine.game import ExactOdds, Game
from jackblack_db.engine.reporting import Breakdown, Reporting, Summary, Terms
from jackblack_db.games.blackjack import (
    cautions,
    counting,
    engine,
    measures,
    plots,
    records,
    replay,
    rules,
    setup,
    transcript,
)

_BREAKDOWNS = {
    "dealer_ends_on": Breakdown("total", "rounds"),
    "by_true_count": Breakdown("true count", named=measures.true_count_label),
}


def _add_details(connection: Connection, run: Run, summary: Summary) -> None:
    measures.add_details(connection, run, summary)
    transcript.add_words(run, summary)


def _exact_odds() -> ExactOdds:
    from jackblack_db.games.blackjack import odds

    return odds


GAME = Game(
    "blackjack",
    title="Blackjack",
    cards=rules.Rules.shoe,
    rules=rules.Rules,
    play=Engine(
        rows=engine.play,
        own_tables=("blackjack_bets", "blackjack_moves", "blackjack_shoes"),
        stored_decisions=replay.stored_decisions,
        counter=one_by_one(counting.count),
        compiles=True,
        draws_per_trial=setup.draws_per_trial,
    ),
    custom_counting=counting.COUNTING,
    custom_report=Reporting(
        sources=measures.SOURCES,
        tally=measures.tally,
        other_measures=measures.WORKED_OUT,
        add_details=_add_details,
        is_sampled_by_round=measures.is_sampled_by_round,
        untrusted_intervals=cautions.untrusted_intervals,
        terms=Terms(breakdowns=_BREAKDOWNS),
        charts=plots.charts,
        round_records=records.round_records,
        round_texts=transcript.round_texts,
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
    ),
    check_players=setup.check_players,
    arguments=setup.arguments,
    house_seats=1,
    exact_odds=_exact_odds,
    correction=cautions.correction,
)
