"""A stored run taken apart for those who are learning its game."""

from jackblack_db.api.runs import get_run, reading_run, stored_deck
from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.game import Classroom
from jackblack_db.engine.registry import game_of
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import RunRef


def explain(database: Database, run: RunRef, round_no: int) -> Record:
    """A stored JackBlack round, card by card. Rounds are numbered through the whole run.

    Each of its `hands` has `steps`: a card, the total then, and the `reasons` for both the total
    and the decision. No strategy is asked again.
    """
    with reading_run(database, run) as (connection, found):
        instead = f"`jackblack-db report {found.id} --rounds {round_no}` shows the round's cards."
        classroom = _classroom_of(found, f"Only JackBlack rounds can be explained. {instead}")
        _check_has(found, "round", round_no, found.rounds)
        return dict(classroom.explain(connection, found, round_no))


def played_deck(database: Database, run: RunRef = "latest", trial: int = 1) -> Deck:
    """A JackBlack trial's cards in the order played. Unshuffled, they give that trial again."""
    found = get_run(database, run)
    classroom = _classroom_of(found, "Only a JackBlack deck has a file form.")
    _check_has(found, "trial", trial, found.trials)
    return classroom.trial_deck(stored_deck(database, found.deck_fingerprint), found, trial)


def _classroom_of(run: Run, refusal: str) -> Classroom:
    game = game_of(run)
    if game.classroom is None:
        raise InputError(f"Run {run.id} is {game.shown_name}. {refusal}")
    return game.classroom()


def _check_has(run: Run, noun: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise InputError(
            f"Run {run.id} has {counted(count, noun)}, so there is no {noun} {number}."
        )
