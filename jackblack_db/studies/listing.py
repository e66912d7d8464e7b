"""Lists of studies, and the one list of all kinds together."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar, cast

from sqlalchemy import Connection

from jackblack_db.core.checks import checked_tags
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.limits import MAX_SEED, check_range
from jackblack_db.core.pages import Page, Section
from jackblack_db.output.result import Result
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import newest_studies
from jackblack_db.store.schema.families import FAMILIES, Family
from jackblack_db.studies.kinds import Headline, kind_of
from jackblack_db.studies.references import FAMILY_BY_NOUN, families_of, filtered_ids

Item = TypeVar("Item", bound=Mapping[str, Any])


class ListedStudy(TypedDict):
    """A row of `list_studies`. `value` is the `objective` of the `leader`.

    A sweep's leader is its best point, such as `Dealer=24`. A study that is unfinished has no
    leader, nor has one in which nothing can be called best.
    """

    kind: str
    id: int
    created_at: str
    game: str
    label: str | None
    tags: list[str]
    objective: str | None
    leader: str | None
    value: float | None


STUDY_COLUMNS = tuple(ListedStudy.__annotations__)
_SHOWN = ("study", "date", "game", "label", "tags", "leader", "figure")


class StudyList(list[Item], Result):
    """A list of rows. `table` has them as people read them, and `more` were beyond the limit."""

    def __init__(self, rows: Iterable[Item], table: Section, more: int = 0) -> None:
        super().__init__(rows)
        self.table, self.more = table, more

    def records(self) -> Sequence[Item]:
        return self

    def page(self) -> Page:
        return Page(self.table.title, sections=[self.table._replace(title="")])


def table_of(title: str, rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> Section:
    return Section(title, columns, [[row[name] for name in columns] for row in rows])


def list_studies(
    database: Database, wanted: RunFilter = EVERY_RUN, *, limit: int | None = None
) -> StudyList[ListedStudy]:
    """A row for each run, sweep and tournament that passes the filter, newest first.

    Each has its `kind`, `id`, `created_at`, `game`, `label` and `tags`, the name of its
    `objective`, the `leader` that its report names, and the leader's `value`.
    """
    check_limit(limit)
    with database.reading() as connection:
        ids = {}
        for family in families_of(wanted, FAMILIES):
            ids[family] = filtered_ids(connection, family, wanted)
        return listed_studies(connection, ids, limit)


def listed_studies(
    connection: Connection, ids: Mapping[Family, Sequence[int]], limit: int | None
) -> StudyList[ListedStudy]:
    rows = []
    for family, own in ids.items():
        rows += newest_studies(connection, family, own, limit)
    rows = sorted(rows, key=lambda row: str(row["created_at"]), reverse=True)[:limit]

    headlines: dict[str, dict[int, Headline]] = {}
    for noun in {row["kind"] for row in rows}:
        games = {row["id"]: row["game"] for row in rows if row["kind"] == noun}
        headlines[noun] = kind_of(FAMILY_BY_NOUN[noun]).headlines(connection, games)
    shown = []
    for row in rows:
        row |= dict.fromkeys(("objective", "leader", "value"))
        cells = {"study": f"{row['kind']}:{row['id']}", "date": str(row["created_at"])[:10]}
        cells["figure"] = ""
        if headline := headlines[row["kind"]].get(row["id"]):
            measure = headline.objective
            row.update(objective=measure.name, leader=headline.leader, value=headline.value)
            if headline.value is not None:
                label = measure.label.removeprefix("average ")
                cells["figure"] = f"{label} {measure.shown(headline.value)}"
        shown.append(row | cells)
    filled = [name for name in _SHOWN if any(row[name] for row in shown)]
    table = table_of("Studies", shown, filled or _SHOWN)
    more = sum(map(len, ids.values())) - len(rows)
    return StudyList(cast(list[ListedStudy], rows), table, more)


def newest_first(
    connection: Connection, family: Family, wanted: RunFilter, game: str | None, tags: Iterable[str]
) -> list[Any]:
    """Load the studies of one kind that pass the filter, and have that game and those tags."""
    ids = filtered_ids(connection, family, RunFilter(game, checked_tags(tags), also=[wanted]))
    return [kind_of(family).load(connection, study_id) for study_id in reversed(ids)]


def check_limit(limit: int | None) -> None:
    if limit is not None:
        check_range("--limit", limit, 1, MAX_SEED)
