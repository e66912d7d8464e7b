"""War as a `Game`."""

from jackblack_db.engine.counting import Engine, one_by_one
from jackblack_db.engine.game import Game
from jackblack_db.engine.reporting import Reporting, Terms
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.war import (
    charts,
    counting,
    engine,
    faces,
    lengths,
    measures,
    rules,
    setup,
    transcript,
)

GAME = Game(
    "war",
    title="War",
    cards=rules.DECK,
    rules=rules.Rules,
    play=Engine(
        rows=engine.play,
        own_tables=("wars", "war_draws"),
        counter=one_by_one(counting.count),
        compiles=True,
        draws_per_trial=setup.draws_per_trial,
    ),
    custom_counting=counting.COUNTING,
    custom_report=Reporting(
        sources=measures.SOURCES,
        tally=measures.tally,
        other_measures=list(lengths.QUANTILES.values()),
        add_details=measures.add_lengths,
        terms=Terms(round="Turn", total="holds", face=faces.face),
        charts=charts.charts,
        round_records=measures.round_records,
        round_texts=as_texts(measures.round_records, transcript.round_text),
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
    ),
    check_players=setup.check_players,
    arguments=setup.arguments,
)
