"""Comparing stored rows with the rows that should be there."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, zip_longest
from math import isclose
from typing import Any

from sqlalchemy import Connection, Table, select

from jackblack_db.core.batch import Batch, Progress
from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import DamagedError, InputError, StorageError
from jackblack_db.core.runs import Record
from jackblack_db.store.queries.prepared import rows_of_owner
from jackblack_db.store.rows.integrity import deck_is_whole, find_orphans
from jackblack_db.store.rows.writer import load_deck
from jackblack_db.store.schema.models import DeckRow

_ROWS_AT_ONCE = 10_000

Row = tuple[Any, ...]

# These are what our code raises when it meets a value that it could not have stored.
SIGNS_OF_DAMAGE = (
    ArithmeticError,
    AttributeError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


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


def check_figures(
    connection: Connection, table: Table, owner_id: int, expected: Sequence[Record]
) -> int:
    """Require a table of standings to hold these rows, and return their number."""
    query = rows_of_owner(table)
    stored = query.rows(connection, owner_id).fetchall()
    is_same = len(stored) == len(expected)
    for row, right in zip(stored, expected, strict=False):
        is_same &= all(map(_is_close, row, (right[name] for name in query.names)))
    if not is_same:
        raise MismatchError(f"its rows of {table.name} differ from what its counts give")
    return len(stored)


def _is_close(stored: object, expected: object) -> bool:
    """Another machine may round the last digits of a sum differently."""
    if isinstance(expected, float) and isinstance(stored, int | float):
        return isclose(stored, expected, rel_tol=1e-6, abs_tol=1e-9)
    return stored == expected


@contextmanager
def unplayable_as_mismatch() -> Iterator[None]:
    try:
        yield
    except DamagedError as error:
        raise MismatchError(f"it is damaged: {error.cause}") from None
    except (InputError, StorageError) as error:
        raise MismatchError(f"its inputs cannot be played: {str(error).rstrip('.')}") from None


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


def _comes_after(stored_key: Sequence[Any], key: Sequence[int]) -> bool:
    return all(isinstance(part, int) for part in stored_key) and tuple(stored_key) > tuple(key)
