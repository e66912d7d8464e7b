"""What a kind of study must give, so that every verb can be written once for all kinds.

To add a kind, declare its tables as a `Family`, implement `Kind`, and add a line to `_MODULES`.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from sqlalchemy import Connection, Table, select

from jackblack_db.core.batch import Progress, ignore_progress
from jackblack_db.core.cards import Deck
from jackblack_db.core.errors import DamagedError, InputError
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Record
from jackblack_db.engine.game import Game
from jackblack_db.engine.user_sources import sources_hash
from jackblack_db.execution.confinement import Confinement
from jackblack_db.stats.measures import Measure
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.lookup import Study, StudyRef, find_id
from jackblack_db.store.rows import writer
from jackblack_db.store.rows.copier import Copier
from jackblack_db.store.schema.families import (
    DECKS,
    FAMILIES,
    LOGS,
    MARKINGS,
    RUNS,
    SWEEPS,
    TOURNAMENTS,
    Family,
)
from jackblack_db.studies.row_checks import (
    SIGNS_OF_DAMAGE,
    MismatchError,
    check_figures,
    unplayable_as_mismatch,
    verified_deck,
)
from jackblack_db.studies.showings import Showing

if TYPE_CHECKING:
    from jackblack_db.stats.pooling import Counts

log = logging.getLogger(__name__)


# Each has a `KIND`. It is imported on first use, since only some kinds need NumPy.
_MODULES = {
    RUNS: "jackblack_db.studies.runs.kind",
    SWEEPS: "jackblack_db.studies.sweeps.kind",
    TOURNAMENTS: "jackblack_db.studies.tournaments.kind",
    MARKINGS: "jackblack_db.studies.markings.kind",
    LOGS: "jackblack_db.studies.logs.kind",
}

_DECKS_REMEMBERED = 8

S = TypeVar("S", bound=Study)


@dataclass
class Replaying:
    """What replays are given. Stored code is never run, so a user names any code again."""

    connection: Connection
    strategies: Sequence[FilePath] = ()
    games: Sequence[Game] = ()
    confinement: Confinement = Confinement()

    @cached_property
    def verified_deck(self) -> Callable[[int], Deck]:
        """It remembers the last few, since many studies share a deck."""
        return lru_cache(_DECKS_REMEMBERED)(partial(verified_deck, self.connection))


class Unplayed(NamedTuple):
    """A replay `skipped` some of a study's `parts`, such as "6 tables", for lack of code."""

    skipped: int
    parts: str
    lacking: Sequence[str]


class Replayed(NamedTuple):
    """How many `rows` matched a replay."""

    rows: int = 0
    note: str | None = None
    unplayed: Unplayed | None = None


class Description(NamedTuple):
    """What determined a study: as a `record` for JSON, and as `facts` and a `closing` for text."""

    record: Record
    facts: Mapping[str, object]
    closing: str


