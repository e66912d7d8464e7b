"""The sentences that a run's page opens with, unless its game has better ones."""

from collections.abc import Sequence

from jackblack_db.core.intervals import why_no_interval
from jackblack_db.core.runs import Record, Run

_MOST_NAMED = 3


def most_wins(run: Run, tally: Sequence[Record], unit: str) -> str:
    """Who won most often, by how much, and what that shows. `unit` is what the tally counts."""
    first, *others = sorted(tally, key=lambda row: -row["wins"])
    if not _played(first):
        return f"No {unit} was played."
    if not first["wins"]:
        return f"Nobody won a {unit}."
    if not others or (run.trials == 1 and _played(first) == 1 and not others[0]["wins"]):
        return f"{first['name']} won {_share(first, unit)}."
    leaders = [row["name"] for row in tally if row["wins"] == first["wins"]]
    if len(leaders) > 1:
        return f"{_listed(leaders)} won the most {unit}s, with {first['wins']:,} each."
    return (
        f"{first['name']} won most often: {_share(first, unit)}, "
        f"against {others[0]['wins']:,} for {others[0]['name']}. {_caution(run)}"
    )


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
