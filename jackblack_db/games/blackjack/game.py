"""Blackjack as a `Game`."""

from collections.abc import Sequence

from jackblack_db.core.describing import option_arguments, sampling_arguments
from jackblack_db.core.runs import Run
from jackblack_db.games.blackjack import engine, queries, setup, transcript
from jackblack_db.games.blackjack.seats import is_person
from jackblack_db.games.protocol import Game, Terms
from jackblack_db.games.wording import as_texts


class Blackjack:
    terms = Terms("Blackjack")
    own_tables: Sequence[str] = ("blackjack_bets",)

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
        players = run.players[:-1]
        if any(map(is_person, players)):
            options = {name: run.rules[name] for name in ("payout", "reshuffle")}
            return ["blackjack", "play", *option_arguments(options | {"seed": run.seed})]
        seated = (word for player in players for word in ("--player", setup.player_text(player)))
        sampling = sampling_arguments(run.seed, run.trials)
        return ["blackjack", "simulate", *seated, *option_arguments(run.rules), *sampling]


GAME: Game = Blackjack()
