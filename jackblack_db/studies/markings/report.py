"""A marking's report: each student's marks, their spread, and the class's commonest slips."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

from jackblack_db.core.errors import NotFoundError
from jackblack_db.core.pages import BarCell, Command, InText, Page, Plot, Section, Series
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted, normalised, quoted
from jackblack_db.output.result import Result
from jackblack_db.studies.listing import some_of
from jackblack_db.studies.markings.storage import Marking

NOT_RUN = ("no-work", "build-failed", "not-started")
"""The troubles for which work gets a zero without being tested."""

_BANDS = 10


@dataclass(frozen=True)
class MarkingResult(Result):
    """A stored `marking`. Its `verdicts` are those of `check`, one for each student marked."""

    marking: Marking

    @property
    def verdicts(self) -> list[Any]:
        return self.marking.verdicts

    def verdict_of(self, student: str) -> Any:
        """One student's verdict, by their name or id, or a part of the name that only they have."""
        wanted = normalised(student).strip().casefold()
        names = {verdict["student"].casefold(): verdict for verdict in self.verdicts}
        found = [v for name, v in names.items() if wanted in (name, v["student_id"])]
        found = found or [verdict for name, verdict in names.items() if wanted in name]
        if len(found) == 1:
            return found[0]
        could_be = some_of([verdict["student"] for verdict in found or self.verdicts])
        problem = "could be" if found else "is not marked. Those who are:"
        raise NotFoundError(
            f"In marking {self.marking.id}, {quoted(student)} {problem} {could_be}."
        )

    def records(self) -> list[Record]:
        """A student who is still waiting has a row too, with no marks."""
        blank = dict.fromkeys(key for student in self.marking.students for key in student)
        return [blank | student for student in self.marking.students]

    def flat_records(self) -> list[Record]:
        rows = list(map(with_part_columns, self.marking.students))
        blank = dict.fromkeys(key for row in rows for key in row)
        return [blank | row for row in rows]

    def remarks(self) -> list[str]:
        return list(self._warnings())

    def page(self) -> Page:
        marking, bands = self.marking, self._bands()
        spread = [(band, count, BarCell(count)) for band, count in bands.items()]
        series = [Series("students", list(bands), list(bands.values()))] if bands else []
        title = f"Marking {marking.id}" + (f" ({marking.label})" if marking.label else "")
        return Page(
            title,
            {"marked": marking.created_at, **inputs_of(marking)},
            marking.command,
            answer=self._answer(),
            warnings=list(self._warnings()),
            sections=[
                self._students(),
                *(
                    [
                        Section(
                            "Spread of marks",
                            ("marks", "students", ""),
                            spread,
                            InText(optional=[""]),
                        )
                    ]
                    if bands
                    else []
                ),
                *(section for section in self._commonest() if section.rows),
            ],
            charts=[Plot("histograms", "Spread of marks", "marks", "students", series)],
            closing=[
                f"For the reasons: report marking:{marking.id} --student NAME, or --feedback DIR"
            ],
        )

    def __repr__(self) -> str:
        return f"<MarkingResult: marking {self.marking.id}, {len(self.verdicts):,} marked>"

    @property
    def _full_marks(self) -> float:
        return max((verdict["max_score"] for verdict in self.verdicts), default=0)

    def _answer(self) -> str:
        if not (scores := [verdict["score"] for verdict in self.verdicts]):
            return "Nobody has been marked yet."
        matching = sum(verdict["matches"] for verdict in self.verdicts)
        return (
            f"The mean mark is {fmean(scores):.1f} of {self._full_marks:g}, and the median "
            f"{median(scores):g}. {matching:,} of {counted(len(scores), 'student')} match."
        )

    def _warnings(self) -> Iterator[str]:
        marking = self.marking
        if not_run := [v["student"] for v in self.verdicts if v["trouble"] in NOT_RUN]:
            yield (
                "Look at the zeros for work that could not be found, built or started: "
                f"{some_of(not_run)}."
            )
        if self.verdicts and (warning := untested_warning(self.verdicts[0])):
            yield warning
        if not marking.is_finished:
            waiting = len(marking.students) - len(self.verdicts)
            yield f"It was stopped with {counted(waiting, 'student')} still to mark. To go on:"
            yield Command(f"{marking.command} --resume")

    def _students(self) -> Section:
        rows = []
        for row in self.marking.students:
            if "score" not in row:
                rows.append([row["student"], None, None, "(waiting)", ""])
                continue
            cause = "(matches)" if row["matches"] else cause_of(row)
            hint = [*row["slips"], *({row["trouble"]} - {None, cause})]
            scores = (f"{row[name]:g}" for name in ("score", "extra_credit_score"))
            rows.append([row["student"], *scores, cause, ", ".join(hint)])
        columns = ("student", "marks", "extra", "cause", "hint")
        return Section("Students", columns, rows, InText(optional=["hint"]))

    def _bands(self) -> dict[str, int]:
        """Count the students in each tenth of the marks. Full marks have a band of their own."""
        if not (full := self._full_marks):
            return {}
        counts = Counter(int(round(_BANDS * v["score"] / full, 6)) for v in self.verdicts)
        bands = {}
        for band in range(min(counts), _BANDS + 1):
            bands[f"{full * band / _BANDS:g}{'+' if band < _BANDS else ''}"] = counts[band]
        return bands

    def _commonest(self) -> list[Section]:
        tested = [verdict for verdict in self.verdicts if verdict["trouble"] not in NOT_RUN]
        parts = Counter(mark["part"] for verdict in tested for mark in faults_of(verdict))
        slips = Counter(name for verdict in tested for name in verdict["slips"])
        return [
            Section("Parts with a fault", ("part", "students"), parts.most_common()),
            Section("Commonest slips", ("slip", "students"), slips.most_common()),
        ]


def inputs_of(marking: Marking) -> dict[str, str]:
    """Everything that determined the marks, under the headings that people see."""
    points = ", ".join(f"{part} {worth:g}" for part, worth in marking.points.items())
    inputs = {"deck": marking.deck_source, **marking.settings, **marking.rules}
    inputs |= {"seed": marking.seed, "points": points, "release": marking.version}
    given = {name: value for name, value in inputs.items() if value is not None}
    return {name.replace("_", " "): _text(value) for name, value in given.items()}


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else str(value)


def with_part_columns(verdict: Mapping[str, Any]) -> Record:
    """Give each part's score a column of its own, after the total."""
    row: Record = {}
    for key, value in verdict.items():
        if key == "extra_credit_score":
            row |= {
                f"{m['part'].replace('-', '_')}_score": m["score"] for m in verdict["marks"][:-1]
            }
        row[key] = value
    row.pop("marks", None)
    return row


def faults_of(verdict: Mapping[str, Any]) -> Sequence[Any]:
    """Return the marks of the parts in which something is wrong."""
    return [mark for mark in verdict["marks"] if mark["status"] in ("wrong", "format")]


def cause_of(verdict: Mapping[str, Any]) -> str | None:
    """Return the cause, or the trouble of work that stopped with every line so far right."""
    has_stopped = verdict["cause"] in ("format", None) and verdict["got"] is None
    cause: str | None = (has_stopped and verdict["trouble"]) or verdict["cause"]
    return cause


def untested_warning(verdict: Mapping[str, Any]) -> str | None:
    parts = [m["part"].replace("-", " ") for m in verdict["marks"] if m["status"] == "untested"]
    if not parts:
        return None
    return (
        f"Warning: This deck does not test {' or '.join(parts)}, so a wrong program could match. "
        "`deck new --edge-cases` makes one that tests every part."
    )
