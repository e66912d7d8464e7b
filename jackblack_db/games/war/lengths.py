"""How long games of War last."""

from sqlalchemy import Connection, select

from jackblack_db.core.measures import Measure
from jackblack_db.core.runs import Record, Run
from jackblack_db.store.queries.quantiles import quantiles_by_subject
from jackblack_db.store.schema.models import TrialRow

_PERCENTS = (10, 25, 50, 75, 90)
_FEWEST_GAMES = 10
"""With fewer, the quantiles only repeat the games."""

QUANTILES = {
    percent: Measure(
        f"turns_in_finished_games_p{percent}",
        "count",
        title=f"turns that {percent}% of finished games end within",
    )
    for percent in _PERCENTS
}


def quantiles(connection: Connection, run: Run) -> Record:
    """For each percentage, the fewest turns within which that share of the finished games end."""
    finished = select(TrialRow.run_id.label("subject"), TrialRow.round_count.label("value"))
    rows = finished.where(TrialRow.run_id == run.id, TrialRow.ending == "winner").subquery()
    turns = quantiles_by_subject(connection, rows, _PERCENTS).get(run.id, [None] * len(_PERCENTS))
    return {m.name: found for m, found in zip(QUANTILES.values(), turns, strict=True)}


def quantile_lines(analysis: Record) -> str:
    if not _has_enough_games(analysis):
        return ""
    lines = (f"{p}% ended within {analysis[m.name]} turns.\n" for p, m in QUANTILES.items())
    return f"\nLENGTH OF FINISHED GAMES\n{''.join(lines)}"


def length_sentence(analysis: Record) -> str:
    if _has_enough_games(analysis):
        median, most = (analysis[QUANTILES[percent].name] for percent in (50, 90))
        return f"Half of the finished games ended within {median:,} turns, and 90% within {most:,}."
    if not analysis["finished_games"]:
        return "Play went round in a cycle or reached the turn limit."
    which = "longest finished game" if analysis["games"] > 1 else "game"
    return f"The {which} ended on turn {analysis['longest_finished_game']:,}."


def _has_enough_games(analysis: Record) -> bool:
    return bool(analysis["finished_games"] >= _FEWEST_GAMES)
