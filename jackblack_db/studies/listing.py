"""Lists of studies: every player's result in all kinds together, and the list of one kind."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection

from jackblack_db.core.checks import checked_tags
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.limits import MAX_SEED, check_range
from jackblack_db.core.notebooks import data_frame
from jackblack_db.core.pages import FigureCell, Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import printable
from jackblack_db.output.layout import width_of, wrapped
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import WIDTH, table_lines
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import RESULT_COLUMNS, newest_studies, results_of
from jackblack_db.store.schema.families import Family
from jackblack_db.studies.kinds import kind_of
from jackblack_db.studies.references import filtered_ids, ids_of_every_kind
from jackblack_db.studies.runs.standings import stored_measure
from jackblack_db.studies.showings import strategy_text

Item = TypeVar("Item", bound=Mapping[str, Any])

_BESIDE_THE_VIEW = ("tags", "leader")
_MOST_NAMED = 6
_INDENT = " " * 4


@dataclass
class ListedStudy:
    """A study, with its `rows` of the view `results`. A row that was `sought` gives its figure."""

    kind: str
    id: int
    created_at: str
    game: str
    label: str | None
    note: str | None
    tags: list[str]
    rows: list[Record] = field(default_factory=list)
    sought: Record | None = None

    @property
    def reference(self) -> str:
        return f"{self.kind}:{self.id}"

    @cached_property
    def leaders(self) -> list[Record]:
        return [row for row in self.rows if row["is_leader"]]

    @property
    def leader(self) -> str | None:
        """Who leads, or in a sweep with an axis, which point."""
        names = []
        for row in self.leaders:
            settings = _from_json(row["settings"]).items()
            names.append(", ".join(f"{axis}={value}" for axis, value in settings) or row["name"])
        return ", ".join(map(str, names)) or None

    @property
    def short_leader(self) -> str:
        if self.sought:
            return str(self.sought["name"])
        return f"{len(self.leaders)} players" if len(self.leaders) > 2 else self.leader or ""

    @cached_property
    def best(self) -> Record | None:
        """The leader's row. With no leader, any row will do if all have the same figure."""
        if self.sought:
            return self.sought
        if self.leaders or len({row["value"] for row in self.rows}) == 1:
            row = (self.leaders or self.rows)[0]
            return row if isinstance(row["value"], float) else None
        return None

    @property
    def objective(self) -> str:
        if self.best is None:
            return ""
        measure = stored_measure(self.game, self.best["objective"], self.best["better"])
        return measure.label.removeprefix("average ")

    @property
    def figure(self) -> FigureCell:
        if (row := self.best) is None:
            is_ranked = self.kind == "run" or any(row["is_leader"] is not None for row in self.rows)
            return FigureCell("" if is_ranked else "unfinished")
        measure = stored_measure(self.game, row["objective"], row["better"])
        return measure.margin_cell(row["value"], row["low"], row["high"])

    @cached_property
    def players(self) -> dict[str, list[tuple[str, str | None]]]:
        """Each player's strategies with their hashes. In a sweep they may have several."""
        players: dict[str, dict[tuple[str, str | None], None]] = {}
        for row in self.rows:
            if row["name"] is not None:
                own = players.setdefault(str(row["name"]), {})
                if row["strategy"] is not None:
                    own[row["strategy"], row["strategy_hash"]] = None
        return {name: list(own) for name, own in players.items()}

    @cached_property
    def rule_values(self) -> dict[str, list[str]]:
        """Each rule's values as text. It has several where a sweep varies it."""
        values: dict[str, dict[str, None]] = defaultdict(dict)
        for rules in dict.fromkeys(row["rules"] for row in self.rows):
            for name, value in _from_json(rules).items():
                values[name]["none" if value is None else str(value)] = None
        return {name: list(own) for name, own in values.items()}

    @cached_property
    def rules(self) -> dict[str, str]:
        return {name: some_of(values, " or ") for name, values in self.rule_values.items()}


