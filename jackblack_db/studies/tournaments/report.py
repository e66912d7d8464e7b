"""The one description of a tournament: its answer, tables and chart."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from jackblack_db.core.pages import (
    Command,
    InText,
    Matrix,
    Meeting,
    Page,
    Plot,
    Section,
    section_of,
    series_of,
)
from jackblack_db.core.paths import without_folders
from jackblack_db.core.runs import Record
from jackblack_db.core.text import capitalised, counted, printable
from jackblack_db.engine.inputs import Inputs, every_rule, game_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.output.layout import wrapped
from jackblack_db.output.tables import WIDTH
from jackblack_db.studies.tournaments.tournament import RANKED, Tournament

_MOST_NAMED = 5
_MOST_IN_A_GRID = 8
_LONGEST_NAME = 25
_WITH_PATHS = ("reason", "file", "code")


@dataclass(frozen=True, repr=False)
class TournamentFindings:
    """The data of a `TournamentResult`, which describes these fields."""

    tournament: Tournament
    rows: list[Record]
    design: str
    warnings: list[str]
    notes: list[str]


class TournamentFormatter:
    """`ranked` holds the rows that have figures, and `put_out` those that have a reason."""

    def __init__(self, result: TournamentFindings) -> None:
        self.result, self.game = result, game_of(result.tournament)
        self.main = self.game.counting.main
        self.ranked = [row for row in result.rows if row["status"] == RANKED]
        self.put_out = [row for row in result.rows if row["reason"] is not None]

    def page(self) -> Page:
        result, stored = self.result, self.result.tournament
        notes = [note for note in result.notes if note not in result.warnings]
        terms = ", ".join(f"{name} {value}" for name, value in self._terms().items())
        closing = [*self._key(), f"{self._describe()} {capitalised(terms)}.", *notes]
        if stored.tags:
            closing.append(f"Tags: {', '.join(stored.tags)}")
        closing += (stored.note or "").splitlines()
        closing.append(
            f"For the command that stores a table's cards: tournaments tables {stored.id}"
        )
        sections = [self._standings()] if self.ranked else []
        if self.put_out:
            sections.append(self._faults())
        label = f": {stored.label}" if stored.label else ""
        return Page(
            f"{self.game.shown_name}, tournament {stored.id}{label}",
            self.inputs().facts | {"tags": list(stored.tags), "note": stored.note},
            answer=self.answer(),
            warnings=result.warnings,
            sections=sections,
            notes=[*self._key(), self._describe(), *notes],
            charts=[self._chart()] if self.ranked else [],
            matrix=self._head_to_head() if self.ranked and stored.seats > 1 else None,
            details=self._breakdowns() if self.ranked else [],
            closing=closing,
        )

    def answer(self) -> str:
        sentences = [self._about_the_lead()] if self.ranked else ["There are no standings yet."]
        if self.put_out:
            verb = "was" if len(self.put_out) == 1 else "were"
            sentences.append(f"{_listed(self.put_out, 'and')} {verb} put out.")
        return " ".join(sentences)

    def _describe(self) -> str:
        stored = self.result.tournament
        label = f" ({stored.label})" if stored.label else ""
        return (
            f"Tournament {stored.id}{label}: {self.game.shown_name}, "
            f"{counted(len(stored.entrants), 'entrant')}, seed {stored.seed}."
        )

    def _terms(self, *, with_unused: bool = False) -> dict[str, str]:
        stored = self.result.tournament
        deck = {"deck": stored.deck_source} if "deck" in self.game.counting.table_axes else {}
        rules = every_rule(self.game, stored.rules, None if with_unused else [])
        return {**deck, **rules, "time limit": f"{stored.time_limit:g} s"}

    def inputs(self, *, with_unused: bool = False) -> Inputs:
        stored = self.result.tournament
        sample = game_inputs(stored) | {"seed": str(stored.seed)}
        table = {"trials": f"{stored.trials:,} a table", "seats": str(stored.seats)}
        table["entrants"] = ", ".join(entrant.player.name for entrant in stored.entrants)
        return Inputs(sample | table, self._terms(with_unused=with_unused), [])

    def _standings(self) -> Section:
        sharing = Counter(row["rank"] for row in self.ranked)
        columns: dict[str, list[object]] = {
            "rank": [f"{r['rank']}{'=' if sharing[r['rank']] > 1 else ''}" for r in self.ranked],
            "name": [row["name"] for row in self.ranked],
            self.main.label: [self.main.cell_in(row) for row in self.ranked],
        }
        if self._has("best_place"):
            columns["could be"] = list(map(_possible_places, self.ranked))
        if self._has("behind_best"):
            columns["behind best"] = [self.main.shown(row["behind_best"]) for row in self.ranked]
        if self._has("exploitability"):
            figures = (row["exploitability"] for row in self.ranked)
            columns["exploitability"] = [
                self.main.shown(x) if x is None or self.main.is_percentage else f"{x:.3f}"
                for x in figures
            ]
        return section_of("Standings", columns)

    def _faults(self) -> Section:
        columns: dict[str, list[str]] = {
            "name": [row["name"] for row in self.put_out],
            "what it did": list(map(_what_it_did, self.put_out)),
            "reason": [row["reason"] for row in self.put_out],
            "where": list(map(_place_of, self.put_out)),
        }
        if any(row["command"] for row in self.put_out):
            columns["to repeat it"] = [Command(row["command"] or "") for row in self.put_out]
        return section_of("Put out", columns, InText(style="entries"))

    def _chart(self) -> Plot:
        main, rows = self.main, self.ranked
        series = series_of(main.label, rows, "name", main.name, main.key("low"), main.key("high"))
        if any(low is not None for low in series.low):
            series = replace(series, label=f"{main.label}, with its 95% interval")
        return Plot(
            "intervals", capitalised(main.label), main.label, "", [series], main.is_percentage
        )

    def _key(self) -> Iterator[str]:
        """Yield a sentence for each column of the standings that needs one."""
        if self._has("best_place"):
            yield (
                "Intervals are 95%. A rank is shared (=) where chance could explain the gaps. "
                "'Could be' gives the places that are not clearly ruled out."
            )
        if self._has("exploitability"):
            yield (
                "Exploitability is what a best response would gain on an entrant, worked out "
                "exactly. It is 0 for an equilibrium. Against this field, the order can differ."
            )
        if self._has("behind_best"):
            yield (
                f"'Behind best' is the {self.main.label} that an entrant gives up against perfect "
                "rivals, worked out exactly for cards drawn with replacement. It needs a strategy "
                "that looks only at the totals. Against this field, the order can differ."
            )

    def _breakdowns(self) -> list[Section]:
        """Return the main figure by seat, and the game's other figures, such as by side."""
        seats = [f"seat {seat}" for seat in self.ranked[0]["by_seat"]]
        by_seat = [[r["name"], *map(self.main.shown, r["by_seat"].values())] for r in self.ranked]
        others = self.game.counting.beside_main
        figures = [[row["name"], *(m.cell_in(row) for m in others)] for row in self.ranked]
        return [
            Section(f"{capitalised(self.main.label)} by seat", ["name", *seats], by_seat),
            Section("Other figures", ["name", *(measure.label for measure in others)], figures),
        ]

    def _head_to_head(self) -> Matrix:
        cells = []
        for row in self.ranked:
            cells.append([_meeting(row, rival) for rival in self.ranked])
        return Matrix(
            "Head to head",
            self.main.label,
            names=[row["name"] for row in self.ranked],
            cells=cells,
            shown=self.main.shown,
            is_percentage=self.main.is_percentage,
            has_verdicts=self._has("beats"),
            summary=self._head_to_head_in_brief() if len(cells) > _MOST_IN_A_GRID else None,
        )

    def _head_to_head_in_brief(self) -> Section:
        beaten = Counter(name for row in self.ranked for name in row["beats"] or ())
        columns, rows = ["name", "lowest against", "highest against"], []
        for row in self.ranked:
            met = {
                rival: value for rival, value in row["head_to_head"].items() if value is not None
            }
            ends = (pick(met, key=met.__getitem__, default=None) for pick in (min, max))
            texts = (f"{self.main.shown(met[rival])} {rival}" if rival else "" for rival in ends)
            counts = [] if row["beats"] is None else [len(row["beats"]), beaten[row["name"]]]
            rows.append([row["name"], *texts, *counts])
        columns += ["beats", "loses to"] if self._has("beats") else []
        return Section("Head to head, in brief", columns, rows)

    def _has(self, key: str) -> bool:
        return any(row.get(key) is not None for row in self.ranked)

    def _about_the_lead(self) -> str:
        top, label = self.ranked[0], self.main.label
        leaders = [row for row in self.ranked if row["best_place"] in (1, None)]
        figure = self.main.cell_in(top)
        if len(leaders) == 1:
            return f"{top['name']} is first, with the {label} {figure}."
        end = self.main.best_end
        return f"{_listed(leaders, 'or')} could be first. The {end} {label} is {figure}."


