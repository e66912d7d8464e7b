"""The text report of Mahjong deals."""

from collections.abc import Iterable
from itertools import groupby

from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.engine.wording import analysis_text, shares_text, tally_text
from jackblack_db.games.mahjong.measures import SOURCES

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
        written = _notation(tile["face"] for tile in tiles)
        lines.append(f"{hand['name']}: {written}. SHANTEN: {hand['total']}.")
    return "\n".join(lines) + "\n\n"


def closing_text(_run: Run, summary: Summary) -> str:
    figures = summary.analysis
    by_letter = groupby(figures["tiles_dealt"].items(), lambda kind: kind[0][-1])
    dealt = (", ".join(f"{name} {count}" for name, count in kinds) for _, kinds in by_letter)
    return (
        tally_text(summary.tally, _TALLY)
        + analysis_text(figures, SOURCES)
        + shares_text("SHANTEN OF 14 TILES", figures["shanten_of_14_tiles"])
        + shares_text("SHANTEN OF 13 TILES", figures["shanten_of_13_tiles"])
        + "\nTILES DEALT\n"
        + "".join(f"{line}.\n" for line in dealt)
    )


def _notation(names: Iterable[str]) -> str:
    by_letter = groupby(names, lambda name: name[-1])
    return " ".join("".join(name[0] for name in group) + letter for letter, group in by_letter)
