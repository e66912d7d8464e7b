"""Telling a run that another program has changed from a fault of ours."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection, func, select

from jackblack_db.analysis.replay import (
    MismatchError,
    check_tallies,
    verify_run,
)
from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.checks import check_sampling
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.runs import Run
from jackblack_db.engine.registry import game_of, played_rules
from jackblack_db.store.queries.lookup import RunRef, find_run
from jackblack_db.store.rows.integrity import broken_key, deck_is_whole
from jackblack_db.store.schema.families import RUNS
from jackblack_db.store.schema.models import DrawRow, HandRow, PlayerRow, TrialRow
from jackblack_db.version import FIRST_RELEASE

# These are what our code raises when it meets a value that it could not have stored.
_SIGNS_OF_DAMAGE = (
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
        run = replace(run, rules=played_rules(game, run.version, run.rules))
        if run.version != FIRST_RELEASE:
            game.check_seats(run.players, game.rules.read(run.rules))
    except InputError as error:
        raise DamagedError(f"run {run.id}", str(error)) from None
    if not deck_is_whole(connection, run.deck_id):
        raise DamagedError(f"run {run.id}", f"cards of its deck {run.deck_id} are missing")
    last_trial = select(TrialRow.first_round + TrialRow.round_count - 1).where(
        TrialRow.run_id == run.id, TrialRow.trial_no == run.trials
    )
    last_seat = select(func.max(PlayerRow.seat)).where(PlayerRow.run_id == run.id)
    last_hand = select(func.coalesce(func.max(HandRow.round_no), 0)).filter_by(run_id=run.id)
    last_draw = select(func.coalesce(func.max(DrawRow.round_no), 0)).filter_by(run_id=run.id)
    # In a user's game, the last rounds may have had no cards.
    last_hand_with_cards = last_hand.where(HandRow.card_count > 0)
    expected = {
        last_trial: run.rounds,
        last_hand: run.rounds,
        last_draw: connection.scalar(last_hand_with_cards),
        last_seat: len(run.players),
    }
    if any(connection.scalar(query) != value for query, value in expected.items()):
        raise DamagedError(f"run {run.id}", "its rows do not fit together")
    return run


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
    except _SIGNS_OF_DAMAGE:
        for owner_id in owner_ids:
            try:
                verify(connection, owner_id, ignore_progress)
            except MismatchError as mismatch:
                raise DamagedError(f"{noun} {owner_id}", str(mismatch)) from None
        raise
