"""The frame and the phrases that the games' text reports share."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from sqlalchemy import Connection

from jackblack_db.core.runs import Record, Run
from jackblack_db.store.queries.samples import Source


def tally_text(tally: Iterable[Record], line: str, title: str = "FINAL TALLY") -> str:
    """A paragraph in which `line` is formatted with each player's row."""
    return f"{title}\n" + "".join(line.format_map(row) + "\n" for row in tally) + "\n"


def sentences(analysis: Record, sources: Iterable[Source]) -> str:
    """A line for each measure that has a sentence and a value."""
    measures = (measure for source in sources for measure in source.measures if measure.sentence)
    known = (measure for measure in measures if analysis[measure.name] is not None)
    return "".join(f"{m.sentence}: {m.shown(analysis[m.name])}.\n" for m in known)


def analysis_text(analysis: Record, sources: Iterable[Source]) -> str:
    return f"GAME ANALYSIS\n{sentences(analysis, sources)}"


def shares_text(title: str, counts: Mapping[str, int]) -> str:
    """A paragraph of counts, each with its share of them all."""
    total = sum(counts.values()) or 1
    lines = (f"{name}: {count} ({count / total:.2%}).\n" for name, count in counts.items())
    return f"\n{title}\n{''.join(lines)}"


def as_texts(
    records: Callable[[Connection, Run, range], Iterator[Record]], text: Callable[[Record], str]
) -> Callable[[Connection, Run, range], Iterator[tuple[int, str]]]:
    """A game's `round_texts`, made from its `round_records` and the text of one record."""
    return lambda *which: ((record["trial_no"], text(record)) for record in records(*which))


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
