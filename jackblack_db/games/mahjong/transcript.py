"""The text report of Mahjong deals."""

from itertools import groupby

from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.engine.wording import analysis_text, shares_text, tally_text
from jackblack_db.games.mahjong.measures import SOURCES
from jackblack_db.games.mahjong.notation import compact

_TALLY = (
    "{name}. HANDS: {hands}. AVERAGE SHANTEN: {average_shanten:.2f}. "
    "AVERAGE FLOWERS: {average_flowers:.2f}."
)


def opening_text(run: Run) -> str:
    return f"Mahjong: {counted(run.trials, 'deal')}.\n\n"


def round_text(deal: Record) -> str:
    lines = [f"DEAL {deal['round_no']}"]
    for hand in deal["hands"]:
        tiles = sorted(hand["cards"], key=lambda tile: tile["min_value"])
        written = compact(tile["face"] for tile in tiles)
        lines.append(f"{hand['name']}: {written}. SHANTEN: {hand['total']}.")
    return "\n".join(lines) + "\n\n"


def closing_text(_run: Run, summary: Summary) -> str:
    figures = summary.analysis
    return (
        tally_text(summary.tally, _TALLY)
        + analysis_text(figures, SOURCES)
        + shares_text("SHANTEN OF 14 TILES", figures["shanten_of_14_tiles"])
        + shares_text("SHANTEN OF 13 TILES", figures["shanten_of_13_tiles"])
        + _tiles_dealt_text(figures["tiles_dealt"])
    )


def _tiles_dealt_text(times_dealt: dict[str, int]) -> str:
    """Give each suit a line. A tile's name ends in the letter of its suit."""
    text = "\nTILES DEALT\n"
    for _, names in groupby(times_dealt, lambda name: name[-1]):
        text += ", ".join(f"{name} {times_dealt[name]}" for name in names) + ".\n"
    return text
