"""A tournament's answer and tables. The page shows the same ones."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from jackblack_db.core.pages import Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import capitalised, counted, printable
from jackblack_db.engine.inputs import Inputs, every_rule, game_inputs
from jackblack_db.engine.registry import game_of
from jackblack_db.output.layout import wrapped
from jackblack_db.output.tables import WIDTH, paragraph, section_lines
from jackblack_db.stats.measures import Measure
from jackblack_db.studies.tournaments.results import TournamentResult
from jackblack_db.studies.tournaments.tournament import RANKED

_MOST_NAMED = 5
_MOST_IN_A_GRID = 8
_LONGEST_NAME = 25
_INDENT = "  "


class TournamentFormatter:
    """`ranked` holds the rows that have figures, and `put_out` those that have a reason."""

    def __init__(self, result: TournamentResult) -> None:
        self.result, self.game = result, game_of(result.tournament)
        self.main = self.game.counting.main
        self.ranked = [row for row in result.rows if row["status"] == RANKED]
        self.put_out = [row for row in result.rows if row["reason"] is not None]
        self.has_rivals = bool(self.ranked) and result.tournament.seats > 1

    def answer(self) -> str:
        sentences = [self._about_the_lead()] if self.ranked else ["There are no standings yet."]
        if self.put_out:
            verb = "was" if len(self.put_out) == 1 else "were"
            sentences.append(f"{_listed(self.put_out, 'and')} {verb} put out.")
        return " ".join(sentences)

    def describe(self) -> str:
        stored = self.result.tournament
        label = f" ({stored.label})" if stored.label else ""
        return (
            f"Tournament {stored.id}{label}: {self.game.shown_name}, "
            f"{counted(len(stored.entrants), 'entrant')}, seed {stored.seed}."
        )

    def terms(self) -> dict[str, str]:
        stored = self.result.tournament
        deck = {"deck": stored.deck_source} if "deck" in self.game.counting.table_axes else {}
        rules = every_rule(self.game, stored.rules, [])
        return {**deck, **rules, "time limit": f"{stored.time_limit:g} s"}

    def inputs(self) -> Inputs:
        stored = self.result.tournament
        sample = game_inputs(stored) | {"seed": str(stored.seed)}
        table = {"trials": f"{stored.trials:,} a table", "seats": str(stored.seats)}
        table["entrants"] = ", ".join(entrant.player.name for entrant in stored.entrants)
        return Inputs(sample | table, self.terms(), [])

    def standings(self) -> Section:
        sharing = Counter(row["rank"] for row in self.ranked)
        columns: dict[str, list[object]] = {
            "rank": [f"{r['rank']}{'=' if sharing[r['rank']] > 1 else ''}" for r in self.ranked],
            "name": [row["name"] for row in self.ranked],
            self.main.label: [_with_interval(self.main, row) for row in self.ranked],
        }
        if self._has("best_place"):
            columns["could be"] = list(map(_possible_places, self.ranked))
        if self._has("behind_best"):
            columns["behind best"] = [self.main.shown(row["behind_best"]) for row in self.ranked]
        return Section("Standings", list(columns), list(zip(*columns.values(), strict=True)))

    def key(self) -> Iterator[str]:
        """Yield a sentence for each column of the standings that needs one."""
        if self._has("best_place"):
            yield (
                "Intervals are 95%. A rank is shared (=) where chance could explain the gaps. "
                "'Could be' gives the places that are not clearly ruled out."
            )
        if self._has("behind_best"):
            yield (
                f"'Behind best' is the {self.main.label} that an entrant gives up against perfect "
                "rivals, worked out exactly for cards drawn with replacement. It needs a strategy "
                "that looks only at the totals. Against this field, the order can differ."
            )

    def breakdowns(self) -> list[Section]:
        """Return the main figure by seat, and the game's other figures, such as by side."""
        seats = [f"seat {seat}" for seat in self.ranked[0]["by_seat"]]
        by_seat = [[r["name"], *map(self.main.shown, r["by_seat"].values())] for r in self.ranked]
        others = self.game.counting.beside_main
        figures = [[row["name"], *(_with_interval(m, row) for m in others)] for row in self.ranked]
        return [
            Section(f"{capitalised(self.main.label)} by seat", ["name", *seats], by_seat),
            Section("Other figures", ["name", *(measure.label for measure in others)], figures),
        ]

    def head_to_head(self) -> Section:
        names = [row["name"] for row in self.ranked]
        rows = [
            [row["name"], *(self._meeting(row, rival) for rival in names)] for row in self.ranked
        ]
        stars = "; * is a clear win" if self._has("beats") else ""
        title = f"Head to head: the row's {self.main.label} at tables with the column{stars}"
        return Section(title, ["", *names], rows)

    def head_to_head_in_brief(self) -> Section:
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

    def _meeting(self, row: Record, rival: str) -> str:
        star = "*" if rival in (row["beats"] or ()) else ""
        return self.main.shown(row["head_to_head"][rival]) + star

    def _has(self, key: str) -> bool:
        return any(row[key] is not None for row in self.ranked)

    def _about_the_lead(self) -> str:
        top, label = self.ranked[0], self.main.label
        leaders = [row for row in self.ranked if row["best_place"] in (1, None)]
        figure = _with_interval(self.main, top)
        if len(leaders) == 1:
            return f"{top['name']} is first, with the {label} {figure}."
        end = self.main.best_end
        return f"{_listed(leaders, 'or')} could be first. The {end} {label} is {figure}."


