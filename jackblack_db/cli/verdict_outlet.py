"""Where verdicts go: the output of `check`, and of `report` for a marking."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

import jackblack_db as api
from jackblack_db.cli import options
from jackblack_db.cli.console import tell
from jackblack_db.cli.outlets import PageOutlet
from jackblack_db.core.installation import require_extra
from jackblack_db.core.runs import Record
from jackblack_db.core.text import counted
from jackblack_db.output.chart_files import checked_folder
from jackblack_db.output.tables import json_document

Feedback = Annotated[
    Path | None, Option(metavar="DIR", help="Also write a page for each student here.")
]


@dataclass(frozen=True)
class VerdictOutlet(PageOutlet):
    format: Annotated[Literal["table", "csv", "json", "html", "gradescope"], options.FORMAT] = (
        "table"  # type: ignore[assignment]
    )
    feedback: Feedback = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.feedback:
            require_extra("html")
            checked_folder(self.feedback)

    def marking(self, result: "api.MarkingResult", student: str | None = None) -> None:
        """Show a whole marking, or only one `student` of it."""
        stored = result.marking
        facts = {"marked": stored.created_at, **facts_of(stored.deck_source, stored)}
        if student is None:
            self.result(result)
            self._write_pages(result.verdicts, facts)
        else:
            self.verdicts([result.verdict_of(student)], facts)

    def verdicts(self, verdicts: Sequence["api.Verdict"], facts: Record) -> None:
        # The checker loads SQLAlchemy, which `--help` must not.
        from jackblack_db.classroom import feedback, gradescope
        from jackblack_db.studies.markings.report import with_part_columns

        if self.format == "gradescope":
            self.text([json_document(gradescope.gradescope_results(verdicts[0]))])
        elif self.format == "html":
            self.text([feedback.feedback_html(verdicts[0], facts)])
        elif self.format == "table":
            self.text(line for verdict in verdicts for line in feedback.verdict_lines(verdict))
        else:
            self.records([*map(with_part_columns, verdicts)] if self.format == "csv" else verdicts)
        self._write_pages(verdicts, facts)

    def _write_pages(self, verdicts: Sequence["api.Verdict"], facts: Record) -> None:
        if self.feedback:
            api.write_feedback(verdicts, self.feedback, facts)
            tell(f"Wrote {counted(len(verdicts), 'page')} of feedback to {self.feedback}.")


def facts_of(deck: str | None, terms: Any) -> Record:
    """The inputs that a student may see. The other settings may name the teacher's folders."""
    return {"deck": deck or "", "players": terms.settings.get("players"), **terms.rules}
