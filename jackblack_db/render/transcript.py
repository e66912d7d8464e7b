"""The frame of every game's text report."""

from collections.abc import Iterable, Iterator

from jackblack_db.core.runs import Run


def with_trial_headings(
    run: Run, rounds: Iterable[tuple[int, str]], *, whole_run: bool
) -> Iterator[str]:
    """Open each trial with its number. A whole run also shows the trials that had no round."""
    last_opened = 0
    for trial_no, text in rounds:
        if trial_no != last_opened and run.trials > 1:
            yield from _headings(last_opened + 1 if whole_run else trial_no, trial_no)
            last_opened = trial_no
        yield text
    if whole_run and run.trials > 1:
        yield from _headings(last_opened + 1, run.trials)


def _headings(first: int, last: int) -> Iterator[str]:
    return (f"TRIAL {trial_no}\n\n" for trial_no in range(first, last + 1))
