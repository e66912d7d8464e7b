"""A stored run taken apart for those who are learning its game."""

from jackblack_db.classroom import stored
from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import InputError
from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.registry import game_of
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import RunRef
from jackblack_db.studies.runs.finding import get_run, reading_run, stored_deck


def explain(database: Database, run: RunRef, round_no: int) -> Record:
    """A stored JackBlack round, card by card. Rounds are numbered through the whole run.

    Each of its `hands` has `steps`: a card, the total then, and the `reasons` for both the total
    and the decision. No strategy is asked again.
    """
    with reading_run(database, run) as (connection, found):
        instead = f"`jackblack-db report {found.id} --rounds {round_no}` shows the round's cards."
        _require_jackblack(found, f"Only JackBlack rounds can be explained. {instead}")
        _check_has(found, "round", round_no, found.rounds)
        return dict(stored.explain(connection, found, round_no))


def played_deck(database: Database, run: RunRef = "latest", trial: int = 1) -> Deck:
    """A JackBlack trial's cards in the order played. Unshuffled, they give that trial again."""
    found = get_run(database, run)
    _require_jackblack(found, "Only a JackBlack deck has a file form.")
    _check_has(found, "trial", trial, found.trials)
    return stored.trial_deck(stored_deck(database, found.deck_fingerprint), found, trial)


def _require_jackblack(run: Run, refusal: str) -> None:
    if run.game != "jackblack":
        raise InputError(f"Run {run.id} is {game_of(run).shown_name}. {refusal}")


def _check_has(run: Run, noun: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise InputError(
            f"Run {run.id} has {counted(count, noun)}, so there is no {noun} {number}."
        )
