"""Several tournaments set side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.engine.inputs import differing_inputs, shared_inputs
from jackblack_db.output.result import Result
from jackblack_db.stats.measures import NO_FIGURE
from jackblack_db.studies.compare.wording import inputs_section
from jackblack_db.studies.tournaments.report import TournamentFormatter
from jackblack_db.studies.tournaments.results import TournamentResult


@dataclass(frozen=True)
class TournamentComparison(Result):
    """The standings of several tournaments of one game."""

    results: Sequence[TournamentResult]

    def records(self) -> list[Record]:
        """Every row has every seat and entrant of any of the tournaments, as CSV needs."""
        records = []
        for result in self.results:
            records += [{"tournament_id": result.tournament.id, **row} for row in result.rows]
        for key in ("by_seat", "head_to_head"):
            blank = dict.fromkeys(chain.from_iterable(record[key] for record in records))
            for record in records:
                record[key] = blank | record[key]
        return records

    def page(self) -> Page:
        return _side_by_side(self.results)


def _side_by_side(results: Sequence[TournamentResult]) -> Page:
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
    differing = differing_inputs([shown.inputs(with_unused=True) for shown in each])
    labels = [shown.main.label for shown in each]
    ranks = Section(f"Rank, with the {labels[0]}", ["name", *names], rows)
    if len(set(labels)) > 1:
        headings = (f"{name}: {label}" for name, label in zip(names, labels, strict=True))
        ranks = Section("Rank, with each tournament's own figure", ["name", *headings], rows)
    answers = (f"In {name}: {shown.answer()}" for name, shown in zip(names, each, strict=True))
    return Page(
        f"{each[0].game.shown_name}: {', '.join(names)} compared",
        shared_inputs(inputs).facts,
        answer=" ".join(answers),
        sections=[inputs_section(names, differing), ranks],
        notes=[
            "A figure depends on who else entered, so these are not tested against each other. "
            "To test two entrants, enter both in one tournament."
        ],
    )
