"""Dou Dizhu as a `Game`."""

from collections.abc import Sequence

from jackblack_db.core.describing import option_arguments, sampling_arguments
from jackblack_db.core.runs import Run
from jackblack_db.games.doudizhu import engine, queries, setup, transcript
from jackblack_db.games.protocol import Game, Terms
from jackblack_db.games.wording import as_texts


class DouDizhu:
    terms = Terms("Dou Dizhu", round="Deal", total="cards left", sorts_hands=True)
    own_tables: Sequence[str] = ("doudizhu_plays",)

    check = staticmethod(setup.check_setup)
    check_seating = staticmethod(setup.check_seating)
    play = staticmethod(engine.play)
    tally = staticmethod(queries.tally)
    samples = staticmethod(queries.samples)
    summarise = staticmethod(queries.summarise)
    charts = staticmethod(queries.charts)
    round_records = staticmethod(queries.round_records)
    opening_text = staticmethod(transcript.opening_text)
    round_texts = staticmethod(as_texts(queries.round_records, transcript.round_text))
    closing_text = staticmethod(transcript.closing_text)

    def arguments(self, run: Run) -> list[str]:
        options = option_arguments(run.rules)
        return ["doudizhu", "simulate", *options, *sampling_arguments(run.seed, run.trials)]


GAME: Game = DouDizhu()
