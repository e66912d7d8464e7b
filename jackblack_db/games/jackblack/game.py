"""JackBlack as a `Game`."""

from jackblack_db.core.cards import Deck
from jackblack_db.core.installation import shipped_folder
from jackblack_db.engine.counting import Engine
from jackblack_db.engine.game import Classroom, ExactOdds, Game
from jackblack_db.engine.reporting import Reporting, Terms
from jackblack_db.games.jackblack import (
    counting,
    engine,
    entries,
    faces,
    files,
    measures,
    replay,
    rules,
    setup,
    transcript,
)


def _shipped_deck(_rules: rules.Rules) -> Deck:
    """The deck that comes with the program, whatever files the current folder holds."""
    return files.read_deck(shipped_folder("data") / "defaultDeck.data")


def _classroom() -> Classroom:
    from jackblack_db.games.jackblack.classroom import stored

    return stored


def _exact_odds() -> ExactOdds:
    from jackblack_db.games.jackblack import odds

    return odds


GAME = Game(
    "jackblack",
    title="JackBlack",
    cards=_shipped_deck,
    rules=rules.Rules,
    play=Engine(
        rows=engine.play,
        stored_decisions=replay.stored_decisions,
        counter=engine.counter,
        # They share the cost of shuffling, which is a third of the work.
        most_together=8,
        compiles=True,
        draws_per_trial=setup.draws_per_trial,
    ),
    custom_counting=counting.COUNTING,
    custom_report=Reporting(
        sources=measures.SOURCES,
        tally=measures.tally,
        add_details=measures.add_words,
        terms=Terms(face=faces.face),
        charts=measures.charts,
        round_texts=transcript.round_texts,
        opening_text=transcript.opening_text,
        closing_text=transcript.closing_text,
    ),
    check_players=setup.check_players,
    arguments=setup.arguments,
    check_deck=entries.check_deck,
    has_command_group=False,
    exact_odds=_exact_odds,
    classroom=_classroom,
)