class Kind(ABC, Generic[S]):
    """A kind of study, whose stored form is an `S`."""

    family: Family
    sums = "standings"
    """What `recount` works out, in the user's word."""
    takes_strategies = False
    """Whether a replay needs the user's strategies again, since no decisions are stored."""

    @abstractmethod
    def load(self, connection: Connection, study_id: int) -> S:
        """Read its inputs. Raise `DamagedError` only if they cannot be read at all."""

    @abstractmethod
    def intact(self, connection: Connection, study_id: int) -> S:
        """Load it, and make those checks for damage that are quick however large it is."""

    @abstractmethod
    def replay(self, study: S, given: Replaying, progress: Progress) -> Replayed:
        """Play what can be played again. Raise `MismatchError` at the first row that differs."""

    @abstractmethod
    def standings(self, connection: Connection, study: S) -> Sequence[Record] | None:
        """Work out the rows of its table of standings, or return None if there is no telling."""

    @abstractmethod
    def result(self, database: Database, study_id: int) -> Any:
        """Return what its report shows."""

    @abstractmethod
    def inputs(self, database: Database, study: S) -> Mapping[str, str]:
        """Return everything that determined it, under the headings that people see."""

    @abstractmethod
    def compare(self, database: Database, ids: Sequence[int], measures: Sequence[str]) -> Any:
        """Set two or more of one game against each other."""

    @abstractmethod
    def has_gone_further(self, copier: Copier, source_id: int, own_id: int) -> bool:
        """Whether the other file of a merge has more of a study that both files hold."""

    @abstractmethod
    def extend(self, copier: Copier, source_id: int, own_id: int) -> None:
        """Bring in that further play. The label, note and tags here stay."""

    def showings(self, study: S) -> Sequence[Showing]:
        """Return one for each player of each table that it has. A dealer has none."""
        return []

    def counts(
        self, connection: Connection, showings: Sequence[Showing], measure: Measure
    ) -> list["Counts"]:
        """Count an objective by trial or by block, for each of these showings in one study."""
        return []

    def load_to_rank(self, connection: Connection, study_id: int) -> S:
        """Load it with those checks without which its standings could be wrong."""
        return self.intact(connection, study_id)

    def compare_within(self, database: Database, study_id: int, measures: Sequence[str]) -> Any:
        """Compare the players of one study. Usually its own report does that."""
        warn_of_measures(measures, f"for one {self.family.noun}")
        return self.result(database, study_id)

    def tables(self, study: S) -> Sequence[Table]:
        """Return the tables that an export of it has."""
        return [self.family.parent, DECKS.parent, *DECKS.children, *self.family.children]

    def describe(self, database: Database, study: S) -> Description:
        noun, inputs = self.family.noun, self.inputs(database, study)
        record: Record = {"kind": noun, "id": study.id}
        for name in ("uid", "game", "created_at", "version", "label", "tags", "note"):
            record[name] = getattr(study, name)
        return Description(
            record | {"seed": study.seed, "trials": study.trials, "inputs": inputs},
            {**record, **inputs, "game": study.game},
            f"For its results: report {noun}:{study.id}",
        )

    def check_sums(self, connection: Connection, study: S) -> int:
        """Require the stored standings to equal a recount, and return their number."""
        if (expected := self.standings(connection, study)) is None:
            return 0
        return check_figures(connection, self.family.standings, study.id, expected)

    def store_standings(self, connection: Connection, study: S) -> None:
        if (rows := self.standings(connection, study)) is not None:
            writer.store_standings(connection, self.family, study.id, rows)

    def recount(self, connection: Connection, study: S) -> None:
        """Store again all that `check_sums` checks."""
        self.store_standings(connection, study)


@cache
def kind_of(family: Family) -> Kind[Any]:
    kind: Kind[Any] = import_module(_MODULES[family]).KIND
    return kind


def replay(kind: Kind[S], study: S, given: Replaying, progress: Progress) -> Replayed:
    """Check all that can be checked. Raise `MismatchError` at the first difference."""
    own = study.definition
    if own and sources_hash(own.source, own.modules) != own.sha256:
        raise MismatchError("the stored source of its game does not match its hash")
    replayed = kind.replay(study, given, progress)
    with unplayable_as_mismatch():
        try:
            sums = kind.check_sums(given.connection, study)
        except MismatchError as mismatch:
            raise MismatchError(f"{mismatch}; `jackblack-db db repair` recounts it") from None
    return replayed._replace(rows=replayed.rows + sums)


@contextmanager
def blaming_damage(connection: Connection, family: Family, ids: Collection[int]) -> Iterator[None]:
    """If the block fails unexpectedly, replay what it was reading, and report any damage.

    If the rows are sound, the fault is ours, and the error goes on as it was.
    """
    try:
        yield
    except InputError:
        raise
    except SIGNS_OF_DAMAGE:
        kind, given = kind_of(family), Replaying(connection)
        for study_id in ids:
            try:
                replay(kind, kind.load(connection, study_id), given, ignore_progress)
            except MismatchError as mismatch:
                raise DamagedError(f"{family.noun} {study_id}", str(mismatch)) from None
        raise


@contextmanager
def reading(
    database: Database, kind: Kind[S], reference: StudyRef
) -> Iterator[tuple[Connection, S]]:
    """Find a study of this kind, in order to read its rows."""
    with database.reading() as connection:
        study = kind.intact(connection, find_id(connection, kind.family, reference))
        with blaming_damage(connection, kind.family, [study.id]):
            yield connection, study


def warn_of_measures(measures: Sequence[str], when: str) -> None:
    if measures:
        log.warning("Warning: --measure has no effect %s.", when)


def store_missing_standings(connection: Connection) -> None:
    """A damaged study gets none. It is reported when it is read."""
    for family in FAMILIES:
        ids, standings = family.parent.c.id, family.standings.c
        ranked = select(standings[0]).where(standings.is_leader.is_not(None))
        lacking = select(ids).where(ids.not_in(ranked))
        for study_id in connection.scalars(lacking).all():
            kind = kind_of(family)
            with suppress(DamagedError, *SIGNS_OF_DAMAGE):
                kind.store_standings(connection, kind.load_to_rank(connection, study_id))
