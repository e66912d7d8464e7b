"""Markings set against the first of them: whose work changed, and whose marks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from jackblack_db.core.pages import Page, Section
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.output.result import Result
from jackblack_db.studies.markings.report import inputs_of
from jackblack_db.studies.markings.storage import Marking


@dataclass(frozen=True)
class MarkingComparison(Result):
    """Its `rows` have each student's `work` and marks in each later marking, against the first."""

    markings: Sequence[Marking]

    @cached_property
    def rows(self) -> list[Record]:
        first, *later = self.markings
        return [row for marking in later for row in _rows(first, marking)]

    def records(self) -> list[Record]:
        return self.rows

    def page(self) -> Page:
        first, *later = self.markings
        answers, sections = [], []
        for marking in later:
            rows = [row for row in self.rows if row["marking_id"] == marking.id]
            answers.append(f"From marking {first.id} to {marking.id}, {_summary(rows)}")
            changes = [_cells(row) for row in rows if row["work"] != "same" or row["marks_changed"]]
            if changes:
                columns = ("student", "work", "before", "after", "parts")
                sections.append(Section(f"Changes in marking {marking.id}", columns, changes))
        names = [f"marking {marking.id}" for marking in self.markings]
        inputs = list(map(inputs_of, self.markings))
        differing = []
        for heading in dict.fromkeys(heading for own in inputs for heading in own):
            if len(set(values := [own.get(heading, "none") for own in inputs])) > 1:
                differing.append([heading, *values])
        if differing:
            sections.append(Section("Inputs that differ", ["input", *names], differing))
        title = f"{', '.join(names).capitalize()} compared"
        return Page(title, answer=" ".join(answers), sections=sections)


def _rows(first: Marking, later: Marking) -> Iterator[Record]:
    olds, news = ({one["student"]: one for one in own.students} for own in (first, later))
    for name in olds | news:
        old, new = olds.get(name, {}), news.get(name, {})
        work = "same" if old.get("source_hash") == new.get("source_hash") else "changed"
        parts_then = {mark["part"]: mark["score"] for mark in old.get("marks", ())}
        parts = [
            mark["part"]
            for mark in new.get("marks", ())
            if parts_then.get(mark["part"], mark["score"]) != mark["score"]
        ]
        row = {"student": name, "against": first.id, "marking_id": later.id}
        yield row | {
            "work": work if old and new else "new" if new else "gone",
            "marks_changed": bool(parts) if "score" in old and "score" in new else None,
            "score_before": old.get("score"),
            "score": new.get("score"),
            "extra_credit_score_before": old.get("extra_credit_score"),
            "extra_credit_score": new.get("extra_credit_score"),
            "parts_changed": parts,
        }


def _summary(rows: Sequence[Record]) -> str:
    work = sum(row["work"] == "changed" for row in rows)
    marks = [row for row in rows if row["marks_changed"]]
    text = f"the work of {counted(work, 'student')} changed, and the marks of {len(marks):,}."
    if unmoved := sum(row["work"] == "same" for row in marks):
        text += f" For {unmoved:,}, the same work got other marks."
    if uncompared := sum(row["marks_changed"] is None for row in rows):
        text += f" Not marked in both: {counted(uncompared, 'student')}."
    return text


def _cells(row: Record) -> list[str]:
    def shown(ending: str) -> str:
        score, extra = row[f"score{ending}"], row[f"extra_credit_score{ending}"]
        return "" if score is None else f"{score:g}" + (f" +{extra:g}" if extra else "")

    parts = ", ".join(row["parts_changed"])
    return [row["student"], row["work"], shown("_before"), shown(""), parts]
