"""Several sweeps, or several tournaments, set side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import capitalised
from jackblack_db.engine.inputs import differing_inputs, shared_inputs
from jackblack_db.output.result import Result
from jackblack_db.stats.measures import NO_FIGURE
from jackblack_db.stats.ranking import BEYOND_CHANCE
from jackblack_db.studies.compare.answers import VERDICT_SENTENCES
from jackblack_db.studies.compare.report import difference_cells
from jackblack_db.studies.compare.sweeps import SweepComparison, SweepDifference, measures_by_name
from jackblack_db.studies.sweeps.grid import Sweep, describe_settings
from jackblack_db.studies.tournaments.report import TournamentFormatter
from jackblack_db.studies.tournaments.results import TournamentResult


def sweeps_side_by_side(comparison: SweepComparison) -> Page:
    sweeps = comparison.sweeps
    inputs = shared_inputs([sweep.inputs() for sweep in sweeps])
    facts = {name: value for name, value in inputs.facts.items() if name not in comparison.inputs}
    names = [sweep.name for sweep in sweeps]
    notes = list(comparison.notes)
    if any(row["difference_low"] is not None for row in comparison.rows):
        notes.append("Brackets are 95% intervals. Verdicts are corrected for their number.")
    return Page(
        f"{inputs.sample['game']}: {', '.join(names)} compared",
        facts,
        answer=" ".join(_describe(comparison, other) for other in sweeps[1:]),
        sections=[
            _inputs_section(names, comparison.inputs),
            *(table for other in sweeps[1:] for table in _difference_sections(comparison, other)),
        ],
        notes=notes,
    )


@dataclass(frozen=True)
class TournamentComparison(Result):
    """The standings of several tournaments of one game."""

    results: Sequence[TournamentResult]

    def records(self) -> list[Record]:
        return [{"tournament_id": r.tournament.id, **row} for r in self.results for row in r.rows]

    def page(self) -> Page:
        return tournaments_side_by_side(self.results)


def tournaments_side_by_side(results: Sequence[TournamentResult]) -> Page:
    each = list(map(TournamentFormatter, results))
    stored = [result.tournament for result in results]
    names = [f"tournament {t.id}" + (f" ({t.label})" if t.label else "") for t in stored]
    places = [
        {r["name"]: f"{r['rank']} ({shown.main.shown(r[shown.main.name])})" for r in shown.ranked}
        for shown in each
    ]
    entrants = dict.fromkeys(name for own in places for name in own)
    rows = [[name, *(own.get(name, NO_FIGURE) for own in places)] for name in entrants]
    inputs = [shown.inputs() for shown in each]
    answers = (f"In {name}: {shown.answer()}" for name, shown in zip(names, each, strict=True))
    return Page(
        f"{each[0].game.shown_name}: {', '.join(names)} compared",
        shared_inputs(inputs).facts,
        answer=" ".join(answers),
        sections=[
            _inputs_section(names, differing_inputs(inputs)),
            Section(f"Rank, with the {each[0].main.label}", ["name", *names], rows),
        ],
        notes=[
            "A figure depends on who else entered, so these are not tested against each other. "
            "To test two entrants, enter both in one tournament."
        ],
    )


def _inputs_section(names: Sequence[str], inputs: dict[str, list[str]]) -> Section:
    rows = [[name, *values] for name, values in inputs.items()]
    return Section("Inputs that differ", ["input", *names], rows)


def _describe(comparison: SweepComparison, other: Sweep) -> str:
    """Give the largest difference in the first figure, and how many are beyond chance."""
    first = comparison.sweeps[0]
    rows = [r for r in _rows_of(comparison, other) if r["difference"] is not None]
    if not rows:
        return f"{capitalised(other.name)} and {first.name} have no such figure in common."
    rows = [row for row in rows if row["measure"] == rows[0]["measure"]]
    measure = measures_by_name(first)[rows[0]["measure"]]
    if not any(row["difference"] for row in rows):
        return f"{capitalised(other.name)} is level with {first.name} on {measure.label}."
    row = max(rows, key=lambda row: abs(row["difference"] or 0))
    whose = f"{row['player']}'s" if row["player"] else "The"
    where = f" at {describe_settings(row['settings'])}" if row["settings"] else ""
    sentence = (
        f"{whose} {measure.label}{where} is {measure.with_interval(row['value'])} in {other.name} "
        f"against {measure.with_interval(row['base'])} in {first.name}. "
        f"{VERDICT_SENTENCES[row['verdict']]}"
    )
    if len(rows) == 1 or row["verdict"] is None:
        return sentence
    real = [row["verdict"] for row in rows].count(BEYOND_CHANCE)
    return (
        f"{sentence} It is the largest of {len(rows):,} differences, of which {real:,} "
        f"{'is' if real == 1 else 'are'} beyond chance."
    )


def _rows_of(comparison: SweepComparison, other: Sweep) -> list[SweepDifference]:
    return [row for row in comparison.rows if row["sweep_id"] == other.id]


def _difference_sections(comparison: SweepComparison, other: Sweep) -> Iterator[Section]:
    first, rows = comparison.sweeps[0], _rows_of(comparison, other)
    for name in dict.fromkeys(row["measure"] for row in rows):
        measure = measures_by_name(first)[name]
        own = [row for row in rows if row["measure"] == name]
        players = [
            " / ".join(dict.fromkeys(filter(None, (r["against"], r["player"])))) for r in own
        ]
        has_several = len(set(players)) > 1
        columns = [*own[0]["settings"], *(["player"] if has_several else [])]
        columns += [f"sweep {first.id}", f"sweep {other.id}", "difference", "verdict"]
        cells = [
            [
                *map(str, row["settings"].values()),
                *([player] if has_several else []),
                *map(measure.with_interval, (row["base"], row["value"])),
                *difference_cells(measure, row),
            ]
            for row, player in zip(own, players, strict=True)
        ]
        whose = f" of {players[0]}" if players[0] and not has_several else ""
        yield Section(f"{capitalised(measure.label)}{whose}", columns, cells)