def _meeting(row: Record, rival: Record) -> Meeting:
    value = row["head_to_head"][rival["name"]]
    if rival["name"] in (row["beats"] or ()):
        return Meeting(value, "better")
    return Meeting(value, "worse" if row["name"] in (rival["beats"] or ()) else None)


def table_lines(rows: Iterable[Record]) -> Iterator[str]:
    """Yield each table as a comment and a command, so that any of them can be pasted."""
    for row in rows:
        said = []
        for seat, (name, wins) in enumerate(zip(row["names"], row["wins"], strict=True)):
            if wins is not None:
                goal = f"{row['goal'][seat]:.2f} a round, " if "goal" in row else ""
                name += f" ({goal}{counted(wins, 'win')})"
            said.append(name)
        for line in wrapped(printable(f"{row['table']}: {', '.join(said)}"), WIDTH - len("# ")):
            yield f"# {line}\n"
        yield f"{printable(row['command'])}\n"


def _what_it_did(row: Record) -> str:
    return str(row["status"]) + (f" in trial {row['trial']:,}" if row["trial"] else "")


def _place_of(row: Record) -> str:
    return f"{row['file']}, line {row['line']}: {row['code']}" if row["file"] else ""


def for_the_class(result: TournamentFindings) -> TournamentFindings:
    """The page is handed out, so it does not say where the teacher keeps things."""
    stored, game = result.tournament, result.tournament.definition
    paths = [stored.deck_source, *(row["strategy"] for row in result.rows)]
    short = partial(without_folders, paths=[*paths, game.file] if game and game.file else paths)
    if game and game.file:
        game = replace(game, file=short(game.file))
    rows = []
    for row in result.rows:
        without_paths = {key: row[key] and short(row[key]) for key in _WITH_PATHS}
        rows.append(row | without_paths | {"command": None})
    warnings = [type(warning)(short(warning)) for warning in result.warnings]
    return replace(
        result,
        tournament=replace(stored, deck_source=short(stored.deck_source), definition=game),
        rows=rows,
        warnings=warnings,
        notes=list(map(short, result.notes)),
    )


