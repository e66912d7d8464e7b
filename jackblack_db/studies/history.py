"""A strategy's versions in order, and whether each edit helped."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf
from os.path import expanduser, realpath
from pathlib import Path, PurePath
from typing import TypedDict

from sqlalchemy import Connection

from jackblack_db.core.errors import InputError, NotFoundError
from jackblack_db.core.filters import EVERY_RUN, RunFilter
from jackblack_db.core.pages import InText, Listing, Page, Plot, Section, section_of, series_of
from jackblack_db.core.paths import FilePath
from jackblack_db.core.runs import Record, has_own_strategy
from jackblack_db.core.text import capitalised, counted, quoted
from jackblack_db.engine.game import Game
from jackblack_db.engine.registry import game_of
from jackblack_db.engine.user_code import files_changed_on_disk, strategy_hash
from jackblack_db.output.result import BRIEF, Detail, Result
from jackblack_db.output.tables import page_lines
from jackblack_db.stats.intervals import Estimate
from jackblack_db.stats.measures import Measure
from jackblack_db.stats.pooling import pooled, pooled_interval
from jackblack_db.stats.ranking import judged
from jackblack_db.store.file.database import Database
from jackblack_db.store.queries.history import results_of, strategies_played
from jackblack_db.store.queries.lookup import reference_text
from jackblack_db.store.schema.families import LOGS, MARKINGS
from jackblack_db.studies.compare.wording import VERDICT_SENTENCES, verdict_cell
from jackblack_db.studies.kinds import blaming_damage, kind_of
from jackblack_db.studies.listing import some_of
from jackblack_db.studies.references import StudyId, ids_of_every_kind
from jackblack_db.studies.showings import (
    OPPONENTS,
    SHORT_HASH,
    Counted,
    Showing,
    changes,
    without_repeats,
)
from jackblack_db.studies.sources import FileDiff, diffs_between, source_of

_MOST_ERROR_GROWTH = 1.25
"""A difference uses only the shared seeds, unless that multiplies its error by this or more."""

Table = tuple[tuple[str, str], ...]
"""A showing's circumstances, as a key."""


class VersionRow(TypedDict):
    """A version, first played at `created_at`, which `added` and `removed` so many lines.

    Its `value` pools the `studies` that played it at one table. It is `compared_with` the version
    played just before it. The `difference` is from a table that both played, and is None if there
    is none. `also_changed` says how the tables behind the two values differ.
    """

    version: int
    strategy: str
    strategy_hash: str | None
    created_at: str
    added: int | None
    removed: int | None
    studies: list[str]
    objective: str
    value: float | None
    low: float | None
    high: float | None
    compared_with: int | None
    difference: float | None
    difference_low: float | None
    difference_high: float | None
    paired: bool | None
    p_value: float | None
    verdict: str | None
    also_changed: list[str]


