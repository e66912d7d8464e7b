"""Mahjong as a `Game`."""

from jackblack_db.engine.game import Breakdown, Game, Terms
from jackblack_db.engine.rules import RuleSet
from jackblack_db.engine.wording import as_texts
from jackblack_db.games.mahjong import engine, faces, measures, rules, setup, transcript
from jackblack_db.store.queries.rounds import round_records

GAME = Game(
    terms=Terms(
        "Mahjong",
        round="Deal",
        total="shanten",
        sorts_hands=True,
        face=faces.face,
        breakdowns={
            **{
                f"shanten_of_{size}_tiles": Breakdown("shanten", "hands")
                for size in rules.HAND_SIZES
            },
            "tiles_dealt": Breakdown("tile", "times dealt", faces.tile_name),
        },
    ),
    rules=RuleSet,
    deck=rules.DECK,
    add_details=measures.add_breakdowns,
    charts=measures.charts,
    round_texts=as_texts(round_records, transcript.round_text),
    check_players=setup.check_players,
    draws_per_trial=setup.draws_per_trial,
    play=engine.play,
    arguments=setup.arguments,
    sources=measures.SOURCES,
    opening_text=transcript.opening_text,
    closing_text=transcript.closing_text,
)
