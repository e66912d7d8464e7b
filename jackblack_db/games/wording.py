"""Phrases that several games' text reports share."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from sqlalchemy import Connection

from jackblack_db.core.runs import Record, Run


def tally_text(tally: Iterable[Record], line: str) -> str:
    """The FINAL TALLY paragraph. `line` is formatted with each player's row."""
    return "FINAL TALLY\n" + "".join(line.format_map(row) + "\n" for row in tally) + "\n"


def analysis_text(analysis: Record, lines: Mapping[str, str]) -> str:
    """The GAME ANALYSIS paragraph, with a line for each named figure that exists."""
    known = (
        line.format(analysis[name]) for name, line in lines.items() if analysis[name] is not None
    )
    return "GAME ANALYSIS\n" + "".join(f"{line}\n" for line in known)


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
