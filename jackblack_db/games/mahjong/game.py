"""Mahjong as a `Game`."""

from collections.abc import Sequence

from jackblack_db.core.describing import sampling_arguments
from jackblack_db.core.runs import Run
from jackblack_db.games.mahjong import engine, queries, setup, transcript
from jackblack_db.games.protocol import Game, Terms
from jackblack_db.games.wording import as_texts
from jackblack_db.store.aggregates import Query, hand_tally
from jackblack_db.store.rounds import round_records


class Mahjong:
    terms = Terms("Mahjong", round="Deal", total="shanten", sorts_hands=True)
    own_tables: Sequence[str] = ()

    check = staticmethod(setup.check_setup)
    check_seating = staticmethod(setup.check_seating)
    play = staticmethod(engine.play)
    samples = staticmethod(queries.samples)
    summarise = staticmethod(queries.summarise)
    charts = staticmethod(queries.charts)
    round_records = staticmethod(round_records)
    opening_text = staticmethod(transcript.opening_text)
    round_texts = staticmethod(as_texts(round_records, transcript.round_text))
    closing_text = staticmethod(transcript.closing_text)

    def arguments(self, run: Run) -> list[str]:
        return ["mahjong", "simulate", *sampling_arguments(run.seed, run.trials)]

    def tally(self, run: Run) -> Query:
        """All zeros, since nobody wins a deal."""
        return hand_tally(run.id)


GAME: Game = Mahjong()