def tournament_text(result: TournamentResult, *, full: bool = False) -> Iterator[str]:
    shown, stored = TournamentFormatter(_with_short_names(result)), result.tournament
    yield from map(paragraph, [shown.answer(), *result.warnings])
    yield "\n"
    if shown.ranked:
        yield from section_lines([shown.standings()])
    if shown.put_out:
        yield "Put out\n"
        yield from (line for row in shown.put_out for line in _fault_lines(row))
        yield "\n"
    if shown.has_rivals:
        is_whole = full or len(shown.ranked) <= _MOST_IN_A_GRID
        yield from section_lines(
            [shown.head_to_head() if is_whole else shown.head_to_head_in_brief()]
        )
    if shown.ranked:
        yield from section_lines(shown.breakdowns())
    terms = ", ".join(f"{name} {value}" for name, value in shown.terms().items())
    notes = [note for note in result.notes if note not in result.warnings]
    yield from map(paragraph, [*shown.key(), f"{shown.describe()} {capitalised(terms)}.", *notes])
    if stored.tags:
        yield paragraph(f"Tags: {', '.join(stored.tags)}")
    yield from map(paragraph, (stored.note or "").splitlines())
    yield f"For the command that stores a table's cards: tournaments tables {stored.id}\n"


def table_lines(rows: Iterable[Record]) -> Iterator[str]:
    """Yield each table as a comment and a command, so that any of them can be pasted."""
    for row in rows:
        seats = zip(row["names"], row["wins"], strict=True)
        said = (
            name if wins is None else f"{name} ({counted(wins, 'win')})" for name, wins in seats
        )
        yield from (f"# {line}\n" for line in _fitted(f"{row['table']}: {', '.join(said)}"))
        yield f"{printable(row['command'])}\n"


def what_it_did(row: Record) -> str:
    return str(row["status"]) + (f" in trial {row['trial']:,}" if row["trial"] else "")


def place_of(row: Record) -> str:
    return f"{row['file']}, line {row['line']}: {row['code']}" if row["file"] else ""


def _with_short_names(result: TournamentResult) -> TournamentResult:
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


def _fault_lines(row: Record) -> Iterator[str]:
    yield paragraph(f"{row['name']} {what_it_did(row)}.")
    for text in filter(None, (row["reason"], place_of(row), row["command"])):
        yield from (f"{_INDENT}{line}\n" for line in _fitted(text))


def _fitted(text: str) -> list[str]:
    return wrapped(printable(text), WIDTH - len(_INDENT))


def _with_interval(measure: Measure, row: Record) -> str:
    return measure.with_interval(
        row[measure.name], row[measure.key("low")], row[measure.key("high")]
    )


def _listed(rows: Sequence[Record], conjunction: str) -> str:
    names: list[str] = [row["name"] for row in rows]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1:,} more"]
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
