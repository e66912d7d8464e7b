"""A Mahjong hand's analysis as text and as rows."""

from collections.abc import Iterator, Sequence

from jackblack_db.core.text import counted
from jackblack_db.games.mahjong.efficiency import HandAnalysis, Outlook
from jackblack_db.games.mahjong.notation import compact
from jackblack_db.output.tables import Rows, table_lines

_STATES = {-1: " (complete)", 0: " (ready)"}


def advice_lines(analysis: HandAnalysis) -> Iterator[str]:
    shanten, left = analysis["shanten"], counted(analysis["tiles_left"], "tile")
    yield f"Shanten {shanten}{_STATES.get(shanten, '')}: {analysis['hand']}\n"
    if analysis["discards"]:
        yield "\n"
        yield from table_lines(*advice_rows(analysis))
    elif analysis["improving"]:
        yield f"{'Improved' if shanten else 'Completed'} by {left}: {_improving(analysis)}\n\n"
        rows = [(tile["tile"], tile["left"]) for tile in analysis["improving"]]
        yield from table_lines(("tile", "left"), rows)
    else:
        yield "No tile that is left improves it.\n"


def advice_rows(analysis: HandAnalysis) -> tuple[Sequence[str], Rows]:
    """Return headings, and a row for each discard, or for each improving tile if there is none."""
    if analysis["discards"]:
        return ("discard", "shanten", "tiles_left", "improving"), [
            (discard["discard"], discard["shanten"], discard["tiles_left"], _improving(discard))
            for discard in analysis["discards"]
        ]
    return ("shanten", "tile", "left"), [
        (analysis["shanten"], tile["tile"], tile["left"]) for tile in analysis["improving"]
    ]


def _improving(outlook: Outlook) -> str:
    return compact(tile["tile"] for tile in outlook["improving"])
