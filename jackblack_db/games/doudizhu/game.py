"""Dou Dizhu as a `Game`."""

from jackblack_db.engine.game import Breakdown, Game, Terms
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.doudizhu import (
    cards,
    engine,
    faces,
    measures,
    replay,
    rules,
    setup,
    transcript,
)

GAME = Game(
    terms=Terms(
        "Dou Dizhu",
        round="Deal",
        total="cards left",
        sorts_hands=True,
        face=faces.face,
        play_faces=faces.play_faces,
        breakdowns={"patterns": Breakdown("pattern", "plays")},
    ),
    rules=rules.Rules,
    deck=cards.DECK,
    own_tables=("doudizhu_plays",),
    stored_decisions=replay.stored_decisions,
    add_details=measures.add_patterns,
    charts=measures.charts,
    round_records=measures.round_records,
    round_texts=as_texts(measures.round_records, transcript.round_text),
    check_players=setup.check_players,
    draws_per_trial=setup.draws_per_trial,
    play=engine.play,
    strategy_of=setup.strategy_text,
    arguments=setup.arguments,
    sources=measures.SOURCES,
    opening_text=transcript.opening_text,
    closing_text=transcript.closing_text,
)
