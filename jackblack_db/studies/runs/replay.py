"""Replaying what is stored, and comparing every row."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice, zip_longest
from math import isclose
from typing import Any

from sqlalchemy import Connection, Table, select

from jackblack_db.core.batch import Batch, Progress
from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import DamagedError, InputError, StorageError
from jackblack_db.core.runs import GameDefinition, Player, Record, Run, Setup, has_own_strategy
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import check_stored_rules, game_of, playable_game_of
from jackblack_db.engine.strategies import keeping_prints_out
from jackblack_db.engine.user_sources import sources_hash
from jackblack_db.store.queries.lookup import find_run
from jackblack_db.store.queries.prepared import OWNER, Prepared, rows_of_owner
from jackblack_db.store.rows.decks import load_deck
from jackblack_db.store.rows.integrity import broken_key, deck_is_whole, find_orphans
from jackblack_db.store.schema.families import RUNS, table_named
from jackblack_db.store.schema.models import DeckRow
from jackblack_db.studies.runs.standings import standings_of

_ROWS_AT_ONCE = 10_000
_DECKS_REMEMBERED = 8
_NOT_REPLAYED = {"tags", "players", "tallies", "run_standings", "run_games"}

Row = tuple[Any, ...]
Decks = Callable[[int], Deck]

_recounts: dict[Hashable, Prepared] = {}


class MismatchError(Exception):
    """The first difference between the file and its replay, with the key of any row at fault."""

    def __init__(self, difference: str, key: Row = ()) -> None:
        super().__init__(difference)
        self.key = key


class TableCheck:
    """Walks one owner's stored rows of a table in step with the rows that should be there."""

    def __init__(self, connection: Connection, table: Table, owner_id: int) -> None:
        query = rows_of_owner(table)
        self.names = query.names
        self.row_count = 0
        self._table = table
        self._key_length = len(table.primary_key) - 1
        self._stored = query.rows(connection, owner_id)

    def expect(self, rows: Iterable[Row]) -> None:
        remaining = iter(rows)
        while expected := list(islice(remaining, _ROWS_AT_ONCE)):
            stored = list(islice(self._stored, len(expected)))
            if stored != expected:
                pairs = zip_longest(stored, expected)
                raise self._mismatch(*next(pair for pair in pairs if pair[0] != pair[1]))
            self.row_count += len(expected)

    def expect_no_more(self) -> None:
        for extra in self._stored:
            raise MismatchError(f"{self._place(extra)} should not be there")

    def _mismatch(self, stored: Row | None, expected: Row) -> MismatchError:
        key = expected[: self._key_length]
        if stored is None or _comes_after(stored[: self._key_length], key):
            return MismatchError(f"{self._place(expected)} is missing")
        if stored[: self._key_length] != key:
            return MismatchError(f"{self._place(stored)} should not be there")
        name, found, right = next(
            cell for cell in zip(self.names, stored, expected, strict=True) if cell[1] != cell[2]
        )
        return MismatchError(
            f"{self._place(stored)} has {name} {found!r}, but should have {right!r}", key
        )

    def _place(self, row: Row) -> str:
        key = ", ".join(
            f"{name} {value!r}"
            for name, value in zip(self.names, row[: self._key_length], strict=False)
        )
        return f"the row of {self._table.name} with {key}"


def verify_run(
    connection: Connection,
    run_id: int,
    progress: Progress,
    games: Sequence[Game] = (),
    decks: Decks | None = None,
) -> int:
    """The number of rows that match. Raises `MismatchError` at the first that does not.

    A user's game must be installed or among `games`. Otherwise nothing is replayed, and the rows
    are only checked against each other. Give `decks` when verifying many runs.
    """
    with unplayable_as_mismatch():
        run = find_run(connection, run_id)
        deck = (decks or verified_decks(connection))(run.deck_id)
    verify_definition(run.definition)
    if game := playable_game_of(run, games):
        row_count = _replay(connection, game, run, deck, progress)
    elif broken := broken_key(connection, RUNS, run_id):
        raise MismatchError(broken)
    else:
        row_count = 0

    seats = [seat for seat, *_ in rows_of_owner(table_named("players")).rows(connection, run_id)]
    if seats != list(run.names):
        raise MismatchError("the seats in players do not count up from 1")
    try:
        return row_count + check_tallies(connection, run)
    except MismatchError as mismatch:
        raise MismatchError(f"{mismatch}; `jackblack-db db repair` recounts it") from None


