"""A verdict as the `results.json` that a Gradescope autograder must write."""

from jackblack_db.classroom import feedback
from jackblack_db.classroom.feedback import Row
from jackblack_db.classroom.verdict_text import difference_lines, mark_lines
from jackblack_db.core.runs import Record


def gradescope_results(verdict: Row) -> Record:
    """Make a test of each part. The first difference is the output for the whole submission."""
    verdict = feedback.for_the_student(verdict)
    summary = [*difference_lines(verdict), f"\n{feedback.score_text(verdict)}\n"]
    if feedback.was_run(verdict):
        summary.append(f"To repeat it: {verdict['command']}\n")
    return {
        "score": verdict["score"],
        "output": "".join(summary),
        "tests": [_test(number, mark) for number, mark in enumerate(verdict["marks"], 1)],
    }


def _test(number: int, mark: Row) -> Record:
    status = f"{feedback.STATUSES[mark['status']].capitalize()}.\n"
    return {
        "name": feedback.part_name(mark),
        "number": str(number),
        "score": mark["score"],
        "max_score": mark["max_score"],
        "output": status + "".join(mark_lines(mark) if mark["reason"] else ()),
        "visibility": "visible",
    }
