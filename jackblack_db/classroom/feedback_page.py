"""A page of feedback for each student."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from jackblack_db.classroom import feedback
from jackblack_db.classroom.feedback import Row
from jackblack_db.core.pages import Page
from jackblack_db.core.paths import without_folders
from jackblack_db.output.files import check_output, output_file, write_text
from jackblack_db.output.html import page_html


def write_feedback(verdicts: Sequence[Row], facts: Mapping[str, object], folder: Path) -> None:
    """Write each verdict's page into the folder, under the name of the student's file."""
    pages = {
        folder / f"{name}.html": one for name, one in zip(_names(verdicts), verdicts, strict=True)
    }
    for path in pages:
        check_output(path)
    folder.mkdir(parents=True, exist_ok=True)
    for path, verdict in pages.items():
        with output_file(path) as file:
            write_text(file, [_page_html(verdict, facts)])


def _names(verdicts: Sequence[Row]) -> Iterator[str]:
    """Yield each file's name without its extension, or else as much more as makes it unique."""
    paths = [Path(verdict["file"]) for verdict in verdicts]
    if len(paths) == 1 and not paths[0].exists():
        # It is a command, or standard input.
        paths = [Path("feedback")]
    forms = [
        (path.name if path.is_dir() else path.stem, path.name, f"{path.parent.name}-{path.name}")
        for path in paths
    ]
    uses = Counter(name for names in forms for name in set(map(str.casefold, names)))
    for number, names in enumerate(forms, 1):
        yield next((name for name in names if uses[name.casefold()] == 1), f"{names[0]}-{number}")


def _page_html(verdict: Row, facts: Mapping[str, object]) -> str:
    deck = str(facts.get("deck", ""))
    verdict = feedback.for_the_student(verdict, [deck])
    facts = {**facts, "deck": without_folders(deck, [deck])} if deck else facts
    page = Page(
        f"Feedback on {verdict['file']}",
        facts,
        verdict.get("command"),
        sections=[feedback.marks_section(verdict)],
        answer=f"{feedback.score_text(verdict)} {feedback.headline(verdict)}",
    )
    return page_html(page, "feedback.html", verdict=verdict, feedback=feedback)
