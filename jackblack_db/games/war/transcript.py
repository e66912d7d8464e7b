"""The text report of War."""

from jackblack_db.core.runs import Record, Run
from jackblack_db.core.text import counted
from jackblack_db.engine.reporting import Summary
from jackblack_db.engine.wording import analysis_text, tally_text
from jackblack_db.games.war.lengths import quantile_lines
from jackblack_db.games.war.measures import SOURCES


def opening_text(run: Run) -> str:
    return (
        f"War: {counted(run.trials, 'game')} between {len(run.players)} players, "
        f"with each pot returned {run.rules['return'].replace('-', ' ')}.\n\n"
    )


def round_text(turn: Record) -> str:
    lines = [f"TURN {turn['round_no']}"]
    for hand in turn["hands"]:
        cards = (card["face"] if card["face_up"] else f"[{card['face']}]" for card in hand["cards"])
        lines.append(f"{hand['name']}: {' '.join(cards)}. HOLDS: {hand['total']}.")
    wars = f" after {counted(turn['wars'], 'war')}" if turn["wars"] else ""
    winners = [hand["name"] for hand in turn["hands"] if hand["outcome"] == "win"]
    lines.append(f"WINNER: {winners[0]}{wars}." if winners else f"TIED{wars}.")
    return "\n".join(lines) + "\n\n"


def closing_text(_run: Run, summary: Summary) -> str:
    tally = tally_text(summary.tally, "{name}. GAMES WON: {wins}. LOST: {losses}. TIED: {ties}.")
    return tally + analysis_text(summary.analysis, SOURCES) + quantile_lines(summary.analysis)