@dataclass(frozen=True)
class History(Result):
    """The versions of the strategy `name` as `rows`, and the `diffs` of each edit by version.

    The `current` version was played last. It is not the newest if an edit was undone.
    """

    name: str
    measure: Measure
    rows: list[VersionRow]
    diffs: dict[int, list[FileDiff]]
    notes: list[str]
    table: dict[str, str]
    current: int

    def records(self) -> list[VersionRow]:
        return self.rows

    def page(self) -> Page:
        listings = []
        for version, diffs in self.diffs.items():
            for diff in diffs:
                listings.append(Listing(f"Version {version}: {diff['file']}", diff["diff"]))
        points = series_of(self.name, self.rows, "version", "value", "low", "high")
        points = replace(points, x=[f"version {number}" for number in points.x])
        title, label = f"{capitalised(self.measure.label)} of each version", self.measure.label
        return Page(
            f"History of {self.name}",
            self.table,
            answer=self._answer(),
            sections=[self._section()],
            notes=self.notes,
            charts=[Plot("intervals", title, label, "", [points], self.measure.is_percentage)],
            listings=listings,
        )

    def as_text(self, detail: Detail = BRIEF) -> Iterator[str]:
        """Only in full does the text have the edits themselves."""
        page = self.page()
        if detail.full and not page.listings:
            page = replace(page, notes=[*page.notes, "No stored file was edited."])
        elif page.listings and not detail.full:
            page = replace(page, listings=(), notes=[*page.notes, "--diff shows each edit."])
        return page_lines(page)

    def __repr__(self) -> str:
        return f"<History of {self.name}: {counted(len(self.rows), 'version')}>"

    def _answer(self) -> str:
        last, measure = self.rows[-1], self.measure
        opening = f"{self.name} has {counted(len(self.rows), 'version')}."
        if (now := self.rows[self.current - 1]) is not last:
            opening += f" It was last played as version {self.current} again"
            if now["value"] is not None:
                figure = measure.margin_cell(now["value"], now["low"], now["high"])
                opening += f", which has the {measure.label} {figure}"
            opening += "."
        if last["value"] is None:
            return f"{opening} The newest has no {measure.label}."
        figure = measure.margin_cell(last["value"], last["low"], last["high"])
        if len(self.rows) == 1:
            return f"{opening} Its {measure.label} is {figure}."
        opening += f" The newest has the {measure.label} {figure}"
        if last["difference"] is None:
            return f"{opening}. It cannot be compared with the one before."
        if not last["difference"]:
            return f"{opening}, and is level with the one before."
        gap = measure.with_interval(abs(last["difference"])).replace("%", " points").lstrip("+")
        way = "better" if measure.merit(last["difference"]) > 0 else "worse"
        return (
            f"{opening}: {way} than the one before by {gap}. {VERDICT_SENTENCES[last['verdict']]}"
        )

    def _section(self) -> Section:
        measure = self.measure
        columns: dict[str, list[object]] = defaultdict(list)
        for row in self.rows:
            gap = row["difference"], row["difference_low"], row["difference_high"]
            hashed, edit = row["strategy_hash"], f"+{row['added']} -{row['removed']}"
            cells = {
                "version": row["version"],
                "source": hashed[:SHORT_HASH] if hashed else row["strategy"],
                "first played": row["created_at"][:16],
                "lines": "" if row["added"] is None else edit,
                "studies": some_of(row["studies"]),
                measure.label: measure.margin_cell(row["value"], row["low"], row["high"]),
                "difference": measure.margin_cell(*gap, signed=True) if row["version"] > 1 else "",
                "verdict": verdict_cell(measure, row) if row["version"] > 1 else "",
            }
            if row["difference"] is None and row["also_changed"]:
                cells["verdict"] = "not alike"
            for heading, cell in cells.items():
                columns[heading].append(cell)
        columns = {heading: cells for heading, cells in columns.items() if any(cells)}
        title = "Each version against the one before, with 95% intervals"
        return section_of(title, columns, InText(optional=("first played", "studies")))


@dataclass
class _Version:
    """Its showings at each table, the oldest first. `first` is the oldest of all."""

    number: int
    first: Showing
    before: "_Version | None"
    at: dict[Table, list[Showing]] = field(default_factory=dict)


def history(database: Database, name: FilePath, wanted: RunFilter = EVERY_RUN) -> History:
    """Every version of a strategy that a stored study played, the oldest first.

    `name` is the strategy's file or name, or else the name of a player. Each version has its
    figure, and its `difference` and `verdict` against the one before, from a table that both
    played. The filter `wanted` chooses among the studies of every kind.
    """
    with database.reading() as connection:
        showings, figures = _showings_of(connection, reference_text(str(name)), wanted)
        game = showings[-1].study.game
        notes = []
        if others := sorted({showing.study.game for showing in showings} - {game}):
            notes.append(f"It also played {', '.join(others)}. Choose a game with --game.")
        showings = [showing for showing in showings if showing.study.game == game]
        return _Historian(connection, showings, figures, notes).history(str(name))


_Place = tuple[StudyId, int | None, str]
"""A study, a point and a player's name."""


def _place_of(showing: Showing) -> _Place:
    return showing.study_id, showing.point_no, showing.player.name


def _showings_of(
    connection: Connection, name: str, wanted: RunFilter
) -> tuple[list[Showing], dict[_Place, Record]]:
    """Return where the strategy played, the oldest first, and its row of `results` there."""
    strategies = _strategies_called(name, strategies_played(connection))
    column, values = ("strategy", strategies) if strategies else ("name", [name])
    figures: dict[_Place, Record] = {}
    for family, ids in ids_of_every_kind(connection, wanted).items():
        for row in results_of(connection, family, ids, {column: values}):
            if family not in (MARKINGS, LOGS):
                figures[StudyId(family, row["id"]), row["point_no"], row["name"]] = row
    if not figures:
        among = "" if wanted.is_empty else " that passes the filters"
        raise NotFoundError(
            f"No run, sweep or tournament{among} has a strategy or a player called {quoted(name)}. "
            "`jackblack-db list` shows who played what."
        )
    showings = []
    for study_id in dict.fromkeys(place[0] for place in figures):
        kind = kind_of(study_id.family)
        for showing in kind.showings(kind.intact(connection, study_id.id)):
            if _place_of(showing) in figures:
                showings.append(showing)
    return sorted(showings, key=lambda showing: showing.study.created_at), figures


