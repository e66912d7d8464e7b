"""War as a `Game`."""

from collections.abc import Sequence

from jackblack_db.core.describing import option_arguments, sampling_arguments
from jackblack_db.core.runs import Run
from jackblack_db.games.protocol import Game, Terms
from jackblack_db.games.war import charts, engine, queries, setup, transcript
from jackblack_db.games.wording import as_texts


class War:
    terms = Terms("War", round="Turn", total="holds")
    own_tables: Sequence[str] = ("wars", "war_draws")

    check = staticmethod(setup.check_setup)
    check_seating = staticmethod(setup.check_seating)
    play = staticmethod(engine.play)
    tally = staticmethod(queries.tally)
    samples = staticmethod(queries.samples)
    summarise = staticmethod(queries.summarise)
    charts = staticmethod(charts.charts)
    round_records = staticmethod(queries.round_records)
    opening_text = staticmethod(transcript.opening_text)
    round_texts = staticmethod(as_texts(queries.round_records, transcript.round_text))
    closing_text = staticmethod(transcript.closing_text)

    def arguments(self, run: Run) -> list[str]:
        options = option_arguments({"players": len(run.players), **run.rules})
        return ["war", "simulate", *options, *sampling_arguments(run.seed, run.trials)]


GAME: Game = War()
