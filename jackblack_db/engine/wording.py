"""The frame and the phrases that the games' text reports and pages share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from sqlalchemy import Connection

from jackblack_db.core.runs import Record, Run
from jackblack_db.stats.intervals import why_no_interval
from jackblack_db.stats.measures import Measure
from jackblack_db.store.queries.samples import Source

_MOST_NAMED = 3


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


def most_wins(run: Run, tally: Sequence[Record], unit: str) -> str:
    """Who won most often, by how much, and what that shows. `unit` is what the tally counts."""
    first, *others = sorted(tally, key=_win_rate, reverse=True)
    if not _played(first):
        return f"No {unit} was played."
    if not first["wins"]:
        return f"Nobody won a {unit}."
    if not others or (run.trials == 1 and _played(first) == 1 and not others[0]["wins"]):
        return f"{first['name']} won {_share(first, unit)}."
    leaders = [row["name"] for row in tally if _win_rate(row) == _win_rate(first)]
    if len(leaders) > 1 and any(row["wins"] != first["wins"] for row in others[: len(leaders) - 1]):
        return f"{_listed(leaders)} won most often: {_win_rate(first):.2%} of their {unit}s."
    if len(leaders) > 1:
        return f"{_listed(leaders)} won the most {unit}s, with {first['wins']:,} each."
    return (
        f"{first['name']} won most often: {_share(first, unit)}, "
        f"against {others[0]['wins']:,} for {others[0]['name']}. {_caution(run)}"
    )


def best_figure(run: Run, leaders: Sequence[Record], measure: Measure, value: float) -> str:
    """Who leads by an objective other than the win rate. `leaders` are their rows of the tally."""
    first, best = leaders[0], f"the {measure.best_end} {measure.label}"
    if len(leaders) > 1:
        return f"{_listed([row['name'] for row in leaders])} share {best}: {measure.shown(value)}."
    figure = measure.cell_in(first) if measure.key("low") in first else measure.shown(value)
    return f"{first['name']} has {best}: {figure}. {_caution(run)}"


def _win_rate(row: Record) -> float:
    return float(row["wins"] / (_played(row) or 1))


def _played(row: Record) -> int:
    return int(row["wins"] + row["ties"] + row["losses"])


def _share(row: Record, unit: str) -> str:
    if (played := _played(row)) == 1:
        return f"the only {unit}"
    return f"{row['wins']:,} of {played:,} {unit}s ({row['wins'] / played:.2%})"


def _listed(names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        return f"{len(names)} players"
    return f"{', '.join(names[:-1])} and {names[-1]}"


def _caution(run: Run) -> str:
    if reason := why_no_interval(run.trials, run.seed):
        return f"That may be chance, and this run cannot test it: {reason}."
    return f"To see whether chance could explain that, run `jackblack-db compare {run.id}`."