def _strategies_called(name: str, played: Sequence[str]) -> list[str]:
    """Match a file however its path was written. A bare name may stand for one in a folder."""
    file = realpath(expanduser(name))  # noqa: PTH111 (Path's own fails on an unknown user)
    if same := [one for one in played if realpath(expanduser(one)) == file]:  # noqa: PTH111
        return same
    elsewhere = [one for one in played if PurePath(one).name == name]
    if len({Path(one).resolve() for one in elsewhere}) > 1:
        raise InputError(f"{quoted(name)} could be {some_of(elsewhere)}. Give one of those.")
    return elsewhere


def _game_to_judge_by(showings: Sequence[Showing]) -> Game:
    """Choose the objective by which most versions were ranked. The latest must be among them."""
    played = [one for one in showings if one.version] or showings
    games = [game_of(one.study) for one in played]
    versions = defaultdict(set)
    for one, game in zip(played, games, strict=True):
        versions[game.objective.ratio].add(one.version)
    own = [game for game in games if played[-1].version in versions[game.objective.ratio]]
    return max(reversed(own), key=lambda game: len(versions[game.objective.ratio]))


class _Historian:
    """Chooses the table at which to judge each version, and pools what it did there."""

    def __init__(
        self,
        connection: Connection,
        showings: Sequence[Showing],
        figures: Mapping[_Place, Record],
        notes: list[str],
    ) -> None:
        self._connection, self._figures, self._notes = connection, figures, notes
        self._game = _game_to_judge_by(showings)
        self._measure = self._game.objective.measure_for(s.player for s in showings)
        studies = {one.study_id: one.study for one in showings}
        # A rule may change the objective, and so may an edit to a user's game.
        ranked_otherwise = [
            study_id
            for study_id, study in studies.items()
            if game_of(study).objective.named(self._measure.name) != self._measure
        ]
        if references := [study_id.reference for study_id in ranked_otherwise]:
            notes.append(
                f"Studies whose rules rank by another figure than the {self._measure.label} are "
                f"left out: {some_of(references)}. Filters such as --tag choose among them."
            )
        self._left_out = set(ranked_otherwise)
        # A seat that had no strategy there, as in a deal that is not played, is no version.
        showings = [one for one in showings if one.version or one.study_id not in self._left_out]
        self._counted: dict[tuple[str, Table], list[Counted]] = {}
        self._trials_at = Counter[Table]()
        versions: dict[str, _Version] = {}
        version = None
        for showing in showings:
            new = _Version(len(versions) + 1, showing, before=version)
            version = versions.setdefault(showing.version, new)
            if self._has_figure(showing):
                table = tuple(showing.circumstances.items())
                version.at.setdefault(table, []).append(showing)
                self._trials_at[table] += showing.table.trials
        self._versions = list(versions.values())
        last_played = [one for one in showings if one.study_id == showings[-1].study_id]
        self._current = max(versions[one.version].number for one in last_played)
        self._versions_at = Counter(table for version in self._versions for table in version.at)

    def history(self, name: str) -> History:
        rows = list(map(self._row, self._versions))
        diffs, differences = {}, {}
        for row, after in zip(rows, self._versions, strict=True):
            if (before := after.before) is None:
                continue
            row["compared_with"] = before.number
            if before.number != after.number - 1:
                self._notes.append(
                    f"Version {after.number} is set against version {before.number}, which was "
                    "played just before it."
                )
            old, new = source_of(before.first.player), source_of(after.first.player)
            if old and new:
                diffs[row["version"]] = diffs_between(old, new)
                row["added"] = sum(diff["added"] for diff in diffs[row["version"]])
                row["removed"] = sum(diff["removed"] for diff in diffs[row["version"]])
            differences[row["version"]] = self._compare(row, before, after)
        for number, judgement in judged(differences).items():
            rows[number - 1]["p_value"], rows[number - 1]["verdict"] = judgement
        self._note_the_method(rows)
        self._note_an_unplayed_edit()
        table = dict(self._best(list(self._versions[-1].at)) or ())
        table.pop(OPPONENTS, None)
        facts = {"game": self._game.shown_name, **table}
        return History(name, self._measure, rows, diffs, self._notes, facts, self._current)

    def _has_figure(self, showing: Showing) -> bool:
        is_finished = self._figures[_place_of(showing)]["is_leader"] is not None
        return is_finished and showing.study_id not in self._left_out

    def _best(self, tables: Sequence[Table]) -> Table | None:
        """Prefer the table that most versions played, and then the one with most trials."""
        return max(tables, key=lambda t: (self._versions_at[t], self._trials_at[t]), default=None)

    def _pool(self, version: _Version, table: Table) -> list[Counted]:
        key = version.first.version, table
        if key not in self._counted:
            pool = []
            for showing in version.at[table]:
                family, study_id = showing.study_id
                with blaming_damage(self._connection, family, [study_id]):
                    [counts] = kind_of(family).counts(self._connection, [showing], self._measure)
                pool.append(Counted(showing, counts))
            self._counted[key] = without_repeats(pool)
        return self._counted[key]

    def _row(self, version: _Version) -> VersionRow:
        table = self._best(list(version.at))
        pool = self._pool(version, table) if table else []
        counts = [one.counts for one in pool]
        [estimate] = pooled({version.number: counts}).values()
        value, (low, high) = estimate.value, pooled_interval(self._measure, counts, estimate)
        stored = [self._figures[_place_of(one.showing)] for one in pool]
        if len(stored) == 1 and stored[0]["objective"] == self._measure.name:
            value, low, high = stored[0]["value"], stored[0]["low"], stored[0]["high"]
        return {
            "version": version.number,
            "strategy": version.first.strategy,
            "strategy_hash": strategy_hash(version.first.player),
            "created_at": version.first.study.created_at,
            "added": None,
            "removed": None,
            "studies": list(dict.fromkeys(one.showing.study_id.reference for one in pool)),
            "objective": self._measure.name,
            "value": value,
            "low": low,
            "high": high,
            "compared_with": None,
            "difference": None,
            "difference_low": None,
            "difference_high": None,
            "paired": None,
            "p_value": None,
            "verdict": None,
            "also_changed": [],
        }

    def _compare(self, row: VersionRow, before: _Version, after: _Version) -> Estimate:
        """Fill in the row's difference, and return it."""
        old, new = self._best(list(before.at)), self._best(list(after.at))
        shared = self._best([table for table in after.at if table in before.at])
        if old and new and old != new:
            row["also_changed"] = changes(dict(old), dict(new))
            outcome = "So it is not compared with the one before"
            if shared:
                outcome = "So its difference is from another table, which both played"
            changed = ", ".join(row["also_changed"])
            self._notes.append(
                f"With version {row['version']}, the rules or the table changed too: {changed}. "
                f"{outcome}."
            )
        if shared is None:
            return Estimate(None)
        first, second = self._pool(before, shared), self._pool(after, shared)
        common = {one.counts.shuffles for one in first} & {one.counts.shuffles for one in second}
        on_common = [
            [one for one in pool if one.counts.shuffles in common] for pool in (first, second)
        ]
        paired, row["paired"] = self._difference(*on_common)
        has_other_seeds = sum(map(len, on_common)) < len(first) + len(second)
        found = self._difference(first, second)[0] if has_other_seeds else paired
        if (
            has_other_seeds
            and paired.error is not None
            and paired.error < _MOST_ERROR_GROWTH * (found.error or inf)
        ):
            found = paired
            self._notes.append(
                f"Version {row['version']}'s difference is from only the seeds that both versions "
                "played, so it is not the gap between their figures."
            )
        row["difference"] = found.value
        row["difference_low"], row["difference_high"] = found.interval()
        return found

    def _difference(
        self, first: Sequence[Counted], second: Sequence[Counted]
    ) -> tuple[Estimate, bool]:
        """Also say whether the two lined up, shuffle by shuffle."""
        pools = {n: [one.counts for one in pool] for n, pool in enumerate((first, second))}
        before, after = pooled(pools).values()
        is_lined_up = before.residuals is not None and after.residuals is not None
        return self._measure.difference(before, after), is_lined_up

    def _note_an_unplayed_edit(self) -> None:
        players = [version.first.player for version in self._versions]
        file = Path(self._versions[-1].first.strategy)
        if (
            has_own_strategy(players[-1])
            and file.is_file()
            and all(map(files_changed_on_disk, players))
        ):
            self._notes.append(f"{file} as it is now is none of these: it has not been played.")

    def _note_the_method(self, rows: Sequence[VersionRow]) -> None:
        compared = [row for row in rows if row["difference"] is not None]
        untested = [str(row["version"]) for row in compared if row["verdict"] is None]
        unpaired = [str(row["version"]) for row in compared if row["verdict"] and not row["paired"]]
        if unpaired:
            self._notes.append(
                f"Versions that could not be paired with the one before: {some_of(unpaired)}. "
                "With the same --seed and --trials, a smaller difference would show."
            )
        if untested:
            self._notes.append(
                f"Versions with no verdict: {some_of(untested)}. Each side needs 30 shuffled "
                "trials and a sound interval."
            )
        if len(compared) - len(untested) > 1:
            self._notes.append("Verdicts are corrected for their number.")
        if any(len(version.at) > 1 for version in self._versions):
            self._notes.append(
                "Some versions also played other rules, seats or opponents. Those results are "
                "left out. Filters such as --tag choose among them."
            )
