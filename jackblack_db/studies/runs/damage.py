"""Telling a run that another program has changed from a fault of ours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from sqlalchemy import Connection, func, select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import check_sampling
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import check_stored_rules, game_of
from jackblack_db.store.queries.lookup import RunRef, find_run
from jackblack_db.store.queries.prepared import OWNER, Prepared
from jackblack_db.store.rows.integrity import broken_key, deck_is_whole
from jackblack_db.store.schema.families import RUNS
from jackblack_db.store.schema.models import DrawRow, HandRow, PlayerRow, RunRow, TrialRow
from jackblack_db.studies.runs.replay import MismatchError, check_tallies, verify_run

# These are what our code raises when it meets a value that it could not have stored.
SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


def intact_run(connection: Connection, reference: RunRef) -> Run:
    """Find a run, and make those checks for damage that are quick however long it is."""
    run = find_run(connection, reference)
    try:
        check_sampling(run)
        game = game_of(run)
        check_stored_rules(game, run.rules)
        game.check_seats(run.players, game.rules.read(run.rules))
    except InputError as error:
        raise DamagedError(f"run {run.id}", str(error)) from None
    if not deck_is_whole(connection, run.deck_id):
        raise DamagedError(f"run {run.id}", f"cards of its deck {run.deck_id} are missing")
    last_trial, last_hand, last_draw, last_with_cards, last_seat = _last_rows().row(
        connection, run.id
    )
    found = last_trial, last_hand, last_draw, last_seat
    if found != (run.rounds, run.rounds, last_with_cards, len(run.players)):
        raise DamagedError(f"run {run.id}", "its rows do not fit together")
    return run


@cache
def _last_rows() -> Prepared:
    trials = select(RunRow.trials).where(RunRow.id == OWNER).scalar_subquery()
    last_trial = select(TrialRow.first_round + TrialRow.round_count - 1).where(
        TrialRow.run_id == OWNER, TrialRow.trial_no == trials
    )
    last_seat = select(func.max(PlayerRow.seat)).where(PlayerRow.run_id == OWNER)
    last_hand = select(func.coalesce(func.max(HandRow.round_no), 0)).filter_by(run_id=OWNER)
    last_draw = select(func.coalesce(func.max(DrawRow.round_no), 0)).filter_by(run_id=OWNER)
    # In a user's game, the last rounds may have had no cards.
    last_with_cards = last_hand.where(HandRow.card_count > 0)
    each = last_trial, last_hand, last_draw, last_with_cards, last_seat
    return Prepared(select(*(query.scalar_subquery() for query in each)))


def whole_run(connection: Connection, reference: RunRef) -> Run:
    """Find a run, and check that its rows fit together. This reads every one of them."""
    run = intact_run(connection, reference)
    if broken := broken_key(connection, RUNS, run.id):
        raise DamagedError(f"run {run.id}", broken)
    try:
        check_tallies(connection, run)
    except MismatchError:
        cause = "its tallies differ from its hands. `jackblack-db db repair` recounts them"
        raise DamagedError(f"run {run.id}", cause) from None
    return run


@contextmanager
def blaming_damage(
    connection: Connection,
    *owner_ids: int,
    noun: str = "run",
    verify: Callable[[Connection, int, Progress], int] = verify_run,
) -> Iterator[None]:
    """If the block fails unexpectedly, replay what it was reading, and report any damage.

    If the rows are sound, the fault is ours, and the error goes on as it was.
    """
    try:
        yield
    except InputError:
        raise
    except SIGNS_OF_DAMAGE:
        for owner_id in owner_ids:
            try:
                verify(connection, owner_id, ignore_progress)
            except MismatchError as mismatch:
                raise DamagedError(f"{noun} {owner_id}", str(mismatch)) from None
        raise
