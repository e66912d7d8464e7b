"""Dou Dizhu as a `Game`."""

from jackblack_db.core.runs import numbered_players
from jackblack_db.engine.counting import Engine, one_by_one
from jackblack_db.engine.game import Game
from jackblack_db.engine.learning import Learning
from jackblack_db.engine.reporting import Breakdown, Reporting, Terms
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.doudizhu import (
    cards,
    counting,
    engine,
    faces,
    measures,
    replay,
    rules,
    setup,
    transcript,
)


def _learning() -> Learning:
    from jackblack_db.games.doudizhu.learning import LEARNING

    return LEARNING


GAME = Game(
    "doudizhu",
    title="Dou Dizhu",
    cards=cards.DECK,
    rules=rules.Rules,
    seats=[player.name for player in numbered_players(rules.SEATS)],
    play=Engine(
        rows=engine.play,
        own_tables=("doudizhu_plays",),
        stored_decisions=replay.stored_decisions,
        counter=one_by_one(counting.count),
        compiles=True,
        draws_per_task=500_000,
        draws_per_trial=setup.draws_per_trial,
    ),
    custom_counting=counting.COUNTING,
    custom_learning=_learning,
    custom_report=Reporting(
        sources=measures.SOURCES,
        add_details=measures.add_patterns,
        terms=Terms(
            round="Deal",
            total="cards left",
            ties="",
            about_cards="Each hand is shown as it was dealt, and the plays follow it.",
            sorts_hands=True,
            face=faces.face,
            play_faces=faces.play_faces,
            breakdowns={"patterns": Breakdown("pattern", "plays")},
        ),
        charts=measures.charts,
        round_records=measures.round_records,
        round_texts=as_texts(measures.round_records, transcript.round_text),
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
    ),
    check_players=setup.check_players,
    arguments=setup.arguments,
    strategy_of=setup.strategy_text,
)
