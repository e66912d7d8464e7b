"""Checking a stored run: quickly, that its rows fit together, or fully, by a replay."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from sqlalchemy import Connection, func, select

from jackblack_db.core.batch import Progress
from jackblack_db.core.cards import Deck
from jackblack_db.core.checks import check_sampling
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.runs import Player, Run, Setup, has_own_strategy
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import check_stored_rules, game_of
from jackblack_db.engine.strategies import keeping_prints_out
from jackblack_db.store.queries.lookup import RunRef, find_run
from jackblack_db.store.queries.prepared import OWNER, Prepared
from jackblack_db.store.rows.integrity import deck_is_whole
from jackblack_db.store.schema.families import RUNS, table_named
from jackblack_db.store.schema.models import DrawRow, HandRow, PlayerRow, RunRow, TrialRow
from jackblack_db.studies.row_checks import (
    TableCheck,
    compare_rows,
    unplayable_as_mismatch,
)

_NOT_REPLAYED = {"tags", "players", "tallies", "run_standings", "run_games"}

_recounts: dict[Hashable, Prepared] = {}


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


def replay_run(connection: Connection, game: Game, run: Run, deck: Deck, progress: Progress) -> int:
    """Return the number of rows that match. Raise `MismatchError` at the first that does not."""
    with unplayable_as_mismatch():
        check_stored_rules(game, run.rules)
        own_game = game if game.definition else None
        setup = Setup(run.game, deck, run.players, run.rules, run.seed, run.trials, own_game)
        game.check(setup)
        setup = replace(setup, players=list(_replaying_players(connection, game, run)))
        tables = [table for table in RUNS.children if table.name not in _NOT_REPLAYED]
        batches = keeping_prints_out(setup, game.engine.rows(setup))
        return compare_rows(connection, tables, run.id, batches, progress)


def _replaying_players(connection: Connection, game: Game, run: Run) -> Iterator[Player]:
    for seat, player in enumerate(run.players, 1):
        if has_own_strategy(player) and game.engine.stored_decisions:
            yield replace(player, code=game.engine.stored_decisions(connection, run, seat))
        else:
            yield player


def check_tallies(connection: Connection, run: Run) -> int:
    """Require the run's tallies to equal a recount of its hands, and return their number."""
    tallies = TableCheck(connection, table_named("tallies"), run.id)
    tallies.expect(_recount(run, tallies.names).rows(connection, run.id))
    tallies.expect_no_more()
    return tallies.row_count


def _recount(run: Run, names: Sequence[str]) -> Prepared:
    game = game_of(run)
    kind = run.game, run.definition is None, game.house_seats, len(run.players)
    if kind not in _recounts:
        tally = game.report.tally(replace(run, id=OWNER))
        _recounts[kind] = Prepared(
            tally.with_only_columns(
                *(tally.selected_columns[name] for name in names), maintain_column_froms=True
            )
        )
    return _recounts[kind]