def verify_definition(stored: GameDefinition | None) -> None:
    if stored and sources_hash(stored.source, stored.modules) != stored.sha256:
        raise MismatchError("the stored source of its game does not match its hash")


def _replay(connection: Connection, game: Game, run: Run, deck: Deck, progress: Progress) -> int:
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
    tallies = TableCheck(connection, table_named("tallies"), run.id)
    tallies.expect(_recount(run, tallies.names).rows(connection, run.id))
    tallies.expect_no_more()
    standings = [standing._asdict() for standing in standings_of(connection, run)]
    return tallies.row_count + check_figures(connection, "run_standings", run.id, standings)


def check_figures(
    connection: Connection, table: str, owner_id: int, expected: Sequence[Record]
) -> int:
    """Require a table of standings to hold these rows, and return their number."""
    query = rows_of_owner(table_named(table))
    stored = query.rows(connection, owner_id).fetchall()
    is_same = len(stored) == len(expected)
    for row, right in zip(stored, expected, strict=False):
        is_same &= all(map(_is_close, row, (right[name] for name in query.names)))
    if not is_same:
        raise MismatchError(f"its rows of {table} differ from what its counts give")
    return len(stored)


def _is_close(stored: object, expected: object) -> bool:
    """Another machine may round the last digits of a sum differently."""
    if isinstance(expected, float) and isinstance(stored, int | float):
        return isclose(stored, expected, rel_tol=1e-6, abs_tol=1e-9)
    return stored == expected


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


@contextmanager
def unplayable_as_mismatch() -> Iterator[None]:
    try:
        yield
    except DamagedError as error:
        raise MismatchError(f"it is damaged: {error.cause}") from None
    except (InputError, StorageError) as error:
        raise MismatchError(f"its inputs cannot be played: {str(error).rstrip('.')}") from None


def verified_decks(connection: Connection) -> Decks:
    """Like `verified_deck`, but it remembers the last few, since many runs share a deck."""
    return lru_cache(_DECKS_REMEMBERED)(partial(verified_deck, connection))


def verified_deck(connection: Connection, deck_id: int) -> Deck:
    deck = load_deck(connection, deck_id, "")
    stated = connection.execute(select(DeckRow.fingerprint, DeckRow.size).filter_by(id=deck_id))
    if stated.first() != (deck.fingerprint, len(deck)) or not deck_is_whole(connection, deck_id):
        raise MismatchError(f"the cards of deck {deck_id} do not match its fingerprint and size")
    return deck


def verify_file(connection: Connection) -> None:
    """Check SQLite's own structure, and that every row has an owner to be replayed with."""
    verdict = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar()
    if verdict != "ok":
        raise MismatchError(f"SQLite finds damage: {verdict}")
    if orphans := ", ".join(map(str, find_orphans(connection))):
        raise MismatchError(
            f"rows are left of the deleted {orphans}; `jackblack-db db repair` removes them"
        )


def compare_rows(
    connection: Connection,
    tables: Iterable[Table],
    owner_id: int,
    batches: Iterable[Batch],
    progress: Progress,
) -> int:
    """Require the owner's rows in these tables to be exactly the batches'. Returns their number."""
    checks = {table.name: TableCheck(connection, table, owner_id) for table in tables}
    for batch in batches:
        for name, columns in batch.tables.items():
            check = checks[name]
            check.expect(zip(*(columns[column] for column in check.names), strict=True))
        progress(batch.share_done)
    for check in checks.values():
        check.expect_no_more()
    return sum(check.row_count for check in checks.values())


def _comes_after(stored_key: Sequence[Any], key: Sequence[int]) -> bool:
    return all(isinstance(part, int) for part in stored_key) and tuple(stored_key) > tuple(key)