def some_of(texts: Sequence[str], between: str = ", ") -> str:
    more = len(texts) - _MOST_NAMED
    return between.join(texts[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _from_json(text: object) -> Record:
    """A damaged study is still listed, so that it can be found and deleted."""
    with suppress(TypeError, ValueError):
        return dict(json.loads(str(text)))
    return {}


def rules_that_differ(studies: Iterable[ListedStudy]) -> dict[str, list[str]]:
    """Return for each game the rules in which its studies here, or their points, differ."""
    variants: dict[str, dict[tuple[tuple[str, str], ...], None]] = defaultdict(dict)
    varied: set[tuple[str, str]] = set()
    for study in studies:
        variants[study.game][tuple(study.rules.items())] = None
        varied |= {(study.game, name) for name, own in study.rule_values.items() if len(own) > 1}
    differing: dict[str, list[str]] = {}
    for game, own in variants.items():
        each = list(map(dict, own))
        names = dict.fromkeys(name for rules in each for name in rules)
        differing[game] = []
        for name in names:
            if (game, name) in varied or len({rules.get(name) for rules in each}) > 1:
                differing[game].append(name)
    return differing


def rules_text(study: ListedStudy, names: Iterable[str]) -> str:
    rules = study.rules
    return ", ".join(f"{name.replace('_', ' ')} {rules[name]}" for name in names if name in rules)


@dataclass(frozen=True)
class Results(Result):
    """The `studies` that are listed, newest first, and how many `more` the limit left out."""

    studies: list[ListedStudy]
    more: int = 0

    @cached_property
    def rows(self) -> list[Record]:
        """The rows of the view `results`, with `tags`, `leader` and a column for each rule."""
        rows = []
        for study in self.studies:
            about = {"tags": study.tags, "leader": study.leader}
            for row in study.rows:
                rows.append(row | about | rule_columns(row["rules"], taken={*row, *about}))
        blank = dict.fromkeys(key for row in rows for key in row)
        return [blank | row for row in rows]

    def records(self) -> list[Record]:
        return self.rows

    def csv_columns(self) -> Sequence[str]:
        return list(self.rows[0]) if self.rows else [*RESULT_COLUMNS, *_BESIDE_THE_VIEW]

    def to_pandas(self) -> Any:
        """The `rows` as a frame."""
        return data_frame(self.rows, self.csv_columns()).astype({"created_at": "datetime64[s]"})

    def page(self) -> Page:
        table, rows = self._table(), []
        for row, details in zip(table.rows, self._details(), strict=True):
            rows.append([*row, details])
        return Page("Studies", sections=[Section("", [*table.columns, "players"], rows)])

    def as_text(self, _detail: Detail = BRIEF) -> Iterator[str]:
        """Each study has too much to say for one line, so its players and rules go below."""
        table = self._table()
        below = list(self._details())
        heading, *lines = table_lines(table.columns, table.rows)
        if any(width_of(line.rstrip()) > WIDTH for line in lines):
            heading, *lines = table_lines(table.columns[:-1], [row[:-1] for row in table.rows])
            for place, study in enumerate(self.studies):
                figure = f"{study.objective} {study.figure}".strip()
                below[place] = "; ".join(filter(None, [figure, below[place]]))
        yield from _within_width(heading)
        for line, details in zip(lines, below, strict=True):
            yield from _within_width(line)
            for part in wrapped(printable(details), WIDTH - len(_INDENT)):
                yield f"{_INDENT}{part}\n"

    def __repr__(self) -> str:
        return f"<Results: {len(self.studies):,} studies>"

    def _table(self) -> Section:
        objectives = {study.objective for study in self.studies} - {""}
        heading = objectives.pop() if len(objectives) == 1 else "figure"
        rows = []
        for study in self.studies:
            figure = f"{study.objective} {study.figure}" if heading == "figure" else study.figure
            day = str(study.created_at)[:10]
            rows.append([study.reference, day, study.game, study.short_leader, figure])
        return Section("", ["study", "date", "game", "leader", heading], rows)

    def _details(self) -> Iterator[str]:
        differing = rules_that_differ(self.studies)
        for study in self.studies:
            players = []
            for name, strategies in study.players.items():
                own = some_of([strategy_text(*strategy) for strategy in strategies], "|")
                players.append(f"{name}={own}" if own and own != name else name)
            parts = [some_of(players), rules_text(study, differing[study.game])]
            parts.append(f"tagged {', '.join(study.tags)}" if study.tags else "")
            text = "; ".join(filter(None, parts))
            yield f"{study.label}: {text}" if study.label else text


def _within_width(line: str) -> Iterator[str]:
    if width_of(line.rstrip("\n")) <= WIDTH:
        yield line
        return
    first, *rest = wrapped(line.rstrip(), WIDTH - len(_INDENT))
    yield from (f"{first}\n", *(f"{_INDENT}{part}\n" for part in rest))


def rule_columns(rules: str | None, taken: Collection[str]) -> Record:
    """A rule whose name is that of another column goes under `rule_` and its name."""
    return {f"rule_{k}" if k in taken else k: value for k, value in _from_json(rules).items()}


def results(
    database: Database, wanted: RunFilter = EVERY_RUN, *, limit: int | None = None
) -> Results:
    """The studies of every kind that pass the filter, newest first, up to `limit` of them.

    Its `rows` are those of the view `results`: one for each player of each run, point and
    tournament. They also have the study's `tags` and `leader`, and a column for each rule.
    """
    check_limit(limit)
    with database.reading() as connection:
        return listed_studies(connection, ids_of_every_kind(connection, wanted), limit)


def listed_studies(
    connection: Connection, ids: Mapping[Family, Sequence[int]], limit: int | None
) -> Results:
    studies = []
    for family, own in ids.items():
        studies += [ListedStudy(**row) for row in newest_studies(connection, family, own, limit)]
    studies = sorted(studies, key=lambda study: str(study.created_at), reverse=True)[:limit]
    for family in ids:
        by_id = {study.id: study for study in studies if study.kind == family.noun}
        for row in results_of(connection, family, by_id):
            by_id[row["id"]].rows.append(row)
    return Results(studies, sum(map(len, ids.values())) - len(studies))


class StudyList(list[Item], Result):
    """A list of rows. `table` has them as people read them."""

    def __init__(self, rows: Iterable[Item], table: Section) -> None:
        super().__init__(rows)
        self.table = table

    def records(self) -> Sequence[Item]:
        return self

    def page(self) -> Page:
        return Page(self.table.title, sections=[self.table._replace(title="")])


def table_of(title: str, rows: Iterable[Mapping[str, Any]], columns: Sequence[str]) -> Section:
    return Section(title, columns, [[row[name] for name in columns] for row in rows])


def newest_first(
    connection: Connection, family: Family, wanted: RunFilter, game: str | None, tags: Iterable[str]
) -> list[Any]:
    """Load the studies of one kind that pass the filter, and have that game and those tags."""
    ids = filtered_ids(connection, family, RunFilter(game, checked_tags(tags), also=[wanted]))
    return [kind_of(family).load(connection, study_id) for study_id in reversed(ids)]


def check_limit(limit: int | None) -> None:
    if limit is not None:
        check_range("--limit", limit, 1, MAX_SEED)
