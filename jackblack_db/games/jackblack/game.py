"""JackBlack as a `Game`."""

from collections.abc import Sequence

from jackblack_db.core.limits import check_stored_draws
from jackblack_db.core.runs import Run, Setup
from jackblack_db.games.jackblack import engine, queries, transcript
from jackblack_db.games.jackblack.setup import (
    check_seating,
    check_setup,
    draws_a_trial,
    simulate_arguments,
)
from jackblack_db.games.protocol import Game, Terms
from jackblack_db.store.rounds import round_records


class JackBlack:
    terms = Terms("JackBlack", shows_values=True)
    own_tables: Sequence[str] = ()

    check_seating = staticmethod(check_seating)
    play = staticmethod(engine.play)
    tally = staticmethod(queries.tally)
    samples = staticmethod(queries.samples)
    summarise = staticmethod(queries.summarise)
    charts = staticmethod(queries.charts)
    round_records = staticmethod(round_records)
    opening_text = staticmethod(transcript.opening_text)
    round_texts = staticmethod(transcript.round_texts)
    closing_text = staticmethod(transcript.closing_text)

    def check(self, setup: Setup) -> None:
        check_stored_draws(setup.trials * draws_a_trial(setup))
        check_setup(setup)

    def arguments(self, run: Run) -> list[str]:
        return simulate_arguments(
            run.deck_fingerprint, run.players, run.rules, run.seed, run.trials
        )


GAME: Game = JackBlack()
