"""Mahjong as a `Game`."""

from jackblack_db.engine.counting import Engine, one_by_one
from jackblack_db.engine.game import Game
from jackblack_db.engine.reporting import Breakdown, Reporting, Terms
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.mahjong import counting, engine, faces, measures, rules, setup, transcript
from jackblack_db.store.queries.rounds import round_records

_BREAKDOWNS = {
    **{f"shanten_of_{size}_tiles": Breakdown("shanten", "hands") for size in rules.HAND_SIZES},
    "tiles_dealt": Breakdown("tile", "times dealt", faces.tile_name),
}

GAME = Game(
    "mahjong",
    title="Mahjong",
    cards=rules.DECK,
    play=Engine(
        rows=engine.play,
        counter=one_by_one(engine.count),
        compiles=True,
        calls_python=True,
        draws_per_task=2_000_000,
        draws_per_trial=setup.draws_per_trial,
    ),
    custom_counting=counting.COUNTING,
    custom_report=Reporting(
        sources=measures.SOURCES,
        add_details=measures.add_breakdowns,
        terms=Terms(
            round="Deal", total="shanten", sorts_hands=True, face=faces.face, breakdowns=_BREAKDOWNS
        ),
        charts=measures.charts,
        round_texts=as_texts(round_records, transcript.round_text),
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
    ),
    check_players=setup.check_players,
    arguments=setup.arguments,
)