def with_short_names(result: TournamentFindings) -> TournamentFindings:
    """A longer name would split the standings into a table of names and a table of figures."""
    short = _short_names([row["name"] for row in result.rows if row["status"] == RANKED])
    rows = [
        row
        | {
            "name": short.get(row["name"], row["name"]),
            "head_to_head": {short.get(n, n): value for n, value in row["head_to_head"].items()},
            "beats": row["beats"] and [short.get(name, name) for name in row["beats"]],
        }
        for row in result.rows
    ]
    notes = ["Long names are cut short. The other formats have them whole."] if short else []
    return replace(result, rows=rows, notes=[*result.notes, *notes])


def _short_names(names: Sequence[str]) -> dict[str, str]:
    """Keep the start of each long name. Those that start alike keep some of their end instead."""
    short = {}
    for name in (name for name in names if len(name) > _LONGEST_NAME):
        start = name[: _LONGEST_NAME - 3]
        is_alone = sum(other.startswith(start) for other in names) == 1
        half = len(start) // 2
        short[name] = f"{start}..." if is_alone else f"{name[:half]}...{name[-half:]}"
    uses = Counter(short.values())
    return {name: text for name, text in short.items() if uses[text] == 1}


def _possible_places(row: Record) -> str:
    return " to ".join(dict.fromkeys(map(str, (row["best_place"], row["worst_place"]))))


def _listed(rows: Sequence[Record], conjunction: str) -> str:
    names: list[str] = [row["name"] for row in rows]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1:,} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
